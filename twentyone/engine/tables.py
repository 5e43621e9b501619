"""Hands and observations as numbered states, so that NumPy can take the next card for many rounds at once.

If the hand 5 + 4 is state 12 and the hand 5 + 4 + 8 is state 40, then the table has 40 in row 12, at rank 8. Nothing
here knows a rule: a table asks `rules/` about a hand the first time that the hand comes up, and keeps the answers.

An *observation* is what one side sees of the other: its face-up ranks, and how many cards it holds.
"""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations_with_replacement, permutations
from typing import Any, Generic, Self, TypeVar

import numpy as np

from twentyone.engine.rules import hands, judging, turns
from twentyone.engine.rules.cards import RANK_NUMBER, RANKS, WIDTH, ranks_in_order, ranks_in_pack
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.engine.views import view_of
from twentyone.helpers.arrays import Ints, distinct, grown

State = TypeVar("State", bound=Hashable)


class Steps(Generic[State]):
    """States, numbered from 0 as they come up, and the state that each rank leads to from each."""

    def __init__(self, start: State, follow: Callable[[State, str], State]) -> None:
        self.states: list[State] = []
        self._follow = follow
        self._numbers: dict[State, int] = {}
        self._next = np.empty(0, np.int32)  # a row of WIDTH for each state, with -1 for what is not yet known
        self._lock = threading.RLock()
        self.numbered([start])

    def step(self, states: Ints, ranks: Ints, held: int = 0) -> Ints:
        """Each state after one more card. Rank 0, no card, leaves it as it is."""
        cells = states * WIDTH
        cells += ranks
        after: Ints = self._next.take(cells, mode="wrap")  # the fastest mode
        if after.min(initial=0) < 0:
            with self._lock:
                new = np.unique(cells[after < 0])
                numbers = self._after(*np.divmod(new, WIDTH))
                self._next[new] = numbers
            after = self._next.take(cells)
        return after

    def after(self, ranks: Ints) -> Ints:
        """The state that each column of ranks leads to from the start."""
        states: Ints = np.zeros(ranks.shape[1], np.int32)
        for row in ranks:
            states = self.step(states, row)
        return states

    def numbered(self, states: Sequence[State]) -> Ints:
        with self._lock:
            if new := [state for state in dict.fromkeys(states) if state not in self._numbers]:
                numbers = range(len(self.states), len(self.states) + len(new))
                self._next = grown(self._next, numbers.stop * WIDTH, -1)
                self._next[numbers.start * WIDTH : numbers.stop * WIDTH : WIDTH] = numbers
                self._note(numbers, new)
                self.states += new
                self._numbers.update(zip(new, numbers, strict=True))
        return np.array([self._numbers[state] for state in states], np.int32)

    def _after(self, states: Ints, ranks: Ints) -> Ints:
        steps = zip(states.tolist(), ranks.tolist(), strict=True)
        return self.numbered([self._follow(self.states[state], RANKS[rank - 1]) for state, rank in steps])

    def _note(self, numbers: range, states: Sequence[State]) -> None:
        """Record whatever else is to be looked up about some new states."""


Answer = TypeVar("Answer")

Counts = Counter[judging.Score]

MOST_REMEMBERED = 16_384  # answers to each question


class HandTable(Steps[tuple[int, int]]):
    """One side's hands, with an array for each thing that the rules say of them.

    Long hands come in many sizes, and a card does the same to the sums at each. So a hand's state is its number among
    the `sizeless` hands, and its size. Hands with the same `look` have one total, are alike soft or hard, and leave
    the same moves open.
    """

    _COLUMNS = ("_sums", "size", "total", "lowest", "final", "look", "can_hit", "must_hit", "below_stop")

    def __init__(self, rules: Rules, side: Side, sizeless: Steps[Hand]) -> None:
        self.rules, self.side, self._sizeless = rules, side, sizeless
        self.finals: list[judging.FinalHand] = []
        self._sums, self.size, self.final, self.look = np.empty((4, 0), np.int32)
        self.can_hit, self.must_hit, self.below_stop = np.empty((3, 0), bool)
        self.total, self.lowest = np.empty((2, 0))
        self._finals: dict[judging.FinalHand, int] = {}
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
        final = judging.final_hand(rules, hand, side)
        if final not in self._finals:
            self._finals[final] = len(self.finals)
            self.finals.append(final)
        can, must = hands.can_hit(rules, hand, side), hands.must_hit(rules, hand, side)
        look = self._looks.setdefault((final.total, hand.soft, can, must), len(self._looks))
        return final.total, hand.lowest, self._finals[final], look, can, must, hands.below_stop(rules, hand)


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
        self.final_hand, self.verdict = kept(judging.final_hand), kept(judging.verdict)
        self.view = kept(view_of)
        ours = sizeless(PLAYER)
        theirs = sizeless(DEALER) if rules.dealer_values else ours
        self.hands = HandTable(rules, PLAYER, ours), HandTable(rules, DEALER, theirs)
        self.scores: list[judging.Score] = []  # the different ways in which rounds have ended so far
        self._places = np.empty((0, 0), np.intp)  # in that list, for each pair of final hands, or -1 until it comes up
        self._lock = threading.Lock()

    @cached_property
    def observations(self) -> "ListedObservations":
        return ListedObservations(self.rules, self.dealer_chooses)

    def score(self, player: Ints, dealer: Ints) -> Ints:
        """For each pair of finished hands, its place in `scores`."""
        ours, theirs = self.hands
        with self._lock:
            (rows, columns), shape = self._places.shape, (len(ours.finals), len(theirs.finals))
            if (rows, columns) != shape:
                self._places = np.pad(self._places, [(0, shape[0] - rows), (0, shape[1] - columns)], constant_values=-1)
            cells = ours.final.take(player, mode="clip") * shape[1]
            cells += theirs.final.take(dealer, mode="clip")
            places = self._places.take(cells, mode="clip")
            if places.min(initial=0) >= 0:
                return places
            for row, column in zip(*np.divmod(np.unique(cells[places < 0]), shape[1]), strict=True):
                if (new := judging.score(self.rules, ours.finals[row], theirs.finals[column])) not in self.scores:
                    self.scores.append(new)
                self._places[row, column] = self.scores.index(new)
            return self._places.take(cells, mode="clip")

    def counted(self, places: Ints) -> Counts:
        """How often each score is among some places in `scores`."""
        small = places.astype(np.uint8)  # with so few scores, this is four times as fast as np.bincount
        return +Counts({score: int(np.count_nonzero(small == place)) for place, score in enumerate(self.scores[:])})

    def __reduce__(self) -> tuple[Any, ...]:
        return tables_of, (self.rules, self.dealer_chooses)


_kept = lru_cache(maxsize=16)(Tables)


def tables_of(rules: Rules, dealer_chooses: bool = False) -> Tables:
    return _kept(rules, dealer_chooses)


class ListedObservations:
    """All that the player may see of the dealer, listed beforehand, so that NumPy alone can number it.

    Each is some face-up ranks and, if the player goes second, how many cards the dealer took. Otherwise that number
    follows from the player's own hand, and tells nothing.
    """

    def __init__(self, rules: Fields, dealer_chooses: bool) -> None:
        self.rules, self.face_up = rules, int(turns.face_up(rules, DEALER).stop)
        self.shown = list(combinations_with_replacement(ranks_in_pack(rules), self.face_up))
        most = hands.longest_hand(rules, DEALER, dealer_chooses) if turns.waits(rules, PLAYER) else rules.opening_cards
        self.counts = range(rules.opening_cards, most + 1)
        self._index = {shown: index for index, shown in enumerate(self.shown)}
        # Face-up ranks, as dealt, are the digits of a number. Every order of them gets the same number.
        self._by_digits = np.zeros(WIDTH**self.face_up, np.int32)
        digits = np.array([[RANK_NUMBER[rank] for rank in shown] for shown in self.shown], int)
        for order in permutations(WIDTH ** np.arange(self.face_up)):
            self._by_digits[digits @ np.array(order, int)] = np.arange(len(self.shown)) * len(self.counts)

    def __len__(self) -> int:
        return len(self.shown) * len(self.counts)

    def number(self, shown: Iterable[str], count: int) -> int:
        first = self._index[ranks_in_order(shown)] * len(self.counts)
        return first + (self.counts.index(count) if len(self.counts) > 1 else 0)

    @property
    def numbering(self) -> Self:
        """In the solver's tables each observation has a column, as with `ObservationColumns`."""
        return self

    def column(self, numbers: Ints) -> Ints:
        return numbers

    def seen(self, number: int, own_size: int) -> tuple[tuple[str, ...], int]:
        """The face-up ranks and the number of cards."""
        shown, count = divmod(number, len(self.counts))
        return self.shown[shown], own_size if turns.in_step(self.rules) else self.counts[count]

    def step(self, observations: Ints, ranks: Ints, held: int) -> Ints:
        """The observations once a dealer who `held` so many, or more than the opening cards, has taken a rank, or 0."""
        if held >= self.rules.opening_cards:
            return observations + (ranks > 0) if len(self.counts) > 1 else observations
        if held >= self.face_up:
            return observations
        digits = observations * WIDTH + ranks
        return self._by_digits.take(digits) if held + 1 == self.face_up else digits


class Observations(Steps[tuple[int, tuple[str, ...]]]):
    """Either side's observations, numbered as they come up, since a dealer's can be too many to list.

    A face-up rank is taken for what it is `called`, or overlooked if nothing is.
    """

    def __init__(self, rules: Fields, side: Side, called: Mapping[str, str]) -> None:
        self._held = range(hands.FOR_EVER if turns.waits(rules, side) else rules.opening_cards)
        self._face_up, self._called = self._held[turns.face_up(rules, side.other)] if called else (), called
        super().__init__((0, ()), self._see)

    def __len__(self) -> int:
        return len(self.states)

    def number(self, shown: Iterable[str], count: int) -> int:
        shown = ranks_in_order(self._called[rank] for rank in shown) if self._called else ()
        return int(self.numbered([(count, shown)])[0])

    def _see(self, obs: tuple[int, tuple[str, ...]], rank: str) -> tuple[int, tuple[str, ...]]:
        count, shown = obs
        if count in self._face_up:
            shown = ranks_in_order((*shown, self._called[rank]))
        return count + (count in self._held), shown
