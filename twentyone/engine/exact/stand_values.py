"""What standing is worth, for every hand that the player can hold and every clue of the dealer's.

Worth is not conditional here. It is a sum, over the dealer's hands, of the chance of the whole deal times the score,
for one order of the player's cards. So the worth of hitting is the plain sum of the worths of the next hands, and
dividing by the situation's own chance (its `mass`) makes it conditional.

Most hands are bust, and most rules treat all bust hands alike. So worth is kept relative to the worth of being
hopelessly bust in the same situation, which a further card does not change on average. A hopeless hand is then worth
0, and need not be listed. Under `lockstep` a further card does change it, since the dealer takes one too; there it is
the dealer's hopeless hands that go unlisted.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from twentyone.engine.exact.dealer import MOST_SITUATIONS, Dealer, Ending
from twentyone.engine.exact.listing import Kinds, Listing, check_size
from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import Bools, Floats, HandTable, Ints, dealer_clues, hand_table
from twentyone.engine.rules.judging import MEASURES, Score, Standing, score
from twentyone.helpers import stopping
from twentyone.helpers.blas import one_thread
from twentyone.helpers.progress import Progress, progress_bar
from twentyone.texts import errors, results

MOST_PAIRS = 5_000_000_000
EDGE = MEASURES.index("edge")
_HOPELESS = Standing(total=10**6, bust=True)
_WORKSPACE = 400_000  # numbers that are worked on at one time, so that they stay in the processor's cache


class StandValues:
    """`worth[hand, measure, clue]` and `mass[hand, clue]`, for one set of rules."""

    def __init__(self, rules: Rules, progress: bool | None) -> None:
        self.rules, self.clues = rules, dealer_clues(rules)
        self._lockstep = rules.order == "lockstep"
        self._keep: Callable[[Ints, int], Bools] | None = None
        kinds = Kinds.by_value(rules)
        # A face-down card matters only for what it counts to the dealer.
        dealer_kinds = kinds if rules.dealer_shows else Kinds.by_value(rules, sides=[True])
        table = hand_table(rules, dealer=True)

        if self._lockstep:
            self.hands = self.list_hands(kinds)
            ours = _standings(self.hands)
            matters = _unless_hopeless(table, lambda dealer: [score(rules, player, dealer) for player in ours])
            theirs = Listing(
                table,
                dealer_kinds,
                grows=lambda states, size: np.full(len(states), size < len(self.hands.levels) - 1),
                keep=lambda states, size: matters(states, size) | (size <= rules.dealer_shows),
            )
            pairs = sum((mine.stop - mine.start) * its.stop for mine, its in zip(self.hands.levels, theirs.levels))  # noqa: B905
        else:
            theirs = Listing(table, dealer_kinds, grows=lambda states, _: table.draws[states])
            if rules.bust_ends_turn:
                finals = _standings(theirs)
                self._keep = _unless_hopeless(
                    hand_table(rules, dealer=False), lambda player: [score(rules, player, final) for final in finals]
                )
            self.hands = self.list_hands(kinds)
            pairs = len(self.hands) * len(theirs)
        check_size(rules, pairs, MOST_PAIRS, errors.PAIRS)
        check_size(rules, len(self.hands) * len(self.clues), MOST_SITUATIONS, errors.SITUATIONS)

        self._dealer = Dealer(theirs)
        self._removed = self.hands.counts @ np.eye(len(dealer_kinds), dtype=np.int16)[kinds.within(dealer_kinds)]
        with one_thread(), progress_bar(len(self.hands), results.HANDS, progress) as tick:
            self._weigh_all(tick)

    def list_hands(self, kinds: Kinds) -> Listing:
        """The player's hands that matter, told apart by these kinds."""
        table = hand_table(self.rules, dealer=False)
        return Listing(table, kinds, grows=lambda states, _: table.draws[states], keep=self._keep)

    def hopeless(self, hand: int) -> Floats:
        """What must be added to a hand's `worth[measure, clue]` to make it no longer relative."""
        if self._lockstep:
            return np.zeros(self.worth.shape[1:])
        with one_thread():
            weights = self._dealer.weigh(self._endings, self._removed[[hand]])[:, :, 0]
        worth: Floats = self._hopeless_scores @ weights * self.hands.chance[hand]
        return worth

    def _weigh_all(self, tick: Progress) -> None:
        hands, theirs = self.hands, self._dealer.hands
        all_worth = np.zeros((len(hands), len(MEASURES) + 1, len(self.clues)))
        self.worth, self.mass = all_worth[:, :-1], all_worth[:, -1]

        if self._lockstep:
            for size, level in enumerate(hands.levels):
                finished = (theirs.size == max(size, self.rules.opening_cards)).nonzero()[0]
                endings, scores = self._group(finished)
                # Every deal first counts as if the dealer were hopeless; the listed hands then correct that.
                every_deal = self._dealer.ending((theirs.size == self.rules.dealer_shows).nonzero()[0])
                base = self._scores(_HOPELESS)[:, :, None]
                scores = np.concatenate([scores - base, base], axis=2)
                self._weigh(level, [*endings, every_deal], scores, all_worth, tick)
        else:
            self._endings, scores = self._group((~theirs.table.draws[theirs.state]).nonzero()[0])
            self._hopeless_scores = scores[-1, :-1].copy()
            scores[:, :-1] -= self._hopeless_scores
            self._weigh(slice(0, len(hands)), self._endings, scores, all_worth, tick)

    def _scores(self, dealer: Standing) -> Floats:
        """Against one dealer's hand: each measure and a 1 for the mass, for each player's standing and the hopeless."""
        ours = self.hands.table.standings[: self.hands.table.standing[self.hands.state].max() + 1]
        return np.array([(*score(self.rules, player, dealer), 1) for player in [*ours, _HOPELESS]], float)

    def _group(self, finished: Ints) -> tuple[list[Ending], Floats]:
        """The dealer's finished hands in groups that score alike, and `scores[standing, measure, group]`."""
        theirs = self._dealer.hands
        standings, which = np.unique(theirs.table.standing[theirs.state[finished]], return_inverse=True)
        shape = self._scores(_HOPELESS).shape
        columns = np.array([self._scores(theirs.table.standings[each]) for each in standings]).reshape(-1, *shape)
        scores, group = np.unique(columns, axis=0, return_inverse=True)
        endings = [self._dealer.ending(finished[group.ravel()[which] == each]) for each in range(len(scores))]
        return endings, scores.transpose(1, 2, 0)

    def _weigh(self, hands: slice, endings: list[Ending], scores: Floats, out: Floats, tick: Progress) -> None:
        rows = max(sum(len(ending.hands) for ending in endings), len(endings) * len(self.clues))
        width = max(_WORKSPACE // rows, 32)
        for start in range(hands.start, hands.stop, width):
            part = slice(start, min(start + width, hands.stop))
            weights = self._dealer.weigh(endings, self._removed[part])
            ours = scores[self.hands.table.standing[self.hands.state[part]]] * self.hands.chance[part, None, None]
            np.matmul(ours, np.ascontiguousarray(weights.transpose(2, 0, 1)), out=out[part])
            tick(part.stop - start)
            stopping.check()


def _standings(hands: Listing) -> list[Standing]:
    return [hands.table.standings[each] for each in np.unique(hands.table.standing[hands.state])]


def _unless_hopeless(table: HandTable, scores: Callable[[Standing], list[Score]]) -> Callable[[Ints, int], Bools]:
    """A test for `Listing`: keep a hand unless it is bust and scores just as a far larger total would."""
    hopeless = scores(_HOPELESS)
    within_reach = max([table.rules.target, *(special["total"] or 0 for special in table.rules.specials)])
    matters = cache(lambda standing: standing.total <= within_reach or scores(standing) != hopeless)

    def keep(states: Ints, size: int) -> Bools:
        kept: Bools = np.array([matters(standing) for standing in table.standings])[table.standing[states]]
        return kept

    return keep
