"""A workbook's worksheets, as rows of text."""

import warnings
import zipfile
from pathlib import Path

import pandas as pd

from twentyone.roundlog.layout import check_size
from twentyone.texts import roundlog as say

_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"Rar!")


def is_a_workbook(path: Path) -> bool:
    """Whether a file begins as workbooks and archives do, whatever its name."""
    with path.open("rb") as file:
        return file.read(4) in _STARTS


def worksheets_of(path: Path) -> dict[str, list[list[str]]]:
    """Those that are not empty, by name, with every row from the first. A formula gives its saved value."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = archive.getinfo("xl/workbook.xml").file_size + sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, KeyError):
        raise ValueError(say.A_WORKBOOK()) from None
    check_size(size)
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # of styles that openpyxl passes over
            tables = pd.read_excel(file, sheet_name=None, header=None, dtype=object, na_filter=False, engine="openpyxl")
    except ImportError:
        raise ImportError(say.NEEDS_OPENPYXL()) from None
    except Exception:  # a damaged workbook fails in many ways
        raise ValueError(say.A_WORKBOOK()) from None
    return {name: [list(map(str, row)) for row in table.to_numpy()] for name, table in tables.items() if table.size}
