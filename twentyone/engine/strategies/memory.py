"""A strategy that may have a memory, or randomness of its own, is asked just as a loop over `Game` would ask it.

It plays a trial of real rounds, in order, with no other question in between. If it ever gives two answers to what it
read, it has a memory, and must go on so. If not, a table of its answers may take its place.
"""

from collections.abc import Callable
from functools import cache

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.rules import Rules, hands
from twentyone.engine.rules.arrays import Floats, remembered
from twentyone.engine.rules.cards import RANKS
from twentyone.engine.strategies.asking import Answers
from twentyone.engine.strategies.simple import Strategy, ask
from twentyone.engine.strategies.view import View, view_of
from twentyone.helpers import stopping

TRIAL = 20_480  # rounds; a whole number of a shuffle's batches
MOST_VIEWS = 100_000  # that are kept for the next time they come up
_EMPTY = hands.Hand()


class InOrder:
    """Plays the player's turn, in one round after another."""

    def __init__(self, rules: Rules, strategy: Strategy, has_memory: bool = False) -> None:
        self.rules, self.answers = rules, Answers(strategy)
        self.has_memory, self.played = has_memory, 0
        self._views: dict[object, tuple[View, float]] = {}  # each with the answer that it should get
        self._says = remembered(rules)

    def play(self, decks: Decks) -> list[int]:
        """How many cards the player ends with, from each deck."""
        ranks, coins = cache(lambda depth: decks.ranks(depth).tobytes()), cache(decks.coins)
        self.played += decks.count
        return [self._turn(row, ranks, coins) for row in range(decks.count)]

    def _turn(self, row: int, ranks: Callable[[int], bytes], coins: Callable[[int], Floats]) -> int:
        stopping.check()
        rules, says, depth = self.rules, self._says, 2 * self.rules.opening_cards
        cards, theirs = ([RANKS[ranks(each)[row] - 1] for each in range(first, depth, 2)] for first in (0, 1))
        hand = dealer = _EMPTY
        for ours, its in zip(cards, theirs, strict=True):
            hand, dealer = says.add(hand, ours, False), says.add(dealer, its, True)
        while rules.order == "dealer_first" and says.dealer_wants_card(dealer):
            dealer = says.add(dealer, RANKS[ranks(depth)[row] - 1], True)
            depth += 1
        shown = tuple(theirs[: rules.dealer_shows])
        while says.can_hit(hand):
            chance = 1 if says.must_hit(hand) else self._ask(hand, cards, shown, dealer_count=depth - hand.size)
            if chance == 0 or (chance < 1 and coins(depth)[row] >= chance):
                break
            cards.append(RANKS[ranks(depth)[row] - 1])
            hand = says.add(hand, cards[-1], False)
            depth += 2 if rules.order == "lockstep" else 1
        return hand.size

    def _ask(self, hand: hands.Hand, cards: list[str], shown: tuple[str, ...], dealer_count: int) -> float:
        """Ask exactly once, and note whether the answer agrees with the earlier ones."""
        key = tuple(sorted(cards)), shown, dealer_count
        if key not in self._views:
            if len(self._views) >= MOST_VIEWS:
                self._views.clear()
            view = view_of(self.rules, hand, cards, shown, dealer_count)
            if (usual := self.answers.recall(view)) is None:
                self._views[key] = view, self.answers.learn(view)
                return self._views[key][1]
            self._views[key] = view, usual
        view, usual = self._views[key]
        chance = ask(self.answers.strategy, view)
        self.has_memory |= chance != usual
        return chance


def shows_a_memory(rules: Rules, strategy: Strategy) -> bool:
    """A trial by itself, for the solver, which has no rounds of its own to play."""
    trial = InOrder(rules, strategy)
    trial.play(Decks(rules, 0, range(TRIAL)))
    return trial.has_memory or trial.answers.have_changed()
