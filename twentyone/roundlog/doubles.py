"""Rounds that were handed in twice, and names that may be two players' or two spellings of one."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from pathlib import Path
from typing import TypeAlias, TypeVar

from twentyone.roundlog.cells import plain
from twentyone.roundlog.rows import Row
from twentyone.texts import listed
from twentyone.texts import roundlog as say

Key = TypeVar("Key")
Rounds: TypeAlias = Counter[tuple[object, ...]]
Run: TypeAlias = tuple[Path, str, str]  # a file's rounds of one player under one set of rules


def run_of(row: Row) -> Run:
    return row["file"], row["player"], row["rules"]


def copied_runs(rows: Iterable[Row]) -> dict[Run, Path]:
    """Each run that another file has whole, with that file. Of two that are equal, the later is the copy.

    This is for rows with no session, such as `record`'s. Two strategies on one seed play many rounds alike, so single
    rounds prove nothing.
    """
    copies = {}
    for (player, rules), files in _rounds_by(lambda row: (row["player"], row["rules"]), rows).items():
        fullest = sorted(files, key=lambda path: -files[path].total())
        for path in files:
            original = next(other for other in fullest if files[path] <= files[other])
            if original != path:
                copies[path, player, rules] = original
    return copies


def about_copies(copies: dict[Run, Path]) -> Iterator[str]:
    for notice, named in ((say.COPIES, True), (say.UNNAMED_COPIES, False)):
        pairs = {(path, other): None for (path, player, _), other in copies.items() if bool(player) == named}
        if pairs:
            yield notice(files="\n".join(say.ALSO_IN(path=path, other=other) for path, other in pairs))


def about_names(rows: Iterable[Row]) -> Iterator[str]:
    players = _rounds_by(lambda row: row["player"], (row for row in rows if row["player"]))
    spellings = defaultdict[str, list[str]](list)
    for name in players:
        spellings[_letters(name)].append(name)
    if alike := [names for names in spellings.values() if len(names) > 1]:
        lines = "\n".join(listed(map(repr, names)) for names in alike)
        yield say.ALIKE_NAMES(names=lines, first=alike[0][0], second=alike[0][1])
    if shared := [name for name, files in players.items() if _each_has_its_own(files.values())]:
        lines = "\n".join(say.NAME_IN(name=name, paths=listed(players[name])) for name in shared)
        yield say.SHARED_NAMES(names=lines)


def _rounds_by(key: Callable[[Row], Key], rows: Iterable[Row]) -> dict[Key, dict[Path, Rounds]]:
    """For each value of a key, the rounds that each file has."""
    groups: dict[Key, dict[Path, Rounds]] = defaultdict(lambda: defaultdict(Counter))
    for row in rows:
        groups[key(row)][row["file"]][row["session"], row.get("round"), row["deck"], row["hits"]] += 1
    return groups


def _each_has_its_own(files: Iterable[Rounds]) -> bool:
    """Whether there are two files of which neither is a part of the other."""
    return any(not (one <= other or other <= one) for one, other in combinations(files, 2))


def _letters(name: str) -> str:
    """A name without its letter case, spaces and accents."""
    return "".join(
        c for c in unicodedata.normalize("NFD", plain(name)) if not (c.isspace() or unicodedata.combining(c))
    )
