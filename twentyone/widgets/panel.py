"""The play panel: the table of `twentyone.table` with buttons, and the pages that open under it."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Callable
from typing import Any, TypeAlias

import ipywidgets as widgets
import pandas as pd
from markupsafe import Markup

from twentyone.engine import Cards, EquilibriumStrategy, RulesLike, Seed, StrategyLike, as_rules, game_in_words
from twentyone.helpers.checks import FLAG, brief, where
from twentyone.helpers.display import percent, points
from twentyone.helpers.markup import join, tag, warning
from twentyone.helpers.textfiles import FileName
from twentyone.helpers.typed import tidy
from twentyone.roundlog.writing import to_csv
from twentyone.table.coach import draw_coach, draw_score, why_unsolved
from twentyone.table.felt import draw_table
from twentyone.table.solving import BestEdge, Solving
from twentyone.table.state import Scorebook, Table, VoidRound
from twentyone.texts import names, results, rulebook, speaking
from twentyone.texts import panel as say
from twentyone.widgets.controls import Editor, python_for
from twentyone.widgets.controls.draft import Draft
from twentyone.widgets.parts import Act, Button, Frame, box, page, show, styled, tick_box
from twentyone.widgets.scheduling import scheduler_here

Page: TypeAlias = "RulesPage | ClassPage | AboutPage"
LONGEST_NAME = 100
CODE_DIGITS = 15  # all that a spreadsheet keeps of a number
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
) -> Panel:
    """A card table to play at, with a coach that knows the exact odds of each choice.

    Make it the last line of a notebook's cell.

    Parameters
    ----------
    rules : str or Rules
        A preset's name, a `Rules`, or inline TOML.
    rng : int, optional
        The class code, which is a seed: with the same one, round n is the same deck for everyone.
    deck : str or list of str, optional
        Cards to lay on top of the first round, such as "9H 7S 10D".
    language : {"en", "zh"}, optional
        By default, the one that `set_language` chose.
    coach : bool
        Start with the odds shown before each choice.
    player : str, optional
        The name in the log, of up to 100 characters.
    log : str or Path, optional
        A CSV file to which each round is added, and from which a later panel carries on.
    dealer : function or str, optional
        A strategy in place of the fixed rule. The coach then advises against that dealer.

    Returns
    -------
    Panel
        A widget. Its `history` is the round log so far.

    Examples
    --------
    >>> panel = t21.play("classic", rng=2468, player="Ann")
    >>> len(panel.history)
    0
    >>> panel.close()
    """
    with speaking(language):
        rules, coach = as_rules(rules), FLAG("coach", coach)
        book = Scorebook(
            None if player is None else _PLAYER("player", player), None if log is None else _LOG("log", log)
        )
        return Panel(Table(rules, book, rng, deck, dealer), coach)


class Panel(Frame):
    """The widget that `play` makes. It passes each click to the table, and draws what the table then holds.

    Attributes
    ----------
    history : DataFrame
        The round log: a row for each finished round.
    """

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
        self._class_page.same.successor = self._class_page.other.successor = self._tabs["class"]

        game = box("game", self._felt, box("buttons", *self._buttons.values()))
        lesson = box("lesson", box("coach", styled(self._coach, "switch"), self._advice), self._score)
        tabs = box("tabs", *self._tabs.values())
        notes = [self._alert, self._unsaved, self._scheduler.widget]
        return [box("main", game, lesson), *notes, tabs, *(each.widget for each in self._pages.values())]

    def _allows(self, move: str) -> bool:
        """No round begins until it is known whose it will be."""
        return self._table.allows(move) and not (move == "start" and self._class_page.asking)

    def _click(self, move: str) -> None:
        if self._allows(move):
            self._act(getattr(self._table, move))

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
            button.enable(self._allows(move))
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


class RulesPage:
    """The explorer's controls, the line of Python that makes the rules and, once it is asked for, their exact edge."""

    def __init__(self, table: Table, best: Callable[[], BestEdge], act: Act) -> None:
        self._table, self._best = table, best
        self._first_rules = table.rules
        self._first_edge: BestEdge = None
        self._refused = False  # the last change made a game that the dealer cannot play
        draft = Draft(table.rules, dealer_chooses=table.dealer is not None)
        self.editor, self._summary = Editor(draft, act, self._adopt), page("summary")
        self._edge_wanted = tick_box(say.SHOW_EDGE())
        self._edge_wanted.observe(lambda _: act(self.draw), "value")
        self.widget = box("drawer", self.editor.widget, self._edge_wanted, self._summary)

    def draw(self) -> None:
        table, one_game = self._table, isinstance(self._table.dealer, EquilibriumStrategy)
        self.editor.draw(table.rules, locked=table.playing or one_game)
        note = say.ONE_GAME_ONLY() if one_game else say.BETWEEN_ROUNDS() if table.playing else say.OWN_SCORE()
        if table.dealer is not None:
            note = say.SENTENCES(first=say.IGNORES_THE_STOP, second=note)
        refusal = warning(say.DEALER_CANNOT_PLAY() if self._refused else "")
        edge = self._edge() if self._edge_wanted.value else ""
        self._summary.value = join(refusal, edge, tag("code", python_for(table.rules)), tag("p.quiet", note))

    def _adopt(self, draft: Draft) -> None:
        if self._table.rules == self._first_rules:
            self._first_edge = self._best()
        try:
            self._table.change_rules(draft.rules)
        except ValueError:
            self._refused = True
            draft.start_from(self._table.rules)
        else:
            self._refused = False

    def _edge(self) -> Markup:
        edge, first = self._best(), ""
        if not isinstance(edge, float):
            return why_unsolved(edge)
        if isinstance(self._first_edge, float) and self._table.rules != self._first_rules:
            first = say.EDGE_WAS(game=game_in_words(self._first_rules), edge=percent(self._first_edge, signed=True))
        lead = say.EXACT_EDGE if self._table.dealer is None else say.EDGE_AGAINST
        return tag("p", lead(), tag("b", percent(edge, signed=True)), first)


class AboutPage:
    """The rules in force, and where the games come from."""

    def __init__(self, table: Table) -> None:
        self._table, self.widget = table, page("drawer")

    def draw(self) -> None:
        rules = self._table.rules
        self.widget.value = tag(
            "div.about",
            tag("p.title", say.RULES_IN_FORCE(game=game_in_words(rules))),
            tag("ul", *(tag("li", line) for line in [*self._sentences(), results.EDGE_MEANS()])),
            tag("p.title", say.ORIGINS_TITLE()),
            tag("p", say.ORIGINS(**names.PRESETS)),
        )

    def _sentences(self) -> list[str]:
        """A dealer who chooses takes the place of the rule for stopping."""
        table = self._table
        lines, total = table.rules.describe().splitlines(), points(table.rules.dealer_stops_at)
        if table.dealer is None:
            return lines
        lines[lines.index(rulebook.DEALER_STOPS(total=total))] = say.DEALER_CHOOSES(
            name=names.strategy(table.dealer_name)
        )
        return [line for line in lines if line != rulebook.HITS_SOFT(total=total)]


def read_code(text: str) -> int | None:
    """A class code, or None for an empty box."""
    code = tidy(text, plain=True)
    if code and not re.fullmatch(f"[0-9]{{1,{CODE_DIGITS}}}", code):
        raise ValueError(say.BAD_CODE(given=brief(text), digits=CODE_DIGITS))
    return int(code) if code else None


class ClassPage:
    """The code that gives everyone the same deals, a name, and the rounds to hand in."""

    def __init__(self, table: Table, act: Act) -> None:
        self._table, self._book = table, table.book
        self._problem = ""
        self._offered: tuple[int, str] | None = None
        self.code = widgets.Text(self._code_in_force(), description=say.CODE(), continuous_update=False)
        # The name goes to the kernel as it is typed, so that the link is ready before the pointer reaches it.
        self.name = widgets.Text(table.book.player, description=say.NAME())
        self._typed = table.book.player
        self.code_note, self.download, self.question = page("note"), page("note"), page("question")
        self.same = Button(say.SAME_PLAYER(), act, self._correct_name)
        self.other = Button(say.OTHER_PLAYER(), act, self._change_player)
        self.answers = box("answers", self.same, self.other)
        name = box("field", self.name, self.download, self.question, self.answers)
        self.widget = box("drawer", box("fields", box("field", self.code, self.code_note), name))
        self.code.observe(lambda _: act(self._change_code), "value")
        self.name.observe(lambda _: act(self._change_name), "value")

    @property
    def asking(self) -> bool:
        """Whether a name that stands under some rounds has been typed over, and it is not yet known why."""
        return self._typed != self._book.player

    def draw(self) -> None:
        self.code.disabled = self._table.playing
        self.code_note.value = warning(self._problem) or tag("p.quiet", say.CODE_HELP())
        show(self.download, not self.asking)
        show(self.answers, self.asking)
        is_back = self.asking and self._book.has_played(self._typed)
        show(self.same, not is_back)
        self.same.disabled = not self._typed
        self.other.disabled = not self._typed or self._table.playing
        self.other.description = say.CARRY_ON() if is_back else say.OTHER_PLAYER()
        question = say.IS_BACK if is_back else say.WHO_IS_THIS if self._typed else say.TYPE_A_NAME
        self.question.value = warning(question(old=self._book.player, new=self._typed) if self.asking else "")
        if self._offered != (len(self._book.rows), self._book.player):
            self.download.value = self._link()
            self._offered = len(self._book.rows), self._book.player

    def _link(self) -> Markup:
        """The file is inside the link, so it reaches the student's own machine wherever the kernel runs."""
        book, log = self._book, self._book.log(own=True)
        kept = tag("p.quiet", say.ONLY_IN_MEMORY() if book.path is None else say.KEPT_IN(path=book.path))
        if log.empty:
            return join(tag("p.quiet", say.NOTHING_TO_HAND_IN()), kept)
        data = base64.b64encode(to_csv(log)).decode()
        name = "-".join(["twentyone", *re.findall(r"\w+", book.player[:40])]) + ".csv"
        words = say.DOWNLOAD(count=len(log))
        return join(tag("a.download", words, download=name, href=f"data:text/csv;charset=utf-8;base64,{data}"), kept)

    def _code_in_force(self) -> str:
        return "" if self._table.code is None else str(self._table.code)

    def _change_code(self) -> None:
        try:
            self._table.change_code(read_code(self.code.value))
        except ValueError as problem:
            self._problem = str(problem)
        else:
            self.code.value, self._problem = self._code_in_force(), ""

    def _change_name(self) -> None:
        self.name.value = self.name.value[:LONGEST_NAME]
        self._typed = tidy(self.name.value)
        if not self._book.signed:
            self._table.give_name(self._typed)

    def _correct_name(self) -> None:
        """A name that has played is no correction: it would take the present player's rounds for good."""
        if self._book.has_played(self._typed):
            self._change_player()
        elif self.asking and self._typed:
            self._book.correct_name(self._typed)

    def _change_player(self) -> None:
        if self.asking and self._typed:
            self._table.change_player(self._typed)
