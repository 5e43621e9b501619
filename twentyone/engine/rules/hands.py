"""What a hand counts, and who may draw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from twentyone.engine.rules.cards import JOKER, RANKS, SUITS, rank_of

if TYPE_CHECKING:
    from twentyone.engine.rules.model import Rules

FOR_EVER = 500  # no hand that ends is this long


class Hand(NamedTuple):
    """All that the rules need to know of a hand. Many different hands of cards come to the same one."""

    size: int = 0
    lowest: int = 0  # the lowest sum that the cards can make
    extras: int = 1  # bit n is set if they can also make lowest + n, without passing the target
    joker_counted: bool = False

    @property
    def total(self) -> int:
        """The highest sum that is not above the target or, where there is none, the lowest."""
        return self.lowest + self.extras.bit_length() - 1

    @property
    def soft(self) -> bool:
        return self.total > self.lowest


def card_values(rules: Rules, rank: str, dealer: bool) -> Sequence[int]:
    """Everything that one card may count, lowest first."""
    if dealer and rank in rules.dealer_values:
        return (rules.dealer_values[rank],)
    if rank == JOKER:
        low, high = rules.joker_values
        return (0, *range(low, high + 1)) if rules.joker_scoring == "once" else range(low, high + 1)
    if rank == "A":
        return (rules.ace,) if isinstance(rules.ace, int) else rules.ace
    if rank in "JQK":
        return (rules.face if isinstance(rules.face, int) else rules.face["JQK".index(rank)],)
    return (int(rank),)


def _counts_once(rules: Rules, rank: str) -> bool:
    return rank == JOKER and rules.joker_scoring == "once"


def values_in(rules: Rules, hand: Hand, rank: str, dealer: bool) -> Sequence[int]:
    """Everything that one more card may count in this hand, lowest first."""
    return (0,) if hand.joker_counted and _counts_once(rules, rank) else card_values(rules, rank, dealer)


def add(rules: Rules, hand: Hand, rank: str, dealer: bool) -> Hand:
    """The hand with one more card."""
    values = values_in(rules, hand, rank, dealer)
    lowest = hand.lowest + values[0]
    extras = 0
    for value in values:
        extras |= hand.extras << (value - values[0])
    room = max(rules.target - lowest, 0)
    return Hand(hand.size + 1, lowest, extras % (2 << room), hand.joker_counted or _counts_once(rules, rank))


def count(rules: Rules, cards: Iterable[str], dealer: bool) -> Hand:
    hand = Hand()
    for card in cards:
        hand = add(rules, hand, rank_of(card), dealer)
    return hand


def is_bust(rules: Rules, hand: Hand) -> bool:
    return hand.lowest > rules.target


def is_full(rules: Rules, hand: Hand) -> bool:
    return rules.max_cards is not None and hand.size >= rules.max_cards


def is_charlie(rules: Rules, hand: Hand) -> bool:
    return rules.charlie is not None and hand.size >= rules.charlie and not is_bust(rules, hand)


def can_hit(rules: Rules, hand: Hand) -> bool:
    """Whether the player's turn goes on."""
    return not (is_full(rules, hand) or is_charlie(rules, hand) or (rules.bust_ends_turn and is_bust(rules, hand)))


def must_hit(rules: Rules, hand: Hand) -> bool:
    return can_hit(rules, hand) and hand.total < rules.min_stand


def dealer_wants_card(rules: Rules, hand: Hand) -> bool:
    """The dealer's stopping rule."""
    if is_bust(rules, hand) or is_full(rules, hand):
        return False
    soft_limit = rules.dealer_hits_soft and hand.soft and hand.total == rules.dealer_stops_at
    return hand.total < rules.dealer_stops_at or soft_limit


def ranks_in_pack(rules: Rules) -> dict[str, int]:
    """How many cards of each rank one pack has."""
    counts = {rank: rules.jokers if rank == JOKER else len(SUITS) for rank in RANKS}
    return {rank: cards for rank, cards in counts.items() if cards}


def longest_hand(rules: Rules, dealer: bool) -> int:
    """The most cards that one side could take: the deck's smallest, each counted at its lowest."""
    dealer = dealer and rules.order != "lockstep"  # there the dealer takes as many as the player
    if not dealer and not rules.bust_ends_turn and rules.max_cards:
        return rules.max_cards  # nothing else stops a bust hand
    draws = dealer_wants_card if dealer else can_hit
    size = total = 0
    for value, cards in sorted((card_values(rules, rank, dealer)[0], n) for rank, n in ranks_in_pack(rules).items()):
        for _ in range(cards * rules.decks if rules.decks else FOR_EVER):
            if size >= rules.opening_cards and not draws(rules, Hand(size, total)):
                return size
            size, total = size + 1, total + value
    return size + draws(rules, Hand(size, total))
