"""A `compare` or `sweep` table as bars: the three outcomes, or one measure."""

from __future__ import annotations

from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width, wrap
from twentyone.helpers.arrays import Floats
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts import results

OUTCOME_COLOURS = {"win": style.BLUE, "tie": style.GREY, "loss": style.ORANGE}
SETTINGS = 0.5  # the largest share of its width that a chart gives to swept settings
Key: TypeAlias = dict[str, Artist]
EXACT_MARK: dict[str, Any] = {"marker": "D", "markerfacecolor": "white", "markeredgecolor": style.INK}


def outcomes(
    table: pd.DataFrame,
    *,
    exact: pd.DataFrame | None = None,
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """How often each row of a study wins, ties and loses, with 95% intervals.

    A sweep is laid out as a table: a column for each swept setting, and then one of bars for each outcome.

    Parameters
    ----------
    table : DataFrame
        From `compare` or `sweep`.
    exact : DataFrame, optional
        The same study with `method="exact"`. Its figures are marked on the bars.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.outcomes(t21.sweep("classic", {"jokers": [0, 2], "face": [1, 10]}, rounds=10_000, rng=1))
    """
    read.require(table, "outcomes", "t21.compare(...)", ["rules", *OUTCOME_COLOURS], read.MOST_ROWS)
    marks = {} if exact is None else _matching(exact, table)
    language = chart_language(language)
    bars = [_Bars(outcome, table, marks.get(outcome), language) for outcome in OUTCOME_COLOURS]
    ax, notes, key = (_side_by_side if read.is_one_grid(table) else _in_threes)(ax, bars, table, language)
    heading(ax, title, say.OUTCOMES(language), notes + read.provenance(table, language), key)
    return ax


class _Bars:
    """One outcome's bars: one for each row of a table."""

    def __init__(self, outcome: str, table: pd.DataFrame, exact: Floats | None, language: str) -> None:
        self.name, self.colour = results.MEASURES[outcome](language), OUTCOME_COLOURS[outcome]
        self.value, self.low, self.high = read.bounded(table, outcome)
        self.exact, self.language = exact, language
        self.ends = self.high if exact is None else np.maximum(self.high, exact)
        self.figures = [about + percent(each, 1) for about, each in zip(read.marks(table), self.value, strict=True)]

    def draw(self, ax: Axes, places: Floats, thick: float, em: float, left: float = 0) -> Key:
        ax.barh(places, self.value, thick, left=left, color=self.colour)
        key = _whiskers(ax, places, left + self.low, left + self.high, self.language)
        if self.exact is not None:
            ax.plot(left + self.exact, places, linestyle="none", clip_on=False, zorder=3, ms=0.45 * em, **EXACT_MARK)
            key[results.EXACT(self.language)] = style.symbol(ms=0.45 * em, **EXACT_MARK)
        return key


def _in_threes(ax: Axes | None, bars: list[_Bars], table: pd.DataFrame, language: str) -> tuple[Axes, list[str], Key]:
    """Each row's three bars under one another, beside its name."""
    games, players, notes = _labels(table, "win", language)
    names = ["\n".join(filter(None, pair)) for pair in zip(games, players, strict=True)]
    ax = style.canvas(ax, style.HEADING + len(table) * style.row_height(names, 1.15 if len(table) <= 5 else 0.9))
    em, rows, key = style.row_type(ax, 3.3 * len(table)), np.arange(len(table), dtype=np.float64), Key()
    for step, each in enumerate(bars, start=-1):
        key |= each.draw(ax, rows + 0.29 * step, 0.26, em)
        for place, figure, end in zip(rows + 0.29 * step, each.figures, each.ends, strict=True):
            style.write(ax, f"{each.name} {figure}", (end, place), (9, 0), size=em)
    style.name_rows(ax, rows.tolist(), names)
    ax.set_ylim(len(table) - 0.45, -0.5)
    labels = [f"{each.name} {figure}" for each in bars for figure in each.figures]
    style.fit_across(ax, 0, max(each.ends.max() for each in bars), labels)
    style.percent_across(ax, say.SHARE_OF_ROUNDS(language))
    ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(ax.get_xlim()[1], 1)])
    return ax, notes, key


def _side_by_side(
    ax: Axes | None, bars: list[_Bars], table: pd.DataFrame, language: str
) -> tuple[Axes, list[str], Key]:
    """A line for each row: its settings, and its three bars on one scale. Eight rows make a 16:9 figure."""
    settings, names, fixed = read.swept(table, "rules", language)
    games = read.swept_games(table, settings, language)
    series, notes = read.series(table, "win", list(zip(games, *settings.values(), strict=True)), language)
    columns = [("", games)] * (len(set(games)) > 1) + [(names[each], settings[each]) for each in settings]
    columns += [("", series)] * any(series)
    least = max(style.row_height(cells, 0.4, SETTINGS / len(columns)) for _, cells in columns)
    ax = style.canvas(ax, style.WIDTH * 9 / 16 + len(table) * least - 8 * 0.4)
    em = min(1.15 * style.row_type(ax, len(table)), style.room(ax)[0] / 42)
    taken = style.before_rows(ax, columns, em, SETTINGS)

    # An outcome's figures stand inside its bars if all of those are long enough, which leaves the bars more room.
    wide = width("\n".join(figure for each in bars for figure in each.figures), em) + 0.6 * em
    lengths, inside = np.array([max(each.ends.max(), 0.01) for each in bars]), np.ones(len(bars), bool)
    for _ in range(len(bars) + 1):
        gaps = np.where(inside, 0, wide) + 0.8 * em
        per_point = lengths.sum() / max(style.room(ax)[0] - taken - gaps.sum() - 1.8 * em, 3 * em)
        inside &= [each.low.min() / per_point > wide for each in bars]
    lefts, rows, key = np.cumsum([0, *(lengths + gaps * per_point)]), np.arange(len(table), dtype=np.float64), Key()
    for each, left, within in zip(bars, lefts, inside, strict=False):
        key |= each.draw(ax, rows, 0.76, em, left)
        style.write(ax, each.name, (left, -0.5), (0, 4), size=em, va="bottom")
        for row, figure, end in zip(rows, each.figures, each.ends, strict=True):
            ink = style.ink_on(each.colour) if within else style.INK
            style.write(ax, figure, (left + end * ~within, row), (5 if within else 9, -1), size=em, color=ink)
    ax.set(xlim=(-0.5 * em * per_point, lefts[-1]), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    return ax, read.only(say.OTHER_RULES, games, language) + fixed + notes, key


def edges(
    table: pd.DataFrame,
    *,
    measure: str = "edge",
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """The edge of each row of a study, with its 95% interval.

    Parameters
    ----------
    table : DataFrame
        From `compare` or `sweep`.
    measure : str
        "edge", "win", "tie", "loss", "player_bust" or "dealer_bust"; or "edge_change", after `baseline=`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.edges(t21.compare("classic", [t21.best, t21.stand_at(17)], method="exact"))
    """
    name, signed = read.measure_name(measure, table), measure in read.SIGNED
    read.require(table, "edges", "t21.compare(...)", ["rules", measure], read.MOST_ROWS)
    value, low, high = read.bounded(table, measure)
    language = chart_language(language)
    games, players, shared = _labels(table, measure, language)

    # Several strategies under each of several rules are drawn in groups, and each bar names its strategy.
    grouped = any(games) and any(players)
    names = games if any(games) else players
    sizes = [len(list(run)) for _, run in groupby(names)] if grouped else [1] * len(table)
    group = np.repeat(np.arange(len(sizes)), sizes)
    places = np.arange(len(table)) + 0.6 * grouped * group
    each_bar = max(style.row_height(names, 0.52) / min(sizes), 0.36)
    ax = style.canvas(ax, style.HEADING + (places[-1] + 1.3) * each_bar)

    ax.barh(places, value, 0.8 if grouped else 0.62, color=[style.ORANGE if v < 0 else style.BLUE for v in value])
    key = _whiskers(ax, places, low, high, language)
    ax.axvline(0, color=style.INK, linewidth=1)
    digits, em = 1 if abs(value).max() >= 0.02 else 2, style.row_type(ax, places[-1] + 1)
    labels = [
        about + percent(each, digits, signed) for about, each in zip(read.marks(table, measure), value, strict=True)
    ]
    if grouped:
        labels = [f"{label}  {wrap(who, 13 * em, em, 1)}" for label, who in zip(labels, players, strict=True)]
    for label, end, place in zip(labels, high.clip(min=0), places, strict=True):
        style.write(ax, label, (end, place), size=em)

    middles = [places[group == each].mean() for each in range(len(sizes))]
    style.name_rows(ax, middles, [names[end - 1] for end in np.cumsum(sizes)])
    for first in np.cumsum(sizes)[:-1] if grouped else []:
        ax.axhline(float(places[first]) - 0.8, color=style.FAINT, linewidth=1)
    ax.set_ylim(places[-1] + 0.7, -0.6)
    style.fit_across(ax, min(low.min(), 0), max(high.max(), 0), labels)
    style.percent_across(ax, name(language), signed)
    heading(ax, title, say.MEASURE_TITLES[measure](language), shared + read.provenance(table, language), key)
    return ax


def _labels(table: pd.DataFrame, measure: str, language: str) -> tuple[list[str], list[str], list[str]]:
    """Each row's rules and series. One of the two that is the same all the way down is blank, and said once."""
    games = read.words(table, "rules", language)
    players, shared = read.series(table, measure, games, language)
    if any(players) and (game := read.only(say.RULES_ARE, games, language)):
        return [""] * len(table), players, game + shared
    return games, players, shared


def _whiskers(ax: Axes, places: Floats, low: Floats, high: Floats, language: str) -> Key:
    """Draw the intervals that have any width, and return their entry in the key."""
    if not (wide := high > low).any():
        return {}
    middle, half = (low + high)[wide] / 2, (high - low)[wide] / 2
    ax.errorbar(
        middle,
        places[wide],
        xerr=half,
        fmt="none",
        ecolor=style.INK,
        elinewidth=1.5,
        capsize=8 * style.zoom(ax),
        zorder=4,
    )
    return {results.INTERVAL(language): style.symbol(color=style.INK, linestyle="-")}


def _matching(exact: pd.DataFrame, table: pd.DataFrame) -> dict[str, Floats]:
    """The exact rates for each row of the table, in whatever order the exact table has them."""
    maker = 't21.compare(..., method="exact")'
    read.require(exact, "outcomes(exact=)", maker, ["rules", *OUTCOME_COLOURS])
    if read.estimates(exact).any():
        raise ValueError(say.NOT_EXACT())
    game = "rules_spec" if "rules_spec" in exact and "rules_spec" in table else "rules"

    def pairs(rows: pd.DataFrame) -> list[tuple[str, str]]:
        players = rows["strategy"] if "strategy" in exact and "strategy" in table else ["?"] * len(rows)
        return list(zip(map(str, rows[game]), map(str, players), strict=True))

    places = {pair: place for place, pair in enumerate(pairs(exact))}
    for label, pair in zip(table["rules"], pairs(table), strict=True):
        if pair not in places:
            raise ValueError(say.NO_EXACT_ROW(rules=label, strategy=pair[1]))
    return {
        outcome: read.numbers(exact, outcome)[[places[pair] for pair in pairs(table)]] for outcome in OUTCOME_COLOURS
    }
