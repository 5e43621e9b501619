"""The named games. Stored logs name them, so a released preset never changes."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from twentyone.engine.rules.model import Rules, differences
from twentyone.helpers.checks import brief
from twentyone.texts import did_you_mean, errors, listed

_FACE_ONE = Rules()
_JOKER = Rules(jokers=2, face=(11, 12, 13), opening_cards=3, order="player_first", both_bust="closest")
_CLASSIC = Rules(
    ace=(1, 11),
    face=10,
    opening_cards=2,
    order="player_first",
    dealer_shows=1,
    dealer_stops_at=17,
    both_bust="dealer",
    naturals="both",
    natural_pays=1.5,
)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "face_one": _FACE_ONE,
        "face_one_java": _FACE_ONE.replace(dealer_values={"10": 1, "J": 11, "Q": 12, "K": 13}, min_stand=10),
        "joker": _JOKER,
        "joker_flowchart": _JOKER.replace(dealer_shows=3, both_bust="tie", equal_totals="dealer"),
        "joker_java": _JOKER.replace(order="lockstep", max_cards=5, bust_ends_turn=False, joker_scoring="once"),
        "classic": _CLASSIC,
        "sutton_barto": _CLASSIC.replace(decks=None, naturals="player", natural_pays=1.0),
    }
)


def preset(name: str, /, **changes: Any) -> Rules:
    """A named game, with any fields changed: `preset("joker", dealer_stops_at=17)`."""
    if not isinstance(name, str) or name not in PRESETS:
        raise ValueError(
            errors.NO_SUCH_PRESET(given=brief(name), hint=did_you_mean(name, PRESETS), choices=listed(PRESETS))
        )
    return PRESETS[name].replace(**changes) if changes else PRESETS[name]


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The preset that needs the fewest changes to become these rules, and those changes."""
    return min(((name, differences(rules, start)) for name, start in PRESETS.items()), key=lambda pair: len(pair[1]))
