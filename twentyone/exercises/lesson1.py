"""Lesson 1, Should I draw?"""

from collections.abc import Sequence
from itertools import product
from math import inf

from twentyone.engine import Game, Rules, advise, new_pack, preset, rank_of
from twentyone.exercises.feedback import Hint, tr
from twentyone.exercises.marking import ANY_OTHER, PERCENT, TARGET_IS_SAFE, Key, agrees, exercise, formula, number
from twentyone.exercises.slips import LOOK_AT, TEXT_AS_NUMBER
from twentyone.helpers.display import percent
from twentyone.texts import Text

RULES = preset("face_one")
TENS, JOKERS = RULES.replace(face=10), RULES.replace(jokers=2)
HAND, DEALER = ["10", "5"], ["9", "8"]
PACK = len(new_pack(RULES))

COUNTED = Text(
    "{busting} of the {left} unseen cards bust you: {chance}.",
    "没见过的 {left} 张牌里有 {busting} 张会爆牌，概率是 {chance}。",
)
COUNT_THEM = Text(
    "Which ranks take 15 above 21? "
    "Count the cards of those ranks that you have not seen, and divide by all that you have not seen.",
    "15 点再加哪些牌会超过 21 点？数一数没见过的牌里有几张这样的牌，再除以没见过的牌的总数。",
)
NOT_A_CHANCE = Text(
    "A chance lies between 0 and 1: the cards that bust you, divided by all the cards that could come.",
    "概率在 0 到 1 之间：用会让你爆牌的张数，除以所有可能抓到的张数。",
)
FEWER_LEFT = Text(
    "The cards that bust you are right. But how many cards are left, once yours are out of the pack?",
    "分子对了。再看分母：去掉你手里的牌，还剩多少张？",
)
FACES_ARE_ONE = Text("Here J, Q and K count 1, so they cannot bust you.", "这里 J、Q、K 都算 1 点，不会让你爆牌。")


def _unseen(rules: Rules, seen: Sequence[str]) -> list[str]:
    cards = [rank_of(card) for card in new_pack(rules)]
    for card in seen:
        cards.remove(card)
    return cards


def _count(rules: Rules, hand: list[str], seen: Sequence[str], over: int = 0) -> tuple[int, int]:
    """How many unseen cards take a hand above the target, plus `over`; and how many there are in all."""
    cards = _unseen(rules, seen)
    return sum(rules.total([*hand, card]) > rules.target + over for card in cards), len(cards)


def _chance(rules: Rules, hand: list[str]) -> float:
    busting, left = _count(rules, hand, hand)
    return busting / left


def _fraction_slips(busts: int, cases: int) -> Key:
    return {
        Text(
            "That is how many. For a chance, divide by how many there are in all.", "这是个数，还不是概率。再除以总数。"
        ): busts,
        Text(
            "That is the chance of staying safe. The question asks for the chance of going bust.",
            "这是不爆牌的概率。题目问的是它的对立事件：爆牌。",
        ): 1 - busts / cases,
        PERCENT: 100 * busts / cases,
        Text(
            "The fraction is upside down. The busts go on top, and all the cases below: a chance lies between 0 and 1.",
            "分子分母颠倒了。爆牌的个数是分子，总数是分母：概率在 0 到 1 之间。",
        ): cases / busts if busts else inf,
    }


def _counting_slips(rules: Rules, hand: list[str], dealer: Sequence[str] = ()) -> Key:
    seen, pack = [*hand, *dealer], len(new_pack(rules))
    busting, left = _count(rules, hand, seen)
    return {
        Text(
            "That counts a whole pack. The cards in your hand cannot come again.",
            "这是按整副牌算的。你手里的牌不会再被抓到。",
        ): _count(rules, hand, [])[0] / pack,
        FEWER_LEFT: busting / pack,
        Text(
            "One of the four 10s is already in your hand.",
            "四张 10 里，有一张已经在你手上了。",
        ): _count(rules, hand, dealer)[0] / left,
        TARGET_IS_SAFE: _count(rules, hand, seen, over=-1)[0] / left,
        **_fraction_slips(busting, left),
    }


def _mark(
    answer: object, rules: Rules, slips: list[tuple[Text, float]], dealer: Sequence[str] = (), about: str = ""
) -> tuple[int, int]:
    """Pass the chance of busting `HAND`, and return it as a fraction. Otherwise name the first slip that gives it."""
    given, (busting, left) = number(answer), _count(rules, HAND, [*HAND, *dealer])
    if not agrees(given, busting / left):
        slips = [*slips, *_counting_slips(rules, HAND, dealer).items(), (PERCENT, round(100 * busting / left))]
        advice = COUNT_THEM if 0 <= given <= 1 else NOT_A_CHANCE
        raise Hint(about + next((hint for hint, value in slips if agrees(given, value)), advice)())
    return busting, left


@exercise("1.1")
def counted(by_hand: object) -> str:
    busting, left = _mark(by_hand, RULES, [(FACES_ARE_ONE, _chance(TENS, HAND))])
    return COUNTED(busting=busting, left=left, chance=percent(busting / left, 0))


@exercise("1.2")
def other_rules(with_tens: object, with_jokers: object) -> str:
    before, (busting, left) = _chance(RULES, HAND), _count(JOKERS, HAND, HAND)
    faces_are_ten = Text("When J, Q and K count 10, they bust you too.", "J、Q、K 算 10 点时，它们也会让你爆牌。")
    _mark(with_tens, TENS, [(faces_are_ten, before)], about=LOOK_AT(name="with_tens"))
    slips = {
        Text(
            "The jokers do not bust you, but they are two more cards that could come.",
            "王不会让你爆牌，但可能抓到的牌多了两张。",
        ): before,
        Text(
            "A joker counts whatever suits you, from 1 to 13. Need it bust you?",
            "王可以算 1 到 13 中对你最有利的点数。它会让你爆牌吗？",
        ): (busting + JOKERS.jokers) / left,
        FACES_ARE_ONE: _chance(JOKERS.replace(face=10), HAND),
    }
    _mark(with_jokers, JOKERS, list(slips.items()), about=LOOK_AT(name="with_jokers"))
    tens, jokers = percent(_chance(TENS, HAND), 0), percent(busting / left, 1)
    return tr(
        f"Faces that count 10 raise the risk to {tens}. Jokers lower it, to {jokers}.",
        f"J、Q、K 算 10 点，概率升到 {tens}；加入大小王，概率降到 {jokers}。",
    )


GAMES = {RULES: "rules", TENS: "rules.replace(face=10)", JOKERS: "rules.replace(jokers=2)"}
HANDS = [HAND, ["9", "9"], ["2", "3"], ["K", "8", "4"], ["10", "6", "5"]]
ERRORS = {
    "can only concatenate list": Text(
        "Only a list can be added to a list. Put the single item in square brackets: `hand + [card]`.",
        "列表只能和列表相加。给单个元素加上方括号：`hand + [card]`。",
    ),
    TEXT_AS_NUMBER: Text(
        'A card is text, such as `"6"` or `"K"`, and not a number. Add up a hand with `rules.total([*hand, card])`.',
        '牌是字符串，如 `"6"`、`"K"`，不能当作数来算。求点数请用 `rules.total([*hand, card])`。',
    ),
    r"total\(\) takes": Text(
        "`rules.total` takes one list of cards. Put the hand and the card in one: `rules.total([*hand, card])`.",
        "`rules.total` 只接收一个列表。请把手牌和这张牌放进同一个列表：`rules.total([*hand, card])`。",
    ),
}


@formula(
    "1.3", list(product(GAMES, HANDS)), given=2, quote=lambda rules, hand: f"{GAMES[rules]}, {hand}", errors=ERRORS
)
def bust_chance(rules: Rules, hand: list[str]) -> Key:
    (busting, left), cards = _count(rules, hand, hand), _unseen(rules, hand)
    piled_up = [rules.total(hand + cards[: place + 1]) > rules.target for place in range(left)]
    return {
        Text(
            "It counts correctly for other hands and other rules too.", "换了手牌、换了规则，你的函数也都算对了。"
        ): busting / left,
        **_counting_slips(rules, hand),
        FEWER_LEFT: busting / PACK,
        Text(
            "There are not always 50 unseen cards. Divide by `len(cards)`.",
            "没见过的牌不一定是 50 张。请除以 `len(cards)`。",
        ): busting / (PACK - len(HAND)),
        Text(
            "Use the `rules` that the function is given. They change what a card counts.",
            "请使用参数 `rules`：规则不同，牌的点数也不同。",
        ): _chance(RULES, hand),
        Text(
            "Use the `hand` that the function is given, and not always 10 and 5.",
            "请使用参数 `hand`，不要总是按 10 和 5 来算。",
        ): _chance(rules, HAND),
        Text(
            "`hand.append(card)` keeps the card, so the hand grows and grows. "
            "Try each card on a new list: `[*hand, card]`.",
            "`hand.append(card)` 会把牌留在手里，手牌越来越多。每次用一个新列表来试：`[*hand, card]`。",
        ): sum(piled_up) / left,
        Text(
            "Only the first card is tried. Is `return` inside the loop? Move it left, so that it comes after the loop.",
            "只试了第一张牌。`return` 是不是写在循环里了？减少缩进，把它放到循环之后。",
        ): piled_up[0] / left,
        Text(
            "For each card in `unseen(rules, hand)`, ask whether `rules.total([*hand, card]) > 21`. "
            "Count those cards, and after the loop divide by the number of unseen cards.",
            "对 `unseen(rules, hand)` 里的每张牌，判断 `rules.total([*hand, card]) > 21` 是否成立。"
            "数出这样的牌，循环结束后再除以没见过的牌的张数。",
        ): ANY_OTHER,
    }


FEW = [(2, True), (3, True), (2, False), (3, True), (2, False), (4, False), (2, False), (3, False)]
MORE = [*FEW, (4, True), (2, True), (4, False), (5, False)]


@formula("1.4", [(FEW, 2), (FEW, 3), (MORE, 2), (MORE, 4), (MORE, 5)], given=5)
def bust_given(trials: list[tuple[int, bool]], count: int) -> Key:
    taken, busts = [cards for cards, _ in trials], sum(bust for _, bust in trials)
    both = trials.count((count, True))
    return {
        Text(
            "That is a conditional probability: keep the cases that fit what you know, and count among them.",
            "这就是求条件概率的思路：缩小样本空间，再在其中计数。",
        ): both / taken.count(count),
        Text(
            "You divided by all the trials. Divide only by those in which the dealer held `count` cards.",
            "你除以了全部试验的次数，得到的是 P(AB)。分母应只包括庄家有 `count` 张牌的试验。",
        ): both / len(trials),
        Text(
            "That is the question turned round: of the busts, the share in which the dealer held `count` cards. "
            "Divide by the trials with `count` cards.",
            "条件和结果弄反了：这是“已知爆牌，庄家有 `count` 张牌”的频率。分母应是庄家有 `count` 张牌的试验次数。",
        ): both / busts,
        Text(
            "That is the share of busts in all the trials. "
            "First keep only those in which the dealer held `count` cards.",
            "这是全部试验中爆牌的频率，没有用上条件。先挑出庄家有 `count` 张牌的试验。",
        ): busts / len(trials),
        Text(
            "Use the `count` that the function is given, and not always 2.", "请使用参数 `count`，不要总是按 2 张来算。"
        ): trials.count((2, True)) / taken.count(2),
        **_fraction_slips(both, taken.count(count)),
        Text(
            "Keep the trials whose first number equals `count`. Of those, what share ended in a bust?",
            "先挑出第一个数等于 `count` 的试验，再求其中爆牌的比例。",
        ): ANY_OTHER,
    }


@exercise("1.5")
def peeked(after_peeking: object) -> str:
    busting, left = _count(RULES, HAND, HAND + DEALER)
    busting_before, left_before = _count(RULES, HAND, HAND)
    game = Game(RULES, rng=0, deck=DEALER + HAND)
    for _ in HAND:
        game.hit()
    dealer_holds_two = Text(
        "The dealer's 9 and 8 would both have busted you, and now they cannot come.",
        "庄家的 9 和 8 本来都会让你爆牌，现在它们不会被抓到了。",
    )
    four_are_out = Text("You have now seen four cards. How many are left?", "现在你已经见到四张牌了，还剩多少张？")
    more_than_the_coach = Text(
        "That is the coach's figure. You know more than it does: which two cards the dealer holds. Count again.",
        "这是教练的数。你比它知道得多：庄家拿的是哪两张。请重新数一数。",
    )
    slips = [(dealer_holds_two, busting_before / cards) for cards in (left_before, left)]
    slips += [(four_are_out, busting / cards) for cards in (left_before, PACK)]
    _mark(after_peeking, RULES, [*slips, (more_than_the_coach, advise(game.view).bust_chance)], DEALER)
    return COUNTED(busting=busting, left=left, chance=percent(busting / left, 1))
