"""Step 3 of `docs/solver.md`: best play, worked out backwards, from the longest hands to the empty one.

Say the player holds 10 + 9, and can draw only an ace or a 5. If standing is worth 0.02, the hand 10 + 9 + A is worth
0.03, and 10 + 9 + 5 is bust and worth -0.04, then hitting is worth 0.03 - 0.04. So best play stands, and 10 + 9 is
worth 0.02 to the shorter hands that lead to it.

No chance of drawing appears there, because a hand's *worth* is not conditional. It is a sum, over the dealer's endings,
of the chance of the whole deal times the score, for one order of the player's cards. Dividing by the situation's own
chance, its `mass`, makes it a mean score.

Scores are counted from that of a far bust hand against the same ending. Such a hand is then worth 0, as befits one that
is not listed.
"""

import threading
from collections.abc import Callable, Hashable
from typing import TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache, cached

from twentyone.engine.exact.deals import MOST_BYTES, Deals, deals_of
from twentyone.engine.exact.hand_lists import Columns, HandList
from twentyone.engine.policies import Choices, Policy
from twentyone.engine.rules import judging
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import PLAYER, Side
from twentyone.engine.tables import ListedObservations, Observations
from twentyone.engine.views import AnyView, other_side, parted, view_in_words
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints, one_thread
from twentyone.helpers.progress import progress_bar
from twentyone.texts import errors, results

WORTH_HITTING = 1e-12  # a smaller gain is rounding error, and best play stands
MOST_KEPT = 64  # solutions
EDGE = judging.MEASURES.index("edge")


class LookupPolicy(Policy):
    """A policy that is written out in full, with a row for each listed hand and a column for each observation.

    `hits[hand, column]` is the chance of hitting. The last row is for the hands that are not listed.
    """

    observations: ListedObservations | Observations

    def __init__(self, hands: HandList, columns: Columns, hits: Floats | Bools) -> None:
        assert columns.numbering
        self.hands, self.columns, self.hits = hands, columns, hits
        self.cards, self.observations = hands, columns.numbering
        self.reads_ranks, self.reads_shown, self.reads_face_up = hands.kinds.are_ranks, bool(hands.cuts), True

    def chances(self, choices: Choices) -> Floats | Bools:
        cells: Ints = choices.cards * self.hits.shape[1] + self.columns.column(choices.observations)
        hits: Floats | Bools = self.hits.take(cells, mode="clip")
        return hits

    def most_hit(self) -> float:
        chosen = self.hands.has_choice & (self.hits[:-1].max(axis=1) > 0)
        return float(self.hands.table.total[self.hands.state[chosen]].max(initial=0))

    def grid(self, hands: Ints, observations: Ints) -> Floats | Bools:
        grid: Floats | Bools = self.hits.take(self.columns.column(observations), axis=1, mode="clip").take(
            hands, axis=0
        )
        return grid

    def place_of(self, view: AnyView) -> tuple[int, int]:
        """The hand and the column of a view in which one can hit."""
        if not view.can_hit:
            raise ValueError(errors.ROUND_IS_OVER())
        try:
            hand = self.hands.find(*parted(view) if self.reads_shown else [view.cards])
            column = int(self.columns.column(np.array(self.observations.number(*other_side(view)))))
        except (KeyError, ValueError):
            hand, column = -1, 0
        counted = self.hands.table.hand(self.hands.state[hand])
        if hand < 0 or (view.total, view.soft) != (counted.total, counted.soft) or not self._comes_up(hand, column):
            raise ValueError(errors.IMPOSSIBLE_VIEW(hand=view_in_words(view)))
        return hand, column

    def _comes_up(self, hand: int, column: int) -> bool:
        return True


class Solution(LookupPolicy):
    """One side's best play against the other's known policy, and the policy of `best`.

    `hits[hand, obs]` is the move. `gain[row[hand], obs]` is how much more hitting is worth than standing, or NaN if
    no round comes to that choice. Hands that may not draw share its last row.
    """

    def __init__(self, rules: Rules, deals: Deals, progress: bool | None) -> None:
        super().__init__(
            deals.hands, deals.observations, np.zeros((len(deals.hands) + 1, len(deals.observations)), bool)
        )
        self.rules, self.deals, self.token, side = rules, deals, object(), deals.side
        ours = [judging.final_hand(rules, hand, side) for hand in deals.finals]
        theirs = [judging.final_hand(rules, hand, side.other) for hand in deals.endings]
        measures = np.array(
            [[judging.score(rules, *side.ordered(own, its)) for its in theirs] for own in ours], float
        ).T
        measures[EDGE] *= 1 if side == PLAYER else -1
        self.far_bust = measures[:, :, -1] * (deals.left_out == side)  # for each measure and ending
        self._above_far_bust = measures - self.far_bust[:, :, None]

        self.row = np.where(deals.open, deals.open.cumsum() - 1, -1)
        self.gain = np.empty((deals.open.sum() + 1, len(deals.observations)))
        self.gain[-1] = np.nan
        with one_thread(), progress_bar(len(deals.observations), results.OBSERVATIONS, progress) as tick:
            for batch in deals.batches(len(self.hands)):
                value, mass = np.empty((2, batch.stop - batch.start, len(self.hands)))
                for nth, obs in enumerate(range(batch.start, batch.stop)):
                    endings, chances = deals.chances(obs)
                    value[nth], mass[nth] = self.worth_of_standing(EDGE, endings, chances), deals.mass(obs, chances)
                    tick(1)
                self._choose(value.T.copy(), mass.T, batch)

    def worth_of_standing(self, measure: int, endings: Ints, chances: Floats) -> Floats:
        scores = self._above_far_bust[measure, endings].take(self.deals.final, axis=1, mode="clip")
        worth: Floats = np.einsum("eh,eh->h", scores, chances) * self.hands.chance
        return worth

    def _choose(self, value: Floats, mass: Floats, observations: slice) -> None:
        """`value` starts as the worth of standing, and ends as that of the better move."""
        hands = self.hands
        for size in reversed(range(len(hands.levels))):
            these, hit = hands.next_sum(value, size)
            stand = value.take(these, axis=0)
            with np.errstate(invalid="ignore", divide="ignore"):  # where the mass is 0, so are both worths
                gain = self.gain[self.row[these], observations] = (hit - stand) / mass[these]
            hits = self.hits[these, observations] = hands.table.must_hit[hands.state[these], None] | (
                gain >= WORTH_HITTING
            )
            value[these] = np.where(hits, hit, stand)
            stopping.check()

    def _comes_up(self, hand: int, column: int) -> bool:
        return not np.isnan(self.gain[self.row[hand], column])


def _room_taken(solution: Solution) -> int:
    return min(max(solution.deals.nbytes, MOST_BYTES // MOST_KEPT), MOST_BYTES)


Key: TypeAlias = tuple[Rules, Side, Hashable]  # the last says how the other side plays

_latest = LRUCache[Key, Solution](MOST_BYTES, _room_taken)
_held = WeakValueDictionary[Key, Solution]()


@cached(_latest, key=lambda key, solve: key, condition=threading.Condition())
def kept_solution(key: Key, solve: Callable[[], Solution]) -> Solution:
    """The latest solutions are kept, and any that someone holds. Threads that ask for the same share one solve."""
    return _held.get(key) or _held.setdefault(key, solve())


def kept_solutions() -> list[tuple[Key, Solution]]:
    """The latest first."""
    held = [(ref.key, ref()) for ref in reversed(_held.valuerefs())]
    return [(key, solution) for key, solution in held if solution]


def solution_of(rules: Rules, progress: bool | None = False) -> Solution:
    """Best play against the fixed dealer."""
    return kept_solution((rules, PLAYER, None), lambda: Solution(rules, deals_of(rules), progress))
