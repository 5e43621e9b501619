"""Where a class is stuck, and who: a bar of notebooks for each exercise, or a row of marks for each notebook."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import ceil
from typing import Literal

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width, wrap
from twentyone.helpers.checks import one_of
from twentyone.texts import progress as say

_LOOKS = {
    "right": ("✓", style.BLUE),
    "wrong": ("✗", style.ORANGE),
    "error": ("!", style.INK),
    "blank": ("○", style.GREY),
    "not run": ("–", style.FAINT),
}
LESSON_FILES = (
    "01_should_i_draw",
    "02_how_many_rounds",
    "03_write_a_strategy",
    "04_is_this_game_fair",
    "05_bug_hunt",
    "06_luck_or_skill",
    "07_can_a_machine_learn_it",
    "08_what_is_the_dealer_hiding",
    "09_a_long_evening",
)
PAGE = 12.4, 6.5  # inches, which fill a projector of 1280 × 720
COLUMN, ROW, LONGEST_NAME = 2.1, 1.35, 15  # a square of the grid, and the room for a name, in the size of the type


def progress(
    table: pd.DataFrame,
    *,
    by: Literal["exercise", "file"] = "exercise",
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """Where is the class stuck, and who is?

    Parameters
    ----------
    table : DataFrame
        What `twentyone.exercises.progress` returned, or some of its rows.
    by : {"exercise", "file"}
        A bar for each exercise, which counts the notebooks; or a grid, with a row for each notebook and a column for
        each exercise. A row's name leaves out the lesson's own, so "Ann/05_bug_hunt.ipynb" is "Ann".
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import matplotlib.pyplot as plt, pandas as pd
    >>> table = pd.DataFrame({"file": ["Ann.ipynb", "Bo.ipynb"], "exercise": "1.1", "status": ["right", "error"]})
    >>> ax = t21.charts.progress(table, by="file")
    >>> ax.get_title()
    'Who is stuck, and where?'
    >>> plt.close(ax.figure)
    """
    one_of("exercise", "file")("by", by)
    columns = list(dict.fromkeys([by, "exercise", "status"]))
    read.require(table, "progress", "twentyone.exercises.progress(folder)", columns)
    for status in table["status"].unique():
        one_of(*_LOOKS)("status", status)
    return (_grid if by == "file" else _bars)(table, ax, chart_language(language), title)


def _bars(table: pd.DataFrame, ax: Axes | None, language: str, title: str | None) -> Axes:
    counts = pd.crosstab(table["exercise"], table["status"]).reindex(columns=list(_LOOKS), fill_value=0)
    rows = range(len(counts))
    ax = style.canvas(ax, style.HEADING + len(counts) * (0.55 if len(counts) < 10 else 0.28), grid="x")
    size = style.name_rows(ax, rows, [str(name) for name in counts.index])
    ends, key = counts.cumsum(axis=1), dict[str, Artist]()
    for status, (_, colour) in _LOOKS.items():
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


def _grid(table: pd.DataFrame, ax: Axes | None, language: str, title: str | None) -> Axes:
    """A long list goes on in a second block of rows, and a third, beside the first. One square is 1 by 1."""
    files, exercises = list(table["file"].unique()), sorted(table["exercise"].unique(), key=str)
    names = _short_names([str(file) for file in files])
    name_room = min(width("\n".join(names), 1), LONGEST_NAME)
    block = len(exercises) + (name_room + 1.6) / COLUMN  # its width, in squares
    few = len(files) <= 15 and len(exercises) <= 10
    ax = style.canvas(ax, *((style.HEADING + 0.3 * len(files), style.WIDTH) if few else PAGE[::-1]))
    wide, high = 0.96 * style.room(ax)[0], style.inner_height(ax) + 2 * style.size(ax)

    def type_for(rows: int) -> float:
        return min(style.size(ax), wide / (ceil(len(files) / rows) * block * COLUMN), high / ((rows + 1) * ROW))

    rows = max((ceil(len(files) / blocks) for blocks in range(1, 7)), key=type_for)
    em, blocks = type_for(rows), ceil(len(files) / rows)
    corners = {file: (place // rows * block, place % rows) for place, file in enumerate(files)}
    for (x, y), name in zip(corners.values(), names, strict=True):
        style.write(
            ax, wrap(name, (name_room + 0.01) * em, em, most_lines=1), (x - 0.5, y), (-5, 0), ha="right", size=em
        )
    for number in range(blocks):
        for column, exercise in enumerate(exercises):
            style.write(ax, str(exercise), (number * block + column, -1), (0, 0), ha="center", size=em)
    for file, exercise, status in zip(table["file"], table["exercise"], table["status"], strict=True):
        (x, y), (sign, colour) = corners[file], _LOOKS[status]
        x += exercises.index(exercise)
        ax.add_artist(Rectangle((x - 0.47, y - 0.45), 0.94, 0.9, color=colour, linewidth=0))
        style.write(ax, sign, (x, y), (0, 0), ha="center", size=em, weight="bold", color=style.ink_on(colour))
    left = len(exercises) - block - 0.5
    ax.set(
        xlim=(left, left + max(blocks * block, wide / (1.8 * COLUMN * em))),
        ylim=(rows - 0.5, -1.5),
        xticks=[],
        yticks=[],
    )
    ax.spines[:].set_visible(False)
    key = {f"{sign} {say.STATUSES[status](language)}": Patch(color=colour) for status, (sign, colour) in _LOOKS.items()}
    heading(ax, title, say.WHO(language), key=key)
    return ax


def _short_names(files: Sequence[str]) -> list[str]:
    """What tells the files apart: their paths, less any part that all of them have, and less the lesson's name."""
    paths = [re.sub(r"(?i)\.ipynb(\.\w+)?$", "", file).split("/") for file in files]
    common = set(paths[0]).intersection(*paths) if len(paths) > 1 else set()
    own = ["/".join(part for part in path if part not in common) for path in paths]
    short = [re.sub(rf"[ /_-]*({'|'.join(LESSON_FILES)})[ /_-]*", " ", name).strip() for name in own]
    return [
        name if name and short.count(name) == 1 else "/".join(path) for name, path in zip(short, paths, strict=True)
    ]
