"""Hit and stand side by side, for one view."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from twentyone.display import Displayed, Sheet, measure_text, percent
from twentyone.exact.best_play import WORTH_HITTING, Solution, solution_for
from twentyone.exact.evaluation import as_measures
from twentyone.rules import hands
from twentyone.rules.judging import MEASURES
from twentyone.tables import Floats
from twentyone.texts import results
from twentyone.views import View

_SHOWN = MEASURES[:4]
_REMEMBERED_SIGHTS = 16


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
            results.ADVICE(total=self.view.total, chance=percent(self.bust_chance, 1)),
            [["", *(results.MEASURES[name]() for name in _SHOWN)], *rows],
            better(gain=f"{100 * abs(gain):.2f}"),
        )


def advise(view: View) -> Advice:
    """The exact odds of hitting and of standing, given all that the view shows."""
    solution = solution_for(view)
    hand, sight = solution.place_of(view)
    showdowns = solution.showdowns
    mass, hopeless = showdowns.mass[:, sight], showdowns.hopeless(hand)[:, sight]

    def prospects(worth: Floats) -> Prospects:
        measures = as_measures((worth + hopeless) / mass[hand])
        return Prospects(**{name: measures[name] for name in _SHOWN})

    listing = showdowns.hands
    children = listing.child[hand][listing.child[hand] >= 0]
    safe = [child for child in children if not hands.is_bust(view.rules, listing.table.states[listing.state[child]])]
    return Advice(
        hit=prospects(_under_best_play(solution, sight)[children].sum(axis=0)),
        stand=prospects(showdowns.worth[hand, :, sight]),
        bust_chance=max(round(float(1 - mass[safe].sum() / mass[hand]), 14), 0.0),
        should_hit=bool(solution.hits[hand, sight]),
        view=view,
    )


def cost_of(view: View, hit: bool) -> float:
    """How much edge a move gives up against the best one. It is `advise`'s figure, found far faster."""
    solution = solution_for(view)
    place = solution.place_of(view)
    gain = abs(float(solution.gain[place]))
    return gain if hit != solution.hits[place] and gain >= WORTH_HITTING else 0.0


_values: WeakKeyDictionary[Solution, dict[int, Floats]] = WeakKeyDictionary()


def _under_best_play(solution: Solution, sight: int) -> Floats:
    """Each hand's worth in all six measures, when it is played on as well as can be."""
    known = _values.setdefault(solution, {})
    if (value := known.get(sight)) is None:
        value = solution.showdowns.worth[:, :, sight].copy()
        for level in reversed(solution.showdowns.hands.levels):
            np.copyto(value[level], solution.after_hit(value, level), where=solution.hits[level, sight, None])
        if len(known) >= _REMEMBERED_SIGHTS:
            known.clear()
        known[sight] = value
    return value
