"""Following a policy forwards through every round: how often does it come to each hand, and does it hit there?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from twentyone.engine.exact.listing import Kinds, Listing, TooLarge
from twentyone.engine.exact.solution import Solution
from twentyone.engine.playing.policies import Choices, Policy
from twentyone.engine.playing.tables import HandTable
from twentyone.engine.playing.view import View, view_of
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.texts import errors

MOST_VIEWS = 4_000_000


@dataclass
class Flow:
    """`ways` and `hits` have a row for each of the player's hands, and a column for each of some clues."""

    hands: Ints  # their places in the solution, where several may share one
    clues: slice
    ways: Floats  # the orders of the cards that lead here, each weighted by the chance of hitting all the way
    hits: Floats | Bools


def follow(solution: Solution, policy: Policy, table: HandTable, everywhere: bool = False) -> Iterator[Flow]:
    """Follow a policy that knows hands by their states in `table`. With `everywhere`, go on even where it stands."""
    walk = _Walk(solution, policy, table)
    return (walk.flow(clues, everywhere) for clues in solution.deals.batches(len(walk.hands)))


def _hands_for(solution: Solution, policy: Policy) -> Listing:
    """The solution's own hands or, for a policy that can tell a king from a queen, hands listed by rank."""
    if policy.cards in (None, solution.hands):
        return solution.hands
    ranks = Kinds.by_rank(solution.rules)
    hands = solution.hands if len(ranks) == len(solution.hands.kinds) else solution.deals.list_hands(ranks)
    views = int(hands.table.can_hit[hands.state].sum()) * (len(policy.clues) if policy.clues else 1)
    if views > MOST_VIEWS:
        raise TooLarge(errors.TOO_MANY_VIEWS(name=policy.name, count=views, limit=MOST_VIEWS))
    return hands


class _Walk:
    """A policy on some listed hands."""

    def __init__(self, solution: Solution, policy: Policy, table: HandTable) -> None:
        self.solution, self.policy, self.hands = solution, policy, _hands_for(solution, policy)
        hands, solved = self.hands, solution.hands
        self._kind_of = hands.kinds.within(solved.kinds)
        self._places = np.arange(len(hands)) if hands is solved else hands.numbered_by(solved)
        if policy is not solution:
            self._states = hands.numbered_by(table)

    def flow(self, clues: slice, everywhere: bool) -> Flow:
        hands, solution = self.hands, self.solution
        ways = np.zeros((len(hands), clues.stop - clues.start))
        ways[0] = 1
        hits = solution.hits[:-1, clues] if self.policy is solution else np.zeros(ways.shape)
        for size, level in enumerate(hands.levels):
            if self.policy is not solution:
                possible = ~np.isnan(solution.gain[solution.row[self._places[level]], clues])
                row, column = (possible & (ways[level] > 0)).nonzero()
                hits[level][row, column] = self._ask(row + level.start, column + clues.start)
            onward = ways[level] if everywhere else ways[level] * hits[level]
            if not onward.any():
                break
            hands.pass_on(ways, size, onward, None if hands is solution.hands else partial(self._share, clues))
            stopping.check()
        return Flow(self._places, clues, ways, hits)

    def _share(self, clues: slice, hands: Ints, rank: int) -> Floats:
        """The solution weighs a card of a whole kind. This is one rank's share of those that are left."""
        kinds, seen = self.hands.kinds, self.solution.clues
        alike = (self._kind_of == self._kind_of[rank]).nonzero()[0]
        face_up = [seen.seen(clue, 0)[0] for clue in range(clues.start, clues.stop)]

        def left(each: int) -> Ints:
            shown = np.array([cards.count(kinds.ranks[each][0]) for cards in face_up])
            cards: Ints = kinds.supply[each] - (self.hands.counts[hands, each, None] + shown) * kinds.used_up
            return cards.clip(min=0)

        return left(rank) / np.maximum(sum(map(left, alike)), 1)

    def _ask(self, hands: Ints, clues: Ints) -> Floats | Bools:
        def views(some: Ints) -> list[View]:
            return list(map(self._view, hands[some].tolist(), clues[some].tolist()))

        return self.policy.chances(Choices(self._states[hands], hands, clues, np.ones(len(hands), bool), views))

    def _view(self, hand: int, clue: int) -> View:
        """A view of a listed hand, made of cards that the deck really has."""
        rules, hands = self.solution.rules, self.hands
        state = hands.table.hand(hands.state[hand])
        shown, dealer_count = self.solution.clues.seen(clue, state.size)
        cards: list[str] = []
        for ranks, count in zip(hands.kinds.ranks, hands.counts[hand].tolist(), strict=True):
            if count and len(ranks) > 1 and rules.decks:
                pack = ranks_in_pack(rules)
                left = Counter({rank: pack[rank] * rules.decks - shown.count(rank) for rank in ranks})
                cards += list(left.elements())[:count]
            elif count:
                cards += ranks[:1] * count
        return view_of(rules, state, cards, shown, dealer_count)
