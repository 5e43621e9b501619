"""One game of a room: its rules, which cards it deals to whom, and its exact odds."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass

from twentyone.engine import SEED_BITS, Game, Odds, Rules, solution_of, solve
from twentyone.helpers.stopping import Stopped, stop_when
from twentyone.table.scorebook import Scorebook
from twentyone.table.solving import BestEdge
from twentyone.table.state import Table


def seed_after(seed: int, purpose: str) -> int:
    """Another seed, which follows from this one. Stored rooms rely on it, so it must stay as it is."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[: SEED_BITS // 8])


@dataclass(frozen=True)
class ClassGame:
    number: int
    rules: Rules
    seed: int
    deals: str  # "same" or "own"

    def seed_of(self, pupil: int) -> int:
        return self.seed if self.deals == "same" else seed_after(self.seed, f"pupil {pupil}")

    def table(self, pupil: int, round: int, hits: int = 0, over: bool = False) -> Table:
        """A pupil's round, dealt again as far as it has come. The table is not told the seed, so it cannot show it."""
        table = Table(self.rules, Scorebook())
        table.game = Game(self.rules, rng=self.seed_of(pupil), round=round)
        for _ in range(hits):
            table.draw()
        if over:
            table.end()
        return table


class Exact:
    """Solves some rules in the background. It holds on to the solution, so the coach never has to solve them again."""

    def __init__(self, rules: Rules, unwanted: Callable[[], bool]) -> None:
        self.odds: Odds | None = None
        self.best: BestEdge = None
        self._thread = threading.Thread(target=self._solve, args=[rules, unwanted], daemon=True)
        self._thread.start()

    def wait(self) -> None:
        self._thread.join()

    def _solve(self, rules: Rules, unwanted: Callable[[], bool]) -> None:
        try:
            with stop_when(unwanted):
                self._solution = solution_of(rules)
                self.odds = solve(rules, progress=False)
            self.best = self.odds.edge
        except Stopped:
            pass
        except Exception as failure:
            self.best = failure.with_traceback(None)  # a traceback would keep the large arrays alive
