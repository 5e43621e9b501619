"""A `sweep` table: lines for one swept field, a heat map for two."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._fonts import chart_language
from twentyone.charts._words import width, wrap
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts import listed, results

_ABOUT_ZERO = LinearSegmentedColormap.from_list("edge", ["#B34E00", "#F0B95B", "#F7F7F7", "#7DB9DE", "#005A8E"], 255)
_FROM_LOW = LinearSegmentedColormap.from_list("rate", ["#F0F6FA", "#7DB9DE", "#005A8E"])


def sweep(
    table: pd.DataFrame,
    *,
    measure: str = "edge",
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """A measure across a `sweep`: for one swept field, a line for each strategy; for two fields, a heat map."""
    name = read.measure_name(measure, table)
    read.require(table, "sweep", "t21.sweep(...)", ["rules", "strategy", measure])
    fields, fixed = read.swept_fields(table, before="rules")
    if not fields:
        raise ValueError(say.NOTHING_SWEPT())
    if len(fields) > 2:
        raise ValueError(say.TOO_MANY_FIELDS(fields=listed(fields), last=list(fields)[-1]))
    if len(fields) == 2 and table["strategy"].nunique() > 1:
        raise ValueError(say.ONE_STRATEGY_A_MAP(first=str(table["strategy"].iloc[0])))
    language = chart_language(language)
    players = [read.strategy_label(player, language) for player in table["strategy"]]
    notes = [*fixed, *read.only(say.STRATEGY_IS, players, language), *read.provenance(table, language)]
    _, low, high = read.bounded(table, measure)

    key = {}
    if len(fields) == 1:
        ax = style.canvas(ax, grid="y")
        [(field, values)] = fields.items()
        key = _lines(ax, table, measure, values, players)
        if (high > low).any():
            key[results.INTERVAL(language)] = Patch(color=style.GREY, alpha=0.6, linewidth=0)
        style.name_axes(ax, _field_name(field, language), name(language))
    else:
        # The field with more values runs across the page.
        across, down = sorted(fields, key=lambda field: -len(set(fields[field])))
        ax = style.canvas(ax, min(style.HEADING + 0.7 + 0.55 * len(set(fields[down])), 9))
        _heat_map(ax, table, measure, fields[across], fields[down], name(language))
        style.name_axes(ax, _field_name(across, language), down)
        if (high > low).any():
            notes.append(say.WITHIN(language, margin=percent((high - low).max() / 2)))
    default = say.SWEEP(language, measure=name, fields=say.AND(language).join(fields))
    style.heading(ax, default[0].upper() + default[1:] if title is None else title, notes, key)
    return ax


def _field_name(field: str, language: str) -> str:
    return say.FIELD(language, meaning=say.FIELDS[field], name=field) if field in say.FIELDS else field


def _is_number(text: str) -> bool:
    return text.replace(".", "", 1).isdecimal()


def _levels(values: Sequence[str]) -> list[str]:
    """A field's different values: numbers from the lowest up, then the rest as they came."""
    return sorted(dict.fromkeys(values), key=lambda text: float(text) if _is_number(text) else np.inf)


def _name_columns(ax: Axes, places: Sequence[float], labels: Sequence[str]) -> None:
    """Label as many columns as there is room for."""
    each = 0.75 * style.room(ax)[0] / len(labels)
    fitted = [wrap(label, max(each - 6, 70), style.NORMAL) for label in labels]
    step = ceil((max(width(label, style.NORMAL) for label in fitted) + 6) / each)
    ax.set_xticks(places[::step], fitted[::step], parse_math=False)


def _lines(
    ax: Axes, table: pd.DataFrame, measure: str, values: Sequence[str], players: Sequence[str]
) -> dict[str, Artist]:
    """Draw a line for each strategy, and return the key to them. Values that are not numbers are not joined up."""
    value, low, high = read.bounded(table, measure)
    levels = _levels(values)
    numeric = all(map(_is_number, levels))
    places = {level: float(level) if numeric else place for place, level in enumerate(levels)}
    x = np.array([places[each] for each in values])
    names = list(dict.fromkeys(players))
    key: dict[str, Artist] = {}
    for number, player in enumerate(names):
        rows = [row for row in x.argsort() if players[row] == player]
        colour, marker = style.SERIES[number % len(style.SERIES)], style.MARKERS[number % len(style.MARKERS)]
        joined = numeric and len(rows) > 1
        at = x[rows] if numeric else x[rows] + 0.3 * (number - (len(names) - 1) / 2) / len(names)
        size = 10 if not joined else 7 if len(levels) <= 30 else 3
        [key[player]] = ax.plot(at, value[rows], color=colour, marker=marker, ms=size, lw=2.5 * joined)
        if joined:
            ax.fill_between(at, low[rows], high[rows], color=colour, alpha=0.22, linewidth=0)
        else:
            ax.vlines(at, low[rows], high[rows], color=colour, alpha=0.3, linewidth=8)

    if measure in read.SIGNED:
        ax.axhline(0, color=style.INK, linewidth=1, zorder=1)
    if numeric and (len(levels) > 15 or np.diff(sorted(places.values())).min(initial=np.inf) < np.ptp(x) / 20):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    else:
        _name_columns(ax, list(places.values()), levels)
    if not numeric:
        ax.set_xlim(-0.5, len(levels) - 0.5)
    style.in_percent(ax.yaxis, measure in read.SIGNED)
    return key if len(names) > 1 else {}


def _heat_map(
    ax: Axes, table: pd.DataFrame, measure: str, across: Sequence[str], down: Sequence[str], name: str
) -> None:
    columns, rows, signed = _levels(across), _levels(down), measure in read.SIGNED
    grid = np.full((len(rows), len(columns)), np.nan)
    grid[list(map(rows.index, down)), list(map(columns.index, across))] = read.numbers(table, measure)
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
    style.in_percent(style.colour_scale(ax, cells, name).ax.yaxis, signed)

    step = ceil(len(rows) / 25)
    style.name_rows(ax, range(0, len(rows), step), rows[::step], most_lines=2)
    _name_columns(ax, range(len(columns)), columns)
    ax.tick_params(axis="x", length=0, pad=6)
    ax.spines["bottom"].set_visible(False)
    size = min((style.inner_width(ax) - 100) / len(columns) / (width("+10.0%", 1) + 0.4), style.NORMAL)
    if size >= 7:
        for (row, column), value in np.ndenumerate(grid):
            if not np.isnan(value):
                ink = style.ink_on(cells.cmap(cells.norm(value)))
                style.write(ax, percent(value, 1, signed), (column, row), (0, 0), ha="center", size=size, color=ink)
