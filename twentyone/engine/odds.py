"""`solve`, and the `Odds` that it returns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import fsum
from typing import TypeVar

import numpy as np

from twentyone.engine.exact.deals import Deals, left_over
from twentyone.engine.exact.following import Flow, follow
from twentyone.engine.exact.solution import Solution, solution_of
from twentyone.engine.measures import Measures, shares_of
from twentyone.engine.model import RulesLike, as_rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import patiently
from twentyone.engine.playing.tables import tables_of
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.rules.turns import PLAYER
from twentyone.engine.strategies.kit import best
from twentyone.engine.strategies.preparing import StrategyLike, as_strategy, prepared, strategy_name
from twentyone.engine.written.naming import game_in_words
from twentyone.helpers.arrays import Floats
from twentyone.helpers.blas import one_thread
from twentyone.helpers.display import Displayed, Sheet, measure_text
from twentyone.helpers.progress import progress_bar
from twentyone.texts import names, results

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(Displayed, Measures):
    """The six measures of a strategy under some rules, exactly."""

    def _sheet(self) -> Sheet:
        rows = [(results.MEASURES[name](), measure_text(name, getattr(self, name))) for name in MEASURES]
        title = results.ODDS(rules=game_in_words(self.rules), strategy=names.strategy(self.strategy))
        return Sheet(title, [("", results.EXACT()), *rows], results.EDGE_MEANS())


def solve(rules: RulesLike, strategy: StrategyLike = best, *, progress: bool | None = None) -> Odds:
    """The exact odds of a strategy, which is best play unless you give another."""
    rules, strategy = as_rules(rules), as_strategy(strategy)
    solution = solution_of(rules, progress)
    table = add_up(solution, strategy, partial(_how_rounds_end, solution.deals), progress)
    ends = [(solution.scores[ours][theirs], float(table[ours, theirs])) for ours, theirs in np.argwhere(table > 0)]
    measures = {name: fsum(getattr(score, name) * chance for score, chance in ends) for name in MEASURES}
    return Odds(
        **{name: round(value, 14) + 0.0 for name, value in measures.items()},  # so that a certainty is 1, and no more
        rules=rules,
        strategy=strategy_name(strategy),
        _shares=shares_of((score.edge, chance) for score, chance in ends),
    )


def add_up(
    solution: Solution, strategy: Strategy, use: Callable[[Iterator[Flow]], T], progress: bool | None, **how: bool
) -> T:
    """Follow a strategy through every round, and `use` the flows."""
    tables = tables_of(solution.rules)
    with progress_bar(None, results.VIEWS, progress) as tick, prepared(tables, strategy, tick=tick) as policy:
        return patiently(lambda: use(follow(solution, policy, tables.hands[PLAYER], **how)))


def _how_rounds_end(deals: Deals, flows: Iterator[Flow]) -> Floats:
    """The chance of each of the player's `finals` together with each of the dealer's `endings`."""
    table, whole = np.zeros((len(deals.endings), len(deals.finals))), np.zeros(len(deals.endings))
    for flow in flows:
        stops = np.subtract(1, flow.hits.T, dtype=float, order="C")
        stops *= flow.ways.T
        stops *= deals.hands.chance[flow.hands]
        with one_thread():
            for clue, stopped in enumerate(stops, start=flow.clues.start):
                endings, chances = deals.chances(clue)
                some = (stopped > 0).nonzero()[0]
                hands, weights = flow.hands[some], stopped[some]
                finals = deals.final[hands]
                for ending, chance in zip(endings, chances, strict=True):
                    table[ending] += np.bincount(finals, chance.take(hands) * weights, len(deals.finals))
                whole[endings] += chances[:, 0]
    if not deals.in_step:
        table[:, -1] = left_over(whole, table.sum(axis=1))
    return table.T
