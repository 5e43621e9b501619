"""`Room`: a lesson, its board and its server."""

import atexit
import time
from contextlib import ExitStack, suppress

import pandas as pd

from twentyone.classroom import network, opening, rehearsal, teacher
from twentyone.classroom.board import Board
from twentyone.classroom.lesson import Lesson
from twentyone.classroom.phones import Phones
from twentyone.classroom.server import Server
from twentyone.classroom.store import ReadOnly, Store
from twentyone.engine import RulesLike, as_rules
from twentyone.texts import language_of, speaking
from twentyone.texts import room as say


class Room:
    """A live class. `open_room` makes one."""

    def __init__(self, call: opening.Call) -> None:
        self._open(call)

    @property
    def url(self) -> str:
        """The pupils' address."""
        return self._address().url

    @property
    def history(self) -> pd.DataFrame:
        """The class's round log, of all its games. It can be read after `close()` too."""
        with speaking(self._language):
            return self._lesson.log()

    def new_game(self, rules: RulesLike | None = None) -> None:
        """Start a game that is scored apart, on fresh deals: under other rules or, given none, under the same.

        Rules that are in play already change nothing, so a cell can be run twice.
        """
        with speaking(self._language), self._lesson.store.together():
            now = self._lesson.game.rules
            if rules is None or as_rules(rules) != now:
                self._lesson.new_game(now if rules is None else as_rules(rules))

    def rehearse(self, pupils: int = rehearsal.PUPILS, *, rounds: int | None = None) -> None:
        """Have so many simulated pupils of different skill guess, and play up to the room's limit, or 20 rounds.

        They are marked on the board and in the log. `rehearse(0)` removes them, with their rounds.
        """
        with speaking(self._language):
            rehearsal.rehearse(self._lesson, pupils, rounds)

    def close(self) -> None:
        """Stop serving, and let go of the file. Phones will have to be let in again."""
        with suppress(ValueError, OSError):  # it is closed already, or cannot be saved
            self._lesson.note(let_in=None)
        self._shut()

    def __repr__(self) -> str:
        with speaking(self._language):
            if self._lesson.store.closed:
                return say.CLOSED_IN(path=self._lesson.store.path)
            where = say.SUMMARY(url=self.url, link=self._teachers_link(), path=self._lesson.store.path)
            pupils = len(self._lesson.roster.real())
            return f"{where}\n{say.NEW_OR_NOT[self._board.carried_on](pupils=pupils)}"

    def _open(self, call: opening.Call) -> None:
        with ExitStack() as so_far:
            lesson = Lesson(Store(call.file or opening.new_file()))
            so_far.callback(lesson.close)
            self._lesson, self._language = lesson, call.language or lesson.settings["language"] or language_of()
            with speaking(self._language):
                with suppress(ReadOnly), lesson.store.together():
                    opening.carry_on(lesson, call.play)
                    lesson.note(language=self._language)
                lesson.exact(lesson.game.rules)
                self._board = Board(lesson, self._address)
                self._listen(call.host or opening.host_for(lesson), call.port)
            so_far.pop_all()
        atexit.register(self._shut)

    def _shut(self) -> None:
        """All that a restart does, after which the class carries on."""
        atexit.unregister(self._shut)
        self._server.stop()
        self._lesson.close()

    def _listen(self, host: str, port: int | None) -> None:
        """Unless another is asked for, the port is the one that the phones know."""
        lesson, known = self._lesson, self._lesson.settings["port"]
        listener = network.listen(host, (known or network.PORT) if port is None else port)
        with ExitStack() as so_far:
            so_far.enter_context(listener)
            address = network.address_of(*listener.getsockname()[:2])
            with suppress(ReadOnly):
                lesson.note(port=address.port, let_in=address.host if address.everywhere else None)
            self._board.new_port |= address.port != known and any(each["phone"] for each in lesson.roster.real())
            routes = [*Phones(lesson, self._address).routes, *teacher.Teacher(lesson, self._board).routes]
            self._server = Server(routes, listener, self._language)
            so_far.pop_all()
        self._board.waiting_since = time.monotonic()

    def _address(self) -> network.Address:
        return network.address_of(self._server.host, self._server.port)

    def _teachers_link(self, page: str = "") -> str:
        address = self._address()
        if address.everywhere:
            address = network.address_of(network.LOOPBACK, address.port)
        return f"http://{address.short}{teacher.PATH}{page}?key={self._lesson.settings['teacher_key']}"
