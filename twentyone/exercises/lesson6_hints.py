"""The hints of lesson 6, Luck or skill?"""

from twentyone.texts import Text

SMALL_LOG = Text(
    "a small log in which {player} scores {payoffs}, {player!r}", "一份 {player} 的得分为 {payoffs} 的记录, {player!r}"
)
WHOLE_CLASS = Text(
    "That is the whole class's edge. First keep this player's rows.", "这是全班的平均得分。先挑出这位玩家的行。"
)
A_TOTAL = Text("That is the total score. The edge is the mean.", "这是总得分。玩家优势是平均得分。")
WIN_RATE = Text(
    "That is the share of wins. The edge is the mean of `payoff`, in which a loss counts -1.",
    "这是胜率。玩家优势是 `payoff` 的平均数，输一轮记 -1。",
)
OWN_ROUNDS = Text(
    "Divide by this player's rounds, not by the whole class's.", "要除以这位玩家的轮数，而不是全班的轮数。"
)
NOT_ALWAYS_20 = Text(
    "Not everyone plays exactly 20 rounds. Use `.mean()`.", "不是每个人都正好玩 20 轮。请用 `.mean()`。"
)
KEEP_THEN_AVERAGE = Text(
    '`log[log["player"] == player]` keeps one player\'s rows. Take the mean of their `"payoff"` column.',
    '`log[log["player"] == player]` 可以挑出一位玩家的行，再求其中 `"payoff"` 列的平均数。',
)
WHOLE_TABLE = Text(
    'Text has no mean. Pick a column of numbers first, such as `["payoff"]`.',
    '文字不能求平均数。先选出一列数，如 `["payoff"]`。',
)
ONE_PLAYERS_EDGE = Text(
    "That is how a player did. It is not yet how well they played.", "这是一位玩家的成绩，但还不是他的水平。"
)

ALREADY_NEGATIVE = Text(
    "`mistakes` is already 0 or below, and the three parts add up to `edge`. So subtract it, as you do `best`.",
    "`mistakes` 本身就是 0 或负数，三部分相加等于 `edge`，所以它和 `best` 一样要减去。",
)
NO_MISTAKES = Text(
    "That blames the mistakes on luck. Take `mistakes` away too.", "这样就把失误也算成了运气。还要减去 `mistakes`。"
)
NO_BEST = Text(
    "Part of the edge comes from the rules themselves. Take `best` away too.",
    "成绩里有一部分是规则本身带来的。还要减去 `best`。",
)
WRONG_WAY = Text("The sign is the wrong way round. Good luck is above 0.", "符号反了。运气好时应是正数。")
REARRANGE = Text(
    "Rearrange `edge = best + mistakes + luck`, so that `luck` stands alone.",
    "把 `edge = best + mistakes + luck` 移项，解出 `luck`。",
)
WHAT_IS_LEFT = Text(
    "Luck is whatever the rules and the choices do not explain.", "规则和选择都解释不了的那部分，就是运气。"
)

NOT_A_NAME = Text(
    '`{call}` returned `{given}`. It should return one name from the `"player"` column of the table that it is given.',
    '`{call}` 返回了 `{given}`。它应返回参数 table 的 `"player"` 列中的一个名字。',
)
TOP_SCORE = Text(
    "That player has the top score, but a score includes luck. Which column depends on the choices?",
    "这位玩家得分最高，但得分里含有运气。哪一列反映的是选择的好坏？",
)
LUCKIEST = Text(
    "That is the luckiest player. Which column depends on the choices?",
    "这是运气最好的玩家。哪一列反映的是选择的好坏？",
)
WORST_MISTAKES = Text(
    "`mistakes` is 0 or below, so the lowest is the worst. You want the one nearest to 0.",
    "`mistakes` 是 0 或负数，最小的反而最差。要找最接近 0 的。",
)
NEAREST_ZERO = Text(
    "`best` is the same for everyone. Find the row whose `mistakes` is nearest to 0, and return its `player`.",
    "`best` 对每个人都一样。要找出 `mistakes` 最接近 0 的那一行，返回它的 `player`。",
)
WHO_PLAYED_BEST = Text("You judged the choices, not the results.", "你评价的是选择，而不是结果。")

NOT_SQUARED = Text("That is the square root of the rounds. Square it.", "这是轮数的算术平方根。再平方一次。")
SQUARE_BOTH = Text(
    "The 1.96 is squared too. Put `1.96 / gap` in brackets.", "1.96 也要平方。给 `1.96 / gap` 加上括号。"
)
NO_FACTOR = Text("The 1.96 is missing.", "漏了 1.96。")
UPSIDE_DOWN = Text(
    "The fraction is upside down: a smaller gap needs more rounds.", "分子分母颠倒了：差距越小，需要的轮数越多。"
)
SOLVE_FOR_ROUNDS = Text("Solve 1.96 / √n = gap for n.", "由 1.96 / √n = gap 解出 n。")
LONG_RUN = Text("Half the gap takes four times the rounds.", "差距减半，需要的轮数变为 4 倍。")
