"""Names for NumPy's arrays, and two things that are often done with them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    codes = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    _, first, which = np.unique(codes, return_index=True, return_inverse=True)
    return first, which
