"""`read_rounds`: the files that a class hands in, checked and pooled."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd

from twentyone.engine import RulesLike, as_rules, spec_of
from twentyone.helpers.checks import brief, one_of
from twentyone.helpers.progress import progress_bar
from twentyone.helpers.textfiles import FileName, check_encoding
from twentyone.roundlog.cells import values_of
from twentyone.roundlog.deals import keep_apart, name_deals
from twentyone.roundlog.finding import find_logs
from twentyone.roundlog.headings import TITLE_ROWS, NoHeadings, first_headings, top_of
from twentyone.roundlog.layout import check_size, layout_of
from twentyone.roundlog.pooling import check_names, each_once
from twentyone.roundlog.records import is_a_remark, records
from twentyone.roundlog.report import Report
from twentyone.roundlog.rows import HANDS, TOTALS, Row, table_of
from twentyone.roundlog.settling import settled
from twentyone.roundlog.workbook import is_a_workbook, worksheets_of
from twentyone.texts import errors, results
from twentyone.texts import roundlog as say

MOST_NAMED = 50  # bad rows of one file that an error lists; the rest are counted
MOST_UNSETTLED = 10  # rows with no payoff that a warning lists


def read_rounds(
    paths: FileName | Iterable[FileName],
    *,
    rules: RulesLike | None = None,
    on_error: str = "raise",
    encoding: str | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """One round log from CSV files and workbooks: a path, a folder, a pattern such as "class/*.csv", or a list.

    A sheet of rounds played with real cards has `player_cards` and `dealer_cards`, or the two totals, or `outcome`.
    The rest is worked out where it can be, and is missing where not. `rules` are for files with no such column.

    Every row is checked against the rules, and one error lists all that is wrong. With `on_error="skip"` that list
    is a warning, and the good rows are returned. A round that was handed in twice counts once. `encoding`, such as
    "gbk" or "cp1252", is for files that have no byte-order mark.
    """
    skip, encoding = one_of("raise", "skip")("on_error", on_error) == "skip", check_encoding(encoding)
    names = [paths] if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable) else list(paths)
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(say.NOT_PATHS(given=brief(paths)))

    spec, report, rows = "" if rules is None else spec_of(as_rules(rules)), Report(), list[Row]()
    files = find_logs(names, partial(_holds_rounds, encoding=encoding, rules=spec), skip, report)
    with progress_bar(None, results.ROUNDS, progress) as tick:
        for path in files:
            before = len(rows), len(report.faults)
            for row in rows_in(path, report, encoding, spec):
                rows.append(row)
                tick(1)
            if len(files) > 1 and before == (len(rows), len(report.faults)):
                report.note(say.NO_ROUNDS_IN, path)
    name_deals(rows)
    log = table_of(keep_apart(each_once(rows, report)))
    if report.faults and not skip:
        raise ValueError(say.FAULTS(lines="\n".join(report.faults)))
    check_names(log, report, rows)
    report.warn()
    return log


def rows_in(path: Path, report: Report, encoding: str | None = None, rules: str = "") -> Iterator[Row]:
    """A file's good rows, each with its `file` and its `place` there."""
    try:
        yield from _in_workbook(path, report, rules) if is_a_workbook(path) else _in_text(path, report, encoding, rules)
    except (ValueError, OSError, ImportError) as problem:
        cause = say.CANNOT_OPEN(cause=problem.strerror) if isinstance(problem, OSError) else problem
        report.faults.append(errors.IN_FILE(path=path, problem=cause))


def _holds_rounds(path: Path, encoding: str | None, rules: str) -> bool:
    """Whether a file that lies in a folder has the headings. With no rules, "name, result" is a list of marks."""
    try:
        tables = worksheets_of(path).values() if is_a_workbook(path) else [layout_of(path, encoding).rows()]
        for table in tables:
            with suppress(NoHeadings):
                columns = first_headings(top_of(table))[1]
                if rules or "rules" in columns or columns.keys() & {"deck", *HANDS, *TOTALS}:
                    return True
    except ImportError:
        return bool(rules)  # then sheets are expected, and reading this one will name the cure
    except (ValueError, OSError):
        pass
    return False


def _in_text(path: Path, report: Report, encoding: str | None, rules: str) -> Iterator[Row]:
    layout, names = layout_of(path, encoding), set[str]()
    for row in _in_table(layout.rows(), str(path), report, rules, layout.delimiter):
        names.add(row["player"])
        yield row
    if layout.cut_off:
        report.note(say.CUT_OFF, say.LAST_ROW(path=path, row=brief(layout.cut_off)))
    if layout.guessed:  # a name shows best whether the guess was right
        words = (word for word in [*sorted(names), *re.findall(r"\w+", layout.text)] if not word.isascii())
        line = errors.READ_AS(path=path, encoding=layout.encoding, words=brief(next(words, "")))
        report.note(errors.NOT_UNICODE, line)


def _in_workbook(path: Path, report: Report, rules: str) -> Iterator[Row]:
    worksheets, others = worksheets_of(path), []
    for name, rows in worksheets.items():
        where = say.WORKSHEET(path=path, name=name) if len(worksheets) > 1 else str(path)
        try:
            check_size(0, len(rows) - TITLE_ROWS)
            yield from _in_table(rows, where, report, rules)
        except NoHeadings as problem:
            others.append((where, problem))
        except ValueError as problem:
            report.faults.append(errors.IN_FILE(path=where, problem=problem))
    if len(others) == len(worksheets):
        raise others[0][1] if others else NoHeadings(say.NO_HEADER())
    for where, _ in others:
        report.note(say.OTHER_WORKSHEETS, where)


def _in_table(
    table: Iterable[Sequence[str]], where: str, report: Report, rules: str, delimiter: str = ","
) -> Iterator[Row]:
    faults = []
    for number, cells in records(table):
        if is_a_remark(cells):
            continue
        if not (rules or "rules" in cells):
            raise ValueError(say.WHICH_RULES())
        place = say.PLACE(path=where, row=number)
        try:
            written = values_of(cells, delimiter)
            if not (written["rules"] or rules):
                raise ValueError(say.BLANK(name="rules"))
            row = settled(written | {"rules": written["rules"] or rules})
        except ValueError as problem:
            faults.append(errors.IN_FILE(path=place, problem=problem))
            continue
        if row.get("rounded_seed"):
            report.note(say.ROUNDED_SEEDS, where)
        if row["payoff"] is None:
            report.note(say.MUST_PLAY_ON if row["must_play_on"] else say.UNSETTLED, place, most=MOST_UNSETTLED)
        real_cards = not ({"deck", "hits"} <= written.keys() or row["deal"] or {"seed", "round"} <= row.keys())
        yield row | {"file": where, "place": place, "real_cards": real_cards}
    report.faults += faults[:MOST_NAMED]
    if len(faults) > MOST_NAMED:
        report.faults.append(say.MORE_IN_FILE(path=where, count=len(faults) - MOST_NAMED))
