"""The list of past answers, newest first. Each is a button that goes back to its rules."""

from collections.abc import Callable, Sequence

from twentyone.engine import Rules
from twentyone.widgets.explorer.answers import Answer
from twentyone.widgets.explorer.verdict import edge_in_words, label_for
from twentyone.widgets.parts import Button, box, close_all

MOST_LISTED = 100


class PastAnswers:
    def __init__(self, go_back: Callable[[Rules], None]) -> None:
        self._go_back = go_back
        self._rows: dict[Rules, Button] = {}
        self.widget = box("past")

    def draw(self, answered: Sequence[tuple[Rules, Answer]], on_show: Rules) -> None:
        before, self._rows = self._rows, {}
        for rules, answer in reversed(answered[-MOST_LISTED:]):
            row = self._rows[rules] = before.pop(rules) if rules in before else Button("", self._go_back, rules)
            edge = "…" if answer.stand_in else edge_in_words(answer)
            row.description = row.tooltip = f"{edge}\t{label_for(rules)}"
            (row.add_class if rules == on_show else row.remove_class)("t21-on-show")
        self.widget.children = list(self._rows.values())
        close_all(*before.values())
