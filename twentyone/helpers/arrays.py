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
    codes, room = np.zeros(len(columns[0]), np.int64), 1  # in a browser, NumPy's own integers have only 32 bits
    for column in columns:
        if room * (size := int(column.max(initial=0)) + 1) >= 2**63:
            codes, room = np.unique(codes, return_inverse=True)[1].astype(np.int64), len(codes)
        codes *= size
        codes += column
        room *= size
    _, first, which = np.unique(codes, return_index=True, return_inverse=True)
    return first, which
