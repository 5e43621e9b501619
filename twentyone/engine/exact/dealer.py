"""How the dealer's hand can end, for each clue that the player may have.

The fixed dealer has no choices. Every order of the same cards is as likely as any other, so each hand is listed once,
with its number of `ways`: the orders in which the dealer would really have drawn it, showing those face-up cards.
"""

from collections import Counter
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from twentyone.engine.exact.listing import Kinds, Listing, check_size
from twentyone.engine.playing.clues import Clues
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Floats, Ints, distinct
from twentyone.texts import errors

MOST_WAYS = 16_000_000


class Group(NamedTuple):
    """The other side's hands that give the same clue and have the same ending."""

    ending: int
    hands: Ints
    ways: Floats


class Ways:
    """An entry of `hand`, `shown` and `ways` for each listed hand, and each set of face-up ranks that it can show."""

    def __init__(self, hands: Listing, clues: Clues) -> None:
        self._hands, self._clues = hands, clues
        ranks, starts = Kinds.by_rank(clues.rules), []
        for nth, cards in enumerate(clues.shown):
            if chance := ranks.chance(cards):
                orders = factorial(len(cards)) / prod(map(factorial, Counter(cards).values()))
                starts.append((hands.find(cards), nth, orders * chance / hands.kinds.chance(cards)))
        hand, shown, ways = map(np.array, zip(*starts, strict=True))
        by_size = [(hand, shown, ways)]
        while (drawn := hands.child[hand] >= 0).any():
            check_size(int(drawn.sum()) + sum(len(each[0]) for each in by_size), MOST_WAYS, errors.SITUATIONS)
            before, kind = drawn.nonzero()
            hand, shown = hands.child[hand[before], kind], shown[before]
            first, which = distinct(hand, shown)
            hand, shown, ways = hand[first], shown[first], np.bincount(which, ways[before])
            by_size.append((hand, shown, ways))
            stopping.check()
        self.hand, self.shown, self.ways = map(np.concatenate, zip(*by_size, strict=True))

    def by_clue(self, finished: Ints, endings: Ints | int) -> list[list[Group]]:
        """For each clue, the finished hands that can give it, grouped by their endings."""
        ending_of = np.full(len(self._hands), -1)
        ending_of[finished] = endings
        hand, shown, ways = (each[ending_of[self.hand] >= 0] for each in (self.hand, self.shown, self.ways))
        ending, counts = ending_of[hand], self._clues.counts
        clue = shown * len(counts) + (self._hands.size[hand] - counts.start if len(counts) > 1 else 0)
        return grouped(len(self._clues), clue, ending, hand, ways)


def grouped(clues: int, clue: Ints, ending: Ints, hand: Ints, ways: Floats) -> list[list[Group]]:
    """Some hands, for each of so many clues, by their endings."""
    key = clue * (ending.max(initial=0) + 1) + ending
    order = key.argsort(kind="stable")
    groups: list[list[Group]] = [[] for _ in range(clues)]
    for alike in np.split(order, np.diff(key[order]).nonzero()[0] + 1) if len(order) else ():
        groups[clue[alike[0]]].append(Group(int(ending[alike[0]]), hand[alike], ways[alike]))
    return groups
