"""Empty Axes for a plot of one's own."""

from matplotlib.axes import Axes

from twentyone.charts import _style as style
from twentyone.charts._fonts import chart_language
from twentyone.charts._heading import heading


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
    ax = style.canvas(ax, height=4.6, grid="y")
    style.name_axes(ax, xlabel, ylabel)
    heading(ax, title, "")
    return ax
