"""Following a strategy forwards through every round: how often does it come to each hand, and does it hit there?"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from twentyone.engine.exact.best_play import best, strategy_name
from twentyone.engine.exact.listing import Kinds, Listing, TooLarge
from twentyone.engine.exact.solution import Solution
from twentyone.engine.rules.arrays import Bools, Floats, Ints, hand_table
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.strategies.asking import HasMemory
from twentyone.engine.strategies.endless import NearBest, near_best
from twentyone.engine.strategies.policies import Choices, Policy, ReadsMore, Tabulated
from twentyone.engine.strategies.simple import Strategy
from twentyone.engine.strategies.view import View, view_of
from twentyone.helpers import stopping
from twentyone.helpers.progress import progress_bar
from twentyone.texts import errors, results

MOST_VIEWS = 4_000_000
T = TypeVar("T")


@dataclass
class Flow:
    """`ways` and `hits` have a row for each of the player's hands, and a column for each of some clues."""

    hands: Ints  # their places in the solution, where several may share one
    clues: slice
    ways: Floats  # the orders of the cards that lead here, each weighted by the chance of hitting all the way
    hits: Floats | Bools


def follow(
    solution: Solution,
    strategy: Strategy,
    use: Callable[[Iterator[Flow]], T],
    progress: bool | None = None,
    everywhere: bool = False,
) -> T:
    """Follow a strategy through every round, and `use` the flows. With `everywhere`, go on even where it stands."""
    with progress_bar(None, results.VIEWS, progress) as tick:
        policy: Policy | None = None
        if strategy is not best:
            policy = NearBest(solution.rules) if strategy is near_best else Tabulated(solution.rules, strategy, tick)
        while True:
            try:
                walk = _Walk(solution, policy, _hands_for(solution, policy, strategy))
                return use(walk.flow(clues, everywhere) for clues in solution.deals.batches(len(walk.hands)))
            except ReadsMore:
                continue
            except HasMemory:
                raise ValueError(errors.RANDOM_STRATEGY_UNSOLVABLE(name=strategy_name(strategy))) from None


def _hands_for(solution: Solution, policy: Policy | None, strategy: Strategy) -> Listing:
    """The solution's own hands or, for a strategy that can tell a king from a queen, hands listed by rank."""
    if policy is None or not policy.reads_cards:
        return solution.hands
    ranks = Kinds.by_rank(solution.rules)
    hands = solution.hands if len(ranks) == len(solution.hands.kinds) else solution.deals.list_hands(ranks)
    views = int(hands.table.draws[hands.state].sum()) * (len(solution.clues) if policy.reads_dealer else 1)
    if views > MOST_VIEWS:
        raise TooLarge(errors.TOO_MANY_VIEWS(name=strategy_name(strategy), count=views, limit=MOST_VIEWS))
    return hands


class _Walk:
    """A policy, or best play if there is none, on some listed hands."""

    def __init__(self, solution: Solution, policy: Policy | None, hands: Listing) -> None:
        self.solution, self.policy, self.hands = solution, policy, hands
        solved = solution.hands
        self._kind_of = hands.kinds.within(solved.kinds)
        self._places: Ints = np.arange(len(hands))
        if hands is not solved:
            self._places = hands.walk(lambda before, kinds: solved.child[before, self._kind_of[kinds]])
        if policy:  # it knows a hand by its state under the rules themselves, stakes and all
            table = hand_table(solution.rules, dealer=False)
            self._states = hands.walk(lambda before, kinds: table.step(before, hands.kinds.example[kinds]))

    def flow(self, clues: slice, everywhere: bool) -> Flow:
        hands, solution = self.hands, self.solution
        ways = np.zeros((len(hands), clues.stop - clues.start))
        ways[0] = 1
        hits = np.zeros(ways.shape) if self.policy else solution.hits[:-1, clues]
        for size, level in enumerate(hands.levels):
            if self.policy:
                possible = ~np.isnan(solution.gain[solution.row[self._places[level]], clues])
                row, column = (possible & (ways[level] > 0)).nonzero()
                hits[level][row, column] = self._ask(self.policy, row + level.start, column + clues.start)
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

    def _ask(self, policy: Policy, hands: Ints, clues: Ints) -> Floats | Bools:
        return policy.chances(
            Choices(
                hands=self._states[hands],
                cards=hands if policy.reads_cards else None,
                clues=clues if policy.reads_dealer else None,
                live=np.ones(len(hands), bool),
                views=lambda some: list(map(self._view, hands[some].tolist(), clues[some].tolist())),
            )
        )

    def _view(self, hand: int, clue: int) -> View:
        """A view of a listed hand, made of cards that the deck really has."""
        rules, hands = self.solution.rules, self.hands
        state = hands.table.states[hands.state[hand]]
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
