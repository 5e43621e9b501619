"""The explorer: change any rule, and see what it does to the odds.

`answers` holds what was asked, and works the odds out, a little better each time. `drawing` and `best_play` make HTML
of them. None of the three knows of widgets.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from twentyone.engine import (
    Rules,
    RulesLike,
    Strategy,
    StrategyLike,
    as_rules,
    as_strategy,
    as_toml,
    best,
    game_in_words,
)
from twentyone.helpers.checks import FLAG, several, where
from twentyone.helpers.jobs import Job
from twentyone.helpers.markup import style_sheet, tag
from twentyone.table.state import Scorebook, Table
from twentyone.texts import explorer as say
from twentyone.texts import speaking
from twentyone.widgets.controls import Editor, python_for
from twentyone.widgets.controls.draft import Dial, Draft
from twentyone.widgets.explorer.answers import ANY, Answer, Questions
from twentyone.widgets.explorer.best_play import draw_plays
from twentyone.widgets.explorer.drawing import draw_curve, draw_verdict, edge_in_words
from twentyone.widgets.panel import Panel
from twentyone.widgets.parts import Button, Frame, box, close_all, mark, page, show, styled, tick_box
from twentyone.widgets.scheduling import Scheduler, scheduler_here

_FIELDS = where(lambda fields: all(isinstance(each, str) for each in fields), list, say.SOME_FIELDS)
MOST_LISTED = 100  # past answers


def explore(
    rules: RulesLike = "face_one",
    *,
    strategy: StrategyLike = best,
    fields: str | Iterable[str] | None = None,
    guess: bool = False,
    language: str | None = None,
) -> Explorer:
    """What does a rule do to the odds? Sliders and switches for every rule, beside the answer.

    Make it the last line of a notebook's cell.

    Parameters
    ----------
    rules : str or Rules
        The baseline, with which each change is compared: a preset's name, a `Rules`, or inline TOML.
    strategy : function or str
        How the player plays. By default, as well as possible under each set of rules.
    fields : str or list of str, optional
        The controls of the first page, such as ["target", "pack.10"].
    guess : bool
        Open on "Guess first", which hides each answer until it is asked for.
    language : {"en", "zh"}, optional
        By default, the one that `set_language` chose.

    Returns
    -------
    Explorer
        A widget. Its `rules` are those on show, and its `answers` are a table of all that was asked.

    Examples
    --------
    >>> explorer = t21.explore("classic")
    >>> explorer.rules = t21.preset("classic", dealer_stops_at=15)
    >>> explorer.wait()
    >>> explorer.answers["edge"].round(3).tolist()
    [-0.019, 0.041]
    >>> explorer.close()
    """
    with speaking(language):
        rules, strategy = as_rules(rules), as_strategy(strategy)
        first = _FIELDS("fields", [] if fields is None else list(several(fields)))
        return Explorer(Draft(rules, first), strategy, FLAG("guess", guess), scheduler_here())


class Explorer(Frame):
    """What if? The widget that `explore` makes. Answers come in the background, and `wait()` waits for the last.

    Attributes
    ----------
    rules : Rules
        Those on show. Setting them moves the controls.
    answers : DataFrame
        A row for each answered question, oldest first.
    """

    def __init__(self, draft: Draft, strategy: Strategy, guess: bool, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._editor = Editor(draft, self._act, self._adopt)
        sliders = (dial for name in draft.settings for dial in draft.dials(name) if "specials" not in dial.setting)
        self._questions = Questions(draft.rules, strategy, next(sliders, Dial("dealer_stops_at")), scheduler.patience)
        self._questions.guess_first(guess)
        self._tables: dict[Rules, Table] = {}  # each keeps its score, for when its rules are played again

        sheet, self._verdict, self._detail, self._python = map(page, ["sheet", "answer", "detail", "summary"])
        sheet.value = tag("style", style_sheet(__package__))
        self._buttons = self._make_buttons()
        self._guess = tick_box(say.GUESS_FIRST(), guess)
        self._details = widgets.ToggleButtons(options=[(words(), name) for name, words in say.DETAILS.items()])
        self._guess.observe(lambda change: self._act(self._questions.guess_first, change.new), "value")
        self._details.observe(lambda change: self._act(setattr, self._questions, "detail", change.new), "value")
        self._past, self._seat = box("past"), box("seat")
        self._past_rows: dict[Rules, Button] = {}
        self._exploring, self._playing = self._lay_out(), box("playing", self._buttons["leave"], self._seat)
        super().__init__(sheet, self._exploring, self._playing)
        self.add_class("t21-explorer")
        self._act(self._seat_at, None)

    @property
    def rules(self) -> Rules:
        """The rules on show. Setting them moves the controls."""
        return self._questions.rules

    @rules.setter
    def rules(self, rules: RulesLike) -> None:
        with speaking(self._language):
            self._act(self._questions.ask, as_rules(rules))

    @property
    def answers(self) -> pd.DataFrame:
        """A row for each answered question, oldest first. An exact answer replaces the estimate in its row."""
        return self._questions.table()

    def wait(self) -> None:
        """Return when the rules on show have their final answer. If the strategy failed, raise its error."""
        while not self._questions.settled and self._scheduler.job.unfinished:  # a click meanwhile starts another job
            self._scheduler.job.wait(until=lambda: self._questions.settled)
        self._redraw()
        if failure := self._questions.answers.failures.get(self.rules):
            raise failure

    def close(self) -> None:
        """Stop working, and free every widget. `answers` can still be read."""
        self._scheduler.close()
        for panel in self._seat.children:
            panel.close()
        super().close()

    def __repr__(self) -> str:
        with speaking(self._language):
            return say.IN_PLAIN_TEXT(rules=game_in_words(self.rules))

    def _lay_out(self) -> Any:
        pin, back, reveal, play, save = (self._buttons[name] for name in ("pin", "back", "reveal", "play", "save"))
        play.successor, self._buttons["leave"].successor = self._buttons["leave"], play
        tools = box("tools", self._details, self._guess)
        results = box("results", self._verdict, tools, box("stage", self._detail, self._past, reveal))
        bottom = box("bottom", pin, back, self._python, self._scheduler.widget, play, save)
        return box("exploring", self._editor.widget, results, bottom, self._alert)

    def _make_buttons(self) -> dict[str, Any]:
        questions = self._questions
        clicks = {
            "pin": questions.pin,
            "back": lambda: questions.go_back(questions.baseline),
            "reveal": questions.reveal,
            "play": self._open_table,
            "leave": partial(self._seat_at, None),
            "save": self._save,
        }
        return {name: styled(Button(say.BUTTONS[name](), self._act, click), name) for name, click in clicks.items()}

    def _adopt(self, draft: Draft) -> None:
        self._questions.ask(draft.rules, draft.touched, draft.moved_on)

    def _open_table(self) -> None:
        """The table takes the explorer's place, since on a projector there is no room for both."""
        table = self._tables.setdefault(self.rules, Table(self.rules, Scorebook()))
        self._seat_at(Panel(table, coach=False, fixed_rules=True))

    def _seat_at(self, panel: Panel | None) -> None:
        before, self._seat.children = self._seat.children, [panel] if panel else []
        show(self._exploring, not panel)
        show(self._playing, bool(panel))
        for each in before:
            each.close()

    def _save(self) -> None:
        """Save in the working folder, under the first name that is free or holds these rules already."""
        paths = (Path.cwd() / f"rules-{number}.toml" for number in count(1))
        path = next(path for path in paths if not path.exists() or _holds(path, self.rules))
        if not path.exists():
            self.rules.save(path)
        reading = tag("code", f"t21.load_rules({path.name!r})")
        self._alert.value = tag("p", say.SAVED(folder=path.parent.name), reading, title=path)

    def _start_work(self) -> None:
        self._scheduler.start(Job(self._questions.work, then=self._redraw))

    def _explain(self, problem: Exception) -> str:
        return say.WENT_WRONG(problem=problem)

    def _draw(self) -> None:
        questions, buttons = self._questions, self._buttons
        self._editor.draw(self.rules)
        questions.offer_halves(self._editor.draft.halves)
        for name in ("pin", "back"):
            buttons[name].enable(questions.rules != questions.baseline)
        buttons["play"].enable(not questions.hidden)  # the table shows the edge
        buttons["reveal"].enable(questions.hidden)
        self._python.value = tag("code", python_for(self.rules))

        # Until the first answer comes the last one stays, faded, so that nothing flickers.
        due = not (questions.hidden or questions.answers.has(self.rules, ANY)) and bool(self._verdict.value)
        mark(self._verdict, "faded", due)
        if not due:
            self._verdict.value = draw_verdict(questions)

        detail = "" if questions.hidden else questions.detail
        if detail == "curve":
            self._detail.value = draw_curve(questions)
        else:
            self._detail.value = draw_plays(questions.plays, self.rules, questions.baseline) if detail == "play" else ""
        self._draw_past(questions.answered[-MOST_LISTED:] if detail == "past" else [])
        if failure := self._scheduler.job.failure:
            raise failure

    def _draw_past(self, answered: list[tuple[Rules, Answer]]) -> None:
        """Newest first. Each is a button that goes back to its rules."""
        before, self._past_rows = self._past_rows, {}
        for rules, answer in reversed(answered):
            row = before.pop(rules) if rules in before else Button("", self._act, self._questions.go_back, rules)
            edge = "…" if answer.stand_in else edge_in_words(answer)
            row.description = row.tooltip = f"{edge}\t{game_in_words(rules)}"
            mark(row, "on-show", rules == self.rules)
            row.successor = self._buttons["reveal"]  # which is there if the class is to guess
            self._past_rows[rules] = row
        self._past.children = list(self._past_rows.values())
        close_all(*before.values())


def _holds(path: Path, rules: Rules) -> bool:
    text = as_toml(rules).encode()
    return path.is_file() and path.stat().st_size == len(text) and path.read_bytes() == text
