"""Finding out whether a strategy has a memory, or randomness of its own, without disturbing it.

A table asks about each situation once, and in an order of its own. That is right only for a strategy that is not
changed by being asked. So a copy is asked, and watched. If the copy does change it may still be a mere cache: then it
changes no further when it is asked everything again, and a fresh copy gives the same answers. Anything else, and
whatever cannot be copied, has to be asked as a loop over `Game` would ask it.
"""

import pickle
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property, partial
from hashlib import sha256
from itertools import cycle, islice, takewhile
from typing import Any, TypeAlias, TypeVar

import numpy as np

from twentyone.engine.deck import FROM_THE_SYSTEM
from twentyone.engine.views import AnyView, Strategy, ask
from twentyone.helpers.checks import name_of
from twentyone.helpers.snapshots import OutOfReach, Snapshot
from twentyone.helpers.stopping import Stopped
from twentyone.texts import errors, listed

T = TypeVar("T")

MOST_ASKED_AGAIN = 20_000
REPEATS = 5_000  # of the questions, where a library might bring randomness in; that shows only in answers that disagree
MOST_COPIES = 128  # fresh ones, for a cache
SPARE_TIME = 0.04  # seconds, for the repeats or the copies

Question: TypeAlias = tuple[AnyView, float]  # and its answer


class HasMemory(ValueError):
    """A strategy's answers may depend on what it was asked before."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return errors.MEMORY_UNSOLVABLE(name=self.name, cause=self.cause)


class Disturbed(ValueError):
    """The copy has changed something that it shares with the strategy, so no figure can be trusted."""


class Asker:
    """Asks a strategy that is declared to have no memory."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.name = strategy, name_of(strategy)

    def ask(self, view: AnyView) -> float:
        return ask(self.strategy, view)

    def watching(self, views: Sequence[AnyView]) -> AbstractContextManager[None]:
        """To stand around the asking of some views."""
        return nullcontext()

    def confirm(self, questions: Sequence[Question], known: bool = False) -> None:
        """Raise `HasMemory`, unless the strategy would give these answers in any order. They may be `known` already."""

    def fingerprint(self) -> object:
        """Something that is equal only for strategies that must answer alike, or None."""


class MemoryCheck(Asker):
    """Asks a copy of a strategy in its place."""

    def __init__(self, strategy: Strategy) -> None:
        super().__init__(strategy)
        self._start = self._copying(Snapshot, strategy)
        self._changed: Snapshot | None = None
        self._asked, self._next_look = 0, 0.0

    @cached_property
    def _copy(self) -> Strategy:
        copied: Strategy = self._copying(self._start.copy)
        self._at_first = self._copying(Snapshot, copied)
        return copied

    def fingerprint(self) -> object:
        return None if self._start.uses_libraries else (sha256(self._start.data).digest(), self._start.shared)

    def ask(self, view: AnyView) -> float:
        """The copy's answer. A fault of the strategy's own is raised by the strategy itself."""
        try:
            chance = self._copying(ask, self._copy, view)
        except (Stopped, HasMemory):
            raise
        except Exception:
            if not self._look():
                ask(self.strategy, view)
            raise self._doubt() from None
        self._asked += 1
        if self._next_look <= self._asked <= MOST_ASKED_AGAIN:  # a change may be undone again, so look now and then
            self._look()
            self._next_look = self._asked * (1.1 + len(self._start.data) / 100_000)
        return chance

    @contextmanager
    def watching(self, views: Sequence[AnyView]) -> Iterator[None]:
        """What the copy shares cannot be put back, except for Python's and NumPy's own generators."""
        generators, held = _generators(), self._start.held()
        try:
            yield
        finally:
            for thing, before, now in zip(self._start.shared, held, self._start.held(), strict=False):
                if now != before:
                    raise Disturbed(errors.DISTURBED(name=self.name, what=self._start.name_of(thing))) from None
        if self._start.uses_libraries and _generators() != generators and self._draws(views):
            random.setstate(generators[0])
            np.random.set_state(pickle.loads(generators[1]))  # noqa: NPY002
            raise HasMemory(self.name, errors.DRAWS_NUMBERS())

    def confirm(self, questions: Sequence[Question], known: bool = False) -> None:
        if not questions or (not self._look() and known):
            return
        questions, deadline = questions[:MOST_ASKED_AGAIN][::-1], time.perf_counter() + SPARE_TIME
        with self.watching([]):
            if self._changed:
                settled, copies, fresh = self._copying(Snapshot, self._copy), min(MOST_COPIES, len(questions)), None
                for start in range(copies):
                    in_time = start < 2 or time.perf_counter() < deadline
                    fresh = self._start.copy() if in_time else fresh
                    self._ask_again(fresh, questions[start::copies])
                    self._ask_again(self._copy, questions[start::copies])
                    if (in_time or start == copies - 1) and Snapshot(self._copy).data != settled.data:
                        raise self._doubt()
            if self._start.uses_libraries:
                repeats = takewhile(lambda _: time.perf_counter() < deadline, islice(cycle(questions), REPEATS))
                self._ask_again(self._copy, repeats)
            self._ask_again(self.strategy, questions[::-1])  # which fills its own cache, and prints what it prints

    def _ask_again(self, strategy: Any, questions: Iterable[Question]) -> None:
        try:
            same = all(ask(strategy, view) == chance for view, chance in questions)
        except Stopped:
            raise
        except Exception:  # it answered these before, so it relies on what came before them
            same = False
        if not same:
            raise self._doubt()

    def _look(self) -> bool:
        """Whether the copy has changed, now or at an earlier look."""
        if not self._changed and (now := self._copying(Snapshot, self._copy)).data != self._at_first.data:
            self._changed = now
        return bool(self._changed)

    def _doubt(self) -> HasMemory:
        if not self._changed:
            return HasMemory(self.name, errors.TWO_ANSWERS())
        changes = self._changed.changes_since(self._at_first)[-3:]
        return HasMemory(self.name, errors.CHANGES(what=listed(changes) or errors.ITS_STATE))

    def _copying(self, work: Callable[..., T], *given: Any) -> T:
        try:
            return work(*given)
        except OutOfReach as what:
            raise HasMemory(self.name, errors.CANNOT_COPY(what=what)) from None

    def _draws(self, views: Sequence[AnyView]) -> bool:
        """Whether the generators move each time that it is asked about some view, and then lie still for as long.

        Another thread may be drawing from them, even in step with the questions, but it does not stop when they do.
        """
        for view in views:
            start = time.perf_counter()
            if all(_moved_by(partial(self.ask, view)) for _ in range(12)):
                rest = partial(time.sleep, max((time.perf_counter() - start) / 12, 0.01))
                return not any(_moved_by(rest) for _ in range(12))
        return False


def _moved_by(action: Callable[[], object]) -> bool:
    before = _generators()
    action()
    return _generators() != before


def _generators() -> tuple[tuple[object, ...], bytes, list[int]]:
    return random.getstate(), pickle.dumps(np.random.get_state(legacy=False)), [*FROM_THE_SYSTEM]  # noqa: NPY002
