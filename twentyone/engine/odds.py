"""`solve`, and behind it the exact chance of any facts about how a round ends."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum
from typing import Any

from twentyone.engine.exact.best_play import Solution, solution_of
from twentyone.engine.exact.best_response import DealsAgainst
from twentyone.engine.exact.deals import PLAIN, Deals
from twentyone.engine.exact.forwards import WalkOnDeals, add_up, detail_for
from twentyone.engine.measures import Measures, shares_of
from twentyone.engine.policies import Policy, patiently
from twentyone.engine.rules import judging
from twentyone.engine.rules.model import Rules, RulesLike, as_rules
from twentyone.engine.rules.turns import PLAYER
from twentyone.engine.strategies import StrategyLike, as_dealer, as_strategy, best, prepared, strategy_name
from twentyone.engine.tables import tables_of
from twentyone.engine.views import Strategy
from twentyone.helpers.arrays import one_thread
from twentyone.helpers.display import Displayed, Sheet, measure_text
from twentyone.helpers.progress import progress_bar
from twentyone.texts import results


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(Displayed, Measures):
    """The six measures of a strategy under some rules, exactly."""

    def _sheet(self) -> Sheet:
        rows = [(results.MEASURES[name](), measure_text(name, getattr(self, name))) for name in judging.MEASURES]
        return Sheet(results.ODDS(**self._in_words()), [("", results.EXACT()), *rows], results.EDGE_MEANS())


def solve(
    rules: RulesLike, strategy: StrategyLike = best, *, dealer: StrategyLike | None = None, progress: bool | None = None
) -> Odds:
    """The exact odds of a strategy, from every round that can be dealt.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    strategy : function
        The player's: it takes a `View`, and returns True to hit. By default, best play.
    dealer : function, optional
        The dealer's strategy, in place of the fixed stopping rule.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    Odds
        It has the rates `win`, `tie`, `loss`, `player_bust` and `dealer_bust`, and `edge`, the player's mean score in a
        round, which is minus the house edge; and `payoffs` and `sd`, for one round's score.

    Examples
    --------
    >>> round(t21.solve("face_one").edge, 3)
    0.115
    >>> def timid(view):
    ...     return view.total < 13  # True to hit
    >>> round(t21.solve("face_one", timid).edge, 3)
    -0.243
    """
    rules, strategy = as_rules(rules), as_strategy(strategy)
    dealer = as_dealer(dealer, rules, strategy)
    chances = exact_chances(rules, strategy, dealer, ["payoff", "player_bust", "dealer_bust"], progress)
    ends = [(judging.Score.of(*facts), chance) for facts, chance in chances.items()]
    measures = {name: fsum(getattr(score, name) * chance for score, chance in ends) for name in judging.MEASURES}
    return Odds(
        **{name: round(value, 14) + 0.0 for name, value in measures.items()},  # so that a certainty is 1, and no more
        rules=rules,
        strategy=strategy_name(strategy),
        dealer_name=strategy_name(dealer) if dealer else None,
        _shares=shares_of((score.edge, chance) for score, chance in ends),
    )


def exact_chances(
    rules: Rules, strategy: Strategy, dealer: Strategy | None, facts: Sequence[str], progress: bool | None
) -> dict[tuple[Any, ...], float]:
    """The chance of each set of values that some facts can have together.

    In the steps of `docs/solver.md`: the `Deals` are 1 and 2, preparing `best` is 3, and the walk is 4.
    """
    tables, detail = tables_of(rules, dealer is not None), detail_for(rules, facts)
    opening = rules.opening_cards if detail.own_opening else 0

    def deals(player: Policy, other: Policy) -> Deals:
        if detail == PLAIN and isinstance(player, Solution):
            return player.deals  # best play was worked out on them
        if detail == PLAIN and dealer is None:
            return solution_of(rules, progress).deals  # which are kept, for the next strategy
        finer = detail._replace(most_hit=player.most_hit())
        return Deals(tables, finer) if dealer is None else DealsAgainst(tables, PLAYER, other, finer)

    def follow(player: Policy, other: Policy) -> dict[tuple[Any, ...], float]:
        return add_up(tables, WalkOnDeals(tables, deals(player, other), player, opening), facts)

    with (
        progress_bar(None, results.VIEWS, progress) as tick,
        prepared(tables, strategy, dealer, progress, tick) as policies,
        one_thread(),
    ):
        return patiently(partial(follow, *policies))
