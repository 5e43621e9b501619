"""The kit's simpler strategies. `best` is in `preparing.py`, and `near_best` has a file to itself."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from twentyone.engine.exact.listed import Listed
from twentyone.engine.exact.regrets import layout_of
from twentyone.engine.model import Rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.view import AnyView, View, side_of
from twentyone.engine.rules import hands
from twentyone.engine.rules.turns import Side
from twentyone.engine.written.notation import label_of
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import halves
from twentyone.texts import errors


@dataclass(frozen=True, repr=False)
class StandAt:
    total: float

    def __call__(self, view: AnyView) -> bool:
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


class Balanced(Listed):
    """One side's strategy in an equilibrium. Where it sees what makes no difference, it stands."""

    tosses_coins = True

    def __init__(self, rules: Rules, side: Side, hits: Floats) -> None:
        hands, columns = layout_of(rules)[side]
        with_default = np.column_stack([hits, hands.table.must_hit[hands.state]])
        super().__init__(hands, columns, np.pad(with_default, [(0, 1), (0, 0)]))
        self.rules, self.side, self.__name__ = rules, side, "equilibrium"

    def check(self, rules: Rules, side: Side) -> Self:
        if (rules, side) != (self.rules, self.side):
            raise ValueError(errors.NOT_ITS_GAME(rules=label_of(self.rules), side=self.side.name.lower()))
        return self

    def __call__(self, view: AnyView) -> float:
        self.check(view.rules, side_of(view))
        return float(self.hits[self.place_of(view)]) if view.can_hit else 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return Balanced, (self.rules, self.side, self.hits[:-1, :-1])

    def __repr__(self) -> str:
        return f"equilibrium({label_of(self.rules)}).{self.side.name.lower()}"
