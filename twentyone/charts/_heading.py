"""What stands above a chart: its title, some notes and a key. `axes` is a chart with nothing else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.transforms import Affine2D, ScaledTranslation, Transform

from twentyone.charts import _style as style
from twentyone.charts._text import chart_language, lend_font, width, wrap


def axes(
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
    language: str | None = None,
) -> Axes:
    """Empty Axes in the kit's style, for a plot of your own. Whatever is drawn on them may be labelled in Chinese.

    Parameters
    ----------
    xlabel, ylabel : str, optional
        The names of the two scales.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.axes(title="Totals", xlabel="round")
    >>> lines = ax.plot(t21.sample("classic", rounds=20, rng=1)["player_total"])
    """
    chart_language(language)
    ax = style.canvas(ax, height=4.6, grid="y")
    style.name_axes(ax, xlabel, ylabel)
    heading(ax, title, "")
    return ax


def heading(
    ax: Axes,
    title: str | None,
    default: str,
    notes: Sequence[str] = (),
    key: Mapping[str, Artist] | None = None,
    raised: bool = False,
) -> None:
    """Stack them above the Axes or, if `raised`, a line higher. A title of "" leaves out the notes too."""
    small, large = style.size(ax, times=style.SMALL), style.size(ax, "axes.titlesize", 1.2)
    space, above, slide = style.room(ax)[0] - 2 * small, (0.7 + raised) * small, Affine2D()
    parts: list[Artist] = []
    widths = [0.0]

    def corner() -> Transform:
        return ax.transAxes + ScaledTranslation(0, above / 72, ax.figure.dpi_scale_trans) + slide

    if key:
        legend, wide, high = _key(ax, key, space, corner())
        parts, widths, above = [legend], [wide], above + high
    if notes and title != "":
        note = _in_lines(notes, space, small)
        parts += [ax.text(0, 1, note, transform=corner(), va="bottom", size=small, color=style.MUTED, parse_math=False)]
        widths, above = [*widths, width(note, small)], above + small * (1.32 * len(note.splitlines()) + 0.7)
    if title := wrap(default if title is None else title, space, large):
        ax.set_title(title, x=0, y=1, ha="left", pad=above, size=large, color=style.INK, parse_math=False)
        ax.title.set_transform(corner())
        widths.append(width(title, large))
    elif key:  # keeps the key's height free
        ax.text(0, 1, " ", transform=corner(), va="top", size=small)
    for part in parts:  # they must not narrow the Axes, and a layout has room for them under the title
        part.set_in_layout(ax.figure.figure.get_layout_engine() is None)
    ax.add_artist(style.BeforeDrawing(partial(_slide, ax, slide, max(widths) + small)))
    lend_font(ax.figure)


def _slide(ax: Axes, slide: Affine2D, wide: float) -> None:
    """A heading starts where the Axes do. One too wide for that slides left, over the labels."""
    slide.clear().translate(min(style.cell(ax).x1 - ax.bbox.x0 - wide * ax.figure.dpi / 72, 0), 0)


def _key(ax: Axes, key: Mapping[str, Artist], space: float, corner: Transform) -> tuple[Legend, float, float]:
    """A key in as many columns as fit, with its width and its height."""
    em = style.size(ax, "legend.fontsize", 0.92)
    labels = [wrap(label, space - 2 * em, em, most_lines=2) for label in key]
    for count in range(len(key), 0, -1):
        columns = ["\n".join(column) for column in np.array_split(labels, count)]
        if (wide := sum(width(column, em) + 2.9 * em for column in columns) - em) <= space:
            break
    legend = ax.legend(
        list(key.values()),
        ["?"] * len(key),  # matplotlib would drop a label that starts with an underscore
        loc="lower left",
        bbox_to_anchor=(0, 1),
        bbox_transform=corner,
        ncols=count,
        frameon=False,
        fontsize=em,
        borderpad=0,
        borderaxespad=0,
        labelspacing=0.3,
        handlelength=1.4,
        handletextpad=0.5,
        columnspacing=1,
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, color=style.INK, parse_math=False)
    return legend, wide, em * (0.3 + 1.42 * max(len(column.splitlines()) for column in columns))


def _in_lines(notes: Sequence[str], space: float, em: float) -> str:
    """Notes side by side, as far as they fit."""
    lines = [notes[0]]
    for note in notes[1:]:
        if width(both := f"{lines[-1]} · {note}", em) <= space:
            lines[-1] = both
        else:
            lines.append(note)
    return "\n".join(wrap(line, space, em) for line in lines)
