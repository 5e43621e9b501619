"""`read_rounds`: the files that a class hands in, checked and pooled."""

import glob
import os
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from twentyone.engine.rules import PRESETS
from twentyone.helpers.checks import brief, one_of
from twentyone.helpers.progress import progress_bar
from twentyone.helpers.textfiles import FileName, existing_file
from twentyone.roundlog.cells import plain, values_of
from twentyone.roundlog.columns import layout_of
from twentyone.roundlog.rows import Row, replay, table_of
from twentyone.texts import errors, listed, results
from twentyone.texts import roundlog as say

MOST_NAMED = 50  # bad rows of one file that an error lists; the rest are counted


def read_rounds(
    paths: FileName | Iterable[FileName], *, on_error: str = "raise", progress: bool | None = None
) -> pd.DataFrame:
    """One round log from CSV files: a path, a pattern such as "class/*.csv", a folder, or a list of these.

    Every row is checked by playing it again, and one error lists all that is wrong. With `on_error="skip"` that list
    is a warning, and the good rows are returned. A round that was handed in twice counts once.
    """
    skip = one_of("raise", "skip")("on_error", on_error) == "skip"
    names = [paths] if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable) else list(paths)
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(say.NOT_PATHS(given=brief(paths)))

    pool, files = Pool(), dict[Path, Path]()
    for name in names:
        try:
            files |= {path.resolve(): path for path in _files(name)}
        except FileNotFoundError as problem:
            if len(names) == 1:
                raise
            pool.problems.append(str(problem))
    with progress_bar(None, results.ROUNDS, progress) as tick:
        for path in files.values():
            pool.read(path, tick)

    if pool.problems and not skip:
        raise ValueError(say.PROBLEMS(problems="\n".join(pool.problems)))
    notices = [say.TWO_NAMES(first=first, second=second) for first, second in pool.two_names]
    notices += [say.ROUNDED_SEEDS(paths=listed(pool.rounded_seeds))] if pool.rounded_seeds else []
    notices += [say.SKIPPED(problems="\n".join(pool.problems))] if pool.problems else []
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return table_of(pool.rows)


def _files(name: FileName) -> list[Path]:
    path = Path(name).expanduser()
    if path.is_file() or not (path.is_dir() or re.search(r"[*?[]", str(path))):
        return [existing_file(path)]
    pattern = str(Path(glob.escape(str(path)), "*.csv") if path.is_dir() else path)
    # "*.csv" finds "LI.CSV" too, as it does on Windows.
    any_case = re.sub(r"\.[A-Za-z]+$", lambda end: "".join(f"[{c.lower()}{c.upper()}]" for c in end[0]), pattern)
    found = [Path(each) for each in sorted(glob.glob(any_case, recursive=True))]  # noqa: PTH207 (it may be absolute)
    found = [each for each in found if each.is_file() and not each.name.startswith("~$")]  # Excel's lock files
    if not found:
        raise FileNotFoundError(say.NO_MATCH(pattern=pattern, folder=Path.cwd()))
    return found


@dataclass
class Pool:
    """The good rows of the files read so far, and all that is to be said about the rest."""

    rows: list[Row] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    two_names: dict[tuple[str, str], None] = field(default_factory=dict)
    rounded_seeds: dict[Path, None] = field(default_factory=dict)
    _seen: dict[tuple[str, int], tuple[Row, Path, int]] = field(default_factory=dict)

    def read(self, path: Path, tick: Callable[[int], object] = lambda rows: None) -> None:
        bad = 0
        try:
            layout = layout_of(path)
            for number, cells in layout.records():
                try:
                    if not _is_a_note(cells):
                        self._add(replay(values_of(cells, layout.delimiter)), path, number)
                except ValueError as problem:
                    if (bad := bad + 1) <= MOST_NAMED:
                        self.problems.append(errors.IN_FILE(path=say.PLACE(path=path, row=number), problem=problem))
                tick(1)
        except (ValueError, OSError) as problem:
            cause = say.CANNOT_OPEN(cause=problem.strerror) if isinstance(problem, OSError) else problem
            self.problems.append(errors.IN_FILE(path=path, problem=cause))
        if bad > MOST_NAMED:
            self.problems.append(say.MORE_IN_FILE(path=path, count=bad - MOST_NAMED))

    def _add(self, row: Row, path: Path, number: int) -> None:
        if row.get("rounded_seed"):
            self.rounded_seeds[path] = None
        first = row
        if row["session"] and "round" in row:
            first, its_path, its_number = self._seen.setdefault((row["session"], row["round"]), (row, path, number))
        if first is row:
            self.rows.append(row)
        elif any(first[name] != row[name] for name in ("rules", "deck", "hits")):
            other = say.PLACE(path=its_path, row=its_number)
            raise ValueError(say.CONFLICT(round=row["round"], session=brief(row["session"]), other=other))
        elif not first["player"]:
            first["player"] = row["player"]
        elif row["player"] not in ("", first["player"]):
            self.two_names[first["player"], row["player"]] = None


def _is_a_note(cells: dict[str, str]) -> bool:
    """Whether a row is something like a sum or a remark below the table: it has no rules, cards or outcome."""
    rules = plain(cells["rules"])
    has_rules = rules.startswith("{") or any(name in rules for name in PRESETS)
    return not (has_rules or cells["deck"].strip() or cells["outcome"].strip())
