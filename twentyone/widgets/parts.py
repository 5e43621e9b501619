"""The frame that each of the kit's widgets stands in, and small parts. They work the same on ipywidgets 7.7 and 8."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from time import monotonic
from typing import Any, TypeAlias

import ipywidgets as widgets
from IPython.display import display
from markupsafe import Markup

from twentyone.helpers.markup import style_sheet, tag, warning
from twentyone.texts import language_of, speaking
from twentyone.texts import panel as say

Act: TypeAlias = Callable[..., None]  # a frame's `_act`

DOUBLE_CLICK = 0.5  # the most seconds between its two halves, as Windows has it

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


def mark(widget: Any, name: str, marked: bool) -> None:
    """Give a widget a class from style.css, or take it away."""
    (widget.add_class if marked else widget.remove_class)(f"t21-{name}")


def tick_box(words: str, ticked: bool = False) -> Any:
    return styled(widgets.Checkbox(ticked, description=words, indent=False), "tick")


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


class Button(widgets.Button):  # type: ignore[misc]
    """Calls `action(*details)`, and only once for a double click. A program's `click()` always works.

    A button that hides itself names its `successor`, which then gets the keyboard's focus. ipywidgets 7 cannot do that.
    """

    # The button of the page that was pressed last, with its successor, and when.
    _just_pressed: tuple[str, ...] = ()
    _pressed_at = 0.0

    def __init__(self, words: str, action: Callable[..., None], *details: object) -> None:
        super().__init__(description=words)
        self.successor: Button | None = None
        self.on_click(lambda _: action(*details))

    def enable(self, enabled: bool) -> None:
        """A disabled button drops the focus, so the one just pressed is only spent: it looks disabled, and is deaf."""
        spent = not enabled and self.model_id in Button._just_pressed[:1]
        self.disabled = not (enabled or spent)
        mark(self, "spent", spent)

    def _handle_button_msg(self, *message: Any) -> None:
        again = self.model_id in Button._just_pressed and monotonic() - Button._pressed_at <= DOUBLE_CLICK
        if again or "t21-spent" in self._dom_classes:
            return
        Button._just_pressed = tuple(each.model_id for each in (self, self.successor) if each)
        super()._handle_button_msg(*message)
        Button._pressed_at = monotonic()  # the second half may have waited behind a slow action
        if self.successor and hasattr(self, "focus"):
            self.successor.focus()


class Frame(widgets.VBox):  # type: ignore[misc]
    """A column of parts, with the kit's styles, that closes as one.

    Every control calls `_act`, and a thread calls `_redraw`. Both end in `_draw`, which each widget has of its own.
    """

    _still: Mapping[str, str] = {}  # by MIME type, what stands in for the widget where there are no widgets
    _not_running = say.NOT_RUNNING  # what shows once its kernel has gone

    def __init__(self, *parts: Any) -> None:
        self._language, self._lock = language_of(), threading.RLock()
        self._busy = False  # a control that moves meanwhile was set by the widget itself, and not by the user
        sheet = page("sheet")
        super().__init__([sheet, styled(box("body", *parts), "table")])
        hide_line = f".t21-{self.model_id} {{ display: none; }}"
        sheet.value = tag("style", style_sheet("twentyone.table"), style_sheet("twentyone.widgets"), hide_line)
        for name in ("t21-panel", "tex2jax_ignore", "mathjax_ignore"):
            self.add_class(name)

    def close(self) -> None:
        with self._lock:
            close_all(self)

    @cached_property
    def _alert(self) -> Any:
        """The part that says what came of the last action."""
        return page("alert")

    def _act(self, action: Callable[..., None], *details: object) -> None:
        """Do what the user asked, one thing at a time and in the widget's language."""
        with self._lock, speaking(self._language):
            if not self._busy:
                self._alert.value = ""
                self._try(action, *details)
                self._redraw()
                self._start_work()

    def _redraw(self) -> None:
        with self._lock, speaking(self._language):
            if not self._busy and self.comm is not None:  # it is still open
                self._try(self._draw)

    def _try(self, action: Callable[..., None], *details: object) -> None:
        """Jupyter would hide an error in a callback, so the widget shows it."""
        self._busy = True
        try:
            action(*details)
        except Exception as problem:
            self._alert.value = warning(self._explain(problem))
        finally:
            self._busy = False

    def _explain(self, problem: Exception) -> str:
        return str(problem)

    def _draw(self) -> None:
        raise NotImplementedError

    def _start_work(self) -> None:
        """Begin any long work that an action calls for."""

    def _ipython_display_(self) -> None:
        """The widget, and under it a line that shows only once the widget is gone."""
        line, alive = self._not_running(self._language), self.comm is not None
        if alive:
            view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
            _display({"text/plain": repr(self), **self._still, "application/vnd.jupyter.widget-view+json": view})
        _display({"text/html": str(_NOT_RUNNING.format(line=line, id=self.model_id if alive else "closed"))})


def _display(data: dict[str, Any]) -> None:
    display(data, raw=True)  # type: ignore[no-untyped-call]
