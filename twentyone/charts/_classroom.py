"""A `review` table: who played well, and who was dealt well."""

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._fonts import chart_language
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts.roundlog import NO_NAME

_PARTS = {"best": style.BLUE, "mistakes": style.ORANGE, "luck": "#CDD3D9"}


def review(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """Each player's edge, highest first, split into what best play earns, what mistakes cost, and luck.

    The parts that add to the edge are stacked to the right of zero, and those that take from it to the left.
    """
    read.require(table, "review", "t21.review(log)", ["player", "edge", *_PARTS], read.MOST_ROWS)
    order = (-read.numbers(table, "edge")).argsort(kind="stable")
    edge, *parts = (read.numbers(table, name)[order] for name in ("edge", *_PARTS))
    language = chart_language(language)
    names = [NO_NAME(language) if pd.isna(name) or name == "" else str(name) for name in table["player"].iloc[order]]

    few = len(table) <= 12
    ax = style.canvas(ax, style.HEADING + 0.3 + len(table) * (0.46 if few else 0.25), grid="x")
    rows, left, right = np.arange(len(table)), np.zeros(len(table)), np.zeros(len(table))
    key: dict[str, Artist] = {}
    for (name, colour), part in zip(_PARTS.items(), parts, strict=True):
        key[say.PARTS[name](language)] = ax.barh(rows, part, 0.7, np.where(part < 0, left, right), color=colour)[0]
        left, right = left + part.clip(max=0), right + part.clip(min=0)
    [key[say.THEIR_SUM(language)]] = ax.plot(edge, rows, "o", color=style.INK, markeredgecolor="white", ms=9, zorder=3)
    ax.axvline(0, color=style.INK, linewidth=1)
    for row, value in enumerate(edge):
        label = percent(value, 0 if abs(edge).max() >= 0.2 else 1, signed=True)
        style.write(ax, label, (1, row), (56, 0), xycoords=ax.get_yaxis_transform(), ha="right")

    style.name_rows(ax, rows.tolist(), names, most_lines=2)
    margin = 0.04 * max(right.max() - left.min(), 0.01)
    ax.set(xlim=(left.min() - margin, right.max() + margin), ylim=(len(table) - 0.4, -0.6))
    style.in_percent(ax.xaxis, signed=True)
    style.name_axes(ax, say.MEAN_SCORE(language))
    style.heading(ax, say.REVIEW(language) if title is None else title, key=key)
    return ax
