"""The room's file: one SQLite database, which holds all that the room knows.

It is a stored format. A change to `_TABLES` needs a new `VERSION`, and a way to open the files of every older one.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from twentyone.texts import errors
from twentyone.texts import room as say

APPLICATION = b"t21r"  # SQLite keeps four bytes in a file's header to say whose it is
VERSION = 1
_TABLES = """
CREATE TABLE room (
    id TEXT NOT NULL, teacher_key TEXT NOT NULL, port INTEGER, opened_with TEXT NOT NULL DEFAULT '{}',
    paused INTEGER NOT NULL DEFAULT 0, rounds INTEGER, coach TEXT NOT NULL DEFAULT 'off',
    hide_names INTEGER NOT NULL DEFAULT 0, show TEXT NOT NULL DEFAULT 'all'
);
CREATE TABLE games (id INTEGER PRIMARY KEY, rules TEXT NOT NULL, seed TEXT NOT NULL, deals TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, phone TEXT UNIQUE, simulated INTEGER NOT NULL
);
CREATE TABLE guesses (
    game INTEGER REFERENCES games, pupil INTEGER REFERENCES pupils ON DELETE CASCADE, more_than_half INTEGER NOT NULL,
    PRIMARY KEY (game, pupil)
);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games, pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    round INTEGER NOT NULL, hits INTEGER NOT NULL, coach INTEGER NOT NULL,
    deck TEXT, player_total REAL, dealer_total REAL, outcome TEXT, payoff REAL,
    UNIQUE (pupil, game, round)
);
INSERT INTO room (id, teacher_key) VALUES (lower(hex(randomblob(6))), '');
"""


class Refused(ValueError, FileExistsError):
    """A file that is not this room's to use."""


class NotSaved(OSError):
    """A change that the file could not take, and which therefore did not happen."""


class Store:
    """Any thread may use it. Once closed it can still be read, from a copy in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.closed = False
        self.trouble = ""  # why the last change could not be saved
        self.lock = threading.RLock()
        _check_header(path)
        try:
            with ExitStack() as opened:
                opened.enter_context(_claimed(path))
                self._database = opened.enter_context(closing(_connect(path)))
                _prepare(self._database)
                self._opened = opened.pop_all()
        except sqlite3.OperationalError as problem:
            raise OSError(say.CANNOT_OPEN(path=path, cause=problem)) from None
        except sqlite3.DatabaseError:
            raise Refused(say.DAMAGED(path=path)) from None

    def all(self, query: str, *values: object) -> list[Any]:
        with self.lock:
            return self._database.execute(query, values).fetchall()

    def first(self, query: str, *values: object) -> Any:
        return next(iter(self.all(query, *values)), None)

    def write(self, statement: str, *values: object) -> None:
        with self.together():
            self._database.execute(statement, values)

    @contextmanager
    def together(self) -> Iterator[None]:
        """When the block ends, all of its changes are on the disk, or none is. No other thread comes between them."""
        with self.lock:
            if self.closed:
                raise ValueError(say.CLOSED())
            if self._database.in_transaction:
                yield
                return
            changes = self._database.total_changes
            try:
                with self._database:
                    self._database.execute("BEGIN")
                    yield
            except sqlite3.DatabaseError as problem:
                self.trouble = say.NOT_SAVED(path=self.path, cause=problem)
                raise NotSaved(self.trouble) from None
            if self._database.total_changes != changes:
                self.trouble = ""

    def close(self) -> None:
        with self.lock:
            if self.closed:
                return
            file, self._database, self.closed = self._database, _connect(":memory:"), True
            with self._opened:
                file.backup(self._database)
                file.execute("PRAGMA journal_mode = DELETE")  # takes the empty journal away

    def __del__(self) -> None:
        if self.closed:
            self._database.close()


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    return database


def _check_header(path: Path) -> None:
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
    if (version := int.from_bytes(header[60:64])) > VERSION:
        raise Refused(say.NEWER_FILE(path=path, version=version))


@contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Hold SQLite's lock on an empty file beside the room's. The system lifts it if the process is killed.

    A lock on the room's own file would be lost whenever this process closed a copy of it, as after a backup.
    """
    marker = path.with_name(f"{path.name}-lock")
    with closing(_connect(marker)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as problem:
            if problem.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refused(say.IN_USE(path=path)) from None
            raise
        try:
            yield
        finally:
            lock.close()
            with suppress(OSError):
                marker.unlink()


def _prepare(database: sqlite3.Connection) -> None:
    """There is no write-ahead log, so a copy of the one file has every move. What is deleted is overwritten."""
    if database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError
    for setting in ("journal_mode = TRUNCATE", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        database.execute(f"PRAGMA {setting}").fetchall()
    if not database.execute("PRAGMA user_version").fetchone()[0]:
        header = f"PRAGMA application_id = {int.from_bytes(APPLICATION)}; PRAGMA user_version = {VERSION}"
        database.executescript(f"BEGIN; {header}; {_TABLES} COMMIT")
