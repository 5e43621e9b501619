"""`compare` and `sweep`: the six measures of some strategies under some rules, side by side."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import product
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from twentyone.engine.dealing.randomness import Seed, seed_from
from twentyone.engine.dealing.shuffles import ShuffleLike, as_shuffle
from twentyone.engine.exact import Odds, StrategyLike, as_strategy, best, solve, strategy_name
from twentyone.engine.rules import Rules, RulesLike, as_rules, spec_of
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.rules.notation import label_of
from twentyone.engine.simulation.counting import Tally, count
from twentyone.engine.simulation.players import Setup
from twentyone.engine.simulation.runs import DEFAULT_ROUNDS, ROUNDS, run_of
from twentyone.engine.strategies.simple import Strategy
from twentyone.helpers.checks import Check, name_of, one_of, whole
from twentyone.helpers.intervals import mean_interval, sum_and_squares
from twentyone.studies.each_game import for_each_game
from twentyone.studies.variants import Grid, field_columns, grid_games
from twentyone.texts import studies as say
from twentyone.version import __version__

T = TypeVar("T")
Some: TypeAlias = T | Iterable[T] | Mapping[Any, T]
Row: TypeAlias = dict[str, Any]

_METHOD = one_of("simulate", "exact")


def compare(
    rules: Some[RulesLike],
    strategies: Some[StrategyLike] = best,
    *,
    method: str = "simulate",
    rounds: int = DEFAULT_ROUNDS,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    baseline: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """A row for each set of rules and each strategy, with the six measures and their 95% intervals.

    Give one of each, a list, or a dict whose keys are the labels. Every row is simulated from the same seed, or, with
    `method="exact"`, solved. `baseline=` is a row's number: it adds each row's change in edge from that one.
    """
    games = _labelled("rules", rules, as_rules, label_of)
    players = _labelled("strategies", strategies, as_strategy, strategy_name)
    pairs = [(game, player) for (_, game), (_, player) in product(games, players)]
    if baseline is not None:
        last = len(pairs) - 1
        baseline = Check(whole(-len(pairs), last).tidy, lambda: say.BASELINE(last=last))("baseline", baseline)

    how: Row = {}
    if _METHOD("method", method) == "exact":
        if shuffle is not None:
            raise ValueError(say.NO_SHUFFLE_WHEN_EXACT())
        rows = _solved([game for _, game in games], [player for _, player in players], baseline, executor, progress)
    else:
        how["seed"] = seed_from(rng)
        setups = [Setup(game, player, how["seed"], as_shuffle(shuffle, game)) for game, player in pairs]
        rows = _simulated(setups, ROUNDS("rounds", rounds), baseline, executor, progress)

    table = pd.DataFrame(rows).astype({"rounds": "Int64" if method == "exact" else int})
    table.insert(0, "rules", [label for label, _ in games for _ in players])
    table.insert(1, "strategy", [label for _ in games for label, _ in players])
    if isinstance(strategies, Mapping):
        table["strategy_spec"] = [strategy_name(player) for _, player in pairs]
    if shuffle is not None:
        table["shuffle"] = name_of(setups[0].shuffle)
    return table.assign(rules_spec=[spec_of(game) for game, _ in pairs], **how, version=__version__)


def sweep(
    rules: RulesLike,
    grid: Grid,
    strategies: Some[StrategyLike] = best,
    *,
    method: str = "simulate",
    rounds: int = DEFAULT_ROUNDS,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    baseline: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """`compare` over a grid of changes to some rules, such as `{"jokers": [0, 2, 4]}`, with a column for each field."""
    games = grid_games(as_rules(rules), grid)
    table = compare(
        games,
        strategies,
        method=method,
        rounds=rounds,
        rng=rng,
        shuffle=shuffle,
        baseline=baseline,
        executor=executor,
        progress=progress,
    )
    return field_columns(grid, [game for game in games for _ in range(len(table) // len(games))]).join(table)


def _labelled(name: str, given: Any, check: Callable[[Any], T], label: Callable[[T], str]) -> list[tuple[str, T]]:
    """One thing, several, or a dict of them, each with a label that no different one has."""
    if isinstance(given, Mapping):
        labelled = [(str(key), check(value)) for key, value in given.items()]
    else:
        alike: dict[str, list[T]] = {}
        labelled = []
        for each in map(check, given if isinstance(given, Iterable) and not isinstance(given, str) else [given]):
            others = alike.setdefault(text := label(each), [])
            if each not in others:
                others.append(each)
            labelled.append((f"{text} #{place + 1}" if (place := others.index(each)) else text, each))
    if not labelled:
        raise ValueError(say.NOTHING_GIVEN(name=name))
    return labelled


def _bounded(name: str, value: float, low: float, high: float) -> Row:
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _solve_each(strategies: Sequence[Strategy], rules: Rules, progress: bool | None) -> list[Odds]:
    return [solve(rules, strategy, progress=progress) for strategy in strategies]


def _solved(
    games: list[Rules], players: list[Strategy], baseline: int | None, executor: Executor | None, progress: bool | None
) -> list[Row]:
    by_game = for_each_game(partial(_solve_each, players), games, executor, progress)
    all_odds = [odds for game in games for odds in by_game[game]]
    rows = []
    for odds in all_odds:
        figures = {name: getattr(odds, name) for name in MEASURES}
        if baseline is not None:
            figures["edge_change"] = odds.edge - all_odds[baseline].edge
        row: Row = {"rounds": None}
        for name, value in figures.items():
            row |= _bounded(name, value, value, value)
        rows.append(row)
    return rows


def _simulated(
    setups: list[Setup], rounds: int, baseline: int | None, executor: Executor | None, progress: bool | None
) -> list[Row]:
    tallies = count(setups, rounds, None if baseline is None else setups[baseline], executor, progress)
    runs = [run_of(setup, tally.scores) for setup, tally in zip(setups, tallies, strict=True)]
    rows = []
    for run, tally in zip(runs, tallies, strict=True):
        row: Row = {"rounds": rounds}
        for name in MEASURES:
            row |= _bounded(name, getattr(run, name), *run.interval(name))
        if baseline is not None:
            row |= _paired(run.edge - runs[baseline].edge, tally, rounds)
        rows.append(row)
    return rows


def _paired(change: float, tally: Tally, rounds: int) -> Row:
    """The interval for a change in edge, from the spread of each round's own change.

    Rounds are independent of each other, so it is honest however much or little the two games' decks have in common.
    """
    if not tally.changes:  # the baseline itself
        return _bounded("edge_change", change, change, change)
    total, squares = sum_and_squares(tally.changes.items())
    low, high = mean_interval(total, squares, rounds)
    shift = change - total / rounds  # 0, unless the baseline has randomness of its own and played otherwise this time
    return _bounded("edge_change", change, float(low) + shift, float(high) + shift)
