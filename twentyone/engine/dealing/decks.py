"""Which card comes next.

The fair shuffle picks the top card from all N, the next from the N - 1 that are left, and so on. A round needs only
its first few cards, so the picks are made one depth at a time, for a whole block of rounds, as deep as anyone asks.
A pick says "the k-th of the cards that are left". To find that card, put the earlier cards back, latest first: each
pushes it one place on, if it goes back at or before it.

Here a card is its place in a deck sorted by rank.
"""

import threading
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.dealing import randomness
from twentyone.engine.dealing.shuffles import Shuffle, shuffled
from twentyone.engine.rules.cards import RANK_NUMBER, rank_of
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.pack import new_pack

Places = NDArray[np.unsignedinteger[Any]]


@lru_cache(maxsize=64)
def sorted_deck(rules: Fields) -> tuple[tuple[str, ...], Places, Callable[[Places], NDArray[np.uint8]]]:
    """The deck's cards sorted by rank, where each card of a new deck lies among them, and the ranks at any places."""
    new = new_pack(rules) * (rules.decks or 1)
    ranks = np.array([RANK_NUMBER[rank_of(card)] for card in new], np.uint8)
    order = ranks.argsort(kind="stable")
    cards, places = tuple(new[place] for place in order), order.argsort().astype(np.min_scalar_type(len(new)))
    each = int((ranks == ranks.min()).sum())

    def by_division(places: Places) -> NDArray[np.uint8]:
        numbers = (places // each).astype(np.uint8, copy=False)
        numbers += 1
        return numbers

    # Where every rank has as many cards, a division does the look-up's job several times as fast.
    return cards, places, by_division if (by_division(places) == ranks).all() else ranks[order].take


class Picks:
    """The fair shuffle's picks for some rounds of one block, counted from 0. An endless deck is not `used_up`."""

    def __init__(self, size: int, used_up: bool, seed: int, rounds: range) -> None:
        self._size, self._used_up, self._given = size, used_up, (size, used_up, seed, rounds)
        block, first = divmod(rounds.start, randomness.BLOCK)
        self._wanted = slice(first, first + len(rounds))
        self._bits = randomness.stream(seed, randomness.CARDS, block)
        self._layers: list[Places] = []
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Picks, self._given

    def at(self, depth: int) -> Places:
        """Each round's pick at this depth."""
        if depth >= len(self._layers):
            with self._lock:
                while depth >= len(self._layers):
                    self._layers.append(self._next_layer())
        return self._layers[depth]

    def _next_layer(self) -> Places:
        # The whole block's picks are drawn, so that a round's cards do not depend on which others are wanted.
        left = self._size - len(self._layers) * self._used_up
        picks = randomness.below(self._bits, left, randomness.BLOCK)
        return picks[self._wanted].astype(np.min_scalar_type(self._size))


class Decks:
    """The decks of some rounds of one block, counted from 0. `cards` names the card at each place."""

    def __init__(self, rules: Fields, seed: int, rounds: range, shuffle: Shuffle | None = None) -> None:
        self.count = len(rounds)
        self.cards, places, self._ranks_at = sorted_deck(rules)
        self._seed, self._rounds = seed, rounds
        self._some: NDArray[np.intp] | None = None
        self._picks: dict[int, Places] = {}
        self._put_back = rules.decks is not None and shuffle is None
        self._layer: Callable[[int], Places]
        if shuffle:
            self._layer = places[shuffled(shuffle, len(places), seed, rounds).T].__getitem__
        else:
            self._layer = Picks(len(places), rules.decks is not None, seed, rounds).at

    def only(self, some: NDArray[np.intp]) -> "Decks":
        """Some of these decks."""
        fewer = copy(self)
        fewer.count, fewer._picks = len(some), {}
        fewer._some = some if self._some is None else self._some.take(some)
        return fewer

    def places(self, depth: int) -> Places:
        """Each deck's card at this depth, counted from 0."""
        places = self._pick(depth).copy()
        if self._put_back:
            pushed = np.empty(self.count, bool)
            ones = pushed.view(np.uint8)
            for earlier in reversed(range(depth)):
                np.greater_equal(places, self._pick(earlier), pushed)
                places += ones
        return places

    def ranks(self, depth: int) -> NDArray[np.uint8]:
        """The rank number of each deck's card at this depth."""
        return self._ranks_at(self.places(depth))

    def top_ranks(self, depth: int) -> NDArray[np.uint8]:
        """The rank numbers of so many cards from the top of each deck, with a row for each depth."""
        places = np.array([self._pick(each) for each in range(depth)], np.uint16).reshape(depth, self.count)
        for earlier in reversed(range(depth if self._put_back else 0)):
            places[earlier + 1 :] += places[earlier + 1 :] >= places[earlier]
        return self._ranks_at(places)

    def coins(self, side: int, depth: int) -> NDArray[np.float64]:
        """For each round, the number that settles a chance of hitting when so many cards have been dealt."""
        coins = randomness.coins(self._seed, self._rounds, side, depth)
        return coins if self._some is None else coins.take(self._some)

    def _pick(self, depth: int) -> Places:
        if depth not in self._picks:
            layer = self._layer(depth)
            self._picks[depth] = layer if self._some is None else layer.take(self._some, mode="clip")
        return self._picks[depth]
