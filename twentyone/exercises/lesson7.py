"""Lesson 7, Can a machine learn it?"""

from collections import defaultdict
from math import isclose
from typing import Any

import numpy as np

from twentyone.exercises import hints
from twentyone.exercises import lesson7_hints as say
from twentyone.exercises.calling import call, function_of, running
from twentyone.exercises.feedback import Hint
from twentyone.exercises.marking import is_number, mark_function
from twentyone.helpers.checks import brief, name_of

Situation = tuple[int, ...]
LOW, MIDDLE, HIGH, BUST = ((total, 0, 10) for total in (12, 15, 19, 25))
ERRORS = {
    r"'list' and|and 'list'|concatenate list": say.A_PAIR,
    r"'(list|dict|collections.defaultdict)' object is not callable": say.SQUARE_BRACKETS,
    r"unhashable type": say.NOT_THE_OBSERVATION,
}


def _is_action(value: object) -> bool:
    return isinstance(value, int | np.integer | np.bool_) and int(value) in (0, 1)


def choosing(better_move: object) -> str:
    function = function_of(better_move, "means")
    errors = ERRORS | {"^IndexError": say.FROM_ZERO, "(?i)name '(hit|draw|stand|抓牌|停牌)'": say.A_NUMBER}
    tried = []
    for means in ([-0.6, -0.5], [0.4, -0.8], [0.1, 0.3], [-0.2, -0.3], [0.5, 0.2], [0, 0], [-0.25, -0.25]):
        shown = f"{name_of(function)}({means})"
        action = call(function, list(means), shown=shown, errors=errors)
        if not _is_action(action):
            raise Hint((say.THE_MEAN if is_number(action) and action in means else say.NO_ACTION)(given=brief(action)))
        tried.append((shown, int(action), int(means[1] > means[0]), means[0] == means[1]))
    for shown, given, right, equal in tried:
        if given != right:
            backwards = all(each != wanted for _, each, wanted, level in tried if not level)
            hint = say.BACKWARDS if backwards else say.EQUAL if equal else say.COMPARE
            raise Hint(f"{hint()}\n{hints.SHOULD_BE(call=shown, given=given, right=right)}")
    return say.CHOOSING()


class _ThreeCards:
    """An environment with one deal: 12, then 15, then 19, then bust. Only standing on 19 wins."""

    def __init__(self) -> None:
        self.moves: list[tuple[Situation, int]] = []
        self.score: float | None = None

    def reset(self, **_: object) -> tuple[Any, dict[str, Any]]:
        if self.moves:
            raise Hint(say.RESET_AGAIN())
        return np.array(LOW), {}

    def step(self, action: object) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self.score is not None:
            raise Hint(say.STEP_AFTER_THE_END())
        if not _is_action(action):
            raise Hint(say.EARLIER(exercise="7.1") if action is ... else say.STEP_NEEDS_ACTION(given=brief(action)))
        here, after = (LOW, MIDDLE, HIGH, BUST)[len(self.moves) :][:2]
        self.moves.append((here, int(bool(action))))
        if not action or after == BUST:
            self.score = 1.0 if here == HIGH and not action else -1.0
        return np.array(after if action else here), self.score or 0.0, self.score is not None, False, {}


def playing(play_round: object) -> str:
    function = function_of(play_round, "env", "worth")
    shown, openings = f"{name_of(function)}(env, worth)", set()
    errors = ERRORS | {
        "unpack": say.FIVE_THINGS,
        "^KeyError|name 'means'": say.ONE_SITUATION,
        "missing 1 req": say.AN_ARGUMENT,
    }
    for _ in range(40):
        env = _ThreeCards()
        result = call(
            function, env, {LOW: [-0.6, -0.4], MIDDLE: [-0.6, -0.5], HIGH: [0.1, -0.7]}, shown=shown, errors=errors
        )
        if not isinstance(result, tuple | list) or len(result) != 2 or not isinstance(result[0], list):
            raise Hint(say.TWO_THINGS(given=brief(result)))
        if env.score is None:
            raise Hint(say.NOT_TO_THE_END())
        if _plain(result[0]) != env.moves:
            raise Hint(say.OTHER_MOVES(given=brief(result[0]), right=env.moves))
        if env.moves[1:] not in ([], [(MIDDLE, 1), (HIGH, 0)]):
            raise Hint(say.NOT_THE_BETTER_MOVE())
        if not is_number(result[1]) or result[1] != env.score:
            raise Hint(say.OTHER_SCORE(given=brief(result[1]), right=env.score))
        openings.add(env.moves[0])
    if len(openings) == 1:
        raise Hint(say.NO_EXPLORING())
    return say.PLAYING()


def _plain(moves: list[Any]) -> list[tuple[Situation, int]]:
    """Moves with plain numbers in them, or none if they are no moves."""
    try:
        return [(tuple(map(int, situation)), int(action)) for situation, action in moves]
    except (TypeError, ValueError):
        return []


def averaging(new_mean: object) -> str:
    mark_function(
        new_mean,
        "mean count score",
        [(0.2, 4, 1), (-0.5, 5, -1), (0.25, 10, 0), (0, 1, -1), (0.6, 2, 1)],
        lambda mean, count, score: mean + (score - mean) / count,
        {
            say.BRACKETS: lambda mean, count, score: mean + score - mean / count,
            say.ONLY_THE_STEP: lambda mean, count, score: (score - mean) / count,
            say.COUNTED_TWICE: lambda mean, count, score: mean + (score - mean) / (count + 1),
            say.HALFWAY: lambda mean, count, score: (mean + score) / 2,
            say.WRONG_WAY: lambda mean, count, score: mean + (mean - score) / count,
            say.NO_DIFFERENCE: lambda mean, count, score: mean + score / count,
        },
        say.MOVE_THE_MEAN,
        close=lambda given, right: isclose(given, right, abs_tol=1e-9),
    )
    return say.AVERAGING()


def learning(learn: object) -> str:
    function = function_of(learn, "worth", "tries", "moves", "score")
    worth = defaultdict[Situation, Any](lambda: [0, 0], {LOW: [-0.5, 0.2], MIDDLE: [-0.6, -0.25], HIGH: [0.5, -1]})
    tries = defaultdict[Situation, Any](lambda: [0, 0], {LOW: [6, 3], MIDDLE: [2, 4], HIGH: [1, 2]})
    errors = {
        r"for .*'(list|collections.defaultdict)'|concatenate list|list indices": say.TWO_LOOKUPS,
        "^ZeroDivisionError|variable 'count'": say.ONE_MORE_TRY,
        "variable 'mean'": say.THE_OLD_MEAN,
        "required positional": say.THREE_ARGUMENTS,
    } | ERRORS
    with running(function, f"{name_of(function)}(worth, tries, moves, 1)", errors=errors):
        function(worth, tries, [(LOW, 1), (MIDDLE, 1), (HIGH, 0)], 1)

    def holds(memory: dict[Situation, Any], *right: list[float]) -> bool:
        pairs = [memory[situation] for situation in (LOW, MIDDLE, HIGH)]
        plain = all(isinstance(pair, list) and len(pair) == 2 and all(map(is_number, pair)) for pair in pairs)
        return plain and np.allclose(np.array(pairs, float), right)

    if not holds(tries, [6, 4], [2, 5], [2, 2]):
        raise Hint(say.EVERY_MOVE() if holds(tries, [6, 4], [2, 4], [1, 2]) else say.ONE_MORE_TRY())
    if worth[LOW] == [-0.5, ...]:
        raise Hint(say.EARLIER(exercise="7.3"))
    if worth[LOW] == [-0.5, 0.2]:
        raise Hint(say.UNCHANGED())
    if not holds(worth, [-0.5, 0.4], [-0.6, 0], [0.75, -1]):
        hint = say.ONLY_THE_LAST if holds(worth, [-0.5, 1], [-0.6, 1], [1, -1]) else say.THREE_ARGUMENTS
        raise Hint(f"{hint()}\n{say.MEAN_SHOULD_BE(given=brief(worth[LOW]))}")
    return say.LEARNING()


EXERCISES = (choosing, playing, averaging, learning)
