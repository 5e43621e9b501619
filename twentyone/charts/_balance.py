"""The charts of `attribute` and `fairest`: what each rule is worth, and which rules are fair."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.transforms import Bbox

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width, wrap
from twentyone.helpers.arrays import Floats
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts.names import BETWEEN_CHANGES, SETTING_IS
from twentyone.texts.studies import HEADINGS

MOST_LABELS = 25
# Where a point's label may start, in points across and up from it. The nearest come first.
_PLACES = [(across, up) for up in (0, 14, -14, 28, -28, 42, -42) for across in (14, -14, 26, -26)]


def attribution(
    table: pd.DataFrame,
    *,
    start: str | None = None,
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """An `attribute` table as a waterfall: from the edge before, by each change's share, to the edge after.

    The thin bar under each share is what that change does alone. Where the two differ, the rules interact. `start`
    is your own name for the rules before the changes.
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
    """A `fairest` table as points. A good game lies near the line of an even game, and high up, where skill counts."""
    read.require(table, "fairness", "t21.fairest(...)", ["win", "edge", "skill"])
    edge, skill = read.numbers(table, "edge"), read.numbers(table, "skill")
    language = chart_language(language)
    fields, names, fixed = read.swept(table, "win", language)
    if len(set(games := read.swept_games(table, fields, language))) > 1:
        fields, names = {"rules": games} | fields, {"rules": HEADINGS["rules"](language)} | names
    order = abs(edge).round(12).argsort(kind="stable")
    first = order[0]

    ax = style.canvas(ax, 5.8 if len(table) <= 12 else 7, grid="y")
    area, big = (70 if len(table) <= 100 else 20) * style.zoom(ax) ** 2, 19 * style.zoom(ax)
    ax.scatter(edge, skill, area, style.BLUE, edgecolor="white", linewidth=0.7, zorder=3)
    [star] = ax.plot(edge[first], skill[first], "*", ms=big, color=style.ORANGE, markeredgecolor=style.INK, zorder=4)
    even = ax.axvline(0, color=style.INK, linewidth=1)
    low, high, top = min(edge.min(), 0), max(edge.max(), 0), max(skill.max(), 0.001)
    margin = 0.12 * max(high - low, 0.01)
    ax.set(xlim=(low - margin, high + margin), ylim=(-0.08 * top, 1.12 * top))
    style.in_percent(ax.xaxis, signed=True)
    style.in_percent(ax.yaxis)
    style.name_axes(ax, say.EDGE_AT_BEST(language), say.SKILL(language))

    key, notes = {say.EVEN_GAME(language): even}, [*fixed, say.SKILL_MEANS(language)]
    if fields:
        join = BETWEEN_CHANGES(language).join
        labels = [join(values[row] for values in fields.values()) for row in order[:MOST_LABELS]]
        _label_points(ax, edge[order], skill[order], labels)
        fairest = join(SETTING_IS(language, setting=names[each], value=fields[each][first]) for each in fields)
        key = {say.FAIREST(language, rules=fairest): star} | key
        notes.append(say.LABELS_GIVE(language, fields=join(names.values())))
    heading(ax, title, say.FAIRNESS(language), notes, key)
    return ax


def _label_points(ax: Axes, x: Floats, y: Floats, labels: Sequence[str]) -> None:
    """Label the first points, each at the nearest place that covers nothing. One with no such place goes without."""
    zoom, em = style.zoom(ax), style.SMALL * style.NORMAL  # lengths here are those of a chart at full size
    frame = Bbox.from_bounds(0, 0, style.inner_width(ax) / zoom - 30, style.inner_height(ax) / zoom - 60)
    points = ax.transLimits.transform(np.column_stack([x, y])) * frame.size
    even = ax.transLimits.transform((0, 0))[0] * frame.width
    taken = [Bbox.from_bounds(even - 1, 0, 2, frame.height)]
    for row, label in enumerate(wrap(label, 240, em, 1) for label in labels):
        wide, high = width(label, em), em + 2
        for across, up in _PLACES:
            end = points[row] + (across, up)
            box = Bbox.from_bounds(end[0] - wide * (across < 0), end[1] - high / 2, wide, high)
            pointer = np.linspace(points[row], end, 8)[2:]
            inside = frame.count_contains(box.corners()) == 4
            covers = box.count_overlaps(taken) or box.padded(5).count_contains(points)
            crosses = any(other.count_contains(pointer) for other in taken[1:])
            if inside and not covers and not crosses and np.linalg.norm(points - pointer[2:, None], axis=2).min() > 6:
                line = {"arrowstyle": "-", "color": style.MUTED, "lw": 0.7, "shrinkA": 0, "relpos": (across < 0, 0.5)}
                side = "right" if across < 0 else "left"
                style.write(ax, label, (x[row], y[row]), (across, up), ha=side, size=em * zoom, arrowprops=line)
                taken.append(box.padded(1.5))
                break
