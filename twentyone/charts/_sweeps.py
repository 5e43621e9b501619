"""A `sweep` table: lines for one swept field, a heat map for two."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width, wrap
from twentyone.helpers.checks import one_of
from twentyone.helpers.display import percent, points
from twentyone.texts import charts as say
from twentyone.texts import listed, results
from twentyone.texts.studies import HEADINGS

_ABOUT_ZERO = LinearSegmentedColormap.from_list("edge", ["#B34E00", "#F0B95B", "#F7F7F7", "#7DB9DE", "#005A8E"], 255)
_FROM_LOW = LinearSegmentedColormap.from_list("rate", ["#F0F6FA", "#7DB9DE", "#005A8E"])
_MEASURES = say.MEASURES | {name: HEADINGS[name] for name in ("skill", "stand_at", "cards")}
_PLAIN: dict[str, Callable[[float], str]] = {"stand_at": points, "cards": "{:.2f}".format}  # the rest are percentages


def sweep(
    table: pd.DataFrame,
    *,
    measure: str = "edge",
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """A measure across a `sweep`: for one swept field, a line for each strategy; for two fields, a heat map.

    Each game of a sweep of one field gets a line, and so do sweeps that were joined with `pd.concat`.

    Parameters
    ----------
    table : DataFrame
        From `t21.sweep` or `fairest`.
    measure : str
        As for `edges`; or, from `fairest`, "skill", "stand_at" or "cards".
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.sweep(t21.sweep("classic", {"dealer_stops_at": [15, 16, 17]}, method="exact"))
    """
    one_of(*_MEASURES)("measure", measure)
    name = read.measure_name(measure, table) if measure in say.MEASURES else _MEASURES[measure]
    if measure not in say.MEASURES or "skill" in getattr(table, "columns", ()):
        read.require(table, "sweep", "t21.fairest(...)", ["win", measure])
    else:
        read.require(table, "sweep", "t21.sweep(...)", ["rules", "strategy", measure])
    language = chart_language(language)
    fields, names, fixed = read.swept(table, "rules" if "rules" in table else "win", language)
    if not fields:
        raise ValueError(say.NOTHING_SWEPT())
    if len(fields) > 2:
        raise ValueError(say.TOO_MANY_FIELDS(fields=listed(fields), last=list(fields)[-1]))
    places, games = list(zip(*fields.values(), strict=True)), read.swept_games(table, fields, language)
    table, stand_ins = _stand_ins(table, list(zip(games, places, strict=True)), language)
    series, shared = read.series(table, measure, places, language, games)
    if len(fields) == 2 and "strategy" in table and table["strategy"].nunique() > 1:
        raise ValueError(say.ONE_STRATEGY_A_MAP(first=str(table["strategy"].iloc[0])))
    if (len(fields) == 2 and any(series)) or read.clash(table, measure, places, series):
        raise ValueError(say.SEVERAL_STUDIES())
    notes = [*fixed, *shared, *read.provenance(table, language), *stand_ins]
    _, low, high = read.bounded(table, measure)
    levels = {field: _levels(table[field], values) for field, values in fields.items()}

    key = {}
    if len(fields) == 1:
        ax, [field] = style.canvas(ax, grid="y"), fields
        key = _lines(ax, table, measure, levels[field], fields[field], series)
        if (high > low).any():
            key[results.INTERVAL(language)] = Patch(color=style.GREY, alpha=0.6, linewidth=0)
        style.name_axes(ax, names[field], name(language))
    else:
        across, down = sorted(fields, key=lambda field: -len(levels[field]))  # more values fit across the page
        columns, rows = list(levels[across]), list(levels[down])
        ax = style.canvas(ax, min(style.HEADING + 0.7 + style.row_height(rows, 0.55) * len(rows), 9))
        cells = list(map(rows.index, fields[down])), list(map(columns.index, fields[across]))
        _heat_map(ax, table, measure, cells, rows, columns, name(language))
        style.name_axes(ax, names[across], names[down])
        if (high > low).any():
            notes.append(say.WITHIN(language, margin=percent((high - low).max() / 2)))
    heading(ax, title, say.SWEEP(language, measure=name), notes, key)
    return ax


def _stand_ins(table: pd.DataFrame, places: Sequence[object], language: str) -> tuple[pd.DataFrame, list[str]]:
    """Where `near_best` stands in for `best` on rules too large to solve, its rows join those, and a note says so."""
    if not {"method", "strategy"} <= set(table):
        return table, []
    joined = table.assign(strategy=table["strategy"].replace("near_best", "best"))
    rows = set(zip(places, joined["strategy"], strict=True))
    if {"best", "near_best"} <= set(table["strategy"]) and len(rows) == len(table):
        return joined, [say.STANDS_IN(language)]
    return table, []


def _levels(column: pd.Series[Any], words: Sequence[str]) -> dict[str, float]:
    """A setting's different values, by their words: numbers from the lowest up, then the rest, which have none."""
    numbers = pd.to_numeric(column.astype(str), errors="coerce").astype(float).fillna(np.inf)
    return dict(sorted(zip(words, numbers, strict=True), key=lambda level: level[1]))


def _name_columns(ax: Axes, places: Sequence[float], labels: Sequence[str]) -> None:
    """Label as many columns as there is room for."""
    em = style.size(ax, "xtick.labelsize")
    each = (style.inner_width(ax) - 7 * em) / len(labels)
    fitted = [wrap(label, max(each - em / 2, 5.5 * em), em, style.MOST_LINES) for label in labels]
    step = max(ceil((width("\n".join(fitted), em) + em / 2 - 0.01) / each), 1)
    ax.set_xticks(places[::step], fitted[::step], parse_math=False)


def _lines(
    ax: Axes, table: pd.DataFrame, measure: str, levels: dict[str, float], values: Sequence[str], series: Sequence[str]
) -> dict[str, Artist]:
    """Draw a line for each series, and return the key to them. Values that are not numbers are not joined up."""
    value, low, high = read.bounded(table, measure)
    numeric = np.inf not in levels.values()
    places = levels if numeric else {level: place for place, level in enumerate(levels)}
    x = np.array([places[each] for each in values])
    names, marks = list(dict.fromkeys(series)), read.marks(table, measure)
    key: dict[str, Artist] = {}
    for number, name in enumerate(names):
        rows = [row for row in x.argsort() if series[row] == name]
        colour, marker = style.SERIES[number % len(style.SERIES)], style.MARKERS[number % len(style.MARKERS)]
        joined = numeric and len(rows) > 1
        at = x[rows] if numeric else x[rows] + 0.3 * (number - (len(names) - 1) / 2) / len(names)
        size = style.zoom(ax) * (10 if not joined else 7 if len(levels) <= 30 else 3)
        [key[name]] = ax.plot(at, value[rows], color=colour, marker=marker, ms=size, lw=2.5 * style.zoom(ax) * joined)
        if joined:
            ax.fill_between(at, low[rows], high[rows], color=colour, alpha=0.22, linewidth=0)
        else:
            ax.vlines(at, low[rows], high[rows], color=colour, alpha=0.3, linewidth=8)
        for place, row in zip(at, rows, strict=True):
            if marks[row]:
                style.write(ax, marks[row], (place, high[row]), (0, 4), ha="center", va="bottom")

    if measure in read.SIGNED:
        ax.axhline(0, color=style.INK, linewidth=1, zorder=1)
    if numeric and (len(levels) > 15 or np.diff(sorted(places.values())).min(initial=np.inf) < np.ptp(x) / 20):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    else:
        _name_columns(ax, list(places.values()), list(levels))
    if not numeric:
        ax.set_xlim(-0.5, len(levels) - 0.5)
    if measure not in _PLAIN:
        style.in_percent(ax.yaxis, measure in read.SIGNED)
    return key if len(names) > 1 else {}


def _figure(measure: str, value: float) -> str:
    if measure in _PLAIN:
        return _PLAIN[measure](value)
    return percent(value, 1, measure in read.SIGNED)


def _heat_map(
    ax: Axes,
    table: pd.DataFrame,
    measure: str,
    places: tuple[list[int], list[int]],
    rows: list[str],
    columns: list[str],
    name: str,
) -> None:
    signed, grid = measure in read.SIGNED, np.full((len(rows), len(columns)), np.nan)
    grid[places] = read.numbers(table, measure)
    reach = max(np.nanmax(abs(grid)), 1e-4)
    cells = ax.pcolormesh(
        np.arange(len(columns) + 1) - 0.5,
        np.arange(len(rows) + 1) - 0.5,
        grid,
        cmap=_ABOUT_ZERO if signed else _FROM_LOW,
        edgecolor="white",
        linewidth=1.5 if len(columns) <= 30 else 0,
    )
    if signed:
        cells.set_clim(-reach, reach)
    scale = style.colour_scale(ax, cells, name)
    if measure not in _PLAIN:
        style.in_percent(scale.ax.yaxis, signed)

    step = ceil(len(rows) / 25)
    style.name_rows(ax, range(0, len(rows), step), rows[::step])
    _name_columns(ax, range(len(columns)), columns)
    ax.tick_params(axis="x", length=0, pad=6)
    ax.spines["bottom"].set_visible(False)
    marks = dict(zip(zip(*places, strict=True), read.marks(table, measure), strict=True))
    labels = {cell: about + _figure(measure, grid[cell]) for cell, about in marks.items()}
    each = (style.inner_width(ax) - 7 * style.size(ax)) / len(columns)
    size = min(each / (width("\n".join(labels.values()), 1) + 0.4), style.row_type(ax, len(rows)))
    for (row, column), label in (labels if size >= 0.55 * style.size(ax) else marks).items():
        if label:
            ink = style.ink_on(cells.cmap(cells.norm(grid[row, column])))
            style.write(ax, label, (column, row), (0, 0), ha="center", size=max(size, 5), color=ink)
