"""`compare` and `sweep`: the six measures of some strategies under some rules, side by side."""

from __future__ import annotations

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
    """Several sets of rules, or strategies, side by side: their rates and edges, with 95% intervals.

    Parameters
    ----------
    rules : Rules, str, list or dict
        One game or several, each a `Rules` or a preset's name. A dict's keys are their labels.
    strategies : function, list or dict
        One strategy or several. A dict's keys are their labels. By default, best play.
    method : str
        "simulate"; "exact"; "auto", which solves the rows that it can and simulates the rest; or "equilibrium", where
        the dealer chooses too, there are no `strategies`, and the edge's interval is its proved bounds.
    rounds : int
        How many to simulate for each row.
    rng : int, Generator or None
        The seed. All rows share it, so games with the same pack get common random numbers.
    shuffle : function, optional
        A shuffle in place of the fair one, as for `simulate`.
    baseline : int, optional
        A row's number, such as 0. It adds `edge_change`, each row's difference from that one. Two rows differ if its
        interval leaves out 0; an overlap of their own intervals does not tell.
    executor : concurrent.futures.Executor, optional
        Shares the work among processes. The figures stay the same.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        A row for each game and strategy: `win`, `tie`, `loss`, `edge`, `player_bust` and `dealer_bust`, each with its
        `_low` and `_high`. `charts.outcomes` and `charts.edges` draw it, and `in_words` shows it to a class.

    Examples
    --------
    >>> games = {"15": "face_one", "17": t21.preset("face_one", dealer_stops_at=17)}
    >>> table = t21.compare(games, rounds=100_000, rng=1, baseline=0)
    >>> table[["rules", "edge", "edge_change_low", "edge_change_high"]].round(3)
      rules   edge  edge_change_low  edge_change_high
    0    15  0.116            0.000             0.000
    1    17  0.029           -0.092            -0.082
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
    """`compare` over every combination of some changes to the rules.

    Parameters
    ----------
    rules : Rules, str, list or dict
        The game to change, or several.
    grid : dict
        The values to try for each field, or for an entry such as "values.K", "pack.10" or "specials.pontoon.pays". A
        combination that makes no game is left out, with a warning.
    strategies, method, rounds, rng, shuffle, baseline, executor, progress
        As for `compare`.

    Returns
    -------
    DataFrame
        A column for each swept field, and then those of `compare`. `charts.outcomes` and `charts.sweep` draw it.

    Examples
    --------
    >>> t21.sweep("classic", {"jokers": [0, 2]}, method="exact")[["jokers", "win", "edge"]].round(3)
       jokers    win   edge
    0       0  0.437 -0.019
    1       2  0.446  0.017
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
