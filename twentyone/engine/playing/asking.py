"""Asking a strategy: any function of a view that returns True to hit, False to stand, or the chance of hitting."""

from collections.abc import Callable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from twentyone.engine.playing.view import AnyView, view_in_words
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import errors

Strategy: TypeAlias = Callable[[Any], bool | float | np.bool_]


def ask(strategy: Strategy, view: AnyView) -> float:
    """The chance that a strategy hits. Whatever goes wrong names the strategy and the hand."""
    try:
        answer: object = strategy(view)
    except Exception as error:
        error.add_note(errors.STRATEGY_FAILED(name=name_of(strategy), hand=view_in_words(view)))
        raise
    if isinstance(answer, bool):
        return float(answer)
    if isinstance(answer, np.ndarray | np.generic) and not answer.ndim:  # such as np.where gives
        answer = answer.item()
    if isinstance(answer, (int, float, Real)) and 0 <= float(answer) <= 1:
        return float(answer)
    hint = errors.FORGOT_RETURN if answer is None else ""
    raise BadAnswer(errors.BAD_ANSWER(name=name_of(strategy), given=brief(answer), hand=view_in_words(view), hint=hint))


class BadAnswer(ValueError, TypeError):
    """A strategy returned the wrong kind of thing, or a number that is no chance."""
