"""The panel itself: it lays out the parts, passes each click to the table, and draws what the table then holds."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd

from twentyone.engine.exact import solve
from twentyone.engine.exact.solution import Solution, solution_of
from twentyone.engine.rules import Rules
from twentyone.engine.rules.naming import game_in_words
from twentyone.helpers.stopping import Stopped, stop_when
from twentyone.table.about import draw_about
from twentyone.table.coach import draw_coach
from twentyone.table.felt import draw_table
from twentyone.table.markup import join, warning
from twentyone.table.scoreboard import draw_score
from twentyone.table.state import BestEdge, Table
from twentyone.texts import panel as say
from twentyone.texts import speaking
from twentyone.widgets.panel.class_page import ClassPage
from twentyone.widgets.panel.rules_page import RulesPage
from twentyone.widgets.parts import Act, Frame, box, page, show, styled
from twentyone.widgets.scheduling import scheduler_here

PATIENCE = 1.5  # seconds for which a new panel waits for the exact odds, before it appears without them
DOUBLE_CLICK = 0.5  # seconds


class MoveButton(widgets.Button):  # type: ignore[misc]
    """A button that can be deaf to the page for a moment. A program's `click()` always works."""

    deaf_until = 0.0

    def _handle_button_msg(self, *message: Any) -> None:
        if time.monotonic() >= self.deaf_until:
            super()._handle_button_msg(*message)


class Panel(Frame):
    """A card table. `history` is the round log so far."""

    def __init__(self, table: Table, coach: bool) -> None:
        self._table, self._scheduler = table, scheduler_here()
        self._asked: Rules | None = None  # the rules that `_best` is about
        self._best: BestEdge = None
        self._solution: Solution | None = None  # while it is held, the coach never waits for another solve
        self._turn = threading.RLock()  # the scheduler's thread draws too
        self._acting = False
        self._problem = ""
        self._open: str | None = None

        super().__init__(*self._make_parts(coach, self._act))
        self._act(self._switch_coach)
        self._scheduler.wait(seconds=PATIENCE)

    @property
    def history(self) -> pd.DataFrame:
        """The round log: a row for each finished round. Deals that were played again are not in it."""
        return self._table.book.log()

    def close(self) -> None:
        """Stop working, and free every widget. `history` can still be read."""
        self._scheduler.close()
        super().close()

    def __repr__(self) -> str:
        with speaking(self._language):
            return say.IN_PLAIN_TEXT(rules=game_in_words(self._table.rules))

    def _make_parts(self, coach: bool, act: Act) -> list[Any]:
        self._felt, self._advice, self._score, self._alert, self._about = map(
            page, ["cards", "advice", "score", "alert", "drawer"]
        )
        self._buttons = {move: styled(MoveButton(description=words()), move) for move, words in say.BUTTONS.items()}
        for move, button in self._buttons.items():
            button.on_click(partial(self._click, move))
        modes = [(words(), mode) for mode, words in say.COACH_MODES.items()]
        self._coach = widgets.RadioButtons(description=say.COACH(), options=modes, value="before" if coach else "off")
        self._coach.observe(lambda _: act(self._switch_coach), "value")

        self._rules_page = RulesPage(self._table, lambda: self._best, act)
        self._class_page = ClassPage(self._table, act)
        self._pages = {"rules": self._rules_page.widget, "class": self._class_page.widget, "about": self._about}
        self._tabs = {name: widgets.Button() for name in self._pages}
        for name, tab in self._tabs.items():
            tab.on_click(lambda _, name=name: act(partial(self._turn_page, name)))

        game = box("game", self._felt, box("buttons", *self._buttons.values()))
        lesson = box("lesson", box("coach", styled(self._coach, "switch"), self._advice), self._score)
        tabs = box("tabs", *self._tabs.values())
        return [box("main", game, lesson), self._alert, self._scheduler.widget, tabs, *self._pages.values()]

    def _allows(self, move: str) -> bool:
        """No round begins until it is known whose it will be."""
        return self._table.allows(move) and not (move == "start" and self._class_page.asking)

    def _click(self, move: str, button: MoveButton) -> None:
        if not self._allows(move):
            return
        self._act(getattr(self._table, move))
        if not button.disabled and not self._table.playing:
            # The round was over as soon as it was dealt. The second half of a double click must not sweep it away.
            button.deaf_until = time.monotonic() + DOUBLE_CLICK
        # A disabled button drops the keyboard's focus, so pass it on. ipywidgets 7 cannot, and there Tab does it.
        if button.disabled and hasattr(button, "focus"):
            self._buttons["draw" if self._table.playing else "start"].focus()

    def _turn_page(self, name: str) -> None:
        self._table.book.sign()
        if not self._class_page.asking:
            self._open = None if self._open == name else name

    def _switch_coach(self) -> None:
        self._table.switch_coach(self._coach.value != "off")

    def _act(self, action: Callable[[], None]) -> None:
        with self._turn, speaking(self._language):
            if self._acting:  # a control that the panel has set itself, and not the user
                return
            self._acting, self._problem = True, ""
            try:
                self._try(action)
                if self._asked != self._table.rules:
                    self._asked, self._best = self._table.rules, None
                    self._scheduler.start(partial(self._solve, self._asked))
                self._show()
            finally:
                self._acting = False

    def _solve(self, rules: Rules) -> None:
        """The scheduler's step. Where it has no thread, the game waits for it, and so not for long."""
        deadline = time.monotonic() + self._scheduler.patience
        best: BestEdge
        solution = None
        try:
            with stop_when(lambda: time.monotonic() > deadline):
                solution = solution_of(rules)
                best = solve(rules, progress=False).edge
        except Exception as failure:
            if isinstance(failure, Stopped) and time.monotonic() <= deadline:
                raise
            best = failure.with_traceback(None)  # a traceback would keep the large arrays alive
        with self._turn, speaking(self._language):
            if rules == self._asked:
                self._best, self._solution = best, solution
                self._show()

    def _try(self, action: Callable[[], None]) -> None:
        """Jupyter would hide an error in a callback, so the panel shows it."""
        try:
            action()
        except Exception as problem:
            self._problem = say.WENT_WRONG(problem=f"{type(problem).__name__}: {problem}")

    def _show(self) -> None:
        self._try(self._draw)
        trouble = self._table.book.trouble
        self._alert.value = join(warning(self._problem), warning(say.NOT_SAVED(problem=trouble) if trouble else ""))

    def _draw(self) -> None:
        """The buttons come first, so that the game can go on whatever else fails."""
        table = self._table
        for move, button in self._buttons.items():
            button.disabled = not self._allows(move)
        for name, tab in self._tabs.items():
            tab.description = f"{say.PAGES[name]()} {'▴' if name == self._open else '▾'}"
            tab.disabled = self._class_page.asking
            show(self._pages[name], name == self._open)
        self._felt.value = draw_table(table)
        self._score.value = draw_score(table.rules, table.tally(), self._best)
        if self._open == "rules":
            self._rules_page.draw()
        elif self._open == "class":
            self._class_page.draw()
        elif self._open == "about":
            self._about.value = draw_about(table.rules)
        self._advice.value = draw_coach(table, self._coach.value, self._best)
