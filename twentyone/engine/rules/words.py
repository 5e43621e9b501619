"""The rules in words, for a class: as plain sentences, and as names for games and their settings.

A field that has no effect is not mentioned. Code and tables keep the names that programs use.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from twentyone.engine.rules.cards import JOKER, new_pack, ranks_in_pack
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import card_values
from twentyone.engine.rules.presets import PRESET_FIELDS, nearest_preset
from twentyone.engine.rules.settings import parts_of, value_of
from twentyone.engine.rules.turns import PLAYER, in_step, waits
from twentyone.helpers.display import points
from twentyone.texts import listed, names
from twentyone.texts import rulebook as say


def sentences(rules: Fields) -> Iterator[str]:
    yield say.TARGET(target=points(rules.target))
    yield from _deck(rules)
    yield from _values(rules)
    yield from _play(rules)
    yield from _specials(rules)
    yield from _winning(rules)


def _deck(rules: Fields) -> Iterator[str]:
    deck = say.ENDLESS if rules.decks is None else say.ONE_PACK if rules.decks == 1 else say.PACKS
    yield deck(decks=rules.decks, size=len(new_pack(rules)))
    if missing := [rank for rank, count in rules.pack.items() if not count]:
        yield say.PACK_LACKS(ranks=listed(missing))
    if counts := [say.SO_MANY(rank=rank, count=count) for rank, count in rules.pack.items() if count]:
        yield say.PACK_HAS(counts=listed(counts))


def _any_of(values: Sequence[float]) -> str:
    *others, last = map(points, values)
    return say.EITHER(low=listed(others), high=last) if others else last


def _values(rules: Fields) -> Iterator[str]:
    values = {rank: card_values(rules, rank, PLAYER) for rank in ranks_in_pack(rules)}
    joker = values.pop(JOKER, ())
    pips = [rank for rank in values if rank.isdigit() and values[rank] == (int(rank),)]
    parts = []
    for worth, alike in groupby((rank for rank in values if rank not in pips), values.__getitem__):
        ranks = list(alike)
        parts.append((say.EACH_COUNTS if ranks[1:] else say.COUNTS)(rank=listed(ranks), value=_any_of(worth)))
    if pips:
        parts.append((say.OTHER_PIPS if any(rank.isdigit() for rank in values.keys() - pips) else say.PIPS)())
    if parts:
        yield say.VALUES(values=say.BETWEEN_VALUES().join(parts))
    if joker:
        low, high = rules.joker_values
        worth_in_words = say.BEST_FROM(low=low, high=high)
        if JOKER in rules.values:
            given = rules.values[JOKER]
            worth_in_words = say.POINTS(value=_any_of(given if isinstance(given, Sequence) else [given]))
        jokers = say.JOKERS_ONCE if rules.joker_scoring == "once" else say.JOKERS_EACH
        yield jokers(jokers=rules.jokers, value=worth_in_words)
    own = [say.COUNTS(rank=rank, value=points(value)) for rank, value in rules.dealer_values.items() if rank in values]
    if own:
        yield say.DEALER_VALUES(values=listed(own))


def _play(rules: Fields) -> Iterator[str]:
    yield (say.OPENING if rules.opening_cards else say.NO_OPENING)(count=rules.opening_cards)
    yield say.ORDER[rules.order]()
    face_down = say.SHOWS_COUNT if waits(rules, PLAYER) else say.SHOWS_NONE  # only there does the count tell
    yield (say.SHOWS if rules.dealer_shows else face_down)(count=rules.dealer_shows)
    if rules.player_hides is not None:
        yield (say.YOU_HIDE if rules.player_hides else say.YOU_HIDE_NONE)(count=rules.player_hides)
    if not in_step(rules):
        yield say.DEALER_STOPS(total=points(rules.dealer_stops_at))
        if rules.dealer_hits_soft:
            yield say.HITS_SOFT(total=points(rules.dealer_stops_at))
    if rules.min_stand:
        yield say.MIN_STAND(total=points(rules.min_stand))
    if rules.max_cards:
        yield say.MAX_CARDS(count=rules.max_cards)
    if not rules.bust_ends_turn:
        yield say.BUST_GOES_ON()


def _specials(rules: Fields) -> Iterator[str]:
    if rules.specials:
        yield say.SPECIALS_WIN()
        yield from map(_special, rules.specials)
        if any(special["costs"] > 1 and special["holder"] != "player" for special in rules.specials):
            yield say.BUST_COSTS_ONE()
        yield say.SAME_SPECIALS(result=say.RESULT[rules.equal_totals])


def _special(special: Mapping[str, Any]) -> str:
    cards, total, ranks = special["cards"], special["total"], special["ranks"]
    conditions = [
        cards and (say.OF_CARDS if cards > 1 else say.OF_ONE_CARD)(count=cards),
        ranks and say.OF_RANKS(ranks=listed(map(names.rank, ranks))),
        say.NOT_BUST() if total is None else say.OF_TOTAL(total=points(total)),
    ]
    return say.SPECIAL[special["holder"]](
        name=names.special(special["name"]),
        conditions=say.BETWEEN_CONDITIONS().join(filter(None, conditions)),
        pays=special["pays"],
        costs=special["costs"],
    )


def _winning(rules: Fields) -> Iterator[str]:
    if rules.charlie:
        yield say.CHARLIE(count=rules.charlie)
    if rules.naturals != "none":
        yield say.NATURALS[rules.naturals](target=points(rules.target))
        if rules.naturals == "both" and rules.opening_cards == 2 and rules.dealer_shows == 1:
            yield say.NO_PEEK()
    yield say.HIGHER_WINS()
    if rules.target_ties_bust:
        yield say.TARGET_TIES_BUST(target=points(rules.target))
    yield say.BOTH_BUST(result=say.RESULT[rules.both_bust])
    yield say.EQUAL_TOTALS(result=say.RESULT[rules.equal_totals])
    yield say.SCORE()
    if rules.naturals != "none" and rules.natural_pays != 1:
        yield say.NATURAL_PAYS(pays=rules.natural_pays)


def game_in_words(rules: Fields, base: Fields | None = None) -> str:
    """Such as "Joker game (dealer stops at 17)". Rules that were made from a `base` are named after that."""
    name, _ = nearest_preset(base or rules)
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
