"""Lesson 1, Should I draw?"""

from collections.abc import Sequence
from functools import partial

from twentyone.engine import Game, Rules, advise, new_pack, preset, rank_of
from twentyone.exercises import hints
from twentyone.exercises import lesson1_hints as say
from twentyone.exercises.calling import TEXT_AS_NUMBER
from twentyone.exercises.marking import mark_chance, mark_function
from twentyone.helpers.display import percent

RULES = preset("face_one")
HAND = ("10", "5")
DEALER = ("9", "8")
Trials = list[tuple[int, bool]]


def _unseen(rules: Rules, seen: Sequence[str]) -> list[str]:
    cards = [rank_of(card) for card in new_pack(rules)]
    for card in seen:
        cards.remove(card)
    return cards


def _busting(rules: Rules, hand: Sequence[str], seen: Sequence[str], over: int = 0) -> int:
    """How many of the cards not seen take a hand above the target, or above the target plus `over`."""
    return sum(rules.total([*hand, card]) > rules.target + over for card in _unseen(rules, seen))


def _chance(rules: Rules, hand: Sequence[str], seen: Sequence[str] | None = None, over: int = 0) -> float:
    seen = hand if seen is None else seen
    return _busting(rules, hand, seen, over) / len(_unseen(rules, seen))


def counted(by_hand: object) -> str:
    busting, left, pack = _busting(RULES, HAND, HAND), len(_unseen(RULES, HAND)), len(new_pack(RULES))
    slips = [
        (say.WHOLE_PACK, _chance(RULES, HAND, ())),
        (say.FEWER_LEFT, busting / pack),
        (say.YOUR_TEN, _busting(RULES, HAND, ()) / left),
        (say.TARGET_IS_SAFE, _chance(RULES, HAND, over=-1)),
        (say.FACES_ARE_ONE, _chance(RULES.replace(face=10), HAND)),
        (say.ONLY_A_COUNT, busting),
    ]
    mark_chance(by_hand, busting / left, slips, say.COUNT_THEM)
    return say.COUNTED(busting=busting, left=left, chance=percent(busting / left, 0))


def other_rules(with_tens: object, with_jokers: object) -> str:
    tens, jokers, before = RULES.replace(face=10), RULES.replace(jokers=2), _chance(RULES, HAND)
    slips = [
        (say.FACES_ARE_TEN, before),
        (say.WHOLE_PACK, _chance(tens, HAND, ())),
        (say.YOUR_TEN, _busting(tens, HAND, ()) / len(_unseen(tens, HAND))),
        (say.FEWER_LEFT, _busting(tens, HAND, HAND) / len(new_pack(RULES))),
    ]
    mark_chance(with_tens, _chance(tens, HAND), slips, say.COUNT_THEM, hints.ABOUT(name="with_tens"))
    slips = [
        (say.JOKERS_ARE_CARDS, before),
        (say.JOKERS_ARE_SAFE, (_busting(jokers, HAND, HAND) + jokers.jokers) / len(_unseen(jokers, HAND))),
        (say.FEWER_LEFT, _busting(jokers, HAND, HAND) / len(new_pack(jokers))),
        (say.FACES_ARE_ONE, _chance(jokers.replace(face=10), HAND)),
    ]
    mark_chance(with_jokers, _chance(jokers, HAND), slips, say.COUNT_THEM, hints.ABOUT(name="with_jokers"))
    return say.OTHER_RULES(tens=percent(_chance(tens, HAND), 0), jokers=percent(_chance(jokers, HAND), 1))


def in_code(bust_chance: object) -> str:
    games = {
        RULES: "rules",
        RULES.replace(face=10): "rules.replace(face=10)",
        RULES.replace(jokers=2): "rules.replace(jokers=2)",
    }
    hands = [list(HAND), ["9", "9"], ["2", "3"], ["K", "8", "4"], ["10", "6", "5"]]
    mark_function(
        bust_chance,
        "rules hand",
        [(rules, hand) for rules in games for hand in hands],
        _chance,
        {
            say.TARGET_IS_SAFE: partial(_chance, over=-1),
            say.WHOLE_PACK: partial(_chance, seen=()),
            say.FEWER_LEFT: lambda rules, hand: _busting(rules, hand, hand) / len(new_pack(RULES)),
            say.ALWAYS_50: lambda rules, hand: _busting(rules, hand, hand) / len(_unseen(RULES, HAND)),
            say.ONLY_A_COUNT: lambda rules, hand: _busting(rules, hand, hand),
            say.SAME_RULES: lambda rules, hand: _chance(RULES, hand),
            say.SAME_HAND: lambda rules, hand: _chance(rules, HAND),
            say.CARDS_PILE_UP: _piled_up,
            say.FIRST_CARD_ONLY: lambda rules, hand: (
                (rules.total([*hand, "A"]) > rules.target) / len(_unseen(rules, hand))
            ),
            hints.OPPOSITE: lambda rules, hand: 1 - _chance(rules, hand),
            hints.PERCENT: lambda rules, hand: 100 * _chance(rules, hand),
        },
        say.TRY_EACH_CARD,
        quote=lambda rules, hand: f"{games[rules]}, {hand}",
        errors={"can only concatenate list": say.LIST_PLUS_ITEM, TEXT_AS_NUMBER: say.CARD_IS_TEXT},
    )
    return say.IN_CODE()


def _piled_up(rules: Rules, hand: list[str]) -> float:
    """The answer of a loop that appends each card to the hand, and never takes it out again."""
    cards = _unseen(rules, hand)
    return sum(rules.total(hand + cards[: place + 1]) > rules.target for place in range(len(cards))) / len(cards)


def conditional(bust_given: object) -> str:
    def both(trials: Trials, count: int) -> int:
        return trials.count((count, True))

    def right(trials: Trials, count: int) -> float:
        return both(trials, count) / sum(cards == count for cards, _ in trials)

    few = [(2, True), (3, True), (2, False), (3, True), (2, False), (4, False), (2, False), (3, False)]
    more = [*few, (4, True), (2, True), (4, False), (5, False)]
    mark_function(
        bust_given,
        "trials count",
        [(few, 2), (few, 3), (more, 2), (more, 4), (more, 5)],
        right,
        {
            say.JOINT: lambda trials, count: both(trials, count) / len(trials),
            say.REVERSED: lambda trials, count: both(trials, count) / sum(bust for _, bust in trials),
            say.NO_CONDITION: lambda trials, count: sum(bust for _, bust in trials) / len(trials),
            say.SAME_COUNT: lambda trials, count: right(trials, 2),
            say.ONLY_A_COUNT: both,
            hints.OPPOSITE: lambda trials, count: 1 - right(trials, count),
            hints.PERCENT: lambda trials, count: 100 * right(trials, count),
        },
        say.KEEP_THEN_COUNT,
    )
    return say.CONDITIONAL()


def peeked(after_peeking: object) -> str:
    seen = HAND + DEALER
    busting, left = _busting(RULES, HAND, seen), len(_unseen(RULES, seen))
    game = Game(RULES, rng=0, deck=[*DEALER, *HAND])
    for _ in HAND:
        game.hit()
    slips = [
        (say.DEALER_HOLDS_TWO, _chance(RULES, HAND)),
        (say.FOUR_ARE_OUT, busting / len(_unseen(RULES, HAND))),
        (say.FOUR_ARE_OUT, busting / len(new_pack(RULES))),
        (say.DEALER_HOLDS_TWO, _busting(RULES, HAND, HAND) / left),
        (say.YOUR_TEN, _busting(RULES, HAND, DEALER) / left),
        (say.ONLY_A_COUNT, busting),
        (say.MORE_THAN_THE_COACH, advise(game.view).bust_chance),
    ]
    mark_chance(after_peeking, busting / left, slips, say.COUNT_THEM)
    return say.COUNTED(busting=busting, left=left, chance=percent(busting / left, 1))


EXERCISES = (counted, other_rules, in_code, conditional, peeked)
