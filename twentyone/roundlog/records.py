"""The rows below a table's headings that are rounds, each with its cells by column."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

from twentyone.engine import PRESETS
from twentyone.roundlog.cells import folded, looks_like_a_round
from twentyone.roundlog.headings import NoHeadings, first_headings, headings, top_of
from twentyone.roundlog.rows import HANDS, TOTALS
from twentyone.texts import roundlog as say

_SUMS = re.compile(r"((grand |sub)?totals?|average|mean|合计|总计|小计|总和|平均[值数分]?) ?:?")
_SIGNED = re.compile(r"\s*(?:name|姓名)\s*[:：][\s_]*(.*?)[\s_]*", re.IGNORECASE)


def records(rows: Iterable[Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row below the headings: its number, and its cells by column.

    A sheet, which has no `deck`, is typed by hand: there a name, or the rules, hold for the rows below them too, and
    whatever stands to the right of the last heading is `beyond`.
    """
    rows = iter(rows)
    top = top_of(rows)
    start, columns = first_headings(top)
    if "tally" in columns:
        raise NoHeadings(say.A_TALLY())
    above, width = {"player": ""}, 0
    for number, row in enumerate(chain(top, rows), start=1):
        found = headings(row) if number > start else {}
        if found and len(found) >= min(2, len(columns)):  # files that were joined have headings again further down
            columns, width = found, max(place for place, cell in enumerate(row, start=1) if cell.strip())
            continue
        cells = {name: row[place] if place < len(row) else "" for name, place in columns.items() if number > start}
        filled = [cell for cell in row if cell.strip()]
        if not filled or "tally" in columns:
            continue
        if "deck" not in columns:
            if _is_a_sum(filled, cells):
                continue
            if name := _signed(filled, cells) or (cells and len(filled) == 1 and _lone_name(row[0], cells)):
                above["player"] = name
                continue
            above |= {name: cells[name] for name in ("player", "rules") if cells.get(name, "").strip()}
            cells = cells and cells | above | {"beyond": " ".join(row[width:])}
        if cells:
            yield number, cells


def is_a_remark(cells: Mapping[str, str]) -> bool:
    """Whether a row is something like a note below the table, or a line that was never filled in."""
    if "deck" not in cells:
        return not any(cells.get(name, "").strip() for name in (*HANDS, *TOTALS, "outcome"))
    rules = folded(cells.get("rules", ""))
    has_rules = rules.startswith("{") or any(name in rules for name in PRESETS)
    return not (has_rules or cells["deck"].strip() or cells.get("outcome", "").strip())


def _signed(filled: Sequence[str], cells: Mapping[str, str]) -> str:
    """The name in a row such as "Name: Mia", in one cell or in two."""
    for cell, after in pairwise([*filled, ""]):
        if (signed := _SIGNED.fullmatch(cell)) and not any(map(looks_like_a_round, cells.values())):
            return signed[1] or ("" if ":" in folded(after) else after)
    return ""


def _lone_name(first: str, cells: Mapping[str, str]) -> str:
    """With no column for names, a row's only cell is one, unless it may be a round, or a round's number."""
    only_fact = cells.get("outcome") == first and not cells.keys() & {*HANDS, *TOTALS}  # a misspelt one, maybe
    other = looks_like_a_round(first) or re.match(r"(round|game|第) ?\d+ ?[轮局]?$", folded(first))
    return "" if "player" in cells or only_fact or other else first


def _is_a_sum(filled: Sequence[str], cells: Mapping[str, str]) -> bool:
    played = (cells.get(name, "") for name in (*HANDS, "outcome"))
    return bool(_SUMS.fullmatch(folded(filled[0]))) and not any(map(looks_like_a_round, played))
