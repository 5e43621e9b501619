"""A `compare` table as bars: the three outcomes, or one measure."""

from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, wrap
from twentyone.helpers.arrays import Floats
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts import results

OUTCOME_COLOURS = {"win": style.BLUE, "tie": style.GREY, "loss": style.ORANGE}
EXACT_MARK: dict[str, Any] = {"marker": "D", "markerfacecolor": "white", "markeredgecolor": style.INK}


def outcomes(
    table: pd.DataFrame,
    *,
    exact: pd.DataFrame | None = None,
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """How often each row of a `compare` table wins, ties and loses, with 95% intervals.

    `exact` is the same comparison made with `method="exact"`. Its figures are marked on the bars.
    """
    read.require(table, "outcomes", "t21.compare(...)", ["rules", *OUTCOME_COLOURS], read.MOST_ROWS)
    figures = {outcome: read.bounded(table, outcome) for outcome in OUTCOME_COLOURS}
    marks = None if exact is None else _matching(exact, table)
    language = chart_language(language)
    games, players, shared = _labels(table, "win", language)

    names = ["\n".join(filter(None, pair)) for pair in zip(games, players, strict=True)]
    ax = style.canvas(ax, style.HEADING + len(table) * style.row_height(names, 1.15 if len(table) <= 5 else 0.9))
    em = style.row_type(ax, 3.3 * len(table))
    key: dict[str, Artist] = {}
    rows, labels, longest = np.arange(len(table), dtype=np.float64), [], 0.0
    for step, (outcome, (value, low, high)) in enumerate(figures.items(), start=-1):
        places, ends = rows + 0.29 * step, high
        ax.barh(places, value, 0.26, color=OUTCOME_COLOURS[outcome])
        key |= _whiskers(ax, places, low, high, language)
        if marks is not None:
            ax.plot(marks[outcome], places, linestyle="none", clip_on=False, zorder=3, ms=0.55 * em, **EXACT_MARK)
            ends = np.maximum(high, marks[outcome])
        for place, about, share, end in zip(places, read.marks(table), value, ends, strict=True):
            labels.append(f"{results.MEASURES[outcome](language)} {about}{percent(share, 1)}")
            style.write(ax, labels[-1], (end, place), (9, 0), size=em)
        longest = max(longest, ends.max())
    if marks is not None:
        key[results.EXACT(language)] = style.symbol(ms=0.55 * em, **EXACT_MARK)

    style.name_rows(ax, rows.tolist(), names)
    ax.set_ylim(len(table) - 0.45, -0.5)
    style.fit_across(ax, 0, longest, labels)
    style.percent_across(ax, say.SHARE_OF_ROUNDS(language))
    ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(ax.get_xlim()[1], 1)])
    heading(ax, title, say.OUTCOMES(language), shared + read.provenance(table, language), key)
    return ax


def edges(
    table: pd.DataFrame,
    *,
    measure: str = "edge",
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """The edge of each row of a `compare` table, with its 95% interval.

    `measure` may be any of the six, or "edge_change" if the table was made with `baseline=`.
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


def _whiskers(ax: Axes, places: Floats, low: Floats, high: Floats, language: str) -> dict[str, Artist]:
    """Draw the intervals that have any width, and return their entry in the key."""
    if not (wide := high > low).any():
        return {}
    middle, half = (low + high)[wide] / 2, (high - low)[wide] / 2
    ax.errorbar(
        middle, places[wide], xerr=half, fmt="none", ecolor=style.INK, elinewidth=1.5, capsize=7 * style.zoom(ax)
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
