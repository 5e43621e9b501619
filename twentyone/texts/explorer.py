"""The words on the explorer, and on the rule controls that it shares with the play panel."""

from twentyone.texts import Text

# The controls
GAME = Text("Game", "游戏")
HOUSE_RULES = Text("House rules", "自定义规则")
PAGES = {
    "first": Text("Main", "常用"),
    "deck": Text("Deck", "牌堆"),
    "points": Text("Points", "点数"),
    "ranks": Text("By rank", "逐张调整"),
    "dealer": Text("Dealer", "庄家"),
    "player": Text("Player", "玩家"),
    "winning": Text("Winning", "胜负"),
    "specials": Text("Specials", "特殊牌型"),
}
HALVES = Text("Offer half points", "可选半点")
JOKER_ENDS = (Text("A joker counts at least", "王最少算几点"), Text("A joker counts at most", "王最多算几点"))
OR_COUNTS = Text("Or, if better, {rank} counts", "{rank} 有利时还可以算")
NOT_CHANGED = Text("Not changed (still {value}). {reason}", "规则未更改（仍为 {value}）。{reason}")
ALSO_CHANGED = Text(
    "Your earlier change is now made too. {setting}: {value}.", "刚才没改成的那一项现在也改好了。{setting}：{value}。"
)
TYPE_A_POSITION = Text("Type a value on the slider, such as {examples}.", "请输入滑块上有的值，如{examples}。")
BY_RANK = {  # fields that have no control of their own
    "pack": Text("the pack under “{page}”", "“{page}”页"),
    "values": Text("the values under “{page}”", "“{page}”页"),
}
ABOUT_SPECIALS = Text(
    "A special hand, such as five cards that are not bust, beats any total and may score more. These rules have none.",
    "特殊牌型（如五张牌不爆）胜过任何点数，还可以多得分。这套规则目前没有特殊牌型。",
)
SPECIAL_ACTIONS = {
    "add": Text("Add", "添加"),
    "promote": Text("Rank higher", "排名提前"),
    "remove": Text("Remove", "删除"),
}
WHICH_SPECIAL = Text("Hand", "牌型")
NEW_SPECIAL = Text("special {number}", "牌型 {number}")
OF_SPECIAL = {
    "name": Text("Name", "名称"),
    "cards": Text("Cards", "张数"),
    "total": Text("Total", "点数"),
    "ranks": Text("Only these ranks, if any are chosen", "只含这些牌（不选则不限）"),
    "holder": Text("Who may hold it", "适用方"),
    "pays": Text("You win", "赢了得分"),
    "costs": Text("You lose", "输了扣分"),
}
NEEDS_NAME = Text("Give it a name, of up to 100 characters.", "请起一个不超过 100 个字的名称。")
NEEDS_CONDITION = Text(
    "It would fit every hand. Choose a number of cards, a total or some ranks.",
    "这样每手牌都符合条件。请至少限定张数、点数或牌面中的一项。",
)

# The explorer
IN_PLAIN_TEXT = Text(
    "<explorer for {rules}: run this cell in Jupyter to use it>",
    "<{rules} 的规则探索器：在 Jupyter 中运行此单元格即可使用>",
)
SOME_FIELDS = Text("a list of fields, such as ['target', 'jokers']", "规则项组成的列表，如 ['target', 'jokers']")
BUTTONS = {
    "pin": Text("Make this the baseline", "设为基准"),
    "back": Text("Back to the baseline", "回到基准"),
    "reveal": Text("Show the answer", "揭晓答案"),
    "play": Text("Play these rules", "按这套规则玩"),
    "save": Text("Save", "保存规则"),
    "leave": Text("← Back to the explorer", "← 返回探索器"),
}
DETAILS = {
    "curve": Text("Whole range", "优势曲线"),
    "play": Text("Best play", "最优策略的变化"),
    "past": Text("Past answers", "问过的问题"),
}
GUESS_FIRST = Text("Guess first", "先猜一猜")
GO_ON = Text("Carry on working", "继续计算")
SAVED = Text("Saved in the folder “{folder}”. To read it: ", "已保存在“{folder}”文件夹中。读取方法：")
WENT_WRONG = Text("That did not work: {problem}", "操作没有成功：{problem}")

# The answer
NOW, BASELINE = Text("Now", "现在"), Text("Baseline", "基准")
SAME_AS_BASELINE = Text("the same as the baseline", "与基准相同")
PLAYER, DEALER = Text("player", "玩家"), Text("dealer", "庄家")
GAINS = Text("The {side} gains {size} percentage points.", "这样一改，{side}多得 {size} 个百分点。")
TINY = Text("under 0.01", "不到 0.01")
GAINS_ABOUT = Text(
    "The {side} gains about {size} ± {error} points.", "这样一改，{side}多得约 {size} ± {error} 个百分点。"
)
TOO_CLOSE = Text("Too close to call (under {size} points).", "还看不出对谁有利：变化不到 {size} 个百分点。")
NO_CHANGE = Text("The edge does not change.", "这样改不影响玩家优势。")
FAVOURS = Text("This game favours the {side}.", "这套规则{side}占优。")
STILL_FAVOURS = Text("The {side} is still ahead.", "仍然是{side}占优。")
FAIR = Text("This game is exactly fair.", "这套规则完全公平。")
MAY_BE_FAIR = Text("This game may be fair.", "这套规则可能是公平的。")
TRY_A_CHANGE = Text("What if you change a rule?", "改一条规则会怎样？")
FIRST_LOOK = Text("A first look, with a simpler strategy: {strategy}.", "先用较简单的策略“{strategy}”粗略估计。")
AT_LEAST = Text("Best play gets at least {edge}.", "最优策略下，玩家优势至少是 {edge}。")
CANNOT_COMPARE = Text("A lower bound cannot tell what a change does.", "只知道下限，无法判断改动对谁有利。")
GUESS_WHO_LEADS = Text(
    "Guess: does this game favour the player or the dealer?", "猜一猜：这套规则是玩家占优，还是庄家占优？"
)
GUESS_WHO_GAINS = Text("Guess: who gains by this change, and by how much?", "猜一猜：这样改对谁有利？能差多少？")
WORKING = Text("Working it out…", "正在计算……")
FAILED = Text("The odds could not be worked out: {problem}", "无法算出概率：{problem}")
EXACT = Text("Exact, with {strategy}", "精确值，按{strategy}")
AN_ESTIMATE, A_BOUND = Text("Estimate", "估计值"), Text("Lower bound", "下限")
ESTIMATE = Text(
    "{low} to {high} (95%), {strategy}, {rounds:,} rounds",
    "{low} 至 {high}（95%），{strategy}，{rounds:,} 轮",
)

# The curve
CURVE = Text("The edge for each value of “{setting}”", "“{setting}”取各个值时的玩家优势")
FAIR_LINE = Text("fair", "公平")
KEY = {"here": Text("now", "现在"), "pinned": Text("baseline", "基准"), "estimated": Text("estimate", "估计值")}

# Best play
DRAWS_UP_TO = Text(
    "The highest total on which best play mostly draws:",
    "按最优策略，手牌最高到几点时通常还要抓牌：",
)
SEES_CARD = Text("Dealer shows", "庄家明牌")
SEES_TOTAL = Text("Face-up total", "庄家明牌点数")
SEES_COUNT = Text("Dealer holds", "庄家手牌张数")
SOFT = Text("{title}, soft", "{title}（软）")
NEVER, BUST = Text("never", "不抓"), Text("bust", "爆牌")
NO_CHOICES = Text("Under these rules the player never has a choice.", "按这套规则，玩家没有任何选择的机会。")
NO_BEST_PLAY = Text(
    "These rules, or the baseline's, are too large for best play to be worked out here.",
    "这套规则或基准规则的规模太大，无法在这里算出最优策略。",
)
