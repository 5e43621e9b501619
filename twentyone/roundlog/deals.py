"""Rounds on the same deal rise and fall together, so a class that shares its deals knows less than it seems to."""

import hashlib
from math import log as ln
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.helpers.arrays import Ints, distinct
from twentyone.helpers.intervals import mean_interval
from twentyone.roundlog.cards import RANK_OF, cards_in, sizes_of, texts_of
from twentyone.roundlog.report import Faults
from twentyone.roundlog.rows import BUST, HANDS, REQUIRED, Column, Columns, column_of, given, grouped, known
from twentyone.texts import roundlog as say

BY_CHANCE = 0.001  # at most so often are separate rounds taken to share deals, for the look of their decks


def deal_numbers(log: pd.DataFrame) -> Ints:
    """A number for each round's deal, from 0. Rounds share one only on evidence.

    That is an equal seed, round and shuffle; or an equal `deal`; or, with neither, decks that match far beyond chance.
    """
    seeds, rounds, shuffles, named = (_codes(log, name) for name in ("seed", "round", "shuffle", "deal"))
    seeded, alone = (seeds > 0) & (rounds > 0), -1 - np.arange(len(log))
    deals = np.where(seeded, pd.factorize(seeds * (len(log) + 1) + shuffles)[0] * (len(log) + 1) + rounds, alone)
    if named.any():
        deals = np.where(seeded | (named == 0), deals, _one_of_each(named, deals))
    if (unknown := ~seeded & (named == 0)).any():
        deals = np.where(unknown, _by_decks(log, deals, rounds, unknown), deals)
    return pd.factorize(deals)[0]


def _codes(log: pd.DataFrame, column: str) -> Ints:
    """A number for each different value in a column, and 0 where there is none."""
    if column not in log:
        return np.zeros(len(log), np.int64)
    codes, values = pd.factorize(log[column])
    return np.where(codes == (values.get_loc("") if "" in values else -1), 0, codes.astype(np.int64) + 1)


def _one_of_each(groups: Ints, deals: Ints) -> Ints:
    """For each round, the highest deal in its group. So it is a seed's, if any round of the group has a seed."""
    highest = np.full(groups.max() + 1, deals.min())
    np.maximum.at(highest, groups, deals)
    return highest[groups]


def _by_decks(log: pd.DataFrame, deals: Ints, rounds: Ints, unknown: Any) -> Ints:
    """The deals again, joined where their decks begin alike, if that happens far more often than by chance.

    Every deck is compared to the same depth. If whole decks were, short ones would match more often than long ones,
    and one round from each deal would be no fair sample.
    """
    decks = cards_in(known(log, "deck"))
    some = np.unique(deals, return_index=True)[1]
    if not unknown[some := some[sizes_of(decks[some]) > 1]].any():
        return deals
    tops = decks[some, : sizes_of(decks[some]).min()]
    shares = np.bincount(tops.ravel()) / tops.size
    chance = 1.25 * (shares @ shares) ** tops.shape[1]  # a little more, since a dealt card is not put back
    for numbers in rounds[some] * rounds[some].all(), np.zeros_like(some):  # by round, if the log has kept those
        groups = distinct(numbers, *tops.T)[1]
        found, expected = _pairs(groups), chance * _pairs(numbers)
        if found > expected and found * ln(found / expected) - found + expected > -ln(BY_CHANCE):  # Chernoff's bound
            joined = deals.copy()
            joined[some] = _one_of_each(groups, np.where(unknown[some], deals[some] - len(log), deals[some]))
            return joined
    return deals


def _pairs(groups: Ints) -> int:
    sizes = np.bincount(groups).astype(np.int64)
    return int(sizes @ (sizes - 1)) // 2


def deals_in_sheet(rounds: Columns, faults: Faults) -> Ints:
    """For each round of a sheet, a number for its deal.

    Five pupils who play against one dealer's hand write the same `number` and the same hand. Pairs who each count
    from 1 write the same number too, but their dealers differ. Several tables may follow one another, each from 1.
    """
    numbers, places = rounds["deal_number" if any(rounds["deal_number"]) else "number"], np.arange(len(faults.rows))
    if not any(numbers):
        return places
    hands = np.where(given(rounds["dealer_bust"]), np.array(BUST, object), rounds["dealer_total"])
    if given(rounds["dealer_cards"]).sum() == given(hands).sum():
        hands = np.where(given(hands), texts_of(np.sort(RANK_OF[cards_in(rounds["dealer_cards"])])), hands)
    anywhere = np.where(numbers.astype(bool), pd.factorize(numbers)[0], len(places) + places)
    adjacent, tried = np.cumsum(np.diff(anywhere, prepend=-1) != 0), []
    for groups in anywhere, adjacent:
        shown = _one_of_each(groups, places + len(places) * given(hands)) % len(places)
        compared = given(hands) & (shown != places)
        differ = compared & (hands != hands[shown])
        agree = compared.any() or any(rounds["deal_number"])
        if (agree and not differ.any()) or compared.sum() >= max(10, 4 * differ.sum()):  # then the few others are slips
            tried.append((differ, shown))
    differ, deals = min(tried, key=lambda each: each[0].sum(), default=(places < 0, places))
    faults.add(differ, lambda place: say.OTHER_DEALERS_HAND(other=faults.rows[deals[place]]))
    return deals


def named_deals(rounds: Columns, deals: Ints) -> Column:
    """A `deal` for each round of real cards: its number in its sheet, and a digest of all that the sheet says.

    So a sheet has the same deals wherever and whenever it is read, and they are not those of any other sheet.
    """
    said = list(zip(*(rounds[name] for name in (*REQUIRED, *HANDS, "player")), strict=True))
    digest = hashlib.sha256(repr(said).encode()).hexdigest()[:12]
    return column_of(f"r{digest}-{number + 1}" for number in pd.factorize(deals)[0].tolist())


def keep_apart(rounds: Columns) -> Columns:
    """Two sheets that say the same, and both count, are still different deals."""
    real = np.flatnonzero(rounds["real_cards"])
    sheets = grouped(rounds["sheet"][real], real).values()
    for _, *copies in grouped((rounds["deal"][places[0]] for places in sheets), sheets).values():
        for times, places in enumerate(copies, start=2):
            rounds["deal"][places] += f"-{times}"
    return rounds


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
