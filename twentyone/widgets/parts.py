"""Small helpers for widgets, which work the same on ipywidgets 7.7 and 8."""

from collections.abc import Callable
from typing import Any, TypeAlias

import ipywidgets as widgets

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
