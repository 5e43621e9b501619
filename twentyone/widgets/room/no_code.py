"""What each step of the lesson with no code shows: the board, the sliders or a chart, and the folder's classes."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from twentyone import charts
from twentyone.classroom import network, no_code
from twentyone.classroom.board import Board
from twentyone.classroom.lesson import Lesson
from twentyone.classroom.no_code import LessonSteps
from twentyone.classroom.room import Call, home_of_classes
from twentyone.classroom.server import styles
from twentyone.classroom.store import SUMMARY, Store, rooms_in
from twentyone.engine import Rules, game_in_words, preset
from twentyone.helpers.markup import tag
from twentyone.roundlog.writing import to_csv
from twentyone.studies import ahead
from twentyone.texts import language_of
from twentyone.texts import room as say
from twentyone.widgets.explorer import Explorer, explore
from twentyone.widgets.parts import Frame, box, close_all, page, show
from twentyone.widgets.room.notebook import Face, NotebookRoom, keep_calling, open_here
from twentyone.widgets.steps import Classes, ClassList, Listed, Step, Steps, download_link

_SLIDERS = ["target", "dealer_stops_at", "jokers", "face"]  # the first curve is on show, and answers no question
_EVENINGS = [10, 1_000, 10_000]


def show_step(step: int, explanation: str) -> None:
    """A teacher is told what is wrong without a traceback."""
    try:
        lesson_in(home_of_classes()).run(step, explanation)
    except (ValueError, OSError) as problem:
        print(problem)


@cache
def lesson_in(folder: Path) -> "NoCodeLesson":
    return NoCodeLesson(folder)


class NoCodeLesson(Classes):
    """The lesson in one folder. A class that has ended has no room: its steps only look at its file."""

    def __init__(self, folder: Path) -> None:
        self.current: Path | None = None
        self.room: NotebookRoom | None = None
        self.explorer: Explorer | None = None
        self.steps = Steps(no_code.GUESS)
        self.asking = False  # the first step has found a class that has begun, which may or may not be this one
        self._folder, self._stored = folder, list[dict[str, Any]]()
        self._first_board = box("lesson")  # which passes from class to class

    def run(self, step: int, explanation: str) -> None:
        self._keep_sliders()
        ours = self._class_for(step)
        self.asking = step == no_code.GUESS and ours.begun
        if self._open_class():
            ours.run(step)
        self._stored = rooms_in(self._folder)
        parts = self._parts(step, ours)
        self.steps.show(step, Step(*parts, explanation=explanation, chart=step == no_code.EVENING))

    def end(self) -> None:
        if self.room and (ours := self._open_class()):
            self._keep_sliders()
            ours.end()
            self.room.close()
        self._stored = rooms_in(self._folder)

    # The list of classes

    def listed(self) -> dict[Path, Listed]:
        """A file that no one has joined is left out, unless it is the open class's."""
        found = {
            facts["path"]: facts for facts in self._stored if facts["pupils"] or facts["simulated"] or facts["held"]
        }
        if ours := self._open_class():
            found[ours.lesson.store.path] = {"held": False, **ours.lesson.store.first(SUMMARY)}
        return {path: Listed(facts["name"], facts["began"], _size_of(facts)) for path, facts in found.items()}

    def rename(self, path: Path, name: str) -> None:
        if path == self.current and (ours := self._open_class()):
            ours.lesson.note(name=name)
        else:
            no_code.note_in(path, name=name)
            self._stored = rooms_in(self._folder)

    def look_at(self, path: Path) -> Frame:
        if path == self.current and self._open_class():
            raise ValueError(say.CLASS_IS_ON())
        return Looking(Lesson(Store(path, only_to_look=True)))

    def start_new(self) -> None:
        self.end()
        self._change_to(no_code.new_class())

    def carry_on(self, path: Path) -> None:
        self.asking = False
        if not self.is_under_way(path):
            no_code.note_in(path, door_closed=False)  # one that cannot be opened is refused before this one ends
            self.end()
            self._change_to(Call(path))
        self.steps.redraw()

    def is_under_way(self, path: Path) -> bool:
        return path == self.current and bool(self._open_class()) and not self.asking

    # Which class it is

    def _open_class(self) -> LessonSteps | None:
        room = self.room
        return LessonSteps(room._lesson) if room and not room._lesson.store.closed else None

    def _class_for(self, step: int) -> LessonSteps:
        """Only the first step starts another class, and only after one that has ended, or after a rehearsal."""
        if not (ours := self._open_class()):
            path, ended = no_code.last_class(self._folder)
            if path and ended and step != no_code.GUESS:
                self.current = path
                return LessonSteps(Lesson(Store(path, only_to_look=True)))
            ours = self._change_to(Call(path) if path and not ended else no_code.new_class())
        if step == no_code.GUESS and ours.rehearsing and ours.begun:
            ours.clear_rehearsal()
            self.end()
            return self._change_to(no_code.new_class())
        return ours

    def _change_to(self, call: Call) -> LessonSteps:
        self.current = None
        self.hide_answers()
        self.room = open_here(replace(call, language=language_of()))
        self.room._board.how_to_let_in = say.PRESS_TO_LET_IN
        (ours := LessonSteps(self.room._lesson)).begin()
        self.current, self.asking = call.file, False
        if self._first_board.children:
            close_all(*self._first_board.children)
            self._first_board.children = [StepFace(self, self.room, no_code.GUESS)]
        return ours

    def hide_answers(self) -> None:
        if self.explorer:
            self.explorer.close()
        self.explorer = None
        self.steps.hide_answers()

    # What the steps show

    def _parts(self, step: int, ours: LessonSteps) -> list[Any]:
        if step == no_code.SLIDERS:
            return [self._open_sliders(ours)]
        if step == no_code.EVENING:
            return _chart_evenings(ours.our_rules() or ours.sliders)
        if not (self.room and self._open_class()):
            return [self._class_list() if step == no_code.END else Looking(ours.lesson, ours.game_of(step))]
        board = StepFace(self, self.room, step)
        if step == no_code.GUESS:
            self._first_board = box("lesson", board)
            return [self._class_list(), self._first_board]
        return [board, self._class_list()] if step == no_code.END else [board]

    def _class_list(self) -> ClassList:
        classes = ClassList(self)
        keep_calling(classes._redraw, classes)
        return classes

    def _open_sliders(self, ours: LessonSteps) -> Explorer:
        """The sliders are saved as they move, so that a restart does not lose the class's game."""
        explorer = explore(no_code.BASELINE, fields=_SLIDERS, guess=True)
        explorer.rules = ours.sliders
        if self.explorer:
            self.explorer.close()
        self.explorer = explorer
        keep_calling(self._keep_sliders, explorer)
        return explorer

    def _keep_sliders(self) -> None:
        ours, explorer = self._open_class(), self.explorer  # in this order, since a new class has no sliders
        if ours and explorer:
            with suppress(ValueError, OSError):  # the room has just closed, or its board says what is wrong
                ours.sliders = explorer.rules


class StepFace(Face):
    """One step's board. Its own buttons are for that step, whichever was run last."""

    def __init__(self, lesson: NoCodeLesson, room: NotebookRoom, step: int) -> None:
        self._no_code, self._step, self._ours = lesson, step, LessonSteps(room._lesson)
        super().__init__(room)

    def _more_offers(self) -> dict[Any, Any]:
        ours, step = self._ours, self._step
        if step == no_code.END:
            return {self._button(say.END_THE_LESSON, self._no_code.end): lambda: True}
        return {
            self._button(say.LET_THEM_STAND_IN, ours.stand_in): lambda: not ours.played(simulated=True),
            self._button(say.PLAY_THIS_STEP, self._send_game): lambda: ours.other_game(step),
        }

    def _send_game(self) -> None:
        self._no_code.asking = False
        self._ours.play_other_game(self._step)

    def _let_phones_in(self) -> None:
        """A rehearsal ends there, so that the class meets neither its pupils nor its answers."""
        rehearsed = self._ours.rehearsing and (self._ours.begun or self._ours.played())
        super()._let_phones_in()
        if rehearsed:
            self._ours.clear_rehearsal()
            self._send_game()
            if self._step == no_code.GUESS:
                self._no_code.hide_answers()

    def _board(self) -> str:
        asking = self._no_code.asking and not self._room._lesson.store.closed
        return self._room._board.draw(show="question" if asking else None)

    def _footnote(self) -> str:
        ours = self._ours
        by_default = self._step == no_code.OUR_GAME and ours.lesson.game.rules == no_code.NEARLY_FAIR != ours.sliders
        return tag("p", say.NO_RULE_CHANGED()) if by_default else super()._footnote()


class Looking(Frame):
    """A class's games and its download, from a copy of its file in memory."""

    def __init__(self, lesson: Lesson, first: tuple[Rules, str] | None = None) -> None:
        """It opens on the game with the `first` rules and deals, if there is one."""
        self._lesson, self._board = lesson, Board(lesson, lambda: network.address_of(network.LOOPBACK, 0))
        games = [(say.GAME_CALLED(number=each.number, name=game_in_words(each.rules)), each) for each in lesson.games()]
        chosen = next((game for _, game in reversed(games) if (game.rules, game.deals) == first), games[0][1])
        views = [(words(), view) for view, words in say.VIEWS.items() if view != "join"]
        self.game = widgets.Dropdown(description=say.GAME(), options=games, value=chosen)
        self.view = widgets.Dropdown(description=say.SHOW(), options=views)
        self.simulated = widgets.Checkbox(description=say.WITH_SIMULATED(), indent=False)
        self.screen, self.link, sheet = page("note"), page("note"), page("sheet")
        sheet.value = tag("style", styles("board"))
        menus, links = box("desk", self.game, self.view), box("links", self.link, self.simulated)
        super().__init__(sheet, menus, links, self._alert, self.screen)
        show(self.simulated, lesson.is_mixed())
        self.simulated.observe(lambda _: self._act(self._offer_download), "value")
        for menu in self.game, self.view:
            menu.observe(lambda _: self._redraw(), "value")
        self._act(self._offer_download)
        keep_calling(self._redraw, self)  # the exact odds, and what each choice cost, may come later

    def _offer_download(self) -> None:
        log = self._lesson.download(self.simulated.value)
        self.link.value = download_link(say.DOWNLOAD_ALL(), self._lesson.title, to_csv(log))

    def _draw(self) -> None:
        self.screen.value = self._board.draw(self.game.value, self.view.value)


def _size_of(facts: dict[str, Any]) -> str:
    if facts["held"]:
        return say.HELD()
    size = say.SO_FAR(pupils=facts["pupils"], rounds=facts["played"])
    return say.AND_SIMULATED(size=size, count=facts["simulated"]) if facts["simulated"] else size


def _chart_evenings(ours: Rules) -> list[Any]:
    """Draw the chart, and return any note that goes with it."""
    tables, notes = [], []
    for rules in dict.fromkeys([preset("classic"), ours]):
        try:
            tables.append(ahead(rules, rounds=_EVENINGS))
        except ValueError:
            notes.append(widgets.HTML(tag("p", say.OURS_IS_TOO_LARGE())))
    charts.ahead(pd.concat(tables))
    return notes
