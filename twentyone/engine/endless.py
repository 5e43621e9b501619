"""`near_best`: best play as if the deck were endless, which takes little work however large the rules are.

In an endless deck the cards that are gone change no chances. So 2 + 3 + 9 and 4 + 4 + 6 are one hand, and there are
hundreds of those where there are millions of hands of cards. The dealer's chances are worked out forwards, a card at a
time, and the worth of hitting backwards, from the longest hands to the empty one.

Where there are too many even of those, it falls back on the threshold that does best in a trial.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial

import numpy as np

from twentyone.engine.exact.hand_lists import TooLarge, check_size
from twentyone.engine.monte_carlo import simulate
from twentyone.engine.policies import Choices, Policy, threshold
from twentyone.engine.rules import hands, judging
from twentyone.engine.rules.cards import ranks_in_pack
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, in_step, waits
from twentyone.engine.strategies import stand_at, with_policy
from twentyone.engine.tables import Tables, tables_of
from twentyone.engine.views import View, check_view, view_in_words
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints, grown
from twentyone.texts import errors

MOST_HANDS = 2_500
MOST_OUTLOOKS = 800
MOST_SITUATIONS = 500_000  # hands times outlooks
FAR_OVER = 60  # hands this far above any total that the rules name are all alike
NEGLIGIBLE = 1e-9
TRIAL = 16_384  # rounds on which the thresholds are tried
THRESHOLDS = 10  # at and below the target


def _policy(tables: Tables, *_: object) -> Policy:
    if tables.dealer_chooses:
        raise ValueError(errors.NEAR_BEST_IS_FOR_FIXED())
    plan = _plan(tables.rules)
    return _ByPlan(tables, plan) if isinstance(plan, Plan) else threshold(tables.hands[PLAYER], plan)


@with_policy(_policy)
def near_best(view: View) -> bool:
    """Best play as if the deck were endless. It gives up very little against `best`, and no rules are too large.

    Parameters
    ----------
    view : View
        What the player sees.

    Returns
    -------
    bool
        True to hit.

    Examples
    --------
    >>> t21.near_best(t21.Game("classic", deck="10 K 6").view)  # 16 against a king
    True
    """
    check_view(view)
    if view._dealer is not None:
        raise ValueError(errors.NEAR_BEST_IS_FOR_FIXED())
    if not (view.can_hit and view.can_stand):
        return view.can_hit
    if not isinstance(plan := _plan(view.rules), Plan):
        return view.total < plan
    try:
        obs = plan.observations.number(view.dealer_cards, view.dealer_count)
        return bool(plan.hits(hands.count(view.rules, view.cards, PLAYER))[plan.outlook[obs]])
    except (KeyError, ValueError):
        raise ValueError(errors.IMPOSSIBLE_VIEW(hand=view_in_words(view))) from None


def near_best_falls_back(rules: Rules) -> bool:
    """Whether `near_best` plays by a threshold, so that its edge is only a lower bound on the best."""
    return not isinstance(_plan(rules), Plan)


@lru_cache(maxsize=8)
def _plan(rules: Rules) -> Plan | float:
    with suppress(TooLarge):
        return Plan(tables_of(rules))
    named = {special["total"] for special in rules.specials if special["total"]}
    totals = sorted(named | {max(rules.target - below, 0) for below in range(THRESHOLDS)})
    return max(totals, key=lambda total: simulate(rules, stand_at(total), rounds=TRIAL, rng=0, progress=False).edge)


class _ByPlan(Policy):
    def __init__(self, tables: Tables, plan: Plan) -> None:
        self._plan, self._hands, self.observations = plan, tables.hands[PLAYER], plan.observations
        self._hits = np.zeros((0, plan.outlook.max() + 1), bool)  # a row for each state of the hand table
        self._known = 0

    def chances(self, choices: Choices) -> Bools:
        table, needed = self._hands, int(choices.hands.max(initial=0)) + 1
        self._hits = grown(self._hits, needed, False)
        for state in range(self._known, needed):
            free = table.can_hit[state] and not table.must_hit[state]
            self._hits[state] = self._plan.hits(table.hand(state)) if free else table.must_hit[state]
            self._known += 1
        outlooks = self._plan.outlook.take(choices.observations, mode="clip")
        hits: Bools = self._hits.take(choices.hands * np.intp(self._hits.shape[1]) + outlooks)
        return hits


class Outlines:
    """One side's hands in outline, without their sizes. `after[hand, kind]` is the hand with one more card."""

    def __init__(self, rules: Rules, side: Side, most: int) -> None:
        self.rules, self.side = rules, side
        self.finals: dict[judging.FinalHand, int] = {}
        self._highest = hands.highest_named_total(rules) + FAR_OVER
        pack = ranks_in_pack(rules)
        alike = {hands.effect(rules, rank, side): rank for rank in pack}
        self._kinds = list(alike.values())
        self.kind_of = {rank: self._kinds.index(alike[hands.effect(rules, rank, side)]) for rank in pack}
        self.chances = np.bincount(list(self.kind_of.values()), list(pack.values())) / sum(pack.values())
        self.numbers = {self.outline(hands.Hand()): 0}
        found, after = list(self.numbers), []  # each with the fewest cards that make it
        for number, hand in enumerate(found):
            row = [number] * len(self._kinds)
            for kind, rank in enumerate(self._kinds if hands.may_grow(self.rules, hand, self.side) else ()):
                bigger = self.outline(hands.add(self.rules, hand, rank, self.side))
                row[kind] = self.numbers.setdefault(bigger, len(found))
                if row[kind] == len(found):
                    found.append(bigger.of_size(hand.size + 1))
            after.append(row)
            stopping.check()
            check_size(len(found), most, errors.HANDS)
        self.after = np.array(after)

    def outline(self, hand: hands.Hand) -> hands.Hand:
        return hands.Hand(0, min(hand.lowest, self._highest), *hand[2:])

    def by_size(self, sizes: range) -> Iterator[tuple[Ints, Bools, Bools]]:
        """At each size: every hand's place in `finals`, whether it may take a card, and whether it must."""
        named = hands.named_sizes(self.rules)
        for size in sizes:
            if size == sizes.start or named & {size - 1, size}:
                sized = [hand.of_size(size) for hand in self.numbers]
                finals = (judging.final_hand(self.rules, hand, self.side) for hand in sized)
                places = np.array([self.finals.setdefault(each, len(self.finals)) for each in finals])
                may = np.array([hands.may_grow(self.rules, hand, self.side) for hand in sized])
                must = np.array([hands.must_hit(self.rules, hand, self.side) for hand in sized])
            stopping.check()
            yield places, may, must


def _dealer_endings(dealer: Outlines, starts: Ints, face_up: int, most_cards: int) -> Floats:
    """`endings[size, start, final]`: the chance that the dealer ends so, from the hand that its face-up cards make.

    Under lockstep, where the player decides when the dealer ends, it is the chance of standing so at that size.
    """
    rules, width = dealer.rules, len(dealer.numbers)
    by_size = list(dealer.by_size(range(face_up, most_cards + 1)))
    endings = np.zeros((most_cards + 1, len(starts), len(dealer.finals)))
    start, hand, chance = np.arange(len(starts)), starts, np.ones(len(starts))
    for size, (final, draws, _) in enumerate(by_size, start=face_up):
        ends = ~draws[hand] | (in_step(rules) or size == most_cards)
        np.add.at(endings[size], (start[ends], final[hand[ends]]), chance[ends])
        on = draws[hand] & (chance > NEGLIGIBLE)
        cells = start[on, None] * width + dealer.after[hand[on]]
        chances = np.bincount(cells.ravel(), np.outer(chance[on], dealer.chances).ravel())
        start, hand = np.divmod(chances.nonzero()[0], width)
        chance = chances[chances > 0].astype(float)
        stopping.check()
    return endings


def _merged(endings: Floats) -> tuple[Floats, Ints]:
    """The different rows, and each row's place among them. If they are many, nearly equal ones count as equal."""
    for step in (NEGLIGIBLE, 0.01, 0.03, 0.1):
        _, first, place = np.unique((endings / step).round(), axis=0, return_index=True, return_inverse=True)
        if len(first) <= MOST_OUTLOOKS:
            break
    return endings[first], place.ravel()


class Plan:
    """Best play for an endless deck. Clues that tell the same of the dealer share one `outlook[observation]`."""

    def __init__(self, tables: Tables) -> None:
        self.rules = rules = tables.rules
        self.observations = tables.observations
        self._longest = hands.longest_hand(rules, PLAYER)
        # From this size on, a hand's size no longer matters.
        self._last = self._longest if in_step(rules) else min(max(hands.named_sizes(rules)) + 1, self._longest)
        dealer = Outlines(rules, DEALER, most=MOST_HANDS)
        self._endings, self.outlook = self._outlooks(dealer)
        self._payoffs = cache(partial(_payoffs, rules, list(dealer.finals)))
        self._player = Outlines(rules, PLAYER, most=min(MOST_HANDS, MOST_SITUATIONS // self._endings.shape[2]))
        self._hitting = self._worth_of_hitting()

    def _outlooks(self, dealer: Outlines) -> tuple[Floats, Ints]:
        """`endings[size, final, outlook]`, with a single size but under lockstep, and each observation's outlook."""
        observations = self.observations
        shown = np.zeros(len(observations.shown), int)
        for ranks in zip(*observations.shown, strict=True):
            shown = dealer.after[shown, [dealer.kind_of[rank] for rank in ranks]]
        starts, start = np.unique(shown, return_inverse=True)
        endings = _dealer_endings(dealer, starts, observations.face_up, hands.longest_hand(self.rules, DEALER))
        if in_step(self.rules):
            return endings.transpose(0, 2, 1), start
        endings = endings[observations.counts.start :] if waits(self.rules, PLAYER) else endings.sum(axis=0)[None]
        chances = endings.sum(axis=2)
        possible = chances > 0
        outlook = np.zeros(possible.shape, int)  # an observation that is too rare to weigh shares the first
        different, outlook[possible] = _merged(endings[possible] / chances[possible, None])
        return different.T[None], outlook.T[start].ravel()

    def _worth_of_hitting(self) -> Floats:
        """`hitting[size, hand, outlook]`, with best play afterwards."""
        player = self._player
        by_size = list(player.by_size(range(self._last + 1)))
        payoffs = np.array([self._payoffs(final) for final in player.finals])
        hitting = np.zeros((self._last + 1, len(player.numbers), self._endings.shape[2]))
        worth = hitting[-1].copy()
        for size in reversed(range(self.rules.opening_cards, self._last + 1)):
            final, may, must = by_size[size]
            standing_pays = (payoffs @ self._endings_at(size))[final]
            if size == self._last:
                worth = standing_pays
            # The last size stands for all longer hands too, and so leads to itself until nothing changes.
            for _ in range(self._longest + 1 if size == self._last else 1):
                kinds = zip(player.chances, player.after[may].T, strict=True)
                hitting[size, may] = sum(chance * worth[bigger] for chance, bigger in kinds)
                hits = must[:, None] | (may[:, None] & (hitting[size] > standing_pays))
                before, worth = worth, np.where(hits, hitting[size], standing_pays)
                stopping.check()
                if np.abs(worth - before).max() < NEGLIGIBLE:
                    break
        return hitting

    def _endings_at(self, size: int) -> Floats:
        endings: Floats = self._endings[min(size, len(self._endings) - 1)]
        return endings

    def hits(self, hand: hands.Hand) -> Bools:
        """Whether to hit a hand that has a choice, for each outlook."""
        size, sums = min(hand.size, self._last), self._player.outline(hand)
        standing_pays = self._payoffs(judging.final_hand(self.rules, hand, PLAYER)) @ self._endings_at(size)
        hits: Bools = self._hitting[size, self._player.numbers[sums]] > standing_pays + NEGLIGIBLE
        return hits


def _payoffs(rules: Rules, dealers: list[judging.FinalHand], player: judging.FinalHand) -> Floats:
    stopping.check()
    return np.array([judging.verdict(rules, player, dealer).payoff for dealer in dealers])
