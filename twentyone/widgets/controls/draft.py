"""Rules that are being edited, and the dials of the page that is open.

The rules are always a game: a change that would break them waits, with its reason.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import Any, NamedTuple

from twentyone.engine import JOKER, KEYS, MOST_SPECIALS, Conflict, Rules, has_halves, parts_of, value_of
from twentyone.texts import explorer as say
from twentyone.texts import names
from twentyone.widgets.controls.dials import Dial, EitherValue, JokerEnd, RankValue

IN_PASSING = 0.8  # a slider that moves on within so many seconds, as under the arrow keys, was only passing
OF_A_RANK = ("pack", "values", "dealer_values")
_OF_A_JOKER = {"pack": "jokers", "values": "values.Joker"}
PAGES = {
    "first": ("dealer_stops_at", "jokers", "face"),
    "deck": ("decks", "jokers", "joker_values", "joker_scoring"),
    "points": ("target", "ace", "face"),
    "ranks": OF_A_RANK,
    "dealer": ("dealer_stops_at", "dealer_hits_soft", "opening_cards", "dealer_shows", "order"),
    "player": ("min_stand", "max_cards", "bust_ends_turn", "charlie", "player_hides"),
    "winning": ("equal_totals", "both_bust", "target_ties_bust", "naturals", "natural_pays"),
    "specials": ("specials",),
}


class Refusal(NamedTuple):
    dial: Dial
    value: Any
    reason: str


class Draft:
    """`first` names the settings of the first page, as a user spelt them."""

    def __init__(self, rules: Rules, first: Iterable[str] = (), dealer_chooses: bool = False) -> None:
        parts = (parts_of(rules, setting) for setting in first)
        spelt = [".".join(str(part) for part in each if part not in (None, "")) for each in parts]
        self._pages = PAGES | {"first": tuple(spelt) or PAGES["first"]}
        if not dealer_chooses:  # the fixed dealer never looks at the player's cards
            self._pages["player"] = tuple(setting for setting in PAGES["player"] if setting != "player_hides")
        self.page, self.rank, self.special = "first", "K", 0
        self.start_from(rules)

    @property
    def settings(self) -> tuple[str, ...]:
        """Those of the open page."""
        return self._pages[self.page]

    def dials(self, setting: str) -> list[Dial]:
        """A field that is a table has dials for one entry at a time: the rank or the special hand that is chosen."""
        rules, halves = self.rules, self.halves
        if setting == "specials":
            return [Dial(f"specials.{self.special}.{key}", halves) for key in KEYS] if rules.specials else []
        if setting == "joker_values":
            return [JokerEnd(setting, end=end) for end in (0, 1)]
        if setting in OF_A_RANK:
            if self.rank == JOKER:
                return self.dials(_OF_A_JOKER[setting]) if setting in _OF_A_JOKER else []
            setting = f"{setting}.{self.rank}"
        field, _, entry = setting.partition(".")
        if field == "specials" and int(entry[0]) >= len(rules.specials):
            return []
        value = value_of(rules, setting)
        if field == "values" and entry != JOKER and not (isinstance(value, tuple) and len(value) > 2):
            return [EitherValue(setting, halves, end) for end in (0, 1)]
        return [(RankValue if field in ("values", "dealer_values") else Dial)(setting, halves)]

    def start_from(self, rules: Rules) -> None:
        self.rules, self.halves = rules, has_halves(rules)
        self.special = max(min(self.special, len(rules.specials) - 1), 0)
        self.touched: Dial | None = None
        self.refused: Refusal | None = None
        self.moved_on = False  # whether the last turn took the place of one that was only passing
        self._turned_at = 0.0

    def choose(self, what: str, value: Any) -> None:
        """Set the `page`, `rank`, `special` or `halves`."""
        setattr(self, what, value)
        self.touched, self.moved_on = None, False
        if what != "page":  # the cure for a conflict may lie on another page
            self.refused = None

    def turn(self, dial: Dial, value: Any) -> None:
        """A change that was refused is made after all, if the next one makes room for it."""
        self.moved_on = dial == self.touched and dial.slides and monotonic() - self._turned_at < IN_PASSING
        if not self.moved_on:
            self._at_rest = self.rules, self.refused
        self.rules, waiting = self._at_rest
        self.refused, self.touched, self._turned_at = None, dial, monotonic()
        try:
            self.rules = dial.turned(self.rules, value)
        except ValueError as problem:
            self.refused = Refusal(dial, value, _reason(dial, problem))
        else:
            if waiting and waiting.dial != dial:
                with suppress(ValueError):
                    self.rules = waiting.dial.turned(self.rules, waiting.value)

    def can(self, action: str) -> bool:
        """Whether a special hand can be added, or the chosen one promoted or removed."""
        number = len(self.rules.specials)
        return {"add": number < MOST_SPECIALS, "promote": self.special > 0, "remove": number > 0}[action]

    def change_specials(self, action: str) -> None:
        if not self.can(action):
            return
        specials, halves = list(self.rules.specials), self.halves
        if action == "add":
            offered = (say.NEW_SPECIAL(number=number) for number in count(1))
            name = next(name for name in offered if all(name != each["name"] for each in specials))
            self.special = len(specials)
            specials.append({"name": name, "cards": 5})
        elif action == "promote":
            self.special -= 1
            specials.insert(self.special, specials.pop(self.special + 1))
        else:
            del specials[self.special]
        self.start_from(self.rules.replace(specials=specials))
        self.halves = halves


def _reason(dial: Dial, problem: ValueError) -> str:
    """Why a change was refused, in the words that stand on the controls."""
    if not isinstance(problem, Conflict):  # only a special hand's dials can be set to what is not allowed by itself
        return (say.NEEDS_NAME if dial.kind == "name" else say.NEEDS_CONDITION)()
    reason = problem.in_words
    for field, words in say.BY_RANK.items():
        reason = reason.replace(names.QUOTED(words=names.FIELDS[field]), words(page=say.PAGES["ranks"]))
    return reason
