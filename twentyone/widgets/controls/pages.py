"""Which dials stand on which page."""

from collections.abc import Iterable

from twentyone.engine import JOKER, KEYS, Rules, parts_of, value_of
from twentyone.widgets.controls.dials import Dial, EitherValue, JokerEnd, RankValue

FIRST = ("dealer_stops_at", "jokers", "face")
OF_A_RANK = ("pack", "values", "dealer_values")
_OF_A_JOKER = {"pack": "jokers", "values": "values.Joker"}
PAGES = {
    "first": FIRST,
    "deck": ("decks", "jokers", "joker_values", "joker_scoring"),
    "points": ("target", "ace", "face"),
    "ranks": OF_A_RANK,
    "dealer": ("dealer_stops_at", "dealer_hits_soft", "opening_cards", "dealer_shows", "order"),
    "player": ("min_stand", "max_cards", "bust_ends_turn", "charlie"),
    "winning": ("equal_totals", "both_bust", "target_ties_bust", "naturals", "natural_pays"),
    "specials": ("specials",),
}


def standard_names(rules: Rules, settings: str | Iterable[str]) -> tuple[str, ...]:
    """Settings as a user gave them, checked, and each spelt in one way."""
    parts = (parts_of(rules, setting) for setting in ([settings] if isinstance(settings, str) else settings))
    return tuple(dict.fromkeys(".".join(str(part) for part in each if part not in (None, "")) for each in parts))


def dials_for(rules: Rules, setting: str, rank: str, special: int, halves: bool) -> list[Dial]:
    """A field that is a table has dials for one entry at a time: the rank or the special hand that is chosen."""
    if setting == "specials":
        return [Dial(f"specials.{special}.{key}", halves) for key in KEYS] if rules.specials else []
    if setting == "joker_values":
        return [JokerEnd(setting, end=end) for end in (0, 1)]
    if setting in OF_A_RANK:
        if rank == JOKER:
            return dials_for(rules, _OF_A_JOKER[setting], rank, special, halves) if setting in _OF_A_JOKER else []
        setting = f"{setting}.{rank}"
    field, _, entry = setting.partition(".")
    if field == "specials" and int(entry[0]) >= len(rules.specials):
        return []
    if field == "values" and entry != JOKER and not _has_many_values(rules, setting):
        return [EitherValue(setting, halves, end) for end in (0, 1)]
    return [(RankValue if field in ("values", "dealer_values") else Dial)(setting, halves)]


def _has_many_values(rules: Rules, setting: str) -> bool:
    value = value_of(rules, setting)
    return isinstance(value, tuple) and len(value) > 2
