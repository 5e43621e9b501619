"""Best play, worked out backwards: from the longest hands, where there is no choice left, to the empty one."""

import re
import threading
from collections import OrderedDict
from typing import TypeAlias

import numpy as np

from twentyone.engine.exact.stand_values import EDGE, StandValues
from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import WIDTH, Bools, Floats, Ints
from twentyone.engine.rules.cards import RANK_NUMBER
from twentyone.engine.strategies.endless import near_best
from twentyone.engine.strategies.policies import Choices
from twentyone.engine.strategies.simple import Strategy, check_strategy, copy_dealer, stand_at
from twentyone.engine.strategies.view import View, in_words
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import errors

WORTH_HITTING = 1e-12  # a smaller gain is rounding error, and best play stands
CACHE_BYTES = 300_000_000
CACHE_ENTRIES = 64


class Solution:
    """One set of rules, solved. It is also the `Policy` by which the simulator plays `best`.

    `gain[hand, clue]` is how much more edge hitting has than standing, and `hits[hand, clue]` is the move.
    """

    reads_cards = reads_dealer = True
    tosses_coins = False

    def __init__(self, rules: Rules, progress: bool | None) -> None:
        self.stand_values = stand_values = StandValues(rules, progress)
        hands = stand_values.hands
        self.gain = np.zeros(stand_values.mass.shape)
        self.hits = np.zeros((len(hands) + 1, len(stand_values.clues)), bool)  # the last row is for unlisted hands
        value = stand_values.worth[:, EDGE].copy()
        for level in reversed(hands.levels):
            hit, mass = self.after_hit(value, level), stand_values.mass[level]
            np.divide(hit - value[level], mass, out=self.gain[level], where=mass > 0)
            may, must = (column[hands.state[level], None] for column in (hands.table.draws, hands.table.must_draw))
            self.hits[level] = must | (may & (self.gain[level] >= WORTH_HITTING))
            np.copyto(value[level], hit, where=self.hits[level])

        self._next = np.full((len(hands) + 1, WIDTH), len(hands), np.int32)
        self._next[:, 0] = np.arange(len(hands) + 1)
        for rank, kind in hands.kinds.of.items():
            self._next[:-1, RANK_NUMBER[rank]] = hands.child[:, kind] % (len(hands) + 1)
        self.nbytes = stand_values.worth.nbytes + 2 * self.gain.nbytes + 4 * self._next.nbytes

    def after_hit(self, value: Floats, level: slice) -> Floats:
        """For each hand of a level, the sum of the values of the hands that one more card makes."""
        total = np.zeros_like(value[level])
        for _, these, children in self.stand_values.hands.draws(level):
            total[these] += value[children]
        return total

    def place_of(self, view: View) -> tuple[int, int]:
        """The hand and the clue of a view in which the player can hit."""
        if not view.can_hit:
            raise ValueError(errors.ROUND_IS_OVER())
        try:
            place = (
                self.stand_values.hands.find(view.cards),
                self.stand_values.clues.number(view.dealer_cards, view.dealer_count),
            )
        except (KeyError, ValueError):
            place = -1, 0
        if place[0] < 0 or self.stand_values.mass[place] <= 0:
            raise ValueError(errors.IMPOSSIBLE_VIEW(hand=in_words(view)))
        return place

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return self._next.take(cards * WIDTH + ranks, mode="clip")

    def chances(self, choices: Choices) -> Bools:
        assert choices.cards is not None and choices.clues is not None
        return self.hits.take(choices.cards * self.hits.shape[1] + choices.clues, mode="clip")


_solved: OrderedDict[Rules, Solution] = OrderedDict()
_lock = threading.Lock()


def solution_of(rules: Rules, progress: bool | None = False) -> Solution:
    """The rules' solution. The latest are kept, as many as fit the cache, and always the last one."""
    with _lock:
        if rules in _solved:
            _solved.move_to_end(rules)
            return _solved[rules]
    solution = Solution(rules, progress)
    with _lock:
        _solved[rules] = solution
        while len(_solved) > 1 and (
            len(_solved) > CACHE_ENTRIES or sum(each.nbytes for each in _solved.values()) > CACHE_BYTES
        ):
            _solved.popitem(last=False)
    return solution


def solution_for(view: View) -> Solution:
    if not isinstance(view, View):
        raise TypeError(errors.NOT_A_VIEW(given=type(view).__name__ if hasattr(view, "view") else brief(view)))
    return solution_of(view.rules)


def best(view: View) -> bool:
    """Best play: hit where that has the higher edge, given all that the view shows."""
    solution = solution_for(view)
    return view.can_hit and bool(solution.hits[solution.place_of(view)])


StrategyLike: TypeAlias = Strategy | str

_NAMED: dict[str, Strategy] = {"best": best, "near_best": near_best, "copy_dealer": copy_dealer}


def as_strategy(strategy: StrategyLike) -> Strategy:
    """Check a strategy. For the kit's own, the name that a study writes in its table will do."""
    if isinstance(strategy, str):
        if match := re.fullmatch(r"stand_at\((\d+\.?\d*)\)", strategy):
            return stand_at(float(match[1]))
        if strategy not in _NAMED:
            raise TypeError(errors.NOT_A_STRATEGY(given=brief(strategy)))
        return _NAMED[strategy]
    check_strategy(strategy)
    return strategy


def strategy_name(strategy: Strategy) -> str:
    """A strategy's name. A user's own function never passes for one of the kit's."""
    name = name_of(strategy)
    return f"{strategy.__module__}.{name}" if _NAMED.get(name, strategy) is not strategy else name
