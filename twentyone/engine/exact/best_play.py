"""`best`, and the kit's strategies by name."""

import re
from typing import TypeAlias

from twentyone.engine.exact.solution import Solution, solution_of
from twentyone.engine.strategies.endless import near_best
from twentyone.engine.strategies.simple import Strategy, check_strategy, copy_dealer, stand_at
from twentyone.engine.strategies.view import View, check_view
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import errors


def solution_for(view: View) -> Solution:
    check_view(view)
    return solution_of(view.rules)


def best(view: View) -> bool:
    """Best play: hit where that has the higher edge, given all that the view shows."""
    solution = solution_for(view)
    return view.can_hit and bool(solution.hits[solution.place_of(view)])


StrategyLike: TypeAlias = Strategy | str

_NAMED: dict[str, Strategy] = {"best": best, "near_best": near_best, "copy_dealer": copy_dealer}


def as_strategy(strategy: StrategyLike) -> Strategy:
    """Check a strategy. For the kit's own, the name that a study writes in its table will do."""
    if isinstance(strategy, str):
        if match := re.fullmatch(r"stand_at\((\d+\.?\d*)\)", strategy):
            return stand_at(float(match[1]))
        if strategy not in _NAMED:
            raise TypeError(errors.NOT_A_STRATEGY(given=brief(strategy)))
        return _NAMED[strategy]
    check_strategy(strategy)
    return strategy


def strategy_name(strategy: Strategy) -> str:
    """A strategy's name. A user's own function never passes for one of the kit's."""
    name = name_of(strategy)
    return f"{strategy.__module__}.{name}" if _NAMED.get(name, strategy) is not strategy else name
