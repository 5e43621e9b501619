"""Lesson 2, How many rounds are enough?"""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, product
from math import isclose, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from twentyone.engine import new_pack, preset, solve, stand_at
from twentyone.exercises.calling import call, function_of
from twentyone.exercises.feedback import Hint, not_yet, tr
from twentyone.exercises.marking import (
    ANY_OTHER,
    PERCENT,
    TARGET_IS_SAFE,
    Key,
    exercise,
    formula,
    mark_function,
    number,
)
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

RULES = preset("face_one")
Z = NormalDist().inv_cdf(0.975)
ROWS = 1_000
MARGIN = 0.01


def _reached(cards: Sequence[int], limit: float) -> int:
    return next(total for total in accumulate(cards) if total >= limit)


def _stopping_slips(deck: Sequence[int], limit: int) -> Key:
    return {
        Text(
            "A total that equals the limit should stop too. Check your `<` and `<=`, or your `>` and `>=`.",
            "点数正好等于 limit 时也要停牌。请检查不等号是否该带等号。",
        ): _reached(deck, limit + 1),
        Text(
            "Use the `limit` that the function is given, and not always 15.", "请使用参数 `limit`，不要总是用 15。"
        ): _reached(deck, RULES.dealer_stops_at),
    }


def _draw_to(deck: list[int], limit: int) -> Key:
    return {
        Text(
            "It serves the dealer, with a limit of 15, and you, with 17.",
            "庄家（limit 为 15）和玩家（limit 为 17）都可以用它抓牌。",
        ): _reached(deck, limit),
        **_stopping_slips(deck, limit),
        Text(
            "Only one card is drawn. Use `while`, not `if`, and put `return` after the loop.",
            "只抓了一张牌。要用 `while` 而不是 `if`，并把 `return` 放到循环之后。",
        ): deck[0],
        Text(
            "Start at 0. While the total is below `limit`, add `deck.pop()` to it, once each time round.",
            "从 0 点开始。只要点数小于 `limit`，就加上 `deck.pop()`，每次循环只抓一张。",
        ): ANY_OTHER,
    }


@exercise("2.1", given=1)
def one_hand(draw_to: object) -> str:
    # Each deck reads the same from both ends, so that either end may be its top.
    halves = [([7, 6, 5, 4, 9], 15), ([10, 5, 3, 2, 8], 15), ([9, 1, 6, 10, 2], 17), ([1, 1, 2, 4, 9, 3, 5], 17)]
    cases = [(half + half[::-1], limit) for half, limit in halves]
    ran_out = Text(
        "The loop drew every card. Does it add each one to the total, with `+=`?",
        "循环把牌抓光了。每抓一张，有没有用 `+=` 把它加到点数上？",
    )
    praise = mark_function(_draw_to, cases, draw_to, errors={"pop from empty": ran_out})
    for deck, limit in cases:
        left, shown = deck.copy(), f"{name_of(draw_to)}({deck}, {limit})"
        total = call(function_of(draw_to, "deck", "limit"), left, limit, shown=shown)
        if sum(left) != sum(deck) - total:
            raise not_yet(
                f"The total is right, but `{shown}` left the deck as `{left}`. The cards that you draw, "
                "and only those, must leave it, or the next hand gets them too. `deck.pop()` does that.",
                f"点数对了，但 `{shown}` 运行后牌堆是 `{left}`。"
                "抓走的牌（也只有这些牌）要从牌堆中去掉，否则下一手还会抓到。`deck.pop()` 可以做到。",
            )
    return praise


@formula("2.2", list(product([18, 20, 21, 22, 25, 15], repeat=2)), given=4)
def score(player: int, dealer: int) -> Key:
    def verdict(ours: int = player, theirs: int = dealer, **changes: Any) -> int:
        """The engine's. Aces count 1, so a hand of aces makes any total."""
        return {"win": 1, "tie": 0, "loss": -1}[RULES.replace(**changes).judge(["A"] * ours, ["A"] * theirs)]

    return {
        Text("Every pair of totals is judged as the rules say.", "每种情况的胜负都与规则一致。"): verdict(),
        Text(
            "In this game it is a tie when both are bust, not a loss. Test for that first.",
            "在这套规则里，双方都爆牌算平局，不算输。先判断这种情况。",
        ): verdict(both_bust="dealer"),
        Text(
            "In this game it is a tie when both are bust, not a win. Test for that first.",
            "在这套规则里，双方都爆牌算平局，不算赢。先判断这种情况。",
        ): verdict(both_bust="player"),
        Text("Equal totals are a tie, which scores 0.", "点数相同是平局，得 0 分。"): verdict(equal_totals="dealer"),
        TARGET_IS_SAFE: verdict(target=RULES.target - 1),
        Text(
            "The higher total wins only if neither is above 21.",
            "双方都没超过 21 点时，才是点数大的获胜。",
        ): np.sign(player - dealer),
        Text(
            "The score is the player's: 1 when the player wins.",
            "得分是对玩家而言的：玩家赢得 1 分。",
        ): verdict(dealer, player),
        Text(
            "Take the cases in order: both bust, the player bust, the dealer bust, and only then the higher total.",
            "按顺序分类讨论：都爆牌，玩家爆牌，庄家爆牌，最后才比点数。",
        ): ANY_OTHER,
    }


def _one_row(deck: list[int], limit: int) -> Key:
    running = list(accumulate(deck))
    place = running.index(_reached(deck, limit))
    return {
        Text("A thousand hands, and no loop.", "一次算出一千手牌，没有用循环。"): running[place],
        **_stopping_slips(deck, limit),
        Text(
            "That is where the hand stops, not what it totals. Take the running total at that place.",
            "这是停牌的位置，不是点数。要取那个位置上的累计点数。",
        ): place,
        Text(
            "That is the last total below the limit. You want the first that reaches it.",
            "这是最后一个小于 limit 的点数。要找的是第一个达到 limit 的点数。",
        ): running[place - 1],
        Text(
            "Make running totals with `cumsum(axis=1)`. "
            "Put a large number in place of those below the limit, and take the smallest in each row.",
            "先用 `cumsum(axis=1)` 求累计点数，把小于 limit 的换成一个很大的数，再取每行的最小值。",
        ): ANY_OTHER,
    }


@exercise("2.3", given=1)
def with_arrays(totals_at: object) -> str:
    function = function_of(totals_at, "decks", "limit")
    points = [RULES.total(card) for card in new_pack(RULES)]
    decks = np.random.default_rng(0).permuted(np.tile(points, (ROWS, 1)), axis=1)
    no_loop = Text(
        "Your function goes through the rows in Python, which is what makes a simulator slow. "
        "Use no `for` or `while`: let NumPy do all the rows at once.",
        "你的函数在用 Python 逐行循环，模拟慢就慢在这里。不要用 `for` 或 `while`，让 NumPy 一次处理所有行。",
    )
    for limit in (15, 17):
        shown = f"{name_of(function)}(decks, {limit})"
        given = _one_for_each_row(
            call(function, decks.copy(), limit, shown=shown, lines=ROWS - 1, too_long=no_loop), shown
        )
        keys = [_one_row(deck, limit) for deck in decks.tolist()]
        praise, *slips, advice = keys[0]
        if wrong := [row for row, key in enumerate(keys) if given[row] != key[praise]]:
            start, total, right = decks[wrong[0], :8].tolist(), brief(given[wrong[0]]), keys[wrong[0]][praise]
            hint = next((slip for slip in slips if given.tolist() == [key[slip] for key in keys]), advice)
            example = tr(
                f"For the deck that starts {start}, with a limit of {limit}, you have {total}. It should be {right}.",
                f"对于以 {start} 开头的那副牌，limit 为 {limit} 时你的结果是 {total}，正确结果是 {right}。",
            )
            raise Hint(f"{hint()}\n{example}")
    return praise()


def _one_for_each_row(result: Any, shown: str) -> Any:
    if not isinstance(result, np.ndarray) or result.dtype.kind not in "iuf":
        raise not_yet(
            f"`{shown}` returned `{brief(result)}`. It should return a NumPy array of totals, one for each row. "
            "Is an `axis=1` missing?",
            f"`{shown}` 返回了 `{brief(result)}`。它应返回一个 NumPy 数组，每行对应一个点数。是不是漏写了 `axis=1`？",
        )
    if result.ndim == 2 and len(result) == ROWS:
        raise not_yet(
            "Each deck still has a whole row of numbers. Keep the smallest of each row, with `.min(axis=1)`.",
            "每副牌对应的还是一整行数。请用 `.min(axis=1)` 取出每行的最小值。",
        )
    if result.shape != (ROWS,):
        raise not_yet(
            f"`{shown}` returned an array of shape {result.shape} for {ROWS} decks. "
            "It should hold one total for each deck. Work along the rows, with `axis=1`.",
            f"共有 {ROWS} 副牌，`{shown}` 返回的数组形状却是 {result.shape}。每副牌应对应一个点数。"
            "请用 `axis=1` 按行计算。",
        )
    return result


# The leeway lets 2 do for 1.96.
@formula("2.4", [(0.5, 100), (0.5, 400), (0.1, 100), (0.8, 20), (0.3, 10_000)], close=partial(isclose, rel_tol=0.025))
def margin(rate: float, rounds: int) -> Key:
    variance = rate * (1 - rate)
    right = Z * sqrt(variance / rounds)
    return {
        Text("Four times the rounds give half the margin.", "轮数变为 4 倍，误差范围缩小一半。"): right,
        Text(
            "The square root is missing: `np.sqrt(x)`, or `x ** 0.5`.",
            "漏了开平方：`np.sqrt(x)` 或 `x ** 0.5`。",
        ): Z * variance / rounds,
        Text(
            "The division by `rounds` belongs under the square root.",
            "除以 `rounds` 要放在根号里面。",
        ): Z * sqrt(variance) / rounds,
        Text(
            "That is the typical error. For 95%, multiply it by 1.96.", "这是标准误差。95% 的误差范围还要乘以 1.96。"
        ): right / Z,
        Text(
            "That is the interval's whole width. The margin is half of it.", "这是整个区间的长度，误差范围是它的一半。"
        ): 2 * right,
        PERCENT: 100 * right,
        Text(
            "Follow the formula, and mind the brackets: all of `rate * (1 - rate) / rounds` goes under the root.",
            "对照公式，注意括号：`rate * (1 - rate) / rounds` 整个都在根号里。",
        ): ANY_OTHER,
    }


@exercise("2.5")
def enough(rounds_needed: object) -> str:
    rounds, rate = number(rounds_needed), solve(RULES, stand_at(17)).win
    if rounds < 1:
        raise not_yet("The answer is a number of rounds, such as 500.", "答案应是轮数，比如 500。")
    needed, margin = rate * (1 - rate) * (Z / MARGIN) ** 2, Z * sqrt(rate * (1 - rate) / rounds)
    if rounds < 0.99 * needed:
        raise not_yet(
            f"With {rounds:,.0f} rounds the margin is still {margin:.4f}. To halve it takes four times as many.",
            f"{rounds:,.0f} 轮的误差范围还有 {margin:.4f}。要让它减半，轮数得变为 4 倍。",
        )
    if rounds > 1.05 * needed:
        raise not_yet(
            f"With {rounds:,.0f} rounds the margin is only {margin:.4f}. Fewer will do for 0.01.",
            f"{rounds:,.0f} 轮的误差范围只有 {margin:.4f}。要达到 0.01，用不了这么多轮。",
        )
    return tr(
        f"About {round(needed, -2):,.0f} rounds. One more decimal place would take a hundred times as many.",
        f"大约 {round(needed, -2):,.0f} 轮。想再精确一位小数，轮数要变为 100 倍。",
    )
