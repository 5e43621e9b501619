"""Numbering whatever a run of cards leads to, so that NumPy can take the next card for many rounds at once."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from twentyone.engine.rules.cards import RANKS, WIDTH
from twentyone.helpers.arrays import Ints, grown

State = TypeVar("State", bound=Hashable)


class Steps(Generic[State]):
    """States, numbered from 0 as they come up, and the state that each rank leads to from each."""

    def __init__(self, start: State, follow: Callable[[State, str], State]) -> None:
        self.states: list[State] = []
        self._follow = follow
        self._numbers: dict[State, int] = {}
        self._next = np.empty(0, np.int32)  # a row of WIDTH for each state, with -1 for what is not yet known
        self._lock = threading.RLock()
        self.numbered([start])

    def step(self, states: Ints, ranks: Ints, held: int = 0) -> Ints:
        """Each state after one more card. Rank 0, no card, leaves it as it is."""
        cells = states * WIDTH
        cells += ranks
        after: Ints = self._next.take(cells, mode="clip")
        if after.min(initial=0) < 0:
            with self._lock:
                new = np.unique(cells[after < 0])
                numbers = self._after(*np.divmod(new, WIDTH))
                self._next[new] = numbers
            after = self._next.take(cells)
        return after

    def numbered(self, states: Sequence[State]) -> Ints:
        with self._lock:
            if new := [state for state in dict.fromkeys(states) if state not in self._numbers]:
                numbers = range(len(self.states), len(self.states) + len(new))
                self._next = grown(self._next, numbers.stop * WIDTH, -1)
                self._next[numbers.start * WIDTH : numbers.stop * WIDTH : WIDTH] = numbers
                self._note(numbers, new)
                self.states += new
                self._numbers.update(zip(new, numbers, strict=True))
        return np.array([self._numbers[state] for state in states], np.int32)

    def _after(self, states: Ints, ranks: Ints) -> Ints:
        steps = zip(states.tolist(), ranks.tolist(), strict=True)
        return self.numbered([self._follow(self.states[state], RANKS[rank - 1]) for state, rank in steps])

    def _note(self, numbers: range, states: Sequence[State]) -> None:
        """Record whatever else is to be looked up about some new states."""
