"""`read_rounds`: the files that a class hands in, checked and pooled."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from twentyone.engine import PRESETS
from twentyone.helpers.checks import brief, one_of
from twentyone.helpers.progress import progress_bar
from twentyone.helpers.textfiles import FileName, check_encoding, warn_of_guesses
from twentyone.roundlog import doubles
from twentyone.roundlog.cells import plain, values_of
from twentyone.roundlog.columns import Layout, layout_of
from twentyone.roundlog.finding import Found
from twentyone.roundlog.rows import Row, replay, table_of
from twentyone.texts import errors, listed, results
from twentyone.texts import roundlog as say

MOST_NAMED = 50  # bad rows of one file that an error lists; the rest are counted
MOST_FILES_NAMED = 500


def read_rounds(
    paths: FileName | Iterable[FileName],
    *,
    on_error: str = "raise",
    encoding: str | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """One round log from CSV files: a path, a folder, a pattern such as "class/*.csv", or a list of these.

    Every row is checked by playing it again, and one error lists all that is wrong. With `on_error="skip"` that list
    is a warning, and the good rows are returned. A round that was handed in twice counts once. `encoding`, such as
    "gbk" or "cp1252", is for files that have no byte-order mark.
    """
    skip = one_of("raise", "skip")("on_error", on_error) == "skip"
    names = [paths] if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable) else list(paths)
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(say.NOT_PATHS(given=brief(paths)))

    pool = Pool(check_encoding(encoding))
    found = Found(pool.encoding)
    for name in names:
        try:
            found.add(name)
        except FileNotFoundError as problem:
            if len(names) == 1:
                raise
            pool.problems.append(str(problem))
    with progress_bar(None, results.ROUNDS, progress) as tick:
        for path in found.files.values():
            pool.read(path, tick)

    if pool.problems and not skip:
        raise ValueError(say.PROBLEMS(problems="\n".join(pool.problems)))
    for notice in _about_the_class(found, pool):
        warnings.warn(notice, stacklevel=2)
    return pool.table()


def _about_the_class(found: Found, pool: "Pool") -> Iterator[str]:
    """Whoever may be missing from it, or in it under a wrong name."""
    if others := found.passed_over:
        more = [say.MORE_FILES(count=len(others) - MOST_FILES_NAMED)] if len(others) > MOST_FILES_NAMED else []
        yield say.PASSED_OVER(paths="\n".join([*map(str, others[:MOST_FILES_NAMED]), *more]))
    if pool.empty and len(found.files) > 1:
        yield say.NO_ROUNDS_IN(paths=listed(pool.empty))
    yield from doubles.about_names(pool.rows)


@dataclass
class Pool:
    """The good rows of the files read so far, and all that is to be said about the rest."""

    encoding: str | None = None
    problems: list[str] = field(default_factory=list)
    empty: list[Path] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # each with its `file` and its `number` there
    _firsts: dict[tuple[str, int], Row] = field(default_factory=dict)  # by session and round
    _guesses: dict[Path, tuple[str, str]] = field(default_factory=dict)
    _notices: dict[str, None] = field(default_factory=dict)

    def read(self, path: Path, tick: Callable[[int], object] = lambda rows: None) -> None:
        rows, problems = len(self.rows), len(self.problems)
        try:
            layout = layout_of(path, self.encoding)
            self._read_rows(path, layout, tick)
        except (ValueError, OSError) as problem:
            cause = say.CANNOT_OPEN(cause=problem.strerror) if isinstance(problem, OSError) else problem
            self.problems.append(errors.IN_FILE(path=path, problem=cause))
            return
        if layout.guess:
            self._guesses[path] = layout.guess, _sample(self.rows[rows:], layout)
        if layout.cut_off:
            self._notices[say.CUT_OFF(path=path)] = None
        if (rows, problems) == (len(self.rows), len(self.problems)):
            self.empty.append(path)

    def table(self) -> pd.DataFrame:
        """Each round once. Whatever was guessed, left out or in doubt is said in a warning."""
        copies = doubles.copied_runs(row for row in self.rows if not _id_of(row))
        warn_of_guesses(self._guesses, stacklevel=3)
        for notice in [*self._notices, *doubles.about_copies(copies), *self._losses()]:
            warnings.warn(notice, stacklevel=3)

        def counts(row: Row) -> bool:
            if key := _id_of(row):
                return self._firsts[key] is row
            return not row["player"] or doubles.run_of(row) not in copies  # with no name, it may be a classmate's

        return table_of(row for row in self.rows if counts(row))

    def _losses(self) -> Iterator[str]:
        if rounded := {row["file"]: None for row in self.rows if row.get("rounded_seed")}:
            yield say.ROUNDED_SEEDS(paths=listed(rounded))
        if self.problems:
            yield say.SKIPPED(problems="\n".join(self.problems))

    def _read_rows(self, path: Path, layout: Layout, tick: Callable[[int], object]) -> None:
        bad = 0
        for number, cells in layout.records():
            try:
                if not _is_a_note(cells):
                    self._add(replay(values_of(cells, layout.delimiter)) | {"file": path, "number": number})
            except ValueError as problem:
                if (bad := bad + 1) <= MOST_NAMED:
                    self.problems.append(errors.IN_FILE(path=say.PLACE(path=path, row=number), problem=problem))
            tick(1)
        if bad > MOST_NAMED:
            self.problems.append(say.MORE_IN_FILE(path=path, count=bad - MOST_NAMED))

    def _add(self, row: Row) -> None:
        first = self._firsts.setdefault(key, row) if (key := _id_of(row)) else row
        if any(first[name] != row[name] for name in ("rules", "deck", "hits")):
            other = say.PLACE(path=first["file"], row=first["number"])
            raise ValueError(say.CONFLICT(round=row["round"], session=brief(row["session"]), other=other))
        if row["player"] and first["player"] not in ("", row["player"]):
            self._notices[say.TWO_NAMES(first=first["player"], second=row["player"])] = None
        first["player"] = row["player"] = first["player"] or row["player"]
        self.rows.append(row)


def _id_of(row: Row) -> tuple[str, int] | None:
    """What tells a panel's round from every other."""
    return (row["session"], row["round"]) if row["session"] and "round" in row else None


def _is_a_note(cells: dict[str, str]) -> bool:
    """Whether a row is something like a sum or a remark below the table: it has no rules, cards or outcome."""
    rules = plain(cells["rules"])
    has_rules = rules.startswith("{") or any(name in rules for name in PRESETS)
    return not (has_rules or cells["deck"].strip() or cells["outcome"].strip())


def _sample(rows: list[Row], layout: Layout) -> str:
    """Something by which to see whether the encoding was the right one: a name, if any depends on it."""
    names = (str(row["player"]) for row in rows)
    words = re.finditer(r"[^\x00-\x7f]+", layout.text)
    return next((name for name in names if not name.isascii()), None) or next((each[0] for each in words), "")
