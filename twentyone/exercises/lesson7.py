"""Lesson 7, Can a machine learn it?"""

from collections import defaultdict
from functools import partial
from math import isclose
from typing import Any

import numpy as np

from twentyone.exercises.calling import call, function_of, running
from twentyone.exercises.feedback import Hint, not_yet, tr
from twentyone.exercises.marking import ANY_OTHER, SHOULD_BE, Key, exercise, formula, is_number
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

Situation = tuple[int, ...]
LOW, MIDDLE, HIGH, BUST = ((total, 0, 10) for total in (12, 15, 19, 25))

EARLIER = Text(
    "This uses your answer to exercise {exercise}. Finish that one and run its cell, then run this one again.",
    "这里要用到练习 {exercise} 的答案。请先做完那道题并运行，再重新运行这个单元格。",
)
ONE_MORE_TRY = Text(
    "`count` is one more than this action's tries so far, which are `tries[situation][action]`.",
    "`count` 应该比这个动作已有的尝试次数多 1，已有的次数是 `tries[situation][action]`。",
)
THREE_ARGUMENTS = Text(
    "`new_mean` takes the old mean, which is `worth[situation][action]`, then the count, and then the score. "
    "See that exercise 7.3 is right, too.",
    "`new_mean` 的参数依次是：原来的平均得分 `worth[situation][action]`、次数、得分。也请确认练习 7.3 已经做对。",
)
ERRORS = {
    r"'list' and|and 'list'|concatenate list": Text(
        "That is a pair of numbers, one for each action. Pick one of them, as in `means[0]`.",
        "这是一对数，每个动作一个。请取出其中一个，如 `means[0]`。",
    ),
    r"'(list|dict|collections.defaultdict)' object is not callable": Text(
        "Look things up with square brackets, as in `means[0]` or `worth[situation]`.",
        "取值要用方括号，如 `means[0]`、`worth[situation]`。",
    ),
    r"unhashable type": Text(
        "The memory's keys are tuples. Look up `situation`, not `observation`.",
        "记忆的键是元组。请用 `situation` 来查，不要用 `observation`。",
    ),
}


def _is_action(value: object) -> bool:
    return isinstance(value, int | np.integer | np.bool_) and int(value) in (0, 1)


@exercise("7.1")
def choosing(better_move: object) -> str:
    function = function_of(better_move, "means")
    errors = ERRORS | {
        "^IndexError": Text(
            "Python counts from 0: the two means are `means[0]` and `means[1]`.",
            "Python 从 0 开始数：两个平均得分是 `means[0]` 和 `means[1]`。",
        ),
        "(?i)name '(hit|draw|stand|抓牌|停牌)'": Text(
            "An action is a number: 1 to hit, or 0 to stand.", "动作要用数字表示：抓牌是 1，停牌是 0。"
        ),
    }
    tried = []
    for means in ([-0.6, -0.5], [0.4, -0.8], [0.1, 0.3], [-0.2, -0.3], [0.5, 0.2], [0, 0], [-0.25, -0.25]):
        shown = f"{name_of(function)}({means})"
        action = call(function, list(means), shown=shown, errors=errors)
        if not _is_action(action):
            if is_number(action) and action in means:
                raise not_yet(
                    f"It returned the mean `{brief(action)}`. Return the action that has it: 1 to hit, or 0 to stand.",
                    f"它返回的是平均得分 `{brief(action)}`。请返回对应的动作：抓牌是 1，停牌是 0。",
                )
            raise not_yet(
                f"It returned `{brief(action)}`. Return 1 to hit or 0 to stand, without quotes.",
                f"它返回了 `{brief(action)}`。抓牌请返回 1，停牌请返回 0，不加引号。",
            )
        tried.append((shown, int(action), int(means[1] > means[0]), means[0] == means[1]))
    for shown, given, right, equal in tried:
        if given != right:
            backwards = all(each != wanted for _, each, wanted, level in tried if not level)
            raise Hint(f"{_wrong_choice(backwards, equal)}\n{SHOULD_BE(call=shown, given=given, right=right)}")
    return tr(
        "Always taking the move that looks best so far is called being greedy.",
        "总是选目前看来最好的动作，这叫作“贪心”。",
    )


def _wrong_choice(backwards: bool, equal: bool) -> str:
    if backwards:
        return tr(
            "It picks the worse move. `means[1]` is for hitting, which is action 1, and −0.5 is higher than −0.6.",
            "它选的是更差的动作。`means[1]` 对应抓牌，也就是动作 1；注意 −0.5 比 −0.6 大。",
        )
    if equal:
        return tr("Where the means are equal, stand.", "两个平均得分相等时，应该停牌。")
    return tr(
        "Compare the two means with each other. The better move may still have a mean below 0.",
        "请把两个平均得分互相比较。更好的动作，平均得分也可能是负数。",
    )


class _ThreeCards:
    """An environment with one deal: 12, then 15, then 19, then bust. Only standing on 19 wins."""

    def __init__(self) -> None:
        self.moves: list[tuple[Situation, int]] = []
        self.score: float | None = None

    def reset(self, **_: object) -> tuple[Any, dict[str, Any]]:
        if self.moves:
            raise not_yet(
                "`env.reset()` deals a new round. To make a move in this one, use `env.step`.",
                "`env.reset()` 会重新发牌。要在这一轮里走一步，请用 `env.step`。",
            )
        return np.array(LOW), {}

    def step(self, action: object) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self.score is not None:
            raise not_yet(
                "It made a move after the round was over. "
                "Call `env.step` once for each move, and keep the `over` that it gives.",
                "这一轮已经结束，它却还在走。每一步只调用一次 `env.step`，并记下它返回的 `over`。",
            )
        if action is ...:
            raise Hint(EARLIER(exercise="7.1"))
        if not _is_action(action):
            raise not_yet(
                f"`env.step` was given `{brief(action)}`, and needs an action: 0 or 1. "
                "Give it `action`, and call `better_move` to choose that.",
                f"`env.step` 收到的是 `{brief(action)}`，而它需要一个动作：0 或 1。"
                "请调用 `better_move` 选出 `action`，再把它传进去。",
            )
        here, after = (LOW, MIDDLE, HIGH, BUST)[len(self.moves) :][:2]
        self.moves.append((here, int(bool(action))))
        if not action or after == BUST:
            self.score = 1.0 if here == HIGH and not action else -1.0
        return np.array(after if action else here), self.score or 0.0, self.score is not None, False, {}


@exercise("7.2", given=9)
def playing(play_round: object) -> str:
    function = function_of(play_round, "env", "worth")
    shown, openings = f"{name_of(function)}(env, worth)", set()
    errors = ERRORS | {
        "unpack": Text(
            "The five names on the left take what `env.step(action)` gives.",
            "等号左边的五个名字，接收的是 `env.step(action)` 的返回值。",
        ),
        "^KeyError|name 'means'": Text(
            "`better_move` takes the pair of means for this one situation: `worth[situation]`.",
            "`better_move` 需要的是当前局面的那一对平均得分：`worth[situation]`。",
        ),
        "missing 1 req": Text(
            "Something is missing between the brackets: `better_move` needs the means, and `env.step` the action.",
            "括号里少了东西：`better_move` 需要一对平均得分，`env.step` 需要动作。",
        ),
    }
    for _ in range(40):
        env, worth = _ThreeCards(), {LOW: [-0.6, -0.4], MIDDLE: [-0.6, -0.5], HIGH: [0.1, -0.7]}
        _mark_round(env, call(function, env, worth, shown=shown, errors=errors))
        openings.add(env.moves[0])
    if len(openings) == 1:
        raise not_yet(
            "Its first move is always the same. Keep the coin toss, or the other move is never tried.",
            "它的第一步总是一样。请保留抛硬币，否则另一个动作永远试不到。",
        )
    return tr(
        "One round, from the deal to the score, is called an episode.",
        "在强化学习里，从发牌到得分的完整一轮叫作一个“回合”（episode）。",
    )


def _mark_round(env: _ThreeCards, result: object) -> None:
    if not isinstance(result, tuple | list) or len(result) != 2 or not isinstance(result[0], list):
        raise not_yet(
            f"It returned `{brief(result)}`. Return two things: first the list `moves`, and then `score`.",
            f"它返回了 `{brief(result)}`。请返回两样东西：先是列表 `moves`，再是 `score`。",
        )
    moves, score = result
    if env.score is None:
        raise not_yet(
            "It returned before the round was over. Go on until `env.step` says that it is.",
            "这一轮还没结束，它就返回了。要一直走到 `env.step` 说结束为止。",
        )
    if _plain(moves) != env.moves:
        raise not_yet(
            f"It noted the moves `{brief(moves)}`, but made `{env.moves}`. "
            "Give `env.step` the same `action` that goes into `moves`.",
            f"它记下的是 `{brief(moves)}`，实际走的却是 `{env.moves}`。"
            "传给 `env.step` 的，应该就是记入 `moves` 的那个 `action`。",
        )
    if env.moves[1:] not in ([], [(MIDDLE, 1), (HIGH, 0)]):
        raise not_yet(
            "After the first move it did not take the better one. "
            "Use `better_move` on `worth[situation]`, and see that exercise 7.1 is right.",
            "第一步之后，它没有选更好的动作。请对 `worth[situation]` 使用 `better_move`，并确认练习 7.1 已经做对。",
        )
    if not is_number(score) or score != env.score:
        raise not_yet(
            f"It returned the score `{brief(score)}`, and the round's was {env.score}. "
            "Return the `score` of the last step.",
            f"它返回的得分是 `{brief(score)}`，而这一轮的得分是 {env.score}。请返回最后一步的 `score`。",
        )


def _plain(moves: list[Any]) -> list[tuple[Situation, int]]:
    """Moves with plain numbers in them, or none if they are no moves."""
    try:
        return [(tuple(map(int, situation)), int(action)) for situation, action in moves]
    except (TypeError, ValueError):
        return []


@formula(
    "7.3", [(0.2, 4, 1), (-0.5, 5, -1), (0.25, 10, 0), (0, 1, -1), (0.6, 2, 1)], close=partial(isclose, abs_tol=1e-9)
)
def new_mean(mean: float, count: int, score: float) -> Key:
    return {
        Text(
            "The more scores there are, the less the next one moves the mean.",
            "得分越多，新的得分对平均数的影响就越小。",
        ): mean + (score - mean) / count,
        Text(
            "Python divides before it subtracts. Put brackets round the difference.",
            "Python 先算除法再算减法，请把相减的部分用括号括起来。",
        ): mean + score - mean / count,
        Text(
            "That is how far the mean moves. Add it to the old mean.", "这只是平均数的变化量，还要加上原来的平均数。"
        ): (score - mean) / count,
        Text(
            "`count` includes the new score already.",
            "`count` 已经把新的得分算在内了，不用再加 1。",
        ): mean + (score - mean) / (count + 1),
        Text(
            "That gives the new score as much weight as all the others together. It is only one of `count`.",
            "这样算，新得分的分量就和以前所有得分加起来一样重了。它只是 `count` 个得分中的一个。",
        ): (mean + score) / 2,
        Text(
            "The mean moves away from the score. Subtract the other way round.", "平均数离新得分更远了，减法写反了。"
        ): mean + (mean - score) / count,
        Text(
            "That counts the old mean `count` times, but it is the mean of only `count - 1` scores. "
            "Multiply it by that, or divide the difference between the score and the mean, not the score itself.",
            "这样就把原来的平均数算了 `count` 次，可它只是 `count - 1` 个得分的平均数。"
            "请改乘 `count - 1`；或者用得分与平均数之差除以 `count`，而不是用得分本身。",
        ): (mean * count + score) / count,
        Text(
            "Find how far the score is above the mean, divide that by `count`, and add it to the mean.",
            "先求得分比平均数高多少，除以 `count`，再加到平均数上。",
        ): ANY_OTHER,
    }


@exercise("7.4", given=2)
def learning(learn: object) -> str:
    function = function_of(learn, "worth", "tries", "moves", "score")
    worth = defaultdict[Situation, Any](lambda: [0, 0], {LOW: [-0.5, 0.2], MIDDLE: [-0.6, -0.25], HIGH: [0.5, -1]})
    tries = defaultdict[Situation, Any](lambda: [0, 0], {LOW: [6, 3], MIDDLE: [2, 4], HIGH: [1, 2]})
    errors = {
        r"for .*'(list|collections.defaultdict)'|concatenate list|list indices": Text(
            "To get one number from `tries` or `worth`, look up the situation and then the action: "
            "`[situation][action]`.",
            "要从 `tries` 或 `worth` 里取出一个数，得先查局面，再查动作：`[situation][action]`。",
        ),
        "^ZeroDivisionError|variable 'count'": ONE_MORE_TRY,
        "variable 'mean'": Text(
            "`mean` has no value yet. Look up this action's old mean in `worth`.",
            "`mean` 还没有值。请从 `worth` 里查出这个动作原来的平均得分。",
        ),
        "required positional": THREE_ARGUMENTS,
    }
    with running(function, f"{name_of(function)}(worth, tries, moves, 1)", errors | ERRORS):
        function(worth, tries, [(LOW, 1), (MIDDLE, 1), (HIGH, 0)], 1)

    if _holds(tries, [6, 4], [2, 4], [1, 2]):
        raise not_yet(
            "It learned from the first move only. Every move gets the score.",
            "它只学了第一步。每一步都要记上这个得分。",
        )
    if not _holds(tries, [6, 4], [2, 5], [2, 2]):
        raise Hint(ONE_MORE_TRY())
    if worth[LOW] == [-0.5, ...]:
        raise Hint(EARLIER(exercise="7.3"))
    if worth[LOW] == [-0.5, 0.2]:
        raise not_yet(
            "The mean in `worth` did not change. Store what `new_mean` gives, not the old mean.",
            "`worth` 里的平均得分没有变。要存进去的是 `new_mean` 算出的结果，而不是原来的平均得分。",
        )
    if not _holds(worth, [-0.5, 0.4], [-0.6, 0], [0.75, -1]):
        forgets = Text(
            "It keeps the last score and forgets the others. Use `new_mean`.",
            "它只记住了最后一个得分，以前的都忘了。请用 `new_mean`。",
        )
        hint = forgets if _holds(worth, [-0.5, 1], [-0.6, 1], [1, -1]) else THREE_ARGUMENTS
        example = tr(
            "A fourth hit scored 1, so the means `[-0.5, 0.2]` should become `[-0.5, 0.4]`. "
            f"They became `{brief(worth[LOW])}`.",
            f"第四次抓牌得了 1 分，平均得分 `[-0.5, 0.2]` 应该变成 `[-0.5, 0.4]`，实际却变成了 `{brief(worth[LOW])}`。",
        )
        raise Hint(f"{hint()}\n{example}")
    return tr("The machine has all that it needs.", "机器需要的东西都齐了。")


def _holds(memory: dict[Situation, Any], *right: list[float]) -> bool:
    pairs = [memory[situation] for situation in (LOW, MIDDLE, HIGH)]
    plain = all(isinstance(pair, list) and len(pair) == 2 and all(map(is_number, pair)) for pair in pairs)
    return plain and np.allclose(np.array(pairs, float), right)
