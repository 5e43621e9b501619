"""The exact odds of a table's rules, worked out while the game goes on."""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from twentyone.engine import PLAYER, Odds, Rules, Strategy, best_response, is_response_to, solve
from twentyone.helpers.jobs import Job, in_time

# What is known of the rules: the edge of best play once they are solved, or why they cannot be, or as yet nothing.
BestEdge: TypeAlias = float | Exception | None


class Solving(Job):
    """`Solving(rules).start()` finds their `odds` under best play. It gives up after `patience` seconds."""

    def __init__(
        self,
        rules: Rules,
        then: Callable[[], None] = lambda: None,
        patience: float = inf,
        dealer: Strategy | None = None,
    ) -> None:
        super().__init__(self._solve, then)
        self.rules, self._patience, self._dealer = rules, patience, dealer
        self.odds: Odds | None = None

    @property
    def best(self) -> BestEdge:
        return self.odds.edge if self.odds else self.failure

    def holds_for(self, rules: Rules) -> bool:
        """It does not, once the dealer's function or a variable that it reads has been changed in another cell."""
        if rules != self.rules or self.odds is None or self._solution is None:
            return rules == self.rules
        try:
            return is_response_to(self._solution, self._dealer)
        except Exception:  # the dealer now fails, and a new solve will say how
            return False

    def _solve(self) -> bool:
        # While the solution is held, the coach never waits for another solve.
        self._solution = in_time(self._patience, lambda: best_response(self.rules, PLAYER, self._dealer))
        if self._solution is None:
            raise TimeoutError
        self.odds = solve(self.rules, dealer=self._dealer, progress=False)
        return False
