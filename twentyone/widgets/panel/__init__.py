"""The play panel: the table of `twentyone.table` with buttons, and pages for the rules and for a class."""

import os
from typing import Any

import ipywidgets as widgets
import pandas as pd

from twentyone.engine import Cards, RulesLike, Seed, StrategyLike, as_rules, game_in_words
from twentyone.helpers.checks import FLAG, where
from twentyone.helpers.markup import warning
from twentyone.helpers.textfiles import FileName
from twentyone.helpers.typed import tidy
from twentyone.table.coach import draw_coach
from twentyone.table.felt import draw_table
from twentyone.table.scoreboard import draw_score
from twentyone.table.scorebook import Scorebook
from twentyone.table.solving import BestEdge, Solving
from twentyone.table.state import Table, VoidRound
from twentyone.texts import panel as say
from twentyone.texts import speaking
from twentyone.widgets.panel.pages import LONGEST_NAME, AboutPage, ClassPage, Page, RulesPage
from twentyone.widgets.parts import Button, Frame, box, page, show, styled
from twentyone.widgets.scheduling import scheduler_here

_PLAYER = where(lambda name: isinstance(name, str) and len(name) <= LONGEST_NAME, tidy, say.A_NAME)
_LOG = where(lambda path: isinstance(path, str | os.PathLike) and bool(os.fspath(path)), os.fspath, say.A_FILE)
GUESS_FOR = 10  # rounds before the score shows the edge of best play, which the tour asks one to guess
PATIENCE = 1.5  # seconds for which a new panel waits for the exact odds, before it appears without them


def play(
    rules: RulesLike = "face_one",
    *,
    rng: Seed = None,
    deck: Cards | None = None,
    language: str | None = None,
    coach: bool = False,
    player: str | None = None,
    log: FileName | None = None,
    dealer: StrategyLike | None = None,
) -> "Panel":
    """A card table to play at. Make it the last line of a cell; its `history` is the round log so far.

    `rng` is the class code: with the same one, round n is the same deck for everyone. `deck` lays some cards, such as
    "9H 7S 10D", on top of the first round. `coach` shows the odds before each choice. `player` is the name in the log.
    `log` names a CSV file to which each round is added, and from which a later panel carries on. `dealer` is a
    strategy in place of the fixed rule; the coach then advises against that dealer.
    """
    with speaking(language):
        rules, coach = as_rules(rules), FLAG("coach", coach)
        book = Scorebook(
            None if player is None else _PLAYER("player", player), None if log is None else _LOG("log", log)
        )
        return Panel(Table(rules, book, rng, deck, dealer), coach)


class Panel(Frame):
    """A card table. It passes each click to the table, and draws what the table then holds."""

    def __init__(self, table: Table, coach: bool, fixed_rules: bool = False) -> None:
        self._table, self._scheduler = table, scheduler_here()
        self._solving: Solving | None = None
        self._open: str | None = None
        super().__init__(*self._make_parts(coach, fixed_rules))
        self._act(self._switch_coach)
        self._scheduler.job.wait(seconds=PATIENCE)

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

    def _make_parts(self, coach: bool, fixed_rules: bool) -> list[Any]:
        act = self._act
        self._felt, self._advice, self._score, self._unsaved = map(page, ["cards", "advice", "score", "alert"])
        self._buttons = {move: styled(Button(words(), self._click, move), move) for move, words in say.BUTTONS.items()}
        modes = [(words(), mode) for mode, words in say.COACH_MODES.items()]
        self._coach = widgets.RadioButtons(description=say.COACH(), options=modes, value="before" if coach else "off")
        self._coach.observe(lambda _: act(self._switch_coach), "value")

        self._class_page = ClassPage(self._table, act)
        self._pages: dict[str, Page] = {} if fixed_rules else {"rules": RulesPage(self._table, self._best, act)}
        self._pages |= {"class": self._class_page, "about": AboutPage(self._table)}
        self._tabs = {name: Button("", act, self._turn_page, name) for name in self._pages}

        game = box("game", self._felt, box("buttons", *self._buttons.values()))
        lesson = box("lesson", box("coach", styled(self._coach, "switch"), self._advice), self._score)
        tabs = box("tabs", *self._tabs.values())
        notes = [self._alert, self._unsaved, self._scheduler.widget]
        return [box("main", game, lesson), *notes, tabs, *(each.widget for each in self._pages.values())]

    def _allows(self, move: str) -> bool:
        """No round begins until it is known whose it will be."""
        return self._table.allows(move) and not (move == "start" and self._class_page.asking)

    def _click(self, move: str) -> None:
        if not self._allows(move):
            return
        self._act(getattr(self._table, move))
        # A disabled button drops the keyboard's focus, so pass it on. ipywidgets 7 cannot, and there Tab does it.
        if self._buttons[move].disabled and hasattr(Button, "focus"):
            self._buttons["draw" if self._table.playing else "start"].focus()

    def _turn_page(self, name: str) -> None:
        self._table.book.sign()
        if not self._class_page.asking:
            self._open = None if self._open == name else name

    def _switch_coach(self) -> None:
        self._table.switch_coach(self._coach.value != "off")

    def _best(self) -> BestEdge:
        return self._solving.best if self._solving and self._solving.holds_for(self._table.rules) else None

    def _start_work(self) -> None:
        if not self._solving or not self._solving.holds_for(self._table.rules):
            self._solving = Solving(self._table.rules, self._redraw, self._scheduler.patience, self._table.dealer)
            self._scheduler.start(self._solving)

    def _explain(self, problem: Exception) -> str:
        text, cause = (
            (say.VOID_ROUND, problem.__cause__) if isinstance(problem, VoidRound) else (say.WENT_WRONG, problem)
        )
        return text(problem=f"{type(cause).__name__}: {cause}")

    def _draw(self) -> None:
        """The buttons come first, so that the game can go on whatever else fails."""
        table, best, trouble = self._table, self._best(), self._table.book.trouble
        for move, button in self._buttons.items():
            button.disabled = not self._allows(move)
        for name, tab in self._tabs.items():
            tab.description = f"{say.PAGES[name]()} {'▴' if name == self._open else '▾'}"
            tab.disabled = self._class_page.asking
            show(self._pages[name].widget, name == self._open)
        self._unsaved.value = warning(say.NOT_SAVED(problem=trouble) if trouble else "")
        self._felt.value = draw_table(table)
        self._score.value = draw_score(table.rules, table.tally(), best, GUESS_FOR)
        if self._open:
            self._pages[self._open].draw()
        self._advice.value = draw_coach(table, self._coach.value, best)
