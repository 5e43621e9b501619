"""Marking a number, or a function that returns one, against the right answer and against the usual slips."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from decimal import Decimal
from math import isclose, isfinite, isnan
from numbers import Real
from typing import Any

import numpy as np

from twentyone.exercises import hints as say
from twentyone.exercises.calling import call, function_of, unwrapped
from twentyone.exercises.feedback import Hint
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

Slips = Sequence[tuple[Text, float]]


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool) and abs(float_of(value)) < 1e300


def float_of(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:
        return float("inf")


def number(value: object) -> float:
    """The answer, if it is one plain number."""
    value = unwrapped(value)
    if isinstance(value, tuple):
        raise Hint(say.A_COMMA(given=brief(value)))
    if not is_number(value):
        raise Hint(say.NOT_A_NUMBER(given=brief(value)))
    return float_of(value)


def agrees(given: float, right: float) -> bool:
    """Whether a number is the right one, perhaps rounded to two decimal places or more."""
    roundings = [round(right, places) for places in (2, 3)]
    return isfinite(right) and (abs(given - right) < 1e-4 or any(isclose(given, each) for each in roundings))


def mark_chance(answer: object, right: float, slips: Slips, advice: Text, label: str = "") -> None:
    """Pass a probability that is right. Otherwise name the first slip that gives it, or fall back on the advice."""
    given = number(answer)
    if not agrees(given, right):
        slips = [*slips, (say.OPPOSITE, 1 - right), (say.PERCENT, 100 * right), (say.PERCENT, round(100 * right))]
        fallback = advice if 0 <= given <= 1 else say.NOT_A_CHANCE
        raise Hint(label + next((hint for hint, value in slips if agrees(given, value)), fallback)())


def _not_a_number(result: object) -> Text:
    if isinstance(result, float) and isnan(result):
        return say.RETURNED_NAN
    return say.RETURNED_TRUTH if isinstance(result, bool | np.bool_) else say.RETURNED_NO_NUMBER


def mark_function(
    answer: object,
    parameters: str,
    cases: Iterable[tuple[Any, ...]],
    right: Callable[..., float],
    slips: Mapping[Text, Callable[..., float]],
    advice: Text,
    *,
    quote: Callable[..., str] | None = None,
    close: Callable[[float, float], bool] = agrees,
    errors: Mapping[str, Text] = {},
    no_return: str = "",
) -> None:
    """Pass a function that is right in every case. Otherwise show one case, and name the slip that explains them all.

    `quote` writes a case's arguments, where their `repr` would not do. The last two are `call`'s.
    """
    function = function_of(answer, *parameters.split())
    tried = []
    for case in cases:
        shown = f"{name_of(function)}({quote(*case) if quote else ', '.join(map(repr, case))})"
        result = call(function, *deepcopy(case), shown=shown, errors=errors, no_return=no_return)
        if not is_number(result):
            raise Hint(_not_a_number(result)(call=shown, given=brief(result)))
        tried.append((case, shown, float_of(result)))

    for case, shown, given in tried:
        if not close(given, right(*case)):
            fits = (hint for hint, slip in slips.items() if all(close(each, slip(*c)) for c, _, each in tried))
            example = say.SHOULD_BE(call=shown, given=f"{given:.6g}", right=f"{right(*case):.6g}")
            raise Hint(f"{next(fits, advice)()}\n{example}")
