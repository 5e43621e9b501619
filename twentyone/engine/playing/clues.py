"""What one side sees of the other's hand, numbered."""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement, permutations
from typing import Self

import numpy as np

from twentyone.engine.playing.steps import Steps
from twentyone.engine.rules import hands, turns
from twentyone.engine.rules.cards import RANK_NUMBER, WIDTH, ranks_in_order
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.helpers.arrays import Ints


class Clues:
    """All the player's clues. Each is some face-up ranks and, if the player waits, how many cards the dealer took.

    Otherwise that number follows from the player's own hand, and tells nothing.
    """

    def __init__(self, rules: Fields, dealer_chooses: bool) -> None:
        self.rules, self.face_up = rules, int(turns.face_up(rules, DEALER).stop)
        self.shown = list(combinations_with_replacement(ranks_in_pack(rules), self.face_up))
        most = hands.longest_hand(rules, DEALER, dealer_chooses) if turns.waits(rules, PLAYER) else rules.opening_cards
        self.counts = range(rules.opening_cards, most + 1)
        self._index = {shown: index for index, shown in enumerate(self.shown)}
        # Face-up ranks, as dealt, are the digits of a number. Every order of the same ranks has the same first clue.
        self._by_digits = np.zeros(WIDTH**self.face_up, np.int32)
        digits = np.array([[RANK_NUMBER[rank] for rank in shown] for shown in self.shown], int)
        for order in permutations(WIDTH ** np.arange(self.face_up)):
            self._by_digits[digits @ np.array(order, int)] = np.arange(len(self.shown)) * len(self.counts)

    def __len__(self) -> int:
        return len(self.shown) * len(self.counts)

    def number(self, shown: Iterable[str], count: int) -> int:
        first = self._index[ranks_in_order(shown)] * len(self.counts)
        return first + (self.counts.index(count) if len(self.counts) > 1 else 0)

    @property
    def sight(self) -> Self:
        """In the solver's tables each clue has a column, as with `Signals`."""
        return self

    def column(self, numbers: Ints) -> Ints:
        return numbers

    def seen(self, number: int, own_size: int) -> tuple[tuple[str, ...], int]:
        """The face-up ranks and the number of cards."""
        shown, count = divmod(number, len(self.counts))
        return self.shown[shown], own_size if turns.in_step(self.rules) else self.counts[count]

    def step(self, clues: Ints, ranks: Ints, held: int) -> Ints:
        """The clues once a dealer who `held` so many, or more than the opening cards, has taken a rank, or 0."""
        if held >= self.rules.opening_cards:
            return clues + (ranks > 0) if len(self.counts) > 1 else clues
        if held >= self.face_up:
            return clues
        digits = clues * WIDTH + ranks
        return self._by_digits.take(digits) if held + 1 == self.face_up else digits


class Sight(Steps[tuple[int, tuple[str, ...]]]):
    """Either side's clues, numbered as they come up, since a dealer's can be too many to list.

    A face-up rank is taken for what it is `called`, or overlooked if nothing is.
    """

    def __init__(self, rules: Fields, side: Side, called: Mapping[str, str]) -> None:
        self._held = range(hands.FOR_EVER if turns.waits(rules, side) else rules.opening_cards)
        self._face_up, self._called = self._held[turns.face_up(rules, side.other)] if called else (), called
        super().__init__((0, ()), self._see)

    def __len__(self) -> int:
        return len(self.states)

    def number(self, shown: Iterable[str], count: int) -> int:
        shown = ranks_in_order(self._called[rank] for rank in shown) if self._called else ()
        return int(self.numbered([(count, shown)])[0])

    def _see(self, clue: tuple[int, tuple[str, ...]], rank: str) -> tuple[int, tuple[str, ...]]:
        count, shown = clue
        if count in self._face_up:
            shown = ranks_in_order((*shown, self._called[rank]))
        return count + (count in self._held), shown
