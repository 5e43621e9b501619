"""The solver's one large sum: the chance of some of the dealer's hands, given each of the player's.

If the player holds a 5 and a 9 from one pack, then the dealer draws 9, 9, 4 in that order with the chance
(3 × 2 × 4) / (50 × 49 × 48). For a dealer who chooses, the same sum is taken with the sides swapped.

Cards are exchangeable, so it does not matter who draws first. Once the player's cards P are out of a deck of N, one
order of the dealer's cards D has the chance

    ∏ falling(cards of a kind left by P, D's cards of that kind) / falling(N - size of P, size of D),

where falling(n, k) = n (n - 1) ... (n - k + 1). Cut the kinds into a low half and a high half, and that is a factor for
the low cards times a factor for the high ones. There are far fewer half hands than hands, and the sum over D of
low[D, low half of P] * high[D, high half of P] is a matrix product, for all pairs of halves at once.

The divisor needs the size of the whole of P. So there is one product for each number of high cards, and the divisor
goes with the low half.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from twentyone.engine.exact.hand_lists import Kinds, check_size
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Floats, Ints, distinct
from twentyone.texts import errors

MOST_FACTORS = 30_000_000
_AT_A_TIME = 300_000  # factors, so that they stay in the processor's cache


class Products:
    """`ours` and `theirs` have a row for each hand of the player and of the dealer, and a count for each kind."""

    def __init__(self, kinds: Kinds, ours: Ints, theirs: Ints) -> None:
        size, self._their_size = ours.sum(axis=1), theirs.sum(axis=1)
        gone = ours * kinds.used_up
        low, high = _halves(gone)
        highs = gone[:, high].sum(axis=1)
        our_lows, low_column = distinct(highs, size, *gone.T[low])
        our_highs, high_column = distinct(highs, *gone.T[high])
        their_lows, self._low_row = distinct(*theirs.T[low])
        their_highs, self._high_row = distinct(np.zeros(len(theirs), int), *theirs.T[high])  # there may be none
        check_size(len(their_lows) * len(our_lows) + len(their_highs) * len(our_highs), MOST_FACTORS, errors.HALF_HANDS)

        # Every factor is a share of the deck, so that no product grows too large for a float.
        supply = [*kinds.supply, kinds.deck_size]
        *of_kind, of_deck = (_falling(kinds, n, size.max(), self._their_size.max()) for n in supply)

        def factors(half: Ints, dealer: Ints, player: Ints) -> Floats:
            """A row for each of some dealer's hands, and a column for each of some player's."""
            if len(half) < 2:
                tables = (of_kind[kind][:, gone[player, kind]].take(theirs[dealer, kind], axis=0) for kind in half)
                return next(tables, np.ones((1, len(player))))
            stopping.check()
            one, other = ((part, *distinct(*theirs[dealer].T[part])) for part in np.array_split(half, 2))
            product, rest = (
                factors(part, dealer[first], player).take(row, axis=0) for part, first, row in (one, other)
            )
            product *= rest
            return product

        self._low, self._high = factors(low, their_lows, our_lows), factors(high, their_highs, our_highs)
        self._by_size = np.divide(1, of_deck, out=np.zeros_like(of_deck), where=of_deck > 0)  # theirs, and ours
        self._of_size = np.eye(size.max() + 1)[:, size[our_lows]]  # spreads a number for each size over the columns
        self._divisor, self._columns = self._by_size[:, size[our_lows]], (low_column, high_column)

        # The products lie one after another in one array, and each of the player's hands has its place there.
        counts = np.arange(highs.max() + 2)
        lefts, tops = np.searchsorted(highs[our_lows], counts), np.searchsorted(highs[our_highs], counts)
        starts = np.cumsum([0, *np.diff(lefts) * np.diff(tops)])
        spans = [[slice(*pair) for pair in pairwise(ends.tolist())] for ends in (tops, lefts, starts)]
        self._blocks = list(zip(*spans, strict=True))
        self._place = starts[highs] + (high_column - tops[highs]) * np.diff(lefts)[highs] + low_column - lefts[highs]
        self._size = int(starts[-1])
        self.nbytes = self._low.nbytes + self._high.nbytes

    def chance(self, hands: Ints, ways: Floats, out: Floats | None = None) -> Floats:
        """For each hand of the player's, the chance that the dealer draws one of these, each in so many ways.

        `ways` may have a column for each size of the player's hand.
        """
        step = max(_AT_A_TIME // (self._low.shape[1] + self._high.shape[1]), 128)
        total = np.empty(self._size)
        for start in range(0, len(hands), step):
            some = hands[start : start + step]
            low, high = self._low.take(self._low_row[some], axis=0), self._high.take(self._high_row[some], axis=0)
            if ways.ndim == 1:
                low *= self._divisor.take(self._their_size[some], axis=0)
                high *= ways[start : start + step, None]
            else:
                low *= (self._by_size[self._their_size[some]] * ways[start : start + step]) @ self._of_size
            grid = np.empty(self._size) if start else total
            for rows, columns, place in self._blocks:
                np.dot(high[:, rows].T, low[:, columns], out=grid[place].reshape(rows.stop - rows.start, -1))
            if start:
                total += grid
            stopping.check()
        return total.take(self._place, out=out, mode="clip")

    def pairs(self, hands: Ints) -> Iterator[tuple[slice, Floats]]:
        """A few of some hands at a time: the chance of each in one order, with a column for each of the player's."""
        step = _AT_A_TIME // len(self._place) + 1
        for rows in (slice(start, start + step) for start in range(0, len(hands), step)):
            some = hands[rows]
            low = self._low[self._low_row[some]] * self._divisor[self._their_size[some]]
            pairs = low.take(self._columns[0], axis=1)
            pairs *= self._high[self._high_row[some]].take(self._columns[1], axis=1)
            stopping.check()
            yield rows, pairs


def _falling(kinds: Kinds, cards: int, most_gone: int, most_drawn: int) -> Floats:
    """`falling(cards - gone, drawn) / deck size ** drawn`, with a row for each number drawn."""
    left = cards - (np.arange(most_gone + 1) + np.arange(-1, most_drawn)[:, None]) * kinds.used_up
    shares: Floats = left.clip(min=0) / kinds.deck_size
    shares[0] = 1
    return shares.cumprod(axis=0)


def _halves(hands: Ints) -> tuple[Ints, Ints]:
    """The kinds, those of which a hand can hold most first, cut where that leaves the fewest half hands."""
    order = np.argsort(-hands.sum(axis=0), kind="stable")
    held = hands[:, order] > 0
    first, last = held.argmax(axis=1), len(order) - 1 - held[:, ::-1].argmax(axis=1)
    # Each half of a hand is itself a hand. A low half comes into several products, so it costs more.
    lows = np.bincount(last + 1, minlength=len(order) + 1).cumsum()
    highs = np.bincount(first, minlength=len(order) + 1)[::-1].cumsum()[::-1]
    cut = int((2 * lows + highs)[1:].argmin()) + 1
    return order[:cut], order[cut:]
