"""Lesson 6, Luck or skill?"""

from functools import partial
from math import isclose

import pandas as pd

from twentyone.exercises.calling import call, function_of
from twentyone.exercises.feedback import not_yet, tr
from twentyone.exercises.lesson2 import Z
from twentyone.exercises.marking import ANY_OTHER, PERCENT, Key, exercise, formula
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

SCORES = {"A": [1, 1, 0, -1, 1], "B": [-1, 0, -1, 1], "C": [1, 1, -1]}
OUTCOMES = {1: "win", 0: "tie", -1: "loss"}
ROWS = [(player, OUTCOMES[payoff], float(payoff)) for player, own in SCORES.items() for payoff in own]
LOG = pd.DataFrame(ROWS, columns=["player", "outcome", "payoff"])
SMALL_LOG = Text(
    "a small log in which {player} scores {payoffs}, {player!r}", "一份 {player} 的得分为 {payoffs} 的记录, {player!r}"
)
WHOLE_TABLE = Text(
    'Text has no mean. Pick a column of numbers first, such as `["payoff"]`.',
    '文字不能求平均数。先选出一列数，如 `["payoff"]`。',
)


@formula(
    "6.1",
    [(LOG, player) for player in SCORES],
    quote=lambda log, player: SMALL_LOG(player=player, payoffs=SCORES[player]),
    errors={"reduction 'mean'|Could not convert": WHOLE_TABLE},
)
def edge_of(log: pd.DataFrame, player: str) -> Key:
    payoffs = log["payoff"][log["player"] == player]
    return {
        Text(
            "That is how a player did. It is not yet how well they played.", "这是一位玩家的成绩，但还不是他的水平。"
        ): payoffs.mean(),
        Text(
            "That is the whole class's edge. First keep this player's rows.", "这是全班的平均得分。先挑出这位玩家的行。"
        ): log["payoff"].mean(),
        Text("That is the total score. The edge is the mean.", "这是总得分。玩家优势是平均得分。"): payoffs.sum(),
        Text(
            "That is the share of wins. The edge is the mean of `payoff`, in which a loss counts -1.",
            "这是胜率。玩家优势是 `payoff` 的平均数，输一轮记 -1。",
        ): (payoffs > 0).mean(),
        Text(
            "Divide by this player's rounds, not by the whole class's.", "要除以这位玩家的轮数，而不是全班的轮数。"
        ): payoffs.sum() / len(log),
        Text(
            "Not everyone plays exactly 20 rounds. Use `.mean()`.", "不是每个人都正好玩 20 轮。请用 `.mean()`。"
        ): payoffs.sum() / 20,
        PERCENT: 100 * payoffs.mean(),
        Text(
            '`log[log["player"] == player]` keeps one player\'s rows. Take the mean of their `"payoff"` column.',
            '`log[log["player"] == player]` 可以挑出一位玩家的行，再求其中 `"payoff"` 列的平均数。',
        ): ANY_OTHER,
    }


@formula("6.2", [(0.3, 0.12, -0.05), (-0.2, 0.12, 0.0), (0.1, -0.02, -0.25)])
def luck_of(edge: float, best: float, mistakes: float) -> Key:
    return {
        Text(
            "Luck is whatever the rules and the choices do not explain.", "规则和选择都解释不了的那部分，就是运气。"
        ): edge - best - mistakes,
        Text(
            "`mistakes` is already 0 or below, and the three parts add up to `edge`. So subtract it, as you do `best`.",
            "`mistakes` 本身就是 0 或负数，三部分相加等于 `edge`，所以它和 `best` 一样要减去。",
        ): edge - best + mistakes,
        Text(
            "That blames the mistakes on luck. Take `mistakes` away too.",
            "这样就把失误也算成了运气。还要减去 `mistakes`。",
        ): edge - best,
        Text(
            "Part of the edge comes from the rules themselves. Take `best` away too.",
            "成绩里有一部分是规则本身带来的。还要减去 `best`。",
        ): edge - mistakes,
        Text(
            "The sign is the wrong way round. Good luck is above 0.",
            "符号反了。运气好时应是正数。",
        ): best + mistakes - edge,
        Text(
            "Rearrange `edge = best + mistakes + luck`, so that `luck` stands alone.",
            "把 `edge = best + mistakes + luck` 移项，解出 `luck`。",
        ): ANY_OTHER,
    }


def _review(names: str) -> pd.DataFrame:
    """A class in which each way to pick a winner picks another player."""
    mistakes, luck = [-0.05, -0.01, -0.4, -0.2, -0.1], [-0.5, -0.1, 0.0, 0.35, 0.3]
    table = pd.DataFrame({"player": list(names), "rounds": 20, "best": 0.1, "mistakes": mistakes, "luck": luck})
    table["edge"] = table["best"] + table["mistakes"] + table["luck"]
    return table.sort_values("player", ignore_index=True)


@exercise("6.3")
def who_played_best(best_player: object) -> str:
    function = function_of(best_player, "table")
    shown = f"{name_of(function)}(table)"
    for table in map(_review, ["ABCDE", "CEABD"]):
        given, by_name = call(function, table.copy(), shown=shown), table.set_index("player")
        if not isinstance(given, str) or given not in by_name.index:
            raise not_yet(
                f"`{shown}` returned `{brief(given)}`. "
                'It should return one name from the `"player"` column of the table that it is given.',
                f'`{shown}` 返回了 `{brief(given)}`。它应返回参数 table 的 `"player"` 列中的一个名字。',
            )
        if given == by_name["edge"].idxmax():
            raise not_yet(
                "That player has the top score, but a score includes luck. Which column depends on the choices?",
                "这位玩家得分最高，但得分里含有运气。哪一列反映的是选择的好坏？",
            )
        if given == by_name["luck"].idxmax():
            raise not_yet(
                "That is the luckiest player. Which column depends on the choices?",
                "这是运气最好的玩家。哪一列反映的是选择的好坏？",
            )
        if given == by_name["mistakes"].idxmin():
            raise not_yet(
                "`mistakes` is 0 or below, so the lowest is the worst. You want the one nearest to 0.",
                "`mistakes` 是 0 或负数，最小的反而最差。要找最接近 0 的。",
            )
        if given != by_name["mistakes"].idxmax():
            raise not_yet(
                "`best` is the same for everyone. "
                "Find the row whose `mistakes` is nearest to 0, and return its `player`.",
                "`best` 对每个人都一样。要找出 `mistakes` 最接近 0 的那一行，返回它的 `player`。",
            )
    return tr("You judged the choices, not the results.", "你评价的是选择，而不是结果。")


@formula("6.4", [(0.1,), (0.05,), (0.02,), (0.2,)], close=partial(isclose, rel_tol=0.05))  # 2 will do for 1.96
def rounds_to_tell(gap: float) -> Key:
    return {
        Text("Half the gap takes four times the rounds.", "差距减半，需要的轮数变为 4 倍。"): round((Z / gap) ** 2),
        Text("That is the square root of the rounds. Square it.", "这是轮数的算术平方根。再平方一次。"): Z / gap,
        Text(
            "The 1.96 is squared too. Put `1.96 / gap` in brackets.",
            "1.96 也要平方。给 `1.96 / gap` 加上括号。",
        ): Z / gap**2,
        Text("The 1.96 is missing.", "漏了 1.96。"): 1 / gap**2,
        Text(
            "The fraction is upside down: a smaller gap needs more rounds.",
            "分子分母颠倒了：差距越小，需要的轮数越多。",
        ): (gap / Z) ** 2,
        Text("Solve 1.96 / √n = gap for n.", "由 1.96 / √n = gap 解出 n。"): ANY_OTHER,
    }
