"""`near_best`: the stand-in for best play, for rules of any size."""

from functools import lru_cache

import numpy as np

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.model import Rules
from twentyone.engine.playing.policies import Choices, Policy, stopping_rule, threshold
from twentyone.engine.playing.positions import Positions
from twentyone.engine.playing.tables import Tables, tables_of
from twentyone.engine.playing.view import View, check_view, view_in_words
from twentyone.engine.rules import hands
from twentyone.engine.rules.turns import DEALER, PLAYER
from twentyone.engine.strategies.endless import Plan
from twentyone.helpers.arrays import Bools, grown
from twentyone.texts import errors

TRIAL = 16_384  # rounds on which a plan is tried against the thresholds
THRESHOLDS = 10  # at and below the target


def near_best(view: View) -> bool:
    """Best play as if the deck were endless. It gives up very little against `best`, and no rules are too large."""
    check_view(view)
    if view._dealer is not None:
        raise ValueError(errors.NEAR_BEST_IS_FOR_FIXED())
    if not (view.can_hit and view.can_stand):
        return view.can_hit
    plan, total = _choice(view.rules)
    try:
        clue = plan.clues.number(view.dealer_cards, view.dealer_count)
        hits = plan.hits(hands.count(view.rules, view.cards, PLAYER))[plan.outlook[clue]]
    except (KeyError, ValueError):
        raise ValueError(errors.IMPOSSIBLE_VIEW(hand=view_in_words(view))) from None
    return bool(hits) if total is None else view.total < total


def near_best_policy(tables: Tables) -> Policy:
    if tables.dealer_chooses:
        raise ValueError(errors.NEAR_BEST_IS_FOR_FIXED())
    plan, total = _choice(tables.rules)
    return _ByPlan(tables, plan) if total is None else threshold(tables.hands[PLAYER], total)


def near_best_forgets(rules: Rules) -> bool:
    """Whether `near_best` had to forget part of these rules, so that its edge is only a lower bound on the best."""
    return _choice(rules)[0].forgets


@lru_cache(maxsize=8)
def _choice(rules: Rules) -> tuple[Plan, float | None]:
    """The plan. If it forgot so much that a plain threshold does better on the same deals, that threshold too."""
    plan = Plan(tables := tables_of(rules))
    if not plan.forgets:
        return plan, None
    decks = Decks(rules, 0, range(TRIAL))

    def score(total: float | None) -> float:
        policy = _ByPlan(tables, plan) if total is None else threshold(tables.hands[PLAYER], total)
        places = tables.score(
            *Positions(tables, [policy, stopping_rule(tables.hands[DEALER])], TRIAL).play_out(decks).hands
        )
        return float(np.take([each.edge for each in tables.scores], places).sum())

    named = {special["total"] for special in rules.specials if special["total"]}
    return plan, max([None, *sorted(named | {rules.target - below for below in range(THRESHOLDS)})], key=score)


class _ByPlan(Policy):
    def __init__(self, tables: Tables, plan: Plan) -> None:
        self._plan, self._hands, self.clues = plan, tables.hands[PLAYER], plan.clues
        self._hits = np.zeros((0, plan.outlook.max() + 1), bool)  # a row for each state of the hand table
        self._known = 0

    def chances(self, choices: Choices) -> Bools:
        table, needed = self._hands, int(choices.hands.max(initial=0)) + 1
        self._hits = grown(self._hits, needed, False)
        for state in range(self._known, needed):
            free = table.can_hit[state] and not table.must_hit[state]
            self._hits[state] = self._plan.hits(table.hand(state)) if free else table.must_hit[state]
            self._known += 1
        outlooks = self._plan.outlook.take(choices.clues, mode="clip")
        hits: Bools = self._hits.take(choices.hands * np.intp(self._hits.shape[1]) + outlooks)
        return hits
