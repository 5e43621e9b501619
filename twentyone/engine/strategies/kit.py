"""The kit's own strategies, as functions of one view. `near_best` has a file to itself."""

from dataclasses import dataclass

from twentyone.engine.exact.solution import solution_for
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.view import View
from twentyone.engine.rules import hands
from twentyone.helpers.checks import halves


def best(view: View) -> bool:
    """Best play: hit where that has the higher edge, given all that the view shows."""
    solution = solution_for(view)
    return view.can_hit and bool(solution.hits[solution.place_of(view)])


@dataclass(frozen=True, repr=False)
class StandAt:
    total: float

    def __call__(self, view: View) -> bool:
        return view.total < self.total

    def __repr__(self) -> str:
        return f"stand_at({self.total})"


def stand_at(total: float) -> Strategy:
    """The strategy that hits below a total, and stands from there on."""
    return StandAt(halves(0, 1000)("total", total))


def copy_dealer(view: View) -> bool:
    """Hit where the dealer's stopping rule would, on the player's total."""
    like_ours = hands.Hand(lowest=view.total - view.soft / 2, extras=0b11 if view.soft else 0b1)
    return hands.below_stop(view.rules, like_ours)
