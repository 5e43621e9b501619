"""The explorer itself: it lays out the parts, passes each click on, and draws what is then known."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd

from twentyone.engine.rules import Rules, RulesLike, as_rules
from twentyone.engine.rules.naming import game_in_words
from twentyone.engine.strategies.simple import Strategy
from twentyone.helpers.stopping import Stopped
from twentyone.table.markup import style_sheet, tag, warning
from twentyone.table.scorebook import Scorebook
from twentyone.table.state import Table
from twentyone.texts import explorer as say
from twentyone.texts import speaking
from twentyone.widgets.controls.dials import Dial
from twentyone.widgets.controls.draft import Draft
from twentyone.widgets.controls.editor import Editor, python_for
from twentyone.widgets.explorer.answers import ANY
from twentyone.widgets.explorer.best_play import draw_plays
from twentyone.widgets.explorer.curve import draw_curve
from twentyone.widgets.explorer.keeping import save_anew, table_of
from twentyone.widgets.explorer.past import PastAnswers
from twentyone.widgets.explorer.questions import Questions
from twentyone.widgets.explorer.verdict import draw_verdict
from twentyone.widgets.panel.layout import Panel
from twentyone.widgets.parts import Frame, box, page, show, styled
from twentyone.widgets.scheduling import Scheduler


class Explorer(Frame):
    """What if? `rules` are those on show, `answers` is a table of all that was asked, and `wait()` waits for them."""

    def __init__(
        self, rules: Rules, strategy: Strategy, first: Sequence[str], guess: bool, scheduler: Scheduler
    ) -> None:
        self._scheduler, self._turn, self._acting = scheduler, threading.RLock(), False
        self._editor = Editor(rules, self._act, self._adopt, first)
        sliders = (dial for name in first for dial in self._editor.draft.dials(name) if "specials" not in dial.setting)
        self._questions = Questions(rules, strategy, next(sliders, Dial("dealer_stops_at")), scheduler.patience)
        self._questions.guess_first(guess)
        self._tables: dict[Rules, Table] = {}  # each keeps its score, for when its rules are played again

        sheet, self._verdict, self._detail, self._python, self._note = map(
            page, ["sheet", "answer", "detail", "summary", "alert"]
        )
        sheet.value = tag("style", style_sheet(__package__))
        self._buttons = {name: styled(widgets.Button(description=words()), name) for name, words in say.BUTTONS.items()}
        self._guess = styled(widgets.Checkbox(guess, description=say.GUESS_FIRST(), indent=False), "tick")
        self._details = widgets.ToggleButtons(options=[(words(), name) for name, words in say.DETAILS.items()])
        self._past = PastAnswers(lambda rules: self._act(partial(self._questions.go_back, rules)))
        self._seat = box("seat")
        self._exploring, self._playing = self._lay_out(), box("playing", self._buttons["leave"], self._seat)
        super().__init__(sheet, self._exploring, self._playing)
        self.add_class("t21-explorer")
        self._listen()
        self._act(partial(self._seat_at, None))

    @property
    def rules(self) -> Rules:
        """The rules on show. Setting them moves the controls."""
        return self._questions.rules

    @rules.setter
    def rules(self, rules: RulesLike) -> None:
        with speaking(self._language):
            self._act(partial(self._questions.ask, as_rules(rules)))

    @property
    def answers(self) -> pd.DataFrame:
        """A row for each answered question, oldest first. An exact answer replaces the estimate in its row."""
        return table_of(self._questions)

    def wait(self) -> None:
        """Return when the rules on show have their final answer. If the strategy failed, raise its error."""
        self._scheduler.wait(until=lambda: self._questions.settled)
        self._redraw()
        if failure := self._questions.answers.failures.get(self.rules):
            raise failure

    def close(self) -> None:
        self._scheduler.close()
        with self._turn:
            for panel in self._seat.children:
                panel.close()
            super().close()

    def __repr__(self) -> str:
        with speaking(self._language):
            return say.IN_PLAIN_TEXT(rules=game_in_words(self.rules))

    def _lay_out(self) -> Any:
        pin, back, reveal, play, save = (self._buttons[name] for name in ("pin", "back", "reveal", "play", "save"))
        tools = box("tools", self._details, self._guess)
        results = box("results", self._verdict, tools, box("stage", self._detail, self._past.widget, reveal))
        bottom = box("bottom", pin, back, self._python, self._scheduler.widget, play, save)
        return box("exploring", self._editor.widget, results, bottom, self._note)

    def _listen(self) -> None:
        questions = self._questions
        clicks = {
            "pin": questions.pin,
            "back": lambda: questions.go_back(questions.baseline),
            "reveal": questions.reveal,
            "play": self._open_table,
            "leave": partial(self._seat_at, None),
            "save": self._save,
        }
        for name, action in clicks.items():
            self._buttons[name].on_click(lambda _, action=action: self._act(action))
        self._guess.observe(lambda change: self._act(partial(questions.guess_first, change.new)), "value")
        self._details.observe(lambda change: self._act(partial(setattr, questions, "detail", change.new)), "value")

    def _adopt(self, draft: Draft) -> None:
        self._questions.ask(draft.rules, draft.touched)

    def _open_table(self) -> None:
        """The table takes the explorer's place, since on a projector there is no room for both."""
        table = self._tables.setdefault(self.rules, Table(self.rules, Scorebook()))
        table.change_rules(self.rules)  # it has a Rules page of its own
        self._seat_at(Panel(table, coach=False))

    def _seat_at(self, panel: Panel | None) -> None:
        before, self._seat.children = self._seat.children, [panel] if panel else []
        show(self._exploring, not panel)
        show(self._playing, bool(panel))
        for each in before:
            each.close()

    def _save(self) -> None:
        path = save_anew(self.rules)
        self._note.value = tag("p", say.SAVED(path=path), tag("code", f"t21.load_rules({path.name!r})"))

    def _act(self, action: Callable[[], None]) -> None:
        with self._turn, speaking(self._language):
            if self._acting:  # a control that the explorer has set itself, and not the user
                return
            self._acting, self._note.value = True, ""
            try:
                self._try(action)
                self._try(partial(self._editor.draw, self.rules))
            finally:
                self._acting = False
            self._redraw()
        self._scheduler.start(self._work)

    def _work(self) -> bool:
        with self._turn:
            work = self._questions.next_work()
        if work is None:
            return False
        with speaking(self._language):
            worked = self._try(work)
        self._redraw()
        return worked

    def _try(self, action: Callable[[], None]) -> bool:
        """Jupyter would hide an error in a callback, so the explorer shows it."""
        try:
            action()
        except Stopped:
            raise
        except Exception as problem:
            self._note.value = warning(say.WENT_WRONG(problem=problem))
            return False
        return True

    def _redraw(self) -> None:
        with self._turn, speaking(self._language):
            if self.comm is not None:  # it is still open
                self._try(self._draw)

    def _draw(self) -> None:
        questions, buttons = self._questions, self._buttons
        buttons["pin"].disabled = buttons["back"].disabled = questions.rules == questions.baseline
        buttons["play"].disabled = questions.hidden  # the table shows the edge
        show(buttons["reveal"], questions.hidden)
        self._python.value = tag("code", python_for(self.rules))

        # Until the first answer comes the last one stays, faded, so that nothing flickers under a moving slider.
        due = not (questions.hidden or questions.answers.has(self.rules, ANY)) and bool(self._verdict.value)
        (self._verdict.add_class if due else self._verdict.remove_class)("t21-faded")
        if not due:
            self._verdict.value = draw_verdict(questions)

        detail = "" if questions.hidden else questions.detail
        if detail == "curve":
            self._detail.value = draw_curve(questions)
        else:
            self._detail.value = draw_plays(questions.plays, self.rules, questions.baseline) if detail == "play" else ""
        self._past.draw(questions.answered if detail == "past" else [], self.rules)
