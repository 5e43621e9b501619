"""Many rounds side by side. Every array has an entry for each round, and each step deals one card to them all.

A side that does not take the card is dealt rank 0, "no card".
"""

from collections.abc import Sequence
from copy import copy
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.playing.policies import UNKNOWN, Choices, Policy
from twentyone.engine.playing.tables import Tables
from twentyone.engine.playing.view import AnyView, view_of
from twentyone.engine.rules.cards import RANKS
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, dealt_to, face_up, owners, turns
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Ints

_PAIRS = ("hands", "cards", "clues", "in_turn", "takes")


class Positions:
    """Where some rounds stand after `depth` cards. Each list has the player's array and the dealer's."""

    def __init__(self, tables: Tables, policies: Sequence[Policy], count: int) -> None:
        self.tables, self.rules, self.policies, self.depth = tables, tables.rules, policies, 0
        empty: Ints = np.zeros(count, np.int32)
        self.hands, self.cards, self.clues = [empty, empty], [empty, empty], [empty, empty]  # as in `Choices`
        self.in_turn: list[Bools] = [np.full(count, side == turns(self.rules)[0]) for side in SIDES]
        self.takes = self.in_turn  # the next card
        self.unsure: Bools | bool = False  # in the last step, where a policy did not know its answer

    def only(self, some: Ints) -> "Positions":
        fewer = copy(self)
        for name in _PAIRS:
            setattr(fewer, name, [array.take(some, mode="clip") for array in getattr(self, name)])
        return fewer

    def play_out(self, decks: Decks) -> "Positions":
        """Deal until every round is over."""
        while (live := self.decide(decks)).any():
            stopping.check()
            if few(int(np.count_nonzero(live)), len(live)):
                some = live.nonzero()[0]
                rest, decks = self.only(some), decks.only(some)
                rest.deal(decks.ranks(self.depth))
                rest.play_out(decks)
                for ours, theirs in ((self.hands, rest.hands), (self.clues, rest.clues)):
                    for side in SIDES:
                        ours[side] = ours[side].copy()
                        ours[side][some] = theirs[side]
                break
            self.deal(decks.ranks(self.depth))
        return self

    def decide(self, decks: Decks | None) -> Bools:
        """Settle who takes the next card, and return the rounds in which someone does."""
        passed = np.zeros_like(self.in_turn[PLAYER])  # the turn has just come to the next side
        self.takes, self.unsure = [passed, passed], False
        if (unasked := dealt_to(self.rules, self.depth)) is not None:
            self.takes[unasked] = self.in_turn[PLAYER] | self.in_turn[DEALER]
            return self.takes[unasked]
        for side in turns(self.rules):
            turn = self.in_turn[side] | passed
            self.takes[side] = self.in_turn[side] = self._hits(side, turn, decks) if turn.any() else turn
            passed = turn & ~self.takes[side]
        return self.takes[PLAYER] | self.takes[DEALER]

    def deal(self, ranks: NDArray[np.uint8]) -> None:
        """Give each round's next card to whoever takes it."""
        for side in SIDES:
            if self.takes[side].any():
                taken = ranks * self.takes[side].view(np.uint8)
                self.hands[side] = self.tables.hands[side].step(self.hands[side], taken)
                if (cards := self.policies[side].cards) is not None:
                    self.cards[side] = cards.step(self.cards[side], taken, self.depth // 2)
                if (clues := self.policies[side.other].clues) is not None:
                    self.clues[side.other] = clues.step(self.clues[side.other], taken, self.depth // 2)
        self.depth += 1

    def _hits(self, side: Side, turn: Bools, decks: Decks | None) -> Bools:
        policy, views = self.policies[side], partial(self._views, side, decks) if decks else None
        chances = policy.chances(Choices(self.hands[side], self.cards[side], self.clues[side], turn, views))
        if decks is None:
            self.unsure |= turn & (chances == UNKNOWN)
        return turn & (chances > (decks.coins(side, self.depth) if decks and policy.tosses_coins else False))

    def _views(self, side: Side, decks: Decks, some: Ints) -> list[AnyView]:
        """What a side sees in some rounds, at a choice."""
        rules, table = self.rules, self.tables.hands[side]
        dealt = np.array(["", *RANKS], object)[decks.only(some.astype(np.intp)).top_ranks(self.depth).T]
        states, hand_of, views = self.hands[side][some], cache(table.hand), {}
        for size in np.unique(table.size[states]).tolist():
            rows = (table.size[states] == size).nonzero()[0]
            ours = np.equal(owners(rules, side.ordered(size, self.depth - size)), side)
            cards, shown = dealt[rows][:, ours], dealt[rows][:, ~ours][:, face_up(rules, side.other)]
            held_hands = map(hand_of, states[rows].tolist())
            for row, hand, held, seen in zip(rows.tolist(), held_hands, cards.tolist(), shown.tolist(), strict=True):
                views[row] = view_of(rules, side, hand, held, seen, self.depth - size)
        return [views[row] for row in range(len(some))]


def few(live: int, rounds: int) -> bool:
    """Whether so few rounds still need cards that it pays to go on with those alone."""
    return rounds > 2_000 and live < 0.25 * rounds
