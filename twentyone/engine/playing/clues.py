"""Everything that the player may see of the dealer's hand, numbered."""

from itertools import combinations_with_replacement, permutations

import numpy as np

from twentyone.engine.rules import hands, turns
from twentyone.engine.rules.cards import RANK_NUMBER, WIDTH
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.rules.turns import DEALER, PLAYER
from twentyone.helpers.arrays import Ints


class Clues:
    """A clue is the face-up ranks and, where the player waits for the dealer, how many cards the dealer took.

    Elsewhere that number follows from the player's own hand, and tells nothing.
    """

    def __init__(self, rules: Fields) -> None:
        self.rules, self.face_up = rules, turns.face_up(rules, DEALER).stop
        self.shown = list(combinations_with_replacement(ranks_in_pack(rules), self.face_up))
        most = hands.longest_hand(rules, DEALER) if turns.waits(rules, PLAYER) else rules.opening_cards
        self.counts = range(rules.opening_cards, most + 1)
        self._index = {shown: index for index, shown in enumerate(self.shown)}
        # Face-up ranks, as dealt, are the digits of a number. Every order of the same ranks has the same first clue.
        self._by_digits = np.zeros(WIDTH**self.face_up, np.int32)
        digits = np.array([[RANK_NUMBER[rank] for rank in shown] for shown in self.shown], int)
        for order in permutations(WIDTH ** np.arange(self.face_up)):
            self._by_digits[digits @ np.array(order, int)] = np.arange(len(self.shown)) * len(self.counts)

    def __len__(self) -> int:
        return len(self.shown) * len(self.counts)

    def number(self, shown: tuple[str, ...], count: int) -> int:
        return self._index[shown] * len(self.counts) + (self.counts.index(count) if len(self.counts) > 1 else 0)

    def seen(self, number: int, own_size: int) -> tuple[tuple[str, ...], int]:
        """The face-up ranks and the number of cards."""
        shown, count = divmod(number, len(self.counts))
        return self.shown[shown], own_size if turns.in_step(self.rules) else self.counts[count]

    def step(self, clues: Ints, ranks: Ints, depth: int) -> Ints:
        """The clues once the dealer has taken the card at this depth, or rank 0 for none. They start at 0."""
        if depth >= 2 * self.rules.opening_cards:
            return clues + (ranks > 0) if len(self.counts) > 1 else clues
        if (nth := depth // 2 + 1) > self.face_up:
            return clues
        digits = clues * WIDTH + ranks
        return self._by_digits.take(digits) if nth == self.face_up else digits
