"""`attribute`: how much of a change in edge is owed to each of several changes of rule.

Rules interact, so a change's effect depends on which others were made before it. Its Shapley share is its effect
averaged over every order in which the changes could be made. The shares add up to the effect of all of them together.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from math import comb, fsum
from typing import Any

import pandas as pd

from twentyone.engine import (
    CHECKS,
    Rules,
    RulesLike,
    StrategyLike,
    as_arguments,
    as_rules,
    as_strategy,
    best,
    solve,
    spec_of,
    strategy_name,
    value_of,
)
from twentyone.helpers.checks import brief
from twentyone.studies.variants import Changes, check_settings, for_each_game, refusal, variants
from twentyone.texts import studies as say
from twentyone.version import __version__

MOST_CHANGES = 10


def attribute(
    rules: RulesLike,
    changes: Changes | Iterable[Changes],
    strategy: StrategyLike = best,
    *,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """What each of several changes to the rules does to the exact edge, alone and together with the others.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    changes : dict or list of dicts
        New values for fields, or for entries such as "values.K". In a list, each dict is one change.
    strategy : function
        The player's: it takes a `View`, and returns True to hit. By default, best play.
    executor : concurrent.futures.Executor, optional
        Shares the work among processes. The figures stay the same.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        A row for each `change`: its effect `alone`, and its `share` of them all, which is its Shapley value.
        `charts.attribution` draws it.

    Examples
    --------
    >>> t21.attribute("classic", {"dealer_stops_at": 15, "face": 1})[["change", "alone", "share"]].round(3)
                   change  alone  share
    0  dealer_stops_at=15  0.060  0.102
    1              face=1  0.007  0.049
    """
    base = as_rules(rules)
    groups, strategy = _groups(base, changes), as_strategy(strategy)
    count = len(groups)
    mixes = [frozenset(mix) for size in range(count + 1) for mix in combinations(range(count), size)]
    merged = [{name: value for each in sorted(mix) for name, value in groups[each].items()} for mix in mixes]
    made, problems = variants(base, merged)
    if problems:
        raise refusal(say.BAD_MIXES(bad=len(problems), size=len(mixes)), problems)
    games = dict(zip(mixes, made, strict=True))
    odds = for_each_game(partial(solve, strategy=strategy), games.values(), executor, progress)

    def effect(change: int, after: frozenset[int]) -> float:
        return odds[games[after | {change}]].edge - odds[games[after]].edge

    def share(change: int) -> float:
        # Each place in the order is equally likely, and so is each set of that many changes to come before it.
        return fsum(effect(change, mix) / (count * comb(count - 1, len(mix))) for mix in mixes if change not in mix)

    return pd.DataFrame(
        {
            "change": as_arguments({name: value_of(games[frozenset({change})], name) for name in group}),
            "alone": effect(change, frozenset()),
            "share": share(change),
            "base_edge": odds[base].edge,
            "strategy": strategy_name(strategy),
            "base_spec": spec_of(base),
            "rules_spec": spec_of(games[frozenset({change})]),
            "version": __version__,
        }
        for change, group in enumerate(groups)
    )


def _groups(base: Rules, changes: Changes | Iterable[Changes]) -> list[dict[str, Any]]:
    if isinstance(changes, Mapping):
        groups: list[Changes] = [{name: value} for name, value in changes.items()]
    else:
        groups = list(changes) if isinstance(changes, Iterable) else []
    if not groups or not all(isinstance(group, Mapping) and group for group in groups):
        raise ValueError(say.NOT_CHANGES(given=brief(changes)))
    if len(groups) > MOST_CHANGES:
        raise ValueError(say.TOO_MANY_CHANGES(count=len(groups), limit=MOST_CHANGES))
    check_settings(base, groups)
    return [{name: CHECKS[name](name, v) if name in CHECKS else v for name, v in group.items()} for group in groups]
