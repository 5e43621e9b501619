"""Best play, worked out backwards: from the longest hands, where there is no choice left, to the empty one."""

import re
import threading
from collections import OrderedDict
from typing import TypeAlias

import numpy as np

from twentyone.cards import RANK_NUMBER
from twentyone.checks import brief, name_of
from twentyone.exact.showdowns import EDGE, Showdowns
from twentyone.policies import Choices
from twentyone.rules import Rules
from twentyone.strategies import Strategy, check_strategy, copy_dealer, stand_at
from twentyone.tables import WIDTH, Bools, Floats, Ints
from twentyone.texts import errors
from twentyone.views import View, in_words

WORTH_HITTING = 1e-12  # a smaller gain is rounding error, and best play stands
CACHE_BYTES = 300_000_000
CACHE_ENTRIES = 64


class Solution:
    """One set of rules, solved. It is also the `Policy` by which the simulator plays `best`.

    `gain[hand, sight]` is how much more edge hitting has than standing, and `hits[hand, sight]` is the move.
    """

    reads_cards = reads_dealer = True
    tosses_coins = False

    def __init__(self, rules: Rules, progress: bool | None) -> None:
        self.showdowns = showdowns = Showdowns(rules, progress)
        hands = showdowns.hands
        self.gain = np.zeros(showdowns.mass.shape)
        self.hits = np.zeros((len(hands) + 1, len(showdowns.sights)), bool)  # the last row is for unlisted hands
        value = showdowns.worth[:, EDGE].copy()
        for level in reversed(hands.levels):
            hit, mass = self.after_hit(value, level), showdowns.mass[level]
            np.divide(hit - value[level], mass, out=self.gain[level], where=mass > 0)
            may, must = (column[hands.state[level], None] for column in (hands.table.draws, hands.table.must_draw))
            self.hits[level] = must | (may & (self.gain[level] >= WORTH_HITTING))
            np.copyto(value[level], hit, where=self.hits[level])

        self._next = np.full((len(hands) + 1, WIDTH), len(hands), np.int32)
        self._next[:, 0] = np.arange(len(hands) + 1)
        for rank, kind in hands.kinds.of.items():
            self._next[:-1, RANK_NUMBER[rank]] = hands.child[:, kind] % (len(hands) + 1)
        self.nbytes = showdowns.worth.nbytes + 2 * self.gain.nbytes + 4 * self._next.nbytes

    def after_hit(self, value: Floats, level: slice) -> Floats:
        """For each hand of a level, the sum of the values of the hands that one more card makes."""
        total = np.zeros_like(value[level])
        for _, these, children in self.showdowns.hands.draws(level):
            total[these] += value[children]
        return total

    def place_of(self, view: View) -> tuple[int, int]:
        """The hand and the sight of a view in which the player can hit."""
        if not view.can_hit:
            raise ValueError(errors.ROUND_IS_OVER())
        try:
            place = (
                self.showdowns.hands.find(view.cards),
                self.showdowns.sights.number(view.dealer_cards, view.dealer_count),
            )
        except (KeyError, ValueError):
            place = -1, 0
        if place[0] < 0 or self.showdowns.mass[place] <= 0:
            raise ValueError(errors.IMPOSSIBLE_VIEW(hand=in_words(view)))
        return place

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return self._next.take(cards * WIDTH + ranks, mode="clip")

    def chances(self, choices: Choices) -> Bools:
        assert choices.cards is not None and choices.sights is not None
        return self.hits.take(choices.cards * self.hits.shape[1] + choices.sights, mode="clip")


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

_NAMED: dict[str, Strategy] = {"best": best, "copy_dealer": copy_dealer}


def as_strategy(strategy: StrategyLike) -> Strategy:
    """Check a strategy. For the kit's own, the name that a study writes in its table will do."""
    if isinstance(strategy, str):
        if match := re.fullmatch(r"stand_at\((\d+)\)", strategy):
            return stand_at(int(match[1]))
        if strategy not in _NAMED:
            raise TypeError(errors.NOT_A_STRATEGY(given=brief(strategy)))
        return _NAMED[strategy]
    check_strategy(strategy)
    return strategy


def strategy_name(strategy: Strategy) -> str:
    """A strategy's name. A user's own function never passes for one of the kit's."""
    name = name_of(strategy)
    return f"{strategy.__module__}.{name}" if _NAMED.get(name, strategy) is not strategy else name
