"""The exact odds of any strategy, worked out forwards: how often does it come to each hand, and stop there?"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from twentyone.engine.exact.best_play import Solution, StrategyLike, as_strategy, best, solution_of, strategy_name
from twentyone.engine.exact.listing import Kinds, Listing, TooLarge
from twentyone.engine.rules import Rules, RulesLike, as_rules
from twentyone.engine.rules.arrays import Bools, Floats, Ints
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.rules.notation import label_of
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.strategies.asking import OwnRandomness
from twentyone.engine.strategies.endless import NearBest, near_best
from twentyone.engine.strategies.policies import Choices, Policy, ReadsMore, Tabulated
from twentyone.engine.strategies.simple import Strategy
from twentyone.engine.strategies.view import View, view_of
from twentyone.helpers.display import Displayed, Sheet, measure_text
from twentyone.helpers.progress import progress_bar
from twentyone.texts import errors, results

MOST_VIEWS = 3_000_000
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(Displayed):
    """The six measures of a strategy under some rules, exactly."""

    win: float
    tie: float
    loss: float
    edge: float
    player_bust: float
    dealer_bust: float
    rules: Rules
    strategy: str

    def _sheet(self) -> Sheet:
        rows = [(results.MEASURES[name](), measure_text(name, getattr(self, name))) for name in MEASURES]
        title = results.ODDS(rules=label_of(self.rules), strategy=self.strategy)
        return Sheet(title, [("", results.EXACT()), *rows], results.EDGE_MEANS())


def solve(rules: RulesLike, strategy: StrategyLike = best, *, progress: bool | None = None) -> Odds:
    """The exact odds of a strategy, which is best play unless you give another."""
    rules, strategy = as_rules(rules), as_strategy(strategy)
    solution = solution_of(rules, progress)

    def add_up(stages: Iterator[Stage]) -> Floats:
        total: Floats = solution.stand_values.hopeless(0).sum(axis=1)
        for stage in stages:
            total += np.einsum("hs,hms->m", stage.ways * (1 - stage.hits), solution.stand_values.worth[stage.hands])
        return total

    measures = as_measures(follow(solution, strategy, add_up, progress))
    return Odds(**measures, rules=rules, strategy=strategy_name(strategy))


def as_measures(values: Floats) -> dict[str, float]:
    """The six measures by name, less the rounding error that would make a rate of 0 negative."""
    return {name: 0.0 if abs(value) < 1e-14 else value for name, value in zip(MEASURES, values.tolist(), strict=True)}


@dataclass
class Stage:
    """The player's hands of one size. `ways` and `hits` have a row for each hand and a column for each clue."""

    hands: Ints | slice  # their places in the solution
    ways: Floats  # the orders of the cards that lead here, each weighted by the chance of hitting all the way
    hits: Floats | Bools


def follow(
    solution: Solution,
    strategy: Strategy,
    use: Callable[[Iterator[Stage]], T],
    progress: bool | None = None,
    everywhere: bool = False,
) -> T:
    """Follow a strategy through every round, and `use` the stages. With `everywhere`, go on even where it stands."""
    with progress_bar(None, results.VIEWS, progress) as tick:
        rules = solution.stand_values.rules
        policy: Policy | None = None
        if strategy is not best:
            policy = NearBest(rules) if strategy is near_best else Tabulated(rules, strategy, tick)
        while True:
            try:
                return use(_stages(solution, policy, _hands_for(solution, policy, strategy), everywhere))
            except ReadsMore:
                continue
            except OwnRandomness:
                raise ValueError(errors.RANDOM_STRATEGY_UNSOLVABLE(name=strategy_name(strategy))) from None


def _hands_for(solution: Solution, policy: Policy | None, strategy: Strategy) -> Listing:
    """The solution's own hands or, for a strategy that can tell a king from a queen, hands listed by rank."""
    stand_values = solution.stand_values
    if policy is None or not policy.reads_cards:
        return stand_values.hands
    hands = stand_values.list_hands(Kinds.by_rank(stand_values.rules))
    views = int(hands.table.draws[hands.state].sum()) * len(stand_values.clues)
    if views > MOST_VIEWS:
        raise TooLarge(errors.TOO_MANY_VIEWS(name=strategy_name(strategy), count=views, limit=MOST_VIEWS))
    return hands


def _stages(solution: Solution, policy: Policy | None, hands: Listing, everywhere: bool) -> Iterator[Stage]:
    solved, clues = solution.stand_values.hands, solution.stand_values.clues
    by_rank = hands is not solved
    kind_of = hands.kinds.within(solved.kinds)
    places = np.arange(len(hands))
    if by_rank:
        for level in hands.levels[1:]:
            places[level] = solved.child[places[hands.parent[level]], kind_of[hands.last[level]]]
        shown = [[cards.count(ranks[0]) for ranks in hands.kinds.ranks] for cards in clues.shown]
        unseen = hands.kinds.supply - np.repeat(shown, len(clues.counts), axis=0) * hands.kinds.used_up

    ways = np.ones((1, len(clues)))
    for level in hands.levels:
        rows = places[level] if by_rank else level
        if policy is None:
            hits: Floats | Bools = solution.hits[level]
        else:
            hits = _ask(solution, policy, hands, level, (ways > 0) & (solution.stand_values.mass[rows] > 0))
        yield Stage(rows, ways, hits)

        onward = ways if everywhere else ways * hits
        if level.stop == len(hands) or not onward.any():
            return
        ways = np.zeros((hands.child[level].max() + 1 - level.stop, len(clues)))
        for kind, these, children in hands.draws(level):
            flow = onward[these]
            if by_rank:  # the solution weighs a card of the whole kind; this rank is only a share of those left
                held = hands.counts[level][these] * hands.kinds.used_up
                alike = kind_of == kind_of[kind]
                of_kind = unseen[:, alike].sum(axis=1) - held[:, alike].sum(axis=1)[:, None]
                flow *= (unseen[:, kind] - held[:, [kind]]).clip(min=0) / of_kind.clip(min=1)
            ways[children - level.stop] += flow


def _ask(solution: Solution, policy: Policy, hands: Listing, level: slice, reached: Bools) -> Floats:
    """The strategy's chance of hitting, asked only in the situations that come up."""
    row, clue = reached.nonzero()
    hand = row + level.start
    choices = Choices(
        hands=hands.state[hand],
        cards=hand if policy.reads_cards else None,
        clues=clue if policy.reads_dealer else None,
        live=np.ones(len(hand), bool),
        views=lambda some: list(map(partial(_view, solution, hands), hand[some].tolist(), clue[some].tolist())),
    )
    hits = np.zeros(reached.shape)
    hits[row, clue] = policy.chances(choices)
    return hits


def _view(solution: Solution, hands: Listing, hand: int, clue: int) -> View:
    """A view of a listed hand, made of cards that the deck really has."""
    rules = solution.stand_values.rules
    state = hands.table.states[hands.state[hand]]
    shown, dealer_count = solution.stand_values.clues.seen(clue, state.size)
    pack = ranks_in_pack(rules)
    cards: list[str] = []
    for ranks, count in zip(hands.kinds.ranks, hands.counts[hand].tolist(), strict=True):
        if count and len(ranks) > 1 and rules.decks:
            left = Counter({rank: pack[rank] * rules.decks - shown.count(rank) for rank in ranks})
            cards += list(left.elements())[:count]
        else:
            cards += ranks[:1] * count
    return view_of(rules, state, cards, shown, dealer_count)
