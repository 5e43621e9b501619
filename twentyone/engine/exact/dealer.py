"""How the dealer's hand can end, and how likely each ending is once the player's cards are out of the deck.

Cards are exchangeable, so it does not matter who draws first. One ordered dealer's hand D, given the player's P, has
the chance  ∏ falling(cards of a kind left by P, D's cards of that kind) / falling(cards left by P, size of D),  where
falling(n, k) = n (n - 1) ... (n - k + 1). That is the same for every order of D, so each unordered hand is weighed
once and multiplied by its number of `ways`: the orders in which the dealer would really have drawn it.
"""

from collections import Counter
from dataclasses import dataclass
from math import factorial, prod

import numpy as np

from twentyone.engine.exact.listing import Kinds, Listing, check_size
from twentyone.engine.rules.arrays import Floats, Ints, dealer_clues
from twentyone.texts import errors

MOST_SITUATIONS = 16_000_000


@dataclass
class Ending:
    """Dealer's hands that are all judged alike."""

    hands: Ints
    clues: Ints  # those that any of the hands can show
    ways: Floats  # for each of those clues and each hand


class Dealer:
    """The dealer's listed hands, ready to be weighed against many player's hands at once."""

    def __init__(self, hands: Listing) -> None:
        self.hands = hands
        self.clues = dealer_clues(hands.table.rules)
        check_size(self.clues.rules, len(hands) * len(self.clues.shown), MOST_SITUATIONS, errors.SITUATIONS)
        self._ways = self._count_ways()
        # A hand's chance is its parent's, times a factor for its last card: the n-th of its kind in the hand.
        self._most = int(hands.counts.max()) + 1
        self._factor = hands.last * self._most + hands.counts[np.arange(len(hands)), hands.last]
        self._parents = np.unique(hands.parent)
        self._parent_row = np.searchsorted(self._parents, hands.parent)
        self._parent_row[0] = len(self._parents)  # the empty hand has no parent: a row of ones stands in
        self._parent_levels = np.searchsorted(hands.size[self._parents], np.arange(len(hands.levels) + 1))

    def _count_ways(self) -> Floats:
        """For each hand and each set of face-up ranks, in how many orders the dealer draws it, showing those."""
        hands, rules = self.hands, self.clues.rules
        ways = np.zeros((len(hands), len(self.clues.shown)))
        ranks = Kinds.by_rank(rules)
        for column, shown in enumerate(self.clues.shown):
            if chance := ranks.chance(shown):
                orders = factorial(len(shown)) / prod(map(factorial, Counter(shown).values()))
                ways[hands.find(shown), column] = orders * chance / hands.kinds.chance(shown)
        for level in hands.levels[rules.dealer_shows :]:
            for _, these, children in hands.draws(level):
                ways[children] += ways[level][these]
        return ways

    def ending(self, hands: Ints) -> Ending:
        hand, shown = self._ways[hands].nonzero()
        counts = len(self.clues.counts)
        clue = shown * counts + (self.hands.size[hands[hand]] - self.clues.counts.start if counts > 1 else 0)
        clues, row = np.unique(clue, return_inverse=True)
        check_size(self.clues.rules, len(hands) * len(clues), MOST_SITUATIONS, errors.SITUATIONS)
        ways = np.zeros((len(clues), len(hands)))
        ways[row, hand] = self._ways[hands[hand], shown]
        return Ending(hands, clues, ways)

    def weigh(self, endings: list[Ending], removed: Ints) -> Floats:
        """The chance of each ending together with each clue, for each row of counts `removed` from the deck."""
        kinds, players = self.hands.kinds, len(removed)
        earlier = np.arange(-1, self._most - 1)  # cards of the same kind that the dealer holds already
        left = kinds.supply[:, None, None] - (removed.T[:, None, :] + earlier[:, None]) * kinds.used_up
        factors = left.clip(min=0).reshape(-1, players).astype(float)
        factors[0] = 1  # for the empty hand
        deck = kinds.deck_size - removed.sum(axis=1) * kinds.used_up

        # Each unfinished hand's chance, already divided by the number of cards that its next one is drawn from.
        unfinished = np.empty((len(self._parents) + 1, players))
        unfinished[-1] = 1

        def chances(hands: Ints) -> Floats:
            product: Floats = unfinished.take(self._parent_row[hands], axis=0)
            product *= factors.take(self._factor[hands], axis=0)
            return product

        for size in range(max(int(self.hands.size[ending.hands[-1]]) for ending in endings)):
            rows = slice(*self._parent_levels[size : size + 2])
            np.multiply(chances(self._parents[rows]), 1 / (deck - size * kinds.used_up), out=unfinished[rows])

        weights = np.zeros((len(endings), len(self.clues), players))
        for weight, ending in zip(weights, endings, strict=True):
            weight[ending.clues] = ending.ways @ chances(ending.hands)
        return weights
