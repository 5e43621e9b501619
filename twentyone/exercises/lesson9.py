"""Lesson 9, A long evening."""

from collections.abc import Sequence
from math import comb, perm, sqrt

import numpy as np

from twentyone.exercises.marking import (
    ANY_OTHER,
    KEEP_THE_TOTAL,
    NOT_ITS_OWN,
    PERCENT,
    Key,
    exercise,
    formula,
    mark_number,
)
from twentyone.exercises.slips import LOOK_AT
from twentyone.texts import Text

Numbers = Sequence[float]
DISTRIBUTIONS = [([-1, 0, 2], [0.2, 0.3, 0.5]), ([1, 5], [0.75, 0.25]), ([-2, -1, 1, 10], [0.4, 0.3, 0.2, 0.1])]
PACK, TENS, DRAWN = 52, 16, 4

WEIGH = Text(
    "The values are not equally likely. Multiply each term by its chance, `chances[i]`.",
    "各个取值的可能性并不相同。每一项都要乘以它的概率 `chances[i]`。",
)
NO_DIVISION = Text(
    "The chances add up to 1 already, so there is nothing to divide by.", "概率之和已经是 1，不用再除以个数。"
)
MU_IS_THE_MEAN = Text(
    "`{name}` is your function, and not a number. The mean that it gave is in `mu`.",
    "`{name}` 是你写的函数，不是一个数。它算出的均值已经存在 `mu` 里了。",
)
THE_CELLS_LISTS = {"scores": NOT_ITS_OWN, "score_chances": NOT_ITS_OWN}


@formula("9.1", DISTRIBUTIONS, given=3, mix_ups=THE_CELLS_LISTS)
def mean(values: Numbers, chances: Numbers) -> Key:
    terms = np.multiply(values, chances)
    return {
        Text("That is what a round scores in the long run.", "这就是长期来看，平均每轮的得分。"): terms.sum(),
        KEEP_THE_TOTAL: terms[-1],
        WEIGH: sum(values),
        NO_DIVISION: terms.mean(),
        Text(
            "Add one term to `total` each time: `values[i]` times `chances[i]`.",
            "每次给 `total` 加上一项：`values[i]` 乘以 `chances[i]`。",
        ): ANY_OTHER,
    }


@formula("9.2", DISTRIBUTIONS, given=4, mix_ups=THE_CELLS_LISTS | {"mean": MU_IS_THE_MEAN})
def variance(values: Numbers, chances: Numbers) -> Key:
    x, p = np.array(values), np.array(chances)
    off = x - x @ p
    return {
        Text("Its square root is the standard deviation.", "它的算术平方根就是标准差。"): off**2 @ p,
        KEEP_THE_TOTAL: off[-1] ** 2 * p[-1],
        Text(
            "Without the square, the distances above and below the mean cancel.", "不平方的话，正负偏差就互相抵消了。"
        ): 0,
        WEIGH: off @ off,
        NO_DIVISION: (off**2 * p).mean(),
        Text("Take `mu` from each value before you square it.", "先用每个取值减去 `mu`，再平方。"): x**2 @ p,
        Text(
            "That squares only `mu`. Put `values[i] - mu` in brackets.",
            "这样只把 `mu` 平方了。请给 `values[i] - mu` 加上括号。",
        ): x.sum() - (x @ p) ** 2,
        Text("Square the distance alone, and not its chance.", "只对偏差平方，概率不要平方。"): off**2 @ p**2,
        Text(
            "Each term is the square of `(values[i] - mu)`, times `chances[i]`. Add it to `total`.",
            "每一项是 `(values[i] - mu)` 的平方，再乘以 `chances[i]`。把它加到 `total` 上。",
        ): ANY_OTHER,
    }


@exercise("9.3")
def no_tens(with_replacement: object, without_replacement: object) -> str:
    others = PACK - TENS
    put_back, kept = (others / PACK) ** DRAWN, perm(others, DRAWN) / perm(PACK, DRAWN)
    right = Text(
        "They are close, since four cards are a small part of the pack.", "两者很接近，因为四张牌只占整副牌的一小部分。"
    )
    tens = Text(
        "That is the chance that all four count ten. You want none.", "这是四张都算 10 点的概率。题目问的是一张都没有。"
    )
    some = Text("That is the chance of at least one ten.", "这是至少有一张算 10 点的概率，是所求事件的对立事件。")
    first = {
        right: put_back,
        Text(
            "Each card goes back, so every draw is from all 52.", "每张牌都放回去了，所以每次都是从 52 张里抽。"
        ): kept,
        tens: (TENS / PACK) ** DRAWN,
        some: 1 - put_back,
        Text("That is for one card. All four must miss.", "这只是一张牌的概率。四张都不能是 10 点。"): others / PACK,
        Text(
            "For this and that, multiply the chances. The fourth power is `** 4`, and not `* 4`.",
            "几个独立事件同时发生，概率要相乘。四次方写作 `** 4`，不是 `* 4`。",
        ): DRAWN * others / PACK,
        Text(
            "Each draw misses with a chance of 36 / 52. Multiply four of those. A fraction needs brackets before `**`.",
            "每次抽不到的概率都是 36 / 52，把四个乘起来。分数乘方时要加括号。",
        ): ANY_OTHER,
    }
    second = {
        right: kept,
        Text(
            "The cards stay out, so each draw changes the next.", "牌不放回，所以每抽一张，下一张的概率都会变。"
        ): put_back,
        Text("The whole pack shrinks too: 52, 51, and so on.", "总张数也在减少：52、51……"): perm(others, DRAWN)
        / PACK**DRAWN,
        Text(
            "The cards that do not count ten run out too: 36, 35, and so on.", "不算 10 点的牌也在减少：36、35……"
        ): others**DRAWN / perm(PACK, DRAWN),
        tens: perm(TENS, DRAWN) / perm(PACK, DRAWN),
        some: 1 - kept,
        Text(
            "The first card misses with a chance of 36 / 52. How many such cards are then left, out of how many?",
            "第一张抽不到的概率是 36 / 52。之后这样的牌还剩几张？一共还剩几张？",
        ): ANY_OTHER,
    }
    mark_number(first, with_replacement, LOOK_AT(name="with_replacement"))
    return mark_number(second, without_replacement, LOOK_AT(name="without_replacement"))


@formula(
    "9.4", [(4, 0.25, 1), (5, 0.4, 3), (3, 0.2, 0), (6, 0.9, 6)], mix_ups={"bust": NOT_ITS_OWN, "busts": NOT_ITS_OWN}
)
def binomial(n: int, p: float, k: int) -> Key:
    orders, hits, misses = comb(n, k), p**k, (1 - p) ** (n - k)
    return {
        Text("The number of orders, times the chance of each.", "顺序的种数，乘以每种顺序的概率。"): orders
        * hits
        * misses,
        Text(
            "That is the chance of one order. Multiply by the number of orders, `comb(n, k)`.",
            "这只是一种顺序的概率，还要乘以顺序的种数 `comb(n, k)`。",
        ): hits * misses,
        Text("The other `n - k` trials must fail.", "其余 `n - k` 次都必须失败，这部分的概率漏乘了。"): orders * hits,
        Text("The powers are swapped: `p` goes with `k`.", "两个指数写反了：`p` 的指数是 `k`。"): orders
        * p ** (n - k)
        * (1 - p) ** k,
        Text("Put the power `n - k` in brackets: `** (n - k)`.", "指数 `n - k` 要加括号：`** (n - k)`。"): orders
        * hits
        * (1 - p) ** n
        - k,
        Text("Only `n - k` trials fail, and not all `n`.", "失败的是 `n - k` 次，不是 `n` 次。"): orders
        * hits
        * (1 - p) ** n,
        PERCENT: 100 * orders * hits * misses,
        Text(
            "Multiply three things: `comb(n, k)`, a power of `p`, and a power of `(1 - p)`. A power is `**`.",
            "三部分相乘：`comb(n, k)`、`p` 的幂、`(1 - p)` 的幂。乘方写作 `**`。",
        ): ANY_OTHER,
    }


@formula("9.5", [(2, 100), (0.5, 400), (3, 9)])
def spread(sigma: float, n: int) -> Key:
    return {
        Text("Four times the rounds give twice the spread.", "轮数变为 4 倍，标准差变为 2 倍。"): sigma * sqrt(n),
        Text(
            "Standard deviations do not add: good and bad rounds partly cancel. It is the variances that add.",
            "标准差不能直接相加，因为好运和坏运会抵消一部分。能相加的是方差。",
        ): sigma * n,
        Text("That is the total's variance. Take its square root.", "这是总分的方差，还要开平方。"): sigma**2 * n,
        Text(
            "`sigma` is a standard deviation. One round's variance is `sigma ** 2`.",
            "`sigma` 是标准差，一轮的方差是 `sigma ** 2`。",
        ): sqrt(sigma * n),
        Text(
            "That is for the mean score of a round. The question is about the total.",
            "这是平均每轮得分的标准差。题目问的是总分。",
        ): sigma / sqrt(n),
        Text(
            "Square `sigma`, multiply by `n`, and take the square root.", "把 `sigma` 平方，乘以 `n`，再开平方。"
        ): ANY_OTHER,
    }
