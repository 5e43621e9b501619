"""The hints of lesson 3, Write a strategy."""

from twentyone.texts import Text

NOT_A_MOVE = Text(
    "`{call}` returned `{given}`. Return `True` to draw and `False` to stand, without quotes.",
    "`{call}` 返回了 `{given}`。抓牌请返回 `True`，停牌请返回 `False`，不加引号。",
)
WHOLE_VIEW = Text(
    "`view` is all that you can see. Your total is `view.total`.", "`view` 是整个局面，你的点数是 `view.total`。"
)
CARD_IS_TEXT = Text(
    'A card is text, such as `"6"` or `"K"`, and not a number. Ask `view.dealer_cards[0] in ["5", "6"]`.',
    '牌是字符串，如 `"6"`、`"K"`，不能当作数来用。可以这样判断：`view.dealer_cards[0] in ["5", "6"]`。',
)
BACKWARDS = Text(
    "It draws on high totals and stands on low ones. `True` means draw.",
    "它点数大时抓牌，点数小时停牌，正好反了。`True` 表示抓牌。",
)
TOO_CAREFUL = Text(
    "It stands on {total}, where no card can bust you. The biggest card counts 10, and 21 is not bust.",
    "它在 {total} 点就停牌了，可这时抓任何牌都不会爆。最大的牌是 10 点，而 21 点不算爆牌。",
)
TOO_BOLD = Text("It draws on {total}, where a 10 would bust you.", "它在 {total} 点还抓牌，抓到 10 就爆了。")
NEVER_BUST = Text(
    "It never goes bust, and its edge is {edge}. Safe is not the same as good.",
    "它从不爆牌，玩家优势却是 {edge}。稳妥不等于好。",
)

THE_EDGE_ITSELF = Text(
    "That is the best edge. Return the threshold that earns it.", "这是最大的玩家优势。要返回的是取得它的那个停牌点数。"
)
SAME_RULES = Text("Use the `rules` that the function is given.", "请使用参数 `rules`。")
A_PLACE = Text(
    "That is the best threshold's place in the list, counted from 0. Return the threshold itself.",
    "这是最佳停牌点数在列表中的下标。请返回停牌点数本身。",
)
THE_LAST = Text(
    "That is the last threshold tried, and the worst. "
    "When an edge beats the best so far, remember both that edge and its `n`. Return the `n` that you remembered.",
    "这是最后试的那个停牌点数，也是最差的。"
    "每当玩家优势超过“目前最大值”，就把它和对应的 `n` 都记下来，最后返回记下的 `n`。",
)
NO_BEST_SO_FAR = Text(
    'Give the "best so far" a value before the loop, and return its threshold after the loop. '
    "Start it at -1: in `classic` every edge is below 0, so none beats one that starts at 0.",
    "要在循环之前给“目前最大值”一个初始值，循环结束后返回对应的停牌点数。"
    "初始值请用 -1：`classic` 的玩家优势全是负数，从 0 开始就永远不会更新。",
)
THE_FIRST = Text(
    "That is the first threshold tried. Is `return` inside the loop, or is the best `n` never changed?",
    "这是第一个停牌点数。是不是 `return` 写在循环里了，或者记下的 `n` 一直没有更新？",
)
TRY_EACH = Text(
    "For each `n` from 12 to 20, find `t21.solve(rules, t21.stand_at(n)).edge`, and return the `n` with the highest. "
    'An edge can be below 0, so start a "best so far" at -1.',
    "对 12 到 20 的每个 `n`，求出 `t21.solve(rules, t21.stand_at(n)).edge`，返回使它最大的 `n`。"
    "玩家优势可能是负数，“目前最大值”要从 -1 开始。",
)
SEARCH = Text(
    "The best threshold depends on the rules, and now you can find it for any.",
    "最佳停牌点数随规则而变，现在任何规则你都能找到它。",
)

STILL_THE_START = Text(
    "Your strategy still plays just as `stand_at({total})` does. "
    'Make it look at `view.soft` and `view.dealer_cards[0]`, which is text: `"6"`, not `6`.',
    "你的策略仍和 `stand_at({total})` 完全一样。"
    '试着用上 `view.soft` 和 `view.dealer_cards[0]`，注意后者是字符串：`"6"`，不是 `6`。',
)
NO_EFFECT = Text(
    "Your change has no effect: it plays just as `stand_at({total})` does. "
    "Is there a test that is never true, or a `return` before it? "
    'The dealer\'s card is `view.dealer_cards[0]`, with the `[0]`, and it is text: `"6"`, not `6`.',
    "你的修改没有起作用：它仍和 `stand_at({total})` 完全一样。是不是条件永远不成立，或者前面已经 `return` 了？"
    '庄家的明牌是 `view.dealer_cards[0]`，别漏了 `[0]`；它是字符串：`"6"`，不是 `6`。',
)
YOUR_OWN = Text(
    "That is the kit's own best play. Write a few rules that a person could remember.",
    "这是工具包自带的最优策略。请自己写几条人能记住的规则。",
)
SHORT = Text(
    "Your edge is {edge}, and best play's is {best}: {gap:.2f} points apart. The goal is 0.5.",
    "你的玩家优势是 {edge}，最优策略是 {best}，相差 {gap:.2f} 个百分点。目标是不超过 0.5。",
)
LOOK_AT_THE_DEALER = Text(
    "It plays alike whatever the dealer shows. Stand sooner against a weak card. "
    'The card is `view.dealer_cards[0]`, with the `[0]`, and it is text: `"6"`, not `6`.',
    "不管庄家的明牌是什么，它的选择都一样。庄家明牌小时应早些停牌。"
    '明牌是 `view.dealer_cards[0]`，别漏了 `[0]`；它是字符串：`"6"`，不是 `6`。',
)
LOOK_AT_SOFT = Text(
    "It plays a soft hand like a hard one. When `view.soft` is true the next card cannot bust you, so draw for longer.",
    "它没有区分软点数和硬点数。`view.soft` 为真时，下一张牌不会让你爆牌，可以多抓一些。",
)
LOOK_AT_THE_CHART = Text(
    "Run the chart below, and mend the squares where you differ from best play. "
    "Mind the dealer's A, J, Q and K: they are strong cards.",
    "运行下面的图，修改与最优策略不同的格子。注意庄家的 A、J、Q、K 都是强牌。",
)
BEATEN = Text(
    "Your edge is {edge}, only {gap:.2f} points below best play's {best}.",
    "你的玩家优势是 {edge}，只比最优策略的 {best} 低 {gap:.2f} 个百分点。",
)

BUST_IS_A_LOSS = Text("A card that busts you is worth -1, not 0.", "爆牌的得分是 -1，不是 0。")
TARGET_IS_SAFE = Text(
    "Exactly 21 is not bust: it is worth `value[21]`.", "正好 21 点不算爆牌，它的价值是 `value[21]`。"
)
NO_SUCH_VALUE = Text(
    "There is no `value[{total}]`. Look up `value[total + card]`, and only if it is 21 or less: a bust is worth -1.",
    "没有 `value[{total}]`。要查的是 `value[total + card]`，而且只在不超过 21 点时才查，爆牌直接记 -1。",
)
A_SUM = Text("That is the sum over the 13 cards. Divide by 13 for the mean.", "这是 13 种牌的总和。除以 13 才是期望。")
FOUR_ONES = Text(
    "Four of the 13 ranks count 1: A, J, Q and K. Go through the list `points`.",
    "13 种牌里有 4 种算 1 点：A、J、Q、K。请遍历列表 `points`。",
)
MEAN_OF_CARDS = Text(
    "For each card in `points`, take -1 if `total + card` is above 21, and `value[total + card]` if it is not. "
    "Return the mean of the 13.",
    "对 `points` 里的每张牌：若 `total + card` 超过 21 就取 -1，否则取 `value[total + card]`。返回这 13 个数的平均值。",
)
ONE_STEP_BACK = Text(
    "With that one step, the whole game can be solved from 21 down.", "有了这一步，就能从 21 点一路倒推出整个游戏。"
)
