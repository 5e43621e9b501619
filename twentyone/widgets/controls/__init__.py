"""Every rule of the game as a control, for the explorer and for the panel's Rules page.

There is a menu of games, a row of pages, and the controls of the page that is open. `draft` says what each control
offers, where it stands and what a change to it does.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ipywidgets as widgets

from twentyone.engine import PRESETS, RANKS, Rules, as_arguments, nearest_preset
from twentyone.helpers.display import width_of
from twentyone.helpers.markup import style_sheet, tag, warning
from twentyone.texts import explorer as say
from twentyone.texts import names
from twentyone.widgets.controls.draft import OF_A_RANK, PAGES, Dial, Draft
from twentyone.widgets.parts import Act, Button, box, close_all, mark, page, show, styled, tick_box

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
        self.halves = tick_box(say.HALVES())
        ranks = [(names.rank(rank), rank) for rank in RANKS]
        self.rank = styled(widgets.ToggleButtons(options=ranks, value=draft.rank), "ranks")
        self.special = styled(widgets.Dropdown(description=say.WHICH_SPECIAL()), "menu")
        self.actions = {
            action: Button(words(), self._edit, draft.change_specials, action)
            for action, words in say.SPECIAL_ACTIONS.items()
        }
        self._about_specials, sheet = page("note"), page("sheet")
        self._about_specials.value = tag("p.quiet", say.ABOUT_SPECIALS())
        self._specials = box("specials", self.special, *self.actions.values(), self._about_specials)
        sheet.value = tag("style", style_sheet(__package__))
        self._open = box("dials")
        self._put_away = box("sheet", self.rank, self._specials)  # hidden, and closed with the rest
        self.widget = box("editor", sheet, self.game, self.pages, self._open, self.halves, self._put_away)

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
        show(self.halves, draft.page in ("points", "ranks"))
        self._draw_specials(locked)

        before, self.controls = self.controls, {}
        for setting in draft.settings:
            for dial in draft.dials(setting):
                self.controls[dial] = before.get(dial) or self.controls.get(dial) or self._control_for(dial)
        for control in self.controls.values():
            control.draw(draft, locked)
        self._open.children = shown = list(dict.fromkeys(self._parts_of_page()))
        self._put_away.children = [part for part in (self.rank, self._specials) if part not in shown]
        close_all(*(control.widget for dial, control in before.items() if dial not in self.controls))

    def _control_for(self, dial: Dial) -> "Control":
        kind = Slider if dial.slides else Switch if dial.choices else NameBox if dial.kind == "name" else RankTicks
        return kind(dial, partial(self._edit, self.draft.turn, dial))

    def _parts_of_page(self) -> Iterator[Any]:
        for setting in self.draft.settings:
            if setting in (*OF_A_RANK, "specials"):
                yield self._specials if setting == "specials" else self.rank
            yield from (self.controls[dial].widget for dial in self.draft.dials(setting))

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
            button.enable(not locked and self.draft.can(action))


class Control:
    """One dial's widgets. A change that was refused, or that was made late, is explained under them.

    A screen reader gets no name from a slider or a row of buttons. So a slider has a box to type in, and a button is a
    radio button or a tick box whose first line, which the style hides, names the rule.
    """

    def __init__(self, dial: Dial, turn: Callable[[Any], None]) -> None:
        self.dial, self._turn = dial, turn
        self.input: Any = None
        self.complaint = page("complaint")
        self.widget = styled(box("control"), f"for-{dial.kind}")

    def draw(self, draft: Draft, locked: bool) -> None:
        value, note, late = self.dial.value(draft.rules), "", draft.made_late
        if draft.refused and draft.refused.dial == self.dial:
            note = say.NOT_CHANGED(value=self.dial.in_words(value), reason=draft.refused.reason)
            value = draft.refused.value
        elif late and draft.touched == self.dial:
            note = say.ALSO_CHANGED(setting=late.dial.label(draft.rules), value=late.dial.in_words(late.value))
        self.complaint.value = warning(note)
        self._write(draft, value, locked)

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        raise NotImplementedError

    def _label(self, draft: Draft) -> str:
        if self.dial.kind in say.OF_SPECIAL and "specials" in draft.settings:  # the menu above says which hand it is
            return say.OF_SPECIAL[self.dial.kind]()
        return self.dial.label(draft.rules).replace("<", "＜")  # ipywidgets 7 takes a label for HTML


class Slider(Control):
    """A box that acts as one types, above a slider that acts where it is let go."""

    def __init__(self, dial: Dial, turn: Callable[[Any], None]) -> None:
        super().__init__(dial, turn)
        self._positions: list[Any] = []
        self.input = widgets.Text()
        self.input.observe(lambda change: turn(dial.read(change.new, self._positions)), "value")

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        unreadable = isinstance(value, str)
        position = self.dial.value(draft.rules) if unreadable else value
        in_hand = self.dial == draft.touched and position in self._positions  # a slider that is replaced loses the keys
        if not in_hand and (positions := self.dial.positions(draft.rules)) != self._positions:
            self._lay_track(positions)
        self._slider.index = self._positions.index(position)
        if self.dial.read(self.input.value, self._positions) != value:  # or it may be half typed
            self.input.value = value if unreadable else self.dial.in_words(value)
        self.input.description = self._label(draft)
        mark(self.input, "wordy", width_of(self.dial.in_words(position)) > 4)
        self.input.disabled = self._slider.disabled = locked

    def _lay_track(self, positions: list[Any]) -> None:
        close_all(*self.widget.children[1:2])
        self._positions, words = positions, [self.dial.in_words(each) for each in positions]
        self._slider = widgets.SelectionSlider(options=words, continuous_update=False)
        self._slider.observe(lambda change: self._turn(positions[change.new]), "index")
        self.widget.children = [self.input, self._slider, self.complaint]


class Switch(Control):
    """A row of choices, of which one is down."""

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        if self.input is None:
            self.input = widgets.RadioButtons()
            self.input.observe(lambda change: self._turn(change.new), "value")
            self.widget.children = [self.input, self.complaint]
        self.input.description = label = self._label(draft)
        options = tuple((f"{label}\n{self.dial.in_words(each)}", each) for each in self.dial.choices)
        if options != self.input.options:
            self.input.options = options
        self.input.value, self.input.disabled = value, locked


class NameBox(Control):
    """A special hand's name."""

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        if self.input is None:
            self.input = widgets.Text(description=self._label(draft), continuous_update=False)
            self.input.observe(lambda change: self._turn(change.new), "value")
            self.widget.children = [self.input, self.complaint]
        self.input.value, self.input.disabled = names.special(value), locked


class RankTicks(Control):
    """The ranks that a special hand may hold. With none ticked, any rank will do."""

    def _write(self, draft: Draft, value: Any, locked: bool) -> None:
        if self.input is None:
            self._ticks = {rank: tick_box(f"{self._label(draft)}\n{names.rank(rank)}") for rank in RANKS}
            self.input = box("some-ranks", widgets.Label(self._label(draft)), *self._ticks.values())
            for tick in self._ticks.values():
                tick.observe(lambda _: self._turn([rank for rank in RANKS if self._ticks[rank].value] or None), "value")
            self.widget.children = [self.input, self.complaint]
        for rank, tick in self._ticks.items():
            tick.value, tick.disabled = rank in (value or ()), locked
