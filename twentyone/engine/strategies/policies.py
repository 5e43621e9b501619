"""A strategy for many hands at once: its answers as a table, filled in as the hands come up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import Bools, Floats, Ints, Steps, dealer_clues, grown, hand_table
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.engine.strategies.asking import Answers, HasMemory
from twentyone.engine.strategies.memory import shows_a_memory
from twentyone.engine.strategies.plain import is_plain
from twentyone.engine.strategies.simple import CountsCards, Strategy
from twentyone.engine.strategies.view import View, view_of
from twentyone.helpers import stopping
from twentyone.helpers.progress import Progress

MOST_CELLS = 4_000_000  # a larger table is not kept, and its answers are looked up one by one
MOST_HANDS = 200_000  # of those told apart by their ranks
BATCH = 2_000  # views that exist at one time
_UNKNOWN = -1.0


@dataclass
class Choices:
    """Many players' situations, an entry of each array for each."""

    hands: Ints  # states of the player's HandTable
    cards: Ints | None  # a number for the ranks held, if the policy reads them
    clues: Ints | None  # what is seen of the dealer, if the policy reads it
    live: Bools  # false where the turn is over, and the answer will not be used
    views: Callable[[Ints], list[View]]  # the full views of some entries


class Policy(Protocol):
    reads_cards: bool
    reads_dealer: bool
    tosses_coins: bool  # some chance is neither 0 nor 1

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        """The numbers for the ranks held, after one more card. An empty hand is 0."""

    def chances(self, choices: Choices) -> Floats | Bools:
        """The chance of hitting in each situation, forced moves included."""


class ReadsMore(Exception):
    """The strategy read something that the table did not tell apart. The table is now finer: start again."""


class Tabulated:
    """The policy of any function. It starts by supposing that only the total matters, and learns otherwise.

    A function that may have a memory first plays a trial, unless it was `tried` before.
    """

    def __init__(
        self, rules: Rules, strategy: Strategy, tick: Progress = lambda done: None, tried: bool = False
    ) -> None:
        self.rules = rules
        self.reads_cards = self.reads_dealer = self.tosses_coins = self._reads_size = False
        self.answers = Answers(strategy)
        self._hands = hand_table(rules, dealer=False)  # held, since the answers are kept under its states
        self._tick, self._tried, self._trusted = tick, tried, is_plain(strategy)
        self._forget()

    def _forget(self) -> None:
        self._cards = Steps[tuple[str, ...]]((), lambda cards, rank: ranks_in_order((*cards, rank)))
        self._table = np.full(1, _UNKNOWN)

    def trim(self) -> None:
        """Between blocks of rounds, keep memory bounded."""
        if len(self._cards.states) > MOST_HANDS:
            self._forget()

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return self._cards.step(cards, ranks)

    def chances(self, choices: Choices) -> Floats:
        cells = choices.cards
        if cells is None:
            cells = choices.hands if self._reads_size else self._hands.look.take(choices.hands, mode="clip")
        if choices.clues is not None:
            cells = cells.astype(np.int64) * len(dealer_clues(self.rules)) + choices.clues
        chances: Floats = self._table.take(cells, mode="clip")  # the last cell is always unknown
        if chances.min(initial=0) < 0 and len(unknown := ((chances < 0) & choices.live).nonzero()[0]):
            new, first, each = np.unique(cells[unknown], return_index=True, return_inverse=True)
            answers = self._ask(choices, unknown[first])
            chances[unknown] = answers[each]
            kept = new < MOST_CELLS
            self._table = grown(self._table, new[kept].max(initial=0) + 2, _UNKNOWN)
            self._table[new[kept]] = answers[kept]
        return chances

    def _ask(self, choices: Choices, entries: Ints) -> Floats:
        if not (self._trusted or self._tried) and shows_a_memory(self.rules, self.answers.strategy):
            raise HasMemory
        self._tried = True
        answers, free = _forced_moves(self.rules, choices.hands[entries])
        for start in range(0, len(free), BATCH):
            batch = free[start : start + BATCH]
            answers[batch] = list(map(self.answers.chance, choices.views(entries[batch])))
            if not self._trusted and self.answers.have_changed():
                raise HasMemory
            self._check_reads()
            self._tick(len(batch))
            stopping.check()
        self.tosses_coins |= bool(((answers > 0) & (answers < 1)).any())
        return answers

    def _check_reads(self) -> None:
        read = self.answers.ever_read
        cards = "cards" in read and not isinstance(self.answers.strategy, CountsCards)
        dealer = ("dealer_cards" in read and self.rules.dealer_shows > 0) or (
            "dealer_count" in read and self.rules.order == "dealer_first"
        )
        size = "dealer_count" in read and self.rules.order == "lockstep"  # the dealer has as many cards as the player
        size |= "cards" in read and not cards
        if (cards, dealer, size) != (self.reads_cards, self.reads_dealer, self._reads_size):
            self.reads_cards, self.reads_dealer, self._reads_size = cards, dealer, size
            self._forget()
            raise ReadsMore


class KnownAnswers:
    """What a tabulated function that does not read `cards` has answered so far. It is never asked again.

    After each call of `chances`, `unsure` marks the situations that it had no plain answer for.
    """

    reads_cards = tosses_coins = False

    def __init__(self, policy: Tabulated) -> None:
        self._rules, self._answers, self.reads_dealer = policy.rules, policy.answers, policy.reads_dealer
        self.unsure: Bools | None = None

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return cards

    def chances(self, choices: Choices) -> Bools:
        rules, clues = self._rules, dealer_clues(self._rules)
        cells = choices.hands.astype(np.int64) * len(clues) + (0 if choices.clues is None else choices.clues)
        cells, each = np.unique(cells[choices.live], return_inverse=True)
        answers, free = _forced_moves(rules, cells // len(clues))
        for place, cell in zip(free, cells[free].tolist(), strict=True):
            hand = hand_table(rules, dealer=False).states[cell // len(clues)]
            chance = self._answers.recall(view_of(rules, hand, (), *clues.seen(cell % len(clues), hand.size)))
            answers[place] = chance if chance in (0, 1) else _UNKNOWN
        chances = np.zeros(len(choices.live))
        chances[choices.live] = answers[each]
        self.unsure = chances < 0
        return chances > 0


class Replayed:
    """The policy for turns that have been played already. A hand's `cards` is how many it has still to take."""

    reads_cards = True
    reads_dealer = tosses_coins = False

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return cards - (ranks > 0)

    def chances(self, choices: Choices) -> Bools:
        assert choices.cards is not None
        return choices.cards > 0


def _forced_moves(rules: Rules, hands: Ints) -> tuple[Floats, Ints]:
    """The chance of hitting where the rules leave no choice, and the entries where they do leave one."""
    table = hand_table(rules, dealer=False)
    return table.must_draw[hands].astype(float), table.has_choice[hands].nonzero()[0]
