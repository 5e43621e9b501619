"""`read_rounds`: the files that a class hands in, checked and pooled."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from twentyone.helpers.checks import brief, one_of
from twentyone.helpers.progress import progress_bar
from twentyone.helpers.textfiles import FileName, check_encoding
from twentyone.roundlog.cells import is_a_remark, values_of
from twentyone.roundlog.finding import find_logs
from twentyone.roundlog.layout import layout_of
from twentyone.roundlog.pooling import check_names, each_once
from twentyone.roundlog.report import Report
from twentyone.roundlog.rows import Row, replay, table_of
from twentyone.texts import errors, results
from twentyone.texts import roundlog as say

MOST_NAMED = 50  # bad rows of one file that an error lists; the rest are counted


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
    skip, encoding = one_of("raise", "skip")("on_error", on_error) == "skip", check_encoding(encoding)
    names = [paths] if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable) else list(paths)
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(say.NOT_PATHS(given=brief(paths)))

    report, rows = Report(), list[Row]()
    files = find_logs(names, encoding, skip, report)
    with progress_bar(None, results.ROUNDS, progress) as tick:
        for path in files:
            before = len(rows), len(report.faults)
            for row in rows_in(path, encoding, report):
                rows.append(row)
                tick(1)
            if len(files) > 1 and before == (len(rows), len(report.faults)):
                report.note(say.NO_ROUNDS_IN, path)
    log = table_of(each_once(rows, report))
    if report.faults and not skip:
        raise ValueError(say.FAULTS(lines="\n".join(report.faults)))
    check_names(log, report, rows)
    report.warn()
    return log


def rows_in(path: Path, encoding: str | None, report: Report) -> Iterator[Row]:
    """A file's good rows, each with its `file` and its `place` there."""
    faults, names = [], set[str]()
    try:
        layout = layout_of(path, encoding)
        for number, cells in layout.records():
            if is_a_remark(cells):
                continue
            place = say.PLACE(path=path, row=number)
            try:
                row = replay(values_of(cells, layout.delimiter))
            except ValueError as problem:
                faults.append(errors.IN_FILE(path=place, problem=problem))
                continue
            if row.get("rounded_seed"):
                report.note(say.ROUNDED_SEEDS, path)
            names.add(row["player"])
            yield row | {"file": path, "place": place}
    except (ValueError, OSError) as problem:
        cause = say.CANNOT_OPEN(cause=problem.strerror) if isinstance(problem, OSError) else problem
        report.faults.append(errors.IN_FILE(path=path, problem=cause))
    else:
        if layout.cut_off:
            report.note(say.CUT_OFF, say.LAST_ROW(path=path, row=brief(layout.cut_off)))
        if layout.guessed:  # a name shows best whether the guess was right
            words = (word for word in [*sorted(names), *re.findall(r"\w+", layout.text)] if not word.isascii())
            line = errors.READ_AS(path=path, encoding=layout.encoding, words=brief(next(words, "")))
            report.note(errors.NOT_UNICODE, line)
    report.faults += faults[:MOST_NAMED]
    if len(faults) > MOST_NAMED:
        report.faults.append(say.MORE_IN_FILE(path=path, count=len(faults) - MOST_NAMED))
