"""The rows below a table's headings that are rounds, each with its cells by column."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from twentyone.engine import PRESETS
from twentyone.roundlog.cells import folded, looks_like_a_hand
from twentyone.roundlog.headings import TITLE_ROWS, first_headings, headings
from twentyone.roundlog.rows import HANDS, TOTALS

_SUMS = re.compile(r"((grand |sub)?totals?|average|mean|合计|总计|小计|总和|平均[值数分]?) ?:?")
_SIGNED = re.compile(r"\s*(?:name|姓名)\s*[:：][\s_]*(.*?)[\s_]*", re.IGNORECASE)


def records(rows: Iterable[Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row below the headings: its number, and its cells by column.

    A sheet, which has no `deck`, is typed by hand: there a name, or the rules, hold for the rows below them too, and
    whatever stands to the right of the last heading is `beyond`.
    """
    rows = iter(rows)
    top = list(islice(rows, TITLE_ROWS))
    start, columns = first_headings(top)
    above, width = {"player": ""}, 0
    for number, row in enumerate(chain(top, rows), start=1):
        found = headings(row) if number > start else {}
        if found and len(found) >= min(2, len(columns)):  # files that were joined have headings again further down
            columns, width = found, max(place for place, cell in enumerate(row, start=1) if cell.strip())
            continue
        cells = {name: row[place] if place < len(row) else "" for name, place in columns.items()}
        filled = [cell for cell in row if cell.strip()]
        if "deck" in columns:
            if number > start and filled:
                yield number, cells
        elif name := _name_in(filled, cells if number > start else {}):
            above["player"] = name
        elif number > start and filled and not _is_a_sum(filled, cells):
            above |= {name: cells[name] for name in ("player", "rules") if cells.get(name, "").strip()}
            yield number, cells | above | {"beyond": " ".join(row[width:])}


def is_a_remark(cells: Mapping[str, str]) -> bool:
    """Whether a row is something like a note below the table, or a line that was never filled in."""
    if "deck" not in cells:
        return not any(cells.get(name, "").strip() for name in (*HANDS, *TOTALS, "outcome", "deal"))
    rules = folded(cells.get("rules", ""))
    has_rules = rules.startswith("{") or any(name in rules for name in PRESETS)
    return not (has_rules or cells["deck"].strip() or cells.get("outcome", "").strip())


def _name_in(filled: Sequence[str], cells: Mapping[str, str]) -> str:
    """The name in a row such as "Name: Mia", or in one that has nothing else, in the column for a hand."""
    signed = next(filter(None, map(_SIGNED.fullmatch, filled[:3])), None)
    if signed and is_a_remark({name: cell for name, cell in cells.items() if cell != signed[0]}):
        return signed[1] or "".join(filled[filled.index(signed[0]) + 1 :][:1])
    in_a_hand = len(filled) == 1 and any(cells.get(name) == filled[0] for name in (*HANDS, *TOTALS))
    return filled[0] if in_a_hand and not looks_like_a_hand(filled[0]) else ""


def _is_a_sum(filled: Sequence[str], cells: Mapping[str, str]) -> bool:
    return bool(_SUMS.fullmatch(folded(filled[0]))) and not any(
        looks_like_a_hand(cells.get(name, "")) for name in HANDS
    )
