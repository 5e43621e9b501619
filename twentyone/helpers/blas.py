"""Keeping NumPy's matrix products on one thread while the solver works.

The solver's products are small and many. On a machine that is busy, or in a pool of processes, threads spend far longer
waiting for each other than they save.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_lock = threading.Lock()
_limits: list[Any] = []  # one for each solve under way


@contextmanager
def one_thread() -> Iterator[None]:
    """The setting belongs to the whole process, so the last solve to finish puts back what the first one found."""
    with _lock:
        _limits.append(_controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _lock:
            _limits.pop().restore_original_limits()
