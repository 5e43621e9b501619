"""A workbook's worksheets, as rows of text."""

import warnings
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from twentyone.roundlog.cells import DITTO, UNSAVED
from twentyone.roundlog.layout import check_size
from twentyone.texts import roundlog as say

_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"Rar!")
_MOST_MERGED = 10_000  # rows of one merged cell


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
