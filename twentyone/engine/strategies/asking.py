"""Asking a strategy as seldom as possible, without ever freezing an answer that could change.

The strategy is handed a view that notes which attributes it reads. A function that read only `total` must give the
same answer to every view with that total, unless it has randomness of its own. That is found by asking again, and by
watching the random generators. Nothing here outlives one call of `simulate` or `solve`, so an edited function is
never answered for by its old self.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from twentyone.engine.dealing.randomness import watch_generators
from twentyone.engine.strategies.simple import Strategy, ask
from twentyone.engine.strategies.view import ATTRIBUTES, View

MOST_ANSWERS = 300_000  # beyond this they are forgotten, so that memory stays bounded
CLOSELY_CHECKED = 500  # this many first answers are asked for again and again; later ones, once more
REPEATS = 24


class OwnRandomness(Exception):
    """The strategy does not always give the same answer to the same view."""


class Answers:
    """One strategy's answers under one set of rules, each kept under the attributes that were read to give it."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.ever_read: set[str] = set()
        self._known: dict[frozenset[str], tuple[Callable[[View], Any], dict[Any, float]]] = {}
        self._asked = 0
        self._generators = watch_generators(strategy)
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

    def chances(self, views: Sequence[View]) -> list[float]:
        """The chance of hitting in each view."""
        before = self._generators()
        chances = [self._chance(view) for view in views]
        if self._generators() != before:
            for view in views:  # another thread may have drawn the number, so make sure
                if self._draws(view) and self._draws(view):
                    raise OwnRandomness
        return chances

    def _draws(self, view: View) -> bool:
        before = self._generators()
        ask(self.strategy, view)
        return self._generators() != before

    def recall(self, view: View) -> float | None:
        """The answer to a view, if it follows from those given so far."""
        for key_of, answers in self._known.values():
            if (chance := answers.get(key_of(view))) is not None:
                return chance
        return None

    def _chance(self, view: View) -> float:
        if (chance := self.recall(view)) is not None:
            return chance
        watched = self._watched(**{name: getattr(view, name) for name in ATTRIBUTES})
        self._read.clear()
        chance = ask(self.strategy, watched)
        for _ in range(REPEATS if self._asked < CLOSELY_CHECKED else 1):
            if ask(self.strategy, watched) != chance:
                raise OwnRandomness

        self._asked += 1
        if self._asked % MOST_ANSWERS == 0:
            self._known.clear()
        read = frozenset(self._read.intersection(ATTRIBUTES) - {"rules"})
        self.ever_read |= read
        if read not in self._known:
            self._known[read] = attrgetter("can_hit", *read), {}
        key_of, answers = self._known[read]
        answers[key_of(view)] = chance
        return chance
