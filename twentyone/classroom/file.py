"""A room's file: one SQLite database, which holds all that the room knows.

It is a stored format. To change it, add a step to `_VERSIONS`.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import Any

from twentyone.texts import errors
from twentyone.texts import room as say

APPLICATION = b"t21r"  # SQLite keeps four bytes in a file's header to say whose it is
_VERSIONS = (
    f"""
    PRAGMA application_id = {int.from_bytes(APPLICATION)};
    CREATE TABLE room (
        id TEXT NOT NULL, teacher_key TEXT NOT NULL, port INTEGER, opened_with TEXT NOT NULL DEFAULT '{{}}',
        paused INTEGER NOT NULL DEFAULT 0, rounds INTEGER, coach TEXT NOT NULL DEFAULT 'off',
        hide_names INTEGER NOT NULL DEFAULT 0, show TEXT NOT NULL DEFAULT 'all'
    );
    CREATE TABLE games (id INTEGER PRIMARY KEY, rules TEXT NOT NULL, seed TEXT NOT NULL, deals TEXT NOT NULL);
    CREATE TABLE pupils (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, phone TEXT UNIQUE, simulated INTEGER NOT NULL
    );
    CREATE TABLE guesses (
        game INTEGER REFERENCES games, pupil INTEGER REFERENCES pupils ON DELETE CASCADE,
        more_than_half INTEGER NOT NULL, PRIMARY KEY (game, pupil)
    );
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games, pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
        round INTEGER NOT NULL, hits INTEGER NOT NULL, coach INTEGER NOT NULL,
        deck TEXT, player_total REAL, dealer_total REAL, outcome TEXT, payoff REAL,
        UNIQUE (pupil, game, round)
    );
    INSERT INTO room (id, teacher_key) VALUES (lower(hex(randomblob(6))), '');
    """,
    """
    ALTER TABLE room ADD saves INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE room ADD game INTEGER;
    ALTER TABLE room ADD language TEXT;
    ALTER TABLE room ADD let_in TEXT;
    ALTER TABLE room ADD door_closed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE room ADD no_code TEXT;
    ALTER TABLE room ADD sliders TEXT;
    ALTER TABLE pupils ADD address TEXT;
    ALTER TABLE rounds ADD session TEXT;
    UPDATE room SET game = (SELECT max(id) FROM games);
    UPDATE rounds SET session = 's' || (SELECT id FROM room) || 'g' || game || 'p' || pupil;
    """,
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "held",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_IOERR: "disk",
}


class Refused(ValueError, FileExistsError):
    """A file that is not this room's to use."""


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    database.execute("PRAGMA foreign_keys = ON")
    return database


def cause_of(problem: sqlite3.DatabaseError) -> str | None:
    """What is wrong around the file, or None if the fault is in its contents."""
    return _CAUSES.get(getattr(problem, "sqlite_errorcode", 0) % 256)


def check_header(path: Path) -> None:
    """Only a room's file, or an empty one, is ever handed to SQLite, which might tidy up any other."""
    if not path.parent.is_dir():
        raise FileNotFoundError(errors.NO_SUCH_FOLDER(path=path))
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    header = b""
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or header[68:72] != APPLICATION:
        raise Refused(say.NOT_A_ROOM(path=path))
    if (version := int.from_bytes(header[60:64])) > len(_VERSIONS):
        raise Refused(say.NEWER_FILE(path=path, version=version))


def upgrade(database: sqlite3.Connection) -> None:
    if steps := _VERSIONS[database.execute("PRAGMA user_version").fetchone()[0] :]:
        with database:
            database.executescript(f"BEGIN; {''.join(steps)} PRAGMA user_version = {len(_VERSIONS)}")


def unused(path: Path) -> Path:
    """This name or, if it is taken, the same with a number."""
    stem = path.name.removesuffix(".sqlite")
    numbered = (path.with_name(path.name.replace(stem, f"{stem}-{number}", 1)) for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


def rooms_in(folder: Path) -> Iterator[tuple[Path, dict[str, Any] | None]]:
    """Each room's file in a folder, latest first, with its settings and its number of real `pupils`.

    They are None while another program holds the file.
    """
    query = "SELECT *, (SELECT count(*) FROM pupils WHERE NOT simulated) AS pupils FROM room"
    files = [path for path in folder.glob("*.sqlite") if path.is_file()]
    for path in sorted(files, key=lambda path: (path.stat().st_mtime, path.stem), reverse=True):
        try:
            check_header(path)
            with closing(connect(path)) as file:
                facts = dict(file.execute(query).fetchone())
        except sqlite3.DatabaseError as problem:
            if cause_of(problem) == "held":
                yield path, None
        except OSError:
            continue
        else:
            yield path, facts
