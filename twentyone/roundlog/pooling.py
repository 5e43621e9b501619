"""Rounds that were handed in twice, and names that may be two players' or two spellings of one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from twentyone.helpers.arrays import Ints
from twentyone.helpers.checks import brief
from twentyone.roundlog.cells import folded
from twentyone.roundlog.report import Report
from twentyone.roundlog.rows import REQUIRED, Column, Columns, column_of, given, grouped, known, some_of
from twentyone.texts import errors, listed
from twentyone.texts import roundlog as say

_LOST_LETTERS = re.compile(r"\?\?|^\?$|\ufffd")  # what a program saves for those that its encoding lacks


def each_once(rounds: Columns, report: Report) -> Columns:
    """The rounds, less those that repeat others."""
    has_id, kept = rounds["session"].astype(bool) & given(rounds["round"]), np.ones(len(rounds["round"]), bool)
    kept[list(_repeated_rounds(rounds, np.flatnonzero(has_id), report))] = False
    if len(set(rounds["sheet"])) > 1:
        kept[list(_repeated_sheets(rounds, np.flatnonzero(rounds["real_cards"].astype(bool) & ~has_id), report))] = (
            False
        )
        _note_shared_names(rounds, np.flatnonzero(kept | has_id), report)
        kept[list(_repeated_runs(rounds, np.flatnonzero(kept & ~has_id), report))] = False
    return some_of(rounds, kept)


def _together(rounds: Columns, places: Any, *names: str) -> Iterable[tuple[Any, ...]]:
    return zip(*(rounds[name][places] for name in names), strict=True)


def _plays(rounds: Columns) -> Column:
    """What tells a round from others. Totals and outcomes come up too often for that."""
    cards = np.where(rounds["deck"].astype(bool), rounds["deck"], rounds["deal"])
    return column_of(zip(rounds["rules"], rounds["dealer"], cards, rounds["hits"], strict=True))


def _repeated_rounds(rounds: Columns, places: Ints, report: Report) -> Iterator[int]:
    """A session and a number name one round, unless two classes played in copies of one room and share its sessions.

    That shows where two pupils played "the same" round differently. In their files, only equal rows are repeats.
    """
    twice = [same for same in grouped(_together(rounds, places, "session", "round"), places).values() if same[1:]]
    names, sessions, sheets, plays = rounds["player"], rounds["session"], rounds["sheet"], _plays(rounds)

    def two_pupils(one: int, other: int) -> bool:
        return len({names[one], names[other]} - {""}) == 2 and plays[one] != plays[other]

    def row(place: int) -> str:
        return say.PLACE(path=sheets[place], row=rounds["row"][place])

    clashing = {sheets[place] for same in twice if any(two_pupils(same[0], each) for each in same) for place in same}
    shared = {session for session, sheet in zip(sessions, sheets, strict=True) if sheet in clashing}
    for same in twice:
        apart = [(names[place], plays[place]) if sessions[place] in shared else None for place in same]
        for first, *others in grouped(apart, same).values():
            for place in others:
                if plays[place] != plays[first]:
                    problem = say.CONFLICT(
                        round=rounds["round"][place], session=brief(sessions[place]), other=row(first)
                    )
                    report.faults.append(errors.IN_FILE(path=row(place), problem=problem))
                elif names[place] and names[first] not in ("", names[place]):
                    report.note(say.TWO_NAMES, listed([repr(names[first]), repr(names[place])]))
                names[first] = names[place] = names[first] or names[place]
            yield from others


def _repeated_sheets(rounds: Columns, places: Ints, report: Report) -> Iterator[int]:
    """A sheet of real cards is a repeat if another has just the same rounds, in order, for each of its pupils.

    Within a workbook, order does not matter and names may be left off, if the rounds are too telling to match by chance
    or several worksheets add up to another. Of two such rounds, the one that has a name is kept.
    """
    facts, names = column_of(_together(rounds, slice(None), *REQUIRED)), rounds["player"]
    sheets = sorted(grouped(rounds["sheet"][places], places).items(), key=lambda sheet: -len(sheet[1]))
    by_name = [grouped(names[its], facts[its]) for _, its in sheets]
    for nth, (sheet, its) in enumerate(sheets):
        has_all = ("" not in by_name[nth] and by_name[nth].items() <= other.items() for other in by_name[:nth])
        if original := next((other for (other, _), has in zip(sheets, has_all, strict=False) if has), None):
            report.note(say.COPIES, say.ALSO_IN(path=sheet, other=original))
            yield from its
    for (pool, whole), *others in grouped((rounds["file"][its[0]] for _, its in sheets), sheets).values():
        all_named = all(any(names[its]) for _, its in [(pool, whole), *others])
        keys = column_of(zip(facts, names, strict=True)) if all_named and others else facts
        pooled, unclaimed = Counter(keys[whole]), grouped(keys[whole], whole)
        parts = {sheet: its for sheet, its in others if Counter(keys[its]) <= pooled}
        add_up = len(parts) > 1 and Counter(keys[np.concatenate([*parts.values()])]) == pooled
        for sheet, its in parts.items():
            if add_up or (len(its) > 2 and given(rounds["player_total"][its]).any()):
                report.note(say.COPIES, say.ALSO_IN(path=sheet, other=pool))
                in_pool = (unclaimed[key].pop() for key in keys[its] if unclaimed[key])
                yield from in_pool if any(names[its]) and not any(names[whole]) else its


def _repeated_runs(rounds: Columns, places: Ints, report: Report) -> Iterator[int]:
    """With no session, a file's rounds of one player and one set of rules are repeats if another file has them all.

    Single rounds prove nothing, since two strategies on one seed play many alike.
    """
    for (player, _), run in grouped(_together(rounds, places, "player", "rules"), places).items():
        sheets = _rounds_by_sheet(some_of(rounds, run))
        fullest = sorted(sheets, key=lambda sheet: -sheets[sheet].total())
        for sheet in sheets:
            original = next(other for other in fullest if other == sheet or sheets[sheet] <= sheets[other])
            if original != sheet:
                report.note(say.COPIES if player else say.UNNAMED_COPIES, say.ALSO_IN(path=sheet, other=original))
                yield from (each for each in run if player and rounds["sheet"][each] == sheet)  # else a classmate's?


def _rounds_by_sheet(rounds: Columns) -> dict[str, Counter[object]]:
    played = zip(rounds["session"], rounds["round"], _plays(rounds), strict=True)
    return {sheet: Counter(its) for sheet, its in grouped(rounds["sheet"], played).items()}


def _note_shared_names(rounds: Columns, places: Ints, report: Report) -> None:
    for name, its in grouped(rounds["player"][places], places).items():
        sheets = _rounds_by_sheet(some_of(rounds, its)) if name else {}
        if any(not (one <= other or other <= one) for one, other in combinations(sheets.values(), 2)):
            report.note(say.SHARED_NAMES, say.IN_SEVERAL_FILES(name=name, paths=listed(sheets)))


def check_names(log: pd.DataFrame, deals: Ints, report: Report) -> None:
    """Note each name that may stand for two players, and each player who may have two names."""
    names = [name for name in dict.fromkeys(known(log, "player")) if isinstance(name, str)]
    for name in filter(_LOST_LETTERS.search, names):
        report.note(say.SHARED_NAMES, say.LOST_LETTERS(name=name))
    columns = (known(log, name) for name in ("player", "round", "rules", "dealer"))
    for (name, number, *_), times in Counter(zip(*columns, deals.tolist(), strict=True)).items():
        if times > 1 and name is not None and number is not None:
            report.note(say.SHARED_NAMES, say.SAME_DEALS_TWICE(name=name))
    for first, *others in grouped(map(_letters, names), names).values():
        for other in others:
            report.note(say.ALIKE_NAMES, say.TO_JOIN(first=first, second=other))


def _letters(name: str) -> str:
    """A name without its letter case, spaces and accents."""
    return "".join(c for c in unicodedata.normalize("NFD", folded(name)) if c != " " and not unicodedata.combining(c))
