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
        self.rows: list[Row] = [] if self.file is None else _rows_of(self.file.read())
        names = (row["player"] for row in reversed(self.rows) if row["player"])
        self.player: str = next(names, "") if player is None else player
        self.signed = False  # whether the name stands under some rounds, so that it cannot simply be typed over
        self.trouble: Exception | None = None  # why the file is behind
        self._to_write: deque[Callable[[LogFile], None]] = deque()
        self.sign()

    def add(self, row: Row) -> None:
        row = row | {"player": self.player}
        self.rows.append(dict(row))
        self.sign()
        self._write(lambda file: file.append(row))

    def sign(self) -> None:
        """Put the player's name under the rounds that have none. The file gets it with its next change."""
        name = self.player
        if self.signed or not name or not self.own_rows():
            return
        self.signed = True
        # A round without a session was not played at a panel, and the file keeps it as it is.
        if sessions := {row["session"] for row in self.rows if row["session"] and not row["player"]}:
            self._to_write.append(lambda file: file.rename("", name, sessions))
        self._rename("", name)

    def correct_name(self, name: str) -> None:
        """The same player under a better name, in every round of theirs."""
        old, self.player = self.player, name
        self._rename(old, name)
        self._write(lambda file: file.rename(old, name))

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

    def _write(self, change: Callable[[LogFile], None]) -> None:
        """If the file cannot take a change, as when a spreadsheet has it open, the next change tries both."""
        if self.file is None:
            return
        self._to_write.append(change)
        self.trouble = None
        try:
            while self._to_write:
                self._to_write[0](self.file)
                self._to_write.popleft()
        except (OSError, ValueError) as trouble:
            self.trouble = trouble


def _rows_of(log: pd.DataFrame) -> list[Row]:
    rows = log.astype(object).to_dict("records")
    return [{str(column): None if pd.isna(cell) else cell for column, cell in row.items()} for row in rows]
