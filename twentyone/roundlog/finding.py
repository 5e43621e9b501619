"""Which files a name stands for, and which others lie with them and may hold a pupil's rounds."""

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from twentyone.helpers.textfiles import FileName, existing_file
from twentyone.roundlog.report import Report
from twentyone.texts import listed
from twentyone.texts import roundlog as say

_READ = (".csv", ".tsv", ".txt", "", ".xlsx", ".xlsm")
_HANDED_IN = re.compile(r".*\.(csv\b.*|tsv|xls[xm]?|et|ods|numbers|zip|rar|7z)", re.IGNORECASE)
_WILDCARD = re.compile(r"[*?[]")


def find_logs(
    names: Sequence[FileName], holds_rounds: Callable[[Path], bool], skip: bool, report: Report
) -> list[Path]:
    """The files to read, each once. With `skip`, a folder may have none: no one has handed anything in yet."""
    logs, others = dict[Path, Path](), dict[Path, Path]()
    for name in names:
        path = Path(name).expanduser()
        try:
            found, beside = _files_of(path, holds_rounds)
            if not found and not (skip and path.is_dir()):
                only = say.ONLY_THESE(paths=listed(beside[:10])) if beside else ""
                pattern = path / "*.csv" if path.is_dir() else path
                raise FileNotFoundError(say.NO_MATCH(pattern=pattern, folder=Path.cwd()) + only)
        except FileNotFoundError as problem:
            if len(names) == 1:
                raise
            report.faults.append(str(problem))
            continue
        logs |= {each.resolve(): each for each in found}
        others |= {each.resolve(): each for each in beside}
    for full, path in others.items():
        if full not in logs:
            report.note(say.PASSED_OVER, path)
    return list(logs.values())


def _files_of(path: Path, holds_rounds: Callable[[Path], bool]) -> tuple[list[Path], list[Path]]:
    """The logs that a name stands for, and the other files that lie with them."""
    if not (path.is_dir() or _is_pattern(path)):
        return [existing_file(path)], []
    logs, others = list[Path](), _near_misses(path) if path.name.lower() in ("*.csv", "*.xlsx") else []
    for match in _matches(path):
        for each in _contents(match) if match.is_dir() else [match]:
            (logs if each == match or _is_log(each, match, holds_rounds) else others).append(each)
    return logs, others


def _is_log(path: Path, folder: Path, holds_rounds: Callable[[Path], bool]) -> bool:
    """A folder's own CSV files should be logs. Other files in it, or further down, are if they have the headings."""
    if not path.is_file() or path.suffix.lower() not in _READ:
        return False
    return (path.parent == folder and path.suffix.lower() == ".csv") or holds_rounds(path)


def _is_pattern(path: Path) -> bool:
    return any(_WILDCARD.search(each.name) and not os.path.lexists(each) for each in (path, *path.parents))


def _matches(path: Path) -> list[Path]:
    """What a pattern matches. A part of it that exists is taken as it stands, even if it is called "[2026] stats"."""
    if os.path.lexists(path) or path == path.parent:
        return [path]
    return [match for folder in _matches(path.parent) for match in _matches_in(folder, path.name)]


def _matches_in(folder: Path, part: str) -> list[Path]:
    """An ending is matched in any letter case, so "*.csv" finds "LI.CSV" too, as it does on Windows."""
    if os.path.lexists(folder / part):
        return [folder / part]
    part = re.sub(r"\.[A-Za-z]+$", lambda end: "".join(f"[{c.lower()}{c.upper()}]" for c in end[0]), part)
    found = [folder / name for name in sorted(glob.glob(part, root_dir=folder, recursive=True))]  # noqa: PTH207
    return [folder] * (part == "**") + [path for path in found if not _is_hidden(path)]


def _near_misses(pattern: Path) -> list[Path]:
    """What looks handed in, beside a pattern's files or one folder down."""
    near = _matches(pattern.with_name("*")) + _matches(pattern.parent / "*" / "*")
    return [path for path in near if _HANDED_IN.fullmatch(path.name)]


def _contents(folder: Path) -> Iterator[Path]:
    """All that is in a folder and its subfolders, and not hidden. One that cannot be entered stands for itself."""
    try:
        paths = sorted(path for path in folder.iterdir() if not _is_hidden(path))
    except OSError:
        yield folder
        return
    for path in paths:
        yield from _contents(path) if path.is_dir() and not path.is_symlink() else [path]


def _is_hidden(path: Path) -> bool:
    """Excel's lock files start with "~$", and Windows leaves the other two in folders that it has shown."""
    return path.name.startswith((".", "~$")) or path.name.lower() in ("desktop.ini", "thumbs.db")
