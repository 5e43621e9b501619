"""Hit and stand side by side, for one view."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from twentyone.engine.exact.best_play import WORTH_HITTING, Solution, solution_for
from twentyone.engine.exact.odds import as_measures
from twentyone.engine.rules import hands
from twentyone.engine.rules.arrays import Floats
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.strategies.view import View
from twentyone.helpers.display import Displayed, Sheet, measure_text, percent
from twentyone.texts import results

_SHOWN = MEASURES[:4]
_REMEMBERED_CLUES = 16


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
    hand, clue = solution.place_of(view)
    stand_values = solution.stand_values
    mass, hopeless = stand_values.mass[:, clue], stand_values.hopeless(hand)[:, clue]

    def prospects(worth: Floats) -> Prospects:
        measures = as_measures((worth + hopeless) / mass[hand])
        return Prospects(**{name: measures[name] for name in _SHOWN})

    listing = stand_values.hands
    children = listing.child[hand][listing.child[hand] >= 0]
    safe = [child for child in children if not hands.is_bust(view.rules, listing.table.states[listing.state[child]])]
    return Advice(
        hit=prospects(_under_best_play(solution, clue)[children].sum(axis=0)),
        stand=prospects(stand_values.worth[hand, :, clue]),
        bust_chance=max(round(float(1 - mass[safe].sum() / mass[hand]), 14), 0.0),
        should_hit=bool(solution.hits[hand, clue]),
        view=view,
    )


def cost_of(view: View, hit: bool) -> float:
    """How much edge a move gives up against the best one. It is `advise`'s figure, found far faster."""
    solution = solution_for(view)
    place = solution.place_of(view)
    gain = abs(float(solution.gain[place]))
    return gain if hit != solution.hits[place] and gain >= WORTH_HITTING else 0.0


_values: WeakKeyDictionary[Solution, dict[int, Floats]] = WeakKeyDictionary()


def _under_best_play(solution: Solution, clue: int) -> Floats:
    """Each hand's worth in all six measures, when it is played on as well as can be."""
    known = _values.setdefault(solution, {})
    if (value := known.get(clue)) is None:
        value = solution.stand_values.worth[:, :, clue].copy()
        for level in reversed(solution.stand_values.hands.levels):
            np.copyto(value[level], solution.after_hit(value, level), where=solution.hits[level, clue, None])
        if len(known) >= _REMEMBERED_CLUES:
            known.clear()
        known[clue] = value
    return value
