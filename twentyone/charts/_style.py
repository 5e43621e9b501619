"""The one look that all the charts share: large type, few lines, and colours that colour-blind readers tell apart."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any, Literal

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import to_rgb
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from twentyone.charts._fonts import chart_language, lend_font
from twentyone.charts._words import width, wrap
from twentyone.helpers.checks import brief
from twentyone.texts import charts as say

# Okabe and Ito's palette. Blue is good for the player, and orange for the dealer.
BLUE, ORANGE, RED, GREEN, PINK, SKY = "#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#56B4E9"
INK, MUTED, GREY, FAINT = "#1F2328", "#59636E", "#B1B8C0", "#E6E9EC"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, MUTED)
MARKERS = "os^DvPX*"
LARGE, NORMAL, SMALL = 17, 13, 11  # points
WIDTH, HEIGHT = 9.0, 5.2  # inches
HEADING = 1.85  # inches that a chart of rows needs for its title and its scale
LABELS = 0.36  # the share of its width that their labels may take
MOST_LINES = 6  # of one label


def axes(
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
    language: str | None = None,
) -> Axes:
    """Empty Axes in the kit's style, for a plot of your own. Whatever is drawn on them may be labelled in Chinese."""
    chart_language(language)
    ax = canvas(ax, height=4.6, grid="y")
    name_axes(ax, xlabel, ylabel)
    heading(ax, title or "")
    return ax


def canvas(
    ax: Axes | None, height: float = HEIGHT, wide: float = WIDTH, grid: Literal["x", "y", "both"] | None = None
) -> Axes:
    """The given Axes, or those of a new figure, in the kit's style."""
    if ax is None:
        layout = ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.12)
        ax = plt.figure(figsize=(wide, height), layout=layout, facecolor="white").add_subplot()
    elif not isinstance(ax, Axes):
        raise TypeError(say.NOT_AXES(given=brief(ax)))
    ax.set_facecolor("white")
    ax.set_prop_cycle(color=SERIES)
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(which="both", color=GREY, labelcolor=INK, labelsize=NORMAL)
    for axis in ax.xaxis, ax.yaxis:
        axis.label.set(size=NORMAL, color=INK)
    ax.grid(False)
    if grid:
        ax.grid(True, axis=grid, color=FAINT)
    # Text may be added at any time, so the font is lent at the last moment: when the Axes are measured or drawn.
    for method in "get_tightbbox", "draw":
        setattr(ax, method, partial(_with_font, ax, getattr(type(ax), method)))
    return ax


def _with_font(ax: Axes, method: Callable[..., object], *args: object, **options: object) -> object:
    lend_font(ax.figure)
    return method(ax, *args, **options)


def room(ax: Axes) -> tuple[float, float]:
    """The width and the height, in points, of the part of the figure that these Axes and their labels have."""
    place = ax.get_subplotspec()
    if place is None:
        across, down = ax.get_position().size
    else:
        rows, columns = place.get_gridspec().get_geometry()
        across, down = len(place.colspan) / columns, len(place.rowspan) / rows
    box, points = ax.figure.bbox, 72 / ax.figure.dpi
    return across * box.width * points, down * box.height * points


def inner_width(ax: Axes) -> float:
    """About how many points are left to the right of the vertical axis."""
    labels = max((width(label.get_text(), NORMAL) for label in ax.get_yticklabels()), default=0)
    return max(room(ax)[0] - labels - (55 if ax.get_ylabel() else 30), 100)


def heading(ax: Axes, title: str, notes: Sequence[str] = (), key: Mapping[str, Artist] | None = None) -> None:
    """Stack a key, some notes and the title above the Axes. Call it last, when the labels have taken their room."""
    space, above = inner_width(ax), 8.0
    if key:
        labels = [wrap(label, space - 40, SMALL + 1, most_lines=1) for label in key]
        needs = [width(label, SMALL + 1) + 38 for label in labels]
        columns = len(key) if sum(needs) <= space else max(int(space // max(needs)), 1)
        legend = ax.legend(
            list(key.values()),
            ["?"] * len(key),  # matplotlib would drop a label that starts with an underscore
            loc="lower left",
            bbox_to_anchor=(0, 1),
            bbox_transform=ax.transAxes + ScaledTranslation(0, above / 72, ax.figure.dpi_scale_trans),
            ncols=columns,
            frameon=False,
            fontsize=SMALL + 1,
            borderpad=0,
            borderaxespad=0,
            handlelength=1.4,
            handletextpad=0.5,
            columnspacing=1.2,
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set(text=label, color=INK, parse_math=False)
        above += 19 * ceil(len(key) / columns) + 2
    if notes:
        note = _in_lines(notes, space)
        write(ax, note, (0, 1), (0, above), xycoords="axes fraction", va="bottom", size=SMALL, color=MUTED)
        above += 14.5 * len(note.splitlines()) + 8
    if title:
        title = wrap(title, space, LARGE)
        ax.set_title(title, x=0, y=1, ha="left", pad=above, size=LARGE, color=INK, parse_math=False)


def _in_lines(notes: Sequence[str], space: float) -> str:
    """Notes side by side, as far as they fit."""
    lines = [notes[0]]
    for note in notes[1:]:
        if width(both := f"{lines[-1]} · {note}", SMALL) <= space:
            lines[-1] = both
        else:
            lines.append(note)
    return "\n".join(wrap(line, space, SMALL) for line in lines)


def write(ax: Axes, text: str, at: tuple[float, float], shift: tuple[float, float] = (6, 0), **options: Any) -> None:
    """Words beside a point, shifted from it by so many points. A `$` in them is a dollar sign."""
    look: dict[str, Any] = {"size": NORMAL, "color": INK, "va": "center", "annotation_clip": False} | options
    ax.annotate(text, at, shift, textcoords="offset points", parse_math=False, **look)


def name_axes(ax: Axes, x: str | None = None, y: str | None = None) -> None:
    wide, high = room(ax)
    if x:
        ax.set_xlabel(wrap(x, 0.8 * wide, NORMAL), parse_math=False)
    if y:
        ax.set_ylabel(wrap(y, max(0.75 * high, 150), NORMAL), parse_math=False)


def row_height(labels: Sequence[str], least: float) -> float:
    """The inches that each row of a new figure needs, if no label is to touch the next."""
    lines = max(wrap(label, LABELS * WIDTH * 72, NORMAL, MOST_LINES).count("\n") + 1 for label in labels)
    return max(least, 0.25 * lines + 0.04)


def name_rows(ax: Axes, places: Sequence[float], labels: Sequence[str], most_lines: int = MOST_LINES) -> None:
    """Label rows that run down the page, in as many lines as they have room for."""
    wide, high = room(ax)
    lines = min(max(int((high - 72 * HEADING) / len(labels) / (1.2 * NORMAL)), 1), most_lines)
    fitted = [wrap(label, LABELS * wide, NORMAL, lines) for label in labels]
    ax.set_yticks(places, fitted, parse_math=False)
    ax.tick_params(axis="y", length=0, pad=8)
    ax.spines["left"].set_visible(False)


def fit_across(ax: Axes, low: float, high: float, labels: Sequence[str]) -> None:
    """Show from `low` to `high`, with room on the right for the labels that end the bars."""
    share = min((max(width(label, NORMAL) for label in labels) + 14) / inner_width(ax), 0.6)
    span = (high - low) or 0.01
    ax.set_xlim(low - 0.03 * span * (low != 0), low + span / (1 - share))


def percent_tick(share: float, _: object = None, signed: bool = False) -> str:
    return format(round(100 * share, 8), "+g" if signed and abs(share) > 1e-10 else "zg").replace("-", "−") + "%"


def in_percent(axis: Axis, signed: bool = False) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(partial(percent_tick, signed=signed)))


def colour_scale(ax: Axes, shades: ScalarMappable, label: str) -> Colorbar:
    scale = ax.figure.colorbar(shades, ax=ax, fraction=0.04, pad=0.02)
    scale.set_label(label, size=SMALL, color=INK)
    scale.ax.tick_params(color=GREY, labelcolor=INK, labelsize=SMALL)
    scale.ax.spines[:].set_visible(False)
    return scale


def ink_on(background: Any) -> str:
    """Whichever of dark and white reads better on a colour."""
    red, green, blue = to_rgb(background)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 else "white"


def symbol(linestyle: Literal["none", "-"] = "none", **look: Any) -> Line2D:
    """A mark for a key."""
    return Line2D([], [], linestyle=linestyle, **look)
