"""A strategy for many hands at once: its answers as a table, filled in as the hands come up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import Bools, Floats, Ints, Steps, dealer_clues, grown, hand_table
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.engine.strategies.asking import Answers
from twentyone.engine.strategies.simple import Strategy, ask
from twentyone.engine.strategies.view import View, view_of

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
    """The policy of any function. It starts by supposing that only the total matters, and learns otherwise."""

    def __init__(self, rules: Rules, strategy: Strategy, tick: Callable[[int], object] = lambda views: None) -> None:
        self.rules = rules
        self.reads_cards = self.reads_dealer = self.tosses_coins = False
        self.answers = Answers(strategy)
        self._hands = hand_table(rules, dealer=False)  # held, since the answers are kept under its states
        self._tick = tick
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
        cells = choices.hands if choices.cards is None else choices.cards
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
        answers, free = _forced_moves(self.rules, choices.hands[entries])
        for start in range(0, len(free), BATCH):
            batch = free[start : start + BATCH]
            answers[batch] = self.answers.chances(choices.views(entries[batch]))
            self._check_reads()
            self._tick(len(batch))
        self.tosses_coins |= bool(((answers > 0) & (answers < 1)).any())
        return answers

    def _check_reads(self) -> None:
        read = self.answers.ever_read
        cards = "cards" in read
        dealer = ("dealer_cards" in read and self.rules.dealer_shows > 0) or (
            "dealer_count" in read and self.rules.order == "dealer_first"
        )
        if (cards, dealer) != (self.reads_cards, self.reads_dealer):
            self.reads_cards, self.reads_dealer = cards, dealer
            self._forget()
            raise ReadsMore


class Recalled:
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


class AskedEveryTime:
    """The policy of a function that has randomness of its own."""

    reads_cards = reads_dealer = False
    tosses_coins = True

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self._rules, self._strategy = rules, strategy

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return cards

    def chances(self, choices: Choices) -> Floats:
        chances, free = _forced_moves(self._rules, choices.hands)
        free = free[choices.live[free]]
        chances[free] = [ask(self._strategy, view) for view in choices.views(free)]
        return chances


def _forced_moves(rules: Rules, hands: Ints) -> tuple[Floats, Ints]:
    """The chance of hitting where the rules leave no choice, and the entries where they do leave one."""
    table = hand_table(rules, dealer=False)
    return table.must_draw[hands].astype(float), table.has_choice[hands].nonzero()[0]
