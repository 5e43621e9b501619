"""The named games, as changes to the defaults. Stored logs name them, so a released preset's odds never change."""

from functools import lru_cache
from typing import Any

from twentyone.engine.rules.fields import Fields, differences
from twentyone.helpers.checks import brief
from twentyone.texts import did_you_mean, errors, listed


def _times(score: int, name: str, **conditions: Any) -> dict[str, Any]:
    """A special hand that wins, and costs, so many times the usual score."""
    return {"name": name, "pays": score, "costs": score, **conditions}


_JOKER = dict(jokers=2, face=(11, 12, 13), opening_cards=3, order="player_first", both_bust="closest")
_CASINO = dict(ace=(1, 11), face=10, opening_cards=2, order="player_first", dealer_stops_at=17, both_bust="dealer")
_CLASSIC = dict(_CASINO, dealer_shows=1, naturals="both", natural_pays=1.5)
_BANKER = dict(opening_cards=1, order="player_first", both_bust="dealer", equal_totals="dealer")

_CHANGES: dict[str, dict[str, Any]] = {
    "face_one": {},
    "face_one_java": dict(dealer_values={"10": 1, "J": 11, "Q": 12, "K": 13}, min_stand=10),
    "joker": _JOKER,
    "joker_flowchart": dict(_JOKER, dealer_shows=3, both_bust="tie", equal_totals="dealer"),
    "joker_java": dict(_JOKER, order="lockstep", max_cards=5, bust_ends_turn=False, joker_scoring="once"),
    "classic": _CLASSIC,
    "sutton_barto": dict(_CLASSIC, decks=None, naturals="player", natural_pays=1.0),
    "ten_and_a_half": dict(
        _BANKER,
        player_hides=1,
        target=10.5,
        face=0.5,
        max_cards=5,
        dealer_stops_at=7,
        specials=[
            _times(5, "five faces", cards=5, ranks=["J", "Q", "K"]),
            _times(4, "king of heaven", cards=5, total=10.5),
            _times(3, "five small", cards=5),
            _times(2, "ten and a half", total=10.5),
        ],
    ),
    "sette_e_mezzo": dict(
        _BANKER,
        player_hides=1,
        target=7.5,
        face=0.5,
        pack={"8": 0, "9": 0, "10": 0, "K": 3},
        jokers=1,  # the wild king
        values={"Joker": (0.5, 1, 2, 3, 4, 5, 6, 7)},
        dealer_stops_at=5,
        specials=[_times(2, "reale", cards=2, total=7.5)],
    ),
    "ochko": dict(
        _BANKER,
        pack={"2": 0, "3": 0, "4": 0, "5": 0},
        ace=11,
        face=(2, 3, 4),
        dealer_shows=1,
        dealer_stops_at=17,
        specials=[
            _times(1, "two aces", cards=2, ranks=["A"], total=22),
            _times(1, "twenty-one", total=21, holder="player"),
        ],
    ),
    "pontoon": dict(
        _CASINO,
        equal_totals="dealer",
        player_hides=2,
        min_stand=15,
        max_cards=5,
        specials=[_times(2, "pontoon", cards=2, total=21), _times(2, "five-card trick", cards=5)],
    ),
}
PRESET_FIELDS = {name: Fields(**changes) for name, changes in _CHANGES.items()}


def fields_of_preset(name: object) -> Fields:
    if not isinstance(name, str) or name not in PRESET_FIELDS:
        hint = did_you_mean(name, PRESET_FIELDS)
        raise ValueError(errors.NO_SUCH_PRESET(given=brief(name), hint=hint, choices=listed(PRESET_FIELDS)))
    return PRESET_FIELDS[name]


@lru_cache(maxsize=256)
def _nearest(rules: Fields) -> str:
    return min(PRESET_FIELDS, key=lambda name: len(differences(rules, PRESET_FIELDS[name])))


def nearest_preset(rules: Fields) -> tuple[str, dict[str, Any]]:
    """The preset that needs the fewest changes to become these rules, and those changes."""
    return _nearest(rules), differences(rules, PRESET_FIELDS[_nearest(rules)])
