"""What the two lessons with no code share: their steps on the page, and the list of the folder's classes."""

import base64
import io
import re
import time
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display
from markupsafe import Markup

from twentyone.helpers.checks import where
from twentyone.helpers.markup import tag
from twentyone.helpers.typed import tidy
from twentyone.texts import room as say
from twentyone.widgets.parts import Button, Frame, box, close_all, page, styled

EXPLANATION = where(lambda text: isinstance(text, str), str, say.SOME_TEXT)
_STYLE = Markup(files("twentyone.widgets").joinpath("steps.css").read_text(encoding="utf-8"))


class Step(Frame):
    """All that one step shows, with its explanation folded beneath it.

    A notebook keeps its charts and its opened folds from class to class. As parts of a widget, they can be taken back.
    """

    _not_running = say.RUN_THIS_STEP  # and not the cells above, which would take the class through them again

    def __init__(self, *parts: Any, explanation: str = "", chart: bool = False) -> None:
        """With `chart`, the step takes pyplot's current figure."""
        sheet, self._fold = page("sheet"), page("fold")
        sheet.value = tag("style", _STYLE)
        if chart:
            self._still = {"image/png": _take_figure()}
            picture = tag("img", src=f"data:image/png;base64,{self._still['image/png']}", alt=say.A_CHART())
            parts = (*parts, widgets.HTML(picture))
        self.parts, self._explanation = box("lesson", *parts), explanation
        super().__init__(sheet, self.parts, self._fold)
        styled(self, "step")
        self.fold()

    def fold(self) -> None:
        self._fold.value = ""  # the page then draws it afresh, and closed
        if self._explanation:
            paragraphs = map(_with_bold, self._explanation.split("\n\n"))
            self._fold.value = tag("details", tag("summary", say.READ_ON(self._language)), *paragraphs)

    def clear(self) -> None:
        """Take back all that was shown to another class."""
        before, self.parts.children = self.parts.children, [widgets.HTML(tag("p.quiet", say.RUN_THIS_STEP()))]
        close_all(*before)
        self._explanation = ""

    def __repr__(self) -> str:
        return say.TITLE(self._language)


class Steps:
    """A lesson's steps that are on show. Those after `first_of_a_class` belong to the class that they were run for."""

    def __init__(self, first_of_a_class: int) -> None:
        self.shown: dict[int, Step] = {}
        self._first = first_of_a_class

    def show(self, number: int, step: Step) -> None:
        if number in self.shown:
            self.shown[number].close()
        self.shown[number] = step
        display(step)  # type: ignore[no-untyped-call]

    def redraw(self) -> None:
        for step in self.shown.values():
            _redraw_all(step.parts)

    def hide_answers(self) -> None:
        """For another class."""
        for number, step in self.shown.items():
            if number > self._first:
                step.clear()
            step.fold()
            for part in step.parts.children:
                if isinstance(part, ClassList):
                    part.go_to_current()


class Listed(NamedTuple):
    """One class in the list."""

    name: str
    began: float
    size: str

    @property
    def label(self) -> str:
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.began))
        return " · ".join(filter(None, [self.name, date, self.size]))


class Classes(Protocol):
    """What a lesson knows of its folder's classes, and does with them. Each is known by its file."""

    current: Path | None  # the one that the steps show

    def listed(self) -> dict[Path, Listed]:
        """The classes that the teacher can choose from."""

    def rename(self, path: Path, name: str) -> None:
        """Keep a name, such as "7B", in a class's file. The file's own name stays."""

    def look_at(self, path: Path) -> Frame:
        """A class's results, with its download. This changes no file."""

    def start_new(self) -> None:
        """Put the current class away, and hide every answer again."""

    def carry_on(self, path: Path) -> None:
        """Make this the current class, and let it take new pupils or tallies."""

    def is_under_way(self, path: Path) -> bool:
        """Whether there is no need to say that this class carries on."""


class ClassList(Frame):
    """The folder's classes, latest first. The name and all buttons but the first are for the one that is chosen."""

    def __init__(self, classes: Classes) -> None:
        self._classes, self._wants_current = classes, True
        self.menu = widgets.Select(description=say.CLASSES(), rows=4)
        self.name = widgets.Text(description=say.CLASS_NAME(), continuous_update=False)
        self.new = Button(say.START_A_CLASS(), self._act, classes.start_new)
        self.carry_on = Button(say.CARRY_ON(), self._act, lambda: classes.carry_on(Path(self.menu.value)))
        self.look = Button(say.LOOK(), self._act, lambda: self._show(classes.look_at(Path(self.menu.value))))
        self.stop = Button(say.STOP_LOOKING(), self._act, self._show)
        self.pane = box("lesson")
        buttons = self.new, self.carry_on, self.look, self.stop
        fields = box("field", self.menu), box("field", self.name)
        super().__init__(box("classes", *fields, *buttons), self._alert, self.pane)
        self.menu.observe(lambda _: self._act(self._show), "value")
        self.name.observe(lambda change: self._act(self._rename, change.new), "value")
        self._redraw()

    def go_to_current(self) -> None:
        self._wants_current = True
        self._show()

    def _rename(self, typed: str) -> None:
        self._classes.rename(Path(self.menu.value), tidy(typed))

    def _show(self, *pane: Frame) -> None:
        before, self.pane.children = self.pane.children, pane
        close_all(*before)

    def _draw(self) -> None:
        current, listed = self._classes.current, self._classes.listed()
        latest_first = sorted(listed, key=lambda path: -listed[path].began)
        offer(self.menu, {str(path): "▶ " * (path == current) + listed[path].label for path in latest_first})
        if self._wants_current and current in listed:
            self.menu.value, self._wants_current = str(current), False
        chosen = Path(self.menu.value or "")
        self.name.value = listed[chosen].name if chosen in listed else ""
        self.name.disabled = chosen not in listed
        self.look.enable(chosen in listed and not self.pane.children)
        self.carry_on.enable(chosen in listed and not self._classes.is_under_way(chosen))
        self.stop.enable(bool(self.pane.children))
        _redraw_all(self.pane)


def offer(menu: Any, labels: dict[str, str]) -> None:
    """Change a menu's entries, and keep the one that is chosen."""
    options, chosen = tuple((label, value) for value, label in labels.items()), menu.value
    if options != menu.options:
        menu.options = options
        menu.value = chosen if chosen in labels else next(iter(labels), None)


def download_link(words: str, name: str, csv: bytes) -> Markup:
    """The file is inside the link, so it needs no room to serve it."""
    address = f"data:text/csv;charset=utf-8;base64,{base64.b64encode(csv).decode()}"
    return tag("a.download", words, download="-".join(re.findall(r"\w+", name) or ["class"]) + ".csv", href=address)


def _redraw_all(parts: Any) -> None:
    for part in parts.children:
        if isinstance(part, Frame):
            part._redraw()


def _with_bold(paragraph: str) -> Markup:
    """Whatever stands between two pairs of stars is bold."""
    return tag("p", *(tag("b", part) if place % 2 else part for place, part in enumerate(paragraph.split("**"))))


def _take_figure() -> str:
    """pyplot's current figure, as a PNG in base 64."""
    plt.gcf().savefig(png := io.BytesIO(), format="png", bbox_inches="tight")
    plt.close()
    return base64.b64encode(png.getvalue()).decode()
