"""A column of hands or decks as one array, and back."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.engine import PLAIN_RANKS, RANKS, SUITS, Rules, Side, owners_of, rank_of, read_cards
from twentyone.helpers.arrays import Ints
from twentyone.roundlog.rows import UNSEEN, Column, column_of

Held: TypeAlias = NDArray[np.uint8]  # a row of cards for each round, as places in CARDS, filled up with 0

CARDS = ("", *RANKS, UNSEEN, *(rank + suit for rank in PLAIN_RANKS for suit in SUITS))  # a rank keeps its own number
UNSEEN_CARD = CARDS.index(UNSEEN)
RANK_OF = np.array([CARDS.index(card if card == UNSEEN else rank_of(card)) for card in CARDS], np.uint8)


def cards_in(texts: Iterable[str | None]) -> Held:
    """Some hands or decks, such as "K 9" and "10H 6S ?", as an array. Each different word is read once."""
    words = " \0 ".join([*(text or "" for text in texts), ""]).split()
    cards = np.frombuffer(bytes(map(_place_of, words)), np.uint8)
    return _in_rows(cards[cards > 0], np.diff(np.flatnonzero(cards == 0), prepend=-1) - 1)


@cache
def _place_of(word: str) -> int:
    return 0 if word == "\0" else CARDS.index(word if word == UNSEEN else read_cards(word)[0])


def _in_rows(cards: Held, sizes: Ints) -> Held:
    held = np.zeros((len(sizes), sizes.max(initial=0)), np.uint8)
    held[np.arange(held.shape[1]) < sizes[:, None]] = cards
    return held


def texts_of(held: Held, names: Sequence[str] = CARDS) -> Column:
    """The way back from `cards_in`."""
    spaced = np.array([f" {name}" for name in names], object)
    words = np.insert(spaced[held[held > 0]], sizes_of(held).cumsum(), "\n")
    return column_of(line[1:] for line in "".join(words).split("\n")[:-1])


def sizes_of(held: Held) -> Ints:
    return np.asarray(np.count_nonzero(held, axis=1))


def hands_of(rules: Rules, decks: Held, ours: Ints) -> list[Held]:
    """Each side's share of the cards that were dealt, where the player came to hold so many."""
    owners = owners_of(rules, ours, sizes_of(decks) - ours).T
    return [_in_rows(decks[:, : owners.shape[1]][owners == side], (owners == side).sum(axis=1)) for side in Side]


def decks_of(rules: Rules, held: Sequence[Held]) -> Held:
    """The two hands, back in the order of dealing."""
    owners = owners_of(rules, *map(sizes_of, held)).T
    decks = np.zeros(owners.shape, np.uint8)
    for side, cards in enumerate(held):
        decks[owners == side] = cards[cards > 0]
    return decks
