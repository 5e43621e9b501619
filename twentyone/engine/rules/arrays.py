"""The rules' answers as arrays, so that NumPy can look them up for many hands at once.

Nothing here knows a rule. Each table asks the rules layer about a hand the first time that the hand comes up.
"""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import combinations_with_replacement, permutations
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.rules import Rules, hands, judging
from twentyone.engine.rules.cards import RANK_NUMBER, RANKS
from twentyone.engine.rules.pack import ranks_in_pack

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
State = TypeVar("State", bound=Hashable)

WIDTH = 16  # a row of a table has room for "no card" and the fourteen ranks


class Steps(Generic[State]):
    """Numbered states, and the state that each rank leads to from each. State 0 is the empty hand."""

    def __init__(self, start: State, follow: Callable[[State, str], State]) -> None:
        self.states: list[State] = []
        self._follow = follow
        self._numbers: dict[State, int] = {}
        self._next = np.empty(0, np.int32)
        self._lock = threading.Lock()
        self._number(start)

    def step(self, states: Ints, ranks: Ints) -> Ints:
        """Each state after one more card. Rank 0, no card, leaves it as it is."""
        cells = states * WIDTH
        cells += ranks
        after: Ints = self._next.take(cells, mode="clip")
        if after.min(initial=0) < 0:
            with self._lock:
                for cell in np.unique(cells[after < 0]).tolist():
                    state, rank = divmod(cell, WIDTH)
                    number = self._number(self._follow(self.states[state], RANKS[rank - 1]))
                    self._next[cell] = number
            after = self._next.take(cells)
        return after

    def _number(self, state: State) -> int:
        if state not in self._numbers:
            number = len(self.states)
            self._next = grown(self._next, (number + 1) * WIDTH, -1)
            self._next[number * WIDTH] = number
            self._note(number, state)
            self.states.append(state)
            self._numbers[state] = number
        return self._numbers[state]

    def _note(self, number: int, state: State) -> None:
        """Record whatever else is to be looked up about a new state."""


def grown(array: NDArray[Any], size: int, fill: float) -> NDArray[Any]:
    """The array itself if it has `size` rows already, or else a copy with room to spare."""
    if len(array) >= size:
        return array
    room = np.full((max(size - len(array), len(array) // 2), *array.shape[1:]), fill, array.dtype)
    return np.concatenate([array, room])


class HandTable(Steps[hands.Hand]):
    """One side's hands, with an array for each thing that the rules say of them."""

    def __init__(self, rules: Rules, dealer: bool) -> None:
        self.rules, self.dealer = rules, dealer
        self.standings: list[judging.Standing] = []
        self.size, self.standing, self.total = np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0)
        self.draws, self.must_draw, self.has_choice = (np.empty(0, bool) for _ in range(3))
        super().__init__(hands.Hand(), lambda hand, rank: hands.add(rules, hand, rank, dealer))

    def _note(self, number: int, state: hands.Hand) -> None:
        standing = judging.standing(self.rules, state, self.dealer)
        if standing not in self.standings:
            self.standings.append(standing)
        opening = state.size < self.rules.opening_cards
        may, must = (hands.dealer_wants_card,) * 2 if self.dealer else (hands.can_hit, hands.must_hit)
        facts = {
            "size": state.size,
            "total": state.total,
            "standing": self.standings.index(standing),
            "draws": opening or may(self.rules, state),
            "must_draw": opening or must(self.rules, state),
        }
        facts["has_choice"] = facts["draws"] and not facts["must_draw"]
        for name, fact in facts.items():
            column = grown(getattr(self, name), number + 1, 0)
            column[number] = fact
            setattr(self, name, column)


_in_use = WeakValueDictionary[tuple[Rules, bool], HandTable]()
_making = threading.Lock()


@lru_cache(maxsize=32)
def hand_table(rules: Rules, dealer: bool) -> HandTable:
    """One side's table. States are numbered as they come up, so while anyone holds a table there is no second one."""
    with _making:
        return _in_use.get((rules, dealer)) or _in_use.setdefault((rules, dealer), HandTable(rules, dealer))


class DealerClues:
    """Everything that the player may see of the dealer's hand, numbered.

    A clue is the face-up ranks and, where the dealer draws first, how many cards it took. Under the other orders that
    number follows from the player's own hand, and tells nothing.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.shown = list(combinations_with_replacement(ranks_in_pack(rules), rules.dealer_shows))
        most = hands.longest_hand(rules, dealer=True) if rules.order == "dealer_first" else rules.opening_cards
        self.counts = range(rules.opening_cards, most + 1)
        self._index = {shown: index for index, shown in enumerate(self.shown)}
        # Face-up ranks, as dealt, are the digits of a number. Every order of the same ranks has the same first clue.
        self.by_digits = np.zeros(WIDTH**rules.dealer_shows, np.int32)
        digits = np.array([[RANK_NUMBER[rank] for rank in shown] for shown in self.shown], int)
        for order in permutations(WIDTH ** np.arange(rules.dealer_shows)):
            self.by_digits[digits @ np.array(order, int)] = np.arange(len(self.shown)) * len(self.counts)

    def __len__(self) -> int:
        return len(self.shown) * len(self.counts)

    def number(self, shown: tuple[str, ...], count: int) -> int:
        return self._index[shown] * len(self.counts) + (self.counts.index(count) if len(self.counts) > 1 else 0)

    def seen(self, number: int, player_size: int) -> tuple[tuple[str, ...], int]:
        """The face-up ranks and the dealer's number of cards."""
        shown, count = divmod(number, len(self.counts))
        return self.shown[shown], player_size if self.rules.order == "lockstep" else self.counts[count]


dealer_clues = lru_cache(maxsize=8)(DealerClues)
