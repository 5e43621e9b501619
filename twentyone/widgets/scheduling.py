"""Long work beside a live widget. Only the latest work is done: a new request drops the one before it.

Work is a `Step`: a function that does one piece of it, draws what it found, and returns whether there is more.
"""

import sys
import threading
import time
from collections.abc import Callable
from math import inf
from typing import Any, Protocol, TypeAlias

import ipywidgets as widgets

from twentyone.helpers.stopping import Stopped, stop_when
from twentyone.texts import explorer as say
from twentyone.widgets.parts import box, close_all, show

Step: TypeAlias = Callable[[], bool | None]


class Scheduler(Protocol):
    widget: Any  # it must be among the parts of the widget that is served
    patience: float  # the most seconds that one step should take

    def start(self, step: Step) -> None:
        """Drop the work in hand, and take this step again and again until it is done."""

    def wait(self, until: Callable[[], bool] = lambda: False, seconds: float = inf) -> None:
        """Return when the work is done, or `until()` is true, or after about so many seconds."""

    def close(self) -> None:
        """Drop the work in hand."""


def scheduler_here() -> Scheduler:
    """Pyodide has no threads, and Colab does not show what a thread draws."""
    return InTurns() if sys.platform == "emscripten" or "google.colab" in sys.modules else InThread()


def _program_ended() -> bool:
    return not threading.main_thread().is_alive()


class InThread:
    """Works in one thread, which lives only while there is work."""

    patience = inf

    def __init__(self) -> None:
        self.widget = box("scheduler")
        show(self.widget, False)
        self._news = threading.Condition()
        self._step: Step | None = None
        self._request = 0
        self._working = False

    def start(self, step: Step | None) -> None:
        with self._news:
            self._step, self._request = step, self._request + 1
            if step and not self._working:
                threading.Thread(target=self._work, name="twentyone").start()
                self._working = True

    def wait(self, until: Callable[[], bool] = lambda: False, seconds: float = inf) -> None:
        deadline = time.monotonic() + seconds
        with self._news:
            while self._working and not until() and time.monotonic() < deadline:
                self._news.wait(0.1)  # briefly, since Windows cannot interrupt a wait

    def close(self) -> None:
        self.start(None)

    def _work(self) -> None:
        done = None  # the last request that needs no more steps
        while True:
            with self._news:
                self._news.notify_all()
                step, request = self._step, self._request
                if step is None or request == done or _program_ended():
                    self._step, self._working = None, False
                    return
            if not self._take(step, request):
                done = request

    def _take(self, step: Step, request: int) -> bool:
        try:
            with stop_when(lambda: request != self._request or _program_ended()):
                return bool(step())
        except Stopped:
            return False
        except Exception:  # a step should show its own errors, but one that does not must not end the thread
            sys.excepthook(*sys.exc_info())
            return False


class InTurns:
    """Works without threads, in short turns, each of them in reply to a message from the page.

    After a turn it changes a hidden number, which the page copies into another. That copy is the next message, and it
    waits behind the user's clicks. A button sends one too, for a page that does not copy.
    """

    patience = 5.0
    TURN = 0.3  # seconds after which no further step is begun

    def __init__(self) -> None:
        self._step: Step | None = None
        self.call, self.echo, self.button = (
            widgets.IntText(),
            widgets.IntText(),
            widgets.Button(description=say.GO_ON()),
        )
        self._link = widgets.jsdlink((self.call, "value"), (self.echo, "value"))
        self.widget = box("scheduler", self.call, self.echo, self.button)
        for part in (self.call, self.echo, self.widget):
            show(part, False)
        self.echo.observe(lambda _: self.wait(seconds=self.TURN), "value")
        self.button.on_click(lambda _: self.wait(seconds=self.patience))

    def start(self, step: Step) -> None:
        self._step = step
        self.wait(seconds=0)

    def wait(self, until: Callable[[], bool] = lambda: False, seconds: float = inf) -> None:
        deadline = time.monotonic() + seconds
        while self._step and not until():
            if not self._step():
                self._step = None
            if time.monotonic() >= deadline:
                break
        show(self.widget, self._step is not None)
        self.call.value += self._step is not None

    def close(self) -> None:
        self._step = None
        close_all(self._link)
