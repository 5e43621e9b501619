"""What a room knows, and how a change is saved.

Pages read a copy in memory, so none waits for the disk. A change is tried on that copy, undone, saved in the file, and
only then made for good. The file is open only while it is saved, so other programs may copy it or even replace it.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from twentyone.classroom.file import Refused, cause_of, check_header, connect, unused, upgrade
from twentyone.texts import room as say

Change: TypeAlias = tuple[str, tuple[object, ...]]  # a statement, and its values

# There is no write-ahead log, so a copy of the one file has every move. With EXTRA, and on macOS fullfsync, SQLite
# promises that a commit survives a power cut. What is deleted is overwritten.
_FOR_SAVING = """
    PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON
"""


class NotSaved(OSError):
    """A change that the file could not take, and which therefore did not happen."""


class ReadOnly(NotSaved):
    """The file can only be read."""


class Store:
    """Any thread may use it. Once closed it can still be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.closed = False
        self.trouble = ""  # why the last change could not be saved
        self.set_aside: Path | None = None  # what another program last put in the file's place
        self.lock = threading.RLock()  # on the copy in memory
        self._writer = threading.RLock()
        self._changes: list[Change] | None = None
        self._saved = self._read_only = False
        self._memory, self._claim = connect(":memory:"), ExitStack()
        check_header(path)
        try:
            with ExitStack() as so_far:
                with self._unless_read_only():
                    so_far.enter_context(_claimed(path))
                self._load()
                self._claim = so_far.pop_all()
        except sqlite3.DatabaseError as problem:
            if cause := cause_of(problem):
                raise OSError(say.CANNOT_OPEN(path=path, cause=say.FILE_TROUBLES[cause])) from None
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
        except sqlite3.OperationalError as problem:
            if cause_of(problem) != "read-only" or not self.path.exists():
                raise
            self._read_only = True

    def _load(self) -> None:
        with closing(connect(self.path)) as file:
            if file.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError
            with self._unless_read_only():
                upgrade(file)
            file.backup(self._memory)
        upgrade(self._memory)

    def _save(self, changes: list[Change]) -> None:
        """The first change counts the saves, and so fits only the file that the room left."""
        if self._read_only:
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
    """Hold SQLite's lock on an empty file beside the room's. The system lifts it if the process is killed."""
    marker = _beside(path, "lock")
    with closing(connect(marker)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as problem:
            if cause_of(problem) == "held":
                raise Refused(say.IN_USE(path=path)) from None
            raise
        try:
            yield
        finally:
            lock.close()
            with suppress(OSError):
                marker.unlink()
