"""Lesson 2, How many rounds are enough?"""

from collections.abc import Sequence
from itertools import accumulate
from math import isclose, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from twentyone.engine import Rules, new_pack, preset, solve, stand_at
from twentyone.exercises import hints
from twentyone.exercises import lesson2_hints as say
from twentyone.exercises.calling import call, function_of
from twentyone.exercises.feedback import Hint
from twentyone.exercises.marking import mark_function, number
from twentyone.helpers.checks import brief, name_of

RULES = preset("face_one")
Z = NormalDist().inv_cdf(0.975)
ROWS = 1_000
MARGIN = 0.01


def _reached(cards: Sequence[int], limit: float) -> int:
    return next(total for total in accumulate(cards) if total >= limit)


def one_hand(draw_to: object) -> str:
    # Each deck reads the same from both ends, so that either end may be its top.
    halves = [([7, 6, 5, 4, 9], 15), ([10, 5, 3, 2, 8], 15), ([9, 1, 6, 10, 2], 17), ([1, 1, 2, 4, 9, 3, 5], 17)]
    cases = [(half + half[::-1], limit) for half, limit in halves]
    slips = {
        say.STOPS_LATE: lambda deck, limit: _reached(deck, limit + 1),
        say.SAME_LIMIT: lambda deck, limit: _reached(deck, RULES.dealer_stops_at),
        say.ONE_CARD: lambda deck, limit: deck[0],
    }
    mark_function(
        draw_to, "deck limit", cases, _reached, slips, say.KEEP_DRAWING, errors={"pop from empty": say.DECK_RAN_OUT}
    )
    for deck, limit in cases:
        left, shown = deck.copy(), f"{name_of(draw_to)}({deck}, {limit})"
        total = call(function_of(draw_to, "deck", "limit"), left, limit, shown=shown)
        if sum(left) != sum(deck) - total:
            raise Hint(say.TAKE_THEM_OUT(call=shown, left=left))
    return say.ONE_HAND()


def _score(player: int, dealer: int, rules: Rules = RULES) -> int:
    """The engine's verdict on two totals. Aces count 1, so a hand of aces makes any total."""
    return {"win": 1, "tie": 0, "loss": -1}[rules.judge(["A"] * player, ["A"] * dealer)]


def who_wins(score: object) -> str:
    totals = (18, 20, 21, 22, 25, 15)
    slips = {
        say.BOTH_BUST: lambda player, dealer: _score(player, dealer, RULES.replace(both_bust="dealer")),
        say.BOTH_BUST_TOO: lambda player, dealer: _score(player, dealer, RULES.replace(both_bust="player")),
        say.EQUAL_TOTALS: lambda player, dealer: _score(player, dealer, RULES.replace(equal_totals="dealer")),
        say.TARGET_IS_SAFE: lambda player, dealer: _score(player, dealer, RULES.replace(target=RULES.target - 1)),
        say.NO_BUSTS: lambda player, dealer: np.sign(player - dealer),
        say.WRONG_SIDE: lambda player, dealer: _score(dealer, player),
    }
    cases = [(player, dealer) for player in totals for dealer in totals]
    mark_function(score, "player dealer", cases, _score, slips, say.BUSTS_FIRST)
    return say.WHO_WINS()


def with_arrays(totals_at: object) -> str:
    function = function_of(totals_at, "decks", "limit")
    points = [RULES.total(card) for card in new_pack(RULES)]
    decks = np.random.default_rng(0).permuted(np.tile(points, (ROWS, 1)), axis=1)
    for limit in (15, 17):
        shown = f"{name_of(function)}(decks, {limit})"
        result = call(function, decks.copy(), limit, shown=shown, lines=ROWS - 1, too_long=say.NO_LOOP())
        given = _one_for_each_row(result, shown)
        right = np.array([_reached(deck, limit) for deck in decks])
        if (wrong := given != right).any():
            running = decks.cumsum(axis=1)
            slips = {
                say.STOPS_LATE: [_reached(deck, limit + 1) for deck in decks],
                say.SAME_LIMIT: [_reached(deck, RULES.dealer_stops_at) for deck in decks],
                say.PLACES: (running >= limit).argmax(axis=1),
                say.STOPS_EARLY: np.where(running < limit, running, 0).max(axis=1),
            }
            row = wrong.argmax()
            example = say.ROW(deck=decks[row, :8].tolist(), limit=limit, given=brief(given[row]), right=right[row])
            hint = next((hint for hint, slip in slips.items() if (given == slip).all()), say.ALONG_THE_ROWS)
            raise Hint(f"{hint()}\n{example}")
    return say.WITH_ARRAYS()


def _one_for_each_row(result: Any, shown: str) -> Any:
    if not isinstance(result, np.ndarray) or result.dtype.kind not in "iuf":
        raise Hint(say.NOT_AN_ARRAY(call=shown, given=brief(result)))
    if result.ndim == 2 and len(result) == ROWS:
        raise Hint(say.NO_MIN())
    if result.shape != (ROWS,):
        raise Hint(say.WRONG_SHAPE(call=shown, shape=result.shape, rows=ROWS))
    return result


def _margin(rate: float, rounds: float) -> float:
    return Z * sqrt(rate * (1 - rate) / rounds)


def margin_of_error(margin: object) -> str:
    mark_function(
        margin,
        "rate rounds",
        [(0.5, 100), (0.5, 400), (0.1, 100), (0.8, 20), (0.3, 10_000)],
        _margin,
        {
            say.NO_ROOT: lambda rate, rounds: Z * rate * (1 - rate) / rounds,
            say.ROUNDS_UNDER_ROOT: lambda rate, rounds: _margin(rate, 1) / rounds,
            say.NO_FACTOR: lambda rate, rounds: _margin(rate, rounds) / Z,
            say.WHOLE_WIDTH: lambda rate, rounds: 2 * _margin(rate, rounds),
            hints.PERCENT: lambda rate, rounds: 100 * _margin(rate, rounds),
        },
        say.FOLLOW_THE_FORMULA,
        close=lambda given, right: isclose(given, right, rel_tol=0.025),  # 2 will do for 1.96
    )
    return say.MARGIN_OF_ERROR()


def enough(rounds_needed: object) -> str:
    rounds, rate = number(rounds_needed), solve(RULES, stand_at(17)).win
    needed = (_margin(rate, 1) / MARGIN) ** 2
    if rounds < 1:
        raise Hint(say.NOT_ROUNDS())
    if not 0.99 <= rounds / needed <= 1.05:
        hint = say.TOO_FEW if rounds < needed else say.TOO_MANY
        raise Hint(hint(rounds=rounds, margin=_margin(rate, rounds)))
    return say.ENOUGH(rounds=round(needed, -2))


EXERCISES = (one_hand, who_wins, with_arrays, margin_of_error, enough)
