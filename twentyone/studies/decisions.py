"""The figures behind a strategy chart: every choice of a game, pooled by a side's total and what it sees of the other.

Many hands share a cell. Each is weighted by how often it would come up for a side that never stood, so a cell has
figures even where the strategy itself would have stopped sooner.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from twentyone.engine import (
    DEALER,
    PLAYER,
    RANK_NUMBER,
    EquilibriumStrategy,
    Rules,
    Side,
    Strategy,
    hands,
    ranks_in_pack,
    turns,
    weigh_decisions,
)
from twentyone.helpers.arrays import Bools, Floats

RARE = 0.002  # the other side's longest hands share a row, until together they are this likely
HARDLY_EVER = 1e-4  # against a dealer who chooses, a rarer row is left out: an equilibrium's play there is arbitrary
TOSSES = 0.02  # the mean of p(1 - p) over a cell's hands, from which on it counts as a toss of a coin


class Total(NamedTuple):
    """A column. All bust totals share one, in the games that let a bust player go on."""

    soft: bool
    total: float
    bust: bool


class Seen(NamedTuple):
    """A row: the other side's face-up cards, and how many cards it holds where that tells anything."""

    order: float
    ranks: tuple[str, ...]  # one face-up card: the ranks that count alike
    total: float | None  # several: their total
    bust: bool
    held: int | None
    or_more: bool


@dataclass(frozen=True)
class Decisions:
    """Each array has a row for each of `seen` and a column for each of `totals`. NaN marks a cell with no choice."""

    seen: list[Seen]
    totals: list[Total]
    hit: Floats  # how often the strategy hits
    stake: Floats  # the edge that the wrong choice gives up
    wrong: Floats  # how often the strategy makes the wrong choice
    mixed: Bools  # it hits on some of these hands, and stands on others
    coin: Bools  # it leaves the move to chance


def decisions(rules: Rules, strategy: Strategy, dealer: Strategy | None = None, side: Side = PLAYER) -> Decisions:
    held, observations, obs_chances, by_hand = weigh_decisions(rules, strategy, dealer, side)
    counts = [observations.seen(obs, 0)[1] for obs in range(len(observations))]
    most = _most_cards(rules, side, np.bincount(counts, obs_chances).astype(float))
    longest = hands.longest_hand(rules, side.other, dealer is not None)
    seen_as = cache(partial(_of_the_player if side == DEALER else _of_the_dealer, rules, most, longest))

    @cache
    def rows_for(size: int) -> dict[Seen, list[int]]:
        """The observations of each row, for a hand of some size."""
        rows = defaultdict(list)
        for obs in range(len(observations)):
            shown, count = observations.seen(obs, size)
            rows[seen_as(tuple(shown), count)].append(obs)
        return {row: some for row, some in rows.items() if dealer is None or obs_chances[some].sum() >= HARDLY_EVER}

    pools: dict[tuple[Seen, Total], Floats] = {}
    for place, hand in enumerate(held):
        total = Total(hand.soft, min(hand.total, rules.target + 1), hands.is_bust(rules, hand))
        for row, some in rows_for(hand.size).items():
            if (pool := by_hand[:, place, some].sum(axis=1))[0] > 0:
                pools[row, total] = pools.get((row, total), 0) + pool

    seen, totals = sorted({row for row, _ in pools}), sorted({column for _, column in pools})
    sums = np.array([[pools.get((row, column), np.zeros(6)) for column in totals] for row in seen])
    weight, hit, stand, stake, wrong, tossed = np.moveaxis(sums.reshape(len(seen), len(totals), 6), -1, 0)
    weight[weight == 0] = np.nan
    matters = np.where(hit + stand > 0, hit + stand, weight)  # a hand on which either move will do has no say
    hit, stand, wrong, tossed, stake = hit / matters, stand / matters, wrong / matters, tossed / matters, stake / weight
    coin = tossed >= TOSSES
    slight = TOSSES * (tossed > 0).any()  # an equilibrium's chances are seldom quite 0 or 1
    if isinstance(strategy, EquilibriumStrategy) and isinstance(dealer, EquilibriumStrategy):
        wrong[coin] = 0  # the two sides of its coins differ only by the gap
    return Decisions(seen, totals, hit, stake, wrong, (np.minimum(hit, stand) > slight) & ~coin, coin)


def _most_cards(rules: Rules, side: Side, chance_of_count: Floats) -> int:
    """The number of the other side's cards from which on all share a row."""
    if side == PLAYER and rules.dealer_shows:  # each number has a row for every face-up card, so few will fit
        return rules.opening_cards + 1
    if not turns.waits(rules, side):
        return rules.opening_cards + 8
    return int((np.cumsum(chance_of_count[::-1]) >= RARE).sum()) - 1


def _of_the_dealer(rules: Rules, most: int, longest: int, shown: tuple[str, ...], count: int) -> Seen:
    longest -= turns.in_step(rules)  # there, one more is still to come
    held = (min(count, most), most <= count and most < longest) if turns.count_varies(rules) else (None, False)
    if len(shown) == 1:
        effects = {rank: [hands.effect(rules, rank, side) for side in Side] for rank in ranks_in_pack(rules)}
        alike = tuple(rank for rank in effects if effects[rank] == effects[shown[0]])
        return Seen(RANK_NUMBER[alike[0]], alike, None, False, *held)
    hand = hands.count(rules, shown, DEALER)
    total = min(hand.total, rules.target + 1)
    return Seen(total, (), total if shown else None, hands.is_bust(rules, hand), *held)


def _of_the_player(rules: Rules, most: int, longest: int, shown: tuple[str, ...], count: int) -> Seen:
    """Thousands of sets of face-up cards are pooled by their lowest total. With none, only their number tells."""
    if turns.is_watched(rules, PLAYER):
        lowest = hands.count(rules, shown, PLAYER).lowest
        total = rules.target + 1 if lowest > rules.target else lowest
        return Seen(total, (), total, lowest > rules.target, None, False)
    held = (min(count, most), most <= count and most < longest) if turns.waits(rules, DEALER) else (None, False)
    return Seen(0, (), None, False, *held)
