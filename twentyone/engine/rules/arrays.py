"""The rules' answers as arrays, so that NumPy can look them up for many hands at once.

Nothing here knows a rule. Each table asks the rules layer about a hand the first time that the hand comes up.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement, permutations
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.rules import Rules, hands, judging
from twentyone.engine.rules.cards import RANK_NUMBER, RANKS
from twentyone.engine.rules.pack import ranks_in_pack

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
State = TypeVar("State", bound=Hashable)
Answer = TypeVar("Answer")

MOST_REMEMBERED = 16_384  # answers to each question
WIDTH = 16  # a row of a table has room for "no card" and the fourteen ranks


class Remembered:
    """The rules' answers about one hand at a time, for those who play round after round."""

    def __init__(self, rules: Rules) -> None:
        def kept(question: Callable[..., Answer]) -> Callable[..., Answer]:
            return lru_cache(MOST_REMEMBERED)(partial(question, rules))

        self.rules = rules
        self.add, self.dealer_wants_card = kept(hands.add), kept(hands.dealer_wants_card)
        self.can_hit, self.must_hit = kept(hands.can_hit), kept(hands.must_hit)
        self.standing, self.verdict = kept(judging.standing), kept(judging.verdict)

    def __reduce__(self) -> tuple[Callable[[Rules], "Remembered"], tuple[Rules]]:
        return remembered, (self.rules,)


@lru_cache(maxsize=8)
def remembered(rules: Rules) -> Remembered:
    return Remembered(rules)


class Steps(Generic[State]):
    """Numbered states, and the state that each rank leads to from each. State 0 is the empty hand."""

    def __init__(self, start: State, follow: Callable[[State, str], State]) -> None:
        self.states: list[State] = []
        self._follow = follow
        self._numbers: dict[State, int] = {}
        self._next = np.empty(0, np.int32)
        self._lock = threading.Lock()
        self._numbered([start])

    def step(self, states: Ints, ranks: Ints) -> Ints:
        """Each state after one more card. Rank 0, no card, leaves it as it is."""
        cells = states * WIDTH
        cells += ranks
        after: Ints = self._next.take(cells, mode="clip")
        if after.min(initial=0) < 0:
            with self._lock:
                new = np.unique(cells[after < 0])
                numbers = self._after(*np.divmod(new, WIDTH))
                self._next[new] = numbers
            after = self._next.take(cells)
        return after

    def _after(self, states: Ints, ranks: Ints) -> Ints:
        steps = zip(states.tolist(), ranks.tolist(), strict=True)
        return self._numbered([self._follow(self.states[state], RANKS[rank - 1]) for state, rank in steps])

    def _numbered(self, states: Sequence[State]) -> Ints:
        if new := [state for state in dict.fromkeys(states) if state not in self._numbers]:
            numbers = range(len(self.states), len(self.states) + len(new))
            self._next = grown(self._next, numbers.stop * WIDTH, -1)
            self._next[numbers.start * WIDTH : numbers.stop * WIDTH : WIDTH] = numbers
            self._note(numbers, new)
            self.states += new
            self._numbers.update(zip(new, numbers, strict=True))
        return np.array([self._numbers[state] for state in states])

    def _note(self, numbers: range, states: Sequence[State]) -> None:
        """Record whatever else is to be looked up about some new states."""


def grown(array: NDArray[Any], size: int, fill: float) -> NDArray[Any]:
    """The array itself if it has `size` rows already, or else a copy with room to spare."""
    if len(array) >= size:
        return array
    room = np.full((max(size - len(array), len(array) // 2), *array.shape[1:]), fill, array.dtype)
    return np.concatenate([array, room])


class HandTable(Steps[hands.Hand]):
    """One side's hands, with an array for each thing that the rules say of them.

    Hands with the same `look` have one total, are alike soft or hard, and leave the same moves open.
    """

    def __init__(self, rules: Rules, dealer: bool) -> None:
        self.rules, self.dealer = rules, dealer
        self.standings: list[judging.Standing] = []
        self.size, self.standing, self.look, self._sums = (np.empty(0, np.int32) for _ in range(4))
        self.draws, self.must_draw, self.has_choice = (np.empty(0, bool) for _ in range(3))
        self.total = np.empty(0)
        self._standings: dict[judging.Standing, int] = {}
        self._looks: dict[Hashable, int] = {}
        # Long hands come in many sizes. What a card does to the sums, and most of the facts, are the same at each.
        self._sizeless = _sizeless_hands(rules, dealer and bool(rules.dealer_values))
        self._facts_of, self._named_sizes = cache(self._facts), hands.named_sizes(rules)
        super().__init__(hands.Hand(), partial(hands.add, rules, dealer=dealer))

    def _after(self, states: Ints, ranks: Ints) -> Ints:
        sums = self._sizeless.step(self._sums[states], ranks)
        keys, each = np.unique(sums.astype(np.int64) << 16 | self.size[states] + 1, return_inverse=True)
        after: Ints = self._numbered(
            [_resized(self._sizeless.states[key >> 16], key & 0xFFFF) for key in keys.tolist()]
        )
        return after.take(each)

    def _note(self, numbers: range, states: Sequence[hands.Hand]) -> None:
        sizes = [hand.size for hand in states]
        like = {size: min(size, max(named for named in self._named_sizes if named <= size) + 1) for size in {*sizes}}
        facts = [self._facts_of(like[hand.size], hand[1:]) for hand in states]
        for name, values in zip(_COLUMNS, [sizes, *zip(*facts, strict=True)], strict=True):
            column = grown(getattr(self, name), numbers.stop, 0)
            column[numbers.start : numbers.stop] = values
            setattr(self, name, column)

    def _facts(self, size: int, sums: tuple[Any, ...]) -> tuple[float, ...]:
        rules, hand = self.rules, hands.Hand(size, *sums)
        standing = judging.standing(rules, hand, self.dealer)
        if standing not in self._standings:
            self.standings.append(standing)
            self._standings[standing] = len(self.standings) - 1
        if size < rules.opening_cards:
            may = must = True
        elif self.dealer:
            may = must = hands.dealer_wants_card(rules, hand)
        else:
            may, must = hands.can_hit(rules, hand), hands.must_hit(rules, hand)
        look = self._looks.setdefault((standing.total, hand.soft, may, must), len(self._looks))
        number = self._sizeless._numbers[0, *sums]  # type: ignore[index]
        return number, standing.total, self._standings[standing], look, may, must, may and not must


_COLUMNS = ("size", "_sums", "total", "standing", "look", "draws", "must_draw", "has_choice")


def _resized(hand: hands.Hand, size: int) -> hands.Hand:
    return hands.Hand._make((size, *hand[1:]))


@lru_cache(maxsize=8)
def _sizeless_hands(rules: Rules, dealer: bool) -> Steps[hands.Hand]:
    return Steps(hands.Hand(), lambda hand, rank: _resized(hands.add(rules, hand, rank, dealer), 0))


_in_use = WeakValueDictionary[tuple[Rules, bool], HandTable]()
_making = threading.Lock()


@lru_cache(maxsize=32)
def hand_table(rules: Rules, dealer: bool) -> HandTable:
    """One side's table. States are numbered as they come up, so while anyone holds a table there is no second one."""
    with _making:
        return _in_use.get((rules, dealer)) or _in_use.setdefault((rules, dealer), HandTable(rules, dealer))


class DealerClues:
    """Everything that the player may see of the dealer's hand, numbered.

    A clue is the face-up ranks and, where the dealer draws first, how many cards it took. Under the other orders that
    number follows from the player's own hand, and tells nothing.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.shown = list(combinations_with_replacement(ranks_in_pack(rules), rules.dealer_shows))
        most = hands.longest_hand(rules, dealer=True) if rules.order == "dealer_first" else rules.opening_cards
        self.counts = range(rules.opening_cards, most + 1)
        self._index = {shown: index for index, shown in enumerate(self.shown)}
        # Face-up ranks, as dealt, are the digits of a number. Every order of the same ranks has the same first clue.
        self.by_digits = np.zeros(WIDTH**rules.dealer_shows, np.int32)
        digits = np.array([[RANK_NUMBER[rank] for rank in shown] for shown in self.shown], int)
        for order in permutations(WIDTH ** np.arange(rules.dealer_shows)):
            self.by_digits[digits @ np.array(order, int)] = np.arange(len(self.shown)) * len(self.counts)

    def __len__(self) -> int:
        return len(self.shown) * len(self.counts)

    def number(self, shown: tuple[str, ...], count: int) -> int:
        return self._index[shown] * len(self.counts) + (self.counts.index(count) if len(self.counts) > 1 else 0)

    def seen(self, number: int, player_size: int) -> tuple[tuple[str, ...], int]:
        """The face-up ranks and the dealer's number of cards."""
        shown, count = divmod(number, len(self.counts))
        return self.shown[shown], player_size if self.rules.order == "lockstep" else self.counts[count]


dealer_clues = lru_cache(maxsize=8)(DealerClues)
