"""Best play, worked out backwards: from the longest hands, where there is no choice left, to the empty one.

A hand's *worth* is not conditional. It is a sum, over the dealer's endings, of the chance of the whole deal times the
score, for one order of the player's cards. So the worth of hitting is the plain sum of the worths of the next hands,
and dividing by the situation's own chance, its `mass`, makes it conditional.

Scores are counted from that of a far bust hand against the same ending. Such a hand is then worth 0, as befits one that
is not listed.
"""

import threading
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache, cached

from twentyone.engine.exact.deals import MOST_BYTES, deals_of
from twentyone.engine.model import Rules
from twentyone.engine.playing.clues import Clues
from twentyone.engine.playing.policies import Choices, Policy
from twentyone.engine.playing.view import View, check_view, view_in_words
from twentyone.engine.rules import judging
from twentyone.engine.rules.turns import DEALER, PLAYER
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.helpers.blas import one_thread
from twentyone.helpers.progress import progress_bar
from twentyone.texts import errors, results

WORTH_HITTING = 1e-12  # a smaller gain is rounding error, and best play stands
MOST_KEPT = 64  # solutions
EDGE = judging.MEASURES.index("edge")


class Solution(Policy):
    """One set of rules, solved. It is also the policy of `best`.

    `hits[hand, clue]` is the move. `gain[row[hand], clue]` is how much more edge hitting has than standing, or NaN if
    no round comes to that choice. Hands that may not draw share its last row.
    """

    clues: Clues

    def __init__(self, rules: Rules, progress: bool | None) -> None:
        self.rules, self.deals = rules, deals_of(rules)
        deals, self.hands, self.clues = self.deals, self.deals.hands, self.deals.clues
        self.cards = self.hands
        ours = [judging.standing(rules, hand, PLAYER) for hand in deals.finals]
        theirs = [judging.standing(rules, hand, DEALER) for hand in deals.endings]
        self.scores = [[judging.score(rules, player, dealer) for dealer in theirs] for player in ours]
        measures = np.array(self.scores, float).T
        self.far_bust = measures[:, :, -1] * (not deals.in_step)  # for each measure and ending
        self._above_far_bust = measures - self.far_bust[:, :, None]

        self.has_choice = deals.open & ~self.hands.table.must_hit[self.hands.state]
        self.row = np.where(deals.open, deals.open.cumsum() - 1, -1)
        self.gain = np.empty((deals.open.sum() + 1, len(self.clues)))
        self.gain[-1] = np.nan
        self.hits = np.zeros((len(self.hands) + 1, len(self.clues)), bool)  # the last row is for unlisted hands
        with one_thread(), progress_bar(len(self.clues), results.CLUES, progress) as tick:
            for batch in deals.batches(len(self.hands)):
                value, mass = np.empty((2, batch.stop - batch.start, len(self.hands)))
                for nth, clue in enumerate(range(batch.start, batch.stop)):
                    endings, chances = deals.chances(clue)
                    value[nth], mass[nth] = self.worth_of_standing(EDGE, endings, chances), self.mass(chances)
                    tick(1)
                self._choose(value.T.copy(), mass.T, batch)

    def mass(self, chances: Floats) -> Floats:
        """For each hand, the chance of it in one order, together with the clue that has these `deals.chances`."""
        mass: Floats = chances.sum(axis=0) * self.hands.chance
        return mass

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
            with np.errstate(invalid="ignore"):  # where the mass is 0, so are both worths
                gain = self.gain[self.row[these], clues] = (hit - stand) / mass[these]
            hits = self.hits[these, clues] = hands.table.must_hit[hands.state[these], None] | (gain >= WORTH_HITTING)
            value[these] = np.where(hits, hit, stand)
            stopping.check()

    def place_of(self, view: View) -> tuple[int, int]:
        """The hand and the clue of a view in which the player can hit."""
        if not view.can_hit:
            raise ValueError(errors.ROUND_IS_OVER())
        try:
            hand, clue = self.hands.find(view.cards), self.clues.number(view.dealer_cards, view.dealer_count)
        except (KeyError, ValueError):
            hand, clue = -1, 0
        counted = self.hands.table.hand(self.hands.state[hand])
        comes_up = hand >= 0 and not np.isnan(self.gain[self.row[hand], clue])
        if not comes_up or (view.total, view.soft) != (counted.total, counted.soft):
            raise ValueError(errors.IMPOSSIBLE_VIEW(hand=view_in_words(view)))
        return hand, clue

    def chances(self, choices: Choices) -> Bools:
        return self.hits.take(choices.cards * self.hits.shape[1] + choices.clues, mode="clip")


def _room_taken(solution: Solution) -> int:
    return min(max(solution.deals.nbytes, MOST_BYTES // MOST_KEPT), MOST_BYTES)


_latest = LRUCache[Rules, Solution](MOST_BYTES, _room_taken)
_held = WeakValueDictionary[Rules, Solution]()


@cached(_latest, key=lambda rules, progress=False: rules, condition=threading.Condition())
def solution_of(rules: Rules, progress: bool | None = False) -> Solution:
    """The latest solutions are kept, and any that someone holds. Threads that ask for the same share one solve."""
    return _held.get(rules) or _held.setdefault(rules, Solution(rules, progress))


def solution_for(view: View) -> Solution:
    check_view(view)
    return solution_of(view.rules)
