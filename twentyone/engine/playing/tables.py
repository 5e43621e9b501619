"""The rules' answers, kept for looking up: one at a time, or by NumPy for many hands at once.

Nothing here knows a rule. A table asks the rules about a hand the first time that the hand comes up.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from twentyone.engine.model import Rules
from twentyone.engine.playing.clues import Clues
from twentyone.engine.playing.steps import Steps
from twentyone.engine.playing.view import view_of
from twentyone.engine.rules import hands, judging
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.helpers.arrays import Ints, distinct, grown

Answer = TypeVar("Answer")

MOST_REMEMBERED = 16_384  # answers to each question


class HandTable(Steps[tuple[int, int]]):
    """One side's hands, with an array for each thing that the rules say of them.

    Long hands come in many sizes, and a card does the same to the sums at each. So a hand's state is its number among
    the `sizeless` hands, and its size. Hands with the same `look` have one total, are alike soft or hard, and leave
    the same moves open.
    """

    _COLUMNS = ("_sums", "size", "total", "standing", "look", "can_hit", "must_hit", "below_stop")

    def __init__(self, rules: Rules, side: Side, sizeless: Steps[Hand]) -> None:
        self.rules, self.side, self._sizeless = rules, side, sizeless
        self.standings: list[judging.Standing] = []
        self._sums, self.size, self.standing, self.look = np.empty((4, 0), np.int32)
        self.can_hit, self.must_hit, self.below_stop = np.empty((3, 0), bool)
        self.total = np.empty(0)
        self._standings: dict[judging.Standing, int] = {}
        self._looks: dict[Hashable, int] = {}
        self._facts, self._like = cache(self._ask_the_rules), cache(partial(hands.smallest_like, rules))
        super().__init__((0, 0), lambda state, rank: state)

    def hand(self, state: int) -> Hand:
        sums, size = self.states[state]
        return self._sizeless.states[sums].of_size(size)

    def states_of(self, some: Sequence[Hand]) -> Ints:
        sums = self._sizeless.numbered([hand.of_size(0) for hand in some])
        return self.numbered(list(zip(sums.tolist(), (hand.size for hand in some), strict=True)))

    def _after(self, states: Ints, ranks: Ints) -> Ints:
        sums, sizes = self._sizeless.step(self._sums[states], ranks), self.size[states] + 1
        first, which = distinct(sums, sizes)
        return self.numbered(list(zip(sums[first].tolist(), sizes[first].tolist(), strict=True)))[which]

    def _note(self, numbers: range, states: Sequence[tuple[int, int]]) -> None:
        rows = [(sums, size, *self._facts(sums, self._like(size))) for sums, size in states]
        for name, values in zip(self._COLUMNS, zip(*rows, strict=True), strict=True):
            column = grown(getattr(self, name), numbers.stop, 0)
            column[numbers.start : numbers.stop] = values
            setattr(self, name, column)

    def _ask_the_rules(self, sums: int, size: int) -> tuple[float, ...]:
        rules, side, hand = self.rules, self.side, self._sizeless.states[sums].of_size(size)
        standing = judging.standing(rules, hand, side)
        if standing not in self._standings:
            self._standings[standing] = len(self.standings)
            self.standings.append(standing)
        can, must = hands.can_hit(rules, hand, side), hands.must_hit(rules, hand, side)
        look = self._looks.setdefault((standing.total, hand.soft, can, must), len(self._looks))
        return standing.total, self._standings[standing], look, can, must, hands.below_stop(rules, hand)


class Tables:
    """All that is kept about one set of rules.

    Numbers are given out as hands and scores come up, so they mean nothing to any other `Tables`. Whoever keeps such
    numbers keeps their tables too, and hands them on.
    """

    def __init__(self, rules: Rules, dealer_chooses: bool) -> None:
        def kept(question: Callable[..., Answer]) -> Callable[..., Answer]:
            return lru_cache(MOST_REMEMBERED)(partial(question, rules))

        def sizeless(side: Side) -> Steps[Hand]:
            return Steps(Hand(), lambda hand, rank: hands.add(rules, hand, rank, side).of_size(0))

        self.rules, self.dealer_chooses = rules, dealer_chooses
        self.add, self.below_stop = kept(hands.add), kept(hands.below_stop)
        self.can_hit, self.must_hit = kept(hands.can_hit), kept(hands.must_hit)
        self.standing, self.verdict = kept(judging.standing), kept(judging.verdict)
        self.view = kept(view_of)
        ours = sizeless(PLAYER)
        theirs = sizeless(DEALER) if rules.dealer_values else ours
        self.hands = HandTable(rules, PLAYER, ours), HandTable(rules, DEALER, theirs)
        self.scores: list[judging.Score] = []  # the different ways in which rounds have ended so far
        self._places = np.empty((0, 0), np.intp)  # in that list, for each pair of standings, or -1 until it comes up
        self._lock = threading.Lock()

    @cached_property
    def clues(self) -> Clues:
        return Clues(self.rules, self.dealer_chooses)

    def score(self, player: Ints, dealer: Ints) -> Ints:
        """For each pair of finished hands, its place in `scores`."""
        ours, theirs = self.hands
        with self._lock:
            (rows, columns), shape = self._places.shape, (len(ours.standings), len(theirs.standings))
            if (rows, columns) != shape:
                self._places = np.pad(self._places, [(0, shape[0] - rows), (0, shape[1] - columns)], constant_values=-1)
            cells = ours.standing.take(player, mode="clip") * shape[1]
            cells += theirs.standing.take(dealer, mode="clip")
            places = self._places.take(cells, mode="clip")
            if places.min(initial=0) >= 0:
                return places
            for row, column in zip(*np.divmod(np.unique(cells[places < 0]), shape[1]), strict=True):
                if (new := judging.score(self.rules, ours.standings[row], theirs.standings[column])) not in self.scores:
                    self.scores.append(new)
                self._places[row, column] = self.scores.index(new)
            return self._places.take(cells, mode="clip")

    def __reduce__(self) -> tuple[Any, ...]:
        return tables_of, (self.rules, self.dealer_chooses)


_kept = lru_cache(maxsize=16)(Tables)


def tables_of(rules: Rules, dealer_chooses: bool = False) -> Tables:
    return _kept(rules, dealer_chooses)
