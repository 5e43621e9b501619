"""Finding the table in a CSV file, whatever a spreadsheet has done to it."""

import codecs
import csv
import io
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from twentyone.helpers.textfiles import decode
from twentyone.roundlog.cells import FLAGS, OUTCOMES, folded, is_a_remark
from twentyone.roundlog.rows import HANDS, REQUIRED, TYPES
from twentyone.texts import listed
from twentyone.texts import roundlog as say

MOST_MEGABYTES = 100
MOST_ROWS = 1_000_000
TITLE_ROWS = 100  # the headings are looked for this far down
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DELIMITERS = ",;\t|，"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"Rar!")
_BY_LETTERS = {name.replace("_", ""): name for name in TYPES}


def check_size(size: int, rows: int = 0) -> None:
    if size > MOST_MEGABYTES * 10**6 or rows > MOST_ROWS:
        raise ValueError(say.FILE_TOO_LARGE(megabytes=MOST_MEGABYTES, rows=MOST_ROWS))


def _columns_in(cells: Sequence[str]) -> dict[str, int]:
    """Where a row of headings has each of the log's columns; -1 for one that it has twice."""
    columns: dict[str, int] = {}
    for place, cell in enumerate(cells):
        if name := _BY_LETTERS.get(re.sub(r'[\s_\-."]', "", folded(cell))):
            columns[name] = place if name not in columns else -1
    return columns


@dataclass(frozen=True)
class Layout:
    """A file's text, and how its cells are separated."""

    text: str
    delimiter: str
    encoding: str = "utf-8"
    guessed: bool = False  # whether the encoding is only a guess
    mark: bytes = codecs.BOM_UTF8  # its byte-order mark, if it has one
    cut_off: str = ""  # half a row at its end, which is left out of the text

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
        return len(cells) >= len(REQUIRED) and any(folded(cell) in OUTCOMES for cell in cells)

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each filled row below the headings: its number, and its cells by column."""
        columns: dict[str, int] = {}
        for number, cells in enumerate(self.rows(), start=1):
            if found := headings(cells):  # files that were joined have headings again further down
                columns = found
            elif columns and any(map(str.strip, cells)):
                yield number, {name: cells[place] if place < len(cells) else "" for name, place in columns.items()}


def headings(cells: Sequence[str]) -> dict[str, int]:
    """The columns that a row names, if it is a round log's row of headings."""
    if "outcome" not in folded("".join(cells)):
        return {}
    columns = _columns_in(cells)
    if not columns.keys() >= set(REQUIRED):
        return {}
    for name, place in columns.items():
        if place < 0:
            raise ValueError(say.COLUMN_TWICE(name=name))
    return columns


def layout_of(path: Path, encoding: str | None = None) -> Layout:
    """Read a file, and find its table. Half a last row, as a power cut or a broken copy leaves, is no part of that."""
    check_size(path.stat().st_size)
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise ValueError(say.A_WORKBOOK())
    mark = next(filter(data.startswith, _MARKS), b"")
    tail = data.splitlines(keepends=True)[-1] if mark == codecs.BOM_UTF8 else b""
    torn = tail if tail.decode(errors="replace").endswith(("\0", "\ufffd")) else b""  # zeros, or half a character
    text, used, guessed = decode(data.removesuffix(torn), encoding)
    text = text.removesuffix("\x1a")
    check_size(len(data), max(text.count("\n"), text.count("\r")) - TITLE_ROWS)
    layout = Layout(text, _delimiter_of(text), used, guessed, mark, torn.decode(errors="replace"))
    unended = text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    with suppress(ValueError):  # it has no rows, or a fault that reading will name
        if unended.strip(layout.delimiter + " ") and _is_cut(layout):
            return replace(layout, text=text.removesuffix(unended), cut_off=unended)
    return layout


def _delimiter_of(text: str) -> str:
    """The one by which a row near the top is the log's headings."""
    missing = list(REQUIRED)
    for line in islice(io.StringIO(text[:1_000_000], newline=""), TITLE_ROWS):
        for delimiter in _DELIMITERS:
            cells = line[:10_000].split(delimiter)
            if headings(cells):
                return delimiter
            found = _columns_in(cells)
            missing = min(missing, [name for name in REQUIRED if name not in found], key=len)
    raise ValueError(say.NO_HEADER(missing=listed(missing)))


def _is_cut(layout: Layout) -> bool:
    """Whether the last row, which has no line end, stops short. Its last cell is held against the one above it.

    The kit and Excel end every row, so in a file with their byte-order mark the cell must be just what is expected.
    Other programs may not, and there it is cut only if it is the beginning of the one above.
    """
    rows = deque(chain([{}], (cells for _, cells in layout.records())), maxlen=2)
    above, last = (defaultdict[str, str](str, cells) for cells in rows)
    if is_a_remark(last):
        return last["rules"] not in ("", above["rules"]) and above["rules"].startswith(last["rules"])
    column = next(name for name in reversed(last) if last[name] or above[name])
    cell, over = last[column], above[column]
    if column in (*REQUIRED, "payoff", *HANDS):  # playing the round again checks these
        return not cell
    if cell == over or (column == "coach" and folded(cell) in FLAGS):
        return False
    follows = column == "round" and cell.isdecimal() and str(int(cell) - 1) == (over or "0")
    return over.startswith(cell) or (bool(layout.mark) and not follows)
