"""Hit and stand side by side: for one view, and for every choice of a game."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import NamedTuple, cast

import numpy as np
from cachetools import LRUCache, cached

from twentyone.engine.exact.best_play import WORTH_HITTING, Solution, solution_of
from twentyone.engine.exact.best_response import DealsAgainst
from twentyone.engine.exact.forwards import WalkOnDeals
from twentyone.engine.exact.hand_lists import Columns
from twentyone.engine.nash import EquilibriumStrategy
from twentyone.engine.policies import Policy, patiently
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import Cards, read_cards, take_from_deck
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.rules.model import Rules, RulesLike, as_rules
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, face_up, in_step, waits
from twentyone.engine.strategies import best, best_response, prepared, solution_for
from twentyone.engine.tables import Tables, tables_of
from twentyone.engine.views import Strategy, View, view_of
from twentyone.helpers.arrays import Floats, one_thread
from twentyone.helpers.checks import brief, plain, whole
from twentyone.helpers.display import Displayed, Sheet, measure_text, percent, points
from twentyone.texts import errors, listed, results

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


def advise(
    view: View | RulesLike, cards: Cards | None = None, *, dealer_cards: Cards = (), dealer_count: int | None = None
) -> Advice:
    """The exact odds of hitting and of standing: for a game's view, or for a hand that you type.

    Parameters
    ----------
    view : View, Rules or str
        What the player sees, such as `game.view`; or the rules, if you give `cards`.
    cards : str or list, optional
        The player's hand, such as "10 6".
    dealer_cards : str or list, optional
        The dealer's face-up cards.
    dealer_count : int, optional
        How many cards the dealer holds. It is needed only where the dealer draws first, as in `face_one`.

    Returns
    -------
    Advice
        `hit` and `stand`, each with `win`, `tie`, `loss` and `edge`; `should_hit`; and `bust_chance`.

    Examples
    --------
    >>> advice = t21.advise("classic", "10 6", dealer_cards="K")
    >>> advice.should_hit, round(advice.bust_chance, 3)
    (True, 0.592)
    """
    if isinstance(view, Rules | str) != (cards is not None) or (cards is None and (dealer_cards or dealer_count)):
        raise TypeError(errors.ADVISE_ON_WHAT())
    if isinstance(view, Rules | str):
        typed = read_cards(() if cards is None else cards)
        view = _typed_view(as_rules(view), typed, read_cards(dealer_cards), dealer_count)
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


def _typed_view(rules: Rules, cards: tuple[str, ...], shown: tuple[str, ...], count: int | None) -> View:
    """The view of a typed hand, after checking that it can come up."""
    take_from_deck(rules, cards + shown)
    if len(cards) < rules.opening_cards:
        raise ValueError(errors.TOO_FEW_CARDS(count=rules.opening_cards))
    if not hands.can_hit(rules, hand := hands.count(rules, cards, PLAYER)):
        raise ValueError(errors.HAND_IS_OVER(cards=" ".join(cards), total=hand.total))
    if len(shown) != face_up(rules, DEALER).stop:
        raise ValueError(errors.FACE_UP_CARDS(count=face_up(rules, DEALER).stop, given=len(shown)))
    seen_with, possible = partial(view_of, rules, PLAYER, hand, cards, shown), []
    if not waits(rules, PLAYER):
        if count not in (None, held := len(cards) if in_step(rules) else rules.opening_cards):
            raise ValueError(errors.WRONG_DEALER_COUNT(count=held, given=brief(count)))
        return cast(View, seen_with(held))
    if count is None:
        raise ValueError(errors.NEEDS_DEALER_COUNT())
    for each in tables_of(rules).observations.counts:
        with suppress(ValueError):
            solution_of(rules).place_of(seen_with(each))
            possible.append(each)
    if (count := whole(0, hands.FOR_EVER)("dealer_count", count)) not in possible:
        raise ValueError(errors.DEALER_CANNOT_HOLD(given=count, counts=listed(map(str, possible))))
    return cast(View, seen_with(count))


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
