"""Checks on the fields that say what cards count. Each value has one standard form, so equal rules compare equal."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from twentyone.engine.rules.cards import PLAIN_RANKS, read_cards
from twentyone.helpers.checks import Check, Unfit, whole
from twentyone.texts import errors

VALUE = whole(1, 30)


class RankValues(Mapping[str, int]):
    """A dict of ranks' values that cannot be changed, and so can be hashed."""

    def __init__(self, values: Mapping[str, int]) -> None:
        self._values = {rank: values[rank] for rank in PLAIN_RANKS if rank in values}

    def __getitem__(self, rank: str) -> int:
        return self._values[rank]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


def _several(value: Any, count: int) -> tuple[int, ...]:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(value, list | tuple) or len(value) != count:
        raise Unfit
    return tuple(map(VALUE.tidy, value))


def _one_or_several(value: Any, count: int) -> int | tuple[int, ...]:
    if not isinstance(value, list | tuple | np.ndarray):
        return VALUE.tidy(value)
    values = _several(value, count)
    return values[0] if len(set(values)) == 1 else values


def _ace(value: Any) -> int | tuple[int, ...]:
    values = _one_or_several(value, 2)
    return values if isinstance(values, int) else tuple(sorted(values))


def _joker_values(value: Any) -> tuple[int, int]:
    low, high = _several(value, 2)
    if low > high:
        raise Unfit
    return low, high


def _dealer_values(value: Any) -> RankValues:
    if not isinstance(value, Mapping):
        raise Unfit
    try:
        values = {" ".join(read_cards(rank)): VALUE.tidy(worth) for rank, worth in value.items()}
    except ValueError:
        raise Unfit from None
    if len(values) < len(value) or not set(values) <= set(PLAIN_RANKS):
        raise Unfit
    return RankValues(values)


ACE = Check(_ace, lambda: errors.ACE(value=VALUE.allowed()))
FACE = Check(lambda value: _one_or_several(value, 3), lambda: errors.FACE(value=VALUE.allowed()))
JOKER_VALUES = Check(_joker_values, lambda: errors.JOKER_VALUES(value=VALUE.allowed()))
DEALER_VALUES = Check(_dealer_values, lambda: errors.DEALER_VALUES(value=VALUE.allowed()))
