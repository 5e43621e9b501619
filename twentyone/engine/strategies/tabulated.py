"""A user's strategy as a table of its answers, filled in as the hands come up.

The strategy is handed a view that notes which attributes it reads. A function that read only `total` must give the
same answer to every view with that total, unless it has a memory (see `memory.py`). So it is asked as seldom as
possible. Nothing here outlives one call, so an edited function is never answered for by its old self.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from twentyone.engine.playing.policies import UNKNOWN, Choices, Policy, ReadsMore
from twentyone.engine.playing.tables import Steps, Tables
from twentyone.engine.playing.view import ATTRIBUTES, View
from twentyone.engine.rules import turns
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.engine.rules.turns import PLAYER
from twentyone.engine.strategies.memory import Understudy
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Floats, Ints, grown
from twentyone.helpers.progress import Progress

MOST_CELLS = 4_000_000  # a larger table is not kept, and its answers are looked up one by one
MOST_HANDS = 200_000  # of those told apart by their ranks
MOST_ANSWERS = 300_000  # beyond this they are forgotten, so that memory stays bounded
BATCH = 2_000  # views that exist at one time


class CountsCards:
    """Marks a strategy that uses `view.cards` only for the `Hand` that they come to."""


class Tabulated(Policy):
    """It starts by supposing that only the total matters, and learns otherwise."""

    def __init__(self, tables: Tables, understudy: Understudy, tick: Progress) -> None:
        self._tables, self._hands, self._understudy, self._tick = tables, tables.hands[PLAYER], understudy, tick
        self.name = understudy.name
        self._read = set[str]()  # by the latest answer
        self._watched = _watched_view(self._read)
        # For each set of attributes, how to take them from a view, and the answers that were given on reading them.
        self._answers: dict[frozenset[str], tuple[Callable[[View], Any], dict[Any, float]]] = {}
        self._reads = False, False, False  # the ranks held, more of the hand than its look, and the clue
        self._start_table()

    def _start_table(self) -> None:
        cards, _, clues = self._reads
        self._held = Steps[tuple[str, ...]]((), lambda held, rank: ranks_in_order((*held, rank)))
        self.cards, self.clues = self._held if cards else None, self._tables.clues if clues else None
        self._table = np.full(1, UNKNOWN)

    def trim(self) -> None:
        """Between blocks of rounds, keep memory bounded."""
        if len(self._held.states) > MOST_HANDS:
            self._start_table()

    def chances(self, choices: Choices) -> Floats:
        cards, whole_hand, _ = self._reads
        cells = choices.cards if cards else choices.hands if whole_hand else self._hands.look.take(choices.hands)
        if self.clues:
            cells = cells.astype(np.int64) * len(self.clues) + choices.clues
        chances: Floats = self._table.take(cells, mode="clip")  # the last cell is always unknown
        if chances.min(initial=0) < 0 and len(unknown := ((chances < 0) & choices.live).nonzero()[0]):
            new, first, each = np.unique(cells[unknown], return_index=True, return_inverse=True)
            answers = self._find(choices, unknown[first])
            chances[unknown] = answers[each]
            kept = new < MOST_CELLS
            self._table = grown(self._table, new[kept].max(initial=0) + 2, UNKNOWN)
            self._table[new[kept]] = answers[kept]
        return chances

    def _find(self, choices: Choices, entries: Ints) -> Floats:
        hands = choices.hands[entries]
        answers = np.where(self._hands.must_hit[hands], 1, np.where(self._hands.can_hit[hands], UNKNOWN, 0))
        free = (answers == UNKNOWN).nonzero()[0]
        for start in range(0, len(free) if choices.views else 0, BATCH):
            batch = free[start : start + BATCH]
            answers[batch] = self._understudy.through(choices.views(entries[batch]), self._answer)  # type: ignore[misc]
            self._check_reads()
            self._tick(len(batch))
            stopping.check()
        self.tosses_coins |= bool(((answers > 0) & (answers < 1)).any())
        return answers

    def _answer(self, view: View) -> float:
        """The chance of hitting: from the answers given so far, if it follows from them."""
        for key_of, answers in self._answers.values():
            if (chance := answers.get(key_of(view))) is not None:
                return chance
        watched = self._watched(**{name: getattr(view, name) for name in ATTRIBUTES})
        self._read.clear()
        chance = self._understudy.ask(watched, view)
        read = frozenset(self._read.intersection(ATTRIBUTES) - {"rules"})
        if read not in self._answers or len(self._answers[read][1]) >= MOST_ANSWERS:
            self._answers[read] = attrgetter("can_hit", *read), {}
        key_of, answers = self._answers[read]
        answers[key_of(view)] = chance
        self._understudy.note(view, chance)
        return chance

    def _check_reads(self) -> None:
        read, clues = frozenset[str]().union(*self._answers), self._tables.clues
        cards = "cards" in read and not isinstance(self._understudy.strategy, CountsCards)
        # In step, the dealer has as many cards as the player.
        whole_hand = "cards" in read or ("dealer_count" in read and turns.in_step(clues.rules))
        clue = ("dealer_cards" in read and clues.face_up > 0) or ("dealer_count" in read and len(clues.counts) > 1)
        if (cards, whole_hand, clue) != self._reads:
            self._reads = cards, whole_hand, clue
            self._start_table()
            raise ReadsMore


def _watched_view(read: set[str]) -> type[View]:
    class Watched(View):
        __slots__ = ()

        def __getattribute__(self, name: str) -> Any:
            read.add(name)
            return object.__getattribute__(self, name)

        def __reduce__(self) -> tuple[Callable[[], View], tuple[()]]:
            """A copy is a plain view, and making one reads everything."""
            return partial(View, **{name: getattr(self, name) for name in ATTRIBUTES}), ()

    return Watched
