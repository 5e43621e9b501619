"""Opening a room's file: a new one, or one to carry on with."""

import json
import os
import secrets
import time
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from twentyone.classroom import network
from twentyone.classroom.lesson import SETTINGS, Lesson
from twentyone.engine import as_rules, seed_from, spec_of
from twentyone.helpers.checks import FLAG, one_of, or_none, where, whole
from twentyone.texts import room as say

_DEFAULTS = {"rules": "face_one", "deals": "same"}
_FILE = where(lambda path: isinstance(path, str | os.PathLike) and bool(os.fspath(path)), Path, say.A_FILE)
# To a socket, "" means every address, which must be asked for by name.
_HOST = where(lambda host: isinstance(host, str) and bool(host.strip()), str.strip, say.A_HOST)


@dataclass(frozen=True)
class Call:
    """What a room was asked to be. All of it is checked before any file is made, or any other room closed."""

    file: Path | None
    host: str
    port: int | None
    play: dict[str, Any]  # those of the rules, seed, deals, rounds and coach that were given, as the file keeps them

    @classmethod
    def of(cls, rules: Any, file: Any, rng: Any, deals: Any, rounds: Any, coach: Any, host: Any, port: Any) -> "Call":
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
        port, host = or_none(whole(0, 65535))("port", port), _HOST("host", host)
        network.listen(host, 0).close()
        return cls(path, host, port, {name: value for name, value in play.items() if value is not None})


def carry_on(lesson: Lesson, given: dict[str, Any]) -> None:
    """Only what differs from the file's last call takes effect, so the same call undoes nothing done in class since."""
    store = lesson.store
    with store.together():
        before = json.loads(lesson.settings["opened_with"])
        new = {name: value for name, value in given.items() if before.get(name) != value}
        if not lesson.games():
            new = _DEFAULTS | new
            lesson.new_game(as_rules(new["rules"]), seed_from(new.get("seed")), new["deals"])
            store.write("UPDATE room SET teacher_key = ?", secrets.token_urlsafe(16))
        else:
            game = lesson.games()[-1]
            now = {"rules": spec_of(game.rules), "seed": game.seed, "deals": game.deals}
            if any(new.get(name, value) != value for name, value in now.items()):
                lesson.new_game(as_rules(new.get("rules", game.rules)), new.get("seed"), new.get("deals"))
        for name in new.keys() & SETTINGS:
            lesson.set(name, new[name])
        if new:
            store.write("UPDATE room SET opened_with = ?", json.dumps(before | new))
    lesson.exact(lesson.games()[-1].rules)


def new_file() -> Path:
    """A name that no file has, in the current folder or, if nothing can be saved there, at home."""
    folder = Path.cwd() if os.access(Path.cwd(), os.W_OK) else Path.home()
    stem = time.strftime("class-%Y-%m-%d-%H%M")
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.sqlite" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
