"""`fairest`: which games of a grid are closest to even, and how much skill matters in each."""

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
from twentyone.studies.each_game import for_each_game
from twentyone.studies.variants import Grid, field_columns, grid_games
from twentyone.version import __version__

DIGITS = 12  # edges that agree this far are equal, on any machine


def fairest(
    rules: RulesLike, grid: Grid, *, executor: Executor | None = None, progress: bool | None = None
) -> pd.DataFrame:
    """A row for each point of a grid, with the exact edge under best play that is nearest to zero first.

    `skill` is the edge of best play less that of the best `stand_at(n)`, and `stand_at` is that n. `cards` is the mean
    number that are dealt in a round.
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
