"""The exact odds of a table's rules, worked out while the game goes on."""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from twentyone.engine import Odds, Rules, solution_of, solve
from twentyone.helpers.jobs import Job, in_time

# What is known of the rules: the edge of best play once they are solved, or why they cannot be, or as yet nothing.
BestEdge: TypeAlias = float | Exception | None


class Solving(Job):
    """`Solving(rules).start()` finds their `odds` under best play. It gives up after `patience` seconds."""

    def __init__(self, rules: Rules, then: Callable[[], None] = lambda: None, patience: float = inf) -> None:
        super().__init__(self._solve, then)
        self.rules, self._patience = rules, patience
        self.odds: Odds | None = None

    @property
    def best(self) -> BestEdge:
        return self.odds.edge if self.odds else self.failure

    def _solve(self) -> bool:
        # While the solution is held, the coach never waits for another solve.
        self._solution = in_time(self._patience, lambda: solution_of(self.rules))
        if self._solution is None:
            raise TimeoutError
        self.odds = solve(self.rules, progress=False)
        return False
