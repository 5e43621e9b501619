"""All that is to be said about a class's files, gathered so that a teacher hears of each kind of thing once."""

import warnings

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
