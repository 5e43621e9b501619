"""A column of hands or decks as one array, and back."""

import io
from collections.abc import Iterable, Sequence
from csv import QUOTE_NONE
from functools import cache
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import PLAIN_RANKS, RANKS, SUITS, Rules, Side, owners_of, rank_of, read_cards
from twentyone.helpers.arrays import Ints
from twentyone.roundlog.rows import UNSEEN, Column, column_of

Held: TypeAlias = NDArray[np.uint8]  # a row of cards for each round, as places in CARDS, filled up with 0

CARDS = ("", *RANKS, UNSEEN, *(rank + suit for rank in PLAIN_RANKS for suit in SUITS))  # a rank keeps its own number
UNSEEN_CARD = CARDS.index(UNSEEN)
RANK_OF = np.array([CARDS.index(card if card == UNSEEN else rank_of(card)) for card in CARDS], np.uint8)
_END = "\x03"  # a word that ends a row; its place is after the last card's


def spelled(text: str) -> str:
    """Cards in their standard spelling, among which some may be unseen."""
    return f" {UNSEEN} ".join(" ".join(read_cards(seen)) for seen in text.split(UNSEEN)).strip()


def cards_in(texts: Iterable[str | None]) -> Held:
    """Some hands or decks, such as "K 9" and "10H 6S ?", as an array.

    pandas splits the text, taking each word for a line of a file. Then each different word is read once.
    """
    if not any(rows := [text or "" for text in texts]):
        return np.zeros((len(rows), 0), np.uint8)
    text = io.BytesIO(f" {_END} ".join([*rows, ""]).replace(",", " ").encode())
    lines = pd.read_csv(text, names=[0], lineterminator=" ", quoting=QUOTE_NONE, na_filter=False, dtype="category")
    words = lines[0].cat
    places = np.array(list(map(_places_of, words.categories)), bytes).take(words.codes)  # filled up with zeros
    cards = np.frombuffer(places.tobytes().replace(b"\0", b""), np.uint8)
    ends = cards == len(CARDS)
    return _in_rows(cards[~ends], np.diff(np.flatnonzero(ends), prepend=-1) - 1)


@cache
def _places_of(word: str) -> bytes:
    """A word is one card, unless it is typed like "K、9"."""
    return bytes([len(CARDS)] if word == _END else map(CARDS.index, spelled(word).split()))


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
