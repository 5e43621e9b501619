"""The one look that all the charts share: large type, few lines, and colours that colour-blind readers tell apart."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Literal

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, StrMethodFormatter
from matplotlib.transforms import Bbox, BboxTransform, ScaledTranslation

from twentyone.charts._text import lend_font, width, wrap
from twentyone.helpers.checks import brief
from twentyone.texts import charts as say

# Okabe and Ito's palette. Blue is good for the player, and orange for the dealer.
BLUE, ORANGE, RED, GREEN, PINK, SKY = "#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#56B4E9"
INK, MUTED, GREY, FAINT = "#1F2328", "#59636E", "#B1B8C0", "#E6E9EC"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, MUTED)
MARKERS = "os^DvPX*"
NORMAL = 13  # points: type for a projector. Every length here is for that type, and shrinks or grows with it.
SMALL = 0.87  # of the type, for notes
WIDTH, HEIGHT = 9.0, 5.2  # inches
HEADING = 1.85  # inches that a chart of rows needs for its title and its scale
LABELS = 0.36  # the share of its width that their labels may take
MOST_LINES = 6  # of one label


def canvas(
    ax: Axes | None, height: float = HEIGHT, wide: float = WIDTH, grid: Literal["x", "y", "both"] | None = None
) -> Axes:
    """The given Axes, or those of a new figure, in the kit's style."""
    if ax is None:
        times = mpl.rcParams["font.size"] / NORMAL if _chosen("font.size") else 1
        usual = wide <= WIDTH and height <= 7  # a chart of many rows or columns takes the room that it needs
        inches = None if usual and _chosen("figure.figsize") else (times * wide, times * height)
        layout = ConstrainedLayoutEngine(w_pad=0.12 * times, h_pad=0.12 * times)
        ax = plt.figure(figsize=inches, layout=layout, facecolor="white").add_subplot()
    elif not isinstance(ax, Axes):
        raise TypeError(say.NOT_AXES(given=brief(ax)))
    ax.set_facecolor("white")
    ax.set_prop_cycle(color=SERIES)
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    for axis, ticks in (ax.xaxis, "xtick.labelsize"), (ax.yaxis, "ytick.labelsize"):
        axis.set_tick_params(which="both", color=GREY, labelcolor=INK, labelsize=size(ax, ticks))
        axis.label.set(size=size(ax, "axes.labelsize"), color=INK)
    ax.grid(False)
    if grid:
        ax.grid(True, axis=grid, color=FAINT)
    lend_font(ax)
    ax.figure.add_artist(Backing(ax))
    ax.add_artist(BeforeDrawing(partial(lend_font, ax.figure)))  # for the text that is added later
    return ax


class BeforeDrawing(Artist):
    """It shows nothing, but does a job whenever its Axes are measured or drawn, ahead of all else in them."""

    def __init__(self, job: Callable[[], object]) -> None:
        super().__init__()
        self.job = job
        self.set(zorder=-np.inf, clip_on=False)

    def draw(self, renderer: object) -> None:
        self.job()

    def get_tightbbox(self, renderer: object = None) -> None:
        self.job()


class Backing(Artist):
    """On a dark figure, a white card behind a chart and all its words."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.ax = ax
        self.set(zorder=-np.inf, in_layout=False)

    def draw(self, renderer: Any) -> None:
        figure = self.ax.figure.figure
        dark = to_rgba(figure.get_facecolor())[3] and ink_on(figure.get_facecolor()) != INK  # `savefig` may change it
        if dark and self.ax in figure.axes and (box := self.ax.get_tightbbox(renderer)):
            texts = [text.get_window_extent(renderer) for text in self.ax.texts]  # a layout leaves some out
            box = Bbox.union([box, *texts, *map(Legend.get_window_extent, self.ax.findobj(Legend))])
            box = box.padded(figure.dpi / 16)
            Rectangle(box.p0, box.width, box.height, color="white", figure=figure).draw(renderer)


def _chosen(setting: Any) -> bool:
    """Whether the user has changed one of matplotlib's settings."""
    return bool(mpl.rcParams[setting] != mpl.rcParamsDefault[setting])


def size(ax: Axes, setting: Any = "font.size", times: float = 1) -> float:
    """The points of some kind of text: as the user has set them, or else as large as suits the room."""
    if setting != "font.size" and _chosen(setting):
        return FontProperties(size=mpl.rcParams[setting]).get_size_in_points()
    return times * float(mpl.rcParams["font.size"] if _chosen("font.size") else min(max(room(ax)[0] / 36, 8), NORMAL))


def zoom(ax: Axes) -> float:
    return size(ax) / NORMAL


def cell(ax: Axes) -> Bbox:
    """The part of the figure that these Axes and their labels have, in pixels."""
    if (place := ax.get_subplotspec()) is None:
        return ax.bbox
    top, figure = place.get_topmost_subplotspec(), ax.figure.figure
    grid = top.get_gridspec()
    ratios: Any = grid.get_width_ratios(), grid.get_height_ratios()
    x, y = (np.cumsum([0, *each]) / sum(each) for each in ratios)
    share = Bbox([[x[top.colspan.start], 1 - y[top.rowspan.stop]], [x[top.colspan.stop], 1 - y[top.rowspan.start]]])
    if place is not top:  # a grid inside a grid
        share = place.get_position(figure).transformed(BboxTransform(top.get_position(figure), share))
    return share.transformed(ax.figure.transSubfigure)


def room(ax: Axes) -> tuple[float, float]:
    """The width and the height of that part, in points."""
    box, points = cell(ax), 72 / ax.figure.dpi
    return round(box.width * points, 3), round(box.height * points, 3)


def halves(ax: Axes) -> list[Axes]:
    """These Axes in the left of their room, and new ones on the same scale in the right, if there is room for both."""
    if (place := ax.get_subplotspec()) is None or room(ax)[0] < 50 * size(ax):
        return [ax]
    grid = place.subgridspec(1, 2, wspace=0.06)
    ax.set_subplotspec(grid[0])
    return [ax, ax.figure.add_subplot(grid[1], sharex=ax)]


def inner_width(ax: Axes) -> float:
    """About how many points are left to the right of the vertical axis."""
    labels = max((width(each.get_text(), float(each.get_fontsize())) for each in ax.get_yticklabels()), default=0)
    place = ax.get_subplotspec()
    if place and place.get_gridspec().nrows > 1:  # a chart above or below may have longer ones
        labels = max(labels, 0.9 * LABELS * room(ax)[0])
    return max(room(ax)[0] - labels - zoom(ax) * (55 if ax.get_ylabel() else 30), 100)


def inner_height(ax: Axes) -> float:
    return max(room(ax)[1] - 72 * HEADING * zoom(ax), 0.4 * room(ax)[1])


def write(ax: Axes, text: str, at: tuple[float, float], shift: tuple[float, float] = (6, 0), **options: Any) -> None:
    """Words beside a point, and shifted from it. A `$` in them is a dollar sign."""
    em = size(ax)
    look: dict[str, Any] = {"size": em, "color": INK, "va": "center", "annotation_clip": False} | options
    points = (shift[0] * em / NORMAL, shift[1] * em / NORMAL)
    ax.annotate(text, at, points, textcoords="offset points", parse_math=False, **look)


def name_axes(ax: Axes, x: str | None = None, y: str | None = None) -> None:
    (wide, high), em = room(ax), size(ax, "axes.labelsize")
    if x:
        ax.set_xlabel(wrap(x, 0.8 * wide, em), parse_math=False)
    if y:
        ax.set_ylabel(wrap(y, max(0.7 * high, 12 * em), em), parse_math=False)


def row_height(labels: Sequence[str], least: float, share: float = LABELS) -> float:
    """The inches that each row of a new figure needs, if no label is to touch the next."""
    lines = max(wrap(label, share * WIDTH * 72, NORMAL, MOST_LINES).count("\n") + 1 for label in labels)
    return max(least, 0.25 * lines + 0.04)


def row_type(ax: Axes, rows: float, setting: str = "font.size") -> float:
    """The size of type for so many rows, which is smaller than usual only if they would touch."""
    return min(size(ax, setting), max(0.86 * inner_height(ax) / rows, 5))


def name_rows(
    ax: Axes, places: Sequence[float], labels: Sequence[str], most_lines: int = MOST_LINES, rows: int | None = None
) -> float:
    """Label rows that run down the page, in as many lines as they have room for. Return the size of their type."""
    em = row_type(ax, rows or len(labels), "ytick.labelsize")
    lines = min(max(int(inner_height(ax) / len(labels) / (1.2 * em)), 1), most_lines)
    ax.set_yticks(places, [wrap(label, LABELS * room(ax)[0], em, lines) for label in labels], parse_math=False)
    ax.tick_params(axis="y", length=0, pad=0.6 * em, labelsize=em)
    ax.spines["left"].set_visible(False)
    return em


def beside_rows(ax: Axes, columns: Mapping[str, Sequence[str]], em: float) -> float:
    """Write columns of figures, under their headings, to the right of the rows. Return the points that they take."""
    taken = 0.0
    for name, cells in columns.items():
        taken += max(width(name, SMALL * em), width("\n".join(cells), em)) + 0.6 * em
        shift = (taken / zoom(ax), 0)
        write(ax, name, (1, 1), shift, xycoords="axes fraction", ha="right", va="bottom", size=SMALL * em, color=MUTED)
        for row, cell in enumerate(cells):
            write(ax, cell, (1, row), shift, xycoords=ax.get_yaxis_transform(), ha="right", size=em)
    return taken


def before_rows(ax: Axes, columns: Sequence[tuple[str, Sequence[str]]], em: float, share: float) -> float:
    """Write columns of words, under their headings, to the left of the rows. Return the points that they take.

    Rows that agree in a column, and in all those before it, share one cell and are ruled off from the others.
    """
    needs = np.array(
        [max(width("\n".join(cells), 1), min(width(name, 1) / 2 + 1.5, 7) * SMALL) for name, cells in columns]
    )
    most, rows = share * room(ax)[0], len(columns[0][1])
    em = max(min(em, most / (needs + 0.5).sum()), 0.7 * em)
    spaces = (needs + 0.5) * min(em, most / (needs + 0.5).sum())
    names = [wrap(name, space - 0.3 * em, SMALL * em, 3) for (name, _), space in zip(columns, spaces, strict=True)]
    above = 1.3 * SMALL * em * max(name.count("\n") + 1 for name in names) + 0.3 * em
    high = max((inner_height(ax) + 2 * em - above) / rows, em)  # of a row
    ax.set_ylim(rows - 0.5, -0.5 - above / high)
    for place, (name, space) in enumerate(zip(names, spaces, strict=True)):
        start = ax.get_yaxis_transform() + ScaledTranslation(-spaces[place:].sum() / 72, 0, ax.figure.dpi_scale_trans)
        first, middle = 0, space / 2 / zoom(ax)
        write(ax, name, (0, -0.5), (middle, 4), size=SMALL * em, xycoords=start, ha="center", va="bottom")
        for (*_, cell), alike in groupby(zip(*(cells for _, cells in columns[: place + 1]), strict=True)):
            size = len(list(alike))
            text = wrap(cell, space - 0.2 * em, em, max(int(size * high / (1.15 * em)), 1))
            write(ax, text, (0, first + size / 2 - 0.5), (middle, 0), size=em, xycoords=start, ha="center")
            if not first or place < len(names) - 1:
                look = {"arrowstyle": "-", "color": GREY if place else MUTED, "shrinkA": 0, "shrinkB": 0}
                ends: dict[str, Any] = {"xycoords": ax.get_yaxis_transform(), "textcoords": start}
                ax.annotate("", (1, first - 0.5), (0, first - 0.5), arrowprops=look, zorder=3 - place, **ends)
            first += size
    return float(spaces.sum())


def fit_across(ax: Axes, low: float, high: float, labels: Sequence[str]) -> None:
    """Show from `low` to `high`, with room on the right for the labels that end the bars."""
    share = min((width("\n".join(labels), size(ax)) + size(ax)) / inner_width(ax), 0.7)
    span = (high - low) or 0.01
    ax.set_xlim(low - 0.03 * span * (low != 0), low + span / (1 - share))


def count_rounds(ax: Axes, logarithmic: bool) -> None:
    if logarithmic:
        ax.set_xscale("log")
        ax.xaxis.set_minor_formatter(NullFormatter())
    else:
        ax.locator_params(axis="x", integer=True, min_n_ticks=1, nbins=6)
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def percent_tick(share: float, _: object = None, signed: bool = False) -> str:
    return format(round(100 * share, 8), "+g" if signed and abs(share) > 1e-10 else "zg").replace("-", "−") + "%"


class _Ticks(MaxNLocator):
    """As many as fit. Matplotlib's own count supposes labels shorter than "+100%"."""

    def __call__(self) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        self.set_params(nbins=min(max(int(self.axis.get_tick_space() * 0.7), 1), 9))
        return super().__call__()


def in_percent(axis: Axis, signed: bool = False) -> None:
    axis.set_major_locator(_Ticks(steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(partial(percent_tick, signed=signed)))


def percent_across(ax: Axes, name: str, signed: bool = False) -> None:
    """The scale under a chart of bars."""
    in_percent(ax.xaxis, signed)
    name_axes(ax, name)


def colour_scale(ax: Axes, shades: ScalarMappable, label: str) -> Colorbar:
    scale = ax.figure.colorbar(shades, cax=ax.inset_axes((1.025, 0, 0.025, 1)))
    scale.set_label(label, size=size(ax, times=SMALL), color=INK)
    scale.ax.tick_params(color=GREY, labelcolor=INK, labelsize=size(ax, times=SMALL))
    scale.ax.spines[:].set_visible(False)
    return scale


def ink_on(background: Any) -> str:
    """Whichever of dark and white reads better on a colour."""
    red, green, blue = to_rgb(background)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 else "white"


def symbol(linestyle: Literal["none", "-"] = "none", **look: Any) -> Line2D:
    """A mark for a key."""
    return Line2D([], [], linestyle=linestyle, **look)
