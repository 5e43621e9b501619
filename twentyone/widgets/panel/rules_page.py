"""The Rules page: a preset, a control for each field of `Rules`, and the line of Python that makes the result."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from twentyone.engine.rules import PRESETS, Rules
from twentyone.engine.rules.fields import CHECKS
from twentyone.engine.rules.notation import as_arguments
from twentyone.engine.rules.presets import nearest_preset
from twentyone.helpers.display import percent
from twentyone.table.coach import why_unsolved
from twentyone.table.markup import join, tag, warning
from twentyone.table.state import BestEdge, Table
from twentyone.table.typed import read_value
from twentyone.texts import panel as say
from twentyone.widgets.parts import Act, box, page

HOUSE_RULES = ""  # the menu's entry for rules that are no preset


def python_for(rules: Rules) -> str:
    name, changes = nearest_preset(rules)
    return f"rules = t21.preset({', '.join(filter(None, [repr(name), as_arguments(changes)]))})"


class Field:
    """One field's control, made from its check: a menu if it has choices, and otherwise a box to type in."""

    def __init__(self, name: str) -> None:
        self.name, self.check = name, CHECKS[name]
        label = say.FIELD(words=say.FIELDS[name], name=name) if name in say.FIELDS else name
        if self.check.choices:
            options = [(self._in_words(choice), choice) for choice in self.check.choices]
            self.control = widgets.Dropdown(description=label, options=options)
        else:
            self.control = widgets.Text(description=label, continuous_update=False)
        self.complaint = page("complaint")
        self.widget = box("field", self.control, self.complaint)

    def write(self, value: object) -> None:
        self.control.value = value if self.check.choices else repr(value)
        self.complaint.value = ""

    def read(self) -> Any:
        """The checked value. A bad one is explained under its control, and raises ValueError."""
        value = self.control.value if self.check.choices else read_value(self.control.value)
        if value is None and isinstance(getattr(Rules(), self.name), Mapping):
            value = {}
        self.complaint.value = ""
        try:
            return self.check(self.name, value)
        except ValueError as problem:
            self.complaint.value = warning(str(problem))
            raise

    def _in_words(self, choice: object) -> str:
        words = say.CHOICES.get(choice)
        return words() if words else str(choice)


class Editor:
    """Every edit is tried at once. Until the fields make a game again, the last good rules stay in force."""

    def __init__(self, table: Table, best: Callable[[], BestEdge], act: Act) -> None:
        self._table, self._best = table, best
        self._before: float | None = None  # the edge before the last change
        self._problem = ""
        presets = [
            (say.PRESET(name=name, words=say.PRESETS[name]) if name in say.PRESETS else name, name) for name in PRESETS
        ]
        self.preset = widgets.Dropdown(description=say.GAME(), options=[*presets, (say.HOUSE_RULES(), HOUSE_RULES)])
        self.fields = {name: Field(name) for name in CHECKS}
        self.summary = page("summary")
        grid = box("fields", *(field.widget for field in self.fields.values()))
        self.widget = box("drawer", box("top", box("field", self.preset), self.summary), grid)
        self._write()
        self.preset.observe(lambda _: act(self._choose_preset), "value")
        for field in self.fields.values():
            field.control.observe(lambda _: act(self._edit), "value")

    def draw(self) -> None:
        for control in [self.preset, *(field.control for field in self.fields.values())]:
            control.disabled = self._table.playing
        self.summary.value = join(
            self._edge(),
            tag("code", python_for(self._table.rules)),
            tag("p.quiet", say.BETWEEN_ROUNDS() if self._table.playing else say.HOW_TO_EDIT()),
            warning(self._problem),
        )

    def _edge(self) -> Markup:
        edge = self._best()
        if not isinstance(edge, float):
            return why_unsolved(edge)
        change = "" if self._before is None else say.EDGE_WAS(edge=percent(self._before, signed=True))
        return tag("p", say.EXACT_EDGE(), tag("b", percent(edge, signed=True)), change)

    def _choose_preset(self) -> None:
        self._adopt(PRESETS.get(self.preset.value, self._table.rules))

    def _edit(self) -> None:
        if self._table.playing:  # an edit that was on its way as the round began
            self._write()
            return
        values = {}
        for name, field in self.fields.items():
            try:
                values[name] = field.read()
            except ValueError:
                continue
        try:
            if bad := [name for name in self.fields if name not in values]:
                raise ValueError(say.MEND(names=", ".join(bad)))
            rules = Rules(**values)
        except ValueError as problem:
            self._problem = say.NOT_CHANGED(problem=problem)
            self.preset.value = HOUSE_RULES  # so that choosing any preset is a way out
        else:
            self._adopt(rules)

    def _adopt(self, rules: Rules) -> None:
        if rules != self._table.rules and not self._table.playing:
            self._before = edge if isinstance(edge := self._best(), float) else None
            self._table.change_rules(rules)
        self._write()

    def _write(self) -> None:
        """Make every control show the rules in force."""
        name, changes = nearest_preset(self._table.rules)
        self.preset.value, self._problem = HOUSE_RULES if changes else name, ""
        for field in self.fields.values():
            field.write(getattr(self._table.rules, field.name))
