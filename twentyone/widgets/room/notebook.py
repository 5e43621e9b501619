"""A room in a notebook: its board and controls as widgets. The cell that opens it may well be run again."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from twentyone.classroom import network, teacher
from twentyone.classroom.board import EVERY
from twentyone.classroom.room import Call, Room
from twentyone.classroom.server import styles
from twentyone.classroom.store import Store
from twentyone.helpers.markup import join, tag
from twentyone.texts import Text, panel, speaking
from twentyone.texts import room as say
from twentyone.widgets.parts import Button, Frame, box, page, show, styled
from twentyone.widgets.steps import offer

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

    def _carry_on_with(self, path: Path) -> None:
        """Phones that were let in stay in."""
        Store(path).close()  # a class that cannot be opened is refused before this one is closed
        host = None if self._server.host == network.LOOPBACK else self._server.host
        super().close()
        self._open(Call(path, host))

    def _let_phones_in(self) -> None:
        before = self._server
        before.stop()
        try:
            self._listen(network.EVERYWHERE, before.port)
        except OSError:
            self._listen(before.host, before.port)
            raise


def open_here(call: Call) -> NotebookRoom:
    """In a notebook, a new room takes over from this kernel's last one on its file or port."""
    host = call.host
    for room, earlier in list(_open.items()) if get_ipython() else []:
        same_file, same_port = call.file == room._lesson.store.path, call.port and call.port == earlier.port
        if same_file or same_port or not (call.file or earlier.file or call.port or earlier.port):
            if call.host == earlier.host:
                host = room._server.host  # phones that were let in stay in
            room.close()
            if not same_file and room._lesson.store.path.exists():
                print(say.REPLACED(path=room._lesson.store.path))
    opened = NotebookRoom(replace(call, host=host))
    _open[opened] = call
    if call.file is None:
        print(say.SAVED_IN(path=opened._lesson.store.path))
    return opened


def keep_calling(action: Callable[[], None], widget: Any, until: Callable[[], bool] = lambda: False) -> None:
    """Call `action` every few seconds, in a thread, while a widget is open, and one last time once `until()`."""

    def repeat() -> None:
        done = False
        while not done:
            time.sleep(EVERY)
            if widget.comm is None:
                return
            done = until()
            action()

    threading.Thread(target=repeat, daemon=True).start()


class Face(Frame):
    """The board and the controls. Only the board is redrawn, so nothing that is typed is lost.

    Each button keeps its place and its meaning, and is greyed while it does not apply. So a second click does no more.
    """

    def __init__(self, room: NotebookRoom) -> None:
        self._room = room
        self._rounds = None  # as last drawn
        self.screen, self.links, sheet = page("note"), page("note"), page("sheet")
        sheet.value = tag("style", styles("board"))
        self.switches = {
            (name, value): self._button(words, self._order, name, value)
            for name, pair in say.SWITCHES.items()
            for value, words in pair.items()
        }
        self.offers: dict[Any, Callable[[], object]] = {  # each large button, and when it applies
            styled(self._button(say.LET_PHONES_IN, self._let_phones_in), "start"): self._keeps_phones_out,
            self.switches["revealed", "yes"]: lambda: not room._lesson.revealed,
            **self._more_offers(),
            self._button(say.LET_BACK_IN, self._order, "let_back_in"): self._has_stranded,
        }
        self.drawers = {"game": self._game_drawer(), "pupils": self._pupils_drawer()}
        small = box("desk", *(button for button in self.switches.values() if button not in self.offers))
        self.simulated = widgets.Checkbox(description=say.WITH_SIMULATED(), indent=False)
        self.simulated.observe(lambda _: self._redraw(), "value")
        links = box("links", self.links, self.simulated)
        self.desk, self.saved = box("lesson", self._settings(), small, links, *self.drawers.values()), page("note")
        super().__init__(sheet, self.screen, box("offers", *self.offers), self.desk, self._alert, self.saved)
        self._open_drawer(None)
        self._redraw()
        keep_calling(self._redraw, self, until=self._is_final)

    def __repr__(self) -> str:
        """A saved notebook keeps this, so it has neither the pupils' names nor the teacher's link."""
        return say.TITLE(self._language)

    def _more_offers(self) -> dict[Any, Any]:
        """An empty room offers the folder's latest class."""
        room, latest = self._room, self._room._latest_class()
        if latest is None:
            return {}
        button = Button(say.CARRY_ON_WITH(name=latest.stem), self._act, room._carry_on_with, latest)
        return {button: lambda: not room._lesson.roster.real()}

    def _settings(self) -> Any:
        tabs = [self._button(words, self._open_drawer, name) for name, words in say.DRAWERS.items()]
        self.settings = {
            "show": widgets.Dropdown(description=say.SHOW(), options=_options(say.VIEWS)),
            "coach": widgets.Dropdown(description=panel.COACH(), options=_options(panel.COACH_MODES)),
            "rounds": widgets.Text(description=say.ROUNDS_EACH(), placeholder=say.NO_LIMIT(), continuous_update=False),
        }
        for name, control in self.settings.items():
            control.observe(lambda change, name=name: self._act(self._order, name, change["new"]), "value")
        return box("desk", *self.settings.values(), *tabs)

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

    def _let_phones_in(self) -> None:
        if self._keeps_phones_out():
            self._room._let_phones_in()

    def _order(self, action: str, value: str = "", **more: str) -> None:
        if done := teacher.act(self._room._lesson, self._room._address(), {"do": action, "value": value, **more}):
            self._alert.value = tag("p", done, role="status")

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

    def _keeps_phones_out(self) -> bool:
        address = self._room._address()
        return address.local and not address.everywhere

    def _has_stranded(self) -> bool:
        return bool(self._room._lesson.roster.stranded(self._room._address()))

    def _is_final(self) -> bool:
        """Whether the room has closed, and its last board is whole."""
        with self._lock:
            return self._room._lesson.store.closed and self._room._board.complete

    def _board(self) -> str:
        return self._room._board.draw()

    def _draw(self) -> None:
        lesson = self._room._lesson
        store, settings = lesson.store, lesson.settings
        self.screen.value = self._board()
        for (name, value), button in self.switches.items():
            if button not in self.offers:
                button.enable(settings[name] != (value == "yes"))
        for button, applies in self.offers.items():
            button.enable(not store.closed and bool(applies()))
        show(self.desk, not store.closed)
        self.settings["show"].value, self.settings["coach"].value = lesson.showing, settings["coach"]
        if settings["rounds"] != self._rounds:
            self._rounds = settings["rounds"]
            self.settings["rounds"].value = str(self._rounds or "")
        offer(self.offered, teacher.games_on_offer(lesson))
        offer(self.pupil, {"": ""} | teacher.roster(lesson))
        show(self.simulated, lesson.is_mixed())
        self.links.value = "" if store.closed else self._links()
        self.saved.value = "" if store.closed else self._footnote()

    def _footnote(self) -> str:
        return tag("p.quiet", say.SAVED_IN(path=self._room._lesson.store.path))

    def _links(self) -> str:
        log = self._room._teachers_link("/rounds.csv") + "&simulated=on" * self.simulated.value
        pages = {say.OWN_WINDOW(): self._room._teachers_link(), say.DOWNLOAD_ALL(): log}
        return join(*(tag("a.download", words, href=link, target="_blank") + " " for words, link in pages.items()))


def _fields(*parts: Any) -> Any:
    return box("fields", *(box("field", part) for part in parts))


def _options(words: Mapping[str, Text]) -> list[tuple[str, str]]:
    return [(text(), value) for value, text in words.items()]
