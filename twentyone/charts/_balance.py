"""The charts of `attribute` and `fairest`: what each rule is worth, and which rules are fair."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width, wrap
from twentyone.helpers.arrays import Bools, Floats
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts.studies import HEADINGS

MOST_NAMED = 25  # points of `fairness`
USUALLY_NAMED = 8  # if fewer are unbeaten, the fairest of the rest are named too


def attribution(
    table: pd.DataFrame,
    *,
    start: str | None = None,
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """An `attribute` table as a waterfall: from the edge before, by each change's share, to the edge after.

    The thin bar under each share is what that change does alone. Where the two differ, the rules interact.

    Parameters
    ----------
    table : DataFrame
        From `attribute`.
    start : str, optional
        Your own name for the rules before the changes.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.attribution(t21.attribute("classic", {"dealer_stops_at": 15, "face": 1}))
    """
    read.require(table, "attribution", "t21.attribute(...)", ["change", "alone", "share", "base_edge"], read.MOST_ROWS)
    share, alone, base = (read.numbers(table, name) for name in ("share", "alone", "base_edge"))
    repeats = table.index.has_duplicates or table["change"].duplicated().any()
    if repeats or table.filter(["base_edge", "base_spec", "strategy"]).nunique().max() > 1:
        raise ValueError(say.SEVERAL_STUDIES())
    language = chart_language(language)
    levels = base[0] + np.cumsum([0, *share])
    starts, rows, last = levels[:-1], np.arange(1, len(table) + 1), len(table) + 1
    [before] = read.games(table["base_spec"].head(1), language) if "base_spec" in table else [say.BEFORE(language)]
    names = [start or before, *read.words(table, "change", language), say.AFTER(language)]

    ax = style.canvas(ax, style.HEADING + 0.2 + len(names) * style.row_height(names, 0.68))
    ax.barh([0, last], levels[[0, -1]], 0.5, color=style.MUTED)
    ax.barh(rows - 0.1, share, 0.42, left=starts, color=[style.ORANGE if each < 0 else style.BLUE for each in share])
    ax.barh(rows + 0.26, alone, 0.16, left=starts, facecolor="white", edgecolor=style.INK, linewidth=1)
    ax.vlines(levels, np.arange(last) - 0.25, np.arange(last) + 1.25, color=style.MUTED, linewidth=1, linestyle=":")
    ax.axvline(0, color=style.INK, linewidth=1, zorder=0.8)

    def points(value: float) -> str:
        return percent(value, 1 if abs(levels).max() >= 0.02 else 2, signed=True)

    labels = [
        say.SHARE_AND_ALONE(language, share=points(s), alone=points(a)) for s, a in zip(share, alone, strict=True)
    ]
    labels = [points(levels[0]), *labels, points(levels[-1])]
    ends = [max(levels[0], 0), *(starts + np.maximum(share, alone).clip(min=0)), max(levels[-1], 0)]
    for row, (label, end) in enumerate(zip(labels, ends, strict=True)):
        style.write(ax, label, (end, row), bbox={"facecolor": "white", "linewidth": 0, "pad": 1})

    style.name_rows(ax, range(last + 1), names)
    ax.set_ylim(last + 0.6, -0.5)
    style.fit_across(ax, min(0, *levels, *(starts + alone)), max(ends), labels)
    style.percent_across(ax, say.MEASURES["edge"](language), signed=True)
    kinds = [(say.SHARE_UP, style.BLUE, share >= 0), (say.SHARE_DOWN, style.ORANGE, share < 0)]
    key = {name(language): Patch(color=colour) for name, colour, bars in kinds if bars.any()}
    key[say.ALONE(language)] = Patch(facecolor="white", edgecolor=style.INK)
    strategy = read.only(say.STRATEGY_IS, read.words(table, "strategy", language), language)
    heading(ax, title, say.ATTRIBUTION(language), [*strategy, say.EXACT_FIGURES(language)], key)
    return ax


def fairness(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """A `fairest` table as points. A good game lies near the line of an even game, and high up, where skill counts.

    Those that no other beats on both are orange. They and the fairest are numbered, and named under the chart.

    Parameters
    ----------
    table : DataFrame
        From `fairest`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.fairness(t21.fairest("classic", {"dealer_stops_at": [15, 16, 17]}))
    """
    read.require(table, "fairness", "t21.fairest(...)", ["win", "edge", "skill"])
    edge, skill = read.numbers(table, "edge"), read.numbers(table, "skill")
    language = chart_language(language)
    fields, names, fixed = read.swept(table, "win", language)
    if len(set(games := read.swept_games(table, fields, language))) > 1:
        fields, names = {"rules": games} | fields, {"rules": HEADINGS["rules"](language)} | names

    unbeaten = _unbeaten(abs(edge).round(12), skill.round(12))
    rows_at: dict[tuple[float, float], list[int]] = {}  # each point's rows, the fairest point first
    for row in np.lexsort((-skill.round(12), abs(edge).round(12))):
        rows_at.setdefault((round(edge[row], 12), round(skill[row], 12)), []).append(row)
    points = list(rows_at.values())
    count = sum(unbeaten[rows[0]] for rows in points)
    most = min(max(count, USUALLY_NAMED), MOST_NAMED, len(points))
    ax = style.canvas(ax, 6.2 + 0.24 * most, grid="y")
    most = min(most, max(int(0.6 * style.room(ax)[1] / style.size(ax)) - 11, 1))
    chosen = sorted(points, key=lambda rows: not unbeaten[rows[0]])[:most]
    named = [rows[0] for rows in chosen]

    zoom = style.zoom(ax)
    ax.scatter(edge, skill, (60 if len(table) <= 100 else 18) * zoom**2, style.SKY, ec="white", lw=0.5, zorder=3)
    fairest = points[0][0]
    [star] = ax.plot(edge[fairest], skill[fairest], "*", ms=19 * zoom, color=style.ORANGE, mec=style.INK, zorder=5)
    [front] = ax.plot(edge[unbeaten], skill[unbeaten], "D", ms=7 * zoom, color=style.ORANGE, mec=style.INK, zorder=4)
    even = ax.axvline(0, color=style.INK, linewidth=1)
    low, high, top = min(edge.min(), 0), max(edge.max(), 0), max(skill.max(), 0.001)
    margin = 0.12 * max(high - low, 0.01)
    ax.set(xlim=(low - margin, high + margin), ylim=(-0.08 * top, 1.12 * top))
    style.in_percent(ax.xaxis, signed=True)
    style.in_percent(ax.yaxis)
    style.name_axes(ax, say.EDGE_AT_BEST(language), say.SKILL(language))

    numbers = [f"{n}" + f" (+{len(rows) - 1})" * (len(rows) > 1) for n, rows in enumerate(chosen, start=1)]
    columns = [("", numbers), *((names[field], [fields[field][row] for row in named]) for field in fields)]
    for column, name in say.POINT_COLUMNS.items():
        if column in table:
            columns.append((name(language), read.words(table.iloc[named], column, language)))
    _number_points(ax, edge[named], skill[named], unbeaten[named])
    _write_under(ax, columns, unbeaten[named])

    notes = [*fixed, say.SKILL_MEANS(language)]
    notes += [say.SOME_UNBEATEN(language, shown=most, count=count)] * bool(most < count)
    notes += [say.SAME_FIGURES(language)] * any(rows[1:] for rows in chosen)
    key: dict[str, Artist] = {say.FAIREST(language): star, say.UNBEATEN(language): front, say.EVEN_GAME(language): even}
    heading(ax, title, say.FAIRNESS(language), notes, key)
    return ax


def _unbeaten(unfairness: Floats, skill: Floats) -> Bools:
    """The Pareto front: going from the fairest on, each game that has more skill than all before it, and its equals."""
    front, most = set(), -np.inf
    for row in np.lexsort((-skill, unfairness)):
        if skill[row] > most:
            front.add((unfairness[row], most := skill[row]))
    return np.array([point in front for point in zip(unfairness, skill, strict=True)])


def _number_points(ax: Axes, x: Floats, y: Floats, unbeaten: Bools) -> None:
    """The numbers stand in a column on each side of their points, far enough apart to read."""
    em = style.size(ax, times=style.SMALL)
    across, up = ax.transLimits.transform(np.column_stack([x, y])).T  # as shares of the Axes
    high = max(style.inner_height(ax) - (1.4 * len(x) + 5) * em, 4 * em)
    for side, place in (x < 0, across.min() - 0.06), (x >= 0, across.max() + 0.06):
        points = np.flatnonzero(side)[up[side].argsort(kind="stable")]
        steps = np.arange(len(points)) * min(1.7 * em / high, 0.92 / max(len(points) - 1, 1))
        heights = steps + np.maximum.accumulate(up[points] - steps).clip(max=0.97 - steps.max(initial=0))
        for point, height in zip(points, heights, strict=True):
            ax.annotate(
                str(point + 1),
                (x[point], y[point]),
                (place, height),
                textcoords="axes fraction",
                size=em,
                color=style.INK,
                ha="center",
                va="center",
                zorder=4.5,
                bbox={
                    "boxstyle": "round,pad=0.15",
                    "fc": "white",
                    "ec": style.ORANGE if unbeaten[point] else style.SKY,
                },
                arrowprops={"arrowstyle": "-", "color": style.MUTED, "lw": 0.7, "shrinkA": 0},
            )


def _write_under(ax: Axes, columns: list[tuple[str, list[str]]], strong: Bools) -> None:
    """A table under the chart: each column's heading, and its cells. Its type shrinks until it fits."""
    em = style.size(ax, times=style.SMALL)
    widths = [max(width("\n".join(cells), 1), min(width(name, 1), 5.5)) + 1 for name, cells in columns]  # in ems
    space = style.room(ax)[0] - 7 * style.size(ax)
    em = max(min(em, space / sum(widths)), 0.75 * em)
    left = 0.0
    for (name, cells), share in zip(columns, np.array(widths) / sum(widths), strict=True):
        room = share * space - 0.7 * em
        lines = [wrap(name, room, em, 3), *(wrap(cell, room, em, 1) for cell in cells)]
        for row, line in enumerate(lines):
            colour = style.INK if row and strong[row - 1] else style.MUTED
            down = 3.6 * style.size(ax) + (3.4 + 1.4 * row) * em
            shift = (left / style.zoom(ax), -down / style.zoom(ax))
            style.write(ax, line, (0, 0), shift, xycoords="axes fraction", va="bottom", size=em, color=colour)
        left += share * space
