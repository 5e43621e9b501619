"""Following a policy forwards through every round: how often does it come to each hand, and does it hit there?"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from twentyone.engine.exact.deals import Deals
from twentyone.engine.exact.listed import Columns, Listed
from twentyone.engine.exact.listing import Kinds, Listing, TooLarge
from twentyone.engine.playing.policies import Choices, Policy
from twentyone.engine.playing.tables import HandTable, Tables
from twentyone.engine.playing.view import AnyView, view_of
from twentyone.engine.rules import turns
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.texts import errors

MOST_VIEWS = 4_000_000


class Flow(NamedTuple):
    """`ways` and `hits` have a row for each of one side's hands, and a column for each of some clues."""

    clues: slice
    ways: Floats  # the orders of the cards that lead here, each weighted by the chance of hitting all the way
    hits: Floats | Bools


class Walk:
    """A policy on some listed hands. It knows a hand by its state in `table`.

    The hands may be listed by rank, where a card is `weighed` as one of a whole kind.
    """

    def __init__(self, policy: Policy, table: HandTable, hands: Listing, clues: Columns, weighed: Kinds) -> None:
        self.policy, self.table, self.hands, self.clues = policy, table, hands, clues
        views = int(hands.has_choice.sum()) * (len(clues) if policy.clues else 1)
        if policy.asks and policy.cards and views > MOST_VIEWS:
            raise TooLarge(errors.TOO_MANY_VIEWS(name=policy.name, count=views, limit=MOST_VIEWS))
        self._kind_of = hands.kinds.within(weighed) if len(hands.kinds) > len(weighed) else None
        self._states = hands.state if isinstance(policy, Listed) else hands.numbered_by(table)
        self._cards = hands.numbered_by(policy.cards or hands)
        seen = (clues.seen(clue, 0) for clue in range(len(clues)))
        self._seen = np.array([policy.clues.number(*each) if policy.clues else 0 for each in seen])

    def flow(self, clues: slice, possible: Callable[[slice], Bools], everywhere: bool = False) -> Flow:
        """A user's strategy is asked only about what is `possible`. With `everywhere`, go on even where it stands."""
        hands, policy = self.hands, self.policy
        ways = np.zeros((len(hands), clues.stop - clues.start))
        ways[0] = 1
        if isinstance(policy, Listed):
            hits, asked = policy.grid(self._cards, self._seen[clues]), None
        else:
            hits = np.zeros(ways.shape)
            asked = hands.has_choice[:, None] & (possible(clues) if policy.asks else True)
        hits[hands.table.must_hit[hands.state]] = 1
        for size, level in enumerate(hands.levels):
            if asked is not None:
                row, column = (asked[level] & (ways[level] > 0)).nonzero()
                hits[level][row, column] = self.ask(row + level.start, column + clues.start)
            onward: Floats = ways[level] if everywhere else np.multiply(ways[level], hits[level])
            if not onward.any():
                break
            hands.pass_on(ways, size, onward, None if self._kind_of is None else partial(self._share, clues))
            stopping.check()
        return Flow(clues, ways, hits)

    def _share(self, clues: slice, hands: Ints, rank: int) -> Floats:
        """One rank's share of the cards of its kind that are left."""
        assert self._kind_of is not None
        kinds, alike = self.hands.kinds, (self._kind_of == self._kind_of[rank]).nonzero()[0]
        face_up = [self.clues.seen(clue, 0)[0] for clue in range(clues.start, clues.stop)]

        def left(each: int) -> Ints:
            shown = np.array([cards.count(kinds.ranks[each][0]) for cards in face_up])
            cards: Ints = kinds.supply[each] - (self.hands.counts[hands, each, None] + shown) * kinds.used_up
            return cards.clip(min=0)

        return left(rank) / np.maximum(sum(map(left, alike)), 1)

    def ask(self, hands: Ints, clues: Ints) -> Floats | Bools:
        def views(some: Ints) -> list[AnyView]:
            return list(map(self._view, hands[some].tolist(), clues[some].tolist()))

        live = np.ones(len(hands), bool)
        return self.policy.chances(Choices(self._states[hands], self._cards[hands], self._seen[clues], live, views))

    def _view(self, hand: int, clue: int) -> AnyView:
        counted = self.table.hand(self._states[hand])
        shown, count = self.clues.seen(clue, counted.size)
        return view_of(self.table.rules, self.table.side, counted, self.hands.cards(hand, beside=shown), shown, count)


class WalkOnDeals(Walk):
    """A walk on hands that are listed as finely as the policy reads them, and told apart by their `opening` total.

    `places` has each one's place among the hands of the `deals`.
    """

    def __init__(self, tables: Tables, deals: Deals, policy: Policy, opening: int = 0) -> None:
        listed = deals.hands
        kinds = Kinds.by_rank(tables.rules) if policy.reads_ranks else listed.kinds
        cuts = listed.cuts or turns.cuts(tables.rules, deals.side) * policy.reads_shown
        same = (len(kinds), cuts, opening) == (len(listed.kinds), listed.cuts, 0)
        hands = listed if same else deals.list_hands(kinds, cuts, opening)
        super().__init__(policy, tables.hands[deals.side], hands, deals.clues, listed.kinds)
        self.deals, self.opening, self.places = deals, opening, hands.numbered_by(listed)

    def flows(self, everywhere: bool = False) -> Iterator[Flow]:
        return (self.flow(clues, self._possible, everywhere) for clues in self.deals.batches(len(self.hands)))

    def _possible(self, clues: slice) -> Bools:
        return np.column_stack([self.deals.possible(clue) for clue in range(clues.start, clues.stop)])[self.places]
