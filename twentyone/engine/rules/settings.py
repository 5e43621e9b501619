"""One setting of the rules: a whole field, or one entry of a field that is a table.

A setting is named as in "jokers", "pack.10", "values.K", "dealer_values.A" or "specials.pontoon.pays". A special hand
is named by its name, or by its place from 0.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import PLAIN_RANKS, RANKS, ranks_in_pack
from twentyone.engine.rules.fields import Fields, check_names
from twentyone.engine.rules.turns import DEALER, PLAYER
from twentyone.engine.rules.values import KEYS, rank_from
from twentyone.helpers.checks import Unfit
from twentyone.texts import errors, names

Some = TypeVar("Some", bound=Fields)

_RANKS_OF = {"pack": PLAIN_RANKS, "values": RANKS, "dealer_values": PLAIN_RANKS}


def parts_of(rules: Fields, setting: str) -> tuple[str, Any, str]:
    """The field; the rank or the special's place, if there is one; and the special's key."""
    field, dot, entry = str(setting).partition(".")
    check_names([field])
    if not dot:
        return field, None, ""
    which, _, key = entry.rpartition(".")
    for place, special in enumerate(rules.specials if field == "specials" and key in KEYS else ()):
        if which in (special["name"], names.special(special["name"], "zh"), str(place)):
            return field, place, key
    try:
        return field, rank_from(entry, _RANKS_OF.get(field, ())), ""
    except Unfit:
        example = rules.specials[0]["name"] if rules.specials else "NAME"
        raise ValueError(errors.NO_SUCH_SETTING(given=setting, example=example)) from None


def value_of(rules: Fields, setting: str) -> Any:
    """What is in force. A rank that its table does not list has a count and a value all the same."""
    field, entry, key = parts_of(rules, setting)
    if entry is None:
        return getattr(rules, field)
    if field == "specials":
        return rules.specials[entry][key]
    if field == "pack":
        return ranks_in_pack(rules).get(entry, 0)
    values = hands.card_values(rules, entry, DEALER if field == "dealer_values" else PLAYER)
    return getattr(rules, field).get(entry, values if len(values) > 1 else values[0])


def changed(rules: Some, changes: Mapping[str, Any]) -> Some:
    """The rules with some settings changed. The rest of a table stays as it is."""
    fields = vars(rules) | {setting: value for setting, value in changes.items() if "." not in str(setting)}
    check_names(fields)
    if entries := {setting: value for setting, value in changes.items() if setting not in fields}:
        start = Fields(**fields)
        fields = dict(vars(start))
        for setting, value in entries.items():
            field, entry, key = parts_of(start, setting)
            if field == "specials":
                fields[field] = [{**each, key: value} if n == entry else each for n, each in enumerate(fields[field])]
            else:
                fields[field] = {**fields[field], entry: value}
    return type(rules)(**fields)
