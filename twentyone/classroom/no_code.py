"""The lesson with no code, as far as it concerns the room: which class it is, and which game each step plays.

All that it goes by is in the room's file, so any step can be the first after a restart.
"""

import time

from twentyone.classroom import opening, rehearsal
from twentyone.classroom.file import rooms_in
from twentyone.classroom.lesson import ClassGame, Lesson
from twentyone.engine import Rules, as_rules, preset, spec_of

GUESS, SPLIT, OWN_DEALS, SLIDERS, OUR_GAME, EVENING, END = range(1, 8)
BASELINE = preset("face_one")
NEARLY_FAIR = preset("face_one", dealer_stops_at=18)  # for a class that changes no rule
STAND_INS = 45
SILENCE = 30  # seconds without a word from any phone, after which simulated pupils stand in


def class_for(step: int) -> opening.Call:
    """The folder's latest class. Only the first step starts another, and only after the teacher has ended that."""
    for path, facts in rooms_in(opening.home_of_classes()):
        state = facts.get("no_code") if facts else "open"  # one that cannot be read just now may be this class
        if (step, state) == (GUESS, "ended"):
            break
        if state:
            return opening.Call(path)
    return new_class()


def new_class() -> opening.Call:
    return opening.Call(opening.new_file(), play={"rules": spec_of(BASELINE), "deals": "same", "rounds": 15})


class LessonSteps:
    """A step moves the phones on to its game. It never takes them back from a later one, but offers to."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self.step = GUESS  # the last that was run

    def run(self, step: int) -> None:
        lesson, now = self._lesson, _step_of(self._lesson.game.rules, self._lesson.game.deals)
        self.step, lesson.heard = step, time.monotonic()
        if step < EVENING or not lesson.settings["no_code"]:
            lesson.store.write("UPDATE room SET no_code = 'open'")  # saved each time, so it is the folder's latest
        rehearsing, unplayed = not self._phones_played(), not self._phones_played(lesson.game)
        if (now, step) in [(GUESS, SPLIT), (GUESS, OWN_DEALS), (OWN_DEALS, OUR_GAME), (OUR_GAME, EVENING)]:
            self.stand_in()  # the class goes on from that game
        if wanted := self.other_game():
            ours = _step_of(*wanted)
            if rehearsing or now < ours or (now == ours and unplayed):
                self.play_other_game()
        if rehearsing and step == GUESS:
            rehearsal.withdraw(lesson)
        elif rehearsing and step != SLIDERS:
            self.stand_in()

    @property
    def sliders(self) -> Rules:
        return as_rules(self._lesson.settings["sliders"] or BASELINE)

    @sliders.setter
    def sliders(self, rules: Rules) -> None:
        if rules != self.sliders:
            self._lesson.note(sliders=spec_of(rules))

    def our_rules(self) -> Rules | None:
        """Those of the class's own game, once it has one."""
        games = [self._lesson.game, *reversed(self._lesson.games())]
        return next((game.rules for game in games if _step_of(game.rules, game.deals) == OUR_GAME), None)

    def other_game(self) -> tuple[Rules, str] | None:
        """The rules and deals of this step's game, if it has one and that is not on."""
        ours = self.sliders if self.sliders != BASELINE else self.our_rules() or NEARLY_FAIR
        first = BASELINE, "same"
        wanted = {GUESS: first, SPLIT: first, OWN_DEALS: (BASELINE, "own"), OUR_GAME: (ours, "own")}.get(self.step)
        return None if wanted == (self._lesson.game.rules, self._lesson.game.deals) else wanted

    def play_other_game(self) -> None:
        """A game that the class has begun before carries on where it stopped."""
        lesson = self._lesson
        with lesson.store.together():
            if (wanted := self.other_game()) is None:
                return
            rules, deals = wanted
            if begun := [game.number for game in lesson.games() if (game.rules, game.deals) == wanted]:
                lesson.note(game=begun[-1])
            else:
                lesson.new_game(rules, deals=deals)
            lesson.set("coach", "off" if deals == "same" else "before")
        lesson.exact(rules)

    def needs_stand_ins(self) -> bool:
        """Whether a game is on that no one has played, though its time has come."""
        query = "SELECT 1 FROM rounds WHERE game = ? LIMIT 1"
        return SPLIT <= self.step < END and not self._lesson.store.first(query, self._lesson.game.number)

    def stand_in(self) -> None:
        if not self._phones_played(self._lesson.game):
            rehearsal.rehearse(self._lesson, STAND_INS, None)

    def keep_up(self) -> None:
        """Simulated pupils come when the phones fall silent, and leave a game as soon as a phone plays it."""
        if self._phones_played(self._lesson.game):
            rehearsal.withdraw(self._lesson)
        elif self.needs_stand_ins() and time.monotonic() - self._lesson.heard > SILENCE:
            self.stand_in()

    def _phones_played(self, game: ClassGame | None = None) -> bool:
        query = "SELECT 1 FROM rounds JOIN pupils ON pupils.id = pupil WHERE NOT simulated AND ? IN (0, game) LIMIT 1"
        return bool(self._lesson.store.first(query, game.number if game else 0))


def _step_of(rules: Rules, deals: str) -> int:
    """The step that plays such a game."""
    return GUESS if deals == "same" else OWN_DEALS if rules == BASELINE else OUR_GAME
