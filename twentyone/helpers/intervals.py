"""Confidence intervals that stay honest in small samples."""

from collections.abc import Iterable
from math import fsum
from numbers import Real
from statistics import NormalDist
from typing import Any

import numpy as np

from twentyone.helpers.checks import where
from twentyone.texts import errors

_LEVEL = where(lambda level: isinstance(level, Real) and 0 < float(level) < 1, float, errors.LEVEL)


def _z(level: float) -> float:
    return -NormalDist().inv_cdf((1 - _LEVEL("level", level)) / 2)


def rate_interval(successes: Any, rounds: Any, level: float = 0.95) -> tuple[Any, Any]:
    """Wilson's interval for a rate. It takes numbers or arrays."""
    z = _z(level)
    centre = (successes + z**2 / 2) / (rounds + z**2)
    half = z * np.sqrt(successes * (1 - successes / rounds) + z**2 / 4) / (rounds + z**2)
    return np.clip(centre - half, 0, successes / rounds), np.clip(centre + half, successes / rounds, 1)


def sum_and_squares(counts: Iterable[tuple[float, int]]) -> tuple[float, float]:
    """The sum, and the sum of squares, of values that each came up so many times."""
    counts = list(counts)
    return fsum(value * times for value, times in counts), fsum(value**2 * times for value, times in counts)


def mean_interval(
    total: Any, squares: Any, rounds: Any, level: float = 0.95, within: tuple[float, float] = (-np.inf, np.inf)
) -> tuple[Any, Any]:
    """A normal interval for the mean payoff, from the payoffs' sum and their sum of squares.

    Three wins in three rounds have no spread, and a plain normal interval would have no width. So z²/2 imagined wins
    and as many losses join the sample, as in Agresti and Coull's interval for a rate. In a long run they vanish.
    """
    z = _z(level)
    padded = rounds + z**2
    centre = total / padded
    half = z * np.sqrt(((squares + z**2) / padded - centre**2) / padded)
    mean = total / rounds
    return np.clip(centre - half, within[0], mean), np.clip(centre + half, mean, within[1])
