"""A user's strategy as a table of its answers, filled in as the hands come up.

The strategy is handed a view that notes which attributes it reads. A function that read only `total` must give the
same answer to every view with that total, unless it has a memory (see `memory.py`). So it is asked as seldom as
possible: `lambda view: view.total < 15` gives about twenty answers, for any number of rounds. The table lasts for one
call, so an edited function is never answered for by its old self.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Any

import numpy as np

from twentyone.engine.policies import Choices, Policy, ReadsMore
from twentyone.engine.rules import turns
from twentyone.engine.rules.cards import RANKS, ranks_in_order
from twentyone.engine.rules.turns import PLAYER, Side
from twentyone.engine.strategies.memory import MOST_ASKED_AGAIN, Asker, Question
from twentyone.engine.tables import Observations, Steps, Tables
from twentyone.engine.views import ATTRIBUTES, OF_THE_OTHER, VIEWS, AnyView, Strategy, View
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Floats, Ints, grown
from twentyone.helpers.progress import Progress

MOST_CELLS = 4_000_000  # a larger table is not kept, and its answers are looked up one by one
MOST_HANDS = 200_000  # of those told apart by their ranks
MOST_ANSWERS = 300_000  # beyond this they are forgotten, so that memory stays bounded
UNKNOWN = -1.0
VIEWS_AT_ONCE = 2_000  # views that exist at one time


class CountsCards:
    """Marks a strategy that uses `view.cards` only for the `Hand` that they come to."""


@dataclass(eq=False)
class Answers:
    """What a strategy was asked and answered, and the attributes that it read each time. It holds no strategy."""

    questions: list[Question] = field(default_factory=list)
    reads: list[frozenset[str]] = field(default_factory=list)
    fingerprint: object = None


class Tabulated(Policy):
    """It starts by supposing that only the total matters, and learns otherwise."""

    asks = True

    def __init__(self, tables: Tables, side: Side, asker: Asker, tick: Progress, dealer: Strategy | None) -> None:
        self._tables, self._side, self._hands, self._dealer = tables, side, tables.hands[side], dealer
        self.asker, self._tick, self.name, self.given = asker, tick, asker.name, Answers()
        self._read = set[str]()  # by the latest answer
        self._watched = _watched_kind(VIEWS[side], self._read)
        # For each set of attributes, how to take them from a view, and the answers that were given on reading them.
        self._answers: dict[frozenset[str], tuple[Callable[[AnyView], Any], dict[Any, float]]] = {}
        self._reads_size = self._reads_count = False  # of its own hand, and of the other's
        self._start_table()

    def _start_table(self) -> None:
        rules, side = self._tables.rules, self._side
        parts = list(pairwise([0, *turns.cuts(rules, side) * self.reads_shown, None]))

        def held(cards: tuple[str, ...], rank: str) -> tuple[str, ...]:
            cards += (rank,)
            return sum((ranks_in_order(cards[start:stop]) for start, stop in parts), ())

        self._held = Steps[tuple[str, ...]]((), held)
        self.cards = self._held if self.reads_ranks else None
        if self.reads_face_up or self._reads_count:
            called = {rank: rank for rank in RANKS if self.reads_face_up}
            self.observations = self._tables.observations if side == PLAYER else Observations(rules, side, called)
        self._table, self._width = np.full(1, UNKNOWN), len(self.observations) if self.observations else 1

    def trim(self) -> None:
        del self.given.questions[MOST_ASKED_AGAIN:], self.given.reads[MOST_ASKED_AGAIN:]
        if len(self._held.states) > MOST_HANDS or (
            isinstance(self.observations, Observations) and len(self.observations) > MOST_HANDS
        ):
            self._start_table()

    def chances(self, choices: Choices) -> Floats:
        cells = (
            choices.cards if self.cards else choices.hands if self._reads_size else self._hands.look.take(choices.hands)
        )
        if self.observations:
            if len(self.observations) > self._width:
                self._table, self._width = np.full(1, UNKNOWN), 2 * len(self.observations)
            cells = cells.astype(np.int64) * self._width + choices.observations
        chances: Floats = self._table.take(cells, mode="clip")  # the last cell is always unknown
        if chances.min(initial=0) < 0 and len(unknown := ((chances < 0) & choices.live).nonzero()[0]):
            new, first, each = np.unique(cells[unknown], return_index=True, return_inverse=True)
            answers = self._find(choices, unknown[first])
            chances[unknown] = answers[each]
            kept = new < MOST_CELLS
            self._table = grown(self._table, new[kept].max(initial=0) + 2, UNKNOWN)
            self._table[new[kept]] = answers[kept]
            if choices.views is None:
                self.unknown = (chances == UNKNOWN) & choices.live
        return chances

    def _find(self, choices: Choices, entries: Ints) -> Floats:
        hands = choices.hands[entries]
        answers = np.where(self._hands.must_hit[hands], 1, np.where(self._hands.can_hit[hands], UNKNOWN, 0))
        free = (answers == UNKNOWN).nonzero()[0]
        for start in range(0, len(free) if choices.views else 0, VIEWS_AT_ONCE):
            batch = free[start : start + VIEWS_AT_ONCE]
            with self.asker.watching(views := choices.views(entries[batch])):  # type: ignore[misc]
                answers[batch] = [self._answer(view)[0] for view in views]
            self._check_reads()
            self._tick(len(batch))
            stopping.check()
        self.tosses_coins |= bool(((answers > 0) & (answers < 1)).any())
        return answers

    def gives(self, earlier: Answers) -> bool:
        """Whether the strategy would answer every view that those answers stand for as they do."""
        if earlier.fingerprint and earlier.fingerprint == self.asker.fingerprint():
            return True
        asked = zip(earlier.questions, earlier.reads, strict=True)
        with self.asker.watching([view for view, _ in earlier.questions]):
            same = all(self._answer(view) == (chance, read) for (view, chance), read in asked)
        if same:
            self.asker.confirm(self.given.questions, known=True)
        return same and len(earlier.questions) < MOST_ANSWERS

    def _answer(self, view: AnyView) -> tuple[float, frozenset[str]]:
        """The chance of hitting, and the attributes that it depends on. It may follow from earlier answers."""
        for read, (key_of, answers) in self._answers.items():
            if (chance := answers.get(key_of(view))) is not None:
                return chance, read
        if self._dealer is not None and isinstance(view, View):
            view = replace(view, _dealer=self._dealer)
        self._read.clear()
        object.__setattr__(view, "__class__", self._watched)  # for this one question
        try:
            chance = self.asker.ask(view)
        finally:
            object.__setattr__(view, "__class__", VIEWS[self._side])
        read = frozenset(self._read.intersection(ATTRIBUTES[self._side]) - {"rules"})
        if read not in self._answers or len(self._answers[read][1]) >= MOST_ANSWERS:
            self._answers[read] = attrgetter("can_hit", *read), {}
        key_of, answers = self._answers[read]
        answers[key_of(view)] = chance
        if len(self.given.reads) < MOST_ANSWERS:
            self.given.questions.append((view, chance))
            self.given.reads.append(read)
        return chance, read

    def _check_reads(self) -> None:
        rules, side, read = self._tables.rules, self._side, frozenset[str]().union(*self._answers)
        its_cards, its_count = (name in read for name in OF_THE_OTHER[side])
        shown = bool(read & {"shown", "_watched"}) and turns.face_up(rules, side) != slice(0, 0)
        reads = {
            "reads_ranks": shown or ("cards" in read and not isinstance(self.asker.strategy, CountsCards)),
            "reads_shown": shown,
            "reads_face_up": its_cards and turns.is_watched(rules, side.other),
            "_reads_size": "cards" in read or (its_count and turns.in_step(rules)),  # there both hold as many
            "_reads_count": its_count and turns.waits(rules, side),
        }
        if any(getattr(self, name) != value for name, value in reads.items()):
            vars(self).update(reads)
            self._start_table()
            raise ReadsMore


def _watched_kind(plain: type[AnyView], read: set[str]) -> type[AnyView]:
    """A kind of view that notes the attributes that are `read` from it."""

    def note(view: AnyView, name: str) -> Any:
        read.add(name)
        return object.__getattribute__(view, name)

    def copy(view: AnyView) -> tuple[Any, ...]:
        """A copy is a plain view, and making one reads everything."""
        return partial(plain, **{each.name: getattr(view, each.name) for each in fields(plain)}), ()

    return type(plain.__name__, (plain,), {"__slots__": (), "__getattribute__": note, "__reduce__": copy})
