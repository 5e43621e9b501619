"""Best play as if the deck were endless, which takes little work however large the rules are.

In an endless deck the cards that are gone change no chances. So a hand matters only for its size and for what it can
still count, and there are hundreds of those where there are millions of hands of cards. The dealer's chances are
worked out forwards, a card at a time, and the worth of hitting backwards, from the longest hands to the empty one.
"""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from twentyone.engine.model import Rules
from twentyone.engine.playing.tables import Tables
from twentyone.engine.rules import hands, judging
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, in_step, waits
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints

MOST_HANDS = 2_500
MOST_OUTLOOKS = 800
MOST_SITUATIONS = 500_000  # hands times outlooks
# Where there would be more hands, looking ahead forgets some detail: the sums that are more than so far above a hand's
# lowest, and the special hands that ask for ranks.
DETAIL = ((100, True), (13, True), (13, False), (4, False), (0, False))
FAR_OVER = 60  # hands this far above any total that the rules name are all alike
NEGLIGIBLE = 1e-9


class Outlines:
    """One side's hands in outline, without their sizes. `after[hand, kind]` is the hand with one more card."""

    def __init__(self, rules: Rules, side: Side, most: int) -> None:
        self.rules, self.side = rules, side
        self.standings: dict[judging.Standing, int] = {}
        self._highest = hands.highest_named_total(rules) + FAR_OVER
        pack = ranks_in_pack(rules)
        alike = {hands.effect(rules, rank, side): rank for rank in pack}
        self._kinds = list(alike.values())
        self.kind_of = {rank: self._kinds.index(alike[hands.effect(rules, rank, side)]) for rank in pack}
        self.chances = np.bincount(list(self.kind_of.values()), list(pack.values())) / sum(pack.values())
        for span, ranks in DETAIL:
            self._span, self._ruled_out = span, 0 if ranks else hands.count(rules, pack, side).ruled_out
            if self._list(most if span else np.inf):
                break
        self.forgets = (span, ranks) != DETAIL[0]

    def _list(self, most: float) -> bool:
        """Number every hand that can come up, unless there are too many."""
        self.numbers = {self.outline(hands.Hand()): 0}
        found, after = list(self.numbers), []  # each with the fewest cards that make it
        for number, hand in enumerate(found):
            row = [number] * len(self._kinds)
            for kind, rank in enumerate(self._kinds if hands.may_grow(self.rules, hand, self.side) else ()):
                bigger = self.outline(hands.add(self.rules, hand, rank, self.side))
                row[kind] = self.numbers.setdefault(bigger, len(found))
                if row[kind] == len(found):
                    found.append(bigger.of_size(hand.size + 1))
            after.append(row)
            stopping.check()
            if len(found) > most:
                return False
        self.after = np.array(after)
        return True

    def outline(self, hand: hands.Hand) -> hands.Hand:
        lowest, extras = min(hand.lowest, self._highest), hand.extras % (2 << 2 * self._span)
        return hands.Hand(0, lowest, extras, hand.joker_counted, hand.ruled_out | self._ruled_out)

    def by_size(self, sizes: range) -> Iterator[tuple[Ints, Bools, Bools]]:
        """At each size: every hand's place in `standings`, whether it may take a card, and whether it must."""
        named = hands.named_sizes(self.rules)
        for size in sizes:
            if size == sizes.start or named & {size - 1, size}:
                sized = [hand.of_size(size) for hand in self.numbers]
                standings = (judging.standing(self.rules, hand, self.side) for hand in sized)
                places = np.array([self.standings.setdefault(each, len(self.standings)) for each in standings])
                may = np.array([hands.may_grow(self.rules, hand, self.side) for hand in sized])
                must = np.array([hands.must_hit(self.rules, hand, self.side) for hand in sized])
            stopping.check()
            yield places, may, must


def _dealer_endings(dealer: Outlines, starts: Ints, face_up: int, most_cards: int) -> Floats:
    """`endings[size, start, standing]`: the chance that the dealer ends so, from the hand that its face-up cards make.

    Under lockstep, where the player decides when the dealer ends, it is the chance of standing so at that size.
    """
    rules, width = dealer.rules, len(dealer.numbers)
    by_size = list(dealer.by_size(range(face_up, most_cards + 1)))
    endings = np.zeros((most_cards + 1, len(starts), len(dealer.standings)))
    start, hand, chance = np.arange(len(starts)), starts, np.ones(len(starts))
    for size, (standing, draws, _) in enumerate(by_size, start=face_up):
        ends = ~draws[hand] | (in_step(rules) or size == most_cards)
        np.add.at(endings[size], (start[ends], standing[hand[ends]]), chance[ends])
        on = draws[hand] & (chance > NEGLIGIBLE)
        cells = start[on, None] * width + dealer.after[hand[on]]
        chances = np.bincount(cells.ravel(), np.outer(chance[on], dealer.chances).ravel())
        start, hand = np.divmod(chances.nonzero()[0], width)
        chance = chances[chances > 0].astype(float)
        stopping.check()
    return endings


def _merged(endings: Floats) -> tuple[Floats, Ints]:
    """The different rows, and each row's place among them. If they are many, nearly equal ones count as equal."""
    for step in (NEGLIGIBLE, 0.01, 0.03, 0.1):
        _, first, place = np.unique((endings / step).round(), axis=0, return_index=True, return_inverse=True)
        if len(first) <= MOST_OUTLOOKS:
            break
    return endings[first], place.ravel()


class Plan:
    """Best play for an endless deck. Clues that tell the same of the dealer share one `outlook[clue]`."""

    def __init__(self, tables: Tables) -> None:
        self.rules = rules = tables.rules
        self.clues = tables.clues
        self._longest = hands.longest_hand(rules, PLAYER)
        # From this size on, a hand's size no longer matters.
        self._last = self._longest if in_step(rules) else min(max(hands.named_sizes(rules)) + 1, self._longest)
        dealer = Outlines(rules, DEALER, most=MOST_HANDS)
        self._endings, self.outlook = self._outlooks(dealer)
        self._payoffs = cache(partial(_payoffs, rules, list(dealer.standings)))
        self._player = Outlines(rules, PLAYER, most=min(MOST_HANDS, MOST_SITUATIONS // self._endings.shape[2]))
        self._hitting = self._worth_of_hitting()
        self.forgets = dealer.forgets or self._player.forgets

    def _outlooks(self, dealer: Outlines) -> tuple[Floats, Ints]:
        """`endings[size, standing, outlook]`, with a single size but under lockstep, and each clue's outlook."""
        clues = self.clues
        shown = np.zeros(len(clues.shown), int)
        for ranks in zip(*clues.shown, strict=True):
            shown = dealer.after[shown, [dealer.kind_of[rank] for rank in ranks]]
        starts, start = np.unique(shown, return_inverse=True)
        endings = _dealer_endings(dealer, starts, clues.face_up, hands.longest_hand(self.rules, DEALER))
        if in_step(self.rules):
            return endings.transpose(0, 2, 1), start
        endings = endings[clues.counts.start :] if waits(self.rules, PLAYER) else endings.sum(axis=0)[None]
        chances = endings.sum(axis=2)
        possible = chances > 0
        outlook = np.zeros(possible.shape, int)  # a clue that is too rare to weigh shares the first
        different, outlook[possible] = _merged(endings[possible] / chances[possible, None])
        return different.T[None], outlook.T[start].ravel()

    def _worth_of_hitting(self) -> Floats:
        """`hitting[size, hand, outlook]`, with best play afterwards."""
        player = self._player
        by_size = list(player.by_size(range(self._last + 1)))
        payoffs = np.array([self._payoffs(standing) for standing in player.standings])
        hitting = np.zeros((self._last + 1, len(player.numbers), self._endings.shape[2]))
        worth = hitting[-1].copy()
        for size in reversed(range(self.rules.opening_cards, self._last + 1)):
            standing, may, must = by_size[size]
            standing_pays = (payoffs @ self._endings_at(size))[standing]
            if size == self._last:
                worth = standing_pays
            # The last size stands for all longer hands too, and so leads to itself until nothing changes.
            for _ in range(self._longest + 1 if size == self._last else 1):
                kinds = zip(player.chances, player.after[may].T, strict=True)
                hitting[size, may] = sum(chance * worth[bigger] for chance, bigger in kinds)
                hits = must[:, None] | (may[:, None] & (hitting[size] > standing_pays))
                before, worth = worth, np.where(hits, hitting[size], standing_pays)
                stopping.check()
                if np.abs(worth - before).max() < NEGLIGIBLE:
                    break
        return hitting

    def _endings_at(self, size: int) -> Floats:
        endings: Floats = self._endings[min(size, len(self._endings) - 1)]
        return endings

    def hits(self, hand: hands.Hand) -> Bools:
        """Whether to hit a hand that has a choice, for each outlook."""
        size, sums = min(hand.size, self._last), self._player.outline(hand)
        standing_pays = self._payoffs(judging.standing(self.rules, hand, PLAYER)) @ self._endings_at(size)
        hits: Bools = self._hitting[size, self._player.numbers[sums]] > standing_pays + NEGLIGIBLE
        return hits


def _payoffs(rules: Rules, dealers: list[judging.Standing], player: judging.Standing) -> Floats:
    stopping.check()
    return np.array([judging.verdict(rules, player, dealer).payoff for dealer in dealers])
