"""The games of a study: all are made and checked before any work starts, and then each is asked one question."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice, product
from math import prod
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from twentyone.engine import Rules, TooLarge, as_arguments, changed, label_of, parts_of, value_of
from twentyone.helpers.checks import brief, several
from twentyone.helpers.progress import progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import results
from twentyone.texts import studies as say

Grid: TypeAlias = Mapping[str, Iterable[Any]]
Changes: TypeAlias = Mapping[str, Any]

MOST_POINTS = 100_000
MOST_NAMED = 10  # invalid games that an error lists


def check_settings(base: Rules, together: Iterable[Iterable[str]]) -> None:
    """Each setting exists, and is set once. An entry may be of a table that its own group sets whole."""
    taken: list[tuple[str, Any, str]] = []
    for group in map(list, together):
        others = list(taken)
        for name in group:
            field = str(name).partition(".")[0]
            parts = (field, name, "") if name != field and field in group else parts_of(base, name)
            if parts in taken or any(each[0] == field and None in (each[1], parts[1]) for each in others):
                raise ValueError(say.CHANGED_TWICE(name=name))
            taken.append(parts)


def variants(base: Rules, changes: Iterable[Changes]) -> tuple[list[Rules], list[str]]:
    """The base with each set of changes that makes a game, and what is wrong with each of the others."""
    games, problems = [], []
    for each in changes:
        try:
            games.append(changed(base, each))
        except ValueError as problem:
            problems.append(say.UNDER_RULES(rules=as_arguments(each), problem=problem))
    return games, problems


def refusal(complaint: str, problems: Sequence[str]) -> ValueError:
    more = [say.AND_MORE(count=len(problems) - MOST_NAMED)] if len(problems) > MOST_NAMED else []
    return ValueError("\n".join([complaint, *problems[:MOST_NAMED], *more]))


def grid_games(bases: Sequence[Rules], grid: Grid) -> list[list[Rules]]:
    """For each base, the game at each point of a grid that makes one. The last field changes fastest."""
    if not isinstance(grid, Mapping) or not grid:
        raise ValueError(say.NOT_A_GRID(given=brief(grid)))
    for base in bases:
        check_settings(base, [grid])
    axes = [_values(name, values) for name, values in grid.items()]
    if (size := len(bases) * prod(map(len, axes))) > MOST_POINTS:
        raise ValueError(say.GRID_TOO_LARGE(size=f"{size:,}", limit=MOST_POINTS))
    points = [dict(zip(grid, point, strict=True)) for point in product(*axes)]
    tried = [variants(base, points) for base in bases]
    problems = [problem for _, some in tried for problem in some]
    if len(problems) == size:
        raise refusal(say.NO_GAMES(), problems)
    if problems:
        warnings.warn(say.LEFT_OUT(bad=len(problems), size=size, first=problems[0]), stacklevel=3)
    return [games for games, _ in tried]


def _values(name: str, given: Iterable[Any]) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        raise ValueError(say.NOT_VALUES(name=name, given=brief(given)))
    values = list(islice(several(given), MOST_POINTS + 1))
    if not values:
        raise ValueError(say.NOTHING_GIVEN(name=name))
    if len(values) > MOST_POINTS:
        raise ValueError(say.GRID_TOO_LARGE(size=say.MORE_THAN(limit=MOST_POINTS), limit=MOST_POINTS))
    return values


def field_columns(names: Iterable[str], games: Sequence[Rules]) -> pd.DataFrame:
    """A column for each of some settings. None stays None, and does not turn whole numbers beside it into floats."""
    columns = {}
    for name in names:
        values = [_plain(name, value_of(game, name)) for game in games]
        columns[name] = pd.Series(values, dtype=object if None in values else None)
    return pd.DataFrame(columns)


def _plain(name: str, value: Any) -> Any:
    """A table of the rules as the dict, or the list of dicts, that one would type."""
    if name == "specials":
        return [special.short() for special in value]
    return dict(value) if isinstance(value, Mapping) else value


T = TypeVar("T")


def for_each_game(
    question: Callable[..., T], games: Iterable[Rules], executor: Executor | None, progress: bool | None
) -> dict[Rules, T]:
    """The answer of `question(rules, progress=...)` for each different game."""
    games = list(dict.fromkeys(games))
    inner = within(progress) if executor is None else False
    answers = {}
    with progress_bar(len(games), results.GAMES, progress) as tick:
        for rules, answer in run_all(((rules, partial(_ask, question, rules, inner)) for rules in games), executor):
            answers[rules] = answer
            tick(1)
    return answers


def _ask(question: Callable[..., T], rules: Rules, progress: bool | None) -> T:
    try:
        return question(rules, progress=progress)
    except TooLarge as problem:
        raise TooLarge(say.UNDER_RULES(rules=label_of(rules), problem=problem)) from None
