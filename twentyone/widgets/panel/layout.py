"""The panel itself: it lays out the parts, passes each click to the table, and draws what the table then holds."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd

from twentyone.engine.rules.notation import label_of
from twentyone.table.about import draw_about
from twentyone.table.coach import draw_coach
from twentyone.table.felt import draw_table
from twentyone.table.markup import join, warning
from twentyone.table.scoreboard import draw_score
from twentyone.table.state import Table
from twentyone.texts import panel as say
from twentyone.texts import speaking
from twentyone.widgets.panel.background import Solver
from twentyone.widgets.panel.class_page import Classroom
from twentyone.widgets.panel.rules_page import Editor
from twentyone.widgets.parts import Frame, box, page, show, styled

PATIENCE = 1.5  # seconds for which a new panel waits for the exact odds, before it appears without them


class Panel(Frame):
    """A card table. `history` is the round log so far."""

    def __init__(self, table: Table, coach: bool) -> None:
        self._table = table
        self._solver = Solver(on_done=self._solved)
        self._turn = threading.RLock()  # the solver's thread draws too
        self._acting = False
        self._problem = ""
        self._open: str | None = None

        self._felt, self._advice, self._score, self._alert, self._about = map(
            page, ["cards", "advice", "score", "alert", "drawer"]
        )
        self._buttons = {move: styled(widgets.Button(description=words()), move) for move, words in say.BUTTONS.items()}
        modes = [(words(), mode) for mode, words in say.COACH_MODES.items()]
        self._coach = widgets.RadioButtons(description=say.COACH(), options=modes, value="before" if coach else "off")
        self._editor, self._classroom = Editor(table, self._solver, self._act), Classroom(table, self._act)
        self._pages = {"rules": self._editor.widget, "class": self._classroom.widget, "about": self._about}
        self._tabs = {name: widgets.Button() for name in self._pages}
        super().__init__(*self._lay_out())

        for move, button in self._buttons.items():
            button.on_click(partial(self._click, move))
        for name, tab in self._tabs.items():
            tab.on_click(partial(self._toggle, name))
        self._coach.observe(lambda _: self._act(self._switch_coach), "value")
        self._solver.ask(table.rules)
        self._act(self._switch_coach)
        self._solver.wait(PATIENCE)

    @property
    def history(self) -> pd.DataFrame:
        """The round log: a row for each finished round. Deals that were played again are not in it."""
        return self._table.book.log()

    def __repr__(self) -> str:
        return say.IN_PLAIN_TEXT(self._language, rules=label_of(self._table.rules))

    def _lay_out(self) -> list[Any]:
        game = box("game", self._felt, box("buttons", *self._buttons.values()))
        lesson = box("lesson", box("coach", styled(self._coach, "switch"), self._advice), self._score)
        tabs = box("tabs", *self._tabs.values())
        return [box("main", game, lesson), self._alert, tabs, *self._pages.values()]

    def _click(self, move: str, button: Any) -> None:
        self._act(getattr(self._table, move))
        # A disabled button drops the keyboard's focus, so pass it on. ipywidgets 7 cannot, and there Tab does it.
        if button.disabled and hasattr(button, "focus"):
            self._buttons["draw" if self._table.playing else "start"].focus()

    def _toggle(self, name: str, _: Any) -> None:
        def turn_page() -> None:
            self._open = None if self._open == name else name

        self._act(turn_page)

    def _switch_coach(self) -> None:
        self._table.switch_coach(self._coach.value != "off")

    def _solved(self) -> None:
        with self._turn, speaking(self._language):
            self._try(self._draw)
            self._draw_alert()

    def _act(self, action: Callable[[], None]) -> None:
        with self._turn, speaking(self._language):
            if self._acting:  # a control that the panel has set itself, and not the user
                return
            self._acting, self._problem = True, ""
            try:
                self._try(action)
                self._try(self._draw)
                self._draw_alert()
            finally:
                self._acting = False

    def _try(self, action: Callable[[], None]) -> None:
        """Jupyter would hide an error in a callback, so the panel shows it."""
        try:
            action()
        except Exception as problem:
            self._problem = say.WENT_WRONG(problem=f"{type(problem).__name__}: {problem}")

    def _draw(self) -> None:
        """The buttons come first, so that the game can go on whatever else fails."""
        table = self._table
        best = self._solver.failure(table.rules) or self._solver.edge(table.rules)
        for move, button in self._buttons.items():
            button.disabled = not table.allows(move)
        for name, tab in self._tabs.items():
            tab.description = f"{say.PAGES[name]()} {'▴' if name == self._open else '▾'}"
            show(self._pages[name], name == self._open)
        self._felt.value = draw_table(table)
        self._score.value = draw_score(table.rules, table.book.tally(table.rules), best)
        if self._open == "rules":
            self._editor.draw()
        elif self._open == "class":
            self._classroom.draw()
        elif self._open == "about":
            self._about.value = draw_about(table.rules)
        self._advice.value = draw_coach(table, self._coach.value, best)

    def _draw_alert(self) -> None:
        book = self._table.book
        unsaved = say.NOT_SAVED(count=len(book.unsaved), problem=book.trouble) if book.unsaved else ""
        self._alert.value = join(warning(self._problem), warning(unsaved))
