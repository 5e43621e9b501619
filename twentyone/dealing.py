"""Which card comes next.

The fair shuffle picks the top card from all N, the next from the N - 1 that are left, and so on. A round needs only
its first few cards, so the picks are made one depth at a time, for a whole block of rounds, as deep as anyone asks.
A pick says "the k-th of the cards that are left". To find that card, put the earlier cards back, latest first: each
moves the k-th card one place down if it goes in at or above it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twentyone import chance
from twentyone.cards import JOKER, PLAIN_PACK, PLAIN_RANKS, RANK_NUMBER, new_pack
from twentyone.rules import Rules
from twentyone.shuffles import Shuffle, shuffled

Bytes = NDArray[np.uint8]


class Decks:
    """The decks of some rounds of one block, counted from 0."""

    def __init__(self, rules: Rules, seed: int, rounds: range, shuffle: Shuffle | None = None) -> None:
        self.count = len(rounds)
        self.pack = new_pack(rules.jokers)
        self.size = rules.decks and rules.decks * len(self.pack)
        self._seed = seed
        self._block, first = divmod(rounds.start, chance.BLOCK)
        self._rows = slice(first, first + self.count)
        self._dealt: list[Bytes] = []
        self._ranks = np.empty((32, self.count), np.uint8)
        self._ranked = 0
        if shuffle and self.size:
            self._layers: Iterator[NDArray[Any]] = iter(shuffled(shuffle, self.size, seed, rounds).T)
        else:
            self._layers = _fair_layers(
                chance.stream(seed, chance.CARDS, self._block), self.size, self.pack, self._rows
            )

    def cards(self, depth: int) -> Bytes:
        """Each round's card at this depth, as its place in the pack."""
        while len(self._dealt) <= depth:
            places = next(self._layers)
            if self.size and self.size > len(self.pack):
                places = _remainder(places, len(self.pack))
            self._dealt.append(places.astype(np.uint8, copy=False))
        return self._dealt[depth]

    def ranks(self, depth: int) -> Bytes:
        """The rank numbers of the top `depth` cards: a row for each depth, a column for each round."""
        if depth > len(self._ranks):
            self._ranks = np.concatenate([self._ranks, np.empty((depth, self.count), np.uint8)])
        for row in range(self._ranked, depth):
            cards = self.cards(min(row, self.size - 1) if self.size else row)  # no hand reaches past the last card
            ranks = np.add(_remainder(cards, len(PLAIN_RANKS)), 1, out=self._ranks[row])
            if JOKER in self.pack:
                np.maximum(ranks, (cards >= len(PLAIN_PACK)).view(np.uint8) * RANK_NUMBER[JOKER], out=ranks)
            self._ranked = row + 1
        return self._ranks[:depth]

    def coins(self, hits: int) -> NDArray[np.float64]:
        return chance.coins(self._seed, self._block, hits)[self._rows]


def _remainder(numbers: NDArray[Any], divisor: int) -> NDArray[Any]:
    return numbers - numbers // divisor * divisor  # NumPy's % is many times slower than this


def _fair_layers(
    bits: np.random.BitGenerator, size: int | None, pack: tuple[str, ...], rows: slice
) -> Iterator[NDArray[Any]]:
    """Every round's top card, then every round's second card, and so on."""
    earlier_picks: list[NDArray[Any]] = []
    for depth in count():
        # The whole block's picks are always drawn, so that a round's cards do not depend on which others are wanted.
        picks = chance.below(bits, size - depth if size else len(pack), chance.BLOCK)[rows]
        if not size:
            yield picks
            continue
        places = picks.astype(np.min_scalar_type(size))
        earlier_picks.append(places.copy())
        for earlier in earlier_picks[-2::-1]:
            places += (places >= earlier).view(np.uint8)
        yield places


def one_deck(rules: Rules, seed: int, number: int, shuffle: Shuffle | None, top: tuple[str, ...]) -> Iterator[str]:
    """The cards of round `number` (from 1), with those of `top` taken out and laid on top."""
    yield from top
    decks = Decks(rules, seed, range(number - 1, number), shuffle)
    taken = Counter(top if decks.size else ())
    for depth in count():
        card = decks.pack[decks.cards(depth)[0]]
        if taken[card]:
            taken[card] -= 1
        else:
            yield card
