"""The rounds played so far, and by whom: in memory and, if one is named, in a file."""

from collections import deque
from collections.abc import Callable

import pandas as pd

from twentyone.helpers.textfiles import FileName
from twentyone.roundlog.rows import Row, table_of
from twentyone.roundlog.writing import LogFile


class Scorebook:
    """It carries on from the file's rounds, and from its last player's name if no other is given.

    Rounds without a name are the present player's, and get that name for good when they are signed.
    """

    def __init__(self, player: str | None = None, path: FileName | None = None) -> None:
        self.path, self.file = path, None if path is None else LogFile(path)
        self.rows: list[Row] = [] if self.file is None else self.file.read()
        names = (row["player"] for row in reversed(self.rows) if row["player"])
        self.player: str = next(names, "") if player is None else player
        self.signed = False  # whether the name stands under some rounds, so that it cannot simply be typed over
        self.trouble: Exception | None = None  # why the file is behind
        self._to_write: deque[Callable[[LogFile], None]] = deque()
        self._pencilled = ""  # the name that the file has, for now, under the rounds that have none
        self.sign()
        if player:
            self._catch_up()

    def add(self, row: Row) -> None:
        row = row | {"player": self.player}
        self.rows.append(dict(row))
        self.sign()
        self._to_write.append(lambda file: file.append(row))
        self._catch_up()

    def give_name(self, name: str) -> None:
        """A name as far as it has been typed. The file has it at once, since no further round may come."""
        self.player = name
        self._pencil_in()
        self._catch_up()

    def sign(self) -> None:
        """Put the player's name under the rounds that have none. The file gets it with its next change."""
        if self.player and not self.signed and self.own_rows():
            self._pencil_in()
            self._rename("", self.player)
            self.signed, self._pencilled = True, ""

    def correct_name(self, name: str) -> None:
        """The same player under a better name, in every round of theirs."""
        old, self.player = self.player, name
        self._rename(old, name)
        self._to_write.append(lambda file: file.rename(old, name))
        self._catch_up()

    def own_rows(self) -> list[Row]:
        return [row for row in self.rows if row["player"] in ("", self.player)]

    def log(self, own: bool = False) -> pd.DataFrame:
        """The round log: everyone's, or the present player's own."""
        rows = self.own_rows() if own else self.rows
        return table_of(row | {"player": row["player"] or self.player} for row in rows)

    def last_seed(self) -> int | None:
        return next((int(row["seed"]) for row in reversed(self._own_dealt_rows())), None)

    def last_round(self, seed: int) -> int:
        """How far this player has come with a seed."""
        return max((int(row["round"]) for row in self._own_dealt_rows() if row["seed"] == seed), default=0)

    def _own_dealt_rows(self) -> list[Row]:
        return [row for row in self.own_rows() if row["seed"] is not None and row["round"] is not None]

    def _rename(self, old: str, new: str) -> None:
        for row in self.rows:
            if row["player"] == old:
                row["player"] = new

    def _pencil_in(self) -> None:
        """A round without a session was not played at a panel, and the file keeps it as it is."""
        old, new = self._pencilled, self.player
        sessions = {row["session"] for row in self.rows if row["session"] and not row["player"]}
        if sessions and old != new:
            self._to_write.append(lambda file: file.rename(old, new, sessions))
            self._pencilled = new

    def _catch_up(self) -> None:
        """If the file cannot take a change, as when a spreadsheet has it open, the next change tries both."""
        self.trouble = None
        try:
            while self.file and self._to_write:
                self._to_write[0](self.file)
                self._to_write.popleft()
        except (OSError, ValueError) as trouble:
            self.trouble = trouble
