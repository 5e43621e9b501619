"""Round logs as CSV files that Excel opens with their Chinese intact, and in which text stays text."""

import codecs
import csv
import io
import warnings
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from twentyone.helpers.textfiles import FileName, append_whole, write_whole
from twentyone.roundlog.cells import guarded, unguarded
from twentyone.roundlog.headings import headings
from twentyone.roundlog.layout import Layout, check_size, layout_of
from twentyone.roundlog.reading import Reader
from twentyone.roundlog.records import tables_in
from twentyone.roundlog.report import Report
from twentyone.roundlog.rows import COLUMNS, HANDS, TOTALS, TYPES, Row, check_log, column_of
from twentyone.texts import errors
from twentyone.texts import roundlog as say


def _needed(row: Mapping[str, Any]) -> list[str]:
    """The columns that a file must have to keep a row. The others follow from these."""
    spare = HANDS if row.get("dealer") else (*HANDS, "dealer", "dealer_hits")
    return [name for name in COLUMNS if name not in spare]


def _cell(column: object, value: Any, point: str = ".") -> str:
    if isinstance(value, str):
        return guarded(value.replace("\0", ""))  # with a NUL in it, the file would not be text
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float):
        return str(int(value) if column in TOTALS and value.is_integer() else value).replace(".", point)
    return str(value)


def _lines(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def to_csv(log: pd.DataFrame) -> bytes:
    """A log as a file's bytes. Without the byte-order mark, Excel would not know it for UTF-8."""
    columns = [[_cell(name, name), *_cells(name, values)] for name, values in log.items()]
    return _lines(zip(*columns, strict=True)).encode("utf-8-sig", "replace")


def _cells(column: object, values: "pd.Series[Any]") -> Iterable[str]:
    """A column as text. Each different value is written once, if all are of one kind: to Python, True is 1."""
    if pd.api.types.infer_dtype(values).startswith("mixed"):
        return [_cell(column, value) for value in values]
    each, different = pd.factorize(values)
    return column_of([*(_cell(column, value) for value in different.tolist()), ""])[each]


def save_rounds(log: pd.DataFrame, path: FileName) -> None:
    """Write a round log as a CSV file, which `read_rounds` and Excel both open with its Chinese and its text intact.

    Parameters
    ----------
    log : DataFrame
        A round log, from `record`, `read_rounds` or a panel's `history`.
    path : str or Path
        The file to write. It may replace another round log, and no other kind of file.

    Examples
    --------
    >>> t21.save_rounds(t21.record("joker", rounds=20, rng=1).assign(player="Mia"), "mia.csv")
    >>> len(t21.read_rounds("mia.csv"))
    20
    """
    check_size(0, len(check_log(log)))
    existing = _existing_log(Path(path).expanduser())
    if log.empty and existing and any(table.rows for table in tables_in(list(existing.rows()))):
        warnings.warn(say.NOTHING_TO_SAVE(path=path), stacklevel=2)
        return
    data = to_csv(log)
    check_size(len(data))
    write_whole(path, data)


def _existing_log(path: Path) -> Layout | None:
    """The log that is at a path; None if nothing is, or an empty file."""
    if not path.parent.is_dir():
        raise FileNotFoundError(errors.NO_SUCH_FOLDER(path=path))
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    try:
        if path.is_file() and (layout := layout_of(path)).is_a_log:
            return layout
    except ValueError:
        pass
    raise NotALog(say.LEFT_ALONE(path=path))


class NotALog(ValueError, FileExistsError):
    """A file that is in the way, and is not ours to write to."""


class LogFile:
    """A file to which rounds are added one by one. A round is in it whole, or not at all."""

    def __init__(self, path: FileName) -> None:
        self.path = Path(path).expanduser().absolute()

    def read(self) -> list[Row]:
        """The rounds so far."""
        report = Report()
        rounds = Reader(report).rounds_in([self.path] if _existing_log(self.path) else [])
        if report.faults:
            raise ValueError("\n".join([say.CANNOT_CARRY_ON(), *report.faults]))
        report.warn()
        return [dict(zip(TYPES, row, strict=True)) for row in zip(*(rounds[name] for name in TYPES), strict=True)]

    def append(self, row: Mapping[str, Any]) -> None:
        data = self.path.read_bytes() if self.path.is_file() else b""
        names = data.partition(b"\r\n")[0].decode("utf-8-sig", "replace").split(",")
        as_written = data.startswith(codecs.BOM_UTF8) and data.endswith(b"\n") and data.count(b"outcome") == 1
        if as_written and set(_needed(row)) <= set(names) <= set(TYPES):
            append_whole(self.path, _lines([[_cell(name, row.get(name)) for name in names]]).encode())
        else:
            self._rewrite_with(row)

    def rename(self, old: str, new: str, sessions: Collection[str] | None = None) -> None:
        """Change a player's name, in these sessions or in all. Every other cell stays as it is."""
        if (layout := _existing_log(self.path)) is None:
            return
        rows, columns = list(layout.rows()), dict[str, int]()
        for row in rows:
            if len(found := headings(row)) > 1:
                columns = found
                continue
            cells = {name: unguarded(row[place].strip()) for name, place in columns.items() if place < len(row)}
            if cells.get("player") == old and (sessions is None or cells.get("session") in sessions):
                row[columns["player"]] = _cell("player", new)
        self._save(rows, layout)

    def _rewrite_with(self, row: Mapping[str, Any]) -> None:
        """The file is new, or a spreadsheet has saved it in a shape of its own: keep that, and every cell in it."""
        layout = _existing_log(self.path) or Layout(",".join(COLUMNS), ",", {})
        rows = list(layout.rows())
        width = max(map(len, rows))
        heading = next(each for each in reversed(rows) if len(headings(each)) > 1)
        if missing := [name for name in _needed(row) if name not in headings(heading)]:
            heading += [""] * (width - len(heading)) + missing
        point = "," if layout.delimiter == ";" else "."  # where cells are split by semicolons, 10.5 is a day in May
        by_place = {place: _cell(name, row.get(name), point) for name, place in headings(heading).items()}
        rows.append([by_place.get(place, "") for place in range(len(heading))])
        self._save(rows, layout)

    def _save(self, rows: list[list[str]], layout: Layout) -> None:
        """Write the file in the encoding that it was read in, so that even misread text keeps its bytes.

        If it may have been misread, a new character could leave it in two encodings. That is so where the encoding was
        guessed, and where the character is in the file already, in GBK that passed for UTF-8.
        """
        text = _lines(rows, layout.delimiter)
        new = {sign for sign in set(text) - set(layout.text) if not sign.isascii()}
        as_gbk = "" if layout.mark else layout.text.encode().decode("gbk", "ignore")
        if new and (layout.guessed or new <= set(as_gbk)):
            raise ValueError(say.ENCODING_IN_DOUBT(path=self.path))
        mark = layout.mark or (codecs.BOM_UTF8 if new and layout.text.isascii() else b"")
        write_whole(self.path, mark + text.encode(layout.encoding))
