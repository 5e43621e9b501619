"""How the dealer's hand can end, for each clue that the player may have.

The dealer has no choices. Every order of the same cards is as likely as any other, so each hand is listed once, with
its number of `ways`: the orders in which the dealer would really have drawn it, showing those face-up cards.
"""

from collections import Counter
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from twentyone.engine.exact.listing import Kinds, Listing, check_size
from twentyone.engine.rules.arrays import DealerClues, Floats, Ints
from twentyone.texts import errors

MOST_WAYS = 25_000_000


class Group(NamedTuple):
    """Dealer's hands that give the same clue and have the same ending."""

    ending: int
    hands: Ints
    ways: Floats


def count_ways(hands: Listing, clues: DealerClues) -> Floats:
    """A row for each hand, and a column for each set of face-up ranks."""
    check_size(len(hands) * len(clues.shown), MOST_WAYS, errors.SITUATIONS)
    ways = np.zeros((len(hands), len(clues.shown)))
    ranks = Kinds.by_rank(clues.rules)
    for column, shown in enumerate(clues.shown):
        if chance := ranks.chance(shown):
            orders = factorial(len(shown)) / prod(map(factorial, Counter(shown).values()))
            ways[hands.find(shown), column] = orders * chance / hands.kinds.chance(shown)
    for size in range(clues.rules.dealer_shows, len(hands.levels)):
        hands.pass_on(ways, size, ways[hands.levels[size]])
    return ways


def groups_by_clue(hands: Listing, clues: DealerClues, ways: Floats, finished: Ints, ending: Ints) -> list[list[Group]]:
    """For each clue, the finished hands that can give it, grouped by their `ending`."""
    nth, shown = ways[finished].nonzero()
    hand, ending, counts = finished[nth], ending[nth], len(clues.counts)
    clue = shown * counts + (hands.size[hand] - clues.counts.start if counts > 1 else 0)
    key = clue * (ending.max(initial=0) + 1) + ending
    order = key.argsort(kind="stable")
    groups: list[list[Group]] = [[] for _ in range(len(clues))]
    for alike in np.split(order, np.diff(key[order]).nonzero()[0] + 1) if len(order) else ():
        groups[clue[alike[0]]].append(Group(int(ending[alike[0]]), hand[alike], ways[hand[alike], shown[alike]]))
    return groups
