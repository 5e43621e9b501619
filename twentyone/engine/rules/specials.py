"""Special hands, as data: hands that beat any total, and may score more."""

from collections.abc import Mapping
from typing import Any

from twentyone.engine.rules.cards import RANKS
from twentyone.engine.rules.values import FrozenDict, rank_from
from twentyone.helpers.checks import Check, Unfit, brief, halves, number, one_of, or_none, where, whole
from twentyone.texts import did_you_mean, errors, listed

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
