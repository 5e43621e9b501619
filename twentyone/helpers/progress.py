"""A progress bar that appears only once the work has proved slow."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from twentyone.helpers.checks import FLAG, or_none
from twentyone.texts import Text

PATIENCE = 2.0  # seconds


class Progress:
    """Call it with the amount of work just done."""

    def __init__(self, total: int | None, unit: Text, show: bool | None) -> None:
        self._total, self._unit, self._done = total, unit, 0
        self._due = time.monotonic() + {True: 0.0, None: PATIENCE, False: float("inf")}[show]
        self._bar: Any = None

    def __call__(self, done: int) -> None:
        self._done += done
        if self._bar is not None:
            self._bar.update(done)
        elif time.monotonic() >= self._due:
            from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

            many = self._total is None or self._total >= 10_000
            self._bar = tqdm(total=self._total, initial=self._done, unit=self._unit(), unit_scale=many, leave=False)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress_bar(total: int | None, unit: Text, show: bool | None) -> Iterator[Progress]:
    """`show` is a `progress=` argument: True for a bar at once, False for none, None for one if the work is slow."""
    progress = Progress(total, unit, or_none(FLAG)("progress", show))
    try:
        yield progress
    finally:
        progress.close()


def within(show: bool | None) -> bool | None:
    """The `progress=` for one step of some work: a bar of its own if it proves slow, unless bars are off."""
    return False if show is False else None
