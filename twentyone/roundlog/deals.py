"""Rounds on the same deal rise and fall together, so a class that shares its deals knows less than it seems to."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from twentyone.helpers.intervals import mean_interval
from twentyone.roundlog.rows import known


def deal_keys(log: pd.DataFrame) -> list[object]:
    """What dealt each round: its seed, round and shuffle or, in a log that hides the seed, its `deal`; else None."""
    seeded = zip(known(log, "seed"), known(log, "round"), known(log, "shuffle"), strict=True)
    keys = [(None if None in key[:2] else key, deal) for key, deal in zip(seeded, known(log, "deal"), strict=True)]
    revealed = {deal: key for key, deal in keys if key and deal is not None}
    return [key or revealed.get(deal, deal) for key, deal in keys]


def deal_numbers(decks: Sequence[str], keys: Sequence[object]) -> list[int]:
    """A number for each round's deal: by its key from `deal_keys` or, where that is None, by its cards.

    Two rounds from one deck begin with the same cards, and differ only in how many of them were dealt.
    """
    shortest, start = {}, None
    for deck in sorted(set(decks)):
        start = start if start and deck.startswith(f"{start} ") else deck
        shortest[deck] = start
    keyed: dict[str, object] = {shortest[deck]: key for deck, key in zip(decks, keys, strict=True) if key}
    numbers: dict[object, int] = {}
    deals = (key or keyed.get(shortest[deck], shortest[deck]) for deck, key in zip(decks, keys, strict=True))
    return [numbers.setdefault(deal, len(numbers)) for deal in deals]


def edge_of_deals(sums: NDArray[Any], sizes: NDArray[Any], within: tuple[float, float]) -> tuple[float, float, float]:
    """A score's summary: the mean payoff and its 95% interval, from each deal's summed payoff and number of rounds.

    The mean is a weighted mean of the deals' own. With weights w that add up to 1, it varies as a plain mean of
    n = 1/Σw² deals does (Kish's effective sample size): three deals that thirty pupils played, and forty that one
    did, count as six. Each deal adds to the variance in proportion to w². A few heavy deals may happen to agree, so the
    variance is taken to be no less than that of all the deals, unweighted.
    """
    mean, means, squared_weights = sums.sum() / sizes.sum(), sums / sizes, (sizes / sizes.sum()) ** 2
    count = 1 / squared_weights.sum()
    variance = max(count * (squared_weights * (means - mean) ** 2).sum(), means.var(ddof=0))
    low, high = mean_interval(count * mean, count * (variance + mean**2), count, within=within)
    return float(mean), float(low), float(high)
