"""The figures of a comparison's rows. Some are solved, and some are simulated, each beside the baseline's rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from twentyone.engine import (
    BLOCK,
    MEASURES,
    Counts,
    Disturbed,
    Equilibrium,
    HasMemory,
    Odds,
    Rules,
    Score,
    Setup,
    Strategy,
    best,
    check_dealer_can_choose,
    check_repeatable,
    equilibrium,
    is_repeatable,
    label_of,
    near_best,
    near_best_falls_back,
    payoff_range,
    play_in_order,
    prepared,
    run_of,
    scorer,
    solve,
)
from twentyone.helpers.arrays import Ints
from twentyone.helpers.intervals import mean_interval, sum_and_squares
from twentyone.helpers.progress import Progress, progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.studies.variants import for_each_game
from twentyone.texts import results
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


@dataclass
class Tally:
    scores: Counts = field(default_factory=Counts)
    changes: Counter[float] = field(default_factory=Counter)  # each round's payoff less the baseline's


class Scored(NamedTuple):
    """Some ways in which rounds end, and each of some rounds' place among them."""

    scores: list[Score]
    places: Ints


def tallies_of(
    rows: Mapping[int, Setup], rounds: int, baseline: int | None, executor: Executor | None, progress: bool | None
) -> dict[int, Tally]:
    """Play the first so many rounds of each row. The rows of a strategy with a memory follow one another."""
    in_order, first = dict[int, Scored](), next(iter(rows.values()))
    if executor is not None and not is_repeatable(first.shuffle, first.rules):
        executor = None  # each worker would deal the same decks as all the others
    while True:
        try:
            tallies = _side_by_side(rows, range(rounds), baseline, in_order, executor, progress)
            break
        except HasMemory as doubt:
            for row in (row for row in rows if rows[row].strategy is rows[vars(doubt)["row"]].strategy):
                blocks = [block for _, block in play_in_order(rows[row], range(rounds), doubt, progress)]
                places = np.concatenate([block.scores().astype(np.uint8) for block in blocks])
                in_order[row] = Scored(blocks[0].tables.scores, places)
    check_repeatable(first.shuffle, first.rules)
    return tallies


def _side_by_side(
    rows: Mapping[int, Setup],
    rounds: range,
    baseline: int | None,
    in_order: Mapping[int, Scored],
    executor: Executor | None,
    progress: bool | None,
) -> dict[int, Tally]:
    def task(row: int, piece: range) -> partial[Tally]:
        pair = [row]
        if baseline not in (None, row) and (rows[baseline] != rows[row] or row in in_order):
            pair.append(baseline)
        known = {n: Scored(scores, places[piece.start : piece.stop]) for n, (scores, places) in in_order.items()}
        sources = {n: known.get(n, rows[n]) for n in pair}
        return partial(_count, sources, piece, *(() if executor else (tick, within(progress))))

    tallies = {row: Tally() for row in rows}
    with progress_bar(len(rounds) * len(rows), results.ROUNDS, progress) as tick:
        pieces = ((row, piece) for row in rows for piece in (rows[row].pieces(rounds) if executor else [rounds]))
        for row, tally in run_all(((row, task(row, piece)) for row, piece in pieces), executor):
            tallies[row].scores += tally.scores
            tallies[row].changes += tally.changes
            tick(tally.scores.total() if executor else 0)
    return tallies


def _count(
    pair: Mapping[int, Setup | Scored], rounds: range, tick: Progress = lambda done: None, progress: bool | None = False
) -> Tally:
    """Count some rounds of one row, and their changes from those of a second one, if there is one."""
    tally = Tally()
    for ours, *others in zip_longest(*(_blocks(row, source, rounds, progress) for row, source in pair.items())):
        tally.scores.update(dict(zip(ours.scores, np.bincount(ours.places).tolist(), strict=False)))
        for theirs in others:
            changes = [mine.edge - its.edge for mine in ours.scores for its in theirs.scores]
            pairs = np.bincount(ours.places * np.intp(len(theirs.scores)) + theirs.places)
            for change, times in zip(changes, pairs.tolist(), strict=False):
                tally.changes[change] += times
        tick(len(ours.places))
    return tally


def _blocks(row: int, source: Setup | Scored, rounds: range, progress: bool | None) -> Iterator[Scored]:
    """How a row's rounds end, block by block."""
    if isinstance(source, Scored):
        yield from (source._replace(places=source.places[n : n + BLOCK]) for n in range(0, len(rounds), BLOCK))
        return
    tables = source.tables
    try:
        with prepared(tables, source.strategy, source.dealer, progress) as policies:
            for places in map(scorer(tables, policies, source, len(rounds)), source.decks(rounds)):
                yield Scored(tables.scores[:], places)
    except HasMemory as doubt:
        vars(doubt)["row"] = row
        raise
