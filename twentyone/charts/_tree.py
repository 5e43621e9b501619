"""A table of conditional chances as a probability tree."""

from __future__ import annotations

from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._bars import OUTCOME_COLOURS
from twentyone.charts._heading import heading
from twentyone.charts._question import Question, Values, in_order, question_of
from twentyone.charts._text import chart_language, wrap
from twentyone.studies.wording import chance_text
from twentyone.texts import chances as say

FEW_LEAVES, MOST_LEAVES = 14, 60
RARE = 0.05
FORKS = (0.01, 0.33)  # where each level's branches part, across the chart
REACH = 0.28  # from a fork to the middle of its values


class Leaf(NamedTuple):
    condition: str
    value: Values
    first: float  # the chance of the condition
    then: float  # that of the value, given the condition


def tree(table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None) -> Axes:
    """A `chances` table with `given=` as a tree: a branch for each condition, then one for each value, and the product.

    The thicker a branch, the more rounds go along it. In a large tree, the highest conditions share one branch if they
    come up in under 5% of rounds.

    Parameters
    ----------
    table : DataFrame
        From `t21.chances`, with `given=`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.tree(t21.chances("classic", "outcome", given="player_bust"))
    """
    question = question_of(table, "tree", language := chart_language(language), conditional=True)
    given, asked = question.given, question.asked
    if len(leaves := _leaves(question)) > MOST_LEAVES:
        raise ValueError(say.TOO_MANY(chart="tree", limit=MOST_LEAVES, count=len(leaves), fact=[*given, *asked][0]))
    forks = [list(run) for _, run in groupby(leaves, lambda leaf: leaf.condition)]
    rows = len(leaves) + 0.4 * (len(forks) - 1)

    ax = style.canvas(ax, max(1.9 + 0.3 * rows, 4.4))
    em = min(style.size(ax, times=1.15), style.row_type(ax, rows))

    def branch(fork: float, start: float, end: float, chance: float, share: float, label: str, colour: str) -> None:
        line: dict[str, Any] = {
            "color": colour,
            "linewidth": (1 + 7 * share) * style.zoom(ax),
            "solid_capstyle": "round",
        }
        ax.plot([fork, fork + 0.1, fork + REACH], [start, end, end], clip_on=False, **line)
        for text, x, weight in (chance_text(chance, 1), 0.17, "normal"), (label, REACH, "bold"):
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            text = wrap(text, 0.13 * style.room(ax)[0], em, 2)
            style.write(ax, text, (fork + x, end), (0, 0), ha="center", size=em, weight=weight, bbox=box)

    top = 0.0
    for fork in forks:
        places, (condition, _, first, _) = top + np.arange(len(fork)), fork[0]
        branch(FORKS[0], (rows - 1) / 2, places.mean(), first, first, condition, style.MUTED)
        for place, (_, value, _, then) in zip(places, fork, strict=True):
            colour = style.ORANGE if value[0] is True else OUTCOME_COLOURS.get(value[0], style.BLUE)
            branch(FORKS[1], places.mean(), place, then, first * then, question.label(asked, value), colour)
            product = f"{chance_text(first, 1)} × {chance_text(then, 1)} ≈"
            style.write(ax, product, (0.9, place), (0, 0), ha="right", size=0.8 * em, color=style.MUTED)
            style.write(ax, chance_text(first * then, 1), (1, place), (0, 0), ha="right", size=em)
        top = places[-1] + 1.4
    heads = {0.19: question.name(given), 0.54: question.name(asked), 0.86: say.BOTH(language)}
    for x, head in heads.items():
        head = wrap(head, 0.33 * style.room(ax)[0], style.size(ax), 1)
        style.write(ax, head, (x, 1), (0, -3), xycoords="axes fraction", ha="center", va="bottom", color=style.MUTED)
    ax.set(xlim=(0, 1), ylim=(rows - 0.5, -0.8), xticks=[], yticks=[])
    ax.set_axis_off()
    default = say.TREE(language, given=question.name(given), asked=question.name(asked))
    heading(ax, title, default, question.notes(), raised=True)
    return ax


def _leaves(question: Question) -> list[Leaf]:
    table, given, leaves = question.table, question.given, []
    conditions, values = question.values(given), question.values(question.asked)
    firsts = dict(zip(conditions, read.numbers(table, "given_chance"), strict=True))
    thens = dict(zip(zip(conditions, values, strict=True), table["chance"], strict=True))
    forks = [[condition] for condition in in_order(conditions)]  # the conditions that each first branch stands for
    crowded = len(table) > FEW_LEAVES and len(given) == 1
    while crowded and len(forks) > 2 and sum(firsts[each] for each in forks[-2] + forks[-1]) < RARE:
        forks[-2:] = [forks[-2] + forks[-1]]
    for fork in forks:
        name = "\N{EN DASH}".join(question.label(given, each) for each in dict.fromkeys([fork[0], fork[-1]]))
        first = sum(firsts[each] for each in fork)
        for value in in_order(value for condition, value in thens if condition in fork):
            both = sum(firsts[each] * thens.get((each, value), 0) for each in fork)
            leaves.append(Leaf(name, value, first, both / first))
    return leaves
