"""Every choice of a game, weighed: what a strategy does there, and what is at stake."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from twentyone.engine.exact.following import Flow
from twentyone.engine.exact.solution import WORTH_HITTING, solution_of
from twentyone.engine.model import Rules
from twentyone.engine.odds import add_up
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.clues import Clues
from twentyone.engine.rules.hands import Hand
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import plain


class Weighed(NamedTuple):
    """`sums[:, hand, clue]` are six sums over the hands of cards that come to one `Hand`.

    Each is weighted by how often it would come up for a player who never stood. They are of 1; of the chances of
    hitting and of standing; of the edge at stake; of the chance of the wrong move; and of the coin's variance.
    """

    hands: list[Hand]
    clues: Clues
    clue_chances: Floats
    sums: Floats


def weigh_decisions(rules: Rules, strategy: Strategy) -> Weighed:
    solution = solution_of(rules, progress=None)
    listing, clues = solution.hands, solution.clues
    states, state_of = np.unique(listing.state, return_inverse=True)
    clue_chances = np.zeros(len(clues))

    def weigh(flows: Iterator[Flow]) -> Floats:
        sums = np.zeros((6, len(states), len(clues)))
        for flow in flows:
            free, some = solution.has_choice[flow.hands], flow.clues
            places, hit = flow.hands[free], flow.hits[free].astype(float)
            mass = np.column_stack([solution.mass(solution.deals.chances(clue)[1]) for clue in range(len(clues))[some]])
            weight, gain = flow.ways[free] * mass[places], abs(np.nan_to_num(solution.gain[solution.row[places], some]))
            wrong = np.where(solution.hits[places, some], 1 - hit, hit) * (gain >= WORTH_HITTING)
            for total, value in zip(sums, (1, hit, 1 - hit, gain, wrong, hit * (1 - hit)), strict=True):
                np.add.at(total[:, some], state_of[places], weight * np.asarray(value))
            clue_chances[some] = mass[0]
        return sums

    sums = add_up(solution, strategy, weigh, progress=None, everywhere=True)
    return Weighed(list(map(listing.table.hand, states)), clues, clue_chances, sums)


def totals_with_a_choice(rules: Rules) -> list[float]:
    solution = solution_of(rules)
    totals = solution.hands.table.total[solution.hands.state[solution.has_choice]]
    return list(map(plain, np.unique(totals).tolist()))
