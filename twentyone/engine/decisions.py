"""Every choice of a game, weighed: what a strategy does there, and what is at stake."""

from typing import NamedTuple

import numpy as np

from twentyone.engine.exact.duel import Duel
from twentyone.engine.exact.following import WalkOnDeals
from twentyone.engine.exact.listed import Columns
from twentyone.engine.exact.solution import WORTH_HITTING, Solution, solution_of
from twentyone.engine.model import Rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import Policy, patiently
from twentyone.engine.playing.tables import Tables, tables_of
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import PLAYER, Side
from twentyone.engine.strategies.kit import Balanced
from twentyone.engine.strategies.preparing import best, best_reply, prepared
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import plain


class Weighed(NamedTuple):
    """`sums[:, hand, clue]` are six sums over the hands of cards that come to one `Hand`.

    Each is weighted by how often it would come up for a side that never stood. They are of 1; of the chances of
    hitting and of standing; of the edge at stake; of the chance of the wrong move; and of the coin's variance.
    Where both moves are worth the same, a hand counts in the first alone. An equilibrium's strategy has no plan for
    hands that it never comes to, so its own are weighted by how often it does.
    """

    hands: list[Hand]
    clues: Columns
    clue_chances: Floats
    sums: Floats


def weigh_decisions(rules: Rules, strategy: Strategy, dealer: Strategy | None = None, side: Side = PLAYER) -> Weighed:
    """One side's choices, against the other's strategy."""
    tables, other = tables_of(rules, dealer is not None), side.ordered(dealer, strategy)[0]
    with prepared(tables, strategy, dealer, progress=None) as policies:
        if other is best:  # which has become a policy only here, as the reply to this side
            solution = Solution(rules, Duel(tables, side, policies[side.other]), None)
        else:
            solution = best_reply(rules, side, other, progress=None)
        return patiently(lambda: _weigh(tables, solution, policies[side]))


def _weigh(tables: Tables, solution: Solution, policy: Policy) -> Weighed:
    walk = WalkOnDeals(tables, solution.deals, policy)
    deals, places = walk.deals, walk.places
    free, roots = walk.hands.has_choice, walk.hands.levels[deals.root]
    states, state_of = np.unique(walk.hands.state[free], return_inverse=True)
    sums, clue_chances, chosen = np.zeros((6, len(states), len(deals.clues))), np.zeros(len(deals.clues)), places[free]
    for clues, ways, hits in walk.flows(everywhere=not isinstance(policy, Balanced)):
        weight = ways * np.column_stack([deals.mass(clue) for clue in range(clues.start, clues.stop)])[places]
        hit, gain = hits[free].astype(float), abs(np.nan_to_num(solution.gain[solution.row[chosen], clues]))
        hit, stand = hit * (gain >= WORTH_HITTING), (1 - hit) * (gain >= WORTH_HITTING)
        wrong = np.where(solution.hits[chosen, clues], stand, hit)
        cells = (state_of[:, None] * hit.shape[1] + np.arange(hit.shape[1])).ravel()
        for total, value in zip(sums[:, :, clues], (1, hit, stand, gain, wrong, hit * stand), strict=True):
            total += np.bincount(cells, (weight[free] * np.asarray(value)).ravel()).reshape(total.shape)
        clue_chances[clues] = weight[roots].sum(axis=0)
    return Weighed(list(map(walk.hands.table.hand, states)), deals.clues, clue_chances, sums)


def totals_with_a_choice(rules: Rules) -> list[float]:
    solution = solution_of(rules)
    totals = solution.hands.table.total[solution.hands.state[solution.hands.has_choice]]
    return list(map(plain, np.unique(totals).tolist()))
