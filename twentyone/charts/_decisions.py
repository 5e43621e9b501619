"""The figures behind a strategy chart: every choice of a game, pooled by the player's total and the dealer's side.

Many hands share a cell. Each is weighted by how often it would come up for a player who never stood, so a cell has
figures even where the strategy itself would have stopped sooner.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from twentyone.engine.exact.following import Flow, follow
from twentyone.engine.exact.listing import Kinds
from twentyone.engine.exact.solution import WORTH_HITTING, Solution, solution_of
from twentyone.engine.rules import Rules, hands
from twentyone.engine.rules.arrays import Bools, Floats, Ints
from twentyone.engine.strategies.simple import Strategy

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
    solution = solution_of(rules, progress=None)
    listing = solution.hands
    has_choice = listing.table.has_choice[listing.state]
    totals, column_of = _columns(solution)
    seen, row_of = _rows(solution)

    def add_up(flows: Iterator[Flow]) -> Floats:
        sums = np.zeros((6, len(seen) * len(totals)))
        for flow in flows:
            free, clues = has_choice[flow.hands], flow.clues
            places, hit = flow.hands[free], flow.hits[free].astype(float)
            mass = np.column_stack([_mass(solution, clue)[places] for clue in range(clues.start, clues.stop)])
            weight, gain = flow.ways[free] * mass, np.nan_to_num(solution.gain[solution.row[places], clues])
            wrong = np.where(solution.hits[places, clues], 1 - hit, hit) * (abs(gain) >= WORTH_HITTING)
            cells = row_of[listing.size[places], clues] * len(totals) + column_of[places, None]
            for total, value in zip(sums, (1, hit, 1 - hit, abs(gain), wrong, hit * (1 - hit)), strict=True):
                total += np.bincount(cells.ravel(), (weight * np.asarray(value)).ravel(), len(total))
        return sums.reshape(-1, len(seen), len(totals))

    sums = follow(solution, strategy, add_up, everywhere=True)
    rows, columns = sums[0].any(axis=1), sums[0].any(axis=0)
    weight, hit, stand, stake, wrong, tossed = sums[:, rows][:, :, columns]
    weight[weight == 0] = np.nan
    return Decisions(
        seen=[seen[row] for row in rows.nonzero()[0]],
        totals=[totals[column] for column in columns.nonzero()[0]],
        hit=hit / weight,
        stake=stake / weight,
        wrong=wrong / weight,
        mixed=(hit > 0) & (stand > 0),
        by_chance=bool(tossed.any()),
    )


def _mass(solution: Solution, clue: int) -> Floats:
    return solution.mass(solution.deals.chances(clue)[1])


def _columns(solution: Solution) -> tuple[list[Total], Ints]:
    """The columns, and the column of each of the player's hands."""
    rules, listing = solution.rules, solution.hands
    by_state = [
        Total(hand.soft, min(hand.total, rules.target + 1), hands.is_bust(rules, hand)) for hand in listing.table.states
    ]
    totals = sorted(set(by_state))
    return totals, np.array(list(map(totals.index, by_state)))[listing.state]


def _rows(solution: Solution) -> tuple[list[Seen], Ints]:
    """The rows, and `row[size of the player's hand, clue]`. Under `lockstep` that size is the dealer's too."""
    rules, clues, kinds = solution.rules, solution.clues, solution.hands.kinds
    most = _most_cards(solution)
    seen_as = cache(lambda shown, count: _seen(rules, kinds, shown, count, most))
    table = [
        [seen_as(*clues.seen(clue, size)) for clue in range(len(clues))] for size in range(len(solution.hands.levels))
    ]
    rows = {seen: row for row, seen in enumerate(sorted({seen for line in table for seen in line}))}
    return list(rows), np.array([[rows[seen] for seen in line] for line in table])


def _most_cards(solution: Solution) -> int:
    """The number of the dealer's cards from which on all share a row."""
    rules, clues = solution.rules, solution.clues
    if rules.dealer_shows:  # each number has a row for every face-up card, so few will fit
        return rules.opening_cards + 1
    if rules.order != "dealer_first":
        return rules.opening_cards + 8
    at_least = np.cumsum([_mass(solution, clue)[0] for clue in reversed(range(len(clues)))])[::-1]
    return clues.counts[int((at_least >= RARE).sum()) - 1]


def _seen(rules: Rules, kinds: Kinds, shown: tuple[str, ...], count: int, most: int) -> Seen:
    told = rules.order != "player_first"
    longest = hands.longest_hand(rules, dealer=True) - (rules.order == "lockstep")  # there, one more is still to come
    held = (min(count, most), most <= count and most < longest) if told else (None, False)
    if len(shown) == 1:
        kind = kinds.of[shown[0]]
        return Seen(kind, tuple(kinds.ranks[kind]), None, False, *held)
    hand = hands.count(rules, shown, dealer=True)
    total = min(hand.total, rules.target + 1)
    return Seen(total, (), total if shown else None, hands.is_bust(rules, hand), *held)
