"""Where a class is stuck: a bar of notebooks for each exercise."""

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language
from twentyone.helpers.checks import one_of
from twentyone.texts import progress as say

_COLOURS = {"right": style.BLUE, "wrong": style.ORANGE, "blank": style.GREY, "not run": style.FAINT}


def progress(
    table: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None
) -> Axes:
    """For each exercise of a `progress` table, how many notebooks have it right, wrong, blank or not run."""
    read.require(table, "progress", "twentyone.exercises.progress(folder)", ["exercise", "status"])
    for status in table["status"].unique():
        one_of(*_COLOURS)("status", status)
    counts = pd.crosstab(table["exercise"], table["status"]).reindex(columns=list(_COLOURS), fill_value=0)
    language, rows = chart_language(language), range(len(counts))

    ax = style.canvas(ax, style.HEADING + len(counts) * (0.55 if len(counts) < 10 else 0.28), grid="x")
    size = style.name_rows(ax, rows, [str(name) for name in counts.index])
    ends, key = counts.cumsum(axis=1), dict[str, Artist]()
    for status, colour in _COLOURS.items():
        ax.barh(rows, counts[status], 0.76, ends[status] - counts[status], color=colour)
        key[say.STATUSES[status](language)] = Patch(color=colour)
        for row, (count, end) in enumerate(zip(counts[status], ends[status], strict=True)):
            if count > ends.to_numpy().max() / 70:  # a thinner bar has no room for its figure
                middle = (end - count / 2, row)
                style.write(ax, str(count), middle, (0, 0), ha="center", size=size, color=style.ink_on(colour))
    ax.set(xlim=(0, ends.to_numpy().max()), ylim=(len(counts) - 0.45, -0.55))
    style.count_rounds(ax, logarithmic=False)
    style.name_axes(ax, say.NOTEBOOKS(language))
    heading(ax, title, say.TITLE(language), key=key)
    return ax
