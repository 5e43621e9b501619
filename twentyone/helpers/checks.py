"""Checks on what users pass in. Each kind of value knows how to tidy a good one and what to say of a bad one."""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, Generic, TypeVar

import numpy as np

from twentyone.texts import Text, did_you_mean, errors, listed

T = TypeVar("T")

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 80


def brief(value: object) -> str:
    """A value as an error message quotes it: short, and without NumPy's type names."""
    return _BRIEF.repr(value.item() if isinstance(value, np.generic) else value)


class Unfit(Exception):
    """Raised by a check's `tidy` when the value is not of its kind."""


@dataclass(frozen=True)
class Check(Generic[T]):
    """A kind of value. `tidy` returns it in its one standard form; `allowed` says in words what it may be."""

    tidy: Callable[[Any], T]
    allowed: Callable[[], str]
    choices: tuple[object, ...] = ()

    def __call__(self, name: str, value: object) -> T:
        try:
            return self.tidy(value)
        except Unfit:
            hint = did_you_mean(value, (choice for choice in self.choices if isinstance(choice, str)))
            raise ValueError(
                errors.BAD_VALUE(name=name, given=brief(value), allowed=self.allowed(), hint=hint)
            ) from None


def _real(value: Any, low: float, high: float) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
        raise Unfit
    return value


def whole(low: int, high: int) -> Check[int]:
    """A whole number. 1e6 and NumPy's integers will do."""

    def tidy(value: Any) -> int:
        if _real(value, low, high) != int(value):
            raise Unfit
        return int(value)

    return Check(tidy, lambda: errors.WHOLE(low=low, high=high))


def plain(value: float) -> float:
    """A whole number as an int, so that it is written without ".0"."""
    return value if value % 1 else int(value)


def halves(low: int, high: int) -> Check[float]:
    """A whole number, or a half such as 10.5."""

    def tidy(value: Any) -> float:
        if _real(value, low, high) % 0.5:
            raise Unfit
        return plain(float(value))

    return Check(tidy, lambda: errors.HALVES(low=low, high=high))


def number(low: float, high: float) -> Check[float]:
    return Check(lambda value: float(_real(value, low, high)), lambda: errors.NUMBER(low=low, high=high))


def one_of(*choices: str) -> Check[str]:
    def tidy(value: Any) -> str:
        if not isinstance(value, str) or value not in choices:
            raise Unfit
        return choices[choices.index(value)]

    return Check(tidy, lambda: errors.ONE_OF(choices=listed(map(repr, choices))), choices)


def or_none(check: Check[T]) -> Check[T | None]:
    return Check(
        lambda value: None if value is None else check.tidy(value), lambda: errors.OR_NONE(allowed=check.allowed())
    )


def where(test: Callable[[Any], bool], convert: Callable[[Any], T], allowed: Text) -> Check[T]:
    """Any value that passes a test."""

    def tidy(value: Any) -> T:
        if not test(value):
            raise Unfit
        return convert(value)

    return Check(tidy, allowed)


FLAG = Check(
    where(lambda value: isinstance(value, bool | np.bool_), bool, errors.TRUE_OR_FALSE).tidy,
    errors.TRUE_OR_FALSE,
    (False, True),
)


def several(given: Any) -> Any:
    """One thing or several, as something to loop over. A dict would lose its values, and a set has no order."""
    if isinstance(given, Mapping | set | frozenset):
        raise ValueError(errors.NOT_A_LIST(given=brief(given)))
    return given if np.iterable(given) and not isinstance(given, str) else [given]


def name_of(function: object) -> str:
    """What to call a user's strategy or shuffle."""
    name = getattr(function, "__name__", None)
    if isinstance(function, partial):
        given = [*map(brief, function.args), *(f"{key}={brief(value)}" for key, value in function.keywords.items())]
        return f"{name_of(function.func)}({', '.join(given)})"
    if isinstance(name, str):
        return name
    return type(function).__name__ if type(function).__repr__ is object.__repr__ else brief(function)
