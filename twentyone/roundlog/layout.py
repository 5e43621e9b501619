"""A file as rows of text: a CSV file, whatever a spreadsheet has done to it, or a workbook's worksheets."""

import codecs
import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from twentyone.helpers.textfiles import decode
from twentyone.roundlog.cells import DITTO, FLAGS, OUTCOMES, UNSAVED, folded, looks_like
from twentyone.roundlog.headings import TITLE_ROWS, NoHeadings, first_headings, headings
from twentyone.roundlog.records import is_logged
from twentyone.roundlog.rows import HANDS, REQUIRED
from twentyone.texts import roundlog as say

MOST_MEGABYTES = 100
MOST_ROWS = 1_000_000
MOST_CELLS = 50_000_000  # the rows that are not empty, times the longest
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DELIMITERS = ",;\t|，"
_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"Rar!")
_MOST_MERGED = 10_000  # rows of one merged cell


def check_size(size: int, rows: int = 0, columns: int = 0) -> None:
    if size > MOST_MEGABYTES * 10**6 or rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise ValueError(say.FILE_TOO_LARGE(megabytes=MOST_MEGABYTES, rows=MOST_ROWS))


# CSV files


@dataclass(frozen=True)
class Layout:
    """A file's text, and how its cells are separated."""

    text: str
    delimiter: str
    columns: dict[str, int]  # by its first row of headings
    encoding: str = "utf-8"
    guessed: bool = False  # whether the encoding is only a guess
    mark: bytes = codecs.BOM_UTF8  # its byte-order mark, if it has one
    cut_off: str = ""  # half a row at its end, which is left out of the text

    @property
    def is_a_log(self) -> bool:
        """Whether it has the columns that the kit writes, and is not a sheet that a class has typed."""
        return self.columns.keys() >= set(REQUIRED)

    def rows(self) -> Iterator[list[str]]:
        """Every row, as a spreadsheet would show it."""
        lines = io.StringIO(self.text, newline="").readlines()
        reader, number, start = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True), 1, 0
        try:
            for cells in reader:
                # A stray quotation mark draws the next lines into one cell, where their rounds would be lost.
                if reader.line_num > start + 1 and sum(map(self._is_round, lines[start : reader.line_num])) > 1:
                    raise csv.Error
                yield cells
                number, start = number + 1, reader.line_num
        except csv.Error:
            raise ValueError(say.BROKEN_CSV(row=number)) from None

    def _is_round(self, line: str) -> bool:
        cells = line.replace('"', "").split(self.delimiter)
        if "deck" in self.columns:
            return len(cells) >= len(REQUIRED) and any(folded(cell) in OUTCOMES for cell in cells)
        whole = len(cells) > max(self.columns.values())
        return whole and any(map(looks_like, cells))


def layout_of(path: Path, encoding: str | None = None) -> Layout:
    """Read a file, and find its table. Half a last row, as a power cut or a broken copy leaves, is no part of that."""
    check_size(path.stat().st_size)
    data = path.read_bytes()
    mark = next(filter(data.startswith, _MARKS), b"")
    tail = data.splitlines(keepends=True)[-1] if mark == codecs.BOM_UTF8 else b""
    torn = tail if tail.decode(errors="replace").endswith(("\0", "\ufffd")) else b""  # zeros, or half a character
    text, used, guessed = decode(data.removesuffix(torn), encoding)
    text = text.removesuffix("\x1a")
    check_size(len(data), max(text.count("\n"), text.count("\r")) - TITLE_ROWS)
    layout = Layout(text, *_headings_of(text), used, guessed, mark, torn.decode(errors="replace"))
    unended = text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    with suppress(ValueError):  # it has no rows, or a fault that reading will name
        if layout.is_a_log and unended.strip(layout.delimiter + " ") and _is_cut(layout):
            return replace(layout, text=text.removesuffix(unended), cut_off=unended)
    return layout


def _headings_of(text: str) -> tuple[str, dict[str, int]]:
    """The delimiter by which a row near the top names most of the log's columns, and those columns."""
    found, top = {}, text[:100_000]
    for delimiter in (sign for sign in _DELIMITERS if sign == "," or sign in top):
        rows = csv.reader(io.StringIO(top, newline=""), delimiter=delimiter, skipinitialspace=True)
        with suppress(NoHeadings):
            found[delimiter] = first_headings(rows)
    if not found:
        raise NoHeadings(say.NO_HEADER())
    # With a single heading, as in "No.;Result", the right one is that which splits the row.
    return max(found.items(), key=lambda each: (len(each[1]), max(each[1].values()), text.count(each[0])))


def _is_cut(layout: Layout) -> bool:
    """Whether the last row, which has no line end, stops short. Its last cell is held against the one above it.

    The kit and Excel end every row, so in a file with their byte-order mark the cell must be just what is expected.
    Other programs may not, and there it is cut only if it is the beginning of the one above.
    """
    *rows, end = (row for row in layout.rows() if any(row))
    columns = next((found for row in reversed(rows) if len(found := headings(row)) >= len(REQUIRED)), {})
    before = [] if not rows or headings(rows[-1]) else rows[-1]
    above, last = ({name: "".join(row[at : at + 1]) for name, at in columns.items()} for row in (before, end))
    if not columns.keys() >= set(REQUIRED):
        return False
    if not is_logged(last.__getitem__):
        return last["rules"] not in ("", above["rules"]) and above["rules"].startswith(last["rules"])
    column = next(name for name in reversed(last) if last[name] or above[name])
    cell, over = last[column], above[column]
    if column in (*REQUIRED, "payoff", *HANDS, "dealer_hits"):  # the cards check these
        return not cell
    if cell == over or (column == "coach" and folded(cell) in FLAGS):
        return False
    follows = column == "round" and cell.isdecimal() and str(int(cell) - 1) == (over or "0")
    return over.startswith(cell) or (bool(layout.mark) and not follows)


# Workbooks


def is_a_workbook(path: Path) -> bool:
    """Whether a file begins as workbooks and archives do, whatever its name."""
    with path.open("rb") as file:
        return file.read(4) in _STARTS


def worksheets_of(path: Path) -> tuple[dict[str, list[list[str]]], list[str]]:
    """The visible worksheets that are not empty, with every row from the first; and the names of the hidden ones."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = archive.getinfo("xl/workbook.xml").file_size + sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, KeyError):
        raise ValueError(say.A_WORKBOOK()) from None
    check_size(size)
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise ImportError(say.NEEDS_OPENPYXL()) from None
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of styles that openpyxl passes over
            path.open("rb") as file,
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            visible = {sheet.title: _rows_of(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
            hidden = [sheet.title for sheet in book.worksheets if sheet.title not in visible]
    except Exception:  # a workbook that openpyxl cannot follow fails in many ways
        raise ValueError(say.STRANGE_WORKBOOK()) from None
    return {name: rows for name, rows in visible.items() if rows}, hidden


def _rows_of(sheet: Any) -> list[list[str]]:
    """A formula gives its saved value. A cell that is merged with the one above it is a ditto."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    sheet.reset_dimensions()  # or each row is as long as the longest
    cells = {
        (cell.row, cell.column): text
        for row in sheet.iter_rows()
        for cell in row
        if cell.value is not None and (text := str(cell.value).strip())
    }
    with sheet._get_source() as source:  # read-only worksheets tell of neither, and others can fill the memory
        for _, part in iterparse(source):
            kind = part.tag.rpartition("}")[2]
            if kind == "c" and part.find("{*}f") is not None and not (part.findtext("{*}v") or part.get("t") == "str"):
                cells[coordinate_to_tuple(part.attrib["r"])] = UNSAVED
            elif kind == "mergeCell":
                left, top, _, bottom = range_boundaries(part.attrib["ref"])
                below = range(top + 1, min(bottom, top + _MOST_MERGED) + 1) if (top, left) in cells else ()
                cells |= {(row, left): DITTO for row in below}
            elif kind == "row":
                part.clear()
    rows = [list[str]() for _ in range(max(cells, default=[0])[0])]
    for (row, column), text in sorted(cells.items()):
        rows[row - 1] += [""] * (column - 1 - len(rows[row - 1])) + [text]
    return rows
