"""A room in a notebook: its board and controls as widgets. The cell that opens it may well be run again."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, TypeVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from twentyone.classroom import network, teacher
from twentyone.classroom.board import EVERY
from twentyone.classroom.opening import Call
from twentyone.classroom.room import Room
from twentyone.classroom.server import styles
from twentyone.helpers.markup import join, tag
from twentyone.texts import Text, panel, speaking
from twentyone.texts import room as say
from twentyone.widgets.parts import Button, Frame, box, page, show, styled

Kind = TypeVar("Kind", bound="NotebookRoom")

_open: dict["NotebookRoom", Call] = {}


class NotebookRoom(Room):
    def close(self) -> None:
        super().close()
        _open.pop(self, None)
        if "_face" in vars(self):
            self._face._redraw()

    @cached_property
    def _face(self) -> "Face":
        with speaking(self._language):
            return Face(self)

    def _ipython_display_(self) -> None:
        display(self._face)  # type: ignore[no-untyped-call]

    def _offers(self) -> dict[str, Callable[[], None]]:
        """The words and the action of each large button that is called for."""
        offers: dict[str, Callable[[], None]] = {}
        address, roster, latest = self._address(), self._lesson.roster, self._board.latest
        if address.local and not address.everywhere:
            offers[say.LET_PHONES_IN()] = self._let_phones_in
        if roster.stranded(address):
            offers[say.LET_BACK_IN()] = lambda: self._face._order("let_back_in")
        if latest and not roster.real():
            offers[say.CARRY_ON_WITH(name=latest.stem)] = lambda: self._change_class(Call(latest))
        return offers

    def _keep_up(self) -> None:
        """Whatever must be done before each board."""

    def _change_class(self, call: Call) -> None:
        """Phones that were let in stay in. If the other class cannot be opened, this one carries on."""
        before = Call(self._lesson.store.path, self._server.host, self._server.port, self._language)
        self._shut()
        try:
            self._open(replace(call, host=None if before.host == network.LOOPBACK else before.host))
        except (ValueError, OSError):
            self._open(before)
            raise

    def _let_phones_in(self) -> None:
        before = self._server
        before.stop()
        try:
            self._listen(network.EVERYWHERE, before.port)
        except OSError:
            self._listen(before.host, before.port)
            raise


def open_here(call: Call, kind: type[Kind]) -> Kind:
    """In a notebook, a new room takes over from this kernel's last one on its file or port."""
    host = call.host
    for room, earlier in list(_open.items()) if get_ipython() else []:
        same_file, same_port = call.file == room._lesson.store.path, call.port and call.port == earlier.port
        if same_file or same_port or not (call.file or earlier.file or call.port or earlier.port):
            if call.host == earlier.host:
                host = room._server.host  # phones that were let in stay in
            room.close()
            if not same_file:
                print(say.REPLACED(path=room._lesson.store.path))
    opened = kind(replace(call, host=host))
    _open[opened] = call
    if call.file is None:
        print(say.SAVED_IN(path=opened._lesson.store.path))
    return opened


MOST_OFFERS = 4


class Face(Frame):
    """Under the board, large buttons offer whatever the room needs just now."""

    def __init__(self, room: NotebookRoom) -> None:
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
        if done := teacher.act(self._room._lesson, self._room._address(), {"do": action, "value": value, **more}):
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
        _offer(self.offered, teacher.games_on_offer(lesson))
        _offer(self.pupil, {"": ""} | teacher.roster(lesson))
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
