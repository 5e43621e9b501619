"""`compare` and `sweep`: the six measures of some strategies under some rules, side by side."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from itertools import product
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from twentyone.engine import (
    DEFAULT_ROUNDS,
    ROUNDS,
    Rules,
    RulesLike,
    Seed,
    Setup,
    ShuffleLike,
    StrategyLike,
    as_rules,
    as_shuffle,
    as_strategy,
    best,
    label_of,
    near_best,
    seed_from,
    spec_of,
    strategy_name,
)
from twentyone.helpers.checks import Check, name_of, one_of, several, whole
from twentyone.studies.rows import rows_of, solve_where_possible
from twentyone.studies.variants import Grid, field_columns, grid_games
from twentyone.studies.wording import KITS_LABELS
from twentyone.texts import studies as say
from twentyone.version import __version__

T = TypeVar("T")
Some: TypeAlias = T | Iterable[T] | Mapping[Any, T]

_METHOD = one_of("simulate", "exact", "auto", "equilibrium")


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
    `method="exact"`, solved. `method="auto"` solves the rows that can be solved, and simulates the rest.
    `method="equilibrium"` takes no strategies: the dealer chooses too, and the edge's interval is its proved bounds.
    `baseline=` is a row's number: it adds each row's change in edge from that one.
    """
    games = _labelled("rules", rules, as_rules, label_of)
    return _marked(_table(games, strategies, method, rounds, rng, shuffle, baseline, executor, progress), rules)


def sweep(
    rules: Some[RulesLike],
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
    """`compare` over a grid of changes, such as `{"jokers": [0, 2, 4]}`, with a column for each field.

    The changes are made to one game, or to each of several. A point that makes no game is left out, with a warning.
    """
    bases = _labelled("rules", rules, as_rules, label_of)
    by_base = grid_games([base for _, base in bases], grid)
    if isinstance(rules, Mapping):
        games = [(label, game) for (label, _), some in zip(bases, by_base, strict=True) for game in some]
    else:
        games = [(label_of(game), game) for some in by_base for game in some]
    table = _table(games, strategies, method, rounds, rng, shuffle, baseline, executor, progress)
    each = len(table) // len(games)  # strategies
    starts = [spec_of(base) for (_, base), some in zip(bases, by_base, strict=True) for _ in some * each]
    table.insert(list(table).index("rules_spec"), "base_spec", starts)
    for place, (name, column) in enumerate(field_columns(grid, [g for _, g in games for _ in range(each)]).items()):
        table.insert(place, name, column)
    return _marked(table, rules)


def _marked(table: pd.DataFrame, rules: Some[RulesLike]) -> pd.DataFrame:
    """Some columns of the table may be shown without the rest, and a user's label may look like the kit's."""
    table.attrs[KITS_LABELS] = not isinstance(rules, Mapping)
    return table


def _table(
    games: list[tuple[str, Rules]],
    strategies: Some[StrategyLike],
    method: str,
    rounds: int,
    rng: Seed,
    shuffle: ShuffleLike,
    baseline: int | None,
    executor: Executor | None,
    progress: bool | None,
) -> pd.DataFrame:
    solved = _METHOD("method", method) in ("exact", "equilibrium")
    if method == "equilibrium" and strategies is not best:
        raise ValueError(say.FINDS_ITS_OWN())
    players = _labelled("strategies", strategies, as_strategy, strategy_name)
    pairs = [(game, player) for (_, game), (_, player) in product(games, players)]
    if baseline is not None:
        last = len(pairs) - 1
        baseline = Check(whole(-len(pairs), last).tidy, lambda: say.BASELINE(last=last))("baseline", baseline)

    if solved and shuffle is not None:
        raise ValueError(say.NO_SHUFFLE_WHEN_EXACT())
    how = {} if solved else {"seed": seed_from(rng)}
    rounds = 0 if solved else ROUNDS("rounds", rounds)
    setups = [Setup(game, player, how.get("seed", 0), as_shuffle(shuffle, game)) for game, player in pairs]
    cases = solve_where_possible(setups, method, executor, progress)

    table = pd.DataFrame(rows_of(cases, rounds, baseline, executor, progress))
    table = table.astype({"rounds": int if method == "simulate" else "Int64"})
    table.insert(0, "rules", [label for label, _ in games for _ in players])
    table.insert(1, "strategy", [label for _ in games for label, _ in players])
    if method == "equilibrium":
        table["strategy"] = method
    elif isinstance(strategies, Mapping):
        table["strategy_spec"] = [strategy_name(case.setup.strategy) for case in cases]
    else:
        replaced = [case.setup.strategy is not setup.strategy for case, setup in zip(cases, setups, strict=True)]
        table.loc[replaced, "strategy"] = strategy_name(near_best)
    if method == "auto":
        table.insert(2, "method", ["exact" if case.odds else "simulate" for case in cases])
    if shuffle is not None:
        table["shuffle"] = name_of(setups[0].shuffle)
    return table.assign(rules_spec=[spec_of(game) for game, _ in pairs], **how, version=__version__)


def _labelled(name: str, given: Any, check: Callable[[Any], T], label: Callable[[T], str]) -> list[tuple[str, T]]:
    """One thing, several, or a dict of them, each with a label that no different one has."""
    if isinstance(given, Mapping):
        labelled = [(str(key), check(value)) for key, value in given.items()]
    else:
        alike: dict[str, list[T]] = {}
        labelled = []
        for each in map(check, several(given)):
            others = alike.setdefault(text := label(each), [])
            if each not in others:
                others.append(each)
            labelled.append((f"{text} #{place + 1}" if (place := others.index(each)) else text, each))
    if not labelled:
        raise ValueError(say.NOTHING_GIVEN(name=name))
    return labelled
