"""`solve`, and behind it the exact chance of any facts about how a round ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import fsum
from typing import Any

import numpy as np

from twentyone.engine.exact.deals import FAR_BUST, PLAIN, Deals, Detail, left_over
from twentyone.engine.exact.duel import Duel
from twentyone.engine.exact.following import Walk
from twentyone.engine.exact.listing import Kinds
from twentyone.engine.exact.solution import Solution, solution_of
from twentyone.engine.measures import Measures, shares_of
from twentyone.engine.model import Rules, RulesLike, as_rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import Policy, patiently
from twentyone.engine.playing.tables import Tables, tables_of
from twentyone.engine.rules import hands, judging
from twentyone.engine.rules.facts import OF_A_HAND, OF_THE_VERDICT
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, cuts
from twentyone.engine.strategies.given import StrategyLike, as_dealer, as_strategy, strategy_name
from twentyone.engine.strategies.preparing import best, prepared
from twentyone.helpers.arrays import Bools, Floats, Ints, distinct
from twentyone.helpers.blas import one_thread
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
    """The exact odds of a strategy, which is best play unless you give another. The `dealer` may have one too."""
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
    """The chance of each set of values that some facts can have together."""
    tables, more = tables_of(rules, dealer is not None), [f for f in ("dealer_total", "dealer_count") if f in facts]
    detail = Detail(
        own_busts="player_total" in facts or "player_count" in facts,
        own_opening="opening_total" in facts and rules.opening_cards > 0,
        of_other=(lambda hand: tuple(OF_A_HAND[fact].of(rules, hand) for fact in more)) if more else None,
    )
    if detail != PLAIN and not {*OF_THE_VERDICT, "dealer_bust"} & {*facts}:
        detail = detail._replace(judged=False)

    def deals() -> Deals:
        if detail == PLAIN and (dealer is None or isinstance(player, Solution)):
            return player.deals if isinstance(player, Solution) else solution_of(rules, progress).deals
        finer = detail._replace(most_hit=player.most_hit())
        return Deals(tables, finer) if dealer is None else Duel(tables, PLAYER, other, finer)

    with progress_bar(None, results.VIEWS, progress) as tick:  # noqa: SIM117
        with prepared(tables, strategy, dealer, progress, tick) as (player, other), one_thread():
            return patiently(lambda: _add_up(tables, deals(), player, facts))


def walk_of(
    tables: Tables, deals: Deals, policy: Policy, opening: int = 0
) -> tuple[Walk, Ints, Callable[[slice], Bools]]:
    """A walk on hands that are listed as finely as a policy reads them, their places in `deals`, and what can be."""
    listed, rules = deals.hands, tables.rules
    kinds = Kinds.by_rank(rules) if policy.reads_ranks else listed.kinds
    its_cuts = listed.cuts or cuts(rules, deals.side) * policy.reads_shown
    same = (len(kinds), its_cuts, opening) == (len(listed.kinds), listed.cuts, 0)
    finer = listed if same else deals.list_hands(kinds, its_cuts, opening)
    places = finer.numbered_by(listed)

    def possible(clues: slice) -> Bools:
        return np.column_stack([deals.possible(clue) for clue in range(clues.start, clues.stop)])[places]

    return Walk(policy, tables.hands[deals.side], finer, deals.clues, listed.kinds), places, possible


def _add_up(tables: Tables, deals: Deals, player: Policy, facts: Sequence[str]) -> dict[tuple[Any, ...], float]:
    rules = tables.rules
    walk, places, possible = walk_of(tables, deals, player, rules.opening_cards * ("opening_total" in facts))
    listed, table = walk.hands, walk.hands.table

    # The player's finished hands fall into sorts, by all that is asked. Each opening total has a far bust one too.
    openings = listed.state[listed.after(rules.opening_cards * ("opening_total" in facts))]
    first, opening = distinct((2 * table.total[openings]).astype(int))
    examples, sort = distinct(opening, deals.final[places], listed.size * ("player_count" in facts))
    finals = [*map(table.hand, listed.state[examples]), *[FAR_BUST] * len(first)]
    opening_of = np.concatenate([opening[examples], np.arange(len(first))])
    roots, chance = listed.levels[deals.root], deals.hands.chance[places]

    by_up: dict[
        Hand, Floats
    ] = {}  # for each hand that the dealer shows, a row for each ending and a column for each sort
    for clues in deals.batches(len(listed)):
        _, ways, hits = walk.flow(clues, possible)
        stops = np.subtract(1, hits.T, dtype=float, order="C")
        stops *= ways.T
        stops *= chance
        for column, clue in enumerate(range(clues.start, clues.stop)):
            up = hands.count(rules, deals.clues.seen(clue, 0)[0] if "dealer_up" in facts else (), DEALER)
            sums = by_up.setdefault(up, np.zeros((len(deals.endings), len(finals))))
            some = (stops[column] > 0).nonzero()[0]
            weights, sorts, held = stops[column, some], sort[some], places[some]
            begun = ways[roots, column] * chance[roots]
            for ending, chances in zip(*deals.chances(clue), strict=True):
                sums[ending] += np.bincount(sorts, chances.take(held) * weights, len(finals))
                sums[ending, -len(first) :] += np.bincount(opening[roots], chances[places[roots]] * begun, len(first))

    @cache
    def verdict(ours: Hand, theirs: Hand) -> judging.Verdict:
        return tables.verdict(tables.standing(ours, PLAYER), tables.standing(theirs, DEALER))

    def value(fact: str, parts: dict[tuple[Side, str], Hand]) -> Any:
        if fact in OF_THE_VERDICT:
            return getattr(verdict(parts[PLAYER, "all"], parts[DEALER, "all"]), fact)
        side, part, of = OF_A_HAND[fact]
        return of(rules, parts[side, part])

    found: dict[tuple[Any, ...], float] = {}
    opening_hands = [table.hand(openings[first[each]]) for each in opening_of]
    for up, sums in by_up.items():
        whole, by_opening = sums[:, -len(first) :], opening[examples, None] == np.arange(len(first))
        whole[:] = left_over(whole, sums[:, : -len(first)] @ by_opening) * (deals.left_out == PLAYER)
        for ending, each in np.argwhere(sums > 0).tolist():
            parts = {(PLAYER, "all"): finals[each], (DEALER, "all"): deals.endings[ending]}
            parts |= {(PLAYER, "opening"): opening_hands[each], (DEALER, "face_up"): up}
            key = tuple(value(fact, parts) for fact in facts)
            found[key] = found.get(key, 0) + float(sums[ending, each])
    return found
