"""The board: one piece of HTML, for the notebook and for the teacher's page."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache
from math import ceil, floor
from typing import Any

import segno
from markupsafe import Markup

from twentyone.classroom import names
from twentyone.classroom.drawing import draw
from twentyone.classroom.games import ClassGame
from twentyone.classroom.lesson import Lesson
from twentyone.classroom.network import Address
from twentyone.classroom.tally import Tally
from twentyone.table.coach import why_unsolved
from twentyone.texts import room as say

EVERY = 2  # seconds between one board and the next
PATIENCE = 60  # seconds without a pupil, after which the board names the usual causes


class Board:
    def __init__(self, lesson: Lesson, address: Callable[[], Address]) -> None:
        self._lesson, self.address = lesson, address
        self._tallies: dict[ClassGame, Tally] = {}
        self._lock = threading.Lock()
        self.notice = ""
        self.waiting_since = time.monotonic()

    def draw(self) -> Markup:
        lesson, address = self._lesson, self.address()
        with self._lock:
            settings, games = lesson.settings, lesson.games()
            game, exact = games[-1], lesson.exact(games[-1].rules)
            tally, pupils = self.tally(game), lesson.pupils()
            guesses = "SELECT more_than_half, count(*) FROM guesses WHERE game = ? GROUP BY 1"
            listed = games if settings["show"] == "games" else []
            waited = time.monotonic() - self.waiting_since > PATIENCE
            return draw(
                "board",
                settings=settings,
                store=lesson.store,
                notice=self.notice,
                address=address,
                code=_code(address.url),
                game=game,
                tally=tally,
                odds=exact.odds if tally.solved else None,
                unsolved=why_unsolved(exact.best if isinstance(exact.best, Exception) else None),
                names={pupil["id"]: _on_the_board(pupil, settings["hide_names"]) for pupil in pupils},
                simulated=sum(pupil["simulated"] for pupil in pupils),
                nobody_came=waited and not any(pupil["phone"] for pupil in pupils),
                guesses={False: 0, True: 0} | dict(map(tuple, lesson.store.all(guesses, game.number))),
                games=[(self.tally(each), lesson.exact(each.rules).odds) for each in listed],
                Axis=Axis,
            )

    def tally(self, game: ClassGame) -> Tally:
        """Only the new rounds are added, unless the rules have since been solved or a pupil has been removed."""
        store, solved = self._lesson.store, self._lesson.exact(game.rules).odds is not None
        tally = self._tallies.get(game)
        with store.lock:
            if not tally or tally.solved != solved or tally.pupils.keys() - {p["id"] for p in self._lesson.pupils()}:
                tally = self._tallies[game] = Tally(game, solved)
            query = "SELECT * FROM rounds WHERE id > ? AND game = ? AND outcome IS NOT NULL ORDER BY id"
            rows = store.all(query, tally.last, game.number)
        for row in rows:
            tally.add(row)
        return tally


class Axis:
    """Places numbers along one side of a picture. It runs between round numbers that take in all the `values`."""

    def __init__(self, values: list[float], start: float, end: float, least_step: float) -> None:
        steps = (least_step * each for each in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000))
        step = next(each for each in steps if max(values) - min(values) <= 4 * each)
        first = floor(round(min(values) / step, 6))
        last = max(ceil(round(max(values) / step, 6)), first + 1)
        self.ticks = [number * step for number in range(first, last + 1)]
        self._start, self._length = start, end - start

    def __call__(self, value: float) -> float:
        return round(self._start + self._length * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 1)


def _on_the_board(pupil: Any, hidden: bool) -> str:
    return names.shown({**pupil, "name": say.NUMBERED(number=pupil["id"])} if hidden else pupil)


@lru_cache(maxsize=8)
def _code(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=2, svgclass=None, lineclass=None))
