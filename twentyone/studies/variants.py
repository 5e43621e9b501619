"""The games of a study, all made and checked before any work starts."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any, TypeAlias

import pandas as pd

from twentyone.engine.rules import Rules
from twentyone.engine.rules.fields import CHECKS, check_names
from twentyone.engine.rules.notation import as_arguments
from twentyone.helpers.checks import brief
from twentyone.texts import Text
from twentyone.texts import studies as say

Grid: TypeAlias = Mapping[str, Iterable[Any]]
Changes: TypeAlias = Mapping[str, Any]

MOST_POINTS = 100_000
MOST_NAMED = 10  # invalid games that an error lists


def tidy(changes: Changes) -> dict[str, Any]:
    """Changes whose values are each allowed, and in their standard form."""
    check_names(changes)
    return {name: CHECKS[name](name, value) for name, value in changes.items()}


def variants(base: Rules, changes: Sequence[Changes], complaint: Text) -> list[Rules]:
    """The base with each set of changes, or one error that names those which make no game."""
    games, problems = [], []
    for each in changes:
        try:
            games.append(base.replace(**each))
        except ValueError as problem:
            problems.append(say.UNDER_RULES(rules=as_arguments(each), problem=problem))
    if problems:
        more = [say.AND_MORE(count=len(problems) - MOST_NAMED)] if len(problems) > MOST_NAMED else []
        raise ValueError("\n".join([complaint(bad=len(problems), size=len(changes)), *problems[:MOST_NAMED], *more]))
    return games


def grid_games(base: Rules, grid: Grid) -> list[Rules]:
    """The game at each point of a grid. The last field changes fastest."""
    if not isinstance(grid, Mapping) or not grid:
        raise ValueError(say.NOT_A_GRID(given=brief(grid)))
    check_names(grid)
    axes = [_values(name, values) for name, values in grid.items()]
    if (size := prod(map(len, axes))) > MOST_POINTS:
        raise ValueError(say.GRID_TOO_LARGE(size=f"{size:,}", limit=MOST_POINTS))
    return variants(base, [dict(zip(grid, point, strict=True)) for point in product(*axes)], say.BAD_POINTS)


def _values(name: str, given: Iterable[Any]) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise ValueError(say.NOT_VALUES(name=name, given=brief(given)))
    values = list(islice(given, MOST_POINTS + 1))
    if not values:
        raise ValueError(say.NOTHING_GIVEN(name=name))
    if len(values) > MOST_POINTS:
        raise ValueError(say.GRID_TOO_LARGE(size=say.MORE_THAN(limit=MOST_POINTS), limit=MOST_POINTS))
    return values


def field_columns(names: Iterable[str], games: Sequence[Rules]) -> pd.DataFrame:
    """A column for each of some fields. None stays None, and does not turn the whole numbers beside it into floats."""
    columns = {}
    for name in names:
        values = [dict(value) if isinstance(value := getattr(game, name), Mapping) else value for game in games]
        columns[name] = pd.Series(values, dtype=object if None in values else None)
    return pd.DataFrame(columns)
