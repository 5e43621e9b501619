"""Finding the table in a CSV file, whatever a spreadsheet has done to it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from twentyone.engine import PRESETS
from twentyone.helpers.textfiles import decode
from twentyone.roundlog.cells import OUTCOMES, plain
from twentyone.roundlog.rows import COLUMNS, REQUIRED, TYPES
from twentyone.texts import listed
from twentyone.texts import roundlog as say

MOST_MEGABYTES = 100
MOST_ROWS = 1_000_000
TITLE_ROWS = 100  # the headings are looked for this far down
PANEL_HEADINGS = codecs.BOM_UTF8 + ",".join(COLUMNS).encode() + b"\r\n"
_DELIMITERS = ",;\t|，"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"Rar!")
_BY_LETTERS = {name.replace("_", ""): name for name in TYPES}


def check_size(size: int, rows: int = 0) -> None:
    if size > MOST_MEGABYTES * 10**6 or rows > MOST_ROWS:
        raise ValueError(say.FILE_TOO_LARGE(megabytes=MOST_MEGABYTES, rows=MOST_ROWS))


def columns_in(cells: Sequence[str]) -> dict[str, int]:
    """Where a row of headings has each of the log's columns; -1 for one that it has twice."""
    columns: dict[str, int] = {}
    for place, cell in enumerate(cells):
        if name := _BY_LETTERS.get(re.sub(r'[\s_\-."]', "", plain(cell))):
            columns[name] = place if name not in columns else -1
    return columns


@dataclass(frozen=True)
class Layout:
    """A file's text, and how its cells are separated."""

    text: str
    delimiter: str
    guess: str | None = None  # its encoding, if that had to be guessed
    cut_off: bool = False  # whether half a row at its end was left out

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
        return len(cells) >= len(REQUIRED) and any(plain(cell) in OUTCOMES for cell in cells)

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
    if "outcome" not in plain("".join(cells)):
        return {}
    columns = columns_in(cells)
    if not columns.keys() >= set(REQUIRED):
        return {}
    for name, place in columns.items():
        if place < 0:
            raise ValueError(say.COLUMN_TWICE(name=name))
    return columns


def half_row(data: bytes) -> int:
    """How many bytes at the end of a panel's log are a row that was never finished, as after a power cut."""
    if not data.startswith(PANEL_HEADINGS):
        return 0
    last = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :]
    cells = next(csv.reader([last[:100_000].decode(errors="replace")])) or [""]
    begun = cells[0] in PRESETS or cells[0].startswith(("{", "\0"))
    ended = len(cells) >= len(COLUMNS) and cells[-1] not in ("T", "Tr", "Tru", "F", "Fa", "Fal", "Fals")
    return len(last) if begun and not ended else 0


def layout_of(path: Path, encoding: str | None = None) -> Layout:
    """Read a file, and find the delimiter by which one of its first rows is the log's headings."""
    check_size(path.stat().st_size)
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise ValueError(say.A_WORKBOOK())
    cut_off = half_row(data)
    text, guess = decode(data[: len(data) - cut_off], encoding)
    text = text.removesuffix("\x1a")
    check_size(len(data), max(text.count("\n"), text.count("\r")) - TITLE_ROWS)
    missing = list(REQUIRED)
    for line in islice(io.StringIO(text[:1_000_000], newline=""), TITLE_ROWS):
        for delimiter in _DELIMITERS:
            cells = line[:10_000].split(delimiter)
            if headings(cells):
                return Layout(text, delimiter, guess, cut_off > 0)
            found = columns_in(cells)
            missing = min(missing, [name for name in REQUIRED if name not in found], key=len)
    raise ValueError(say.NO_HEADER(missing=listed(missing)))
