"""An `ahead` table: the chances of being ahead, level and behind as the rounds add up."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._fonts import chart_language
from twentyone.charts._heading import heading
from twentyone.charts._words import width
from twentyone.helpers.display import percent
from twentyone.texts import charts as say
from twentyone.texts import results
from twentyone.texts.studies import HEADINGS

_SIDES = {"ahead": style.BLUE, "level": style.GREY, "behind": style.ORANGE}
MOST_BARS = 15  # for one game; more numbers of rounds make a curve


def ahead(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """The chances in an `ahead` table: a bar for each row or, for many numbers of rounds of one game, a curve."""
    read.require(table, "ahead", "t21.ahead(...)", ["rounds", *_SIDES, "low", "high"])
    rounds, chances = read.numbers(table, "rounds"), np.array([read.numbers(table, side) for side in _SIDES])
    language = chart_language(language)
    games, players = read.games(table.get("rules_spec", []), language), read.words(table, "strategy", language)
    notes = [*read.only(say.RULES_ARE, games, language), *read.only(say.STRATEGY_IS, players, language)]
    notes.append(say.EXACT_FIGURES(language))
    differing = [labels for labels in (games, players) if len(set(labels)) > 1]

    if curve := len(table) > MOST_BARS and not differing:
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
        names = ["\n".join(words) for words in zip(*differing, after, strict=True)]
        ax = style.canvas(ax, style.HEADING + 0.3 + len(table) * style.row_height(names, 0.6 if len(table) < 8 else 0))
        _bars(ax, table, names, language)
        notes.append(say.SUMS_MEAN(language))
    key = {HEADINGS[side](language): Patch(color=colour) for side, colour in _SIDES.items()}
    heading(ax, title, say.AHEAD(language), notes, key, raised=not curve)
    return ax


def _bars(ax: Axes, table: pd.DataFrame, names: list[str], language: str) -> None:
    size, (start, taken) = style.name_rows(ax, range(len(table)), names), np.zeros((2, len(table)))
    low, high = (
        [f"{n:+z,.6g}".replace("-", "−") for n in read.numbers(table, end).round(2)] for end in ("low", "high")
    )
    ranges = [results.FROM_TO(language, low=one, high=other) for one, other in zip(low, high, strict=True)]
    space = max(style.inner_width(ax) - style.beside_rows(ax, {say.LIKELY_SUMS(language): ranges}, size), 1)
    for side, colour in _SIDES.items():
        chances = read.numbers(table, side)
        ax.barh(range(len(table)), chances, 0.7, start, color=colour)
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
    style.in_percent(ax.xaxis)
    style.name_axes(ax, say.CHANCE(language))
