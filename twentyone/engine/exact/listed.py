"""A policy that is written out in full: a row for each listed hand, and a column for each clue."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from twentyone.engine.exact.listing import Listing
from twentyone.engine.playing.clues import Clues, Sight
from twentyone.engine.playing.policies import Choices, Policy
from twentyone.engine.playing.view import AnyView, other_side, parted, view_in_words
from twentyone.engine.rules.turns import face_up
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.texts import errors


class Signals:
    """The clues that some listed hands give to the other side, which numbers them by its `sight` or has none.

    `of[hand]` is a hand's column. A clue that no listed hand gives has the one after the last.
    """

    def __init__(self, sight: Clues | Sight | None, hands: Listing) -> None:
        self.sight, self._hands, self._cards = sight, hands, cache(hands.cards)
        numbers = hands.numbered_by(sight) if sight else np.zeros(len(hands), int)
        dealt = (hands.size >= hands.table.rules.opening_cards).nonzero()[0]
        given, first = np.unique(numbers[dealt], return_index=True)
        self._examples = dealt[first]
        self._columns = np.full(given.max(initial=0) + 2, len(given))
        self._columns[given] = np.arange(len(given))
        self.of = self.column(numbers).clip(max=len(given) - 1)

    def __len__(self) -> int:
        return len(self._examples)

    def column(self, numbers: Ints) -> Ints:
        return self._columns.take(numbers, mode="clip")

    def seen(self, column: int, own_size: int) -> tuple[Sequence[str], int]:
        """The face-up ranks and the number of cards of one hand that gives a clue."""
        table, cards = self._hands.table, self._cards(self._examples[column])
        return cards[face_up(table.rules, table.side)], len(cards)


Columns: TypeAlias = Clues | Signals


class Listed(Policy):
    """`hits[hand, column]` is the chance of hitting. The last row is for the hands that are not listed."""

    clues: Clues | Sight

    def __init__(self, hands: Listing, columns: Columns, hits: Floats | Bools) -> None:
        assert columns.sight
        self.hands, self.columns, self.hits = hands, columns, hits
        self.cards, self.clues = hands, columns.sight
        self.reads_ranks, self.reads_shown, self.reads_face_up = hands.kinds.are_ranks, bool(hands.cuts), True

    def chances(self, choices: Choices) -> Floats | Bools:
        cells: Ints = choices.cards * self.hits.shape[1] + self.columns.column(choices.clues)
        hits: Floats | Bools = self.hits.take(cells, mode="clip")
        return hits

    def most_hit(self) -> float:
        chosen = self.hands.has_choice & (self.hits[:-1].max(axis=1) > 0)
        return float(self.hands.table.total[self.hands.state[chosen]].max(initial=0))

    def grid(self, hands: Ints, clues: Ints) -> Floats | Bools:
        grid: Floats | Bools = self.hits.take(self.columns.column(clues), axis=1, mode="clip").take(hands, axis=0)
        return grid

    def place_of(self, view: AnyView) -> tuple[int, int]:
        """The hand and the column of a view in which one can hit."""
        if not view.can_hit:
            raise ValueError(errors.ROUND_IS_OVER())
        try:
            hand = self.hands.find(*parted(view) if self.reads_shown else [view.cards])
            column = int(self.columns.column(np.array(self.clues.number(*other_side(view)))))
        except (KeyError, ValueError):
            hand, column = -1, 0
        counted = self.hands.table.hand(self.hands.state[hand])
        if hand < 0 or (view.total, view.soft) != (counted.total, counted.soft) or not self._comes_up(hand, column):
            raise ValueError(errors.IMPOSSIBLE_VIEW(hand=view_in_words(view)))
        return hand, column

    def _comes_up(self, hand: int, column: int) -> bool:
        return True
