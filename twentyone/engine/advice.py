"""Hit and stand side by side, for one view."""

from dataclasses import dataclass
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from twentyone.engine.exact.solution import WORTH_HITTING, Solution
from twentyone.engine.playing.view import View
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.strategies.preparing import solution_for
from twentyone.helpers.arrays import Floats
from twentyone.helpers.blas import one_thread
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
    hand, clue = solution.place_of(view)
    hit, stand, (safe, *_) = (_figures(solution, clue)[solution.row[hand]].round(14) + 0.0).tolist()
    return Advice(
        hit=Prospects(**dict(zip(_SHOWN, hit, strict=True))),
        stand=Prospects(**dict(zip(_SHOWN, stand, strict=True))),
        bust_chance=max(round(1 - safe, 14), 0.0),
        should_hit=bool(solution.hits[hand, clue]),
        view=view,
    )


def cost_of(view: View, hit: bool) -> float:
    """How much edge a move gives up against the best one. It is `advise`'s figure, found far faster."""
    solution = solution_for(view)
    hand, clue = solution.place_of(view)
    gain = abs(float(solution.gain[solution.row[hand], clue]))
    return gain if hit != solution.hits[hand, clue] and gain >= WORTH_HITTING else 0.0


@cached(LRUCache(60_000_000, lambda figures: figures.nbytes), lambda solution, clue: (solution.token, clue), Lock())
def _figures(solution: Solution, clue: int) -> Floats:
    """For each hand that may draw: the measures of hitting, those of standing, and the chance of a safe card."""
    listing, shown = solution.hands, range(len(_SHOWN))
    with one_thread():
        endings, chances = solution.deals.chances(clue)
        far_bust = (solution.far_bust[shown][:, endings] @ chances * listing.chance).T
    mass = solution.deals.mass(clue, chances)
    safe = np.array([not each.bust for each in listing.table.standings])[listing.table.standing[listing.state]]
    value = np.column_stack([*(solution.worth_of_standing(each, endings, chances) for each in shown), mass * safe])

    figures = np.zeros((len(solution.gain), 3, len(_SHOWN)))
    for size in reversed(range(len(listing.levels))):
        these, hit = listing.next_sum(value, size)
        rows, stand = solution.row[these], value[these, :-1]
        figures[rows, 0], figures[rows, 1] = hit[:, :-1] + far_bust[these], stand + far_bust[these]
        figures[rows, 2] = hit[:, -1:]
        figures[rows] /= np.where(mass[these] > 0, mass[these], 1)[:, None, None]
        value[these, :-1] = np.where(solution.hits[these, clue, None], hit[:, :-1], stand)
    return figures
