"""The figures behind a strategy chart: every choice of a game, pooled by the player's total and the dealer's side.

Many hands share a cell. Each is weighted by how often it would come up for a player who never stood, so a cell has
figures even where the strategy itself would have stopped sooner.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from twentyone.engine import (
    DEALER,
    PLAYER,
    RANK_NUMBER,
    Rules,
    Side,
    Strategy,
    hands,
    ranks_in_pack,
    turns,
    weigh_decisions,
)
from twentyone.helpers.arrays import Bools, Floats

RARE = 0.002  # the dealer's longest hands share a row, until together they are this likely


class Total(NamedTuple):
    """A column. All bust totals share one, in the games that let a bust player go on."""

    soft: bool
    total: float
    bust: bool


class Seen(NamedTuple):
    """A row: the dealer's face-up cards, and how many cards the dealer holds where that tells anything."""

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
    by_chance: bool  # somewhere it returns a chance


def decisions(rules: Rules, strategy: Strategy) -> Decisions:
    held, clues, clue_chances, by_hand = weigh_decisions(rules, strategy)
    most = _most_cards(rules, [clues.seen(clue, 0)[1] for clue in range(len(clues))], clue_chances)
    seen_as = cache(lambda shown, count: _seen(rules, tuple(shown), count, most))
    rows_by_size = cache(lambda size: [seen_as(*clues.seen(clue, size)) for clue in range(len(clues))])
    pools: dict[tuple[Seen, Total], Floats] = {}
    for place, clue in np.argwhere(by_hand[0] > 0).tolist():
        hand = held[place]
        total = Total(hand.soft, min(hand.total, rules.target + 1), hands.is_bust(rules, hand))
        cell = rows_by_size(hand.size)[clue], total
        pools[cell] = pools.get(cell, 0) + by_hand[:, place, clue]

    seen, totals = sorted({row for row, _ in pools}), sorted({column for _, column in pools})
    sums = np.array([[pools.get((row, column), np.zeros(6)) for column in totals] for row in seen])
    weight, hit, stand, stake, wrong, tossed = np.moveaxis(sums.reshape(len(seen), len(totals), 6), -1, 0)
    weight[weight == 0] = np.nan
    mixed = (hit > 0) & (stand > 0)
    return Decisions(seen, totals, hit / weight, stake / weight, wrong / weight, mixed, bool(tossed.any()))


def _most_cards(rules: Rules, counts: list[int], chances: Floats) -> int:
    """The number of the dealer's cards from which on all share a row."""
    if rules.dealer_shows:  # each number has a row for every face-up card, so few will fit
        return rules.opening_cards + 1
    if not turns.waits(rules, PLAYER):
        return rules.opening_cards + 8
    at_least = np.cumsum(chances[::-1])[::-1]
    return counts[int((at_least >= RARE).sum()) - 1]


def _seen(rules: Rules, shown: tuple[str, ...], count: int, most: int) -> Seen:
    longest = hands.longest_hand(rules, DEALER) - turns.in_step(rules)  # there, one more is still to come
    held = (min(count, most), most <= count and most < longest) if turns.count_varies(rules) else (None, False)
    if len(shown) == 1:
        effects = {rank: [hands.effect(rules, rank, side) for side in Side] for rank in ranks_in_pack(rules)}
        alike = tuple(rank for rank in effects if effects[rank] == effects[shown[0]])
        return Seen(RANK_NUMBER[alike[0]], alike, None, False, *held)
    hand = hands.count(rules, shown, DEALER)
    total = min(hand.total, rules.target + 1)
    return Seen(total, (), total if shown else None, hands.is_bust(rules, hand), *held)
