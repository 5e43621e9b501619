"""Lesson 3, Write a strategy."""

from collections.abc import Callable, Mapping
from functools import cache
from math import inf, isclose
from typing import Any

import numpy as np

from twentyone.engine import PLAIN_RANKS, Game, Rules, View, advise, best, label_of, preset, solve, stand_at
from twentyone.exercises import lesson3_hints as say
from twentyone.exercises.calling import TEXT_AS_NUMBER, call, function_of, running
from twentyone.exercises.feedback import Blank, Hint
from twentyone.exercises.marking import is_number, mark_function
from twentyone.helpers.checks import brief, name_of
from twentyone.helpers.display import percent

FACE_ONE, CLASSIC = preset("face_one"), preset("classic")
ENDLESS = FACE_ONE.replace(decks=None, order="player_first", both_bust="dealer")
THRESHOLDS = range(12, 21)
NEAR_ENOUGH = 0.005  # of edge, below best play's
ERRORS = {"'View' and|and 'View'": say.WHOLE_VIEW, TEXT_AS_NUMBER: say.CARD_IS_TEXT}


def _hits(strategy: Callable[..., Any], view: View) -> float:
    """A strategy's chance of hitting in one view."""
    shown = f"{name_of(strategy)}({view!r})"
    answer = call(strategy, view, shown=shown, errors=ERRORS)
    if not (isinstance(answer, bool | np.bool_) or (is_number(answer) and 0 <= answer <= 1)):
        raise Hint(say.NOT_A_MOVE(call=shown, given=brief(answer)))
    return float(answer)


def _face_one_view(total: int) -> View:
    """The player has drawn to a total, after the dealer has stopped at two cards."""
    cards = ["10"] * ((total - 1) // 10) + [PLAIN_RANKS[(total - 1) % 10]] if total else []
    game = Game(FACE_ONE, rng=0, deck=["9", "8", *cards])
    for _ in cards:
        game.hit()
    return game.view


def never_bust(careful: object) -> str:
    strategy = function_of(careful, "view")
    views = [_face_one_view(total) for total in range(int(FACE_ONE.target) + 1)]
    safe = [advise(view).bust_chance == 0 for view in views]
    hits = [_hits(strategy, view) for view in views]
    if hits == [not each for each in safe]:
        raise Hint(say.BACKWARDS())
    for view, is_safe, hit in zip(views, safe, hits, strict=True):
        if hit != is_safe:
            raise Hint((say.TOO_CAREFUL if is_safe else say.TOO_BOLD)(total=view.total))
    edge = solve(FACE_ONE, stand_at(safe.index(False))).edge
    return say.NEVER_BUST(edge=percent(edge, 1, signed=True))


@cache
def _by_threshold(rules: Rules, measure: str = "edge") -> dict[int, float]:
    return {total: getattr(solve(rules, stand_at(total)), measure) for total in THRESHOLDS}


def _peak(values: Mapping[int, float]) -> int:
    return max(values, key=values.__getitem__)


def search(best_threshold: object) -> str:
    mark_function(
        best_threshold,
        "rules",
        [(FACE_ONE,), (CLASSIC,), (FACE_ONE.replace(dealer_stops_at=14),)],
        lambda rules: _peak(_by_threshold(rules)),
        {
            say.THE_EDGE_ITSELF: lambda rules: max(_by_threshold(rules).values()),
            say.SAME_RULES: lambda rules: _peak(_by_threshold(FACE_ONE)),
            say.A_PLACE: lambda rules: THRESHOLDS.index(_peak(_by_threshold(rules))),
            say.THE_LAST: lambda rules: THRESHOLDS[-1],
            say.THE_FIRST: lambda rules: THRESHOLDS[0],
            say.NO_BEST_SO_FAR: lambda rules: _peak({0: 0.0} | _by_threshold(rules)),
        },
        say.TRY_EACH,
        quote=lambda rules: f"t21.preset({label_of(rules)!r})" if rules in (FACE_ONE, CLASSIC) else repr(rules),
        errors={"^UnboundLocalError|'NoneType'|name '(best|top|max|high)": say.NO_BEST_SO_FAR},
        no_return=say.NO_BEST_SO_FAR(),
    )
    return say.SEARCH()


def _classic_views() -> list[View]:
    """A hard and a soft hand of each total that is worth thinking about, against each card of the dealer's."""
    hard = [("10", rank) for rank in PLAIN_RANKS[1:10]] + [("4", "5"), ("5", "6")]
    soft = [("A", rank) for rank in PLAIN_RANKS[:10]]
    return [
        Game(CLASSIC, rng=0, deck=[first, shown, second]).view for first, second in hard + soft for shown in PLAIN_RANKS
    ]


def beat_the_threshold(my_strategy: object) -> str:
    strategy = function_of(my_strategy, "view")
    if strategy is best:
        raise Hint(say.YOUR_OWN())
    hits = {(view.total, view.soft, view.dealer_cards): _hits(strategy, view) for view in _classic_views()}
    start = _peak(_by_threshold(CLASSIC))
    if all(hit == (total < start) for (total, _, _), hit in hits.items()):
        names = getattr(getattr(strategy, "__code__", None), "co_names", ())
        tried = "soft" in names or "dealer_cards" in names
        raise Hint(say.NO_EFFECT(total=start)) if tried else Blank(say.STILL_THE_START(total=start))

    top = solve(CLASSIC).edge
    with running(strategy, name_of(strategy), lines=inf, errors=ERRORS):
        edge = solve(CLASSIC, strategy).edge
    figures = {"edge": percent(edge, signed=True), "best": percent(top, signed=True), "gap": 100 * (top - edge)}
    if top - edge <= NEAR_ENOUGH:
        return say.BEATEN(**figures)

    if hits[20, False, ("10",)] > hits[9, False, ("10",)]:
        hint = say.BACKWARDS
    elif all(hit == hits[total, soft, ("7",)] for (total, soft, _), hit in hits.items()):
        hint = say.LOOK_AT_THE_DEALER
    elif all(hit == hits.get((total, False, shown), hit) for (total, _, shown), hit in hits.items()):
        hint = say.LOOK_AT_SOFT
    else:
        hint = say.LOOK_AT_THE_CHART
    raise Hint(f"{hint()}\n{say.SHORT(**figures)}")


class _Values(dict[int, float]):
    """The values of the totals worked out so far. Looking up any other total is a slip with its own hint."""

    def __missing__(self, total: object) -> float:
        raise Hint(say.NO_SUCH_VALUE(total=brief(total)))


def one_step_back(hit_value: object) -> str:
    points = [int(ENDLESS.total(rank)) for rank in PLAIN_RANKS]

    def mean(total: int, value: Mapping[int, float], bust: float = -1, cards: list[int] = points) -> float:
        return sum(value.get(total + card, bust) for card in cards) / len(cards)

    game, standing = Game(ENDLESS, rng=0, deck=["A"] * int(ENDLESS.target)), {}
    for total in range(1, int(ENDLESS.target) + 1):
        game.hit()
        standing[total] = round(advise(game.view).stand.edge, 2)
    mark_function(
        hit_value,
        "total value",
        [(total, _Values({t: v for t, v in standing.items() if t > total})) for total in (20, 19, 16, 12, 5, 21)],
        mean,
        {
            say.BUST_IS_A_LOSS: lambda total, value: mean(total, value, bust=0),
            say.TARGET_IS_SAFE: lambda total, value: mean(total, {**value, int(ENDLESS.target): -1}),
            say.A_SUM: lambda total, value: mean(total, value) * len(points),
            say.FOUR_ONES: lambda total, value: mean(total, value, cards=sorted(set(points))),
        },
        say.MEAN_OF_CARDS,
        close=lambda given, right: isclose(given, right, abs_tol=1e-4),
    )
    return say.ONE_STEP_BACK()


EXERCISES = (never_bust, search, beat_the_threshold, one_step_back)
