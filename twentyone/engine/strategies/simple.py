"""Strategies. A strategy is any function of a `View` that returns True to hit, False to stand, or a chance to hit."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TypeAlias

import numpy as np

from twentyone.engine.rules import hands
from twentyone.engine.strategies.view import View, in_words
from twentyone.helpers.checks import brief, halves, name_of
from twentyone.texts import errors

Strategy: TypeAlias = Callable[[View], bool | float | np.bool_]


@dataclass(frozen=True, repr=False)
class StandAt:
    total: float

    def __call__(self, view: View) -> bool:
        return view.total < self.total

    def __repr__(self) -> str:
        return f"stand_at({self.total})"


class CountsCards:
    """A strategy of the kit's round a user's function. Of `view.cards` it uses only the `Hand` that they come to."""

    function: Callable[..., object]


def stand_at(total: float) -> Strategy:
    """The strategy that hits below a total, and stands from there on."""
    return StandAt(halves(0, 1000)("total", total))


def copy_dealer(view: View) -> bool:
    """Hit where the dealer's stopping rule would, on the player's total."""
    like_ours = hands.Hand(lowest=view.total - view.soft / 2, extras=0b11 if view.soft else 0b1)
    return hands.dealer_wants_card(view.rules, like_ours)


def check_strategy(strategy: object) -> None:
    """Catch what beginners pass in place of a strategy."""
    if isinstance(strategy, StandAt) or _takes_one_argument(strategy):
        return  # the usual kinds, which a loop over `Game` should not wait for
    if strategy is stand_at:
        raise TypeError(errors.STAND_AT_NEEDS_TOTAL())
    if not callable(strategy):
        raise TypeError(errors.NOT_A_STRATEGY(given=brief(strategy)))
    try:
        inspect.signature(strategy, follow_wrapped=False).bind("view")
    except TypeError:
        raise TypeError(errors.STRATEGY_ARGUMENTS(name=name_of(strategy))) from None
    except ValueError:  # a built-in function may have no signature to check
        pass


def _takes_one_argument(function: object) -> bool:
    if function is stand_at or not inspect.isfunction(function):
        return False
    return (function.__code__.co_argcount, function.__code__.co_kwonlyargcount) == (1, 0)


def ask(strategy: Strategy, view: View) -> float:
    """The chance that a strategy hits. Whatever goes wrong names the strategy and the hand."""
    try:
        answer: object = strategy(view)
    except Exception as error:
        error.add_note(errors.STRATEGY_FAILED(name=name_of(strategy), hand=in_words(view)))
        raise
    if isinstance(answer, bool):
        return float(answer)
    if isinstance(answer, np.ndarray | np.generic) and not answer.ndim:  # such as np.where gives
        answer = answer.item()
    if isinstance(answer, (int, float, Real)) and 0 <= float(answer) <= 1:
        return float(answer)
    hint = errors.FORGOT_RETURN if answer is None else ""
    raise BadAnswer(errors.BAD_ANSWER(name=name_of(strategy), given=brief(answer), hand=in_words(view), hint=hint))


class BadAnswer(ValueError, TypeError):
    """A strategy returned the wrong kind of thing, or a number that is no chance."""
