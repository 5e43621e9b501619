"""Lesson 3, Write a strategy."""

import ast
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from math import isclose
from statistics import fmean
from typing import Any

import numpy as np

from twentyone.engine import PLAIN_RANKS, Game, Rules, View, advise, best, preset, solve, stand_at
from twentyone.exercises.calling import call, function_of, running
from twentyone.exercises.feedback import Blank, Hint, not_yet, tr
from twentyone.exercises.marking import ANY_OTHER, Key, exercise, formula, is_number, mark_function
from twentyone.exercises.slips import TEXT_AS_NUMBER, code_of
from twentyone.helpers.checks import brief, name_of
from twentyone.helpers.display import percent
from twentyone.texts import Text

FACE_ONE, CLASSIC = preset("face_one"), preset("classic")
SIMPLE = FACE_ONE.replace(decks=None, order="player_first", both_bust="dealer")
TARGET = int(FACE_ONE.target)
THRESHOLDS = range(12, 21)
NEAR_ENOUGH = 0.005  # of edge, below best play's

BACKWARDS = Text(
    "It draws on high totals and stands on low ones. `True` means draw.",
    "它点数大时抓牌，点数小时停牌，正好反了。`True` 表示抓牌。",
)
NO_BEST_SO_FAR = Text(
    'Give the "best so far" a value before the loop, and return its threshold after the loop. '
    "Start it at -1: in `classic` every edge is below 0, so none beats one that starts at 0.",
    "要在循环之前给“目前最大值”一个初始值，循环结束后返回对应的停牌点数。"
    "初始值请用 -1：`classic` 的玩家优势全是负数，从 0 开始就永远不会更新。",
)
ERRORS = {
    "'View' and|and 'View'": Text(
        "`view` is all that you can see. Your total is `view.total`.", "`view` 是整个局面，你的点数是 `view.total`。"
    ),
    TEXT_AS_NUMBER: Text(
        'A card is text, such as `"6"` or `"K"`, and not a number. Ask `view.dealer_cards[0] in ["5", "6"]`.',
        '牌是字符串，如 `"6"`、`"K"`，不能当作数来用。可以这样判断：`view.dealer_cards[0] in ["5", "6"]`。',
    ),
}


def _hits(strategy: Callable[..., Any], view: View) -> float:
    """A strategy's chance of hitting in one view."""
    shown = f"{name_of(strategy)}({view!r})"
    answer = call(strategy, view, shown=shown, errors=ERRORS)
    if not (isinstance(answer, bool | np.bool_) or (is_number(answer) and 0 <= answer <= 1)):
        raise not_yet(
            f"`{shown}` returned `{brief(answer)}`. Return `True` to draw and `False` to stand, without quotes.",
            f"`{shown}` 返回了 `{brief(answer)}`。抓牌请返回 `True`，停牌请返回 `False`，不加引号。",
        )
    return float(answer)


def _drawn(rules: Rules, cards: list[str], dealer: Iterable[str] = ()) -> View:
    """The player has drawn these cards, after the dealer those."""
    game = Game(rules, rng=0, deck=[*dealer, *cards])
    for _ in cards:
        game.hit()
    return game.view


@exercise("3.1")
def never_bust(careful: object) -> str:
    strategy = function_of(careful, "view")
    hands = [["10"] * (below // 10) + [PLAIN_RANKS[below % 10]] for below in range(TARGET)]
    views = [_drawn(FACE_ONE, hand, dealer=["9", "8"]) for hand in [[], *hands]]
    safe = [advise(view).bust_chance == 0 for view in views]
    hits = [_hits(strategy, view) for view in views]
    if hits == [not each for each in safe]:
        raise Hint(BACKWARDS())
    for total, (is_safe, hit) in enumerate(zip(safe, hits, strict=True)):
        if is_safe and hit < 1:
            raise not_yet(
                f"It stands on {total}, where no card can bust you. The biggest card counts 10, and 21 is not bust.",
                f"它在 {total} 点就停牌了，可这时抓任何牌都不会爆。最大的牌是 10 点，而 21 点不算爆牌。",
            )
        if not is_safe and hit > 0:
            raise not_yet(
                f"It draws on {total}, where a 10 would bust you.", f"它在 {total} 点还抓牌，抓到 10 就爆了。"
            )
    edge = percent(solve(FACE_ONE, stand_at(safe.index(False))).edge, 1, signed=True)
    return tr(
        f"It never goes bust, and its edge is {edge}. Safe is not the same as good.",
        f"它从不爆牌，玩家优势却是 {edge}。稳妥不等于好。",
    )


@cache
def _best_threshold(rules: Rules) -> tuple[float, int]:
    """The highest edge that a threshold earns, and that threshold."""
    return max((solve(rules, stand_at(total)).edge, total) for total in THRESHOLDS)


GAMES = {FACE_ONE: "t21.preset('face_one')", CLASSIC: "t21.preset('classic')"}


@formula(
    "3.2",
    [(FACE_ONE,), (CLASSIC,), (FACE_ONE.replace(dealer_stops_at=14),)],
    given=4,
    quote=lambda rules: GAMES.get(rules, repr(rules)),
    errors={"^UnboundLocalError|'NoneType'|name '(best|top|max|high)": NO_BEST_SO_FAR},
    no_return=NO_BEST_SO_FAR,
)
def best_threshold(rules: Rules) -> Key:
    edge, total = _best_threshold(rules)
    return {
        Text(
            "The best threshold depends on the rules, and now you can find it for any.",
            "最佳停牌点数随规则而变，现在任何规则你都能找到它。",
        ): total,
        Text(
            "That is the best edge. Return the threshold that earns it.",
            "这是最大的玩家优势。要返回的是取得它的那个停牌点数。",
        ): edge,
        Text("Use the `rules` that the function is given.", "请使用参数 `rules`。"): _best_threshold(FACE_ONE)[1],
        Text(
            "That is the best threshold's place in the list, counted from 0. Return the threshold itself.",
            "这是最佳停牌点数在列表中的下标。请返回停牌点数本身。",
        ): THRESHOLDS.index(total),
        Text(
            "That is the last threshold tried, and the worst. When an edge beats the best so far, "
            "remember both that edge and its `n`. Return the `n` that you remembered.",
            "这是最后试的那个停牌点数，也是最差的。"
            "每当玩家优势超过“目前最大值”，就把它和对应的 `n` 都记下来，最后返回记下的 `n`。",
        ): THRESHOLDS[-1],
        Text(
            "That is the first threshold tried. Is `return` inside the loop, or is the best `n` never changed?",
            "这是第一个停牌点数。是不是 `return` 写在循环里了，或者记下的 `n` 一直没有更新？",
        ): THRESHOLDS[0],
        NO_BEST_SO_FAR: total if edge > 0 else 0,
        Text(
            "For each `n` from 12 to 20, find `t21.solve(rules, t21.stand_at(n)).edge`, "
            'and return the `n` with the highest. An edge can be below 0, so start a "best so far" at -1.',
            "对 12 到 20 的每个 `n`，求出 `t21.solve(rules, t21.stand_at(n)).edge`，返回使它最大的 `n`。"
            "玩家优势可能是负数，“目前最大值”要从 -1 开始。",
        ): ANY_OTHER,
    }


@exercise("3.3", given=1)
def beat_the_threshold(my_strategy: object) -> str:
    strategy = function_of(my_strategy, "view")
    if strategy is best:
        raise not_yet(
            "That is the kit's own best play. Write a few rules that a person could remember.",
            "这是工具包自带的最优策略。请自己写几条人能记住的规则。",
        )
    # A hard and a soft hand of each total that is worth thinking about, against each card of the dealer's.
    hands = [("10", rank) for rank in PLAIN_RANKS[1:10]] + [("4", "5"), ("5", "6")]
    hands += [("A", rank) for rank in PLAIN_RANKS[:10]]
    views = [Game(CLASSIC, rng=0, deck=[one, shown, other]).view for one, other in hands for shown in PLAIN_RANKS]
    hits = {(view.total, view.soft, view.dealer_cards[0]): _hits(strategy, view) for view in views}
    _, start = _best_threshold(CLASSIC)
    if all(hit == (total < start) for (total, _, _), hit in hits.items()):
        if any(word in ast.unparse(code_of(strategy)[0]) for word in ("soft", "dealer_cards")):
            raise not_yet(
                f"Your change has no effect: it plays just as `stand_at({start})` does. "
                "Is there a test that is never true, or a `return` before it? "
                'The dealer\'s card is `view.dealer_cards[0]`, with the `[0]`, and it is text: `"6"`, not `6`.',
                f"你的修改没有起作用：它仍和 `stand_at({start})` 完全一样。是不是条件永远不成立，或者前面已经 "
                '`return` 了？庄家的明牌是 `view.dealer_cards[0]`，别漏了 `[0]`；它是字符串：`"6"`，不是 `6`。',
            )
        raise Blank(
            tr(
                f"Your strategy still plays just as `stand_at({start})` does. "
                'Make it look at `view.soft` and `view.dealer_cards[0]`, which is text: `"6"`, not `6`.',
                f"你的策略仍和 `stand_at({start})` 完全一样。"
                '试着用上 `view.soft` 和 `view.dealer_cards[0]`，注意后者是字符串：`"6"`，不是 `6`。',
            )
        )

    with running(strategy, name_of(strategy), ERRORS):
        ours = solve(CLASSIC, strategy).edge
    theirs = solve(CLASSIC).edge
    edge, top, gap = percent(ours, signed=True), percent(theirs, signed=True), 100 * (theirs - ours)
    if theirs - ours > NEAR_ENOUGH:
        short = tr(
            f"Your edge is {edge}, and best play's is {top}: {gap:.2f} points apart. The goal is 0.5.",
            f"你的玩家优势是 {edge}，最优策略是 {top}，相差 {gap:.2f} 个百分点。目标是不超过 0.5。",
        )
        raise Hint(f"{_what_to_mend(hits)}\n{short}")
    return tr(
        f"Your edge is {edge}, only {gap:.2f} points below best play's {top}.",
        f"你的玩家优势是 {edge}，只比最优策略的 {top} 低 {gap:.2f} 个百分点。",
    )


def _what_to_mend(hits: Mapping[tuple[float, bool, str], float]) -> str:
    if hits[20, False, "10"] > hits[9, False, "10"]:
        return BACKWARDS()
    if all(hit == hits[total, soft, "7"] for (total, soft, _), hit in hits.items()):
        return tr(
            "It plays alike whatever the dealer shows. Stand sooner against a weak card. "
            'The card is `view.dealer_cards[0]`, with the `[0]`, and it is text: `"6"`, not `6`.',
            "不管庄家的明牌是什么，它的选择都一样。庄家明牌小时应早些停牌。"
            '明牌是 `view.dealer_cards[0]`，别漏了 `[0]`；它是字符串：`"6"`，不是 `6`。',
        )
    if all(hit == hits.get((total, False, shown), hit) for (total, _, shown), hit in hits.items()):
        return tr(
            "It plays a soft hand like a hard one. "
            "When `view.soft` is true the next card cannot bust you, so draw for longer.",
            "它没有区分软点数和硬点数。`view.soft` 为真时，下一张牌不会让你爆牌，可以多抓一些。",
        )
    return tr(
        "Run the chart below, and mend the squares where you differ from best play. "
        "Mind the dealer's A, J, Q and K: they are strong cards.",
        "运行下面的图，修改与最优策略不同的格子。注意庄家的 A、J、Q、K 都是强牌。",
    )


class _Values(dict[int, float]):
    """The values of the totals worked out so far. Looking up any other total is a slip with its own hint."""

    def __missing__(self, total: object) -> float:
        raise not_yet(
            f"There is no `value[{brief(total)}]`. "
            "Look up `value[total + card]`, and only if it is 21 or less: a bust is worth -1.",
            f"没有 `value[{brief(total)}]`。"
            "要查的是 `value[total + card]`，而且只在不超过 21 点时才查，爆牌直接记 -1。",
        )


def _hit_value(total: int, value: Mapping[int, float]) -> Key:
    after = [total + int(SIMPLE.total(rank)) for rank in PLAIN_RANKS]
    worth = {each: value.get(each, -1) for each in after}
    return {
        Text(
            "With that one step, the whole game can be solved from 21 down.",
            "有了这一步，就能从 21 点一路倒推出整个游戏。",
        ): fmean(worth[each] for each in after),
        Text(
            "A card that busts you is worth -1, not 0.",
            "爆牌的得分是 -1，不是 0。",
        ): fmean(value.get(each, 0) for each in after),
        Text(
            "Exactly 21 is not bust: it is worth `value[21]`.",
            "正好 21 点不算爆牌，它的价值是 `value[21]`。",
        ): fmean(-1 if each == TARGET else worth[each] for each in after),
        Text(
            "That is the sum over the 13 cards. Divide by 13 for the mean.", "这是 13 种牌的总和。除以 13 才是期望。"
        ): sum(worth[each] for each in after),
        Text(
            "Four of the 13 ranks count 1: A, J, Q and K. Go through the list `points`.",
            "13 种牌里有 4 种算 1 点：A、J、Q、K。请遍历列表 `points`。",
        ): fmean(worth.values()),
        Text(
            "For each card in `points`, take -1 if `total + card` is above 21, "
            "and `value[total + card]` if it is not. Return the mean of the 13.",
            "对 `points` 里的每张牌：若 `total + card` 超过 21 就取 -1，否则取 `value[total + card]`。"
            "返回这 13 个数的平均值。",
        ): ANY_OTHER,
    }


@exercise("3.4", given=4)
def one_step_back(hit_value: object) -> str:
    standing = {total: round(advise(_drawn(SIMPLE, ["A"] * total)).stand.edge, 2) for total in range(1, TARGET + 1)}
    cases = [(total, _Values({t: v for t, v in standing.items() if t > total})) for total in (20, 19, 16, 12, 5, 21)]
    return mark_function(_hit_value, cases, hit_value, close=partial(isclose, abs_tol=1e-4))
