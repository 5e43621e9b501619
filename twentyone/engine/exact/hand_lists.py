"""Step 1 of `docs/solver.md`: every hand that one side can hold, without regard to order, smallest first.

Ranks that count alike are one *kind*. With a pack of 5s, 10s and kings that count 10, there are two kinds, and a hand
is two counts. 10 + 5, 5 + 10 and K + 5 are all the hand (1, 1):

    hand     0       1       2       3       4       5     ...
    counts   (0, 0)  (1, 0)  (0, 1)  (2, 0)  (1, 1)  (0, 2)

`child[1]` is then [3, 4]: the hands that a 5 and a ten make of hand 1.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from twentyone.engine.policies import Numbering
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import RANK_NUMBER, WIDTH, ranks_in_pack
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.judging import FinalHand
from twentyone.engine.rules.turns import PLAYER, SIDES, Side, face_up
from twentyone.engine.tables import HandTable, ListedObservations, Observations
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints, distinct
from twentyone.texts import Text, errors

MOST_HANDS = 500_000


class TooLarge(ValueError):
    """The rules have too many hands to solve."""


_too_large = ContextVar("too_large", default=errors.TOO_LARGE)


def check_size(size: int, limit: int, what: Text) -> None:
    if size > limit:
        raise TooLarge(_too_large.get()(limit=limit, what=what))


@contextmanager
def dealer_choosing() -> Iterator[None]:
    """Within this, rules that are too large have other cures."""
    before = _too_large.set(errors.DUEL_TOO_LARGE)
    try:
        yield
    finally:
        _too_large.reset(before)


class Kinds:
    """The pack's ranks, in groups that need not be told apart."""

    def __init__(self, rules: Fields, alike: Callable[[str], Hashable], are_ranks: bool = False) -> None:
        pack = ranks_in_pack(rules)
        groups: dict[Hashable, list[str]] = {}
        for rank in pack:
            groups.setdefault(alike(rank), []).append(rank)
        self.ranks = list(groups.values())
        self.of = {rank: kind for kind, ranks in enumerate(self.ranks) for rank in ranks}
        self.called, self.are_ranks = {rank: self.ranks[kind][0] for rank, kind in self.of.items()}, are_ranks
        self.stock = Counter({rank: cards * (rules.decks or hands.FOR_EVER) for rank, cards in pack.items()})
        self.lowest = {rank: hands.card_values(rules, rank, PLAYER)[0] for rank in pack}
        self.example = np.array([RANK_NUMBER[ranks[0]] for ranks in self.ranks])
        self.supply = np.array([sum(map(pack.__getitem__, ranks)) for ranks in self.ranks]) * (rules.decks or 1)
        self.deck_size = int(self.supply.sum())
        self.used_up = int(rules.decks is not None)  # how much of the supply a dealt card takes

    @classmethod
    def by_value(cls, rules: Fields, sides: Iterable[Side] = SIDES, apart: Iterable[Collection[str]] = ()) -> "Kinds":
        """Ranks that count the same to these sides, and are in the same groups of `apart`."""

        def alike(rank: str) -> Hashable:
            return *(hands.effect(rules, rank, side) for side in sides), *(rank in group for group in apart)

        return cls(rules, alike)

    @classmethod
    def by_rank(cls, rules: Fields) -> "Kinds":
        return cls(rules, lambda rank: rank, are_ranks=True)

    def __len__(self) -> int:
        return len(self.ranks)

    def within(self, coarser: "Kinds") -> Ints:
        """For each of these kinds, the coarser kind that holds it."""
        return np.array([coarser.of[ranks[0]] for ranks in self.ranks])

    def chance(self, ranks: Iterable[str]) -> float:
        """The chance that the deck's top cards are of these ranks' kinds, in this order."""
        left, chance = self.supply.tolist(), 1.0
        for rank in ranks:
            chance *= max(left[self.of[rank]], 0) / sum(left)
            left[self.of[rank]] -= self.used_up
        return chance


class HandList:
    """Hands as counts of each kind. Hand 0 is empty, and the hands of each size lie together.

    A hand is extended by every card while `grows(states, size)`, and the result is listed if `keep(states, size)`.
    By default those are all the hands that the rules allow. The order of the cards is forgotten, except that hands
    differ if they did at any size among the `cuts`, or had other totals at the size `opening`.
    """

    def __init__(
        self,
        table: HandTable,
        kinds: Kinds,
        grows: Callable[[Ints, int], Bools] | None = None,
        keep: Callable[[Ints, int], Bools] | None = None,
        cuts: tuple[int, ...] = (),
        opening: int = 0,
    ) -> None:
        self.table, self.kinds, self.cuts = table, kinds, cuts
        self._grows = grows = grows or (lambda states, _: table.can_hit[states])
        counts, states = [np.zeros((1, len(kinds)), np.int16)], [np.zeros(1, np.int32)]
        parents, lasts, children = [np.zeros(1, int)], [np.zeros(1, int)], []
        starts, marks = [0, 1], np.zeros(1, int)  # hands with different marks are told apart
        while len(states[-1]):
            size = len(states) - 1
            in_stock = counts[-1] * kinds.used_up < kinds.supply
            parent, kind = (in_stock & grows(states[-1], size)[:, None]).nonzero()
            after = table.step(states[-1][parent], kinds.example[kind])
            if keep:
                kept = keep(after, size + 1)
                parent, kind, after = parent[kept], kind[kept], after[kept]

            # The same cards in another order are the same hand: read its counts as the digits of one number.
            digits = np.cumprod([1, *(counts[-1].max(axis=0)[:-1] + 2)], dtype=np.int64)
            codes = (counts[-1] @ digits)[parent] + digits[kind]
            new, which = distinct(marks[parent], distinct(codes)[1]) if marks.any() else distinct(codes)
            check_size(starts[-1] + len(new), MOST_HANDS, errors.HANDS)
            stopping.check()

            children.append(np.full(in_stock.shape, -1, np.int32))
            children[-1][parent, kind] = starts[-1] + which
            parents.append(starts[-2] + parent[new])
            lasts.append(kind[new])
            counts.append(counts[-1][parent[new]] + np.eye(len(kinds), dtype=np.int16)[kind[new]])
            states.append(after[new].astype(np.int32))
            starts.append(starts[-1] + len(new))
            marks = np.arange(len(new)) if size + 1 in cuts else marks[parent[new]]
            if size + 1 == opening:
                marks = distinct(marks, (2 * table.total[states[-1]]).astype(int))[1]

        self.levels = [slice(start, stop) for start, stop in pairwise(starts[:-1])]
        self.counts: Ints = np.concatenate(counts)
        self.size: Ints = self.counts.sum(axis=1)
        self.state: Ints = np.concatenate(states)  # in the HandTable
        self.has_choice: Bools = table.can_hit[self.state] & ~table.must_hit[self.state]
        self.child: Ints = np.concatenate(children)  # the hand after a card of each kind; -1 if it is not listed
        self.parent: Ints = np.concatenate(parents)  # one hand that this one can come from ...
        self.last: Ints = np.concatenate(lasts)  # ... by a card of this kind

    def __len__(self) -> int:
        return len(self.state)

    @property
    def finals(self) -> list[FinalHand]:
        return [self.table.finals[each] for each in np.bincount(self.table.final[self.state]).nonzero()[0]]

    def how_many(self, ranks: Collection[str]) -> Ints:
        """For each hand, its number of cards of some ranks, which make up whole kinds."""
        return np.asarray(self.counts[:, [kind[0] in ranks for kind in self.kinds.ranks]].sum(axis=1))

    def find(self, *parts: Iterable[str]) -> int:
        """The number of the hand that got these ranks, one part after another, or -1.

        The highest cards are taken first: a bust hand that may draw on could have stopped as a charlie otherwise.
        """
        hand = 0
        for ranks in parts:
            for rank in sorted(ranks, key=lambda rank: -self.kinds.lowest.get(rank, 0)):
                if hand < 0 or rank not in self.kinds.of:
                    return -1
                hand = int(self.child[hand, self.kinds.of[rank]])
        return hand

    def cards(self, hand: int, beside: Sequence[str] = ()) -> list[str]:
        """One way to be dealt a hand, from the cards that the deck really has beside some others."""
        cards: list[str] = []
        while hand:
            ranks, hand = self.kinds.ranks[self.last[hand]], self.parent[hand]
            left = (rank for rank in ranks if cards.count(rank) + beside.count(rank) < self.kinds.stock[rank])
            cards.append(next(left, ranks[0]) if ranks[1:] else ranks[0])
        return cards[::-1]

    def after(self, size: int) -> Ints:
        """For each hand, one that it was when it had at most so many cards."""
        earlier = np.arange(len(self))
        for level in self.levels[size + 1 :]:
            earlier[level] = earlier[self.parent[level]]
        return earlier

    @cached_property
    def _next(self) -> Ints:
        table = np.full((len(self) + 1, WIDTH), len(self), np.int32)
        table[:, 0] = np.arange(len(self) + 1)
        for rank, kind in self.kinds.of.items():
            table[:-1, RANK_NUMBER[rank]] = self.child[:, kind] % (len(self) + 1)
        return table

    def step(self, hands: Ints, ranks: Ints, held: int) -> Ints:
        """Each hand after one more card, or rank 0 for none. All that are not listed get the number `len(self)`."""
        return self._next.take(hands * WIDTH + ranks, mode="wrap")

    @cached_property
    def _draws(self) -> list[tuple[Ints, list[tuple[int, Ints, Ints]]]]:
        """For each size: the hands that may draw and, for each kind of card, which of them it leads on, and to what."""
        draws: list[tuple[Ints, list[tuple[int, Ints, Ints]]]] = []
        for size, level in enumerate(self.levels):
            hands = self._grows(self.state[level], size).nonzero()[0] + level.start
            leads = [((children >= 0).nonzero()[0], children) for children in self.child[hands].T.copy()]
            draws.append((hands, [(kind, some, to[some]) for kind, (some, to) in enumerate(leads) if len(some)]))
        return draws

    def next_sum(self, value: Floats, size: int) -> tuple[Ints, Floats]:
        """The hands of a size that may draw and, for each, the sum of the values of those that one more card makes."""
        hands, draws = self._draws[size]
        total = np.zeros((len(hands), *value.shape[1:]))
        for _, some, children in draws:
            total[some] = total.take(some, axis=0) + value.take(children, axis=0)
        return hands, total

    def pass_on(
        self, ways: Floats, size: int, onward: Floats, share: Callable[[Ints, int], Floats] | None = None
    ) -> None:
        """Add each hand's `onward` ways, or a `share` of them, to the ways of the hands that one more card makes."""
        hands, draws = self._draws[size]
        for kind, some, children in draws:
            flow = onward.take(hands[some] - self.levels[size].start, axis=0)
            if share:
                flow *= share(hands[some], kind)
            flow += ways.take(children, axis=0)
            ways[children] = flow

    def numbered_by(self, other: Numbering) -> Ints:
        """The number that each of these hands has in another table."""
        numbers = np.arange(len(self), dtype=np.int32)
        for held, level in enumerate(self.levels[1:] if other is not self else ()):
            numbers[level] = other.step(numbers[self.parent[level]], self.kinds.example[self.last[level]], held)
        return numbers

    @cached_property
    def chance(self) -> Floats:
        """For each hand, the chance that the deck's top cards are these, in one given order."""
        chance = np.ones(len(self))
        for size, level in enumerate(self.levels[1:]):
            parent, kind = self.parent[level], self.last[level]
            left = self.kinds.supply[kind] - self.counts[parent, kind] * self.kinds.used_up
            chance[level] = chance[parent] * left / (self.kinds.deck_size - size * self.kinds.used_up)
        return chance


class ObservationColumns:
    """A column for each observation that some listed hands give the other side. One with no `numbering` sees nothing.

    `of[hand]` is a hand's column. An observation that no listed hand gives has the one after the last.
    """

    def __init__(self, numbering: ListedObservations | Observations | None, hands: HandList) -> None:
        self.numbering, self._hands, self._cards = numbering, hands, cache(hands.cards)
        numbers = hands.numbered_by(numbering) if numbering else np.zeros(len(hands), int)
        dealt = (hands.size >= hands.table.rules.opening_cards).nonzero()[0]
        given, first = np.unique(numbers[dealt], return_index=True)
        self._examples = dealt[first]
        self._columns = np.full(given.max(initial=0) + 2, len(given))
        self._columns[given] = np.arange(len(given))
        self.of = self.column(numbers).clip(max=len(given) - 1)

    def __len__(self) -> int:
        return len(self._examples)

    def column(self, numbers: Ints) -> Ints:
        return self._columns.take(numbers, mode="clip")

    def seen(self, column: int, own_size: int) -> tuple[Sequence[str], int]:
        """The face-up ranks and the number of cards of one hand that gives an observation."""
        table, cards = self._hands.table, self._cards(self._examples[column])
        return cards[face_up(table.rules, table.side)], len(cards)


Columns: TypeAlias = ListedObservations | ObservationColumns
