"""Stacked bars: the parts of each player's edge in a `review`, and the three chances of an `ahead` table."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts import results
from twentyone.texts.chances import DEALER_IS
from twentyone.texts.roundlog import NO_NAME, NO_PARTS, NO_SCORE, NO_SCORES, SCORES
from twentyone.texts.studies import HEADINGS

_PARTS = {"best": style.SKY, "mistakes": style.ORANGE, "luck": "#CDD3D9"}
_SIDES = {"ahead": style.BLUE, "level": style.GREY, "behind": style.ORANGE}
MOST_BARS = 15  # for one game; more numbers of rounds make a curve
ONE_COLUMN = 25  # players; any more stand in two


def _stack(ax: Axes, table: pd.DataFrame, colours: Mapping[str, str], thickness: float) -> dict[str, Artist]:
    """Lay each row's figures end to end, to the right of zero or, if negative, to the left. Return a bar of each."""
    (left, right), bars = np.zeros((2, len(table))), dict[str, Artist]()
    for name, colour in colours.items():
        part = read.numbers(table, name)
        bars[name] = ax.barh(range(len(table)), part, thickness, np.where(part < 0, left, right), color=colour)[0]
        left, right = left + part.clip(max=0), right + part.clip(min=0)
    return bars


def review(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """Each player's edge and its 95% interval, highest first, split into best play, mistakes and luck.

    The parts that add to the edge are stacked to the right of zero, and those that take from it to the left. A large
    class stands in two columns on one scale, and the first is returned. A score that cannot be split stands alone.

    Parameters
    ----------
    table : DataFrame
        From `t21.review`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.review(t21.review(t21.record("classic", t21.stand_at(15), rounds=50, rng=1)))
    """
    read.require(table, "review", "t21.review(log)", ["player", "edge", *_PARTS], read.MOST_ROWS)
    scored, split = table["edge"].notna(), table[list(_PARTS)].notna().all(axis=1)
    if not scored.any():
        raise ValueError(NO_SCORES())
    language = chart_language(language)
    notes = [NO_PARTS(language)] * (not split[scored].all()) + [NO_SCORE(language)] * (not scored.all())
    table = table.assign(**{name: table[name].where(split, 0) for name in _PARTS})
    order = (-read.numbers(table[scored], "edge")).argsort(kind="stable")
    table = pd.concat([table[scored].iloc[order], table[~scored]])
    parts = np.array([read.numbers(table, name) for name in _PARTS])
    _, low, high = read.bounded(table.dropna(subset="edge"), "edge")

    two = len(table) > ONE_COLUMN
    rows = ceil(len(table) / (1 + two))
    height = max(min(style.HEADING + 0.3 + 0.46 * rows, 6.6), style.HEADING + 0.16 * rows)
    ax = style.canvas(ax, height, 12.6 if two else style.WIDTH, grid="x")
    columns = style.halves(ax) if two else [ax]
    rows = ceil(len(table) / len(columns))
    key: dict[str, Artist] = {}
    for place, column in enumerate(columns):
        key |= _players(style.canvas(column, grid="x"), table.iloc[place * rows :][:rows], rows, language, any(split))
    ends = min(*low, *parts.clip(max=0).sum(axis=0)), max(*high, *parts.clip(min=0).sum(axis=0))
    margin = 0.04 * max(ends[1] - ends[0], 0.01)
    ax.set_xlim(ends[0] - margin, ends[1] + margin)
    heading(ax, title, (say.REVIEW if split.any() else SCORES)(language), notes, key, raised=True)
    return ax


def _players(ax: Axes, table: pd.DataFrame, places: int, language: str, split: bool) -> dict[str, Artist]:
    """Draw one column, which has room for so many players, and return its key."""
    names = [NO_NAME(language) if pd.isna(name) or name == "" else str(name) for name in table["player"]]
    size = style.name_rows(ax, range(len(table)), names, most_lines=2, rows=places)
    key = {HEADINGS[name](language): bar for name, bar in _stack(ax, table, _PARTS, 0.74).items() if split}
    edge, low, high = read.bounded(table.dropna(subset="edge"), "edge")
    rows, dot = range(len(edge)), (say.THEIR_SUM if split else HEADINGS["edge"])(language)  # those with none are last
    [key[dot]] = ax.plot(edge, rows, "o", color=style.INK, mec="white", ms=0.7 * size, zorder=3)
    if (high > low).any():
        ax.hlines(rows, low, high, color=style.INK, linewidth=0.1 * size)
        key[results.INTERVAL(language)] = style.symbol(color=style.INK, linestyle="-")
    ax.axvline(0, color=style.INK, linewidth=1)

    figures = {"edge": [percent(value, 0 if abs(edge).max() >= 0.2 else 1, signed=True) for value in edge]}
    figures["edge"] += ["?"] * (len(table) - len(edge))
    if "rounds" in table:
        figures["rounds"] = read.words(table, "rounds", language)
    style.beside_rows(ax, {HEADINGS[name](language): cells for name, cells in figures.items()}, size)
    ax.set_ylim(places - 0.4, -0.6)
    style.percent_across(ax, say.MEAN_SCORE(language), signed=True)
    return key


def ahead(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """The chances in an `ahead` table: a bar for each row or, for many numbers of rounds of one game, a curve.

    Parameters
    ----------
    table : DataFrame
        From `t21.ahead`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.ahead(t21.ahead("classic", rounds=[10, 100, 1000]))
    """
    read.require(table, "ahead", "t21.ahead(...)", ["rounds", *_SIDES, "low", "high"])
    rounds, chances = read.numbers(table, "rounds"), np.array([read.numbers(table, side) for side in _SIDES])
    language = chart_language(language)
    games, players = read.games(table.get("rules_spec", []), language), read.words(table, "strategy", language)
    notes = [*read.only(say.RULES_ARE, games, language), *read.only(say.STRATEGY_IS, players, language)]
    dealers = [name and DEALER_IS(language, name=name) for name in read.words(table, "dealer", language)]
    notes += [*filter(None, dealers[:1] if len(set(dealers)) == 1 else []), say.EXACT_FIGURES(language)]
    differing = [labels for labels in (games, players, dealers) if len(set(labels)) > 1]

    if curve := len(table) > MOST_BARS and not differing and not read.clash(table, "ahead", rounds):
        ax, order = style.canvas(ax), rounds.argsort()
        ax.stackplot(rounds[order], chances[:, order], colors=list(_SIDES.values()), linewidth=0)
        ax.axhline(0.5, color=style.INK, linewidth=1, linestyle=":")
        style.count_rounds(ax, logarithmic=rounds.max() > 100 * rounds.min())
        ax.margins(0)
        style.in_percent(ax.yaxis)
        style.name_axes(ax, say.ROUNDS_SO_FAR(language), say.CHANCE(language))
    else:
        read.require(table, "ahead", "t21.ahead(...)", [], read.MOST_ROWS)
        after = [(say.AFTER_ROUNDS if n > 1 else say.AFTER_ONE)(language, rounds=int(n)) for n in rounds]
        names = ["\n".join(filter(None, words)) for words in zip(*differing, after, strict=True)]
        ax = style.canvas(ax, style.HEADING + 0.3 + len(table) * style.row_height(names, 0.6 if len(table) < 8 else 0))
        _chances(ax, table, names, language)
        notes.append(say.SUMS_MEAN(language))
    key = {HEADINGS[side](language): Patch(color=colour) for side, colour in _SIDES.items()}
    heading(ax, title, say.AHEAD(language), notes, key, raised=not curve)
    return ax


def _chances(ax: Axes, table: pd.DataFrame, names: list[str], language: str) -> None:
    size, (start, taken) = style.name_rows(ax, range(len(table)), names), np.zeros((2, len(table)))
    low, high = (
        [f"{n:+z,.6g}".replace("-", "−") for n in read.numbers(table, end).round(2)] for end in ("low", "high")
    )
    ranges = [results.FROM_TO(language, low=one, high=other) for one, other in zip(low, high, strict=True)]
    space = max(style.inner_width(ax) - style.beside_rows(ax, {say.LIKELY_SUMS(language): ranges}, size), 1)
    _stack(ax, table, _SIDES, 0.7)
    for side, colour in _SIDES.items():
        chances = read.numbers(table, side)
        for row, chance in enumerate(chances):
            label = ">99.9%" if chance > 0.9995 else "<0.1%" if chance < 0.0005 else percent(chance, 1)
            if 1.1 * width(label, size) < (chance - 2 * taken[row]) * space:
                middle = (start[row] + chance / 2, row)
                style.write(ax, label, middle, (0, 0), ha="center", size=size, color=style.ink_on(colour))
            elif side == "ahead":  # the answer is shown, however thin its bar
                style.write(ax, f"← {label}", (chance, row), (2, 0), size=size)
                taken[row] = width(f"← {label}", size) / space
        start = start + chances
    ax.set(xlim=(0, 1), ylim=(len(table) - 0.45, -0.55))
    style.percent_across(ax, say.CHANCE(language))
