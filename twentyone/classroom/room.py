"""`Room`: a lesson, its board and its server, in a new file or one to carry on with."""

import atexit
import json
import os
import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from twentyone.classroom import network, rehearsal, teacher
from twentyone.classroom.board import Board
from twentyone.classroom.lesson import SETTINGS, Lesson
from twentyone.classroom.phones import Phones
from twentyone.classroom.server import Server
from twentyone.classroom.store import ReadOnly, Store, rooms_in, unused
from twentyone.engine import RulesLike, as_rules, seed_from, spec_of
from twentyone.helpers.checks import FLAG, one_of, or_none, where, whole
from twentyone.texts import language_of, speaking
from twentyone.texts import room as say

_DEFAULTS = {"rules": "face_one", "deals": "own"}
_FILE = where(lambda path: isinstance(path, str | os.PathLike) and bool(os.fspath(path)), Path, say.A_FILE)
# To a socket, "" means every address, which must be asked for by name.
_HOST = where(lambda host: isinstance(host, str) and bool(host.strip()), str.strip, say.A_HOST)


@dataclass(frozen=True)
class Call:
    """What a room was asked to be. All of it is checked before any file is made, or any other room closed."""

    file: Path | None
    host: str | None = None
    port: int | None = None
    language: str | None = None
    # Those of the rules, seed, deals, rounds and coach that were given, as the file keeps them.
    play: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(
        cls, rules: Any, file: Any, rng: Any, deals: Any, rounds: Any, coach: Any, language: Any, host: Any, port: Any
    ) -> "Call":
        if coach is not None and not isinstance(coach, str):
            coach = "before" if FLAG("coach", coach) else "off"
        play = {
            "rules": None if rules is None else spec_of(as_rules(rules)),
            "seed": None if rng is None else seed_from(rng),
            "deals": None if deals is None else one_of("same", "own")("deals", deals),
            "rounds": SETTINGS["rounds"]("rounds", rounds),
            "coach": None if coach is None else SETTINGS["coach"]("coach", coach),
        }
        path = None if file is None else _FILE("file", file).expanduser().resolve()
        port = or_none(whole(0, 65535))("port", port)
        if host is not None:
            network.listen(host := _HOST("host", host), 0).close()
        given = {name: value for name, value in play.items() if value is not None}
        return cls(path, host, port, language and language_of(language), given)


class Room:
    """A live class: the pupils' pages, the teacher's board, and the file that keeps every move.

    `open_room` makes one. As the last line of a cell it shows the board and the controls, and printed it gives the
    pupils' address and the teacher's secret link.

    Examples
    --------
    >>> room = t21.open_room(file="class.sqlite")
    >>> room.rehearse(2, rounds=3)
    >>> room.close()
    >>> len(room.history)
    6
    """

    def __init__(self, call: Call) -> None:
        self._open(call)

    @property
    def url(self) -> str:
        """The address at which pupils join, such as ``"http://192.168.1.23:8866/"``."""
        return self._address().url

    @property
    def history(self) -> pd.DataFrame:
        """The class's round log: a row for each finished round of every game, simulated pupils' too.

        It can be read after `close()` as well.
        """
        with speaking(self._language):
            return self._lesson.log()

    def new_game(self, rules: RulesLike | None = None) -> None:
        """Start a game that is scored apart, on fresh deals, with its results hidden until the teacher reveals them.

        Parameters
        ----------
        rules : str or Rules, optional
            The new game's rules; by default, those of the game that is on. Rules that are in play already change
            nothing, so a cell can be run twice.

        Examples
        --------
        >>> room = t21.open_room("face_one", file="two_games.sqlite")
        >>> room.new_game("joker")
        >>> room.rehearse(1, rounds=1)
        >>> room.close()
        >>> room.history.rules.tolist()
        ['joker']
        """
        with speaking(self._language), self._lesson.store.together():
            now = self._lesson.game.rules
            if rules is None or as_rules(rules) != now:
                self._lesson.new_game(now if rules is None else as_rules(rules))

    def rehearse(self, pupils: int = rehearsal.PUPILS, *, rounds: int | None = None) -> None:
        """Have simulated pupils of different skill guess and play. They are marked on the board and in the log.

        Parameters
        ----------
        pupils : int, default 30
            How many the room is to have. Any others are removed with their rounds, so 0 removes them all.
        rounds : int, optional
            How far each plays in the game that is on; by default to the room's limit or, with none, 20 rounds.

        Examples
        --------
        >>> room = t21.open_room(file="rehearsal.sqlite", rounds=5)
        >>> room.rehearse(2)
        >>> room.close()
        >>> room.history.player.unique().tolist()
        ['Careful 1 (simulated)', 'Timid 2 (simulated)']
        """
        with speaking(self._language):
            rehearsal.rehearse(self._lesson, pupils, rounds)

    def close(self) -> None:
        """Stop serving, and let go of the file. Phones will have to be let in again.

        A file that the room named for itself is deleted if no one has joined.

        Examples
        --------
        >>> room = t21.open_room(file="empty.sqlite")
        >>> room.close()
        >>> room.history.empty
        True
        """
        with suppress(ValueError, OSError):  # it is closed already, or cannot be saved
            self._lesson.note(let_in=None)
        self._shut()

    def __repr__(self) -> str:
        with speaking(self._language):
            if self._lesson.store.closed:
                return self._board.farewell()
            where = say.SUMMARY(url=self.url, link=self._teachers_link(), path=self._lesson.store.path)
            pupils = len(self._lesson.roster.real())
            return f"{where}\n{say.NEW_OR_NOT[self._board.carried_on](pupils=pupils)}"

    def _open(self, call: Call) -> None:
        with ExitStack() as so_far:
            lesson = Lesson(Store(call.file or new_file()))
            so_far.callback(lesson.close)
            self._lesson, self._language = lesson, call.language or lesson.settings["language"] or language_of()
            with speaking(self._language):
                with suppress(ReadOnly), lesson.store.together():
                    carry_on(lesson, call.play)
                    lesson.note(language=self._language)
                    if not lesson.roster.everyone():
                        lesson.note(began=time.time())
                lesson.exact(lesson.game.rules)
                self._board = Board(lesson, self._address)
                self._listen(call.host or host_for(lesson), call.port)
            so_far.pop_all()
        self._named_itself = call.file is None
        atexit.register(self._shut)

    def _shut(self) -> None:
        """All that a restart does, after which the class carries on."""
        atexit.unregister(self._shut)
        lesson, was_open = self._lesson, not self._lesson.store.closed
        self._server.stop()
        lesson.close()
        in_use = lesson.roster.everyone() or lesson.settings["let_in"]
        if was_open and not in_use and (self._named_itself or lesson.settings["no_code"]):
            with suppress(OSError):
                lesson.store.path.unlink()

    def _latest_class(self) -> Path | None:
        """For a room that no one has joined: the last one in its folder that someone has."""
        others = [] if self._lesson.roster.real() else rooms_in(self._lesson.store.path.parent)
        return next((facts["path"] for facts in others if facts["pupils"]), None)

    def _listen(self, host: str, port: int | None) -> None:
        """Unless another is asked for, the port is the one that the phones know."""
        lesson, known = self._lesson, self._lesson.settings["port"]
        listener = network.listen(host, (known or network.PORT) if port is None else port)
        with ExitStack() as so_far:
            so_far.enter_context(listener)
            address = network.address_of(*listener.getsockname()[:2])
            with suppress(ReadOnly):
                let_in = address.host if address.everywhere else None
                lesson.note(port=address.port, let_in=let_in, invited=bool(let_in or lesson.settings["invited"]))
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


def carry_on(lesson: Lesson, given: dict[str, Any]) -> None:
    """Only what differs from the file's last call takes effect, so the same call undoes nothing done in class since."""
    with lesson.store.together():
        before = json.loads(lesson.settings["opened_with"])
        new = {name: value for name, value in given.items() if before.get(name) != value}
        lesson.note(opened_with=json.dumps(before | new))
        if "seed" in new:
            new["deals"] = given.get("deals", "same")
        if not lesson.games():
            new = _DEFAULTS | new
            lesson.new_game(as_rules(new["rules"]), seed_from(new.get("seed")), new["deals"])
            lesson.note(teacher_key=secrets.token_urlsafe(16))
        elif (rules := as_rules(new.get("rules", lesson.game.rules))) != lesson.game.rules or "deals" in new:
            lesson.new_game(rules, new.get("seed"), new.get("deals"))
        for name in new.keys() & SETTINGS:
            lesson.set(name, new[name])


def host_for(lesson: Lesson) -> str:
    """Phones that were let in are let in again, but only while the computer has the same address."""
    return network.EVERYWHERE if lesson.settings["let_in"] in network.own_addresses() else network.LOOPBACK


def home_of_classes() -> Path:
    """The current folder or, if nothing can be saved there, home."""
    return (Path.cwd() if os.access(Path.cwd(), os.W_OK) else Path.home()).resolve()


def new_file() -> Path:
    return unused(home_of_classes() / time.strftime("class-%Y-%m-%d-%H%M.sqlite"))
