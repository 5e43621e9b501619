"""Small helpers for widgets, which work the same on ipywidgets 7.7 and 8."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import ipywidgets as widgets
from IPython.display import display
from markupsafe import Markup

from twentyone.table.markup import style_sheet, tag
from twentyone.texts import language_of
from twentyone.texts import panel as say

# Runs an action for the user: one at a time, in the panel's language, with any error shown, and then a redraw.
Act: TypeAlias = Callable[[Callable[[], None]], None]

# A saved notebook keeps a widget's id, and nothing of the widget, so JupyterLab reopens it with an error in its place.
# This style hides that error, and puts the line in place of any other widget's. A live widget hides its own line.
_NOT_RUNNING = Markup("""<style>
.jp-OutputArea-output.jupyter-widgets:not(:has(*)) {{ visibility: hidden; font-size: 0; }}
.jp-OutputArea-child:not(:has(+ * .t21-stopped)) > .jp-OutputArea-output.jupyter-widgets:not(:has(*))::before {{
  content: "{line}"; visibility: visible; display: block;
}}
.t21-stopped, .jp-OutputArea-output.jupyter-widgets::before {{
  padding: .4em .8em; border-left: 4px solid #9aa0a8; background: #8882; font: 14px/1.5 system-ui;
}}
.jp-OutputArea-child:has(.jupyter-widgets-disconnected) + * .t21-stopped {{ display: block; }}
</style><p class="t21-stopped t21-{id}">{line}</p>""")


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
        super().__init__([sheet, styled(box("body", *parts), "table")])
        hide_line = f".t21-{self.model_id} {{ display: none; }}"
        sheet.value = tag("style", style_sheet(), style_sheet("twentyone.widgets"), hide_line)
        for name in ("t21-panel", "tex2jax_ignore", "mathjax_ignore"):
            self.add_class(name)

    def close(self) -> None:
        close_all(self)

    def _ipython_display_(self) -> None:
        """The widget, and under it a line that shows only once the widget is gone."""
        line, alive = say.NOT_RUNNING(self._language), self.comm is not None
        if alive:
            view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
            _display({"text/plain": repr(self), "application/vnd.jupyter.widget-view+json": view})
        _display({"text/html": str(_NOT_RUNNING.format(line=line, id=self.model_id if alive else "closed"))})


def _display(data: dict[str, Any]) -> None:
    display(data, raw=True)  # type: ignore[no-untyped-call]
