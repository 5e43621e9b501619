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


def high_for_none(rate: float, low: float, high: float) -> float:
    """The top of Wilson's interval for no successes, from the interval of another rate in the same rounds.

    The ends of any such interval multiply to rate² n / (n + z²), and the top for none is z² / (n + z²).
    """
    return 1 - low * high / rate**2


def sum_and_squares(counts: Iterable[tuple[float, int]]) -> tuple[float, float]:
    """The sum, and the sum of squares, of values that each came up so many times."""
    counts = list(counts)
    return fsum(value * times for value, times in counts), fsum(value**2 * times for value, times in counts)


def mean_interval(
    total: Any, squares: Any, rounds: Any, level: float = 0.95, *, within: tuple[float, float]
) -> tuple[Any, Any]:
    """A normal interval for the mean of values that lie `within` a range, from their sum and their sum of squares.

    A short run may have missed a rare, large score, and then its spread is too small. So for the upper end z²/4
    imagined rounds (about one) with the highest score join the sample, and for the lower end as many with the lowest.
    In a long run they vanish.
    """
    z, mean = _z(level), total / rounds
    imagined = z**2 / 4

    def end(score: float, side: int) -> Any:
        count = rounds + imagined
        centre = (total + imagined * score) / count
        variance = np.maximum((squares + imagined * score**2) / count - centre**2, 0)
        return centre + side * z * np.sqrt(variance / count)

    lowest, highest = within
    return np.clip(end(lowest, -1), lowest, mean), np.clip(end(highest, +1), mean, highest)
