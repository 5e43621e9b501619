"""`equilibrium`: the Nash equilibrium of a player and a dealer who both choose. It is step 5 of `docs/solver.md`.

The two sides learn from their regrets until neither can gain (counterfactual regret minimisation). Say that a side
tosses a coin on 16, where hitting is worth 0.3 and standing 0.1. The coin gets it 0.2, so it regrets not having hit by
0.1. If its regrets so far come to 3 for hitting and 1 for standing, it next hits three times in four.

A side's worth of standing is linear in the other's ways to finish. So the worths against the other's average play are
the average of the worths, and one pass backwards over them gives a best response, and with it a bound on the value.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from twentyone.engine.exact.best_play import LookupPolicy
from twentyone.engine.exact.deals import FAR, grouped, near_test, one_of_each
from twentyone.engine.exact.hand_lists import HandList, Kinds, ObservationColumns, check_size, dealer_choosing
from twentyone.engine.exact.products import Products
from twentyone.engine.odds import Odds, solve
from twentyone.engine.policies import Policy
from twentyone.engine.rules.judging import final_hand, verdict
from twentyone.engine.rules.model import Rules, RulesLike, as_rules, check_dealer_can_choose
from twentyone.engine.rules.notation import label_of
from twentyone.engine.rules.turns import PLAYER, SIDES, Side, cuts, is_watched, turns
from twentyone.engine.rules.words import game_in_words
from twentyone.engine.strategies import KitStrategy
from twentyone.engine.tables import Observations, tables_of
from twentyone.engine.views import AnyView, Strategy, side_of
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Floats, one_thread
from twentyone.helpers.checks import number
from twentyone.helpers.display import Sheet, percent
from twentyone.helpers.progress import Progress, progress_bar, within
from twentyone.texts import errors, results

GAP = number(1e-7, 1)
ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True, repr=False)
class Equilibrium(Odds):
    """Two strategies, and their six measures. The game's value lies from `low` to `high`.

    No dealer leaves `player` less than `low`, and no player gets more than `high` from `dealer`.
    """

    player: Strategy
    dealer: Strategy
    low: float
    high: float

    def _sheet(self) -> Sheet:
        low, high = (percent(each, 3, signed=True) for each in (self.low, self.high))
        title = results.EQUILIBRIUM(rules=game_in_words(self.rules))
        return Sheet(title, super()._sheet().rows, results.VALUE_BETWEEN(low=low, high=high))


class EquilibriumStrategy(LookupPolicy, KitStrategy):
    """One side's strategy in an equilibrium. Where it sees what makes no difference, it stands."""

    tosses_coins = True

    def __init__(self, rules: Rules, side: Side, hits: Floats) -> None:
        hands, columns = layout_of(rules)[side]
        with_default = np.column_stack([hits, hands.table.must_hit[hands.state]])
        super().__init__(hands, columns, np.pad(with_default, [(0, 1), (0, 0)]))
        self.rules, self.side, self.__name__ = rules, side, "equilibrium"

    def policy(self, *_: object) -> Policy:
        return self

    def check(self, rules: Rules, side: Side) -> None:
        if (rules, side) != (self.rules, self.side):
            raise ValueError(errors.NOT_ITS_GAME(rules=label_of(self.rules), side=self.side.name.lower()))

    def __call__(self, view: AnyView) -> float:
        self.check(view.rules, side_of(view))
        return float(self.hits[self.place_of(view)]) if view.can_hit else 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return EquilibriumStrategy, (self.rules, self.side, self.hits[:-1, :-1])

    def __repr__(self) -> str:
        return f"equilibrium({label_of(self.rules)}).{self.side.name.lower()}"


def equilibrium(rules: RulesLike, *, gap: float = 1e-4, progress: bool | None = None) -> Equilibrium:
    """A Nash equilibrium between the player and a dealer who chooses.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    gap : float
        The most that either side may gain by changing its strategy: from 1e-7 to 1.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    Equilibrium
        `player` and `dealer` are the strategies, which return chances, and serve only those rules. The game's value
        lies from `low` to `high`. The rest is as from `solve`.

    Examples
    --------
    >>> both = t21.equilibrium("ochko")
    >>> round(t21.solve("ochko", both.player, dealer=both.dealer).edge, 2)
    -0.13
    """
    rules, gap = as_rules(rules), GAP("gap", gap)
    check_dealer_can_choose(rules)
    with dealer_choosing(), one_thread(), progress_bar(None, results.TRIES, progress) as tick:
        hits, low, high = learn(rules, gap - 2 * ROUNDING, tick)
    player, dealer = (EquilibriumStrategy(rules, side, hits[side]) for side in SIDES)
    odds = solve(rules, player, dealer=dealer, progress=within(progress))
    return Equilibrium(**vars(odds), player=player, dealer=dealer, low=low - ROUNDING, high=high + ROUNDING)


MOST_SITUATIONS = 5_000_000  # of one side: pairs of a hand and an observation
MOST_PAIRS = 4_000_000_000  # of hands, where all cards are face down
MOST_PAIRS_SEEN = 50_000_000  # and where some are face up
DUST = 0.002  # a smaller chance of either move is mostly a trace of the first tries


@lru_cache(maxsize=4)
def layout_of(rules: Rules) -> list[tuple[HandList, ObservationColumns]]:
    """Each side's hands and observations.

    Far bust hands are left out for the side that goes second, and for the first too if they always score the same.
    """
    tables, kinds, first = tables_of(rules, dealer_chooses=True), Kinds.by_value(rules), turns(rules)[0]
    finals = [HandList(table, kinds).finals for table in tables.hands]

    def hands_of(side: Side) -> HandList:
        near = near_test(tables.hands[side], finals[side.other])
        scores = {verdict(rules, *side.ordered(FAR, other)).payoff for other in [*finals[side.other], FAR]}
        every = (side == first and len(scores) > 1) or (side == PLAYER and not rules.bust_ends_turn)
        keep = None if every else lambda states, size: near(states) | (size <= rules.opening_cards)
        return HandList(tables.hands[side], kinds, keep=keep, cuts=cuts(rules, side) * is_watched(rules, side))

    hands = list(map(hands_of, SIDES))
    return [
        (hands[side], ObservationColumns(Observations(rules, side, kinds.called), hands[side.other])) for side in SIDES
    ]


class Learner:
    """One side. Its arrays have a row for each of its hands, and a column for each observation."""

    def __init__(self, rules: Rules, side: Side) -> None:
        self.side, (self.hands, self.observations) = side, layout_of(rules)[side]
        check_size(len(self.hands) * len(self.observations), MOST_SITUATIONS, errors.SITUATIONS)
        self.finals, self.final = one_of_each(self.hands.table, self.hands.state)
        self._forced = self.hands.table.must_hit[self.hands.state, None]
        self._free = self.hands.has_choice[:, None]
        self.hits = np.where(self._free, 0.5, self._forced) * np.ones(len(self.observations))
        self._regrets = np.zeros((2, *self.hits.shape))  # for not having stood, and for not having hit
        self._ways, self._onward, self._worth = np.zeros((3, *self.hits.shape))  # summed over all the tries
        self._weights = 0.0

    def ways(self, hits: Floats) -> Floats:
        ways = np.zeros(hits.shape)
        ways[0] = 1
        for size, level in enumerate(self.hands.levels):
            self.hands.pass_on(ways, size, ways[level] * hits[level])
        return ways

    def play(self, weight: float) -> Floats:
        """The ways to finish by the latest strategy, which joins the average."""
        ways = self.ways(self.hits)
        onward = ways * self.hits
        self._weights += weight
        self._ways += weight * ways
        self._onward += weight * onward
        return ways - onward

    def learn(self, worth: Floats, weight: float, recall: float) -> None:
        """Take each move in proportion to the regret for not having taken it, counting the latest twice.

        Only a share of the earlier regrets is `recall`ed.
        """
        self._worth += weight * worth
        for size in reversed(range(len(self.hands.levels))):
            these, hit = self.hands.next_sum(worth, size)
            stand, chance = worth[these], self.hits[these]
            gain = hit - stand
            latest = np.array([-chance * gain, (1 - chance) * gain])
            regrets = self._regrets[:, these] = np.maximum(recall * self._regrets[:, these] + latest, 0)
            to_stand, to_hit = np.maximum(regrets + latest, 0)
            both = to_stand + to_hit
            self.hits[these] = np.divide(to_hit, both, out=chance.copy(), where=(both > 0) & self._free[these])
            worth[these] = stand + chance * gain

    def best_response(self, worth: Floats) -> float:
        """The most that this side can get, where standing has this worth. It overwrites `worth`."""
        for size in reversed(range(len(self.hands.levels))):
            these, hit = self.hands.next_sum(worth, size)
            worth[these] = np.where(self._forced[these], hit, np.maximum(hit, worth[these]))
        return float(worth[0].sum())

    def average(self, dust: float) -> Floats:
        """The average strategy. Without its `dust`, it also stands where it regrets neither move."""
        hits: Floats = np.divide(self._onward, self._ways, out=self.hits.copy(), where=self._ways > 0)
        hits[self._free & (self._regrets.sum(axis=0) == 0) & (dust > 0)] = 0
        return np.where(np.minimum(hits, 1 - hits) < dust, hits.round(), hits)

    def means(self) -> tuple[Floats, Floats]:
        """The average of its ways to finish, and of the worths of standing that it has met."""
        return (self._ways - self._onward) / self._weights, self._worth / self._weights


Worths = Callable[[Floats], Floats]  # from the other's ways to finish to one side's worth of standing


def _by_counts(own: Learner, other: Learner, scores: Floats) -> Worths:
    """Where an observation is only a number of cards, the sum over the other's hands is that of `products.py`."""
    check_size(len(own.hands) * len(other.hands), MOST_PAIRS, errors.PAIRS)
    products, rows = Products(own.hands.kinds, own.hands.counts, other.hands.counts), np.arange(len(other.hands))
    groups = grouped(len(own.observations), own.observations.of, other.final, rows, np.ones(len(rows)))
    by_size, scores = other.observations.of[[level.start for level in own.hands.levels]], scores[own.final].T.copy()

    def worths(stops: Floats) -> Floats:
        worth, used = np.zeros((len(own.observations), len(own.hands))), stops.sum(axis=1) > 0
        for obs, of_obs in enumerate(groups):
            for ending, hands, _ in of_obs:
                if len(hands := hands[used[hands]]):
                    worth[obs] += products.chance(hands, stops[hands][:, by_size]) * scores[ending]
        return np.multiply(worth.T, own.hands.chance[:, None], order="C")

    return worths


def _by_pairs(own: Learner, other: Learner, scores: Floats) -> Worths:
    """Face-up cards make thousands of observations, each of a few hands. So every pair of hands is weighed once."""
    check_size(len(own.hands) * len(other.hands), MOST_PAIRS_SEEN, errors.PAIRS)
    products, blocks = Products(own.hands.kinds, own.hands.counts, other.hands.counts), []
    ours, theirs = (
        [np.flatnonzero(observations.of == n) for n in range(len(observations))]
        for observations in (other.observations, own.observations)
    )
    for obs, hands in enumerate(theirs):
        pairs = np.concatenate([chances for _, chances in products.pairs(hands)]).T
        pairs *= scores[own.final][:, other.final[hands]] * own.hands.chance[:, None]
        blocks += [(some, obs, pairs[some], hands, its_obs) for its_obs, some in enumerate(ours)]

    def worths(stops: Floats) -> Floats:
        worth = np.zeros(own.hits.shape)
        for some, obs, pairs, hands, its_obs in blocks:
            worth[some, obs] = pairs @ stops[hands, its_obs]
        return worth

    return worths


class _Stakes:
    """What standing is worth to the side that goes `first` and to the `second`, given the other's ways to finish.

    Scores are the first side's. They are counted from those of far bust hands, which are then worth 0, as befits hands
    that are not listed. So the first side has a `base`: what it would get if the second always went far bust.
    """

    def __init__(self, rules: Rules, first: Learner, second: Learner) -> None:
        self._first, self._second, self._sign = first, second, 1 if first.side == PLAYER else -1
        ours, theirs = ([final_hand(rules, hand, each.side) for hand in each.finals] for each in (first, second))
        payoffs = [[verdict(rules, *first.side.ordered(own, its)).payoff for its in theirs] for own in ours]
        scores = self._sign * np.array(payoffs)
        self._both_bust, against_bust = scores[-1, -1], scores[:, -1:]
        pair_up = _by_pairs if any(is_watched(rules, side) for side in SIDES) else _by_counts
        opening = np.less(second.hands.size, rules.opening_cards)[:, None] * np.ones(second.hits.shape)
        self._base = pair_up(first, second, np.broadcast_to(against_bust - self._both_bust, scores.shape))(
            second.ways(opening) * (1 - opening)
        )
        self._above_base = pair_up(first, second, scores - against_bust)
        self.second = pair_up(second, first, (against_bust - scores).T)

    def first(self, stops: Floats) -> Floats:
        return self._base + self._above_base(stops)

    def bounds(self, first_stops: Floats, first_worth: Floats, second_worth: Floats) -> list[float]:
        """The player's edge under the dealer's best response, and under the player's."""
        lowest = (first_stops * self._base).sum() - self._second.best_response(second_worth)
        highest = self._first.best_response(first_worth)
        return sorted(self._sign * float(each + self._both_bust) for each in (lowest, highest))


def learn(rules: Rules, gap: float, tick: Progress) -> tuple[dict[Side, Floats], float, float]:
    """Each side's chances of hitting, and bounds on the game's value that are at most `gap` apart."""
    first, second = learners = [Learner(rules, side) for side in turns(rules)]
    stakes, tries = _Stakes(rules, first, second), 0
    while True:
        tries += 1
        weight, recall = float(tries) ** 4, 1 - 1 / (tries**1.5 + 1)  # the first tries are the poorest
        first.learn(stakes.first(second.play(weight)), weight, recall)
        second.learn(stakes.second(first.play(weight)), weight, recall)
        low, high = stakes.bounds(*first.means(), second.means()[1])
        # The bounds that count are those of the very strategies that are returned.
        for dust in (DUST, 0) if high - low <= 0.9 * gap else ():
            hits = {each.side: each.average(dust) for each in learners}
            ours, theirs = (each.ways(hits[each.side]) * (1 - hits[each.side]) for each in learners)
            low, high = stakes.bounds(ours, stakes.first(theirs), stakes.second(ours))
            if high - low <= gap:
                return hits, low, high
        stopping.check()
        tick(1)
