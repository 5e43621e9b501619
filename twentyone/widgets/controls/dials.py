"""A dial is one setting of the rules, with the positions that its slider or switch offers."""

from dataclasses import dataclass
from typing import Any

from twentyone.engine import CHECKS, KEYS, Fields, Rules, changed, setting_in_words, value_in_words, value_of
from twentyone.helpers.checks import plain
from twentyone.helpers.display import points
from twentyone.texts import explorer as say
from twentyone.texts import names


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


@dataclass(frozen=True)
class Dial:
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
