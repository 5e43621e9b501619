"""Rules that are being edited. They are always a game: a change that would break them waits, with its reason."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from twentyone.engine import MOST_SPECIALS, Conflict, Rules, has_halves
from twentyone.texts import explorer as say
from twentyone.widgets.controls.dials import Dial
from twentyone.widgets.controls.pages import PAGES, dials_for


class Refusal(NamedTuple):
    dial: Dial
    value: Any
    reason: str


class Draft:
    def __init__(self, rules: Rules, first: Sequence[str]) -> None:
        self._pages = PAGES | {"first": first}
        self.page, self.rank, self.special = "first", "K", 0
        self.start_from(rules)

    @property
    def settings(self) -> Sequence[str]:
        """Those of the open page."""
        return self._pages[self.page]

    def dials(self, setting: str) -> list[Dial]:
        return dials_for(self.rules, setting, self.rank, self.special, self.halves)

    def start_from(self, rules: Rules) -> None:
        self.rules, self.halves = rules, has_halves(rules)
        self.special = max(min(self.special, len(rules.specials) - 1), 0)
        self.touched: Dial | None = None
        self.refused: Refusal | None = None

    def turn(self, dial: Dial, value: Any) -> None:
        """A change that was refused is made after all, if the next one makes room for it."""
        waiting, self.refused, self.touched = self.refused, None, dial
        try:
            self.rules = dial.turned(self.rules, value)
        except Conflict as conflict:
            self.refused = Refusal(dial, value, conflict.in_words)
        except ValueError:  # only a special hand's dials can be set to what is not allowed by itself
            self.refused = Refusal(dial, value, (say.NEEDS_NAME if dial.kind == "name" else say.NEEDS_CONDITION)())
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
            names = (say.NEW_SPECIAL(number=number) for number in count(1))
            name = next(name for name in names if all(name != each["name"] for each in specials))
            self.special = len(specials)
            specials.append({"name": name, "cards": 5})
        elif action == "promote":
            self.special -= 1
            specials.insert(self.special, specials.pop(self.special + 1))
        else:
            del specials[self.special]
        self.start_from(self.rules.replace(specials=specials))
        self.halves = halves
