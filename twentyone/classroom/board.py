"""The board: one piece of HTML, for the notebook and for the teacher's page."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import segno
from markupsafe import Markup

from twentyone.classroom.lesson import ClassGame, Lesson
from twentyone.classroom.network import Address
from twentyone.classroom.roster import shown
from twentyone.classroom.server import draw
from twentyone.classroom.standings import Standings
from twentyone.table.coach import why_unsolved
from twentyone.texts import room as say

EVERY = 2  # seconds between one board and the next
PATIENCE = 60  # seconds without a pupil, after which the board names the usual causes
JUDGING = 1  # the most seconds that a board waits for its choices to be judged


class Board:
    def __init__(self, lesson: Lesson, address: Callable[[], Address]) -> None:
        self._lesson, self.address = lesson, address
        self._standings: dict[ClassGame, Standings] = {}
        self._lock = threading.Lock()
        self.carried_on = bool(lesson.roster.everyone())
        self.how_to_let_in = say.ON_LOOPBACK
        self.new_port = False
        self.complete = True  # the last board left nothing to be worked out
        self.waiting_since = time.monotonic()

    def draw(self, game: ClassGame | None = None, show: str | None = None) -> Markup:
        """By default, the game that is on and the teacher's view. Until it is revealed, the board only counts."""
        lesson, address = self._lesson, self.address()
        with self._lock:
            with lesson.store.lock:  # so that a new game is never taken for the revealed one before it
                settings, game, revealed = lesson.settings, game or lesson.game, lesson.revealed
            stranded = [] if lesson.store.closed else lesson.roster.stranded(address)
            show = show or (lesson.showing if revealed and not stranded else "join")
            standings, exact = self._standings_of(game), lesson.exact(game.rules)
            self.complete = standings.judged(JUDGING)
            real, pupils = lesson.roster.real(), self._pupils_in(standings)
            guesses = "SELECT more_than_half, count(*) FROM guesses WHERE game = ? GROUP BY 1"
            listed = lesson.games() if show == "games" else []
            waited = time.monotonic() - self.waiting_since > PATIENCE
            return draw(
                "board",
                board=self,
                settings=settings,
                store=lesson.store,
                address=address,
                show=show,
                revealed=revealed,
                stranded=stranded,
                awaited=lesson.roster.awaited(),
                code=_code(address.url),
                game=game,
                standings=standings,
                odds=exact.odds if standings.solved else None,
                unsolved=why_unsolved(exact.failure),
                names={pupil["id"]: _on_the_board(pupil, settings["hide_names"]) for pupil in [*real, *pupils]},
                size=len(pupils),
                simulated=sum(pupil["simulated"] for pupil in pupils),
                nobody_came=waited and not any(pupil["phone"] for pupil in real),
                guesses={False: 0, True: 0} | dict(map(tuple, lesson.store.all(guesses, game.number))),
                games=[(self._standings_of(each), lesson.exact(each.rules).odds) for each in listed],
            )

    def farewell(self) -> str:
        """Where a closed room's rounds are."""
        path = self._lesson.store.path
        return say.CLOSED_IN(path=path) if path.exists() else say.CLOSED_EMPTY()

    def _pupils_in(self, standings: Standings) -> list[Any]:
        """Those who have played a game, and those with a phone who are yet to, unless simulated ones stand in."""
        pupils = self._lesson.roster.everyone()
        played = [pupil for pupil in pupils if pupil["id"] in standings.pupils]
        if played and all(pupil["simulated"] for pupil in played):
            return played
        return [pupil for pupil in pupils if pupil["phone"] or pupil["id"] in standings.pupils]

    def _standings_of(self, game: ClassGame) -> Standings:
        """Only the new rounds are added, unless the rules have since been solved or some rounds have been removed."""
        store, solved = self._lesson.store, self._lesson.exact(game.rules).odds is not None
        kept = self._standings.setdefault(game, Standings(game, solved))
        finished = "FROM rounds WHERE game = ? AND outcome IS NOT NULL"
        with store.lock:
            (still_there,) = store.first(f"SELECT count(*) {finished} AND id <= ?", game.number, kept.last)
            if (kept.solved, kept.everyone.rounds) != (solved, still_there):
                if kept.judging:
                    kept.judging.drop()
                kept = self._standings[game] = Standings(game, solved)
            rows = store.all(f"SELECT * {finished} AND id > ? ORDER BY id", game.number, kept.last)
        for row in rows:
            kept.add(row)
        return kept


def _on_the_board(pupil: Any, hidden: bool) -> str:
    return shown({**pupil, "name": say.NUMBERED(number=pupil["id"])} if hidden else pupil)


@lru_cache(maxsize=8)
def _code(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=4, svgclass=None, lineclass=None))
