"""The rounds played so far, in memory and, if one is named, in a file."""

from collections import Counter, defaultdict, deque

import pandas as pd

from twentyone.engine.rules import Rules, as_rules
from twentyone.helpers.textfiles import FileName
from twentyone.roundlog.rows import Row, table_of
from twentyone.roundlog.writing import LogFile

Tally = Counter[tuple[str, float]]  # how many rounds had each outcome and payoff


class Scorebook:
    """It carries on from the file's rounds, and from its last player's name if no other is given."""

    def __init__(self, player: str | None = None, path: FileName | None = None) -> None:
        self.rows: list[Row] = []
        self.file = None if path is None else LogFile(path)
        self.path = path
        self.trouble: Exception | None = None  # why some rounds are not in the file yet
        self.unsaved: deque[Row] = deque()
        self._tallies: defaultdict[Rules, Tally] = defaultdict(Counter)
        if self.file is not None:
            log = self.file.read().astype(object)
            for row in log.to_dict("records"):
                self._keep({str(column): None if pd.isna(cell) else cell for column, cell in row.items()})
        names = (row["player"] for row in reversed(self.rows) if row.get("player"))
        self.player: str = next(names, "") if player is None else player

    def add(self, row: Row) -> None:
        """Keep a round. If the file cannot take it, as when a spreadsheet has it open, the next round tries again."""
        row = row | {"player": self.player}
        self._keep(row)
        if self.file is None:
            return
        self.unsaved.append(row)
        self.trouble = None
        try:
            while self.unsaved:
                self.file.append(self.unsaved[0])
                self.unsaved.popleft()
        except (OSError, ValueError) as trouble:
            self.trouble = trouble

    def log(self) -> pd.DataFrame:
        """The round log. Rounds that were played before any name was typed take the present one."""
        return table_of(row | {"player": row.get("player") or self.player} for row in self.rows)

    def tally(self, rules: Rules) -> Tally:
        return self._tallies[rules]

    def last_seed(self) -> int | None:
        return next((int(row["seed"]) for row in reversed(self._own_dealt_rows())), None)

    def last_round(self, seed: int) -> int:
        """How far this player has come with a seed."""
        return max((int(row["round"]) for row in self._own_dealt_rows() if row["seed"] == seed), default=0)

    def _own_dealt_rows(self) -> list[Row]:
        own = (row for row in self.rows if not self.player or row.get("player") in (None, "", self.player))
        return [row for row in own if row.get("seed") is not None and row.get("round") is not None]

    def _keep(self, row: Row) -> None:
        self.rows.append(row)
        self._tallies[as_rules(row["rules"])][str(row["outcome"]), float(row["payoff"])] += 1
