"""`read_rounds`: the files that a class hands in, checked and pooled."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from twentyone.engine import RulesLike, as_rules, spec_of
from twentyone.helpers.checks import brief, one_of, several
from twentyone.helpers.progress import Progress, progress_bar
from twentyone.helpers.textfiles import FileName, check_encoding
from twentyone.roundlog.cells import ROUNDED, looks_like, values_of
from twentyone.roundlog.deals import deal_numbers, deals_in_sheet, keep_apart, named_deals
from twentyone.roundlog.finding import find_logs
from twentyone.roundlog.headings import TITLE_ROWS, NoHeadings, first_headings
from twentyone.roundlog.layout import check_size, is_a_workbook, layout_of, worksheets_of
from twentyone.roundlog.pooling import check_names, each_once
from twentyone.roundlog.records import Table, cells_of, tables_in
from twentyone.roundlog.report import Faults, Report
from twentyone.roundlog.rows import HANDS, TOTALS, Columns, blank_columns, column_of, given, joined, log_of, some_of
from twentyone.roundlog.settling import settled
from twentyone.texts import errors, results
from twentyone.texts import roundlog as say

MOST_NAMED = 50  # bad rows of one sheet that an error lists; the rest are counted
MOST_UNSETTLED = 10  # rows with no payoff that a warning lists


def read_rounds(
    paths: FileName | Iterable[FileName],
    *,
    rules: RulesLike | None = None,
    on_error: str = "raise",
    encoding: str | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """One round log from all that a class hands in: saved logs, and sheets of rounds played with real cards.

    A sheet has the headings `player cards` and `dealer cards`, or the two totals, or `outcome`. Every row is checked
    against the rules, and what follows from it is worked out. A round that was handed in twice counts once.

    Parameters
    ----------
    paths : str, Path or list
        CSV files or workbooks: a file, a folder, a pattern such as "class/*.csv", or a list of those.
    rules : Rules or str, optional
        The game, for rows that do not name their own.
    on_error : {"raise", "skip"}
        One error lists all that is wrong. With "skip" that list is a warning, and the good rows are returned.
    encoding : str, optional
        Such as "gbk" or "cp1252", for files that have no byte-order mark.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        The round log, as `record` gives it. A fact that the sheet does not settle is missing.

    Examples
    --------
    >>> with open("monday.csv", "w", encoding="utf-8") as sheet:
    ...     print("name,player cards,dealer cards", "Mia,K 9,10 7", "Tom,10 6 K,7", sep="\\n", file=sheet)
    >>> t21.read_rounds("monday.csv", rules="classic")[["player", "player_total", "outcome"]]
      player  player_total outcome
    0    Mia            19     win
    1    Tom            26    loss
    """
    skip, encoding = one_of("raise", "skip")("on_error", on_error) == "skip", check_encoding(encoding)
    names = list(several(paths))
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(say.NOT_PATHS(given=brief(paths)))

    spec, report = "" if rules is None else spec_of(as_rules(rules)), Report()
    files = find_logs(names, partial(_holds_rounds, encoding=encoding, rules=spec), skip, report)
    with progress_bar(None, results.ROUNDS, progress) as tick:
        rounds = Reader(report, encoding, spec, tick).rounds_in(files)
    if report.faults and not skip:
        raise ValueError(say.FAULTS(lines="\n".join(report.faults)))
    log = log_of(rounds)
    check_names(log, deal_numbers(log), report)
    report.warn()
    return log


def _holds_rounds(path: Path, encoding: str | None, rules: str) -> bool:
    """Whether a file that lies in a folder has the headings. With no rules, "name, result" is a list of marks."""
    try:
        sheets = worksheets_of(path)[0].values() if is_a_workbook(path) else [layout_of(path, encoding).rows()]
        for sheet in sheets:
            with suppress(NoHeadings):
                if any(rules or name.startswith(("rules", "deck", *HANDS, *TOTALS)) for name in first_headings(sheet)):
                    return True
    except (ValueError, OSError, ImportError):  # where sheets are expected, reading a workbook will name the cure
        return bool(rules) and path.suffix.lower() == ".xlsx"
    return False


@dataclass
class Reader:
    """Reads the good rows of files, and reports the rest. Each has its `file`, its `sheet`, and its `row` there."""

    report: Report
    encoding: str | None = None
    rules: str = ""
    tick: Progress = field(default=lambda done: None)

    def rounds_in(self, files: Sequence[Path]) -> Columns:
        sheets = [blank_columns(0, "file", "sheet", "row", "real_cards")]
        for path in files:
            before = len(sheets), len(self.report.faults)
            try:
                for rounds in self._in_workbook(path) if is_a_workbook(path) else self._in_text(path):
                    sheets.append(rounds | {"file": np.full(len(rounds["row"]), str(path), object)})
            except (ValueError, OSError, ImportError) as problem:
                cause = say.CANNOT_OPEN(cause=problem.strerror) if isinstance(problem, OSError) else problem
                self.report.faults.append(errors.IN_FILE(path=path, problem=cause))
            if len(files) > 1 and before == (len(sheets), len(self.report.faults)):
                self.report.note(say.NO_ROUNDS_IN, path)
        return keep_apart(each_once(joined(sheets), self.report))

    def _in_text(self, path: Path) -> Iterator[Columns]:
        layout, names = layout_of(path, self.encoding), set[str]()
        for rounds in self._in_sheet(layout.rows(), str(path), layout.delimiter):
            names.update(rounds["player"])
            yield rounds
        if layout.cut_off:
            self.report.note(say.CUT_OFF, say.LAST_ROW(path=path, row=brief(layout.cut_off)))
        if layout.guessed:  # a name shows best whether the guess was right
            words = (word for word in [*sorted(names), *re.findall(r"\w+", layout.text)] if not word.isascii())
            line = errors.READ_AS(path=path, encoding=layout.encoding, words=brief(next(words, "")))
            self.report.note(errors.NOT_UNICODE, line)

    def _in_workbook(self, path: Path) -> Iterator[Columns]:
        (worksheets, hidden), others = worksheets_of(path), []
        for name in hidden:
            self.report.note(say.HIDDEN_WORKSHEETS, say.WORKSHEET(path=path, name=name))
        for name, rows in worksheets.items():
            where = say.WORKSHEET(path=path, name=name) if len(worksheets) > 1 else str(path)
            try:
                yield from self._in_sheet(rows, where)
            except NoHeadings as problem:
                others.append((where, problem))
            except ValueError as problem:
                self.report.faults.append(errors.IN_FILE(path=where, problem=problem))
        if len(others) == len(worksheets):
            raise others[0][1] if others else NoHeadings(say.NO_HEADER())
        for where, _ in others:
            self.report.note(say.OTHER_WORKSHEETS, where)

    def _in_sheet(self, sheet: Iterable[list[str]], where: str, delimiter: str = ",") -> Iterator[Columns]:
        """The rounds of a CSV file or a worksheet, if it has any."""
        rows = [tuple(map(str.strip, row)) for row in sheet]
        check_size(0, sum(map(any, rows)) - TITLE_ROWS, max(map(len, rows), default=0))
        if not (tables := [table for table in tables_in(rows) if table.rows]):
            return
        faults = Faults(np.concatenate([table.numbers for table in tables]))
        written = joined([self._written(table, delimiter, faults.found) for table in tables])
        rounds = settled(written, faults, self.tick) | {"row": faults.rows}
        if (real := rounds["real_cards"] & faults.free()).any():
            typed = some_of(rounds, real)
            rounds["deal"][real] = named_deals(typed, deals_in_sheet(typed, faults.among(real)))
        self._name_faults(rows, where, faults)

        rounds = some_of(rounds, faults.free())
        if (rounded := rounds["seed"] == ROUNDED).any():
            rounds["seed"][rounded] = None
            self.report.note(say.ROUNDED_SEEDS, where)
        for place in np.flatnonzero(~given(rounds["payoff"])):
            warning = say.MUST_PLAY_ON if rounds["must_play_on"][place] else say.UNSETTLED
            self.report.note(warning, say.PLACE(path=where, row=rounds["row"][place]), most=MOST_UNSETTLED)
        yield rounds | {"sheet": np.full(len(rounded), where, object)}

    def _written(self, table: Table, delimiter: str, found: dict[int, str]) -> Columns:
        """What the rows of a table say. Those of `real_cards` have nothing from the kit to tell their deal by."""
        if not (self.rules or "rules" in table.columns):
            raise ValueError(say.WHICH_RULES())
        cells = cells_of(table, faults := Faults(np.array(table.numbers), found))
        row = values_of(cells, delimiter, faults)
        row["rules"] = column_of(rules or self.rules for rules in row["rules"])
        faults.add(~row["rules"].astype(bool), say.BLANK(name="rules"))
        dealt = given(row["deck"]) & given(row["hits"]) | given(row["seed"]) & given(row["round"])
        numbering = {name: cells.get(name, np.full(len(dealt), "", object)) for name in ("number", "deal_number")}
        return row | numbering | {"real_cards": ~(dealt | row["deal"].astype(bool))}

    def _name_faults(self, rows: Sequence[Sequence[str]], where: str, faults: Faults) -> None:
        for number in sorted(faults.found)[:MOST_NAMED]:
            first, *others = filter(None, rows[number - 1])
            may_be_a_name = not (others or looks_like(first)) and first[0].isalpha()
            problem = faults.found[number] + (say.IF_A_NAME(name=first[:40]) if may_be_a_name else "")
            self.report.faults.append(errors.IN_FILE(path=say.PLACE(path=where, row=number), problem=problem))
        if len(faults.found) > MOST_NAMED:
            self.report.faults.append(say.MORE_IN_FILE(path=where, count=len(faults.found) - MOST_NAMED))
