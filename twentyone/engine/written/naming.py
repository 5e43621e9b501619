"""Games and their settings in words, for a class. Code and tables keep the names that programs use."""

from collections.abc import Iterator, Mapping
from typing import Any

from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.presets import PRESET_FIELDS, nearest_preset
from twentyone.engine.written.settings import parts_of, value_of
from twentyone.helpers.display import points
from twentyone.texts import listed, names


def game_in_words(rules: Fields) -> str:
    """Such as "Joker game (dealer stops at 17)"."""
    name, _ = nearest_preset(rules)
    changes = changes_in_words(rules, PRESET_FIELDS[name])
    return names.WITH_CHANGES(game=names.PRESETS[name], changes=changes) if changes else names.PRESETS[name]()


def changes_in_words(rules: Fields, start: Fields, first: str = "") -> str:
    """How the rules differ from those of `start`. The setting named `first` leads."""
    settings = sorted(changed_settings(rules, start), key=lambda setting: setting != first)
    return names.BETWEEN_CHANGES().join(change_in_words(rules, each) for each in settings)


def changed_settings(rules: Fields, start: Fields) -> Iterator[str]:
    """The smallest settings in which two games differ."""
    for field, ours in vars(rules).items():
        theirs = getattr(start, field)
        if ours == theirs:
            continue
        if isinstance(ours, Mapping):
            yield from (f"{field}.{rank}" for rank in {**ours, **theirs} if ours.get(rank) != theirs.get(rank))
        elif field == "specials" and [each["name"] for each in ours] == [each["name"] for each in theirs]:
            for place, special in enumerate(ours):
                yield from (f"specials.{place}.{key}" for key in special if special[key] != theirs[place][key])
        elif field == "specials":
            yield field  # in words, that gives their names alone
            for place, special in enumerate(ours):
                if special not in theirs:
                    yield from (f"specials.{place}.{key}" for key in special.short() if key != "name")
        else:
            yield field


def change_in_words(rules: Fields, setting: str) -> str:
    """A setting with its value, such as "Jokers in a pack: 2"."""
    value = value_in_words(setting, value_of(rules, setting))
    return names.SETTING_IS(setting=setting_in_words(rules, setting), value=value)


def setting_in_words(rules: Fields, setting: str) -> str:
    """A label for a control, an axis or a column."""
    field, entry, key = parts_of(rules, setting)
    if entry is None:
        return names.FIELDS[field]()
    if field == "specials":
        return names.OF_SPECIAL(name=names.special(rules.specials[entry]["name"]), key=names.SPECIAL_KEYS[key])
    return names.OF_RANK[field](rank=names.rank(entry))


def value_in_words(setting: str, value: Any) -> str:
    field, key = setting.partition(".")[0], setting.rpartition(".")[2]
    if value is None:
        return (names.ENDLESS if field == "decks" else names.ANY if field == "specials" else names.NO_LIMIT[field])()
    if isinstance(value, bool):
        return (names.YES if value else names.NO)()
    if isinstance(value, str):
        return names.special(value) if key == "name" else names.CHOICES[key][value]()
    if isinstance(value, Mapping):
        each = [f"{names.rank(rank)} → {value_in_words('values', entry)}" for rank, entry in value.items()]
        return listed(each) or names.AS_USUAL()
    if not isinstance(value, tuple | list):
        return f"{value:g}" if key in ("natural_pays", "pays", "costs") else points(value)
    if key == "specials":
        return listed(names.special(special["name"]) for special in value) or names.NONE()
    if key == "joker_values":
        return names.FROM_TO(low=value[0], high=value[1])
    if key == "ranks":
        return listed(map(names.rank, value))
    return listed(map(points, value)) if key == "face" else names.OR().join(map(points, value))
