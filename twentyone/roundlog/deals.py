"""Rounds on the same deal rise and fall together, so a class that shares its deals knows less than it seems to."""

from typing import Any

import pandas as pd
from numpy.typing import NDArray

from twentyone.helpers.intervals import mean_interval
from twentyone.roundlog.rows import known


def deal_numbers(log: pd.DataFrame) -> list[int]:
    """A number for each round's deal. It is known by its seed, round and shuffle; or by its `deal`; or by its cards.

    Two rounds from one deck begin with the same cards, and differ only in how many of them were dealt.
    """
    shortest, start = {}, None
    for deck in sorted(set(log["deck"])):
        start = start if start and deck.startswith(f"{start} ") else deck
        shortest[deck] = start
    seeded = zip(known(log, "seed"), known(log, "round"), known(log, "shuffle"), strict=True)
    deals: list[object] = [None if None in key[:2] else key for key in seeded]
    for signs in known(log, "deal"), [shortest[deck] for deck in log["deck"]]:
        pairs = list(zip(signs, deals, strict=True))
        told = {sign: deal for sign, deal in pairs if sign is not None and deal is not None}
        deals = [told.get(sign, sign) if deal is None else deal for sign, deal in pairs]
    numbers: dict[object, int] = {}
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
