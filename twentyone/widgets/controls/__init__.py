"""Every rule of the game as a control, for the explorer and for the panel's Rules page.

There is a menu of games, a row of pages, and the controls of the page that is open. `draft` says what each control
offers, where it stands and what a change to it does.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ipywidgets as widgets

from twentyone.engine import PRESETS, RANKS, Rules, as_arguments, nearest_preset
from twentyone.helpers.markup import style_sheet, tag, warning
from twentyone.texts import explorer as say
from twentyone.texts import names
from twentyone.widgets.controls.draft import OF_A_RANK, PAGES, Dial, Draft
from twentyone.widgets.parts import Act, Button, box, close_all, page, show, styled

HOUSE_RULES = ""  # the menu's entry for the latest rules that were no preset


def python_for(rules: Rules) -> str:
    name, changes = nearest_preset(rules)
    return f"rules = t21.preset({', '.join(filter(None, [repr(name), as_arguments(changes)]))})"


class Editor:
    """`adopt(draft)` is called after each edit. `act` must ignore the changes that the editor makes as it draws."""

    def __init__(self, draft: Draft, act: Act, adopt: Callable[[Draft], None]) -> None:
        self.draft, self._act, self._adopt = draft, act, adopt
        self._locked: bool | None = None  # until the first drawing
        self.controls: dict[Dial, Control] = {}
        self._games = dict(PRESETS)
        self.game = styled(widgets.Dropdown(description=say.GAME()), "menu")
        self.pages = styled(widgets.ToggleButtons(options=[(say.PAGES[name](), name) for name in PAGES]), "pages")
        self.halves = styled(widgets.Checkbox(description=say.HALVES(), indent=False), "tick")
        ranks = [(names.rank(rank), rank) for rank in RANKS]
        self.rank = styled(widgets.ToggleButtons(options=ranks, value=draft.rank), "ranks")
        self.special = styled(widgets.Dropdown(), "menu")
        self.actions = {
            action: Button(words(), self._edit, draft.change_specials, action)
            for action, words in say.SPECIAL_ACTIONS.items()
        }
        self._about_specials, sheet = page("note"), page("sheet")
        self._about_specials.value = tag("p.quiet", say.ABOUT_SPECIALS())
        self._specials = box("specials", self.special, *self.actions.values(), self._about_specials)
        sheet.value = tag("style", style_sheet(__package__))
        self._open = box("dials")
        self._put_away = box("sheet", self.halves, self.rank, self._specials)  # hidden, and closed with the rest
        self.widget = box("editor", sheet, self.game, self.pages, self._open, self._put_away)

        self._draw_games(locked=False)
        self.game.observe(lambda change: self._edit(self._choose_game, change.new), "value")
        self.special.observe(lambda change: self._edit(draft.choose, "special", change.new), "index")
        for name, chooser in {"page": self.pages, "rank": self.rank, "halves": self.halves}.items():
            chooser.observe(lambda change, name=name: self._edit(draft.choose, name, change.new), "value")

    def draw(self, rules: Rules, locked: bool = False) -> None:
        """Show the rules in force. If they are on show already, no control is touched, since one may be in use."""
        if (rules, locked) != (self.draft.rules, self._locked):
            if rules != self.draft.rules:
                self.draft.start_from(rules)
            self._locked = locked
            self._draw()

    def _edit(self, change: Callable[..., None], *details: Any) -> None:
        def edit() -> None:
            change(*details)
            self._adopt(self.draft)
            self._draw()

        self._act(edit)

    def _choose_game(self, name: str) -> None:
        self.draft.start_from(self._games[name])

    def _draw(self) -> None:
        draft, locked = self.draft, bool(self._locked)
        self._draw_games(locked)
        self.halves.value = draft.halves
        self._draw_specials(locked)

        before, self.controls = self.controls, {}
        for setting in draft.settings:
            for dial in draft.dials(setting):
                self.controls[dial] = before.get(dial) or self.controls.get(dial) or self._control_for(dial)
        for control in self.controls.values():
            control.draw(draft, locked)
        self._open.children = shown = list(dict.fromkeys(self._parts_of_page()))
        self._put_away.children = [part for part in (self.halves, self.rank, self._specials) if part not in shown]
        close_all(*(control.widget for dial, control in before.items() if dial not in self.controls))

    def _control_for(self, dial: Dial) -> "Control":
        return _CONTROLS.get(dial.kind, Control)(dial, partial(self._edit, self.draft.turn))

    def _parts_of_page(self) -> Iterator[Any]:
        for setting in self.draft.settings:
            if setting in (*OF_A_RANK, "specials"):
                yield self._specials if setting == "specials" else self.rank
            yield from (self.controls[dial].widget for dial in self.draft.dials(setting))
        if self.draft.page in ("points", "ranks"):
            yield self.halves

    def _draw_games(self, locked: bool) -> None:
        name, changes = nearest_preset(self.draft.rules)
        if changes:
            name, self._games[HOUSE_RULES] = HOUSE_RULES, self.draft.rules
        if len(self._games) != len(self.game.options):
            self.game.options = [(names.PRESETS.get(each, say.HOUSE_RULES)(), each) for each in self._games]
        self.game.value, self.game.disabled = name, locked

    def _draw_specials(self, locked: bool) -> None:
        specials = self.draft.rules.specials
        options = tuple(f"{place}. {names.special(each['name'])}" for place, each in enumerate(specials, start=1))
        if options != self.special.options:
            self.special.options = options
        self.special.index = self.draft.special if specials else None
        show(self.special, bool(specials))
        show(self._about_specials, not specials)
        for action, button in self.actions.items():
            button.disabled = locked or not self.draft.can(action)


class Control:
    """One dial: a slider, which acts where it is let go, or a row of buttons. A conflict is explained under it."""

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


_CONTROLS = {"name": NameControl, "ranks": RanksControl}
