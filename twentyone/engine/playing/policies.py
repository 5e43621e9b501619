"""A policy is a strategy for many hands at once. Each side has one, and the dealer's fixed rule is just the default."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, Protocol, TypeVar

from twentyone.engine.playing.clues import Clues, Sight
from twentyone.engine.playing.tables import HandTable
from twentyone.engine.playing.view import AnyView
from twentyone.helpers.arrays import Bools, Floats, Ints

T = TypeVar("T")


class Choices(NamedTuple):
    """One side's situation in many rounds, with an entry of each array for each."""

    hands: Ints  # states of its HandTable
    cards: Ints  # the ranks that it holds, as the policy's `cards` numbers them
    clues: Ints  # what it sees of the other side, as the policy's `clues` numbers that
    live: Bools  # false where it is not this side's turn, and the answer will not be used
    views: Callable[[Ints], list[AnyView]] | None  # the full views of some entries, unless no real round is behind them


class Numbering(Protocol):
    def step(self, hands: Ints, ranks: Ints, held: int, /) -> Ints:
        """The numbers of hands that `held` so many cards, after one more, or rank 0 for none. They start at 0."""


class Policy:
    """It is told of `cards` and `clues` only if it has a way to number them. Otherwise they stay 0."""

    cards: Numbering | None = None
    clues: Clues | Sight | None = None
    tosses_coins = False  # some chance is neither 0 nor 1
    reads_ranks = False  # it may tell two of its own cards apart that count alike
    reads_shown = False  # or its face-up cards from the others
    reads_face_up = False  # it looks at the other side's face-up cards
    asks = False  # a user's strategy is behind it
    name = ""

    def chances(self, choices: Choices) -> Floats | Bools:
        """The chance of hitting in each situation, forced moves included. Without views, UNKNOWN may stand for it."""
        raise NotImplementedError

    def most_hit(self) -> float:
        """A total above which it never chooses to hit."""
        return inf


UNKNOWN = -1.0


class ByHand(Policy):
    """A policy that looks at its own hand alone. `wants` answers for the first so many states, forced moves too."""

    def __init__(self, table: HandTable, wants: Callable[[slice], Bools]) -> None:
        self._table, self._wants, self._hits = table, wants, table.must_hit[:0]

    def hits(self, hands: Ints) -> Bools:
        hits, known = self._hits, slice(len(self._table.states))
        if len(hits) < known.stop:
            hits = self._hits = self._table.can_hit[known] & self._wants(known)
        return hits.take(hands, mode="clip")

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
