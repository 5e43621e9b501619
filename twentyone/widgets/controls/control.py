"""One dial as a widget, with a place under it to explain a conflict."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from twentyone.engine import RANKS
from twentyone.helpers.markup import warning
from twentyone.texts import explorer as say
from twentyone.texts import names
from twentyone.widgets.controls.dials import Dial
from twentyone.widgets.controls.draft import Draft
from twentyone.widgets.parts import box, close_all, page, styled


class Control:
    """A slider, which acts where it is let go, or a row of buttons of which one is down."""

    def __init__(self, dial: Dial, turn: Callable[[Dial, Any], None]) -> None:
        self.dial, self._turn = dial, turn
        self.positions: list[Any] = []
        self.input: Any = None
        self.complaint = page("complaint")
        self.widget = styled(box("control", self.complaint), f"for-{dial.kind}")

    def draw(self, draft: Draft, locked: bool) -> None:
        refused = draft.refused if draft.refused and draft.refused.dial == self.dial else None
        value = self.dial.value(draft.rules)
        complaint = say.NOT_CHANGED(value=self.dial.in_words(value), reason=refused.reason) if refused else ""
        self.complaint.value = warning(complaint)
        self._write(draft, refused.value if refused else value, locked)

    def _label(self, draft: Draft) -> str:
        if self.dial.kind in say.OF_SPECIAL and "specials" in draft.settings:  # the menu above says which hand it is
            return say.OF_SPECIAL[self.dial.kind]()
        return self.dial.label(draft.rules).replace("<", "＜")  # ipywidgets 7 takes a label for HTML

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        in_hand = self.dial == draft.touched and value in self.positions  # a slider that is replaced loses the keys
        if not in_hand and (positions := self.dial.positions(draft.rules)) != self.positions:
            self.positions, words = positions, [self.dial.in_words(each) for each in positions]
            kind = (
                partial(widgets.SelectionSlider, continuous_update=False) if self.dial.slides else widgets.ToggleButtons
            )
            self._hold(kind(options=words, index=positions.index(value)))
            self.input.observe(lambda change: self._turn(self.dial, positions[change.new]), "index")
        self.input.index, self.input.disabled = self.positions.index(value), locked
        self.input.description = self._label(draft)

    def _hold(self, new: Any) -> None:
        old, self.input = self.input, new
        self.widget.children = [new, self.complaint]
        if old is not None:
            close_all(old)


class NameControl(Control):
    """A box for a special hand's name."""

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        if not self.input:
            self._hold(widgets.Text(description=self._label(draft), continuous_update=False))
            self.input.observe(lambda change: self._turn(self.dial, change.new), "value")
        self.input.value, self.input.disabled = names.special(value), locked


class RanksControl(Control):
    """A button for each rank that a special hand may hold. With none down, any rank will do."""

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        if self.input is None:
            self.buttons = {rank: widgets.ToggleButton(description=names.rank(rank)) for rank in RANKS}
            self._hold(box("some-ranks", widgets.Label(self._label(draft)), *self.buttons.values()))
            for button in self.buttons.values():
                button.observe(lambda _: self._turn(self.dial, self._ranks_down()), "value")
        for rank, button in self.buttons.items():
            button.value, button.disabled = rank in (value or ()), locked

    def _ranks_down(self) -> list[str] | None:
        return [rank for rank, button in self.buttons.items() if button.value] or None


def control_for(dial: Dial, turn: Callable[[Dial, Any], None]) -> Control:
    return {"name": NameControl, "ranks": RanksControl}.get(dial.kind, Control)(dial, turn)
