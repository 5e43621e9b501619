"""A `review` table: who played well, and who was dealt well."""

from math import ceil

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._fonts import chart_language
from twentyone.charts._heading import heading
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts import results
from twentyone.texts.roundlog import NO_NAME
from twentyone.texts.studies import HEADINGS

_PARTS = {"best": style.SKY, "mistakes": style.ORANGE, "luck": "#CDD3D9"}
ONE_COLUMN = 25  # players; any more stand in two


def review(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """Each player's edge and its 95% interval, highest first, split into best play, mistakes and luck.

    The parts that add to the edge are stacked to the right of zero, and those that take from it to the left. A large
    class stands in two columns on one scale, and the first is returned.
    """
    read.require(table, "review", "t21.review(log)", ["player", "edge", *_PARTS], read.MOST_ROWS)
    table = table.iloc[(-read.numbers(table, "edge")).argsort(kind="stable")]
    parts = np.array([read.numbers(table, name) for name in _PARTS])
    _, low, high = read.bounded(table, "edge")
    language = chart_language(language)

    two = len(table) > ONE_COLUMN
    rows = ceil(len(table) / (1 + two))
    height = max(min(style.HEADING + 0.3 + 0.46 * rows, 6.6), style.HEADING + 0.16 * rows)
    ax = style.canvas(ax, height, 12.6 if two else style.WIDTH, grid="x")
    columns = style.halves(ax) if two else [ax]
    rows = ceil(len(table) / len(columns))
    for place, column in enumerate(columns):
        key = _players(style.canvas(column, grid="x"), table.iloc[place * rows :][:rows], rows, language)
    ends = min(*low, *parts.clip(max=0).sum(axis=0)), max(*high, *parts.clip(min=0).sum(axis=0))
    margin = 0.04 * max(ends[1] - ends[0], 0.01)
    ax.set_xlim(ends[0] - margin, ends[1] + margin)
    heading(ax, title, say.REVIEW(language), key=key, raised=True)
    return ax


def _players(ax: Axes, table: pd.DataFrame, places: int, language: str) -> dict[str, Artist]:
    """Draw one column, which has room for so many players, and return its key."""
    rows, left, right = np.arange(len(table)), np.zeros(len(table)), np.zeros(len(table))
    names = [NO_NAME(language) if pd.isna(name) or name == "" else str(name) for name in table["player"]]
    size = style.name_rows(ax, rows.tolist(), names, most_lines=2, rows=places)
    key: dict[str, Artist] = {}
    for name, colour in _PARTS.items():
        part = read.numbers(table, name)
        key[HEADINGS[name](language)] = ax.barh(rows, part, 0.74, np.where(part < 0, left, right), color=colour)[0]
        left, right = left + part.clip(max=0), right + part.clip(min=0)
    edge, low, high = read.bounded(table, "edge")
    [key[say.THEIR_SUM(language)]] = ax.plot(edge, rows, "o", color=style.INK, mec="white", ms=0.7 * size, zorder=3)
    if (high > low).any():
        ax.hlines(rows, low, high, color=style.INK, linewidth=0.1 * size)
        key[results.INTERVAL(language)] = style.symbol(color=style.INK, linestyle="-")
    ax.axvline(0, color=style.INK, linewidth=1)

    figures = {"edge": [percent(value, 0 if abs(edge).max() >= 0.2 else 1, signed=True) for value in edge]}
    if "rounds" in table:
        figures["rounds"] = read.words(table, "rounds", language)
    style.beside_rows(ax, {HEADINGS[name](language): cells for name, cells in figures.items()}, size)
    ax.set_ylim(places - 0.4, -0.6)
    style.in_percent(ax.xaxis, signed=True)
    style.name_axes(ax, say.MEAN_SCORE(language))
    return key
