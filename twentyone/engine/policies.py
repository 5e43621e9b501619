"""A policy is a strategy for many hands at once. Each side has one, and the dealer's fixed rule is just the default.

`stand_at(15)` answers `view.total < 15` for one hand. Its policy answers `table.total[states] < 15` for a whole array.
"""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from twentyone.engine.deck import Decks
from twentyone.engine.rules.cards import RANKS
from twentyone.engine.rules.turns import face_up, owners
from twentyone.engine.tables import HandTable, ListedObservations, Observations
from twentyone.engine.views import AnyView, view_of
from twentyone.helpers.arrays import Bools, Floats, Ints

T = TypeVar("T")


class Choices(NamedTuple):
    """One side's situation in many rounds, with an entry of each array for each."""

    hands: Ints  # states of its HandTable
    cards: Ints  # the ranks that it holds, as the policy's `cards` numbers them
    observations: Ints  # what it sees of the other side, as the policy's `observations` numbers that
    live: Bools  # false where it is not this side's turn, and the answer will not be used
    views: Callable[[Ints], list[AnyView]] | None  # the full views of some entries, unless no real round is behind them


class Numbering(Protocol):
    def step(self, hands: Ints, ranks: Ints, held: int, /) -> Ints:
        """The numbers of hands that `held` so many cards, after one more, or rank 0 for none. They start at 0."""


class Policy:
    """It is told of `cards` and `observations` only if it has a way to number them. Otherwise they stay 0."""

    cards: Numbering | None = None
    observations: ListedObservations | Observations | None = None
    tosses_coins = False  # some chance is neither 0 nor 1
    reads_ranks = False  # it may tell two of its own cards apart that count alike
    reads_shown = False  # or its face-up cards from the others
    reads_face_up = False  # it looks at the other side's face-up cards
    asks = False  # a user's strategy is behind it
    unknown: Bools | bool = False  # where it was last asked without views, and did not know its answer
    name = ""

    def chances(self, choices: Choices) -> Floats | Bools:
        """The chance of hitting in each situation, forced moves included."""
        raise NotImplementedError

    def most_hit(self) -> float:
        """A total above which it never chooses to hit."""
        return inf

    def trim(self) -> None:
        """Between blocks of rounds, keep memory bounded."""


def views_in(table: HandTable, states: Ints, decks: Decks, depth: int, some: Ints) -> list[AnyView]:
    """What a side sees in some rounds of a block, where it has these hands and a choice after so many cards."""
    rules, side = table.rules, table.side
    dealt = np.array(["", *RANKS], object)[decks.only(some.astype(np.intp)).ranks(0, depth).T]
    states, hand_of, views = states[some], cache(table.hand), {}
    for size in np.unique(table.size[states]).tolist():
        rows = (table.size[states] == size).nonzero()[0]
        ours = np.equal(owners(rules, side.ordered(size, depth - size)), side)
        cards, shown = dealt[rows][:, ours], dealt[rows][:, ~ours][:, face_up(rules, side.other)]
        held_hands = map(hand_of, states[rows].tolist())
        for row, hand, held, seen in zip(rows.tolist(), held_hands, cards.tolist(), shown.tolist(), strict=True):
            views[row] = view_of(rules, side, hand, held, seen, depth - size)
    return [views[row] for row in range(len(some))]


class ByHand(Policy):
    """A policy that looks at its own hand alone. `wants` answers for the first so many states, forced moves too."""

    def __init__(self, table: HandTable, wants: Callable[[slice], Bools]) -> None:
        self._table, self._wants, self._hits = table, wants, table.must_hit[:0]

    def hits(self, hands: Ints) -> Bools:
        hits, known = self._hits, slice(len(self._table.states))
        if len(hits) < known.stop:
            hits = self._hits = self._table.can_hit[known] & self._wants(known)
        return hits.take(hands, mode="wrap")

    def chances(self, choices: Choices) -> Bools:
        return self.hits(choices.hands)


def stopping_rule(table: HandTable) -> ByHand:
    """The fixed dealer's policy, which a player may copy."""
    return ByHand(table, lambda states: table.must_hit[states] | table.below_stop[states])


def threshold(table: HandTable, total: float) -> ByHand:
    return ByHand(table, lambda states: table.must_hit[states] | (table.total[states] < total))


class ReadsMore(Exception):
    """A policy has found that it must tell more situations apart. It does so from now on."""


def patiently(work: Callable[[], T]) -> T:
    """Do some work with policies, and begin it again whenever one of them `ReadsMore`."""
    while True:
        try:
            return work()
        except ReadsMore:
            continue
