"""`fairest`: which games of a grid are closest to even, and how much skill matters in each."""

from __future__ import annotations

from concurrent.futures import Executor
from math import fsum, nan

import pandas as pd

from twentyone.engine import (
    MEASURES,
    Rules,
    RulesLike,
    TooLarge,
    as_rules,
    best,
    exact_chances,
    solve,
    spec_of,
    stand_at,
    totals_with_a_choice,
)
from twentyone.studies.variants import Grid, field_columns, for_each_game, grid_games
from twentyone.version import __version__

DIGITS = 12  # edges that agree this far are equal, on any machine


def fairest(
    rules: RulesLike, grid: Grid, *, executor: Executor | None = None, progress: bool | None = None
) -> pd.DataFrame:
    """Rank some variants of a game by how near their exact edge is to zero, under best play.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    grid : dict
        The values to try for each field, as for `sweep`.
    executor : concurrent.futures.Executor, optional
        Shares the work among processes. The figures stay the same.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        A row for each variant, fairest first: its fields and measures; `skill`, the edge of best play less that of the
        best `stand_at(n)`; `stand_at`, that n; and `cards`, the mean number dealt in a round.

    Examples
    --------
    >>> t21.fairest("classic", {"dealer_stops_at": [15, 16, 17]})["dealer_stops_at"].tolist()
    [16, 17, 15]
    """
    [games] = grid_games([as_rules(rules)], grid)
    figures = for_each_game(_figures, games, executor, progress)
    games.sort(key=lambda game: round(abs(figures[game]["edge"]), DIGITS))
    table = field_columns(grid, games).join(pd.DataFrame(figures[game] for game in games))
    return table.assign(rules_spec=list(map(spec_of, games)), version=__version__)


def _figures(rules: Rules, progress: bool | None) -> dict[str, float]:
    odds = solve(rules, progress=progress)
    edges = {total: solve(rules, stand_at(total), progress=progress).edge for total in _thresholds(rules)}
    total = max(edges, key=lambda total: round(edges[total], DIGITS))
    skill = max(round(odds.edge - edges[total], DIGITS), 0.0)
    measures = {name: getattr(odds, name) for name in MEASURES}
    return measures | {"skill": skill, "stand_at": total, "cards": _mean_cards(rules, progress)}


def _mean_cards(rules: Rules, progress: bool | None) -> float:
    try:
        counts = exact_chances(rules, best, None, ["player_count", "dealer_count"], progress)
    except TooLarge:  # it has to list the bust hands too, which the edge can do without
        return nan
    return fsum((player + dealer) * chance for (player, dealer), chance in counts.items())


def _thresholds(rules: Rules) -> list[float]:
    """Every n for which `stand_at(n)` plays differently: each total that leaves a choice, and one above them all."""
    totals = totals_with_a_choice(rules)
    return [*totals, max(totals, default=-1) + 1]
