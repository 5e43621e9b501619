"""Solving the rules in the background, so that the game goes on meanwhile."""

import threading
from collections.abc import Callable

from twentyone.engine.exact import solve
from twentyone.engine.rules import Rules

AT_ONCE = 2  # a solve cannot be stopped, so one slow one must not hold up the next


class Solver:
    """Finds the edge of best play for the rules that were last asked for, and calls `on_done` when it has it."""

    def __init__(self, on_done: Callable[[], None]) -> None:
        self._on_done = on_done
        self._edges: dict[Rules, float] = {}
        self._failures: dict[Rules, Exception] = {}
        self._threads: dict[Rules, threading.Thread] = {}
        self._wanted: Rules | None = None
        self._lock, self._room = threading.Lock(), threading.Semaphore(AT_ONCE)

    def edge(self, rules: Rules) -> float | None:
        """None until the rules are solved."""
        return self._edges.get(rules)

    def failure(self, rules: Rules) -> Exception | None:
        """Why the rules will never be solved."""
        return self._failures.get(rules)

    def ask(self, rules: Rules) -> None:
        with self._lock:
            self._wanted = rules
            if rules not in self._threads:
                self._threads[rules] = threading.Thread(target=self._solve, args=[rules], daemon=True)
                self._threads[rules].start()

    def wait(self, seconds: float | None = None) -> None:
        """Return when the last rules asked for are solved and shown, or after so many seconds."""
        if self._wanted is not None:
            self._threads[self._wanted].join(seconds)

    def _solve(self, rules: Rules) -> None:
        with self._room:
            with self._lock:
                if rules != self._wanted:  # edited again while these waited their turn
                    del self._threads[rules]
                    return
            try:
                self._edges[rules] = solve(rules, progress=False).edge
            except Exception as failure:
                self._failures[rules] = failure.with_traceback(None)  # a traceback would keep the large arrays alive
        self._on_done()
