"""Rounds that were handed in twice, and names that may be two players' or two spellings of one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import itemgetter
from typing import Any

import pandas as pd

from twentyone.helpers.checks import brief
from twentyone.roundlog.cells import folded
from twentyone.roundlog.deals import deal_numbers
from twentyone.roundlog.report import Report
from twentyone.roundlog.rows import Row, known
from twentyone.texts import errors, listed
from twentyone.texts import roundlog as say

_id = itemgetter("session", "round")
_LOST_LETTERS = re.compile(r"\?\?|^\?$|\ufffd")  # what a program saves for those that its encoding lacks


def each_once(rows: Sequence[Row], report: Report) -> list[Row]:
    """The rows, less those that repeat others."""
    with_ids = [row for row in rows if row["session"] and "round" in row]
    without = [row for row in rows if not (row["session"] and "round" in row)]
    repeats = set(map(id, _repeated_rounds(with_ids, report) + _repeated_runs(without, report)))
    return [row for row in rows if id(row) not in repeats]


def _repeated_rounds(rows: list[Row], report: Report) -> list[Row]:
    """A session and a number name one round, unless two classes played in copies of one room and share its sessions.

    That shows where two pupils played "the same" round differently. In their files, only equal rows are repeats.
    """
    clashes = [same for same in _grouped(rows, _id).values() if any(_two_pupils(same[0], row) for row in same)]
    files = {row["file"] for same in clashes for row in same}
    shared = {row["session"] for row in rows if row["file"] in files}
    rounds = _grouped(rows, lambda row: (_id(row), row["player"], _play(row)) if row["session"] in shared else _id(row))
    repeats = []
    for first, *others in rounds.values():
        for row in others:
            if _play(row) != _play(first):
                problem = say.CONFLICT(round=row["round"], session=brief(row["session"]), other=first["place"])
                report.faults.append(errors.IN_FILE(path=row["place"], problem=problem))
            elif row["player"] and first["player"] not in ("", row["player"]):
                report.note(say.TWO_NAMES, listed([repr(first["player"]), repr(row["player"])]))
            first["player"] = row["player"] = first["player"] or row["player"]
        repeats += others
    return repeats


def _play(row: Row) -> tuple[object, ...]:
    """What tells a round from others. Totals and outcomes come up too often for that."""
    return row["rules"], row["dealer"], row["deck"] or row["deal"], row["hits"]


def _two_pupils(one: Row, other: Row) -> bool:
    names = {one["player"], other["player"]} - {""}
    return len(names) == 2 and _play(one) != _play(other)


def _repeated_runs(rows: list[Row], report: Report) -> list[Row]:
    """With no session, a file's rounds of one player and one set of rules are repeats if another file has them all.

    Single rounds prove nothing, since two strategies on one seed play many alike.
    """
    repeats = []
    for (player, _), run in _grouped(rows, itemgetter("player", "rules")).items():
        files = _rounds_by_file(run)
        fullest = sorted(files, key=lambda path: -files[path].total())
        for path in files:
            original = next(other for other in fullest if files[path] <= files[other])
            if original != path:
                report.note(say.COPIES if player else say.UNNAMED_COPIES, say.ALSO_IN(path=path, other=original))
                repeats += [row for row in run if player and row["file"] == path]  # with no name, maybe a classmate's
    return repeats


def check_names(log: pd.DataFrame, report: Report, as_handed_in: Iterable[Row] = ()) -> None:
    """Note each name that may stand for two players, and each player who may have two names."""
    names = [name for name in dict.fromkeys(known(log, "player")) if isinstance(name, str)]
    for name in filter(_LOST_LETTERS.search, names):
        report.note(say.SHARED_NAMES, say.LOST_LETTERS(name=name))
    games = zip(log["rules"], known(log, "dealer"), strict=True)
    dealt = Counter(zip(known(log, "player"), known(log, "round"), games, deal_numbers(log), strict=True))
    for (name, number, *_), times in dealt.items():
        if times > 1 and name is not None and number is not None:
            report.note(say.SHARED_NAMES, say.SAME_DEALS_TWICE(name=name))
    for name, rows in _grouped(as_handed_in, itemgetter("player")).items():
        files = _rounds_by_file(rows)
        if name and any(not (one <= other or other <= one) for one, other in combinations(files.values(), 2)):
            report.note(say.SHARED_NAMES, say.IN_SEVERAL_FILES(name=name, paths=listed(files)))
    for first, *others in _grouped(names, _letters).values():
        for other in others:
            report.note(say.ALIKE_NAMES, say.TO_JOIN(first=first, second=other))


def _grouped(items: Iterable[Any], key: Callable[[Any], Any]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _rounds_by_file(rows: list[Row]) -> dict[str, Counter[object]]:
    files = _grouped(rows, itemgetter("file")).items()
    return {path: Counter((row["session"], row.get("round"), _play(row)) for row in its) for path, its in files}


def _letters(name: str) -> str:
    """A name without its letter case, spaces and accents."""
    return "".join(c for c in unicodedata.normalize("NFD", folded(name)) if c != " " and not unicodedata.combining(c))
