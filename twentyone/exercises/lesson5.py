"""Lesson 5, Bug hunt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Integral

import numpy as np

from twentyone.engine import PLAIN_RANKS, SUITS, preset, simulate, solve, stand_at, swap_shuffle
from twentyone.exercises import hints
from twentyone.exercises import lesson5_hints as say
from twentyone.exercises.calling import call, function_of
from twentyone.exercises.feedback import Blank, Hint
from twentyone.exercises.marking import is_number, mark_function, number
from twentyone.helpers.checks import brief, name_of
from twentyone.helpers.display import percent
from twentyone.texts import listed

DESCRIBED, CODED = preset("face_one"), preset("face_one_java")
PLAYER = stand_at(17)
PACK = len(PLAIN_RANKS) * len(SUITS)
LEEWAY = 0.012  # for a simulated edge: more than three standard errors of the student's run and this one together
DRAWS_FOR_EACH = 100


def miscounted(dealer_counts: object) -> str:
    if not isinstance(dealer_counts, Mapping):
        raise Hint(say.NOT_A_DICT(given=brief(dealer_counts)))
    if not dealer_counts:
        raise Blank(say.EMPTY_DICT())
    claimed = {}
    for key, value in dealer_counts.items():
        if (rank := str(key).strip().upper()) not in PLAIN_RANKS:
            raise Hint(say.NOT_A_RANK(given=brief(key), ranks=listed(PLAIN_RANKS)))
        if value is ...:
            raise Blank
        claimed[rank] = number(value)
    for rank in reversed(PLAIN_RANKS):
        if claimed.get(rank, DESCRIBED.total(rank)) != CODED.total(rank, dealer=True):
            hand = next(hand for hand in _hands_with(rank) if CODED.total(hand, dealer=True) >= CODED.dealer_stops_at)
            hint = say.WRONG_VALUE if rank in claimed else say.ANOTHER_RANK
            raise Hint(hint(rank=rank, hand=" ".join(hand), total=CODED.total(hand, dealer=True)))
    return say.MISCOUNTED()


def _hands_with(rank: str) -> list[list[str]]:
    """Hands in which only this rank can be miscounted, the shorter first."""
    return [[rank, "8"], [rank, "6", "9"]]


def _surprise(counts: Sequence[int]) -> float:
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)


def chi_square(surprise: object) -> str:
    def mean(counts: Sequence[int]) -> float:
        return sum(counts) / len(counts)

    mark_function(
        surprise,
        "counts",
        [(np.array(counts),) for counts in ([12, 8], [30, 10, 20], [5, 5, 5, 5], [3, 9, 4, 12, 7], range(1, PACK + 1))],
        _surprise,
        {
            say.NOT_SQUARED: lambda counts: 0,
            say.SIZES: lambda counts: sum(abs(count - mean(counts)) for count in counts) / mean(counts),
            say.NOT_DIVIDED: lambda counts: _surprise(counts) * mean(counts),
            say.BY_OBSERVED: lambda counts: sum((count - mean(counts)) ** 2 / count for count in counts),
            say.A_MEAN: lambda counts: _surprise(counts) / len(counts),
            say.ALWAYS_52: lambda counts: sum((n - sum(counts) / PACK) ** 2 / (sum(counts) / PACK) for n in counts),
        },
        say.STEP_BY_STEP,
        quote=lambda counts: brief(counts.tolist()),
    )
    return say.CHI_SQUARE()


@cache
def _edges() -> tuple[float, float, float]:
    """The edge as described, with the dealer's bug alone, and with the shuffle's alone."""
    swapped = simulate(DESCRIBED, PLAYER, rounds=200_000, rng=0, shuffle=swap_shuffle(52), progress=False)
    return solve(DESCRIBED, PLAYER).edge, solve(CODED, PLAYER).edge, swapped.edge


def damage(counting_effect: object, shuffle_effect: object) -> str:
    described, counting, shuffling = _edges()
    for name, answer, edge, advice in [
        ("counting_effect", counting_effect, counting, say.SOLVE_IT),
        ("shuffle_effect", shuffle_effect, shuffling, say.SIMULATE_IT),
    ]:
        given, effect = number(answer), edge - described
        if abs(given - effect) > LEEWAY:
            slips = [
                (say.THE_EDGE_ITSELF, given - edge),
                (say.WRONG_WAY, given + effect),
                (hints.PERCENT, given / 100 - effect),
            ]
            raise Hint(hints.ABOUT(name=name) + next((hint for hint, gap in slips if abs(gap) <= LEEWAY), advice)())
    return say.DAMAGE(
        counting=percent(counting - described, 0, True), shuffling=percent(shuffling - described, 0, True)
    )


def recursive_draw(draw: object) -> str:
    function, rng = function_of(draw, "used", "rng"), np.random.default_rng(0)
    shown = f"{name_of(function)}(used, rng)"

    def drawn(before: set[int]) -> int:
        used = set(before)
        card = call(function, used, rng, shown=shown, no_return=say.RETURN_THE_SECOND_TRY() if before else "")
        if not (is_number(card) and isinstance(card, Integral) and 0 <= int(card) < PACK):
            raise Hint(say.NOT_A_CARD(call=shown, given=brief(card)))
        if card in before:
            raise Hint(say.USED_AGAIN(card=card))
        if used != before | {card}:
            raise Hint(say.MARK_IT(card=card))
        return int(card)

    # With half the pack gone in one block, a draw that takes the next free card favours the one after the block.
    for before in (set[int](), set(range(PACK // 2))):
        free = sorted(set(range(PACK)) - before)
        times = Counter(drawn(before) for _ in range(DRAWS_FOR_EACH * len(free)))
        if len(times) == 1:
            raise Hint(say.ALWAYS_THE_SAME(card=next(iter(times))))
        if missing := [card for card in free if not times[card]]:
            raise Hint(say.NEVER_DRAWN(card=missing[0]))
        if _surprise([times[card] for card in free]) > 4 * len(free):  # a fair draw: less than once in 10¹⁰ checks
            [(card, count)] = times.most_common(1)
            raise Hint(say.UNEVEN(card=card, count=count, expected=DRAWS_FOR_EACH))
    return say.RECURSIVE_DRAW()


EXERCISES = (miscounted, chi_square, damage, recursive_draw)
