"""Lesson 5, Bug hunt."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import isclose
from numbers import Integral
from typing import Any

import numpy as np

from twentyone.engine import PLAIN_RANKS, SUITS, Strategy, best, preset, simulate, solve, stand_at, swap_shuffle
from twentyone.exercises.calling import NO_RETURN, call, function_of
from twentyone.exercises.feedback import Blank, Hint, not_yet, tr
from twentyone.exercises.marking import ANY_OTHER, PERCENT, Key, exercise, formula, is_number, number
from twentyone.exercises.slips import DOTS_LEFT, LOOK_AT
from twentyone.helpers.checks import brief, name_of
from twentyone.helpers.display import percent
from twentyone.texts import Text, listed

DESCRIBED, CODED = preset("face_one"), preset("face_one_java")
PLAYER = stand_at(17)
PACK = len(PLAIN_RANKS) * len(SUITS)
LEEWAY = 0.012  # for a simulated edge: more than three standard errors of the student's run and this one together
DRAWS_FOR_EACH = 100


@exercise("5.1")
def miscounted(dealer_counts: object) -> str:
    if not isinstance(dealer_counts, Mapping):
        raise not_yet(
            f'The answer should be a dict from rank to value, such as `{{"7": 3, "A": 11}}`. '
            f"Yours is `{brief(dealer_counts)}`.",
            f'答案应是从牌面到点数的字典，如 `{{"7": 3, "A": 11}}`。你给出的是 `{brief(dealer_counts)}`。',
        )
    if not dealer_counts:
        raise Blank(
            tr(
                "Put each miscounted rank in the dict, with what the dealer takes it for.",
                "把每种被算错的牌，连同庄家把它算成的点数，填进字典。",
            )
        )
    claimed = {}
    for key, value in dealer_counts.items():
        if (rank := str(key).strip().upper()) not in PLAIN_RANKS:
            raise not_yet(
                f"`{brief(key)}` is not a rank. The ranks are {listed(PLAIN_RANKS)}.",
                f"`{brief(key)}` 不是牌面。牌面有 {listed(PLAIN_RANKS)}。",
            )
        if value is ...:
            raise Hint(DOTS_LEFT())
        claimed[rank] = number(value)
    for rank in reversed(PLAIN_RANKS):
        if claimed.get(rank, DESCRIBED.total(rank)) != CODED.total(rank, dealer=True):
            hands = f"{rank} 8", f"{rank} 6 9"  # in these, only this rank can be miscounted
            hand = next(hand for hand in hands if CODED.total(hand, dealer=True) >= CODED.dealer_stops_at)
            total = CODED.total(hand, dealer=True)
            if rank in claimed:
                raise not_yet(
                    f"Your value for {rank} does not fit. The program counts the dealer's hand {hand} as {total}.",
                    f"{rank} 的点数与数据不符。程序把庄家的 {hand} 算成了 {total} 点。",
                )
            raise not_yet(
                f"Another rank is miscounted too. The program counts the dealer's hand {hand} as {total}.",
                f"还有别的牌被算错了。程序把庄家的 {hand} 算成了 {total} 点。",
            )
    return tr(
        "The program tests `== 10` for the dealer where it should test `> 10`. You found that without reading it.",
        "程序给庄家计点时，把 `> 10` 写成了 `== 10`。你没看源代码就把它找出来了。",
    )


def _chi_square(counts: Any, expected: float) -> float:
    return float(((counts - expected) ** 2).sum() / expected)


COUNTS = [12, 8], [30, 10, 20], [5, 5, 5, 5], [3, 9, 4, 12, 7], range(1, PACK + 1)


@formula("5.2", [(np.array(counts),) for counts in COUNTS], given=1, quote=lambda counts: brief(counts.tolist()))
def surprise(counts: Any) -> Key:
    expected = counts.mean()
    right = _chi_square(counts, expected)
    return {
        Text("Statisticians call this number chi-square, χ².", "这个数就是卡方统计量 χ²。"): right,
        Text(
            "The gaps above and below cancel out. Square each one first, with `** 2`.",
            "正负偏差互相抵消了。先用 `** 2` 把每个偏差平方。",
        ): 0,
        Text(
            "Square each gap, rather than taking its size.",
            "每个偏差要取平方，而不是绝对值。",
        ): abs(counts - expected).sum() / expected,
        Text("Divide each squared gap by the expected count.", "每个偏差的平方还要除以期望频数。"): right * expected,
        Text(
            "Divide by the expected count, not by the one that was seen.",
            "要除以期望频数，而不是观测频数。",
        ): ((counts - expected) ** 2 / counts).sum(),
        Text("Add the terms up. Do not take their mean.", "各项要相加，不是求平均。"): right / len(counts),
        Text(
            "There may be more or fewer than 52 counts. Use `len(counts)`.",
            "频数不一定正好有 52 个。请用 `len(counts)`。",
        ): _chi_square(counts, counts.sum() / PACK),
        Text(
            "The expected count is `sum(counts) / len(counts)`. Add up `(count - expected) ** 2 / expected`. "
            "In Python a square is `** 2`, not `^ 2`.",
            "期望频数是 `sum(counts) / len(counts)`。把各项 `(count - expected) ** 2 / expected` 加起来。"
            "Python 里平方写作 `** 2`，不是 `^ 2`。",
        ): ANY_OTHER,
    }


@cache
def _edges(strategy: Strategy) -> tuple[float, float, float]:
    """The edge as described, with the dealer's bug alone, and with the shuffle's alone in the lesson's own run."""
    swapped = simulate(DESCRIBED, strategy, rounds=200_000, rng=1, shuffle=swap_shuffle(52), progress=False)
    return solve(DESCRIBED, strategy).edge, solve(CODED, strategy).edge, swapped.edge


@exercise("5.3")
def damage(counting_effect: object, shuffle_effect: object) -> str:
    solve_it = Text(
        'Solve `"face_one_java"` with the strategy `player`, which leaves the shuffle fair, '
        "and take away `described.edge`.",
        '用策略 `player` 求解 `"face_one_java"`（洗牌仍是公平的），再减去 `described.edge`。',
    )
    simulate_it = Text(
        "Simulate `rules`, whose dealer counts correctly, with `player` and `shuffle=t21.swap_shuffle(52)`, "
        "for 200,000 rounds or more. Take away `described.edge`.",
        "用计点正确的 `rules`、策略 `player` 和 `shuffle=t21.swap_shuffle(52)` 模拟至少 20 万轮，"
        "再减去 `described.edge`。",
    )
    counting = _effect(number(counting_effect), 1, LOOK_AT(name="counting_effect"), solve_it)
    shuffling = _effect(number(shuffle_effect), 2, LOOK_AT(name="shuffle_effect"), simulate_it)
    return tr(
        f"The miscounting moves your edge by about {counting}, and the shuffle by about {shuffling}.",
        f"计点错误使玩家优势变化约 {counting}，洗牌错误使它变化约 {shuffling}。",
    )


def _effect(given: float, bug: int, about: str, advice: Text) -> str:
    """Pass the effect of the first bug or the second, and return it as a percentage."""
    ours, by_best = _edges(PLAYER), _edges(best)
    effect = ours[bug] - ours[0]
    # Best play is so like `player` that its figures lie within the leeway, and only their very digits tell them apart.
    left_out = by_best[bug] - ours[0], by_best[bug] - by_best[0]
    if any(isclose(given, digits) for each in left_out for digits in (each, round(each, 4), round(each, 5))):
        advice = Text(
            "That is best play's figure, which you get when you name no strategy. Put `player` after the rules.",
            "这是最优策略的结果：不指定策略时，默认用最优策略。请在规则后面写上 `player`。",
        )
        raise Hint(about + advice())
    if abs(given - effect) > LEEWAY:
        slips = {
            Text(
                "That is the edge with the bug. Its effect is that edge less `described.edge`.",
                "这是有错误时的玩家优势。减去 `described.edge` 才是错误的影响。",
            ): given - ours[bug],
            Text(
                "The sign is the wrong way round. Take the edge with the bug, less the edge without it.",
                "符号反了。要用有错误时的玩家优势，减去没有错误时的。",
            ): given + effect,
            PERCENT: given / 100 - effect,
        }
        raise Hint(about + next((hint for hint, gap in slips.items() if abs(gap) <= LEEWAY), advice)())
    return percent(effect, 0, signed=True)


@exercise("5.4", given=1)
def recursive_draw(draw: object) -> str:
    function, rng = function_of(draw, "used", "rng"), np.random.default_rng(0)
    # With half the pack gone in one block, a draw that takes the next free card favours the one after the block.
    for before in (set[int](), set(range(PACK // 2))):
        free = sorted(set(range(PACK)) - before)
        times = Counter(_drawn(function, before, rng) for _ in range(DRAWS_FOR_EACH * len(free)))
        [(card, count)] = times.most_common(1)
        if len(times) == 1:
            raise not_yet(
                f"It draws card {card} every time. Pick at random, with the `rng` that the function is given.",
                f"它每次都抓到 {card} 号牌。请用参数 `rng` 随机选牌。",
            )
        if missing := [each for each in free if not times[each]]:
            raise not_yet(
                f"Card {missing[0]} is never drawn. `rng.integers(52)` gives every number from 0 to 51.",
                f"{missing[0]} 号牌从来抓不到。`rng.integers(52)` 能给出 0 到 51 的每个整数。",
            )
        if _chi_square(np.array(list(times.values())), DRAWS_FOR_EACH) > 4 * len(free):  # if fair, under 1 in 10¹⁰
            raise not_yet(
                f"Card {card} came {count} times, where about {DRAWS_FOR_EACH} would be fair. "
                "If a card is used, pick afresh from all 52: moving on to the next card favours some.",
                f"{card} 号牌出现了 {count} 次，公平的话应在 {DRAWS_FOR_EACH} 次左右。"
                "选到用过的牌要从 52 张里重新随机选；顺延到下一张会让某些牌更容易被抓到。",
            )
    return tr(
        "No card comes twice, and every card that is left has the same chance.",
        "没有牌重复出现，剩下的每张牌被抓到的可能性都相同。",
    )


def _drawn(draw: Any, before: set[int], rng: np.random.Generator) -> int:
    used, shown = set(before), f"{name_of(draw)}(used, rng)"
    second_try = Text(
        "When its first pick is used, your function returns nothing. "
        "Hand back the second try: `return draw(used, rng)`.",
        "第一次选到用过的牌时，你的函数没有返回值。要把重选的结果返回：`return draw(used, rng)`。",
    )
    card = call(draw, used, rng, shown=shown, no_return=second_try if before else NO_RETURN)
    if not (is_number(card) and isinstance(card, Integral) and 0 <= int(card) < PACK):
        raise not_yet(
            f"`{shown}` returned `{brief(card)}`. A card is a whole number from 0 to 51, as `rng.integers(52)` gives.",
            f"`{shown}` 返回了 `{brief(card)}`。一张牌应是 0 到 51 的整数，`rng.integers(52)` 给出的正是这样的数。",
        )
    if card in before:
        raise not_yet(
            f"It drew card {card}, which was already in `used`. Pick again when that happens, and return the new pick.",
            f"它抓到了 {card} 号牌，可这张牌已经在 `used` 里了。这时要重选，并返回重选的结果。",
        )
    if used != before | {card}:
        raise not_yet(
            f"After drawing card {card}, `used` should have gained that card and no other. "
            "Add it with `used.add(card)`.",
            f"抓到 {card} 号牌后，`used` 里应多出这张牌，而且只多这一张。请用 `used.add(card)`。",
        )
    return int(card)
