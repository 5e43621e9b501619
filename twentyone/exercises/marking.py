"""The two forms of an exercise.

An `@exercise` is handed the student's answers, and returns a line of praise or raises `Hint`.

A `@formula` stands for an answer that is a function and returns a number. It has the same name and parameters, and
returns a `Key`: what to say to each number that might come back. The first entry is the right answer with its praise,
the next are the usual slips, and the last is the advice for `ANY_OTHER`.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from decimal import Decimal
from functools import partial
from math import isclose, isfinite, isnan, nan
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from twentyone.exercises.calling import call, function_of, unwrapped
from twentyone.exercises.feedback import Hint, not_yet
from twentyone.exercises.slips import EXAMPLES
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

Key = Mapping[Text, float]
Cases = Sequence[tuple[Any, ...]]
ANY_OTHER = nan

PERCENT = Text(
    "Give a fraction, not a percentage: 0.25 for 25%. Do not multiply by 100.",
    "请用小数表示，不要乘以 100：25% 写成 0.25。",
)
TARGET_IS_SAFE = Text("Exactly 21 is not bust. Only a total above 21 is.", "正好 21 点不算爆牌，超过 21 点才算。")
KEEP_THE_TOTAL = Text(
    "Only the last term is left. Add each one to what you have so far: start with `total +`.",
    "只剩下最后一项了。每一项都要加到已有的和上：先写 `total +`。",
)
NOT_ITS_OWN = Text(
    "`{name}` is from outside the function, and the check tries other numbers too. "
    "Use only the names in the function's first line.",
    "`{name}` 是函数外面的变量，而检查时还会换用别的数。请只用函数第一行括号里的那些名字。",
)
SHOULD_BE = Text("`{call}` gave {given}, and should give {right}.", "`{call}` 的结果是 {given}，正确结果是 {right}。")


class Exercise(NamedTuple):
    answers: list[str]  # their names in the lesson
    mark: Callable[..., str]
    given: int  # how many of them, or of a function's lines, the lesson has filled in
    mix_ups: Mapping[str, Text]  # advice for each of the notebook's names that does not belong in the answer


EXERCISES: dict[str, Exercise] = {}


def exercise(name: str, given: int = 0) -> Callable[[Callable[..., str]], None]:
    def enter(mark: Callable[..., str]) -> None:
        EXERCISES[name] = Exercise(list(inspect.signature(mark).parameters), mark, given, {})

    return enter


def formula(
    name: str, cases: Cases, given: int = 0, mix_ups: Mapping[str, Text] | None = None, **how: Any
) -> Callable[[Callable[..., Key]], None]:
    """The other options are those of `mark_function`."""

    def enter(key: Callable[..., Key]) -> None:
        EXERCISES[name] = Exercise([key.__name__], partial(mark_function, key, cases, **how), given, mix_ups or {})
        EXAMPLES[key.__name__] = cases[0]

    return enter


def is_number(value: Any) -> bool:
    try:
        return isinstance(value, Real | Decimal) and not isinstance(value, bool) and abs(float(value)) < 1e300
    except OverflowError:
        return False


def number(value: Any) -> float:
    """The answer, if it is one plain number."""
    value = unwrapped(value)
    if isinstance(value, tuple):
        raise not_yet(
            f"A comma splits a number in two, so Python reads yours as `{brief(value)}`. "
            "Write thousands with no comma, as in `25000`, and decimals with a point, as in `0.25`.",
            f"逗号会把一个数分成两个，Python 把你的答案读成了 `{brief(value)}`。"
            "数里不要写逗号，如 `25000`；小数用小数点，如 `0.25`。",
        )
    if not is_number(value):
        raise not_yet(
            "The answer should be one number, such as `0.25` or `1 / 4`, without quotes or a % sign. "
            f"Yours is `{brief(value)}`.",
            f"答案应是一个数，如 `0.25` 或 `1 / 4`，不加引号，也不写百分号。你给出的是 `{brief(value)}`。",
        )
    return float(value)


def agrees(given: float, right: float) -> bool:
    """Whether a number is the right one, perhaps rounded to two decimal places or more."""
    roundings = [round(right, places) for places in (2, 3)]
    return isfinite(right) and (abs(given - right) < 1e-4 or any(isclose(given, each) for each in roundings))


def mark_number(key: Key, answer: object, about: str = "") -> str:
    """Praise a chance that is right to two decimal places or more. Otherwise name the slip that gives it."""
    given, (praise, *slips, advice) = number(answer), key
    if agrees(given, key[praise]) or abs(given - key[praise]) < 1e-3:  # it may come from figures that were rounded
        return praise()
    fitting = [slip for slip in slips if agrees(given, key[slip]) or isclose(given, key[slip], rel_tol=0.005)]
    raise Hint(about + (fitting[0] if fitting else PERCENT if abs(given - 100 * key[praise]) < 0.5 else advice)())


def _returned_number(result: Any, shown: str) -> float:
    if isinstance(result, float) and isnan(result):
        raise not_yet(
            f"`{shown}` returned `nan`, which means not a number. "
            "The mean of no rows gives that: does your test match any? A variable's name takes no quotes.",
            f"`{shown}` 返回了 `nan`（不是数）。对空的数据求平均就会这样：你的条件挑出数据了吗？变量名不要加引号。",
        )
    if isinstance(result, bool | np.bool_):
        raise not_yet(
            f"`{shown}` returned `{brief(result)}`. It should return a number, not True or False.",
            f"`{shown}` 返回了 `{brief(result)}`，但它应该返回一个数，而不是 True 或 False。",
        )
    if not is_number(result):
        raise not_yet(
            f"`{shown}` returned `{brief(result)}`. It should return one number.",
            f"`{shown}` 返回了 `{brief(result)}`，但它应该返回一个数。",
        )
    return float(result)


def mark_function(
    key: Callable[..., Key],
    cases: Cases,
    answer: object,
    quote: Callable[..., str] = lambda *case: ", ".join(map(repr, case)),
    close: Callable[[float, float], bool] = agrees,
    **how: Any,
) -> str:
    """Praise a function that is right in every case. Otherwise show one case, and name the slip that explains them all.

    `quote` writes a case's arguments. The other options are `call`'s.
    """
    function = function_of(answer, *inspect.signature(key).parameters)
    praise, *fitting, advice = key(*cases[0])
    example = ""
    for case in cases:
        shown, values = f"{name_of(function)}({quote(*case)})", key(*case)
        try:
            given = _returned_number(call(function, *deepcopy(case), shown=shown, **how), shown)
        except Hint:
            if example and fitting:  # a slip may go on to fail, as a fraction that is upside down divides by zero
                break
            raise
        fitting = [slip for slip in fitting if close(given, values[slip])]
        if not example and not close(given, values[praise]):
            example = SHOULD_BE(call=shown, given=f"{given:.6g}", right=f"{values[praise]:.6g}")
    if example:
        raise Hint(f"{(fitting[0] if fitting else advice)()}\n{example}")
    return praise()
