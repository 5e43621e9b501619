"""Checks on the fields about cards and special hands. Each value has one form, so that equal rules compare equal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from twentyone.engine.rules.cards import PLAIN_RANKS, RANKS, SUITS, read_cards
from twentyone.helpers.checks import Check, Unfit, brief, halves, number, one_of, or_none, where, whole
from twentyone.texts import did_you_mean, errors, listed

T = TypeVar("T")

VALUE = halves(0, 30)
_JOKER_VALUE = whole(1, 30)
_COUNT = whole(0, 32)


class FrozenDict(Mapping[str, T]):
    """A dict that cannot be changed, and so can be hashed."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: str) -> T:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries  # far faster than the method that a Mapping has anyway

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(tuple(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


def rank_from(given: Any, allowed: Sequence[str] = RANKS) -> str:
    """A rank in its standard spelling."""
    try:
        rank = " ".join(read_cards(given))
    except ValueError:
        raise Unfit from None
    if rank not in allowed:
        raise Unfit
    return rank


def _each(value: Any, check: Check[T], count: int | None = None) -> tuple[T, ...]:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(value, list | tuple | range) or not 0 < len(value) <= 100 or count not in (None, len(value)):
        raise Unfit
    return tuple(map(check.tidy, value))


def _one_or_several(value: Any, count: int | None = None) -> float | tuple[float, ...]:
    if not isinstance(value, list | tuple | range | np.ndarray):
        return VALUE.tidy(value)
    values = _each(value, VALUE, count)
    return values[0] if len(set(values)) == 1 else values


def _best_of(value: Any, count: int | None = None) -> float | tuple[float, ...]:
    """Values of which the best counts, so that their order means nothing."""
    values = _one_or_several(value, count)
    return tuple(sorted(set(values))) if isinstance(values, tuple) else values


def _joker_values(value: Any) -> tuple[int, int]:
    low, high = _each(value, _JOKER_VALUE, 2)
    if low > high:
        raise Unfit
    return low, high


def _by_rank(given: Any, tidy: Callable[[Any], T], ranks: Sequence[str]) -> FrozenDict[T]:
    if not isinstance(given, Mapping):
        raise Unfit
    entries = {rank_from(rank, ranks): tidy(value) for rank, value in given.items()}
    if len(entries) < len(given):
        raise Unfit
    return FrozenDict({rank: entries[rank] for rank in ranks if rank in entries})


def _pack(given: Any) -> FrozenDict[int]:
    counts = _by_rank(given, _COUNT.tidy, PLAIN_RANKS)
    return FrozenDict({rank: count for rank, count in counts.items() if count != len(SUITS)})


ACE = Check(lambda value: _best_of(value, 2), lambda: errors.ACE(value=VALUE.allowed()))
FACE = Check(lambda value: _one_or_several(value, 3), lambda: errors.FACE(value=VALUE.allowed()))
JOKER_VALUES = Check(_joker_values, lambda: errors.JOKER_VALUES(value=_JOKER_VALUE.allowed()))
PACK = Check(_pack, lambda: errors.PACK(count=_COUNT.allowed()))
VALUES = Check(lambda given: _by_rank(given, _best_of, RANKS), lambda: errors.VALUES(value=VALUE.allowed()))
DEALER_VALUES = Check(
    lambda given: _by_rank(given, VALUE.tidy, PLAIN_RANKS), lambda: errors.DEALER_VALUES(value=VALUE.allowed())
)


MOST_SPECIALS = 8
LONGEST_NAME = 100


def _is_name(name: Any) -> bool:
    return isinstance(name, str) and 0 < len(name.strip()) <= LONGEST_NAME and "".join(name.split()).isprintable()


def _ranks(given: Any) -> tuple[str, ...]:
    given = given.replace(",", " ").split() if isinstance(given, str) else given
    if not isinstance(given, list | tuple | set | frozenset) or not given:
        raise Unfit
    return tuple(sorted(set(map(rank_from, given)), key=RANKS.index))


KEYS: dict[str, Check[Any]] = {
    "name": where(_is_name, lambda name: " ".join(name.split()), errors.SPECIAL_NAME),
    "cards": or_none(whole(1, 100)),
    "total": or_none(halves(0, 130)),
    "ranks": or_none(Check(_ranks, errors.RANKS)),
    "holder": one_of("both", "player", "dealer"),
    "pays": number(1, 10),
    "costs": number(1, 10),
}
DEFAULTS = {"name": None, "cards": None, "total": None, "ranks": None, "holder": "both", "pays": 1.0, "costs": 1.0}


class Special(FrozenDict[Any]):
    """One special hand, with every key of `KEYS`. A condition that is None is met by any hand."""

    def short(self) -> dict[str, Any]:
        """The keys that have to be written."""
        return {key: value for key, value in self.items() if value != DEFAULTS[key]}

    def __repr__(self) -> str:
        return repr(self.short())


def _special(place: int, given: Mapping[str, Any]) -> Special:
    which = f"specials[{place}]"
    for key in given:
        if key not in KEYS:
            hint = did_you_mean(key, KEYS)
            raise ValueError(errors.NO_SUCH_KEY(name=which, given=brief(key), hint=hint, choices=listed(KEYS)))
    special = Special({key: check(f"{which}.{key}", given.get(key, DEFAULTS[key])) for key, check in KEYS.items()})
    if special["cards"] is special["total"] is special["ranks"] is None:
        raise ValueError(errors.SPECIAL_NEEDS_CONDITION(name=which))
    return special


def _specials(given: Any) -> tuple[Special, ...]:
    if not isinstance(given, list | tuple) or len(given) > MOST_SPECIALS:
        raise Unfit
    if not all(isinstance(each, Mapping) for each in given):
        raise Unfit
    return tuple(_special(place, each) for place, each in enumerate(given))


SPECIALS = Check(_specials, lambda: errors.SPECIALS(most=MOST_SPECIALS))
