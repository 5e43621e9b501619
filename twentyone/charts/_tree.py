"""A table of conditional chances as a probability tree."""

from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._question import question_of
from twentyone.charts._text import chart_language, wrap
from twentyone.studies.wording import chance_text
from twentyone.texts import chances as say

MOST_LEAVES = 60
FORKS = (0.0, 0.33)  # where each level's branches part, across the chart
REACH = 0.28  # from a fork to the middle of its values


def tree(table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None) -> Axes:
    """A `chances` table with `given=` as a tree: a branch for each condition, then one for each value, and the product.

    The thicker a branch, the more rounds go along it.
    """
    question = question_of(table, "tree", language := chart_language(language), conditional=True)
    given, asked = question.given, question.asked
    if len(table) > MOST_LEAVES:
        raise ValueError(say.TOO_MANY(chart="tree", limit=MOST_LEAVES, count=len(table), fact=[*given, *asked][0]))
    figures = (read.numbers(table, column) for column in ("given_chance", "chance"))
    leaves = sorted(zip(question.values(given), question.values(asked), *figures, strict=True))
    forks = [list(run) for _, run in groupby(leaves, lambda leaf: leaf[0])]
    rows = len(leaves) + 0.4 * (len(forks) - 1)

    ax = style.canvas(ax, max(1.9 + 0.3 * rows, 4.4))
    em = min(style.size(ax, times=1.15), style.row_type(ax, rows))
    values = sorted({leaf[1] for leaf in leaves})
    colours = dict(zip(values, style.SERIES if len(values) <= 3 else [style.BLUE] * len(values), strict=False))

    def branch(fork: float, start: float, end: float, chance: float, share: float, label: str, colour: str) -> None:
        line = {"color": colour, "linewidth": (1 + 7 * share) * style.zoom(ax), "solid_capstyle": "round"}
        ax.plot([fork, fork + 0.1, fork + REACH], [start, end, end], clip_on=False, **line)
        for text, x, weight in (chance_text(chance, 1), 0.17, "normal"), (label, REACH, "bold"):
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            text = wrap(text, 0.13 * style.room(ax)[0], em, 2)
            style.write(ax, text, (fork + x, end), (0, 0), ha="center", size=em, weight=weight, bbox=box)

    top = 0.0
    for fork in forks:
        places, (condition, _, first, _) = top + np.arange(len(fork)), fork[0]
        branch(FORKS[0], (rows - 1) / 2, places.mean(), first, first, question.label(given, condition), style.MUTED)
        for place, (_, value, _, then) in zip(places, fork, strict=True):
            branch(FORKS[1], places.mean(), place, then, first * then, question.label(asked, value), colours[value])
            product = f"{chance_text(first, 1)} × {chance_text(then, 1)} ="
            style.write(ax, product, (0.9, place), (0, 0), ha="right", size=0.8 * em, color=style.MUTED)
            style.write(ax, chance_text(first * then, 1), (1, place), (0, 0), ha="right", size=em)
        top = places[-1] + 1.4
    heads = {0.22: question.name(given), 0.55: question.name(asked), 0.86: say.BOTH(language)}
    for x, head in heads.items():
        head = wrap(head, 0.31 * style.room(ax)[0], style.size(ax), 2)
        style.write(ax, head, (x, 1), (0, 0), xycoords="axes fraction", ha="center", va="bottom", color=style.MUTED)
    ax.set(xlim=(-0.01, 1), ylim=(rows - 0.5, -0.7))
    ax.set_axis_off()
    default = say.TREE(language, given=question.name(given), asked=question.name(asked))
    heading(ax, title, default, question.notes(), raised=True)
    return ax
