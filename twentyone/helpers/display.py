"""How a result shows itself: one small table, as text at a prompt and as HTML in a notebook."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from twentyone.helpers.markup import tag, without_maths


def percent(share: float, digits: int = 2, signed: bool = False) -> str:
    """A share as a percentage, with a true minus sign and never a negative zero."""
    return format(share, f"{'+' if signed else ''}z.{digits}%").replace("-", "−")


def points(value: float) -> str:
    """A card's value or a total: "7", "10½" or "½"."""
    return f"{int(value) or ''}½" if value % 1 else str(int(value))


def measure_text(measure: str, value: float) -> str:
    return percent(value, signed=measure == "edge")


def width_of(text: str) -> int:
    """In letters, where a Chinese character is as wide as two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


@dataclass(frozen=True)
class Sheet:
    """A title, rows of cells of which the first is the heading, and a closing line."""

    title: str
    rows: Sequence[Sequence[str]]
    note: str = ""

    def text(self) -> str:
        widths = [max(map(width_of, column)) for column in zip(*self.rows, strict=True)]
        lines = []
        for label, *cells in self.rows:
            padded = [" " * (width - width_of(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True)]
            lines.append("   ".join([label + " " * (widths[0] - width_of(label)), *padded]))
        # A console in a legacy encoding has no true minus sign.
        return "\n".join(filter(None, [self.title, *lines, self.note])).replace("−", "-")

    def html(self) -> str:
        heading, *rows = self.rows
        head = tag("tr", *(tag("th", cell) for cell in heading))
        body = (tag("tr", tag("th", label), *(tag("td", cell) for cell in cells)) for label, *cells in rows)
        table = tag("table", tag("thead", head), tag("tbody", *body))
        return str(without_maths(tag("p", tag("b", self.title)), table, tag("p", self.note)))


class Displayed:
    """A result that displays itself as its `_sheet()`."""

    def _sheet(self) -> Sheet:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._sheet().text()

    def _repr_html_(self) -> str:
        return self._sheet().html()


class Prose(str):
    """Sentences, one a line, that a notebook shows as a list and not as a quoted string."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return str(tag("ul", *(tag("li", line) for line in self.splitlines())))
