"""The hints of lesson 4, Is this game fair?"""

from twentyone.texts import Text

WIN_RATE = Text(
    "That is the share of wins. The edge also takes away the losses.", "这是胜率。玩家优势还要扣掉输的轮数。"
)
TIES_COUNT = Text(
    "A tie scores 0, but it is still a round. Divide by all the rounds.", "平局得 0 分，但也算一轮。要除以总轮数。"
)
A_TOTAL = Text("That is the total score. Divide by the number of rounds.", "这是总得分。再除以总轮数。")
DEALERS_EDGE = Text(
    "That is the dealer's edge. For the player a win is +1 and a loss -1.",
    "这是庄家的优势。对玩家来说，赢是 +1，输是 -1。",
)
BRACKETS = Text(
    "Python divides before it subtracts. Put `wins - losses` in brackets.",
    "Python 先算除法再算减法。给 `wins - losses` 加上括号。",
)
SCORE_THEM = Text(
    "A win scores 1, a tie 0 and a loss -1. Divide the total score by the number of rounds.",
    "赢得 1 分，平得 0 分，输得 -1 分。用总得分除以总轮数。",
)
MEAN_SCORE = Text(
    "A game is fair when this mean, in the long run, is 0.", "长期来看这个平均值（得分的期望）为 0，游戏就是公平的。"
)

NOT_RULES = Text(
    "The answer should be a set of rules, such as `plain.replace(target=23)`. Yours is `{given}`.",
    "答案应是一套规则，如 `plain.replace(target=23)`。你给出的是 `{given}`。",
)
NO_CHANGE = Text(
    "It is the same as `plain`. `replace` leaves `plain` alone and returns new rules: keep what it returns.",
    "它和 `plain` 完全一样。`replace` 不会修改 `plain`，而是返回一套新规则，要把返回值存下来。",
)
OTHER_CHANGE = Text(
    "It changes one thing, `{changes}`, but not the one asked for.",
    "它只改了一处：`{changes}`，但不是题目要求的那一处。",
)
SEVERAL_CHANGES = Text(
    "It differs from `plain` in several things: `{changes}`. You could not tell which of them moved the edge. "
    "Start from `plain` each time.",
    "它和 `plain` 有好几处不同：`{changes}`。这样就分不清是哪一处在起作用。每次都从 `plain` 出发。",
)
ONE_AT_A_TIME = Text(
    "Each differs from `plain` in one rule, so any change in the edge is that rule's doing.",
    "每套规则都只和 `plain` 差一处，玩家优势的变化就只能来自这一处。",
)

WRONG_WAY = Text("The sign is the wrong way round. A change is after minus before.", "符号反了。变化量等于改后减改前。")
ONLY_AFTER = Text(
    "That is the edge after the change. Take away the edge before it.", "这是修改后的玩家优势。还要减去修改前的。"
)
SOLVED = Text(
    "That is the exact change. Here, simulate it, to see how near 2,000 rounds come.",
    "这是精确值。这道题要用模拟，看看 2000 轮能估计得多准。",
)
SAME_SEED = Text(
    "Give both simulations `rounds=2000` and the very same `rng=seed`, and name no strategy.",
    "两次模拟都要用 `rounds=2000` 和同一个 `rng=seed`，不要指定策略。",
)
SAME_DEALS = Text(
    "Both games meet the same cards, so much of the luck cancels.", "两套规则用的是同样的牌，运气的影响大部分抵消了。"
)

STILL_PLAIN = Text(
    "This is still the `plain` game, which is fair but takes no skill. Change a rule, and run this cell again.",
    "这还是基础规则 `plain`：公平，但不需要技巧。请修改规则，再运行一次这个单元格。",
)
TOO_LARGE = Text(
    "These rules have too many possible hands to solve exactly. Try a lower target, or fewer packs or jokers.",
    "这套规则可能的手牌太多，无法精确求解。请降低目标点数，或减少牌的副数、王的张数。",
)
FAVOURS_PLAYER = Text(
    "The edge is {edge}, so the game favours the player. The skill is {skill:.2f} points. "
    "Give the dealer something, such as the equal totals or the rounds in which both are bust.",
    "玩家优势是 {edge}，游戏偏向玩家；技巧是 {skill:.2f} 个百分点。"
    "给庄家一点好处，比如点数相同或双方都爆牌时算庄家赢。",
)
FAVOURS_DEALER = Text(
    "The edge is {edge}, so the game favours the dealer. The skill is {skill:.2f} points. "
    "Give the player something, such as jokers, or a look at the dealer's hand.",
    "玩家优势是 {edge}，游戏偏向庄家；技巧是 {skill:.2f} 个百分点。给玩家一点好处，比如加入王，或让玩家了解庄家的牌。",
)
NO_SKILL = Text(
    "It is fair, with an edge of {edge}. "
    "But `stand_at({total})` is only {skill:.2f} points behind best play, so thinking hardly pays. "
    "Let the player learn more about the dealer's hand before choosing, or make going bust cost more.",
    "玩家优势是 {edge}，够公平了。但 `stand_at({total})` 只比最优策略低 {skill:.2f} 个百分点，动脑筋几乎没有回报。"
    "试着让玩家在选择之前多了解一些庄家的牌，或者让爆牌的代价更大。",
)
DESIGN = Text(
    "The edge is {edge}, and best play beats every threshold by {skill:.2f} points or more.",
    "玩家优势是 {edge}，而且最优策略比任何固定的停牌点数至少高 {skill:.2f} 个百分点。",
)
