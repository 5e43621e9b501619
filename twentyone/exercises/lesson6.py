"""Lesson 6, Luck or skill?"""

from math import isclose
from typing import Any

import pandas as pd

from twentyone.exercises import hints
from twentyone.exercises import lesson6_hints as say
from twentyone.exercises.calling import call, function_of
from twentyone.exercises.feedback import Hint
from twentyone.exercises.lesson2 import Z
from twentyone.exercises.marking import mark_function
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text


def one_players_edge(edge_of: object) -> str:
    def payoffs(log: pd.DataFrame, player: str) -> Any:
        return log.loc[log["player"] == player, "payoff"]

    scores = {"A": [1, 1, 0, -1, 1], "B": [-1, 0, -1, 1], "C": [1, 1, -1]}
    outcomes = {1: "win", 0: "tie", -1: "loss"}
    rows = [(player, outcomes[payoff], float(payoff)) for player, own in scores.items() for payoff in own]
    log = pd.DataFrame(rows, columns=["player", "outcome", "payoff"])
    mark_function(
        edge_of,
        "log player",
        [(log, player) for player in scores],
        lambda log, player: payoffs(log, player).mean(),
        {
            say.WHOLE_CLASS: lambda log, player: log["payoff"].mean(),
            say.A_TOTAL: lambda log, player: payoffs(log, player).sum(),
            say.WIN_RATE: lambda log, player: (payoffs(log, player) > 0).mean(),
            say.OWN_ROUNDS: lambda log, player: payoffs(log, player).sum() / len(log),
            say.NOT_ALWAYS_20: lambda log, player: payoffs(log, player).sum() / 20,
            hints.PERCENT: lambda log, player: 100 * payoffs(log, player).mean(),
        },
        say.KEEP_THEN_AVERAGE,
        quote=lambda log, player: say.SMALL_LOG(player=player, payoffs=scores[player]),
        errors={"reduction 'mean'|Could not convert": say.WHOLE_TABLE},
    )
    return say.ONE_PLAYERS_EDGE()


def what_is_left(luck_of: object) -> str:
    mark_function(
        luck_of,
        "edge best mistakes",
        [(0.3, 0.12, -0.05), (-0.2, 0.12, 0.0), (0.1, -0.02, -0.25)],
        lambda edge, best, mistakes: edge - best - mistakes,
        {
            say.ALREADY_NEGATIVE: lambda edge, best, mistakes: edge - best + mistakes,
            say.NO_MISTAKES: lambda edge, best, mistakes: edge - best,
            say.NO_BEST: lambda edge, best, mistakes: edge - mistakes,
            say.WRONG_WAY: lambda edge, best, mistakes: best + mistakes - edge,
        },
        say.REARRANGE,
    )
    return say.WHAT_IS_LEFT()


def _review(names: str) -> pd.DataFrame:
    """A class in which each way to pick a winner picks another player."""
    mistakes, luck = [-0.05, -0.01, -0.4, -0.2, -0.1], [-0.5, -0.1, 0.0, 0.35, 0.3]
    table = pd.DataFrame({"player": list(names), "rounds": 20, "best": 0.1, "mistakes": mistakes, "luck": luck})
    table["edge"] = table["best"] + table["mistakes"] + table["luck"]
    return table.sort_values("player", ignore_index=True)


def who_played_best(best_player: object) -> str:
    function = function_of(best_player, "table")
    shown = f"{name_of(function)}(table)"
    for table in map(_review, ["ABCDE", "CEABD"]):
        given, by_name = call(function, table.copy(), shown=shown), table.set_index("player")
        if not isinstance(given, str) or given not in by_name.index:
            raise Hint(say.NOT_A_NAME(call=shown, given=brief(given)))
        if given != by_name["mistakes"].idxmax():
            slips: dict[object, Text] = {
                by_name["edge"].idxmax(): say.TOP_SCORE,
                by_name["luck"].idxmax(): say.LUCKIEST,
                by_name["mistakes"].idxmin(): say.WORST_MISTAKES,
            }
            raise Hint(slips.get(given, say.NEAREST_ZERO)())
    return say.WHO_PLAYED_BEST()


def long_run(rounds_to_tell: object) -> str:
    mark_function(
        rounds_to_tell,
        "gap",
        [(0.1,), (0.05,), (0.02,), (0.2,)],
        lambda gap: round((Z / gap) ** 2),
        {
            say.NOT_SQUARED: lambda gap: Z / gap,
            say.SQUARE_BOTH: lambda gap: Z / gap**2,
            say.NO_FACTOR: lambda gap: 1 / gap**2,
            say.UPSIDE_DOWN: lambda gap: (gap / Z) ** 2,
        },
        say.SOLVE_FOR_ROUNDS,
        close=lambda given, right: isclose(given, right, rel_tol=0.05),  # 2 will do for 1.96
    )
    return say.LONG_RUN()


EXERCISES = (one_players_edge, what_is_left, who_played_best, long_run)
