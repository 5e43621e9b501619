"""A room's file: one SQLite database, which holds all that the room knows.

It is a stored format. To change it, add a step to `_VERSIONS`.

Pages read a copy in memory, so none waits for the disk. A change is tried on that copy, undone, saved in the file, and
only then made for good. The file is open only while it is saved, so other programs may copy it or even replace it.
"""

import errno
import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeAlias

from twentyone.texts import errors
from twentyone.texts import room as say

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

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
    """
    ALTER TABLE room ADD name TEXT NOT NULL DEFAULT '';
    ALTER TABLE room ADD began REAL;
    ALTER TABLE room ADD chosen REAL;
    ALTER TABLE room ADD revealed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE room ADD invited INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE pupils ADD awaited INTEGER NOT NULL DEFAULT 0;
    UPDATE room SET began = :saved, chosen = :saved, invited = let_in IS NOT NULL;
    UPDATE room SET revealed = game IN (SELECT game FROM rounds WHERE outcome IS NOT NULL) WHERE game;
    UPDATE room SET revealed = 0, door_closed = 1 WHERE no_code = 'ended';
    """,
)
# The settings, with the number of real `pupils`, the rounds that they have `played`, and the `simulated` rounds.
SUMMARY = """
    WITH finished AS (SELECT simulated FROM rounds JOIN pupils ON pupils.id = pupil WHERE outcome IS NOT NULL)
    SELECT *, (SELECT count(*) FROM pupils WHERE NOT simulated) AS pupils,
        (SELECT count(*) FROM finished WHERE NOT simulated) AS played,
        (SELECT count(*) FROM finished WHERE simulated) AS simulated
    FROM room
"""
_CAUSES = {
    sqlite3.SQLITE_BUSY: "held",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_IOERR: "disk",
}


Change: TypeAlias = tuple[str, tuple[object, ...]]  # a statement, and its values

# There is no write-ahead log, so a copy of the one file has every move. With EXTRA, and on macOS fullfsync, SQLite
# promises that a commit survives a power cut. What is deleted is overwritten.
_FOR_SAVING = """
    PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON
"""


class Refused(ValueError, FileExistsError):
    """A file that is not this room's to use."""


class NotSaved(OSError):
    """A change that the file could not take, and which therefore did not happen."""


class ReadOnly(NotSaved):
    """The file can only be read."""


class Store:
    """Any thread may use it. Once closed it can still be read. One that is `only_to_look` is closed from the start."""

    def __init__(self, path: Path, only_to_look: bool = False) -> None:
        self.path = path
        self.closed = self.read_only = only_to_look
        self.trouble = ""  # why the last change could not be saved
        self.set_aside: Path | None = None  # what another program last put in the file's place
        self.lock = threading.RLock()  # on the copy in memory
        self._writer = threading.RLock()
        self._changes: list[Change] | None = None
        self._saved = False
        self._memory, self._claim = connect(":memory:"), ExitStack()
        check_header(path)
        try:
            with ExitStack() as so_far:
                if not only_to_look:
                    with self._unless_read_only():
                        so_far.enter_context(_claimed(path))
                elif not path.exists():  # or SQLite would make it
                    raise FileNotFoundError(errors.NO_SUCH_FILE(path=path, hint=""))
                self._load()
                self._claim = so_far.pop_all()
        except (sqlite3.DatabaseError, OSError) as problem:
            if cause := cause_of(problem):
                raise OSError(say.CANNOT_OPEN(path=path, cause=say.FILE_TROUBLES[cause])) from None
            if isinstance(problem, OSError):
                raise
            raise Refused(say.DAMAGED(path=path)) from None

    def all(self, query: str, *values: object) -> list[Any]:
        with self.lock:
            return self._memory.execute(query, values).fetchall()

    def first(self, query: str, *values: object) -> Any:
        return next(iter(self.all(query, *values)), None)

    def write(self, statement: str, *values: object) -> None:
        """The statement is run more than once, so it must leave nothing to chance."""
        with self.together() as changes:
            if self._memory.execute(statement, values).rowcount:
                changes.append((statement, values))

    @contextmanager
    def together(self) -> Iterator[list[Change]]:
        """When the block ends, all of its changes are on the disk, or none is. No other thread comes between them."""
        with self._writer:
            if self.closed:
                raise ValueError(say.CLOSED())
            if self._changes is not None:
                yield self._changes
                return
            with self.lock:
                changes = self._changes = []
                try:
                    self._memory.execute("BEGIN")
                    yield changes
                finally:
                    self._changes = None
                    self._memory.rollback()
            if changes:
                self._save(changes)

    def close(self) -> None:
        with self._writer, self._claim, suppress(OSError):
            was_open, self.closed = not self.closed, True
            if was_open and self._saved:
                self._save([])  # the file may have been replaced since the last move
                _beside(self.path, "journal").unlink()

    def __del__(self) -> None:
        self._memory.close()

    @contextmanager
    def _unless_read_only(self) -> Iterator[None]:
        """A class that cannot be written to can still be read."""
        try:
            yield
        except (sqlite3.OperationalError, OSError) as problem:
            if cause_of(problem) != "read-only" or not self.path.exists():
                raise
            self.read_only = True

    def _load(self) -> None:
        with closing(connect(self.path)) as file:
            if file.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError
            saved = self.path.stat().st_mtime
            if not self.read_only:
                with self._unless_read_only():
                    upgrade(file, saved)
            file.backup(self._memory)
        upgrade(self._memory, saved)

    def _save(self, changes: list[Change]) -> None:
        """The first change counts the saves, and so fits only the file that the room left."""
        if self.read_only:
            raise self._not_saved("read-only")
        mark = tuple(self.first("SELECT id, saves FROM room"))
        changes = [("UPDATE room SET saves = saves + 1 WHERE id = ? AND saves = ?", mark), *changes]
        try:
            if not _saved_in(self.path, changes):
                self._write_anew()
                if not _saved_in(self.path, changes):
                    raise self._not_saved("held")
        except sqlite3.DatabaseError as problem:
            raise self._not_saved(cause_of(problem) or "disk") from None
        except OSError:
            raise self._not_saved("held") from None
        with self.lock:
            _commit(self._memory, changes)
        self.trouble, self._saved = "", True

    def _not_saved(self, cause: str) -> NotSaved:
        self.trouble = say.NOT_SAVED(path=self.path, cause=say.FILE_TROUBLES[cause])
        return (ReadOnly if cause == "read-only" else NotSaved)(self.trouble)

    def _write_anew(self) -> None:
        """Whatever has taken the file's place is kept, under another name."""
        if self.path.stat().st_size:
            self.set_aside = self.path.rename(unused(_beside(self.path, "replaced")))
        with closing(connect(self.path)) as file, self.lock:
            self._memory.backup(file)


def rooms_in(folder: Path) -> list[dict[str, Any]]:
    """The `SUMMARY` and the `path` of each room's file in a folder, with the one that was chosen last first.

    No file is changed. One that another program holds just now is `held`, and nothing more is known of it.
    """
    found = []
    for path in filter(Path.is_file, folder.glob("*.sqlite")):
        with suppress(OSError):
            check_header(path)
            saved = path.stat().st_mtime  # stands for the dates that an older file lacks
            facts = {"path": path, "name": "", "began": saved, "chosen": saved, "no_code": None, "held": False}
            try:
                with closing(connect(path)) as file:
                    found.append(facts | dict(file.execute(SUMMARY).fetchone()))
            except sqlite3.DatabaseError as problem:
                if cause_of(problem) == "held":
                    found.append(facts | {"held": True, "pupils": 0, "played": 0, "simulated": 0})
    return sorted(found, key=lambda facts: (facts["chosen"], facts["path"].stem), reverse=True)


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    database.execute("PRAGMA foreign_keys = ON")
    return database


def cause_of(problem: Exception) -> str | None:
    """What is wrong around the file, or None if the fault is in its contents."""
    if isinstance(problem, OSError):
        return "read-only" if problem.errno in (errno.EACCES, errno.EPERM, errno.EROFS) else None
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


def upgrade(database: sqlite3.Connection, saved: float) -> None:
    """`saved` is when the file was last written, which is all that an older one knows of its date."""
    if steps := "".join(_VERSIONS[database.execute("PRAGMA user_version").fetchone()[0] :]):
        steps = steps.replace(":saved", repr(saved))  # a script takes no parameters
        with database:
            database.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(_VERSIONS)}")


def unused(path: Path) -> Path:
    """This name or, if it is taken, the same with a number."""
    stem = path.name.removesuffix(".sqlite")
    numbered = (path.with_name(path.name.replace(stem, f"{stem}-{number}", 1)) for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}-{ending}")


def _commit(database: sqlite3.Connection, changes: list[Change]) -> bool:
    """Make all the changes or, if the first does not fit, none."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        if not database.execute(*changes[0]).rowcount:
            return False
        for change in changes[1:]:
            database.execute(*change)
    return True


def _saved_in(path: Path, changes: list[Change]) -> bool:
    try:
        with closing(connect(path)) as file:
            file.executescript(_FOR_SAVING)
            return _commit(file, changes)
    except sqlite3.DatabaseError as problem:
        if cause_of(problem):
            raise
        return False


@contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Lock an empty file beside the room's. The system lifts the lock if the process is killed.

    SQLite's own kind of lock will not do: a process loses it by merely reading the file, as when it zips the folder.
    """
    marker = _beside(path, "lock")
    with marker.open("ab") as file:
        try:
            if sys.platform == "win32":
                file.seek(2**30)  # far past its end, so that the file can still be read
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                os.register_at_fork(after_in_child=file.close)  # or a pool's workers would hold it
        except (BlockingIOError, PermissionError):
            raise Refused(say.IN_USE(path=path)) from None
        try:
            yield
        finally:
            file.close()
            with suppress(OSError):
                marker.unlink()
