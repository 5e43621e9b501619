"""What a hand counts, and who may draw."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from twentyone.engine.rules.cards import JOKER, rank_of, ranks_in_pack
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, in_step
from twentyone.helpers.checks import plain

FOR_EVER = 500  # no hand that ends is this long, if its deck is endless


class Hand(NamedTuple):
    """All that the rules need to know of a hand. Many different hands of cards come to the same one."""

    size: int = 0
    lowest: float = 0  # the lowest sum that the cards can make
    extras: int = 1  # bit n is set if they can also make n half points more, without passing the target
    joker_counted: bool = False
    ruled_out: int = 0  # bit n is set if a card's rank keeps the hand from being the nth special

    @property
    def total(self) -> float:
        """The highest sum that is not above the target or, where there is none, the lowest."""
        return plain(self.lowest + (self.extras.bit_length() - 1) / 2)

    @property
    def soft(self) -> bool:
        return self.extras > 1

    def of_size(self, size: int) -> "Hand":
        return Hand._make((size, *self[1:]))


def card_values(rules: Fields, rank: str, side: Side) -> Sequence[float]:
    """Everything that one card may count, lowest first."""
    value: float | Sequence[float]
    if side == DEALER and rank in rules.dealer_values:
        value = rules.dealer_values[rank]
    elif rank in rules.values:
        value = rules.values[rank]
    elif rank == JOKER:
        value = range(rules.joker_values[0], rules.joker_values[1] + 1)
    elif rank == "A":
        value = rules.ace
    elif rank in "JQK":
        value = rules.face if isinstance(rules.face, (int, float)) else rules.face["JQK".index(rank)]
    else:
        value = int(rank)
    values = (value,) if isinstance(value, (int, float)) else tuple(value)
    return (0, *values) if _counts_once(rules, rank) and values[0] else values


def has_halves(rules: Fields) -> bool:
    """Whether a total can be a half."""
    ranks = ranks_in_pack(rules)
    return any(value % 1 for rank in ranks for side in SIDES for value in card_values(rules, rank, side))


def highest_named_total(rules: Fields) -> float:
    """Above this total a hand is bust, and no special hand's total lies ahead of it."""
    return max([rules.target, *(special["total"] or 0 for special in rules.specials)])


def _counts_once(rules: Fields, rank: str) -> bool:
    return rank == JOKER and rules.joker_scoring == "once"


def _rules_out(rules: Fields, rank: str) -> int:
    return sum(1 << n for n, special in enumerate(rules.specials) if special["ranks"] and rank not in special["ranks"])


def effect(rules: Fields, rank: str, side: Side) -> Hashable:
    """All that a card does to a hand. Two ranks with the same effect need not be told apart."""
    return card_values(rules, rank, side), _counts_once(rules, rank), _rules_out(rules, rank)


def values_in(rules: Fields, hand: Hand, rank: str, side: Side) -> Sequence[float]:
    """Everything that one more card may count in this hand, lowest first."""
    return (0,) if hand.joker_counted and _counts_once(rules, rank) else card_values(rules, rank, side)


def add(rules: Fields, hand: Hand, rank: str, side: Side) -> Hand:
    """The hand with one more card."""
    values = values_in(rules, hand, rank, side)
    lowest = hand.lowest + values[0]
    extras = hand.extras
    for value in values[1:]:
        extras |= hand.extras << int(2 * (value - values[0]))
    room = int(2 * (rules.target - lowest)) if lowest < rules.target else 0
    joker_counted = hand.joker_counted or _counts_once(rules, rank)
    ruled_out = hand.ruled_out | _rules_out(rules, rank) if rules.specials else 0
    return Hand(hand.size + 1, lowest, extras % (2 << room), joker_counted, ruled_out)


def count(rules: Fields, cards: Iterable[str], side: Side) -> Hand:
    hand = Hand()
    for card in cards:
        hand = add(rules, hand, rank_of(card), side)
    return hand


def is_bust(rules: Fields, hand: Hand) -> bool:
    return hand.lowest > rules.target


def is_full(rules: Fields, hand: Hand) -> bool:
    return rules.max_cards is not None and hand.size >= rules.max_cards


def is_charlie(rules: Fields, hand: Hand) -> bool:
    return rules.charlie is not None and hand.size >= rules.charlie and not is_bust(rules, hand)


def can_hit(rules: Fields, hand: Hand, side: Side = PLAYER) -> bool:
    """Whether a side may take another card."""
    if hand.size < rules.opening_cards:
        return True
    if side == DEALER:
        return not (is_full(rules, hand) or is_bust(rules, hand))
    return not (is_full(rules, hand) or is_charlie(rules, hand) or (rules.bust_ends_turn and is_bust(rules, hand)))


def must_hit(rules: Fields, hand: Hand, side: Side = PLAYER) -> bool:
    too_low = side == PLAYER and hand.total < rules.min_stand
    return hand.size < rules.opening_cards or (too_low and can_hit(rules, hand, side))


def below_stop(rules: Fields, hand: Hand) -> bool:
    """The dealer's stopping rule: whether it asks for another card."""
    soft_limit = rules.dealer_hits_soft and hand.soft and hand.total == rules.dealer_stops_at
    return not is_bust(rules, hand) and (hand.total < rules.dealer_stops_at or soft_limit)


def may_grow(rules: Fields, hand: Hand, side: Side, dealer_chooses: bool = False) -> bool:
    """Whether a hand might get another card, by any strategy or by the fixed dealer's rule."""
    if side == PLAYER or dealer_chooses or must_hit(rules, hand, side):
        return can_hit(rules, hand, side)
    return in_step(rules) or (can_hit(rules, hand, side) and below_stop(rules, hand))


def may_stop(rules: Fields, hand: Hand, side: Side, dealer_chooses: bool = False) -> bool:
    """Whether a hand might be a side's last."""
    if side == PLAYER or dealer_chooses or in_step(rules):
        return not must_hit(rules, hand, side)
    return not may_grow(rules, hand, side)


def named_sizes(rules: Fields) -> set[int]:
    """The numbers of cards that the rules speak of. Between them, and above them, one size is as good as another."""
    sizes = {0, rules.opening_cards, rules.max_cards, rules.charlie, *(special["cards"] for special in rules.specials)}
    return {size for size in sizes if size is not None} | ({2} if rules.naturals != "none" else set())


def smallest_like(rules: Fields, size: int) -> int:
    """The smallest size that the rules treat as they do this one."""
    return min(size, max(named for named in named_sizes(rules) if named <= size) + 1)


def longest_hand(rules: Fields, side: Side, dealer_chooses: bool = False) -> int:
    """The most cards that one side could take: the deck's smallest, each counted at its lowest."""
    side = PLAYER if in_step(rules) else side  # there the dealer takes as many as the player
    if side == PLAYER and not rules.bust_ends_turn and rules.max_cards:
        return rules.max_cards  # nothing else stops a bust hand
    hand = Hand()
    for value, cards in sorted((card_values(rules, rank, side)[0], n) for rank, n in ranks_in_pack(rules).items()):
        for _ in range(cards * rules.decks if rules.decks else FOR_EVER):
            if not may_grow(rules, hand, side, dealer_chooses):
                return hand.size
            hand = Hand(hand.size + 1, hand.lowest + value)
    return hand.size + may_grow(rules, hand, side, dealer_chooses)
