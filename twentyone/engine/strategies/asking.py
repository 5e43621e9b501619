"""Asking a strategy as seldom as possible.

The strategy is handed a view that notes which attributes it reads. A function that read only `total` must give the
same answer to every view with that total, unless it has a memory (see `memory.py`). Nothing here outlives one call of
`simulate` or `solve`, so an edited function is never answered for by its old self.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from twentyone.engine.strategies.simple import Strategy, ask
from twentyone.engine.strategies.view import ATTRIBUTES, View

MOST_ANSWERS = 300_000  # beyond this they are forgotten, so that memory stays bounded
MOST_QUESTIONS = 5_000  # that are kept whole, to be asked again
ASKED_AGAIN = 100  # of those, at one time


class HasMemory(Exception):
    """The strategy does not always give one answer to one view. A random generator of its own is a memory too."""


class Answers:
    """One strategy's answers under one set of rules, each kept under the attributes that were read to give it."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.ever_read: set[str] = set()
        self._known: dict[frozenset[str], tuple[Callable[[View], Any], dict[Any, float]]] = {}
        self._questions: list[tuple[View, float]] = []
        self._read = read = set[str]()

        class Watched(View):
            __slots__ = ()

            def __getattribute__(self, name: str) -> Any:
                read.add(name)
                return object.__getattribute__(self, name)

            def __reduce__(self) -> tuple[Callable[[], View], tuple[()]]:
                """A copy is a plain view, and making one reads everything."""
                return partial(View, **{name: getattr(self, name) for name in ATTRIBUTES}), ()

        self._watched = Watched

    def chance(self, view: View) -> float:
        """The chance of hitting. A new question is asked twice."""
        if (known := self.recall(view)) is not None:
            return known
        if (chance := self.learn(view)) != ask(self.strategy, view):
            raise HasMemory
        return chance

    def recall(self, view: View) -> float | None:
        """The answer to a view, if it follows from those given so far."""
        for key_of, answers in self._known.values():
            if (chance := answers.get(key_of(view))) is not None:
                return chance
        return None

    def learn(self, view: View) -> float:
        """Ask once, and keep the answer."""
        watched = self._watched(**{name: getattr(view, name) for name in ATTRIBUTES})
        self._read.clear()
        chance = ask(self.strategy, watched)
        read = frozenset(self._read.intersection(ATTRIBUTES) - {"rules"})
        self.ever_read |= read
        if read not in self._known or len(self._known[read][1]) >= MOST_ANSWERS:
            self._known[read] = attrgetter("can_hit", *read), {}
        key_of, answers = self._known[read]
        answers[key_of(view)] = chance
        if len(self._questions) < MOST_QUESTIONS:
            self._questions.append((view, chance))
        return chance

    def have_changed(self) -> bool:
        """Whether the strategy now says something else to some earlier questions, asked in reverse order."""
        some = self._questions[:: -1 - len(self._questions) // ASKED_AGAIN]
        try:
            return any(ask(self.strategy, view) != chance for view, chance in some)
        except Exception:  # it answered these before, so it relies on what came before them
            return True
