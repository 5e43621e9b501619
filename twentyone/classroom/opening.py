"""Opening a room's file: a new one, or one to carry on with."""

import json
import os
import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from twentyone.classroom import network
from twentyone.classroom.file import rooms_in, unused
from twentyone.classroom.lesson import SETTINGS, Lesson
from twentyone.engine import as_rules, seed_from, spec_of
from twentyone.helpers.checks import FLAG, one_of, or_none, where, whole
from twentyone.texts import language_of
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


def latest_class(folder: Path) -> Path | None:
    """The last room in a folder that a real pupil has joined."""
    return next((path for path, facts in rooms_in(folder) if facts and facts["pupils"]), None)
