"""What each step of the lesson with no code shows: the board, the sliders or a chart."""

from collections.abc import Callable
from dataclasses import replace

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display

from twentyone import charts
from twentyone.classroom import no_code
from twentyone.classroom.opening import Call, home_of_classes
from twentyone.engine import preset
from twentyone.studies import ahead
from twentyone.texts import language_of
from twentyone.texts import room as say
from twentyone.widgets.explorer import Explorer, explore
from twentyone.widgets.room import notebook

_SLIDERS = ["target", "dealer_stops_at", "jokers", "face"]  # the first curve is on show, and answers no question
_EVENINGS = [10, 1_000, 10_000]


class NoCodeRoom(notebook.NotebookRoom):
    def run(self, step: int) -> None:
        with self._face._lock:
            self._keep_up()
            self._steps.run(step)
            self._found_begun = step == no_code.GUESS and bool(self._lesson.roster.real() or self._steps.our_rules())
            self._face._redraw()
        if step == no_code.SLIDERS:
            self._show_sliders()
        elif step == no_code.EVENING:
            self._show_evenings()
        else:
            self._ipython_display_()
        if step == no_code.OUR_GAME and self._lesson.game.rules == no_code.NEARLY_FAIR != self._steps.sliders:
            print(say.NO_RULE_CHANGED())

    def _open(self, call: Call) -> None:
        super()._open(call)
        self._steps = no_code.LessonSteps(self._lesson)
        self._explorer: Explorer | None = None
        self._found_begun = False

    def _offers(self) -> dict[str, Callable[[], None]]:
        offers, steps = super()._offers(), self._steps
        if steps.step == no_code.END:
            return {say.END_THE_LESSON(): self._end}
        if steps.other_game():
            offers[say.PLAY_THIS_STEP()] = steps.play_other_game
        if steps.needs_stand_ins():
            offers[say.LET_THEM_STAND_IN()] = steps.stand_in
        if self._found_begun:
            offers[say.START_A_CLASS()] = lambda: self._change_class(no_code.new_class())
        return offers

    def _keep_up(self) -> None:
        if self._explorer:
            self._steps.sliders = self._explorer.rules
        self._steps.keep_up()

    def _change_class(self, call: Call) -> None:
        step = self._steps.step
        super()._change_class(replace(call, language=self._language))
        self._steps.run(step)

    def _end(self) -> None:
        self._lesson.note(no_code="ended", show="join")
        self.close()

    def _show_sliders(self) -> None:
        if self._explorer is None:
            explorer = explore(no_code.BASELINE, fields=_SLIDERS, guess=True)
            explorer.rules = self._steps.sliders
            self._explorer = explorer
        display(self._explorer)  # type: ignore[no-untyped-call]

    def _show_evenings(self) -> None:
        games = dict.fromkeys([preset("classic"), self._steps.our_rules() or self._steps.sliders])
        tables = []
        for rules in games:
            try:
                tables.append(ahead(rules, rounds=_EVENINGS))
            except ValueError:
                print(say.OURS_IS_TOO_LARGE())
        charts.ahead(pd.concat(tables))
        plt.show()


def show_step(step: int) -> None:
    """The lesson's room is opened first, if need be. A teacher is told what is wrong without a traceback."""
    try:
        _room_for(step).run(step)
    except (ValueError, OSError) as problem:
        print(problem)


def _room_for(step: int) -> NoCodeRoom:
    for room in list(notebook._open):
        if isinstance(room, NoCodeRoom) and room._lesson.store.path.parent == home_of_classes():
            if (step, room._lesson.settings["no_code"]) != (no_code.GUESS, "ended"):
                return room
            room.close()
    return notebook.open_here(replace(no_code.class_for(step), language=language_of()), NoCodeRoom)
