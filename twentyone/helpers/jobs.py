"""Long work beside a widget or a room, which can be dropped when it is no longer wanted."""

import threading
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Self, TypeVar

from twentyone.helpers import stopping
from twentyone.texts import language_of, speaking

T = TypeVar("T")


class Job:
    """`step` does a piece of the work, and returns whether there is more. `then` is called after each piece.

    The steps are taken by whoever waits for the job, unless it is started in a thread. An error ends it, as `failure`.
    """

    def __init__(self, step: Callable[[], bool], then: Callable[[], None] = lambda: None) -> None:
        self._step, self._then, self._language = step, then, language_of()
        self._thread: threading.Thread | None = None
        self.unfinished = True
        self.failure: Exception | None = None

    def start(self, after: "Job | None" = None) -> Self:
        """Work in a thread, once another job has ended."""

        def work() -> None:
            if after:
                after.wait()
            while self.unfinished:
                self._take_step()

        self._thread = threading.Thread(target=work, name="twentyone")
        self._thread.start()
        return self

    def wait(self, until: Callable[[], bool] = lambda: False, seconds: float = inf) -> None:
        """Return when the job has ended, or `until()` is true, or after about so many seconds."""
        deadline = monotonic() + seconds
        while (self._thread.is_alive() if self._thread else self.unfinished) and not until():
            if self._thread:
                self._thread.join(0.05)  # briefly, since Windows cannot interrupt a wait
            else:
                self._take_step()
            if monotonic() >= deadline:
                return

    def drop(self) -> None:
        self.unfinished = False

    def _take_step(self) -> None:
        try:
            with speaking(self._language), stopping.stop_when(self._unwanted):
                stopping.check()
                if not self._step():
                    self.unfinished = False
        except stopping.Stopped:
            self.unfinished = False
            return
        except Exception as failure:
            self.failure = failure.with_traceback(None)  # a traceback would keep the large arrays alive
            self.unfinished = False
        self._then()

    def _unwanted(self) -> bool:
        """It was dropped, or the program has ended."""
        return not (self.unfinished and threading.main_thread().is_alive())


def in_time(seconds: float, work: Callable[[], T]) -> T | None:
    """What some work returns, or None if it takes too long."""
    deadline = monotonic() + seconds
    try:
        with stopping.stop_when(lambda: monotonic() > deadline):
            return work()
    except stopping.Stopped:
        stopping.check()  # it may have been dropped, and not late
        return None
