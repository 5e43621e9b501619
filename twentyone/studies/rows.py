"""The figures of a comparison's rows, some solved and some simulated."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from twentyone.engine import (
    MEASURES,
    Disturbed,
    Equilibrium,
    Odds,
    Rules,
    Setup,
    Strategy,
    best,
    check_dealer_can_choose,
    equilibrium,
    label_of,
    near_best,
    near_best_falls_back,
    payoff_range,
    run_of,
    solve,
)
from twentyone.helpers.intervals import mean_interval, sum_and_squares
from twentyone.studies.counting import Tally, tallies_of
from twentyone.studies.each_game import for_each_game
from twentyone.texts import studies as say

Row: TypeAlias = dict[str, Any]


class Case(NamedTuple):
    setup: Setup
    odds: Odds | None = None  # None if it is to be simulated
    at_least: bool = False  # its edge is only a lower bound on that of best play, which was asked for


def solve_where_possible(
    setups: list[Setup], method: str, executor: Executor | None, progress: bool | None
) -> list[Case]:
    """Each setup, with its exact odds if the method gives any. `near_best` stands in where `best` is out of reach."""
    if method == "simulate":
        return list(map(Case, setups))
    if method == "equilibrium":
        found = _equilibria([setup.rules for setup in setups], executor, progress)
        return [Case(setup, found[setup.rules]) for setup in setups]
    # A shuffle has no exact odds, but it still takes a solve to know whether `best` can be played.
    wanted = {id(each.strategy): each.strategy for each in setups if not each.shuffle or each.strategy is best}
    question = partial(_solve_each, list(wanted.values()), method == "exact")
    by_game = for_each_game(question, (setup.rules for setup in setups), executor, progress)
    cases = []
    for setup in setups:
        odds = dict(zip(wanted, by_game[setup.rules], strict=True)).get(id(setup.strategy))
        if setup.strategy is best and odds is None:
            cases.append(Case(replace(setup, strategy=near_best), at_least=near_best_falls_back(setup.rules)))
        else:
            cases.append(Case(setup, None if setup.shuffle else odds))
    return cases


def _equilibria(games: list[Rules], executor: Executor | None, progress: bool | None) -> dict[Rules, Odds]:
    for rules in games:
        try:
            check_dealer_can_choose(rules)
        except ValueError as problem:
            raise ValueError(say.UNDER_RULES(rules=label_of(rules), problem=problem)) from None
    return for_each_game(_without_strategies, games, executor, progress)


def _without_strategies(rules: Rules, progress: bool | None) -> Odds:
    """An equilibrium's figures alone. Its two tables would fill the memory in a large study."""
    return replace(equilibrium(rules, progress=progress), player=best, dealer=best)


def _solve_each(strategies: Sequence[Strategy], insist: bool, rules: Rules, progress: bool | None) -> list[Odds | None]:
    def odds_of(strategy: Strategy) -> Odds | None:
        try:
            return solve(rules, strategy, progress=progress)
        except ValueError as refusal:  # a fault of the strategy's own comes up again when it is simulated
            if insist or isinstance(refusal, Disturbed):
                raise
            return None

    return list(map(odds_of, strategies))


def rows_of(
    cases: list[Case], rounds: int, baseline: int | None, executor: Executor | None, progress: bool | None
) -> list[Row]:
    """The six measures with their bounds, and each change in edge from the baseline's."""
    simulated = {place: case.setup for place, case in enumerate(cases) if not case.odds}
    paired = baseline % len(cases) if baseline is not None and not cases[baseline].odds else None
    tallies = tallies_of(simulated, rounds, paired, executor, progress) if simulated else {}
    rows = [_exact(case.odds) if case.odds else _estimated(case, tallies[place]) for place, case in enumerate(cases)]
    if baseline is not None:
        base = rows[baseline]
        for place, row in enumerate(rows):
            change = row["edge"] - base["edge"]
            if row is base:
                bounds = 0.0, 0.0
            elif paired is not None and place in tallies and not (cases[place].at_least or cases[baseline].at_least):
                bounds = _paired(change, tallies[place], simulated[place].rules, simulated[paired].rules)
            else:  # one of the two is exact, or only a bound
                bounds = row["edge_low"] - base["edge_high"], row["edge_high"] - base["edge_low"]
            row |= _bounded("edge_change", change, *bounds)
    return rows


def _bounded(name: str, value: float, low: float, high: float) -> Row:
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _exact(odds: Odds) -> Row:
    row: Row = {"rounds": None}
    for name in MEASURES:
        row |= _bounded(name, *[getattr(odds, name)] * 3)
    return row | _bounded("edge", odds.edge, odds.low, odds.high) if isinstance(odds, Equilibrium) else row


def _estimated(case: Case, tally: Tally) -> Row:
    run = run_of(case.setup, tally.scores)
    row: Row = {"rounds": run.rounds}
    for name in MEASURES:
        row |= _bounded(name, getattr(run, name), *run.interval(name))
    return row | {"edge_high": payoff_range(run.rules)[1]} if case.at_least else row


def _paired(change: float, tally: Tally, rules: Rules, base: Rules) -> tuple[float, float]:
    """The interval for a change in edge, from the spread of each round's own change.

    Rounds are independent of each other, so it is honest however much or little the two games' decks have in common.
    """
    if not tally.changes:  # the baseline's very rounds
        return change, change
    (lowest, highest), (base_lowest, base_highest) = payoff_range(rules), payoff_range(base)
    total, squares = sum_and_squares(tally.changes.items())
    rounds = tally.changes.total()
    low, high = mean_interval(total, squares, rounds, within=(lowest - base_highest, highest - base_lowest))
    shift = change - total / rounds  # 0, unless a shuffle has randomness of its own and dealt otherwise this time
    return float(low) + shift, float(high) + shift
