"""The board and the teacher's controls as widgets. Only the board is redrawn, so nothing that is typed is lost."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from twentyone.classroom import controls
from twentyone.classroom.board import EVERY, Board
from twentyone.classroom.drawing import styles
from twentyone.classroom.lesson import Lesson
from twentyone.helpers.markup import join, tag, warning
from twentyone.texts import Text, panel, speaking
from twentyone.texts import room as say
from twentyone.widgets.parts import Frame, box, page, show


class Face(Frame):
    def __init__(self, lesson: Lesson, board: Board, link: Callable[..., str], let_phones_in: Callable[[], None]):
        self._lesson, self._board, self._link = lesson, board, link
        self._lock, self._stopped = threading.RLock(), threading.Event()
        self._drawing = False  # a control that `_draw` moves is no order from the teacher
        self._rounds = None  # as last drawn
        self.screen, self.answer, self.links, sheet = page("note"), page("note"), page("note"), page("sheet")
        sheet.value = tag("style", styles("board"))
        self.let_in = self._button(say.LET_PHONES_IN, let_phones_in)
        self.let_in.add_class("t21-start")
        self.drawers = {"game": self._game_drawer(), "pupils": self._pupils_drawer()}
        self.desk = box("lesson", *self._switches(), *self.drawers.values())
        super().__init__(sheet, self.screen, self.answer, self.desk, self.links)
        self._open_drawer(None)
        self._draw()
        if not lesson.store.closed:
            threading.Thread(target=self._keep_drawing, daemon=True).start()

    def stop(self) -> None:
        """The room has closed. Its last board stays."""
        self._stopped.set()
        self._draw()

    def _switches(self) -> list[Any]:
        self.switches = {name: self._button(words[0], self._flip, name) for name, words in say.SWITCHES.items()}
        tabs = [self._button(words, self._open_drawer, name) for name, words in say.DRAWERS.items()]
        self.settings = {
            "show": widgets.Dropdown(description=say.SHOW(), options=_options(say.VIEWS)),
            "coach": widgets.Dropdown(description=panel.COACH(), options=_options(panel.COACH_MODES)),
            "rounds": widgets.Text(description=say.ROUNDS_EACH(), placeholder=say.NO_LIMIT(), continuous_update=False),
        }
        for name, control in self.settings.items():
            control.observe(lambda change, name=name: self._act(self._order, name, change["new"]), "value")
        return [box("desk", self.let_in, *self.settings.values(), *self.switches.values(), *tabs)]

    def _game_drawer(self) -> Any:
        self.offered = widgets.Dropdown(description=say.RULES())
        self.typed = widgets.Textarea(placeholder=say.OR_TYPE_RULES(), rows=3, layout={"width": "100%"})
        return box("drawer", _fields(self.offered), self.typed, self._button(say.START_GAME, self._new_game))

    def _pupils_drawer(self) -> Any:
        self.pupil, self.name = (
            widgets.Dropdown(description=say.WHICH_PUPIL()),
            widgets.Text(description=say.NEW_NAME()),
        )
        self.sure = widgets.Checkbox(description=say.SURE(), indent=False)
        note = widgets.HTML(tag("p.quiet", say.ABOUT_FREEING()))
        manage = [self._button(words, self._manage, action) for action, words in say.MANAGE.items()]
        rehearse = [self._button(words, self._order, "rehearse", value) for value, words in say.REHEARSE.items()]
        return box(
            "drawer", _fields(self.pupil, self.name), box("tabs", *manage, self.sure), note, box("tabs", *rehearse)
        )

    def _button(self, words: Text, action: Callable[..., None], *arguments: object) -> Any:
        button = widgets.Button(description=words())
        button.on_click(lambda _: self._act(action, *arguments))
        return button

    # What the controls do

    def _act(self, action: Callable[..., None], *arguments: object) -> None:
        with self._lock, speaking(self._language):
            if self._drawing:
                return
            self.answer.value = ""
            try:
                action(*arguments)
            except (ValueError, OSError) as problem:
                self.answer.value = warning(str(problem))
            self._draw()

    def _order(self, action: str, value: str, **more: str) -> None:
        if done := controls.act(self._lesson, {"do": action, "value": value, **more}):
            self.answer.value = tag("p", done, role="status")

    def _flip(self, name: str) -> None:
        self._order(name, "no" if self._lesson.settings[name] else "yes")

    def _open_drawer(self, wanted: str | None) -> None:
        for name, drawer in self.drawers.items():
            show(drawer, name == wanted and drawer.layout.display == "none")

    def _new_game(self) -> None:
        if self.drawers["game"].layout.display != "none":  # or this is the second half of a double click
            self._order(
                "new_game", self.offered.value, typed=self.typed.value, game=str(self._lesson.games()[-1].number)
            )
            self.typed.value = ""
            self._open_drawer(None)

    def _manage(self, action: str) -> None:
        self._order(action, self.name.value, pupil=self.pupil.value or "", sure="yes" * self.sure.value)
        self.name.value, self.sure.value = "", False

    # Drawing

    def _keep_drawing(self) -> None:
        while not self._stopped.wait(EVERY):
            self._draw()

    def _draw(self) -> None:
        with self._lock, speaking(self._language):
            self._drawing = True
            try:
                self.screen.value = self._board.draw()
                self._draw_controls()
            finally:
                self._drawing = False

    def _draw_controls(self) -> None:
        store, settings, address = self._lesson.store, self._lesson.settings, self._board.address()
        show(self.desk, not store.closed)
        show(self.let_in, address.local and not address.everywhere)
        for name, button in self.switches.items():
            button.description = say.SWITCHES[name][settings[name]]()
        self.settings["show"].value, self.settings["coach"].value = settings["show"], settings["coach"]
        if settings["rounds"] != self._rounds:
            self._rounds = settings["rounds"]
            self.settings["rounds"].value = str(self._rounds or "")
        _offer(self.offered, controls.games_on_offer(self._lesson))
        _offer(self.pupil, {"": ""} | controls.roster(self._lesson))
        pages = {"": say.OWN_WINDOW, "/rounds.csv": say.DOWNLOAD_ALL} if not store.closed else {}
        links = [
            tag("a.download", words(), href=self._link(path), target="_blank") + " " for path, words in pages.items()
        ]
        self.links.value = join(*links, tag("p.quiet", say.SAVED_IN(path=store.path)))


def _fields(*parts: Any) -> Any:
    return box("fields", *(box("field", part) for part in parts))


def _options(words: Mapping[str, Text]) -> list[tuple[str, str]]:
    return [(text(), value) for value, text in words.items()]


def _offer(menu: Any, labels: Mapping[str, str]) -> None:
    """Change a menu's entries, and keep the one that is chosen."""
    options, chosen = tuple((label, value) for value, label in labels.items()), menu.value
    if options != menu.options:
        menu.options = options
        menu.value = chosen if chosen in labels else next(iter(labels))
