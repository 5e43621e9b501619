"""The deck of a single round, for `Game`.

Cards are shuffled for many rounds at once, so those of the rounds nearby are kept for the games that come next.
"""

from collections import deque
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.dealing import randomness
from twentyone.engine.dealing.decks import Picks, sorted_deck
from twentyone.engine.dealing.shuffles import BATCH, Shuffle, SwapShuffle, check_repeatable, shuffled
from twentyone.engine.rules.fields import Fields

NEARBY = 512  # rounds whose picks, or coins, are kept together


class OneDeck:
    """The cards of round `number` (from 1), with those of `top` taken out and laid on top."""

    def __init__(self, rules: Fields, seed: int, number: int, shuffle: Shuffle | None, top: tuple[str, ...]) -> None:
        cards, places, _ = sorted_deck(rules)
        self._seed, (self._stretch, self._row) = seed, divmod(number - 1, NEARBY)
        self._used_up = rules.decks is not None
        self._picks = None if shuffle else _kept_picks(len(cards), self._used_up, seed, self._stretch)
        self._dealt, self._taken = list(top), list(top if rules.decks else ())
        self._left = list(cards)
        if shuffle:
            self._left = [cards[place] for place in places[_shuffled(shuffle, rules, seed, number - 1)].tolist()]
        self._depth = 0

    def draw(self, depth: int) -> str:
        """The next card, when so many have been dealt."""
        while depth >= len(self._dealt):
            pick = self._picks.at(self._depth).item(self._row) if self._picks else 0
            card = self._left.pop(pick) if self._used_up else self._left[pick]
            self._depth += 1
            if card in self._taken:
                self._taken.remove(card)
            else:
                self._dealt.append(card)
        return self._dealt[depth]

    def coin(self, side: int, depth: int) -> float:
        """The number that settles a chance of hitting when so many cards have been dealt."""
        return float(_kept_coins(self._seed, self._stretch, side, depth)[self._row])


@lru_cache(maxsize=512)
def _kept_picks(size: int, used_up: bool, seed: int, stretch: int) -> Picks:
    return Picks(size, used_up, seed, range(stretch * NEARBY, (stretch + 1) * NEARBY))


@lru_cache(maxsize=2_048)
def _kept_coins(seed: int, stretch: int, side: int, depth: int) -> NDArray[np.float64]:
    return randomness.coins(seed, range(stretch * NEARBY, (stretch + 1) * NEARBY), side, depth)


@lru_cache(maxsize=8)
def _kept_batch(*key: object) -> list[tuple[int, NDArray[np.uint16], Shuffle]]:
    """Room for a batch of decks, with the last round that was dealt from it and the shuffle whose id is in the key."""
    return []


_checked = deque[object](maxlen=8)


def _shuffled(shuffle: Shuffle, rules: Fields, seed: int, index: int) -> NDArray[np.uint16]:
    """One deck. A user may edit a shuffle and play a round again, so its batch serves only for later rounds."""
    size, ours = len(sorted_deck(rules)[0]), isinstance(shuffle, SwapShuffle)
    first = index - index % BATCH
    kept = _kept_batch(shuffle if ours else id(shuffle), size, seed, first)
    if kept and (ours or kept[0][0] < index):
        decks = kept[0][1]
    else:
        decks = shuffled(shuffle, size, seed, range(first, first + BATCH))
        if (code := getattr(shuffle, "__code__", shuffle)) not in tuple(_checked):
            check_repeatable(shuffle, rules)
            _checked.append(code)
    kept[:] = [(index, decks, shuffle)]
    deck: NDArray[np.uint16] = decks[index - first]
    return deck
