"""All that is to be said about a class's files, gathered so that a teacher hears of each kind of thing once."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from twentyone.helpers.arrays import Bools, Ints
from twentyone.roundlog.rows import Column, column_of
from twentyone.texts import Text
from twentyone.texts import roundlog as say

MOST_LINES = 500  # of one warning


class Report:
    """A fault keeps a row or a file from being read. A note does not: it is a line of some warning."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self._notes: dict[tuple[Text, int], dict[str, None]] = {}

    def note(self, warning: Text, line: object, most: int = MOST_LINES) -> None:
        self._notes.setdefault((warning, most), {})[str(line)] = None

    def warn(self) -> None:
        """Give the warnings, as coming from the user's own line of code."""
        for (warning, most), notes in self._notes.items():
            more = [say.MORE_LINES(count=len(notes) - most)] if len(notes) > most else []
            warnings.warn(warning(lines="\n".join([*notes][:most] + more)), stacklevel=3)
        if self.faults:
            warnings.warn(say.SKIPPED(lines="\n".join(self.faults)), stacklevel=3)


@dataclass
class Faults:
    """Checks whole columns, and keeps the first thing that is wrong with each of their `rows`."""

    rows: Ints
    found: dict[int, str] = field(default_factory=dict)

    def among(self, some: Any) -> "Faults":
        """The same record, for checking some of the rows."""
        return Faults(self.rows[some], self.found)

    def free(self) -> Bools:
        return ~np.isin(self.rows, list(self.found)) if self.found else np.ones(len(self.rows), bool)

    def add(self, where: Bools, problem: str | Callable[[int], object]) -> None:
        for place in np.flatnonzero(where).tolist():
            if (row := int(self.rows[place])) not in self.found:
                self.found[row] = problem if isinstance(problem, str) else str(problem(place))

    def each(self, function: Callable[..., Any], *columns: Iterable[Any], otherwise: object = None) -> Column:
        """A function's answer for each row. It is asked once about each different one, and an error is a fault."""
        problems = []

        @cache
        def answer(*values: Any) -> Any:
            try:
                return function(*values)
            except (ValueError, TypeError) as problem:
                problems.append(problem)
                return problem

        answers = column_of(map(answer, *columns))
        if problems:
            failed = np.array([isinstance(each, Exception) for each in answers])
            self.add(failed, answers.__getitem__)
            answers[failed] = column_of([otherwise])
        return answers
