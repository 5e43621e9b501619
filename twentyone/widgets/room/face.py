"""The board and the teacher's controls as widgets. Only the board is redrawn, so nothing that is typed is lost."""

import threading
import time
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from twentyone.classroom import controls
from twentyone.classroom.board import EVERY
from twentyone.classroom.drawing import styles
from twentyone.helpers.markup import join, tag
from twentyone.texts import Text, panel, speaking
from twentyone.texts import room as say
from twentyone.widgets.parts import Button, Frame, box, page, show, styled

if TYPE_CHECKING:
    from twentyone.widgets.room.notebook import NotebookRoom

MOST_OFFERS = 4


class Face(Frame):
    """Under the board, large buttons offer whatever the room needs just now."""

    def __init__(self, room: "NotebookRoom") -> None:
        self._room = room
        self._rounds = None  # as last drawn
        self._offers: list[Callable[[], None]] = []
        self.screen, self.links, sheet = page("note"), page("note"), page("sheet")
        sheet.value = tag("style", styles("board"))
        # The buttons keep their places, so the second half of a double click is not taken for the next offer.
        self.offers = [styled(Button("", self._act, self._accept, place), "start") for place in range(MOST_OFFERS)]
        self.drawers = {"game": self._game_drawer(), "pupils": self._pupils_drawer()}
        self.desk = box("lesson", self._switches(), *self.drawers.values())
        super().__init__(sheet, self.screen, self._alert, box("offers", *self.offers), self.desk, self.links)
        self._open_drawer(None)
        self._redraw()
        threading.Thread(target=self._keep_drawing, daemon=True).start()

    def _switches(self) -> Any:
        self.switches = {name: self._button(words[0], self._flip, name) for name, words in say.SWITCHES.items()}
        tabs = [self._button(words, self._open_drawer, name) for name, words in say.DRAWERS.items()]
        self.settings = {
            "show": widgets.Dropdown(description=say.SHOW(), options=_options(say.VIEWS)),
            "coach": widgets.Dropdown(description=panel.COACH(), options=_options(panel.COACH_MODES)),
            "rounds": widgets.Text(description=say.ROUNDS_EACH(), placeholder=say.NO_LIMIT(), continuous_update=False),
        }
        for name, control in self.settings.items():
            control.observe(lambda change, name=name: self._act(self._order, name, change["new"]), "value")
        return box("desk", *self.settings.values(), *self.switches.values(), *tabs)

    def _game_drawer(self) -> Any:
        self.offered = widgets.Dropdown(description=say.RULES())
        self.typed = widgets.Textarea(placeholder=say.OR_TYPE_RULES(), rows=3, layout={"width": "100%"})
        return box("drawer", _fields(self.offered), self.typed, self._button(say.START_GAME, self._new_game))

    def _pupils_drawer(self) -> Any:
        self.pupil = widgets.Dropdown(description=say.WHICH_PUPIL())
        self.name = widgets.Text(description=say.NEW_NAME())
        self.sure = widgets.Checkbox(description=say.SURE(), indent=False)
        note = widgets.HTML(tag("p.quiet", say.ABOUT_FREEING()))
        manage = [self._button(words, self._manage, action) for action, words in say.MANAGE.items()]
        everyone = [self._button(words, self._order, "rehearse", value) for value, words in say.REHEARSE.items()]
        everyone.append(self._button(say.LET_BACK_IN, self._order, "let_back_in"))
        return box(
            "drawer", _fields(self.pupil, self.name), box("tabs", *manage, self.sure), note, box("tabs", *everyone)
        )

    def _button(self, words: Text, action: Callable[..., None], *details: object) -> Any:
        return Button(words(), self._act, action, *details)

    # What the controls do

    def _accept(self, place: int) -> None:
        if place < len(self._offers):
            self._offers[place]()

    def _order(self, action: str, value: str = "", **more: str) -> None:
        if done := controls.act(self._room._lesson, self._room._address(), {"do": action, "value": value, **more}):
            self._alert.value = tag("p", done, role="status")

    def _flip(self, name: str) -> None:
        self._order(name, "no" if self._room._lesson.settings[name] else "yes")

    def _open_drawer(self, wanted: str | None) -> None:
        for name, drawer in self.drawers.items():
            show(drawer, name == wanted and drawer.layout.display == "none")

    def _new_game(self) -> None:
        if self.drawers["game"].layout.display != "none":  # or this is the second half of a double click
            game = str(self._room._lesson.game.number)
            self._order("new_game", self.offered.value, typed=self.typed.value, game=game)
            self.typed.value = ""
            self._open_drawer(None)

    def _manage(self, action: str) -> None:
        self._order(action, self.name.value, pupil=self.pupil.value or "", sure="yes" * self.sure.value)
        self.name.value, self.sure.value = "", False

    # Drawing

    def _keep_drawing(self) -> None:
        """Until the room has closed, and its last board is whole."""
        while self.comm is not None:
            time.sleep(EVERY)
            with self._lock, speaking(self._language):
                if not self._room._lesson.store.closed:
                    self._try(self._room._keep_up)
                elif self._room._board.complete:
                    return
                self._redraw()

    def _draw(self) -> None:
        lesson = self._room._lesson
        store, settings = lesson.store, lesson.settings
        self.screen.value = self._room._board.draw()
        offers = {} if store.closed else self._room._offers()
        self._offers = list(offers.values())
        for button, words in zip_longest(self.offers, offers):
            button.description = words or ""
            show(button, bool(words))
        show(self.desk, not store.closed)
        for name, button in self.switches.items():
            button.description = say.SWITCHES[name][settings[name]]()
        self.settings["show"].value, self.settings["coach"].value = settings["show"], settings["coach"]
        if settings["rounds"] != self._rounds:
            self._rounds = settings["rounds"]
            self.settings["rounds"].value = str(self._rounds or "")
        _offer(self.offered, controls.games_on_offer(lesson))
        _offer(self.pupil, {"": ""} | controls.roster(lesson))
        pages = {"": say.OWN_WINDOW, "/rounds.csv": say.DOWNLOAD_ALL} if not store.closed else {}
        links = [
            tag("a.download", words(), href=self._room._teachers_link(path), target="_blank") + " "
            for path, words in pages.items()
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
