"""What each card of a hand counts just now. The rules give the total; this finds values that add up to it."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.engine import Rules, hands, rank_of


class Counted(NamedTuple):
    card: str
    value: float
    flexible: bool  # it could count something else


def counted(rules: Rules, cards: Sequence[str], dealer: bool) -> list[Counted]:
    """Where several ways make the total, the earlier cards count the most."""
    hand = hands.Hand()
    ways: dict[float, tuple[float, ...]] = {0: ()}  # a sum, and one way to make it
    flexible = []
    for rank in map(rank_of, cards):
        flexible.append(len(hands.card_values(rules, rank, dealer)) > 1)
        values = hands.values_in(rules, hand, rank, dealer)
        longer = sorted((*way, value) for way in ways.values() for value in values)
        ways = {sum(way): way for way in longer}
        hand = hands.add(rules, hand, rank, dealer)
    return [Counted(*each) for each in zip(cards, ways[hand.total], flexible, strict=True)]
