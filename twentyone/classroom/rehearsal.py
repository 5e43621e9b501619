"""Simulated pupils, for trying a lesson out. They are dealt the room's real cards."""

import random
from typing import Any

from twentyone.classroom.lesson import MOST_ROUNDS, Lesson, Seat, seed_after
from twentyone.classroom.roster import MOST_PUPILS
from twentyone.engine import best
from twentyone.helpers.checks import whole
from twentyone.texts import room as say

PUPILS, ROUNDS = 30, 20
# In turn, each kind of pupil: how often they find the best move, and else at what share of the target they stand.
_KINDS = {"careful": (0.8, 0.8), "timid": (0.1, 0.66), "steady": (0.3, 0.77), "bold": (0.1, 0.88)}


def rehearse(lesson: Lesson, pupils: int, rounds: int | None) -> None:
    """Have just so many simulated pupils, who have each played so many rounds of the class's game."""
    pupils = whole(0, MOST_PUPILS)("pupils", pupils)
    rounds = whole(0, MOST_ROUNDS)("rounds", (lesson.settings["rounds"] or ROUNDS) if rounds is None else rounds)
    exact = lesson.exact(lesson.game.rules)
    if pupils:
        exact.wait()
    with lesson.store.together():
        there = _simulated(lesson)
        for pupil in there[pupils:]:
            lesson.roster.remove(pupil["id"])
        for place in range(len(there), pupils):
            lesson.roster.add(f"{say.KINDS_OF_PUPIL[_kind(place)]()} {place + 1}")
    for place, pupil in enumerate(_simulated(lesson)):
        with lesson.store.together():
            _play(lesson, lesson.seat_of(pupil), place, rounds, solved=exact.odds is not None)


def _simulated(lesson: Lesson) -> list[Any]:
    return [pupil for pupil in lesson.roster.everyone() if pupil["simulated"]]


def _kind(place: int) -> str:
    return list(_KINDS)[place % len(_KINDS)]


def _play(lesson: Lesson, seat: Seat, place: int, rounds: int, solved: bool) -> None:
    pupil, (skill, share) = seat.pupil["id"], _KINDS[_kind(place)]
    whims = random.Random(seed_after(seat.game.seed, f"whims {place + 1} {seat.begun}"))
    lesson.guess(seat, whims.random() < 0.5)
    for number in range(seat.begun + 1, rounds + 1):
        game = seat.game.deal(pupil, number)
        stop = game.rules.target * (share + 0.15 * (whims.random() - 0.5))
        while not game.over:
            view = game.view
            hit = best(view) if solved and whims.random() < skill else view.total < stop
            game.hit() if hit or not view.can_stand else game.stand()
        lesson.keep(seat.game.number, pupil, game, coached=False)
