"""Whose turn it is, and what each side sees of the other. No other file knows what an `order` means.

After the opening cards, the sides take their turns one after the other. In its turn a side draws until it stands.
"""

import sys
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from twentyone.engine.rules.fields import Fields

T = TypeVar("T")


class Side(IntEnum):
    """A side of the table. It is also that side's place in any pair."""

    PLAYER = 0
    DEALER = 1

    @property
    def other(self) -> "Side":
        return SIDES[1 - self]

    def ordered(self, own: T, other: T) -> tuple[T, T]:
        """Something of this side's and of the other's, with the player's first."""
        return (other, own) if self else (own, other)


PLAYER, DEALER = SIDES = Side.PLAYER, Side.DEALER

_TURNS = {"dealer_first": (DEALER, PLAYER), "player_first": (PLAYER, DEALER), "lockstep": (PLAYER,)}


def turns(rules: Fields) -> tuple[Side, ...]:
    """The sides that have a turn, in order."""
    return _TURNS[rules.order]


def in_step(rules: Fields) -> bool:
    """Whether the dealer has no turn, and takes a card after each of the player's."""
    return DEALER not in turns(rules)


def waits(rules: Fields, side: Side) -> bool:
    """Whether the other side has finished when this one's turn begins, so that its number of cards is news."""
    return side in turns(rules)[1:]


def count_varies(rules: Fields) -> bool:
    """Whether the dealer may hold more than the opening cards while the player chooses."""
    return in_step(rules) or waits(rules, PLAYER)


def face_up(rules: Fields, side: Side) -> slice:
    """Which of a side's cards the other can see, in the order of dealing. Of the rest it sees only how many."""
    if side == DEALER:
        return slice(0, rules.dealer_shows)
    return slice(0, 0) if rules.player_hides is None else slice(rules.player_hides, None)


def watched(rules: Fields, side: Side) -> slice:
    """Those of a side's face-up cards that lie there while the other may still choose."""
    start, stop, _ = face_up(rules, side).indices(sys.maxsize if waits(rules, side.other) else rules.opening_cards)
    return slice(start, max(start, stop))


def is_watched(rules: Fields, side: Side) -> bool:
    return bool(watched(rules, side).start < watched(rules, side).stop)


def cuts(rules: Fields, side: Side) -> tuple[int, ...]:
    """The sizes of a side's hand at which its cards begin to lie otherwise, or to go unwatched."""
    lie, seen = face_up(rules, side), watched(rules, side) if is_watched(rules, side) else slice(0)
    return tuple(sorted({lie.start, lie.stop, seen.start, seen.stop} - {None, 0, sys.maxsize}))


def dealt_to(rules: Fields, depth: int) -> Side | None:
    """Who gets the next card unasked, once so many are dealt. With None it is for the side whose turn it is."""
    if depth < 2 * rules.opening_cards:
        return SIDES[depth % 2]
    return DEALER if depth % 2 and in_step(rules) else None


@lru_cache(maxsize=4096)
def owners(rules: Fields, sizes: tuple[int, int]) -> tuple[Side, ...]:
    """Who got each card, in a round where the two sides have come to hold so many."""
    owed, found = list(sizes), []
    for depth in range(sum(sizes)):
        if (side := dealt_to(rules, depth)) is None:
            side = next(side for side in turns(rules) if owed[side])
        owed[side] -= 1
        found.append(side)
    return tuple(found)
