"""Small helpers for widgets, which work the same on ipywidgets 7.7 and 8."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import ipywidgets as widgets

from twentyone.table.markup import style_sheet, tag
from twentyone.texts import language_of

# Runs an action for the user: one at a time, in the panel's language, with any error shown, and then a redraw.
Act: TypeAlias = Callable[[Callable[[], None]], None]


def styled(widget: Any, *classes: str) -> Any:
    """The widget, with classes from style.css."""
    for name in classes:
        widget.add_class(f"t21-{name}")
    return widget


def box(name: str, *children: Any) -> Any:
    return styled(widgets.Box(children), name)


def page(name: str) -> Any:
    """A place for HTML."""
    return styled(widgets.HTML(), name)


def show(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def close_all(*parts: Any) -> None:
    """Close widgets and all that they hold. ipywidgets keeps any widget that is left open, and so all that it calls."""
    for widget in [each for part in parts for each in _with_its_parts(part)]:
        widget.unobserve_all()
        widgets.Widget.close(widget)


def _with_its_parts(widget: Any) -> Iterator[Any]:
    yield widget
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, widgets.Widget):
            yield from _with_its_parts(part)


class Frame(widgets.VBox):  # type: ignore[misc]
    """The outside of each of the kit's widgets: a column of parts, with the kit's styles, that closes as one."""

    def __init__(self, *parts: Any) -> None:
        self._language = language_of()
        sheet = page("sheet")
        sheet.value = tag("style", style_sheet(), style_sheet("twentyone.widgets"))
        super().__init__([sheet, styled(box("body", *parts), "table")])
        for name in ("t21-panel", "tex2jax_ignore", "mathjax_ignore"):
            self.add_class(name)

    def close(self) -> None:
        close_all(self)
