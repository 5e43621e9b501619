"""Finding out whether a strategy has a memory, or randomness of its own, without disturbing it.

A table asks about each situation once, and in an order of its own. That is right only for a strategy that is not
changed by being asked. So a copy is asked, and watched. If the copy does change it may still be a mere cache: then it
changes no further when it is asked everything again, and a fresh copy gives the same answers. Anything else, and
whatever cannot be copied, has to be asked as a loop over `Game` would ask it.
"""

import pickle
import random
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle, islice

import numpy as np

from twentyone.engine.playing.asking import Strategy, ask
from twentyone.engine.playing.view import AnyView
from twentyone.helpers.checks import name_of
from twentyone.helpers.snapshots import OutOfReach, Snapshot
from twentyone.helpers.stopping import Stopped
from twentyone.texts import errors

MOST_KEPT = 20_000  # questions, to be asked again
REPEATS = 5_000  # of those, where a library might bring randomness in; that shows only in answers that disagree
MOST_COPIES = 128  # fresh ones, for a cache, unless they would take more than ...
MOST_BYTES = 2_000_000


class HasMemory(ValueError):
    """A strategy's answers may depend on what it was asked before."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def __str__(self) -> str:
        return errors.MEMORY_UNSOLVABLE(name=self.name)


class Understudy:
    """A copy of a strategy, which is asked in its place. Its answers count only once `confirm` has passed."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.name, self._start = strategy, name_of(strategy), snapshot_of(strategy)
        try:
            self._copy: Strategy = self._start.copy()
        except OutOfReach:
            raise HasMemory(self.name) from None
        self._at_first, self._changed = self._state(), False
        self._questions: list[tuple[AnyView, float]] = []
        self._next_look = 0.0

    def through(self, views: list[AnyView], answer: Callable[[AnyView], float]) -> list[float]:
        """The answers to some views. Python's and NumPy's own generators cannot be copied, so they are watched."""
        before = _generators()
        chances = list(map(answer, views))
        if self._start.shares and _generators() != before and self._draws(views):
            random.setstate(before[0])
            np.random.set_state(pickle.loads(before[1]))  # noqa: NPY002
            raise HasMemory(self.name)
        return chances

    def ask(self, view: AnyView) -> float:
        """The copy's answer. A fault of the strategy's own is raised by the strategy itself."""
        try:
            return ask(self._copy, view)
        except Stopped:
            raise
        except OutOfReach:
            raise HasMemory(self.name) from None
        except Exception:
            self._changed |= self._state() != self._at_first
        if not self._changed:
            ask(self.strategy, view)
        raise HasMemory(self.name)

    def note(self, view: AnyView, chance: float) -> None:
        """Keep an answer, and now and then look for a change. A small strategy is looked at more often."""
        if len(self._questions) < MOST_KEPT:
            self._questions.append((view, chance))
            if not self._changed and len(self._questions) >= self._next_look:
                self._changed = self._state() != self._at_first
                self._next_look = len(self._questions) * (1.1 + len(self._at_first) / 100_000)

    def confirm(self) -> None:
        """Raise `HasMemory`, unless the strategy would have given these answers in any order."""
        questions = self._questions[::-1]
        if self._start.shares:
            self._check(self._copy, islice(cycle(questions), REPEATS))
        if (settled := self._state()) != self._at_first or self._changed:
            copies = min(MOST_COPIES, 2 + MOST_BYTES // len(settled), len(questions))
            for some in (questions[start::copies] for start in range(copies)):
                self._check(self._start.copy(), some)
                self._check(self._copy, some)
                if self._state() != settled:
                    raise HasMemory(self.name)
        self._check(self.strategy, questions)  # which also fills its own cache

    def _check(self, strategy: Strategy, questions: Iterable[tuple[AnyView, float]]) -> None:
        try:
            same = all(ask(strategy, view) == chance for view, chance in questions)
        except Stopped:
            raise
        except Exception:  # it answered these before, so it relies on what came before them
            same = False
        if not same:
            raise HasMemory(self.name)

    def _draws(self, views: list[AnyView]) -> bool:
        """Whether the generators move each time that it is asked about some view, and then lie still for as long.

        Another thread may be drawing from them, even in step with the questions, but it does not stop when they do.
        """
        for view in views:
            start = time.perf_counter()
            if all(_moved_by(partial(self.ask, view)) for _ in range(12)):
                rest = partial(time.sleep, max((time.perf_counter() - start) / 12, 0.01))
                return not any(_moved_by(rest) for _ in range(12))
        return False

    def _state(self) -> bytes:
        return snapshot_of(self._copy).data


def snapshot_of(strategy: Strategy) -> Snapshot:
    try:
        return Snapshot(strategy)
    except OutOfReach:
        raise HasMemory(name_of(strategy)) from None


def _moved_by(action: Callable[[], object]) -> bool:
    before = _generators()
    action()
    return _generators() != before


def _generators() -> tuple[tuple[object, ...], bytes]:
    return random.getstate(), pickle.dumps(np.random.get_state(legacy=False))  # noqa: NPY002
