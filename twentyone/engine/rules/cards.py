"""Cards, the ways that people write them, and the pack that holds them.

A card is its text: "AH", "10S" or "Joker". In arrays, a card is its place in the new pack, from 0, and a rank is its
number: 1 for the ace to 13 for the king, and 14 for a joker. Rank 0 stands for no card at all.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeAlias

from twentyone.helpers.checks import brief, several
from twentyone.helpers.typed import tidy
from twentyone.texts import errors

if TYPE_CHECKING:
    from twentyone.engine.rules.fields import Fields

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
    return _read_text(cards if isinstance(cards, str) else " ".join(map(str, several(cards))))


@lru_cache(maxsize=64)  # a row of a log is read several times over
def _read_text(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\s,、]+", tidy(text, plain=True))
    for word in words:
        if word.upper() not in _SPELLINGS:
            raise ValueError(errors.NOT_A_CARD(given=brief(word)))
    return tuple(_SPELLINGS[word.upper()] for word in words)


def ranks_in_pack(rules: "Fields") -> dict[str, int]:
    """How many cards of each rank one pack has. A rank with none is left out."""
    counts = {**dict.fromkeys(PLAIN_RANKS, len(SUITS)), **rules.pack, JOKER: rules.jokers}
    return {rank: cards for rank, cards in counts.items() if cards}


@lru_cache(maxsize=64)
def new_pack(rules: "Fields") -> tuple[str, ...]:
    """One pack: suit after suit, then the cards of any rank that goes round the suits again, and then the jokers."""
    counts = {rank: count for rank, count in ranks_in_pack(rules).items() if rank != JOKER}
    usual = [rank + suit for nth, suit in enumerate(SUITS) for rank, count in counts.items() if nth < count]
    extra = [rank + SUITS[nth % len(SUITS)] for rank, count in counts.items() for nth in range(len(SUITS), count)]
    return (*usual, *extra, *[JOKER] * rules.jokers)


def read_hand(rules: "Fields", cards: Cards) -> tuple[str, ...]:
    """Cards to count. The deck need not be able to deal them, but a game without jokers has no value for one."""
    hand = read_cards(cards)
    if JOKER in hand and not rules.jokers:
        raise ValueError(errors.NO_JOKERS())
    return hand


def take_from_deck(rules: "Fields", cards: Cards) -> tuple[str, ...]:
    """The cards, each with a suit, after checking that the deck has them all."""
    wanted, pack = read_hand(rules, cards), Counter(new_pack(rules))
    packs, supply = rules.decks or len(wanted), {**pack, **ranks_in_pack(rules)}
    named = Counter(card for card in wanted if card not in PLAIN_RANKS)
    for card, count in (named + Counter(rank_of(card) for card in wanted if card != JOKER)).items():
        if card not in supply:
            raise ValueError(errors.NOT_IN_PACK(card=card))
        if count > packs * supply[card]:
            raise ValueError(errors.TOO_MANY_OF_CARD(card=card, count=packs * supply[card]))

    def with_suit(rank: str) -> str:
        left = (rank + suit for suit in SUITS if named[rank + suit] < packs * pack[rank + suit])
        card = min(left, key=named.__getitem__)
        named[card] += 1
        return card

    return tuple(with_suit(card) if card in PLAIN_RANKS else card for card in wanted)
