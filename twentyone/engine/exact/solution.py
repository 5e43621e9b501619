"""Best play, worked out backwards: from the longest hands, where there is no choice left, to the empty one.

A hand's *worth* is not conditional. It is a sum, over the dealer's endings, of the chance of the whole deal times the
score, for one order of the player's cards. So the worth of hitting is the plain sum of the worths of the next hands,
and dividing by the situation's own chance, its `mass`, makes it conditional.

Scores are counted from that of a far bust hand against the same ending. Such a hand is then worth 0, as befits one that
is not listed.
"""

import threading
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache, cached

from twentyone.engine.exact.deals import MOST_BYTES, Deals, deals_of
from twentyone.engine.exact.listed import Listed
from twentyone.engine.model import Rules
from twentyone.engine.rules import judging
from twentyone.engine.rules.turns import PLAYER
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Floats, Ints
from twentyone.helpers.blas import one_thread
from twentyone.helpers.progress import progress_bar
from twentyone.texts import results

WORTH_HITTING = 1e-12  # a smaller gain is rounding error, and best play stands
MOST_KEPT = 64  # solutions
EDGE = judging.MEASURES.index("edge")


class Solution(Listed):
    """One side's best play against the other's known policy, and the policy of `best`.

    `hits[hand, clue]` is the move. `gain[row[hand], clue]` is how much more hitting is worth than standing, or NaN if
    no round comes to that choice. Hands that may not draw share its last row.
    """

    def __init__(self, rules: Rules, deals: Deals, progress: bool | None) -> None:
        super().__init__(deals.hands, deals.clues, np.zeros((len(deals.hands) + 1, len(deals.clues)), bool))
        self.rules, self.deals, self.token, side = rules, deals, object(), deals.side
        ours = [judging.standing(rules, hand, side) for hand in deals.finals]
        theirs = [judging.standing(rules, hand, side.other) for hand in deals.endings]
        measures = np.array(
            [[judging.score(rules, *side.ordered(own, its)) for its in theirs] for own in ours], float
        ).T
        measures[EDGE] *= 1 if side == PLAYER else -1
        self.far_bust = measures[:, :, -1] * (deals.left_out == side)  # for each measure and ending
        self._above_far_bust = measures - self.far_bust[:, :, None]

        self.row = np.where(deals.open, deals.open.cumsum() - 1, -1)
        self.gain = np.empty((deals.open.sum() + 1, len(deals.clues)))
        self.gain[-1] = np.nan
        with one_thread(), progress_bar(len(deals.clues), results.CLUES, progress) as tick:
            for batch in deals.batches(len(self.hands)):
                value, mass = np.empty((2, batch.stop - batch.start, len(self.hands)))
                for nth, clue in enumerate(range(batch.start, batch.stop)):
                    endings, chances = deals.chances(clue)
                    value[nth], mass[nth] = self.worth_of_standing(EDGE, endings, chances), deals.mass(clue, chances)
                    tick(1)
                self._choose(value.T.copy(), mass.T, batch)

    def worth_of_standing(self, measure: int, endings: Ints, chances: Floats) -> Floats:
        scores = self._above_far_bust[measure, endings].take(self.deals.final, axis=1, mode="clip")
        worth: Floats = np.einsum("eh,eh->h", scores, chances) * self.hands.chance
        return worth

    def _choose(self, value: Floats, mass: Floats, clues: slice) -> None:
        """`value` starts as the worth of standing, and ends as that of the better move."""
        hands = self.hands
        for size in reversed(range(len(hands.levels))):
            these, hit = hands.next_sum(value, size)
            stand = value.take(these, axis=0)
            with np.errstate(invalid="ignore", divide="ignore"):  # where the mass is 0, so are both worths
                gain = self.gain[self.row[these], clues] = (hit - stand) / mass[these]
            hits = self.hits[these, clues] = hands.table.must_hit[hands.state[these], None] | (gain >= WORTH_HITTING)
            value[these] = np.where(hits, hit, stand)
            stopping.check()

    def _comes_up(self, hand: int, column: int) -> bool:
        return not np.isnan(self.gain[self.row[hand], column])


def _room_taken(solution: Solution) -> int:
    return min(max(solution.deals.nbytes, MOST_BYTES // MOST_KEPT), MOST_BYTES)


_latest = LRUCache[Hashable, Solution](MOST_BYTES, _room_taken)
_held = WeakValueDictionary[Hashable, Solution]()


@cached(_latest, key=lambda key, solve: key, condition=threading.Condition())
def kept_solution(key: Hashable, solve: Callable[[], Solution]) -> Solution:
    """The latest solutions are kept, and any that someone holds. Threads that ask for the same share one solve."""
    return _held.get(key) or _held.setdefault(key, solve())


def solution_of(rules: Rules, progress: bool | None = False) -> Solution:
    """Best play against the fixed dealer."""
    return kept_solution(rules, lambda: Solution(rules, deals_of(rules), progress))
