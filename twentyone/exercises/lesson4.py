"""Lesson 4, Is this game fair?"""

from functools import partial
from math import isclose

from twentyone.engine import PRESETS, Rules, TooLarge, as_arguments, differences, preset, simulate, solve
from twentyone.exercises.feedback import Blank, Hint, not_yet, tr
from twentyone.exercises.marking import ANY_OTHER, PERCENT, Key, exercise, formula
from twentyone.exercises.slips import LOOK_AT
from twentyone.helpers.checks import brief
from twentyone.helpers.display import percent
from twentyone.studies import fairest
from twentyone.texts import Text

PLAIN = preset("face_one", dealer_stops_at=17, face=10, order="player_first")
EARLY, JOKERS, FACES = PLAIN.replace(dealer_stops_at=15), PLAIN.replace(jokers=2), PLAIN.replace(face=1)
NAMES = {PLAIN: "plain", EARLY: "only_dealer", JOKERS: "only_jokers", FACES: "only_faces"}
ROUNDS = 2_000
FAIR_ENOUGH = SKILL_ENOUGH = 0.01


@formula("4.1", [(9, 4, 7), (3, 1, 6), (5, 0, 5), (45, 30, 25)])
def edge_of(wins: int, ties: int, losses: int) -> Key:
    rounds = wins + ties + losses
    return {
        Text(
            "A game is fair when this mean, in the long run, is 0.",
            "长期来看这个平均值（得分的期望）为 0，游戏就是公平的。",
        ): (wins - losses) / rounds,
        Text(
            "That is the share of wins. The edge also takes away the losses.", "这是胜率。玩家优势还要扣掉输的轮数。"
        ): wins / rounds,
        Text(
            "A tie scores 0, but it is still a round. Divide by all the rounds.",
            "平局得 0 分，但也算一轮。要除以总轮数。",
        ): (wins - losses) / (wins + losses),
        Text("That is the total score. Divide by the number of rounds.", "这是总得分。再除以总轮数。"): wins - losses,
        Text(
            "That is the dealer's edge. For the player a win is +1 and a loss -1.",
            "这是庄家的优势。对玩家来说，赢是 +1，输是 -1。",
        ): (losses - wins) / rounds,
        Text(
            "Python divides before it subtracts. Put `wins - losses` in brackets.",
            "Python 先算除法再算减法。给 `wins - losses` 加上括号。",
        ): wins - losses / rounds,
        PERCENT: 100 * (wins - losses) / rounds,
        Text(
            "A win scores 1, a tie 0 and a loss -1. Divide the total score by the number of rounds.",
            "赢得 1 分，平得 0 分，输得 -1 分。用总得分除以总轮数。",
        ): ANY_OTHER,
    }


def _rules(given: object) -> Rules:
    if isinstance(given, str) and given in PRESETS:
        return PRESETS[given]
    if not isinstance(given, Rules):
        raise not_yet(
            f"The answer should be a set of rules, such as `plain.replace(target=23)`. Yours is `{brief(given)}`.",
            f"答案应是一套规则，如 `plain.replace(target=23)`。你给出的是 `{brief(given)}`。",
        )
    return given


@exercise("4.2", given=1)
def one_at_a_time(only_dealer: object, only_jokers: object, only_faces: object) -> str:
    for given, right in (only_dealer, EARLY), (only_jokers, JOKERS), (only_faces, FACES):
        if (rules := _rules(given)) != right:
            raise Hint(LOOK_AT(name=NAMES[right]) + _wrong_changes(differences(rules, PLAIN)))
    return tr(
        "Each differs from `plain` in one rule, so any change in the edge is that rule's doing.",
        "每套规则都只和 `plain` 差一处，玩家优势的变化就只能来自这一处。",
    )


def _wrong_changes(changes: dict[str, object]) -> str:
    if not changes:
        return tr(
            "It is the same as `plain`. `replace` leaves `plain` alone and returns new rules: keep what it returns.",
            "它和 `plain` 完全一样。`replace` 不会修改 `plain`，而是返回一套新规则，要把返回值存下来。",
        )
    if len(changes) == 1:
        return tr(
            f"It changes one thing, `{as_arguments(changes)}`, but not the one asked for.",
            f"它只改了一处：`{as_arguments(changes)}`，但不是题目要求的那一处。",
        )
    return tr(
        f"It differs from `plain` in several things: `{as_arguments(changes)}`. "
        "You could not tell which of them moved the edge. Start from `plain` each time.",
        f"它和 `plain` 有好几处不同：`{as_arguments(changes)}`。这样就分不清是哪一处在起作用。每次都从 `plain` 出发。",
    )


@formula(
    "4.3",
    [(PLAIN, EARLY, 1), (PLAIN, EARLY, 2), (EARLY, FACES, 3)],
    given=1,
    quote=lambda before, after, seed: f"{NAMES[before]}, {NAMES[after]}, {seed}",
    close=partial(isclose, abs_tol=1e-4),
)
def paired_change(before: Rules, after: Rules, seed: int) -> Key:
    old, new = (simulate(rules, rounds=ROUNDS, rng=seed).edge for rules in (before, after))
    return {
        Text(
            "Both games meet the same cards, so much of the luck cancels.",
            "两套规则用的是同样的牌，运气的影响大部分抵消了。",
        ): new - old,
        Text(
            "The sign is the wrong way round. A change is after minus before.", "符号反了。变化量等于改后减改前。"
        ): old - new,
        Text(
            "That is the edge after the change. Take away the edge before it.",
            "这是修改后的玩家优势。还要减去修改前的。",
        ): new,
        Text(
            "That is the exact change. Here, simulate it, to see how near 2,000 rounds come.",
            "这是精确值。这道题要用模拟，看看 2000 轮能估计得多准。",
        ): solve(after).edge - solve(before).edge,
        Text(
            "Give both simulations `rounds=2000` and the very same `rng=seed`, and name no strategy.",
            "两次模拟都要用 `rounds=2000` 和同一个 `rng=seed`，不要指定策略。",
        ): ANY_OTHER,
    }


@exercise("4.4")
def design(house: object) -> str:
    rules = _rules(house)
    if rules == PLAIN:
        raise Blank(
            tr(
                "This is still the `plain` game, which is fair but takes no skill. "
                "Change a rule, and run this cell again.",
                "这还是基础规则 `plain`：公平，但不需要技巧。请修改规则，再运行一次这个单元格。",
            )
        )
    try:
        row = fairest(rules, {"target": [rules.target]}).iloc[0]
    except TooLarge:
        raise not_yet(
            "These rules have too many possible hands to solve exactly. Try a lower target, or fewer packs or jokers.",
            "这套规则可能的手牌太多，无法精确求解。请降低目标点数，或减少牌的副数、王的张数。",
        ) from None
    edge, skill, total = percent(row["edge"], signed=True), 100 * row["skill"], row["stand_at"]
    if row["edge"] > FAIR_ENOUGH:
        raise not_yet(
            f"The edge is {edge}, so the game favours the player. The skill is {skill:.2f} points. "
            "Give the dealer something, such as the equal totals or the rounds in which both are bust.",
            f"玩家优势是 {edge}，游戏偏向玩家；技巧是 {skill:.2f} 个百分点。"
            "给庄家一点好处，比如点数相同或双方都爆牌时算庄家赢。",
        )
    if row["edge"] < -FAIR_ENOUGH:
        raise not_yet(
            f"The edge is {edge}, so the game favours the dealer. The skill is {skill:.2f} points. "
            "Give the player something, such as jokers, or a look at the dealer's hand.",
            f"玩家优势是 {edge}，游戏偏向庄家；技巧是 {skill:.2f} 个百分点。"
            "给玩家一点好处，比如加入王，或让玩家了解庄家的牌。",
        )
    if row["skill"] < SKILL_ENOUGH:
        raise not_yet(
            f"It is fair, with an edge of {edge}. "
            f"But `stand_at({total})` is only {skill:.2f} points behind best play, so thinking hardly pays. "
            "Let the player learn more about the dealer's hand before choosing, or make going bust cost more.",
            f"玩家优势是 {edge}，够公平了。但 `stand_at({total})` 只比最优策略低 {skill:.2f} 个百分点，"
            "动脑筋几乎没有回报。试着让玩家在选择之前多了解一些庄家的牌，或者让爆牌的代价更大。",
        )
    return tr(
        f"The edge is {edge}, and best play beats every threshold by {skill:.2f} points or more.",
        f"玩家优势是 {edge}，而且最优策略比任何固定的停牌点数至少高 {skill:.2f} 个百分点。",
    )
