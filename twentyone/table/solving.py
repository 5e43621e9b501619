"""The exact odds of a table's rules, worked out while the game goes on."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import TypeAlias

from twentyone.engine import PLAYER, HasMemory, Odds, Rules, Strategy, best_reply, is_kits, snapshot_of, solve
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
        return rules == self.rules and (self.odds is None or self._solved_against == self._dealer_now())

    def _dealer_now(self) -> object:
        with suppress(HasMemory):
            return None if self._dealer is None or is_kits(self._dealer) else snapshot_of(self._dealer)
        return None

    def _solve(self) -> bool:
        # While the solution is held, the coach never waits for another solve.
        self._solution = in_time(self._patience, lambda: best_reply(self.rules, PLAYER, self._dealer))
        if self._solution is None:
            raise TimeoutError
        odds = solve(self.rules, dealer=self._dealer, progress=False)
        self._solved_against, self.odds = self._dealer_now(), odds
        return False
