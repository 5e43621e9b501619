"""Rounds on the same deal rise and fall together, so a class that shares its deals knows less than it seems to."""

import hashlib
from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from twentyone.helpers.intervals import mean_interval
from twentyone.roundlog.rows import HANDS, REQUIRED, Row, known


def deal_numbers(log: pd.DataFrame) -> list[int]:
    """A number for each round's deal. It is known by its seed, round and shuffle; or by its `deal`; or by its cards.

    Two rounds from one deck begin with the same cards, and differ only in how many of them were dealt. A round
    with none of these signs is a deal of its own.
    """
    decks, shortest, start = known(log, "deck"), {}, None
    for deck in sorted(set(decks) - {None}):
        start = start if start and deck.startswith(f"{start} ") else deck
        shortest[deck] = start
    seeded = zip(known(log, "seed"), known(log, "round"), known(log, "shuffle"), strict=True)
    deals: list[object] = [None if None in key[:2] else key for key in seeded]
    for signs in known(log, "deal"), [shortest.get(deck, place) for place, deck in enumerate(decks)]:
        pairs = list(zip(signs, deals, strict=True))
        told = {sign: deal for sign, deal in pairs if sign is not None and deal is not None}
        deals = [told.get(sign, sign) if deal is None else deal for sign, deal in pairs]
    numbers: dict[object, int] = {}
    return [numbers.setdefault(deal, len(numbers)) for deal in deals]


def name_deals(rows: list[Row]) -> None:
    """Give each round of real cards a `deal`: its place in its sheet, and a digest of all that the sheet says.

    So a sheet has the same deals wherever and whenever it is read, and they are not those of any other sheet.
    """
    for _, group in groupby((row for row in rows if row["real_cards"]), itemgetter("file")):
        sheet = list(group)
        digest = hashlib.sha256(repr(list(map(itemgetter(*REQUIRED, *HANDS, "player"), sheet))).encode()).hexdigest()
        for number, row in enumerate(sheet, start=1):
            row["deal"] = f"r{digest[:12]}-{number}"


def keep_apart(rows: list[Row]) -> list[Row]:
    """Two sheets that say the same, and both count, are still different deals."""
    times = Counter[str]()
    for row in rows:
        times[row["deal"]] += row["real_cards"]
        if row["real_cards"] and times[row["deal"]] > 1:
            row["deal"] += f"-{times[row['deal']]}"
    return rows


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
