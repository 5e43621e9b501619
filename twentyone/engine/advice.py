"""Hit and stand side by side: for one view, and for every choice of a game."""

from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from twentyone.engine.exact.best_play import WORTH_HITTING, Solution, solution_of
from twentyone.engine.exact.best_response import DealsAgainst
from twentyone.engine.exact.forwards import WalkOnDeals
from twentyone.engine.exact.hand_lists import Columns
from twentyone.engine.nash import EquilibriumStrategy
from twentyone.engine.policies import Policy, patiently
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import PLAYER, Side
from twentyone.engine.strategies import best, best_response, prepared, solution_for
from twentyone.engine.tables import Tables, tables_of
from twentyone.engine.views import Strategy, View
from twentyone.helpers.arrays import Floats
from twentyone.helpers.blas import one_thread
from twentyone.helpers.checks import plain
from twentyone.helpers.display import Displayed, Sheet, measure_text, percent, points
from twentyone.texts import results

_SHOWN = MEASURES[:4]


@dataclass(frozen=True, kw_only=True)
class Prospects:
    """How the round will end after one move, given all that the player sees."""

    win: float
    tie: float
    loss: float
    edge: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Advice(Displayed):
    """What each move is worth. `hit` supposes best play afterwards."""

    hit: Prospects
    stand: Prospects
    bust_chance: float  # that the hand is bust after the next card
    should_hit: bool
    view: View

    def _sheet(self) -> Sheet:
        gain = self.hit.edge - self.stand.edge
        moves = [(results.HIT, self.hit), (results.STAND, self.stand)][: 2 if self.view.can_stand else 1]
        rows = [[move(), *(measure_text(name, getattr(odds, name)) for name in _SHOWN)] for move, odds in moves]
        if not self.view.can_stand:
            better = results.NO_CHOICE
        elif self.should_hit:
            better = results.HIT_IS_BETTER
        else:
            better = results.NO_DIFFERENCE if gain > -WORTH_HITTING else results.STAND_IS_BETTER
        return Sheet(
            results.ADVICE(total=points(self.view.total), chance=percent(self.bust_chance, 1)),
            [["", *(results.MEASURES[name]() for name in _SHOWN)], *rows],
            better(gain=f"{100 * abs(gain):.2f}"),
        )


def advise(view: View) -> Advice:
    """The exact odds of hitting and of standing, given all that the view shows."""
    solution = solution_for(view)
    hand, obs = solution.place_of(view)
    hit, stand, (safe, *_) = (_figures(solution, obs)[solution.row[hand]].round(14) + 0.0).tolist()
    return Advice(
        hit=Prospects(**dict(zip(_SHOWN, hit, strict=True))),
        stand=Prospects(**dict(zip(_SHOWN, stand, strict=True))),
        bust_chance=max(round(1 - safe, 14), 0.0),
        should_hit=bool(solution.hits[hand, obs]),
        view=view,
    )


def cost_of(view: View, hit: bool) -> float:
    """How much edge a move gives up against the best one. It is `advise`'s figure, found far faster."""
    solution = solution_for(view)
    hand, obs = solution.place_of(view)
    gain = abs(float(solution.gain[solution.row[hand], obs]))
    return gain if hit != solution.hits[hand, obs] and gain >= WORTH_HITTING else 0.0


@cached(LRUCache(60_000_000, lambda figures: figures.nbytes), lambda solution, obs: (solution.token, obs), Lock())
def _figures(solution: Solution, obs: int) -> Floats:
    """For each hand that may draw: the measures of hitting, those of standing, and the chance of a safe card."""
    listed, shown = solution.hands, range(len(_SHOWN))
    with one_thread():
        endings, chances = solution.deals.chances(obs)
        far_bust = (solution.far_bust[shown][:, endings] @ chances * listed.chance).T
    mass = solution.deals.mass(obs, chances)
    safe = np.array([not each.bust for each in listed.table.finals])[listed.table.final[listed.state]]
    value = np.column_stack([*(solution.worth_of_standing(each, endings, chances) for each in shown), mass * safe])

    figures = np.zeros((len(solution.gain), 3, len(_SHOWN)))
    for size in reversed(range(len(listed.levels))):
        these, hit = listed.next_sum(value, size)
        rows, stand = solution.row[these], value[these, :-1]
        figures[rows, 0], figures[rows, 1] = hit[:, :-1] + far_bust[these], stand + far_bust[these]
        figures[rows, 2] = hit[:, -1:]
        figures[rows] /= np.where(mass[these] > 0, mass[these], 1)[:, None, None]
        value[these, :-1] = np.where(solution.hits[these, obs, None], hit[:, :-1], stand)
    return figures


class Weighed(NamedTuple):
    """`sums[:, hand, observation]` are six sums over the hands of cards that come to one `Hand`.

    Each is weighted by how often it would come up for a side that never stood. They are of 1; of the chances of
    hitting and of standing; of the edge at stake; of the chance of the wrong move; and of the coin's variance.
    Where both moves are worth the same, a hand counts in the first alone. An equilibrium's strategy has no plan for
    hands that it never comes to, so its own are weighted by how often it does.
    """

    hands: list[Hand]
    observations: Columns
    obs_chances: Floats
    sums: Floats


def weigh_decisions(rules: Rules, strategy: Strategy, dealer: Strategy | None = None, side: Side = PLAYER) -> Weighed:
    """One side's choices, against the other's strategy."""
    tables, other = tables_of(rules, dealer is not None), side.ordered(dealer, strategy)[0]
    with prepared(tables, strategy, dealer, progress=None) as policies:
        if other is best:  # which has become a policy only here, as the reply to this side
            solution = Solution(rules, DealsAgainst(tables, side, policies[side.other]), None)
        else:
            solution = best_response(rules, side, other, progress=None)
        return patiently(lambda: _weigh(tables, solution, policies[side]))


def _weigh(tables: Tables, solution: Solution, policy: Policy) -> Weighed:
    walk = WalkOnDeals(tables, solution.deals, policy)
    deals, places = walk.deals, walk.places
    free, roots = walk.hands.has_choice, walk.hands.levels[deals.root]
    states, state_of = np.unique(walk.hands.state[free], return_inverse=True)
    sums, obs_chances, chosen = (
        np.zeros((6, len(states), len(deals.observations))),
        np.zeros(len(deals.observations)),
        places[free],
    )
    for observations, ways, hits in walk.flows(everywhere=not isinstance(policy, EquilibriumStrategy)):
        weight = (
            ways * np.column_stack([deals.mass(obs) for obs in range(observations.start, observations.stop)])[places]
        )
        hit, gain = hits[free].astype(float), abs(np.nan_to_num(solution.gain[solution.row[chosen], observations]))
        hit, stand = hit * (gain >= WORTH_HITTING), (1 - hit) * (gain >= WORTH_HITTING)
        wrong = np.where(solution.hits[chosen, observations], stand, hit)
        cells = (state_of[:, None] * hit.shape[1] + np.arange(hit.shape[1])).ravel()
        for total, value in zip(sums[:, :, observations], (1, hit, stand, gain, wrong, hit * stand), strict=True):
            total += np.bincount(cells, (weight[free] * np.asarray(value)).ravel()).reshape(total.shape)
        obs_chances[observations] = weight[roots].sum(axis=0)
    return Weighed(list(map(walk.hands.table.hand, states)), deals.observations, obs_chances, sums)


def totals_with_a_choice(rules: Rules) -> list[float]:
    solution = solution_of(rules)
    totals = solution.hands.table.total[solution.hands.state[solution.hands.has_choice]]
    return list(map(plain, np.unique(totals).tolist()))
