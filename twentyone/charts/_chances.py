"""A `chances` table as bars or, where it has many conditions, as a heat map."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, pi, sqrt
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import FuncFormatter, MaxNLocator

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._bars import EXACT_MARK, OUTCOME_COLOURS
from twentyone.charts._heading import heading
from twentyone.charts._question import Question, Values, question_of
from twentyone.charts._text import chart_language, width
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import FLAG
from twentyone.studies.wording import chance_text
from twentyone.texts import chances as say
from twentyone.texts import results

FEW_PANELS, MOST_PANELS, MOST_ROWS = 4, 40, 100
FEW_BARS, MOST_BARS = 30, 300
_SHADES = LinearSegmentedColormap.from_list("chance", ["#F1F7FB", style.SKY, style.BLUE, "#003452"])


@dataclass(frozen=True)
class Grid:
    """A table's figures, with a row for each value of the facts `down` and a column for each of those `across`."""

    down: list[str]
    across: list[str]
    rows: list[Values]
    columns: list[Values]
    figures: Floats  # the chances, the two ends of their intervals, and the exact chances; 0 where there is no row

    @property
    def numeric(self) -> bool:
        return len(self.across) == 1 and not any(isinstance(value, bool | str) for (value,) in self.columns)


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

    `exact` is the same question asked of the rules, and is marked on the bars. `normal` adds the normal curve that has
    the same mean and standard deviation. A fact that is true or false gets one bar for each condition.
    """
    question = question_of(table, "chances", language := chart_language(language))
    grid, marked = _grid(question, exact), exact is not None
    if FLAG("normal", normal) and not (grid.numeric and grid.across == question.asked):
        raise ValueError(say.NO_NORMAL())
    panels = marked or normal or len(grid.rows) <= FEW_PANELS
    if len(grid.rows) > (limit := MOST_PANELS if panels else MOST_ROWS):
        raise ValueError(say.TOO_MANY(chart="chances", limit=limit, count=len(grid.rows), fact=grid.down[0]))

    key: dict[str, Artist] = {}
    ax = style.canvas(ax, max(style.HEIGHT, 2.2 + len(grid.rows) * (0.8 if panels else 0.3)))
    style.name_axes(ax, question.name(grid.across), question.name(grid.down or ["chance"]))
    if panels:
        key, bare = _panels(ax, question, grid, marked, normal)
    else:
        bare = _heat_map(ax, question, grid)
    titles = (say.TITLE_OBSERVED, say.TITLE_OBSERVED_GIVEN) if question.observed else (say.TITLE, say.TITLE_GIVEN)
    names = {"asked": question.name(question.asked), "given": question.name(question.given)}
    notes = question.notes() + [say.IN_PERCENT(language)] * bare
    heading(ax, title, titles[bool(question.given)](language, **names), notes, key)
    return ax


def _grid(question: Question, exact: pd.DataFrame | None) -> Grid:
    given, asked = question.given, question.asked
    down, across = (given, asked) if given else (asked[:-1], asked[-1:])
    layers = [(question, chance) for chance in read.bounded(question.table, "chance")]
    if exact is not None:
        truth = question_of(exact, "chances(exact=)", question.language)
        sums = {each.table.attrs.get("sum_of") or 1 for each in (truth, question) if each.table.attrs}
        same = truth.given + truth.asked == given + asked and bool(truth.given) == bool(given) and len(sums) < 2
        if truth.observed or not same:
            raise ValueError(say.NOT_THE_EXACT_TABLE(question=f"{asked}" + f", given={given}" * bool(given)))
        layers.append((truth, read.numbers(truth.table, "chance")))
    cells = [
        dict(zip(zip(each.values(down), each.values(across), strict=True), chance, strict=True))
        for each, chance in layers
    ]
    rows = sorted({row for layer in cells[: 1 if given else None] for row, _ in layer})
    columns = sorted({column for layer in cells for row, column in layer if row in rows})
    figures = np.array([[[layer.get((row, column), 0) for column in columns] for row in rows] for layer in cells])
    grid = Grid(down, across, rows, columns, figures)
    if given and columns == [(False,), (True,)] and isinstance(columns[0][0], bool):
        return Grid([], given, [()], rows, figures[:, None, :, 1])
    if grid.numeric and len(columns) > FEW_BARS:  # a long tail that nobody could see would squeeze all the rest
        seen = np.flatnonzero((figures > 5e-4 * figures.max(axis=2, keepdims=True)).any(axis=(0, 1)))
        return replace(grid, columns=columns[seen[0] : seen[-1] + 1], figures=figures[..., seen[0] : seen[-1] + 1])
    return grid


def _panels(ax: Axes, question: Question, grid: Grid, marked: bool, normal: bool) -> tuple[dict[str, Artist], bool]:
    """Rows of bars, one above another, on one scale. Return their key, and whether their figures lack a % sign."""
    language, (chance, low, high, exact) = question.language, grid.figures[[0, 1, 2, -1]]
    x = np.array([column[0] for column in grid.columns] if grid.numeric else range(len(grid.columns)), float)
    step = np.diff(x).min() if len(x) > 1 else 1
    slot = style.inner_width(ax) * 0.9 / (np.ptp(x) / step + 1)  # the points that each bar has
    labels, em, bare = _figures(chance, slot, style.size(ax, times=1.15 if len(chance) == 1 else 1))
    fine = np.linspace(x[0] - step, x[-1] + step, 300)
    curves = [_normal(x, each, fine, step) for each in exact] if normal else []
    tops = grid.figures.max(axis=0)
    peak = max([tops.max(), *(curve.max() for curve, _, _ in curves)]) or 1
    band = peak * (1.14 if len(chance) == 1 else 1.55)
    floors = band * np.arange(len(chance))[::-1]

    key: dict[str, Artist] = {}
    fill = style.SKY if question.observed or marked or normal else style.BLUE
    colours = [OUTCOME_COLOURS.get(column[-1], fill) for column in grid.columns]
    for row, floor in enumerate(floors):
        if len(x) <= MOST_BARS:
            ax.bar(x, chance[row], step * (0.8 if slot > 6 else 1), floor, color=colours, linewidth=0)
        else:
            ax.vlines(x, floor, floor + chance[row], color=fill, linewidth=max(slot, 0.8))
        ax.axhline(floor, color=style.GREY, linewidth=1)
        if (wide := high[row] > low[row]).any():
            middle, half = (high[row] + low[row])[wide] / 2, (high[row] - low[row])[wide] / 2
            ax.errorbar(x[wide], floor + middle, half, fmt="none", ecolor=style.INK, capsize=min(slot / 6, 6))
            key[results.INTERVAL(language)] = style.symbol(color=style.INK, linestyle="-")
        if marked:
            look = EXACT_MARK | {"ms": min(0.6 * style.size(ax), max(slot / 2, 3)), "clip_on": False, "zorder": 3}
            ax.plot(x[exact[row] > 0], floor + exact[row][exact[row] > 0], linestyle="none", **look)
            key[results.EXACT(language)] = style.symbol(**look)
        if normal:
            curve, mean, sd = curves[row]
            name = say.NORMAL if len(curves) > 1 else say.NORMAL_WITH
            name_with = name(language, mean=f"{mean:z,.2f}".replace("-", "−"), sd=f"{sd:,.2f}")
            [key[name_with]] = ax.plot(fine, floor + curve, color=style.RED, linewidth=2.5 * style.zoom(ax))
        for column in np.flatnonzero(tops[row] > 0) if labels else []:
            at = (x[column], floor + tops[row, column])
            style.write(ax, labels[row][column], at, (0, 5 if marked else 3), ha="center", va="bottom", size=em)

    ax.set(ylim=(0, band * len(chance)), xlim=(x[0] - 0.7 * step, x[-1] + 0.7 * step))
    if grid.numeric and len(x) > FEW_BARS:
        ax.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True))
        ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:z,.10g}".replace("-", "−")))
    else:
        _name_columns(ax, question, grid, x, slot)
    if grid.down:
        style.name_rows(ax, (floors + 0.4 * band).tolist(), [question.label(grid.down, row) for row in grid.rows])
        _scale_each(ax, floors, peak)
    else:
        style.in_percent(ax.yaxis)
        ax.set_yticks([tick for tick in ax.get_yticks() if tick <= min(band, 1)])
        ax.grid(True, axis="y", color=style.FAINT)
    return key, bare


def _scale_each(ax: Axes, floors: Floats, peak: float) -> None:
    """One faint line across each panel, at a round share."""
    level = max(tick for tick in MaxNLocator(3, steps=[1, 2, 5, 10]).tick_values(0, peak) if tick <= peak)
    for floor in floors:
        ax.axhline(floor + level, color=style.FAINT, linewidth=1, zorder=0)
        look = {"xycoords": ax.get_yaxis_transform(), "size": style.size(ax, times=style.SMALL), "color": style.MUTED}
        style.write(ax, style.percent_tick(level), (1, floor + level), **look)


def _normal(values: Floats, shares: Floats, at: Floats, step: float) -> tuple[Floats, float, float]:
    """The normal curve, as the chance of one step, with its mean and its standard deviation."""
    mean = float(values @ shares / (shares.sum() or 1))
    sd = sqrt((values - mean) ** 2 @ shares / (shares.sum() or 1))
    curve = step * np.exp(-(((at - mean) / sd) ** 2) / 2) / (sd * sqrt(2 * pi)) if sd > 1e-9 else 0 * at
    return curve, mean, sd


def _heat_map(ax: Axes, question: Question, grid: Grid) -> bool:
    """A cell for each value under each condition; blank if it has no row. Return whether its figures lack a % sign."""
    chance, count = grid.figures[0], len(grid.columns)
    shades = ax.imshow(np.ma.masked_equal(chance, 0), _SHADES, vmin=0, aspect="auto", interpolation="nearest")
    em = style.name_rows(ax, range(len(chance)), [question.label(grid.down, row) for row in grid.rows])
    slot = style.inner_width(ax) / count
    labels, em, bare = _figures(chance, slot, em)
    for row, column in np.argwhere(chance > 0) if labels else []:
        ink = style.ink_on(shades.cmap(shades.norm(chance[row, column])))
        style.write(ax, labels[row][column], (column, row), (0, 0), ha="center", size=em, color=ink)
    if not labels:
        style.in_percent(style.colour_scale(ax, shades, question.name(["chance"])).ax.yaxis)
    _name_columns(ax, question, grid, np.arange(count, dtype=float), slot if labels else 0.85 * slot)
    return bare


def _figures(chance: Floats, slot: float, em: float) -> tuple[list[list[str]], float, bool]:
    """The fullest figures that fit so many points each, or none; their size; and whether they lack a % sign."""
    forms = [(1, "", 1), (1, "", style.SMALL), (0, "", 1), (0, "", style.SMALL), (0, "%", 1), (0, "%", 0.8)]
    for digits, sign, times in forms if slot > em else []:
        labels = [[chance_text(each, digits).rstrip(sign) for each in row] for row in chance]
        if max(width(label, times * em) for row in labels for label in row) <= 0.97 * slot:
            return labels, times * em, bool(sign)
    return [], em, False


def _name_columns(ax: Axes, question: Question, grid: Grid, places: Floats, slot: float) -> None:
    """Name every column if there is room, and otherwise every so many."""
    labels: Sequence[Any] = [question.label(grid.across, column) for column in grid.columns]
    if len(grid.across) > 1:
        labels = ["\n".join(map(question.label, zip(grid.across), zip(column))) for column in grid.columns]
    every = ceil(1.1 * width("\n".join(labels), style.size(ax, "xtick.labelsize")) / slot)
    apart = every * (np.diff(places).min() if len(places) > 1 else 1) - 1e-9
    shown = [0]
    for column in range(1, len(places)):
        shown += [column] * bool(places[column] - places[shown[-1]] >= apart)
    ax.set_xticks(places[shown], [labels[column] for column in shown])
