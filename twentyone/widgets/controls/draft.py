"""Rules that are being edited: a `Draft`, and a `Dial` for each setting. It knows nothing of widgets.

The rules are always a game: a change that would break them waits, with its reason.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any, NamedTuple

from twentyone.engine import (
    CHECKS,
    JOKER,
    KEYS,
    MOST_SPECIALS,
    Conflict,
    Fields,
    Rules,
    changed,
    has_halves,
    parts_of,
    setting_in_words,
    value_in_words,
    value_of,
)
from twentyone.helpers.checks import plain
from twentyone.helpers.display import points
from twentyone.helpers.typed import tidy
from twentyone.texts import explorer as say
from twentyone.texts import listed, names

IN_PASSING = 0.8  # a slider that moves on within so many seconds, as under the keys, was only passing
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


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _bare(text: str) -> str:
    return tidy(text, plain=True).replace(" ", "").replace("。", ".").lower()


@dataclass(frozen=True)
class Dial:
    """One setting of the rules, with the positions that its slider or switch offers."""

    setting: str
    halves: bool = False  # whether points go up in halves

    @property
    def kind(self) -> str:
        """The field or, for a special hand, the key."""
        field = self.setting.partition(".")[0]
        return self.setting.rpartition(".")[2] if field == "specials" else field

    @property
    def choices(self) -> tuple[object, ...]:
        """A switch's positions. A slider has none."""
        return (CHECKS | KEYS)[self.kind].choices

    @property
    def slides(self) -> bool:
        return not self.choices and self.kind not in ("name", "ranks")

    def label(self, rules: Rules) -> str:
        return setting_in_words(rules, self.setting)

    def value(self, rules: Rules) -> Any:
        return value_of(rules, self.setting)

    def in_words(self, value: Any) -> str:
        return value_in_words(self.setting, value)

    def read(self, text: str, positions: list[Any]) -> Any:
        """The position that was typed: a number, or its words. Any other text is returned as it is."""
        typed = _bare(text)
        spellings = {_bare(self.in_words(each)): each for each in positions}
        spellings |= {f"{each:g}": each for each in positions if is_number(each)}
        return spellings.get(f"{float(typed):g}" if re.fullmatch(r"\d+\.?\d*|\.\d+", typed) else typed, text)

    def turned(self, rules: Rules, value: Any) -> Rules:
        """The rules with the dial at another position. It raises ValueError if they make no game."""
        return changed(rules, {self.setting: value})

    def positions(self, rules: Rules) -> list[Any]:
        """The numbers in order and then all else, with the value in force among them."""
        offered = dict.fromkeys([*(self.choices or self._offers(rules)), self.value(rules)])
        return sorted(filter(is_number, offered)) + [each for each in offered if not is_number(each)]

    def _points(self, low: float, high: float) -> list[float]:
        return [plain(n / 2) for n in range(int(2 * low), int(2 * high) + 1) if self.halves or n % 2 == 0]

    def _offers(self, rules: Rules) -> list[Any]:
        scores = [1.2, *(n / 2 for n in range(2, 21))]
        offers: dict[str, list[Any]] = {
            "decks": [*range(1, 9), None],
            "jokers": [*range(9)],
            "pack": [*range(33)],
            "target": [*self._points(5, 40), *range(45, 101, 5)],
            "ace": [*self._points(0, 14), (1, 11)],
            "face": [0.5, *self._points(0, 13), (11, 12, 13)],
            "opening_cards": [*range(min(5, rules.max_cards or 5) + 1)],
            "dealer_shows": [*range(max(rules.opening_cards, 1) + 1)],  # a slider that is stuck would explain nothing
            "player_hides": [*range(6), None],
            "dealer_stops_at": self._points(1, rules.target),
            "min_stand": self._points(0, rules.target),
            "max_cards": [*range(max(rules.opening_cards, 1), 13), None],
            "charlie": [*range(1, 13), None],
            "natural_pays": scores,
            "cards": [*range(1, 13), None],
            "total": [*self._points(0, rules.target + 10), None],
            "pays": scores,
            "costs": scores,
        }
        return offers.get(self.kind, [])


@dataclass(frozen=True)
class JokerEnd(Dial):
    """The lowest, or the highest, that a joker may count."""

    end: int = 0

    def label(self, rules: Rules) -> str:
        return say.JOKER_ENDS[self.end]()

    def value(self, rules: Rules) -> Any:
        return rules.joker_values[self.end]

    def turned(self, rules: Rules, value: Any) -> Rules:
        low, high = rules.joker_values
        return rules.replace(joker_values=(low, value) if self.end else (value, high))

    def _offers(self, rules: Rules) -> list[Any]:
        low, high = rules.joker_values
        return [*range(low, 31)] if self.end else [*range(1, high + 1)]


class RankValue(Dial):
    """What one rank counts. Back at its usual value, the rank leaves its table, and the rules are as they were."""

    def in_words(self, value: Any) -> str:
        if isinstance(value, tuple) and len(value) > 3:
            return names.FROM_TO(low=points(value[0]), high=points(value[-1]))
        return super().in_words(value)

    def turned(self, rules: Rules, value: Any) -> Rules:
        usual = self._usual(rules)
        return Rules(**vars(usual)) if value == value_of(usual, self.setting) else super().turned(rules, value)

    def _usual(self, rules: Rules) -> Fields:
        field, _, rank = self.setting.partition(".")
        others: Any = {each: value for each, value in getattr(rules, field).items() if each != rank}
        return Fields(**vars(rules) | {field: others})

    def _offers(self, rules: Rules) -> list[Any]:
        return [*self._points(0, 30), value_of(self._usual(rules), self.setting)]


@dataclass(frozen=True)
class EitherValue(RankValue):
    """The lower of the two values that a rank may have, as an ace has 1 and 11; or the higher, which may be None."""

    end: int = 0

    def label(self, rules: Rules) -> str:
        return say.OR_COUNTS(rank=self.setting.partition(".")[2]) if self.end else super().label(rules)

    def value(self, rules: Rules) -> Any:
        return self._both(rules)[self.end]

    def in_words(self, value: Any) -> str:
        return names.NONE() if value is None else points(value)

    def turned(self, rules: Rules, value: Any) -> Rules:
        low, high = self._both(rules)
        low, high = (low, value) if self.end else (value, high)
        return super().turned(rules, low if high is None else (low, high))

    def _both(self, rules: Rules) -> tuple[float, float | None]:
        value = value_of(rules, self.setting)
        return (value[0], value[-1]) if isinstance(value, tuple) else (value, None)

    def _offers(self, rules: Rules) -> list[Any]:
        low, high = self._both(rules)
        return [*self._points(low + 0.5, 30), None] if self.end else self._points(0, (high or 30.5) - 0.5)


class Change(NamedTuple):
    """One that was not made when it was asked for, and why."""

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
        self.refused: Change | None = None
        self.made_late: Change | None = None  # one that waited, and that the last turn made room for
        self.moved_on = False  # whether the last turn took the place of one that was only passing
        self._turned_at = 0.0

    def choose(self, what: str, value: Any) -> None:
        """Set the `page`, `rank`, `special` or `halves`."""
        setattr(self, what, value)
        self.touched, self.made_late, self.moved_on = None, None, False
        if what != "page":  # the cure for a conflict may lie on another page
            self.refused = None

    def turn(self, dial: Dial, value: Any) -> None:
        """A change that was refused is made after all, if the next one makes room for it."""
        self.moved_on = dial == self.touched and dial.slides and monotonic() - self._turned_at < IN_PASSING
        if not self.moved_on:
            self._at_rest = self.rules, self.refused
        self.rules, waiting = self._at_rest
        self.refused, self.made_late, self.touched, self._turned_at = None, None, dial, monotonic()
        try:
            self.rules = _turned(self.rules, dial, value)
        except ValueError as problem:
            self.refused = Change(dial, value, _reason(self.rules, dial, problem))
        else:
            if waiting and waiting.dial != dial:
                with suppress(ValueError):
                    self.rules, self.made_late = _turned(self.rules, waiting.dial, waiting.value), waiting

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


class NoSuchPosition(ValueError):
    """What was typed in a slider's box is not on the slider."""


def _turned(rules: Rules, dial: Dial, value: Any) -> Rules:
    if dial.slides and isinstance(value, str):
        raise NoSuchPosition
    return dial.turned(rules, value)


def _reason(rules: Rules, dial: Dial, problem: ValueError) -> str:
    """Why a change was refused, in the words that stand on the controls."""
    if isinstance(problem, NoSuchPosition):
        positions = dial.positions(rules)
        examples = [*positions[:2], *positions[2:][-2:]]
        return say.TYPE_A_POSITION(examples=listed(names.QUOTED(words=dial.in_words(each)) for each in examples))
    if not isinstance(problem, Conflict):  # only a special hand's dials can be set to what is not allowed by itself
        return (say.NEEDS_NAME if dial.kind == "name" else say.NEEDS_CONDITION)()
    reason = problem.in_words
    for field, words in say.BY_RANK.items():
        reason = reason.replace(names.QUOTED(words=names.FIELDS[field]), words(page=say.PAGES["ranks"]))
    return reason
