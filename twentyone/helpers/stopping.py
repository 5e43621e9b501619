"""Dropping long work that is no longer wanted, with or without threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_test = ContextVar[Callable[[], bool]]("stop_when", default=lambda: False)


class Stopped(Exception):
    """The work was dropped before it was done."""


@contextmanager
def stop_when(test: Callable[[], bool]) -> Iterator[None]:
    """Within this, long work asks `test` every few hundredths of a second, and raises `Stopped` once it is true."""
    outer = _test.get()
    before = _test.set(lambda: outer() or test())
    try:
        yield
    finally:
        _test.reset(before)


def check() -> None:
    """Long work calls this between its steps."""
    if _test.get()():
        raise Stopped
