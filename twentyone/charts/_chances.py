"""A `chances` table as bars or, where it has many conditions, as a heat map."""

from __future__ import annotations

from math import pi, sqrt
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from twentyone.charts import _style as style
from twentyone.charts._bars import EXACT_MARK, OUTCOME_COLOURS
from twentyone.charts._heading import heading
from twentyone.charts._question import FEW_BARS, Grid, Question, grid_of, question_of
from twentyone.charts._text import chart_language, width
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import FLAG
from twentyone.studies.wording import chance_text
from twentyone.texts import chances as say
from twentyone.texts import charts, results

FEW_PANELS, MOST_PANELS, MOST_ROWS = 4, 40, 100
MOST_BARS = 300  # any more are drawn as lines
MOST_PAIRS = 12  # in a heat map's row, of a figure and its exact one
_SHADES = LinearSegmentedColormap.from_list("chance", ["#F1F7FB", style.SKY, style.BLUE, "#003452"])


def chances(
    table: pd.DataFrame,
    exact: pd.DataFrame | None = None,
    normal: bool = False,
    *,
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """A `chances` table as bars, with a small panel or a heat map's row for each condition.

    A fact that is true or false, given one other, has a bar for each "true".

    Parameters
    ----------
    table : DataFrame
        From `t21.chances`.
    exact : DataFrame, optional
        The same question asked of the rules, to show beside each observed figure.
    normal : bool
        Whether to add the normal curve with the same mean and standard deviation.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.chances(t21.chances("classic", "dealer_bust", given="dealer_up"))
    """
    question = question_of(table, "chances", language := chart_language(language))
    grid = grid_of(question, exact)
    if FLAG("normal", normal) and not (grid.numeric and [grid.across] == question.asked):
        raise ValueError(say.NO_NORMAL())
    normals = [grid.moments(row) for row in range(len(grid.rows))] if normal else []
    grid = grid if grid.across in question.given else grid.without_tails()
    panels = normal or len(grid.rows) <= FEW_PANELS or (grid.marked and len(grid.columns) > MOST_PAIRS)
    if len(grid.rows) > (limit := MOST_PANELS if panels else MOST_ROWS):
        raise ValueError(say.TOO_MANY(chart="chances", limit=limit, count=len(grid.rows), fact=grid.down[0]))

    ax = style.canvas(ax, max(style.HEIGHT, 2.2 + len(grid.rows) * (0.8 if panels else 0.28)))
    style.name_axes(ax, question.name([grid.across]), question.name(grid.down or ["chance"]))
    key, notes = _panels(ax, question, grid, normals) if panels else ({}, _heat_map(ax, question, grid))
    titles = (say.TITLE_OBSERVED, say.TITLE_OBSERVED_GIVEN) if question.observed else (say.TITLE, say.TITLE_GIVEN)
    names = {"asked": question.name(question.asked), "given": question.name(question.given)}
    heading(ax, title, titles[bool(question.given)](language, **names), question.notes() + notes, key)
    return ax


def _panels(
    ax: Axes, question: Question, grid: Grid, normals: list[tuple[float, float]]
) -> tuple[dict[str, Artist], list[str]]:
    """Rows of bars, one above another, on one scale, under any normal curves. Return their key and their notes."""
    language, chance, tops = question.language, grid.figures[0], grid.figures.max(axis=0)
    x, step = grid.places, grid.step
    fine = np.linspace(x[0] - step, x[-1] + step, 300)
    curves = [_normal(mean, sd, fine) * step for mean, sd in normals]
    peak = max([tops.max(), *(curve.max() for curve in curves)]) or 1
    band = peak * (1.14 if len(chance) == 1 else 1.55)
    floors: Floats = band * np.arange(len(chance), dtype=np.float64)[::-1]
    ax.set(ylim=(0, band * len(chance)), xlim=(x[0] - 0.7 * step, x[-1] + 0.7 * step))
    if grid.down:
        style.name_rows(ax, (floors + 0.4 * band).tolist(), _row_names(question, grid))
        _scale_each(ax, floors, peak)
    else:
        style.in_percent(ax.yaxis)
        ax.set_yticks([tick for tick in ax.get_yticks() if tick <= min(band, 1)])
        ax.grid(True, axis="y", color=style.FAINT)
    slot = 0.94 * style.inner_width(ax) / (np.ptp(x) / step + 1.4)  # the points that each bar has
    _name_columns(ax, question, grid, x, slot / step)

    key: dict[str, Artist] = {}
    for row, floor in enumerate(floors):
        key |= _bars(ax, question, grid, row, floor, slot)
    for floor, curve, (mean, sd) in zip(floors, curves, normals, strict=False):
        name = (say.NORMAL if grid.down else say.NORMAL_WITH)(language, mean=mean, sd=sd).replace("-", "−")
        [key[name]] = ax.plot(fine, floor + curve, color=style.INK, linewidth=2 * style.zoom(ax))
    if normals:  # the curve would run through the figures
        return key, []
    labels, em, notes = _figures(chance, slot, style.size(ax, times=1 if grid.down else 1.15), language)
    for row, column in np.argwhere((tops > 0) | (grid.across in question.given)) if labels else []:
        at = (x[column], floors[row] + tops[row, column])
        style.write(ax, labels[row][column], at, (0, 5 if grid.marked else 3), ha="center", va="bottom", size=em)
    return key, notes


def _bars(ax: Axes, question: Question, grid: Grid, row: int, floor: float, slot: float) -> dict[str, Artist]:
    """One panel's bars, with their intervals and their exact marks. Return their key."""
    language, x, key = question.language, grid.places, dict[str, Artist]()
    chance, low, high, exact = grid.figures[[0, 1, 2, -1], row]
    busts = [question.is_bust(grid.across, value) for value in grid.columns]
    colours = [
        style.ORANGE if bust else OUTCOME_COLOURS.get(value, style.SKY)
        for value, bust in zip(grid.columns, busts, strict=True)
    ]
    if any(busts):
        key[charts.BUST(language)] = Patch(color=style.ORANGE)
    if len(x) <= MOST_BARS:
        ax.bar(x, chance, grid.step * (0.8 if slot > 6 else 1), floor, color=colours, linewidth=0)
    else:
        ax.vlines(x, floor, floor + chance, color=style.SKY, linewidth=max(slot, 0.8))
    ax.axhline(floor, color=style.GREY, linewidth=1)
    if (wide := high > low).any():
        middle, half = (high + low)[wide] / 2, (high - low)[wide] / 2
        ax.errorbar(x[wide], floor + middle, half, fmt="none", ecolor=style.INK, capsize=min(slot / 6, 6))
        key[results.INTERVAL(language)] = style.symbol(color=style.INK, linestyle="-")
    if grid.marked:
        look: dict[str, Any] = EXACT_MARK | {"ms": min(0.6 * style.size(ax), max(slot / 2, 3))}
        ax.plot(x[exact > 0], floor + exact[exact > 0], linestyle="none", clip_on=False, zorder=3, **look)
        key[results.EXACT(language)] = style.symbol(**look)
    return key


def _scale_each(ax: Axes, floors: Floats, peak: float) -> None:
    """One faint line across each panel, at a round share."""
    level = max(tick for tick in MaxNLocator(3, steps=[1, 2, 5, 10]).tick_values(0, peak) if tick <= peak)
    look: dict[str, Any] = {"size": style.size(ax, times=style.SMALL), "color": style.MUTED}
    for floor in floors:
        ax.axhline(floor + level, color=style.FAINT, linewidth=1, zorder=0)
        style.write(ax, style.percent_tick(level), (1, floor + level), xycoords=ax.get_yaxis_transform(), **look)


def _normal(mean: float, sd: float, at: Floats) -> Floats:
    return np.exp(-(((at - mean) / sd) ** 2) / 2) / (sd * sqrt(2 * pi)) if sd > 1e-9 else np.zeros(len(at))


def _heat_map(ax: Axes, question: Question, grid: Grid) -> list[str]:
    """A cell for each value under each condition, which is blank if the table has no row for it. Return its notes."""
    language, count, (chance, exact) = question.language, len(grid.columns), grid.figures[[0, -1]]
    blank = chance + exact == 0
    shades = ax.imshow(np.ma.masked_where(blank, chance), _SHADES, vmin=0, aspect="auto", interpolation="nearest")
    em = style.name_rows(ax, range(len(chance)), _row_names(question, grid))
    slot = style.inner_width(ax) / count
    labels, size, notes = _figures(chance, slot, em, language)
    if grid.marked:
        pairs = np.stack([chance, exact], axis=-1)
        labels = [["{} ({})".format(*(chance_text(each, 0)[:-1] for each in pair)) for pair in row] for row in pairs]
        size, notes = min(em, 0.95 * slot / _widest(labels)), [say.IN_PERCENT(language), say.IN_BRACKETS(language)]
    for row, column in np.argwhere(~blank) if labels else []:
        ink = style.ink_on(shades.cmap(shades.norm(chance[row, column])))
        style.write(ax, labels[row][column], (column, row), (0, 0), ha="center", size=size, color=ink)
    if not labels:
        style.in_percent(style.colour_scale(ax, shades, question.name(["chance"])).ax.yaxis)
    _name_columns(ax, question, grid, np.arange(count, dtype=np.float64), slot if labels else 0.8 * slot)
    return notes


def _figures(chance: Floats, slot: float, em: float, language: str) -> tuple[list[list[str]], float, list[str]]:
    """The fullest figures that fit so many points each, or none; their size; and a note if they lack a % sign."""
    forms = [(1, "", 1), (1, "", 0.92), (0, "", 1), (0, "", style.SMALL), (0, "%", 1), (0, "%", 0.8)]
    for digits, dropped, times in forms if slot > em else []:
        labels = [[chance_text(each, digits).rstrip(dropped) for each in row] for row in chance]
        if _widest(labels) * times * em <= 0.95 * slot:
            return labels, times * em, [say.IN_PERCENT(language)] * bool(dropped)
    return [], em, []


def _widest(labels: list[list[str]]) -> float:
    return max(width(label, 1) for row in labels for label in row)


def _row_names(question: Question, grid: Grid) -> list[str]:
    """Each row's values and, where it is all of one condition in a log, the number of rounds that its shares are of."""
    names = [question.label(grid.down, row) for row in grid.rows]
    if not question.observed or grid.down != question.given:
        return names
    rounds = dict(zip(question.values(grid.down), question.table["count"] / question.table["chance"], strict=True))
    return [
        say.OUT_OF(question.language, name=name, rounds=rounds[row]) for name, row in zip(names, grid.rows, strict=True)
    ]


def _name_columns(ax: Axes, question: Question, grid: Grid, places: Floats, unit: float) -> None:
    """Name as many columns as there is room for, where one unit across is so many points."""
    if len(places) > FEW_BARS and np.array_equal(places, grid.columns):
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
        ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:z,.10g}".replace("-", "−")))
        return
    labels = [question.label([grid.across], (value,)) for value in grid.columns]
    apart, shown = 1.1 * width("\n".join(labels), style.size(ax, "xtick.labelsize")) / unit, [0]
    for column in range(1, len(places)):
        if places[column] - places[shown[-1]] >= apart or not grid.numeric:
            shown.append(column)
    ax.set_xticks(places[shown], [labels[column] for column in shown])
