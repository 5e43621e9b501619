"""A widget's long work. Only its latest job is done: a new one drops the one before it."""

import sys
from math import inf

import ipywidgets as widgets

from twentyone.helpers.jobs import Job
from twentyone.texts import explorer as say
from twentyone.widgets.parts import Button, box, close_all, show


class Scheduler:
    """Works in a thread. Its `widget` must be among the parts of the widget that it serves."""

    patience = inf  # the most seconds that one step should take

    def __init__(self) -> None:
        self.job = Job(lambda: False)
        self.widget = box("scheduler")
        show(self.widget, False)

    def start(self, job: Job) -> None:
        before, self.job = self.job, job.start(after=self.job)
        before.drop()

    def close(self) -> None:
        self.job.drop()


class InTurns(Scheduler):
    """Works without threads, in short turns, each of them in reply to a message from the page.

    After a turn it changes a hidden number, which the page copies into another. That copy is the next message, and it
    waits behind the user's clicks. A button sends one too, for a page that does not copy.
    """

    patience = 5.0
    TURN = 0.3  # seconds after which no further step is begun

    def __init__(self) -> None:
        super().__init__()
        self.call, self.echo = widgets.IntText(), widgets.IntText()
        self.button = Button(say.GO_ON(), self._take_turn, self.patience)
        self._link = widgets.jsdlink((self.call, "value"), (self.echo, "value"))
        self.widget.children = [self.call, self.echo, self.button]
        show(self.call, False)
        show(self.echo, False)
        self.echo.observe(lambda _: self._take_turn(self.TURN), "value")

    def start(self, job: Job) -> None:
        self.job = job
        self._take_turn(0)

    def close(self) -> None:
        super().close()
        close_all(self._link)

    def _take_turn(self, seconds: float) -> None:
        self.job.wait(seconds=seconds)
        show(self.widget, self.job.unfinished)
        if self.job.unfinished:
            self.call.value += 1


def scheduler_here() -> Scheduler:
    """Pyodide has no threads, and Colab does not show what a thread draws."""
    return InTurns() if sys.platform == "emscripten" or "google.colab" in sys.modules else Scheduler()
