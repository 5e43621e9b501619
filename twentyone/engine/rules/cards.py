"""Cards, and the ways that people write them.

A card is its text: "AH", "10S" or "Joker". In arrays, a card is its place in the new pack, from 0, and a rank is its
number: 1 for the ace to 13 for the king, and 14 for a joker. Rank 0 stands for no card at all.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from twentyone.helpers.checks import brief
from twentyone.helpers.typed import tidy
from twentyone.texts import errors

JOKER = "Joker"
PLAIN_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = (*PLAIN_RANKS, JOKER)
RANK_NUMBER = {rank: number for number, rank in enumerate(RANKS, start=1)}
WIDTH = 16  # a row of a table has room for "no card" and the fourteen ranks
SUITS = ("H", "S", "D", "C")

Cards: TypeAlias = str | Iterable[str | int]


@cache
def rank_of(card: str) -> str:
    return card if card in RANK_NUMBER else card[:-1]


def ranks_in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """The cards' ranks in pack order, which is all that a strategy sees of them."""
    return tuple(sorted(map(rank_of, cards), key=RANK_NUMBER.__getitem__))


def _spellings() -> dict[str, str]:
    spellings = dict.fromkeys(["JOKER", "小鬼", "大鬼", "小王", "大王"], JOKER)
    for rank in PLAIN_RANKS:
        for written in (rank, "T") if rank == "10" else (rank,):
            spellings[written] = rank
            for code, (suit, symbols) in enumerate(zip(SUITS, ["♥♡", "♠♤", "♦♢", "♣♧"], strict=True), start=1):
                forms = [written + suit, f"{code}-{RANK_NUMBER[rank]}"]
                forms += [form for symbol in symbols for form in (written + symbol, symbol + written)]
                spellings |= dict.fromkeys(forms, rank + suit)
    return spellings


_SPELLINGS = _spellings()


def read_cards(cards: Cards) -> tuple[str, ...]:
    """Cards in their standard spelling. One that was written without a suit comes back as a bare rank."""
    if isinstance(cards, int | np.integer):
        cards = str(cards)
    if not isinstance(cards, Iterable):
        raise ValueError(errors.NOT_A_CARD(given=brief(cards)))
    return _read_text(cards if isinstance(cards, str) else " ".join(map(str, cards)))


@lru_cache(maxsize=64)  # a row of a log is read several times over
def _read_text(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\s,、]+", tidy(text, plain=True))
    for word in words:
        if word.upper() not in _SPELLINGS:
            raise ValueError(errors.NOT_A_CARD(given=brief(word)))
    return tuple(_SPELLINGS[word.upper()] for word in words)
