"""The lesson with no code, as far as it concerns the room: which class it is, and which game each step plays.

All that it goes by is in the room's file, so any step can be the first after a restart. Nothing here happens by
itself: each change answers a step that the teacher runs, or a button.
"""

import time
from contextlib import closing
from pathlib import Path

from twentyone.classroom import rehearsal
from twentyone.classroom.lesson import Lesson
from twentyone.classroom.room import Call, new_file
from twentyone.classroom.store import Store, rooms_in
from twentyone.engine import Rules, as_rules, preset, spec_of

GUESS, SPLIT, OWN_DEALS, SLIDERS, OUR_GAME, EVENING, END = range(1, 8)
BASELINE = preset("face_one")
NEARLY_FAIR = preset("face_one", dealer_stops_at=18)  # for a class that changes no rule
STAND_INS = 45


def last_class(folder: Path) -> tuple[Path | None, bool]:
    """The class that the lesson was last given to, and whether it has ended. A file that is held may be that one."""
    found = (facts for facts in rooms_in(folder) if facts["no_code"] or facts["held"])
    return next(((facts["path"], facts["no_code"] == "ended") for facts in found), (None, False))


def new_class() -> Call:
    return Call(new_file(), play={"rules": spec_of(BASELINE), "deals": "same", "rounds": 15})


def note_in(path: Path, **facts: object) -> None:
    """Keep some facts in the file of a class that is not open."""
    with closing(Lesson(Store(path))) as lesson:
        lesson.note(**facts)


class LessonSteps:
    """A step moves the phones on to its game. It never takes them back from a later one, but offers to."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson

    def begin(self) -> None:
        """Make this the folder's class. A new one will reveal its wins and losses first, and no later answer."""
        show = self.lesson.settings["show"] if self.lesson.settings["no_code"] else "rates"
        self.lesson.note(no_code="open", chosen=time.time(), show=show)

    def end(self) -> None:
        """However its file is opened later, the class takes no new pupil until the teacher says so."""
        self.lesson.note(no_code="ended", door_closed=True, revealed=False)

    def run(self, step: int) -> None:
        lesson, rehearsing = self.lesson, self.rehearsing
        if wanted := self.other_game(step):
            now, ours = self._step_now(), _step_of(*wanted)
            if rehearsing or now < ours or (now == ours and not self.played()):
                self.play_other_game(step)
        if rehearsing and step in (SPLIT, OWN_DEALS, OUR_GAME):
            self.stand_in()
        if step == self._step_now() + 1 and self.played():  # the class goes on from its game
            lesson.set("revealed", True)

    @property
    def rehearsing(self) -> bool:
        """Whether phones were never let in. Only then do simulated pupils come unasked."""
        return not (self.lesson.settings["invited"] or self.lesson.roster.real())

    @property
    def begun(self) -> bool:
        """Whether the class is past its first guess."""
        return self.lesson.revealed or self.lesson.game.number > 1

    def played(self, simulated: bool = False) -> bool:
        """Whether anyone, or any `simulated` pupil, has begun a round of the game that is on."""
        query = "SELECT 1 FROM rounds JOIN pupils ON pupils.id = pupil WHERE game = ? AND simulated >= ? LIMIT 1"
        return bool(self.lesson.store.first(query, self.lesson.game.number, simulated))

    @property
    def sliders(self) -> Rules:
        return as_rules(self.lesson.settings["sliders"] or BASELINE)

    @sliders.setter
    def sliders(self, rules: Rules) -> None:
        if rules != self.sliders:
            self.lesson.note(sliders=spec_of(rules))

    def our_rules(self) -> Rules | None:
        """Those of the class's own game, once it has one."""
        games = [self.lesson.game, *reversed(self.lesson.games())]
        return next((game.rules for game in games if _step_of(game.rules, game.deals) == OUR_GAME), None)

    def game_of(self, step: int) -> tuple[Rules, str] | None:
        """The rules and deals of a step's game, if it has one."""
        ours = self.sliders if self.sliders != BASELINE else self.our_rules() or NEARLY_FAIR
        first = BASELINE, "same"
        return {GUESS: first, SPLIT: first, OWN_DEALS: (BASELINE, "own"), OUR_GAME: (ours, "own")}.get(step)

    def other_game(self, step: int) -> tuple[Rules, str] | None:
        """The same, unless that game is on."""
        wanted, now = self.game_of(step), self.lesson.game
        return None if wanted == (now.rules, now.deals) else wanted

    def play_other_game(self, step: int) -> None:
        """A game that the class has begun before carries on where it stopped, with its results hidden again."""
        lesson = self.lesson
        with lesson.store.together():
            if (wanted := self.other_game(step)) is None:
                return
            rules, deals = wanted
            if begun := [game.number for game in lesson.games() if (game.rules, game.deals) == wanted]:
                lesson.note(game=begun[-1], revealed=False)
            else:
                lesson.new_game(rules, deals=deals)
            lesson.set("coach", "off" if deals == "same" else "before")
        lesson.exact(rules)

    def stand_in(self) -> None:
        rehearsal.rehearse(self.lesson, STAND_INS, None)

    def clear_rehearsal(self) -> None:
        """Take the simulated pupils out, and hide the results again."""
        rehearsal.rehearse(self.lesson, 0, None)
        self.lesson.note(revealed=False)

    def _step_now(self) -> int:
        return _step_of(self.lesson.game.rules, self.lesson.game.deals)


def _step_of(rules: Rules, deals: str) -> int:
    """The step that plays such a game."""
    return GUESS if deals == "same" else OWN_DEALS if rules == BASELINE else OUR_GAME
