"""Names for NumPy's arrays, two things that are often done with them, and keeping its products on one thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


def grown(array: NDArray[Any], size: int, fill: float) -> NDArray[Any]:
    """The array itself if it has `size` rows already, or else a copy with room to spare."""
    if len(array) >= size:
        return array
    room = np.full((max(size - len(array), len(array) // 2), *array.shape[1:]), fill, array.dtype)
    return np.concatenate([array, room])


def distinct(*columns: Ints) -> tuple[Ints, Ints]:
    """Where each different row of a table comes first, in sorted order, and which of those each row is."""
    codes, room = np.zeros(len(columns[0]), np.int64), 1  # in a browser, NumPy's own integers have only 32 bits
    for column in columns:
        if room * (size := int(column.max(initial=0)) + 1) >= 2**63:
            codes, room = np.unique(codes, return_inverse=True)[1].astype(np.int64), len(codes)
        codes *= size
        codes += column
        room *= size
    _, first, which = np.unique(codes, return_index=True, return_inverse=True)
    return first, which


_controller = cache(ThreadpoolController)
_lock = threading.Lock()
_limits: list[Any] = []  # one for each solve under way


@contextmanager
def one_thread() -> Iterator[None]:
    """The solver's products are small and many, and threads would wait for each other longer than they save.

    The setting belongs to the whole process, so the last solve to finish puts back what the first one found.
    """
    with _lock:
        _limits.append(_controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _lock:
            _limits.pop().restore_original_limits()
