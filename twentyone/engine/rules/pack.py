"""Which cards a pack has, and how it lies when new."""

from collections import Counter
from functools import lru_cache

from twentyone.engine.rules.cards import JOKER, PLAIN_RANKS, SUITS, Cards, rank_of, read_cards
from twentyone.engine.rules.fields import Fields
from twentyone.texts import errors


def ranks_in_pack(rules: Fields) -> dict[str, int]:
    """How many cards of each rank one pack has. A rank with none is left out."""
    counts = {**dict.fromkeys(PLAIN_RANKS, len(SUITS)), **rules.pack, JOKER: rules.jokers}
    return {rank: cards for rank, cards in counts.items() if cards}


@lru_cache(maxsize=64)
def new_pack(rules: Fields) -> tuple[str, ...]:
    """One pack: suit after suit, then the cards of any rank that goes round the suits again, and then the jokers."""
    counts = {rank: count for rank, count in ranks_in_pack(rules).items() if rank != JOKER}
    usual = [rank + suit for nth, suit in enumerate(SUITS) for rank, count in counts.items() if nth < count]
    extra = [rank + SUITS[nth % len(SUITS)] for rank, count in counts.items() for nth in range(len(SUITS), count)]
    return (*usual, *extra, *[JOKER] * rules.jokers)


def read_hand(rules: Fields, cards: Cards) -> tuple[str, ...]:
    """Cards to count. The deck need not be able to deal them, but a game without jokers has no value for one."""
    hand = read_cards(cards)
    if JOKER in hand and not rules.jokers:
        raise ValueError(errors.NO_JOKERS())
    return hand


def take_from_deck(rules: Fields, cards: Cards) -> tuple[str, ...]:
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
