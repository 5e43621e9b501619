"""The words on the play panel."""

from twentyone.texts import Text

IN_PLAIN_TEXT = Text(
    "<play panel for {rules}: run this cell in Jupyter to play>",
    "<“{rules}”的游戏面板：在 Jupyter 中运行此单元格即可开始>",
)
NOT_RUNNING = Text(
    "This part is not running. To start it again, click this cell, choose Run ▸ Run All Above Selected Cell, "
    "and then press Shift + Enter.",
    "这部分现在没有运行。要重新启动，请点一下这个单元格，选择“运行 ▸ 运行选中单元格上方的所有单元格”"
    "（Run ▸ Run All Above Selected Cell），再按 Shift + Enter。",
)
SENTENCES = Text("{first} {second}", "{first}{second}")
BUTTONS = {
    "shuffle": Text("Shuffle", "洗牌"),
    "start": Text("Start", "开始游戏"),
    "draw": Text("Draw", "玩家抓牌"),
    "end": Text("End round", "本轮结束"),
    "replay": Text("Play this deal again", "重玩这一轮"),
}
PAGES = {"rules": Text("Rules", "规则"), "class": Text("Class", "班级"), "about": Text("About", "关于")}
WENT_WRONG = Text(
    "Something went wrong: {problem}. Finished rounds are kept, and you can play on.",
    "出错了：{problem}。已完成的记录都还在，可以继续玩。",
)
VOID_ROUND = Text(
    "The dealer's strategy failed, so that round is not counted. Mend the strategy, and run this cell again. {problem}",
    "庄家的策略出错了，这一轮作废，不计分。请改好策略，再重新运行这个单元格。{problem}",
)
A_NAME = Text("a short name in quotes", "加引号的简短名字")
A_FILE = Text("a file's name, such as 'rounds.csv'", "文件名，如 'rounds.csv'")

# Cards
CARD = Text("{rank} of {suit}", "{suit} {rank}")
SUITS = {
    "H": Text("hearts", "红桃"),
    "S": Text("spades", "黑桃"),
    "D": Text("diamonds", "方块"),
    "C": Text("clubs", "梅花"),
}
RANKS = {"A": Text("ace", "A"), "J": Text("jack", "J"), "Q": Text("queen", "Q"), "K": Text("king", "K")}
JOKER_COUNTS = Text("joker counts {value}", "王算 {value} 点")
ON_A_JOKER = {True: Text("JOKER", "大王"), False: Text("JOKER", "小王")}  # the red one, and the black
RED_JOKER = Text("red joker", "大王")
BLACK_JOKER = Text("black joker", "小王")
FACE_DOWN = Text("face-down card", "暗牌")
DECK = Text("the deck, face down", "牌面朝下的一副牌")

# The table
ROUND = Text("Round {number}", "第 {number} 轮")
REPLAY_OF = Text("Round {number} again", "重玩第 {number} 轮")
CODE_IS = Text("code {code}", "班级码 {code}")
STACKED = Text("stacked deck", "指定牌序")
CHANGED = Text("{name}, changed", "{name}（已修改）")
DEALER = Text("Dealer", "庄家")
DEALER_IS = Text("dealer: {name}", "庄家：{name}")
UNSEEN = Text("hidden", "暗牌")
UNSEEN_MEANS = Text("Face down: the dealer cannot see this card", "暗牌：庄家看不到这张牌")
PLAYER = Text("You", "玩家")
TOTAL = Text("{total}", "{total} 点")
BUST = Text("bust", "爆牌")
HIDDEN = Text("{count} face down", "{count} 张暗牌")
WELCOME = Text("Can you beat the dealer?", "你能赢过庄家吗？")
HOW_TO_BEGIN = Text("Press Start to deal. The rules are under About.", "点“开始游戏”发牌。玩法见“关于”。")
SHUFFLED = Text("The deck is shuffled.", "牌洗好了。")
NOW_START = Text("Press Start to deal.", "点“开始游戏”发牌。")
YOUR_TURN = Text("Your turn.", "轮到你了。")
AIM = Text("Draw cards to get close to {target}, without going over.", "请抓牌，尽量接近 {target} 点，但不要超过。")
DRAW_AGAIN = Text("You have {total}. Draw again?", "你现在 {total} 点，还要抓牌吗？")
LIMIT = Text("Above {target} is bust. To stand, press End round.", "超过 {target} 点就爆牌。想停牌，请点“本轮结束”。")
BUST_ON_DEAL = Text("Bust on the deal, so there was nothing to choose.", "起手就爆牌，没有选择的机会。")
BUST_ENDS_TURN = Text("That card ended your turn.", "抓到这张牌，本轮自动结束。")
HAND_IS_FULL = Text("Your turn ends at card {count}.", "手牌已满 {count} 张，本轮自动结束。")
NOT_COUNTED = Text("(Not counted.)", "（重玩不计分）")
PAYS = Text("That scores {points:g}.", "得 {points:g} 分。")
COSTS = Text("That costs {points:g}.", "扣 {points:g} 分。")

# The coach
COACH = Text("Coach", "教练")
COACH_MODES = {"off": Text("off", "关闭"), "before": Text("before", "先提示"), "after": Text("afterwards", "后讲评")}
COACH_IS_OFF = Text(
    "The coach knows the exact odds of Draw and End round. Choose “before” to see them as you decide, "
    "or “afterwards” to decide first.",
    "教练能算出“玩家抓牌”和“本轮结束”各自的精确胜率。选“先提示”，边看概率边决定；选“后讲评”，先决定再看答案。",
)
COACH_WILL = {
    "before": Text("The odds will appear here before each choice.", "每次选择之前，这里会显示各种结果的概率。"),
    "after": Text("The odds will appear here after each choice.", "每次选择之后，这里会显示各种结果的概率。"),
}
CHOOSE_FIRST = Text("Decide first, or take a vote. Then the odds appear.", "先自己决定，或者全班投票，然后揭晓概率。")
CHOOSE_AGAIN = Text(
    "Those were the odds of your last choice. Now decide again.", "以上是上一次选择时的概率。现在请再做决定。"
)
ODDS_NOW = Text("At {total}, the chance of busting is ", "现在 {total} 点，再抓一张爆牌的概率：")
ODDS_THEN = Text("At {total}, the chance of busting was ", "刚才 {total} 点时，抓牌爆牌的概率：")
BEST = Text("★ best", "★ 最优")
HOW_TO_READ = Text(
    "The edge is your mean score in a round. Draw assumes best play afterwards.",
    "玩家优势就是平均每轮的得分。抓牌的概率假定之后每一步都是最优选择。",
)
GOOD_CHOICE = Text("✓ {move} at {total}", "✓ {total} 点时选“{move}”")
MISTAKE = Text("✗ {move} at {total} cost {cost} of edge", "✗ {total} 点时选“{move}”，优势损失 {cost}")
AFTER_BEST_PLAY = {
    "win": Text("You won, and every choice was best.", "每一步都是最优选择，也赢了。"),
    "tie": Text("A tie, and every choice was best.", "每一步都是最优选择，结果是平局。"),
    "loss": Text("Every choice was best. Bad luck!", "每一步都是最优选择，输在运气。"),
}
AFTER_A_MISTAKE = {
    "win": Text("You won, in spite of a mistake.", "虽然赢了，但有的选择不是最优。"),
    "tie": Text("A tie, after a mistake.", "平局，有的选择不是最优。"),
    "loss": Text("You lost, after a mistake.", "输了，而且有的选择不是最优。"),
}
ALL_LUCK = Text("You had no choice in this round, so it was all luck.", "这一轮你没有选择的机会，输赢全凭运气。")
SOLVING = Text("Working out the exact odds. You can play meanwhile.", "正在计算精确概率，你可以先玩。")
TOO_LARGE = Text(
    "These rules have too many possible hands to solve exactly, so the coach is off. You can still play. "
    "A lower target or a limit on cards makes them smaller.",
    "这套规则可能的手牌太多，无法精确求解，所以教练暂停工作，游戏照常进行。调低目标点数或限制手牌张数，可以缩小规模。",
)
DEALER_REMEMBERS = Text(
    "This dealer has a memory or randomness of its own, so there are no exact odds and the coach is off. "
    "You can still play.",
    "这个庄家有记忆，或者自带随机性，算不出精确概率，所以教练暂停工作，游戏照常进行。",
)
SOLVE_FAILED = Text(
    "The odds could not be worked out, so the coach is off: {problem}", "概率计算失败，教练暂停工作：{problem}"
)

# The score
COUNTS = {"win": Text("won", "胜"), "tie": Text("tied", "平"), "loss": Text("lost", "负")}
YOUR_EDGE = Text("Your edge", "你的优势")
BEST_PLAY = Text("Best play", "最优策略")
AFTER_ROUNDS = Text("after {count} rounds", "{count} 轮后揭晓")
STILL_SOLVING = Text("working…", "正在计算……")
NOT_SOLVED = Text("unknown", "无法求解")

# The Rules page
SHOW_EDGE = Text("Show the exact edge", "显示精确的玩家优势")
EXACT_EDGE = Text("Exact edge under best play: ", "最优策略下的玩家优势（精确值）：")
EDGE_WAS = Text(" ({game}: {edge})", "（{game}：{edge}）")
OWN_SCORE = Text("Each set of rules has its own score.", "每套规则单独计分。")
EDGE_AGAINST = Text("Exact edge of best play against this dealer: ", "对这个庄家，最优策略下的玩家优势（精确值）：")
IGNORES_THE_STOP = Text(
    "This dealer has a strategy, so the controls for where the dealer stops have no effect.",
    "这个庄家有自己的策略，所以有关庄家何时停牌的设置不起作用。",
)
ONE_GAME_ONLY = Text(
    "This dealer's strategy was worked out for these rules alone, so they cannot be changed. For other rules, use "
    "t21.play(rules, dealer=t21.equilibrium(rules).dealer).",
    "这个庄家的策略是专为这套规则求出的，所以规则不能修改。要玩别的规则，请用 "
    "t21.play(rules, dealer=t21.equilibrium(rules).dealer)。",
)
DEALER_CANNOT_PLAY = Text(
    "Not changed: a dealer who chooses needs a turn of its own, and a deck that cannot run out.",
    "规则没有改动：自己做决定的庄家必须有单独的抓牌回合，而且牌不能被抓完。",
)
BETWEEN_ROUNDS = Text("Finish this round to change the rules.", "本轮结束后才能修改规则。")

# The Class page
CODE = Text("Class code", "班级码")
CODE_HELP = Text(
    "With the same code, everyone gets the same deals. Type a number between rounds, and press Enter. "
    "A new code starts a new score.",
    "班级码相同，每一轮的牌就相同。请在两轮之间输入一个数字，再按回车。换了班级码会重新计分。",
)
BAD_CODE = Text(
    "{given} is not a class code, so the deals have not changed. Type a whole number of up to {digits} digits.",
    "{given} 不是班级码，发牌没有改变。请输入不超过 {digits} 位的整数。",
)
NAME = Text("Your name", "姓名")
WHO_IS_THIS = Text(
    "The rounds so far were played as “{old}”. Is “{new}” that name corrected, or another player?",
    "之前的记录用的名字是“{old}”。“{new}”是更正这个名字，还是换了一位玩家？",
)
IS_BACK = Text(
    "“{new}” has played here before. Carry on as “{new}”? “{old}” keeps their own rounds.",
    "“{new}”之前在这里玩过。要以“{new}”的名字接着玩吗？“{old}”的记录保持不变。",
)
TYPE_A_NAME = Text(
    "The rounds so far were played as “{old}”. Type a name to go on.", "之前的记录用的名字是“{old}”。请输入名字再继续。"
)
SAME_PLAYER = Text("Correct my name", "更正名字")
OTHER_PLAYER = Text("New player", "换一位玩家")
CARRY_ON = Text("Carry on", "接着玩")
DOWNLOAD = Text("Download rounds ({count:,})", "下载我的记录（{count:,} 轮）")
NOTHING_TO_HAND_IN = Text("Finish a round, and you can download your rounds here.", "玩完一轮后，可以在这里下载记录。")
ONLY_IN_MEMORY = Text("Download before you leave: rounds are not saved.", "记录不会自动保存，离开前请先下载。")
KEPT_IN = Text("Each round is also added to {path}.", "每一轮也会自动写入 {path}。")
NOT_SAVED = Text(
    "The log file is not up to date. All rounds are kept here, and saving is tried again after each round. "
    "If the file is open in a spreadsheet, close it. {problem}",
    "记录文件还没有更新。所有记录仍在面板里，每轮结束后会再试一次。如果文件正用 Excel 打开，请先关闭。{problem}",
)

# About
RULES_IN_FORCE = Text("The rules in force: {game}", "当前规则：{game}")
DEALER_CHOOSES = Text(
    "The dealer may draw or stop on any total, and plays by this strategy: {name}. It cannot see the cards of yours "
    "that are marked “hidden”, and is not told if you are bust.",
    "庄家在任何点数都可以抓牌或停牌，用的策略是：{name}。你的牌里标着“暗牌”的，庄家看不到；你爆了牌，也不会告诉庄家。",
)
ORIGINS_TITLE = Text("Where the games come from", "游戏的来历")
ORIGINS = Text(
    "“{face_one}” and “{joker}” come from two Java games written for Chinese programming courses: a Swing game with "
    "52 cards, and a console game with jokers. Their descriptions and their code disagree, so each reading is a "
    "preset. “{classic}” is the casino game with hit and stand only, and “{sutton_barto}” is the game in chapter 5 of "
    "Sutton and Barto's Reinforcement Learning. “{ten_and_a_half}”, “{sette_e_mezzo}”, “{ochko}” and “{pontoon}” "
    "vary from table to table; each is here in one common form. Their bankers play as they like; here the dealer "
    "follows a fixed rule unless given a strategy.",
    "“{face_one}”和“{joker}”来自中文编程课程中的两个 Java 游戏：一个是用 52 张牌的 Swing 游戏，"
    "一个是带大小王的控制台游戏。它们的文字说明与代码并不一致，所以每种理解各有一套预设规则。"
    "“{classic}”是只能抓牌或停牌的赌场玩法；“{sutton_barto}”是 Sutton 和 Barto《强化学习》第 5 章中的游戏。"
    "“{ten_and_a_half}”“{sette_e_mezzo}”“{ochko}”和“{pontoon}”各地玩法不一，这里各取一种常见的。"
    "真实牌桌上的庄家可以自己做决定；这里除非另给策略，庄家都按固定规则抓牌。",
)
