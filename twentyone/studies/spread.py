"""The exact chances of a sum over many rounds; and `ahead`, which says how likely a score's is to be above zero.

Count scores in whole steps. Rounds are independent, so the Fourier transform of the chances of a sum of n scores is the
nth power of the transform for one. Two things make that quick. The sum all but surely lies in a window some sixteen
standard deviations wide, so the transform need be no longer. And all but a few of its terms die away in the power, so
the chance of any range of sums is a short sum of geometric series.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import reduce
from itertools import islice
from math import ceil, exp, floor, sqrt
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import RulesLike, StrategyLike, best, solve, spec_of
from twentyone.helpers.arrays import Floats, Ints
from twentyone.helpers.checks import several, whole
from twentyone.helpers.progress import progress_bar
from twentyone.texts import listed
from twentyone.texts import studies as say
from twentyone.version import __version__

Complexes = NDArray[np.complex128]

MOST_ROUNDS = 100_000
SUMMED_ROUNDS = whole(1, MOST_ROUNDS)
FINEST_STEP = 0.05
FEW_SUMS = 2_000
FAR = 35  # a chance, or a term, below exp(-FAR) is left out


def ahead(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    rounds: int | Iterable[int] = (10, 100, 1000),
    dealer: StrategyLike | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """The exact chances of being ahead, level or behind after so many rounds.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    strategy : function
        The player's: it takes a `View`, and returns True to hit. By default, best play.
    rounds : int or list of int
        How many rounds are summed, each from 1 to 100,000.
    dealer : function, optional
        The dealer's strategy, in place of the fixed stopping rule.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        A row for each number of `rounds`: the chances `ahead`, `level` and `behind`; and `low`, `mean` and `high`, the
        summed score's 2.5% point, its mean and its 97.5% point.

    Examples
    --------
    >>> t21.ahead("classic", rounds=[10, 100])["ahead"].round(3).tolist()
    [0.431, 0.412]
    """
    counts = _counts(rounds)
    odds = solve(rules, strategy, dealer=dealer, progress=progress)
    sums, rows = Sums(np.array(odds.payoffs.index), np.array(odds.payoffs)), []
    with progress_bar(len(counts), say.ROWS, progress) as tick:
        for count in counts:
            rows.append(sums.after(count))
            tick(1)
    players = {"strategy": odds.strategy} | ({"dealer": odds.dealer_name} if odds.dealer_name else {})
    return pd.DataFrame(rows).assign(**players, rules_spec=spec_of(odds.rules), version=__version__)


def _counts(rounds: Any) -> list[int]:
    counts = [SUMMED_ROUNDS("rounds", each) for each in islice(several(rounds), MOST_ROUNDS + 1)]
    if not 0 < len(counts) <= MOST_ROUNDS:
        raise ValueError(say.NOT_COUNTS(limit=MOST_ROUNDS))
    return counts


def _step(scores: Floats) -> float:
    """The largest number of which all the scores are multiples."""
    smallest = float(min(abs(scores[scores != 0]), default=1))
    for parts in range(1, floor(smallest / FINEST_STEP + 1e-9) + 1):
        steps = scores * parts / smallest
        if abs(steps - steps.round()).max() < 1e-11:
            return smallest / parts
    raise ValueError(say.SCORES_TOO_FINE(scores=listed(f"{score:.12g}" for score in scores), step=FINEST_STEP))


def _noise(rounds: int) -> float:
    return 1e-15 * (rounds + 100)  # rounding error grows with the power


class Sums:
    """The sums of a score that has these values and chances."""

    def __init__(self, scores: Floats, chances: Floats) -> None:
        self.step = _step(scores)
        self.steps, self.chances = (scores / self.step).round().astype(np.int64), chances / chances.sum()
        self.mean = float(self.steps @ self.chances)
        self.variance = float((self.steps - self.mean) ** 2 @ self.chances)
        self._size = 0

    def each_sum(self, rounds: int) -> tuple[Floats, Floats]:
        """The sums, and their chances. Where there are many, those too rare to tell from rounding are left out."""
        lowest, one = int(self.steps.min()), np.bincount(self.steps - self.steps.min(), self.chances)
        if rounds * (len(one) - 1) <= FEW_SUMS:  # multiplied out, so that even the rarest is right
            chances = reduce(np.convolve, [one] * rounds)
            sums = rounds * lowest + np.arange(len(chances))
        else:
            window = self._window(rounds)
            size, sums = 2 ** len(window).bit_length(), np.arange(window.start, window.stop)
            transform, (waves, terms) = np.zeros(size, complex), self._terms(size, rounds)
            transform[0], transform[waves] = 1, terms
            chances = np.fft.ifft(transform).real[sums % size]
            chances[chances < _noise(rounds) * chances.max()] = 0
        return (self.step * sums[chances > 0]).round(10) + 0.0, chances[chances > 0] / chances.sum()

    def after(self, rounds: int) -> dict[str, float]:
        """One row of `ahead`'s table."""
        window = self._window(rounds)
        size = 2 ** len(window).bit_length()
        waves, terms = self._terms(size, rounds)

        def turned(total: int) -> Complexes:
            return np.asarray(np.exp(2j * np.pi / size * (waves * total % size)))

        terms, first = terms / (turned(1) - 1), turned(window.start)

        def up_to(total: int) -> float:
            stop = min(max(total + 1, window.start), window.stop)
            return float((stop - window.start + (terms * (turned(stop) - first)).sum().real) / size)

        noise = _noise(rounds)
        chances = np.diff([0, up_to(-1), up_to(0), 1])
        chances[chances < noise] = 0
        behind, level, above = chances / chances.sum()
        ends = [window[bisect_left(window, share - noise, key=up_to)] for share in (0.025, 0.975)]
        low, high, mean = (round(self.step * total, 10) + 0.0 for total in (*ends, rounds * self.mean))
        return dict(rounds=rounds, ahead=above, level=level, behind=behind, low=low, mean=mean, high=high)

    def _window(self, rounds: int) -> range:
        """Where the sum lies, by Bernstein's inequality."""
        lowest, highest, middle = int(self.steps.min()), int(self.steps.max()), rounds * self.mean
        reach = sqrt(2 * FAR * rounds * self.variance) + 2 / 3 * FAR * (highest - lowest)
        return range(max(floor(middle - reach), rounds * lowest), min(ceil(middle + reach), rounds * highest) + 1)

    def _terms(self, size: int, rounds: int) -> tuple[Ints, Complexes]:
        """The frequencies above 0 that outlive the power, and the sum's transform at them."""
        if size != self._size:
            self._size, self._transform = size, np.fft.fft(np.bincount(self.steps % size, self.chances, size))
            self._heights = abs(self._transform)
        waves = 1 + np.flatnonzero(self._heights[1:] > exp(-FAR / rounds))
        return waves, self._transform[waves] ** rounds
