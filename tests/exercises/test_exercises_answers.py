"""Each exercise accepts right answers of several shapes, and meets each usual slip with the hint that fits it."""

import math
import random
import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.stats import chisquare

import twentyone as t21
from twentyone.exercises import check
from twentyone.exercises.marking import EXERCISES

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
POINTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 1, 1]
FACE_ONE = t21.preset("face_one")
PLAIN = t21.preset("face_one", dealer_stops_at=17, face=10, order="player_first")
EARLY, JOKERS, FACES = PLAIN.replace(dealer_stops_at=15), PLAIN.replace(jokers=2), PLAIN.replace(face=1)
SWING = {"10": 1, "J": 11, "Q": 12, "K": 13}


def unseen(rules, hand):
    cards = RANKS * 4 + ["Joker"] * rules.jokers
    for card in hand:
        cards.remove(card)
    return cards


def busts(rules, hand, above=21):
    return [rules.total([*hand, card]) > above for card in unseen(rules, hand)]


def appending(rules, hand):
    cards, count = unseen(rules, hand), 0
    for card in cards:
        hand.append(card)
        count += rules.total(hand) > 21
    return count / len(cards)


def both(trials, count):
    return sum(bust and cards == count for cards, bust in trials)


def drawing(take=list.pop, extra=0):
    def draw_to(deck, limit):
        total = 0
        while total < limit + extra:
            total += take(deck)
        return total

    return draw_to


def without_taking(deck, limit):
    return next(total for total in np.cumsum(deck) if total >= limit)


def never_adding(deck, limit):
    total = 0
    while total < limit:
        total = deck[0]
    return total


def scoring(top=21, both_bust=0, equal=0):
    def score(player, dealer):
        if player > top:
            return both_bust if dealer > top else -1
        return 1 if dealer > top or player > dealer else equal if player == dealer else -1

    return score


def by_argmax(decks, limit):
    running = decks.cumsum(axis=1)
    return running[np.arange(len(decks)), (running >= limit).argmax(axis=1)]


def by_column(decks, limit):
    totals = np.zeros(len(decks))
    for cards in decks.T:
        totals += cards * (totals < limit)
    return totals


@cache
def edges(rules):
    return [t21.solve(rules, t21.stand_at(n)).edge for n in range(12, 21)]


def from_zero(rules):
    top, threshold = 0, 0
    for n, edge in enumerate(edges(rules), start=12):
        if edge > top:
            top, threshold = edge, n
    return threshold


def playing(weak=tuple("23456"), soft=18, low=13, high=17):
    def my_strategy(view):
        return view.total < (soft if view.soft and soft else low if view.dealer_cards[0] in weak else high)

    return my_strategy


def after_hit(total, value, bust=-1, cards=POINTS, top=21):
    return [bust if total + card > top else value[total + card] for card in cards]


def run(rules, seed):
    return t21.simulate(rules, rounds=2000, rng=seed).edge


def picking(pick=lambda rng: rng.integers(52), again=lambda draw, used, rng: draw(used, rng), mark=set.add):
    def draw(used, rng):
        card = pick(rng)
        if card in used:
            return again(draw, used, rng)
        mark(used, card)
        return card

    return draw


def next_free(used, rng):
    card = rng.integers(52)
    while card in used:
        card = (card + 1) % 52
    used.add(card)
    return card


def own(log, player):
    return log[log["player"] == player]["payoff"]


def named(table, column):
    return table.set_index("player")[column]


RIGHT = {
    "1.1": [np.where(True, 0.3, 0), 15 / 50, 0.3, Fraction(3, 10), np.float32(0.3), 1 - 35 / 50],
    "1.2": [(27 / 50, 15 / 52), (0.54, 0.29), (0.54, 0.288)],
    "1.3": [lambda rules, hand: np.mean(busts(rules, hand)), lambda r, h: round(np.mean(busts(r, h)), 2)],
    "1.4": [
        lambda trials, count: np.mean([bust for cards, bust in trials if cards == count]),
        lambda trials, count: Fraction(both(trials, count), [cards for cards, _ in trials].count(count)),
    ],
    "1.5": [13 / 48, 0.27, 0.2708],
    "2.1": [drawing(), drawing(lambda deck: deck.pop(0))],
    "2.2": [scoring(), lambda player, dealer: np.sign(player * (player <= 21) - dealer * (dealer <= 21))],
    "2.3": [by_argmax, by_column],
    "2.4": [
        lambda p, n: np.array(1.96 * (p * (1 - p) / n) ** 0.5),
        lambda p, n: 1.96 * math.sqrt(p * (1 - p) / n),
        lambda p, n: 2 * (p * (1 - p)) ** 0.5 / n**0.5,
    ],
    "2.5": [9604, 9600, 10_000, 0.25 * 196**2],
    "3.1": [
        lambda view: np.where(view.total < 12, True, False),
        lambda view: view.total + 10 <= 21,
        lambda view: int(view.total < 12),
        t21.stand_at(12),
    ],
    "3.2": [lambda rules: 12 + np.argmax(edges(rules))],
    "3.3": [playing(), playing(soft=19, low=12)],
    "3.4": [lambda total, value: np.mean(after_hit(total, value))],
    "4.1": [lambda w, t, n: (w - n) / (w + t + n), lambda w, t, n: np.mean([1] * w + [0] * t + [-1] * n)],
    "4.2": [(EARLY, JOKERS, FACES), (EARLY, JOKERS, PLAIN.replace(face=(1, 1, 1)))],
    "4.3": [
        lambda before, after, seed: run(after, seed) - run(before, seed),
        lambda a, b, seed: t21.compare([a, b], rounds=2000, rng=seed, baseline=0)["edge_change"][1],
    ],
    "4.4": [PLAIN.replace(order="dealer_first", both_bust="dealer"), t21.preset("classic", natural_pays=2)],
    "5.1": [SWING, {10: 1, "j": 11, "q": 12.0, "k": 13}, {**SWING, "A": 1, "7": 7}],
    "5.2": [lambda counts: chisquare(counts).statistic, lambda c: sum((n - c.mean()) ** 2 for n in c) / c.mean()],
    "5.3": [(0.0403, -0.031), (0.04, -0.025)],
    "5.4": [picking(), picking(lambda rng: random.randrange(52))],
    "6.1": [lambda log, player: own(log, player).mean(), lambda log, who: log.groupby("player")["payoff"].mean()[who]],
    "6.2": [lambda edge, best, mistakes: edge - (best + mistakes)],
    "6.3": [
        lambda table: named(table, "mistakes").abs().idxmin(),
        lambda table: table.sort_values("mistakes")["player"].iloc[-1],
    ],
    "6.4": [lambda gap: (1.96 / gap) ** 2, lambda gap: math.ceil(4 / gap**2)],
}

WRONG = {
    "1.1": [
        (16 / 52, "whole pack"),
        (15 / 52, "how many cards are left"),
        (16 / 50, "already in your hand"),
        (19 / 50, "Exactly 21"),
        (27 / 50, "count 1"),
        (35 / 50, "staying safe"),
        (15, "divide by"),
        (30, "not a percentage"),
        (50 / 15, "between 0 and 1"),
        (0.1, "Which ranks"),
        ("15/50", "without quotes"),
    ],
    "1.2": [
        ((0.3, 15 / 52), "`with_tens`. When J, Q and K count 10"),
        ((28 / 50, 15 / 52), "already in your hand"),
        ((0.54, 0.3), "`with_jokers`. The jokers do not bust you"),
        ((0.54, 17 / 52), "whatever suits you"),
        ((0.54, 15 / 54), "how many cards are left"),
        ((0.54, 27 / 52), "count 1"),
    ],
    "1.3": [
        (lambda rules, hand: np.mean(busts(rules, hand, 20)), "Exactly 21"),
        (lambda rules, hand: sum(busts(rules, hand)) / 52, "how many cards are left"),
        (lambda rules, hand: sum(busts(rules, hand)), "That is how many"),
        (lambda rules, hand: np.mean(busts(FACE_ONE, hand)), "Use the `rules`"),
        (lambda rules, hand: np.mean(busts(rules, ["10", "5"])), "Use the `hand`"),
        (lambda rules, hand: busts(rules, hand)[0] / len(unseen(rules, hand)), "inside the loop"),
        (appending, "keeps the card"),
        (lambda rules, hand: sum(busts(rules, hand)) / 50, "not always 50"),
        (lambda rules, hand: rules.total(hand) + hand[0], "A card is text"),
        (lambda rules, hand: rules.total(hand + hand[0]), "square brackets"),
        (lambda rules, hand: 0.3, "should give"),
        (lambda rules, hand: sum(busts(rules, hand)) / unseen(rules, hand), "put its name in `len(...)`"),
        (lambda rules, hand: rules.total(hand, "K"), "takes one list of cards"),
        (lambda rules, hand: len(unseen(rules, hand)) / sum(busts(rules, hand)), "upside down"),
    ],
    "1.4": [
        (lambda trials, count: both(trials, count) / len(trials), "divided by all the trials"),
        (lambda trials, count: both(trials, count) / sum(bust for _, bust in trials), "turned round"),
        (lambda trials, count: np.mean([bust for _, bust in trials]), "First keep only"),
        (lambda trials, count: np.mean([bust for cards, bust in trials if cards == 2]), "not always 2"),
        (lambda trials, count: [cards for cards, _ in trials].count(count) / both(trials, count), "upside down"),
        (lambda trials, count: both(trials, count) / len(count), "needs no `len`"),
        (lambda trials, count: both(trials, count) / both(trials, 5), "ZeroDivisionError"),
    ],
    "1.5": [
        (0.3, "9 and 8"),
        (15 / 48, "9 and 8"),
        (13 / 50, "four cards"),
        (14 / 48, "already in your hand"),
        (0.277, "coach's figure"),
    ],
    "2.1": [
        (drawing(extra=1), "equals the limit"),
        (lambda deck, limit: drawing()(deck, 15), "not always 15"),
        (lambda deck, limit: deck.pop(), "Use `while`"),
        (without_taking, "must leave it"),
        (drawing(lambda deck: 0 * deck.pop()), "drew every card"),
        (never_adding, "does not seem to end"),
    ],
    "2.2": [
        (scoring(both_bust=-1), "not a loss"),
        (scoring(both_bust=1), "not a win"),
        (scoring(equal=-1), "Equal totals"),
        (scoring(top=20), "Exactly 21"),
        (lambda player, dealer: np.sign(player - dealer), "neither is above 21"),
        (lambda player, dealer: scoring()(dealer, player), "the player's"),
    ],
    "2.3": [
        (lambda decks, limit: by_argmax(decks, limit + 1), "equals the limit"),
        (lambda decks, limit: (decks.cumsum(axis=1) >= limit).argmax(axis=1), "where the hand stops"),
        (lambda decks, limit: by_argmax(decks, limit).min(), "`axis=1` missing"),
        (lambda decks, limit: decks.cumsum(axis=1).min(axis=0), "shape (52,)"),
        (lambda decks, limit: np.array([without_taking(deck, limit) for deck in decks]), "Use no `for`"),
    ],
    "2.4": [
        (lambda p, n: 1.96 * np.sqrt(p(1 - p) / n), "`*` missing"),
        (lambda p, n: 1.96 * p * (1 - p) / n, "root is missing"),
        (lambda p, n: 1.96 * np.sqrt(p * (1 - p)) / n, "under the square root"),
        (lambda p, n: np.sqrt(p * (1 - p) / n), "multiply it by 1.96"),
        (lambda p, n: 1.96 * np.sqrt(0.25 / n), "mind the brackets"),
    ],
    "2.5": [
        (((10, 000),), "no comma"),
        (1000, "still 0.0310"),
        (2500, "four times"),
        (40_000, "Fewer will do"),
        (0.01, "number of rounds"),
    ],
    "3.1": [
        (lambda view: view.total < 11, "stands on 11"),
        (lambda view: view.total <= 12, "draws on 12"),
        (lambda view: view.total > 11, "`True` means draw"),
        (lambda view: view < 12, "`view.total`"),
        (lambda view: "True", "without quotes"),
        (lambda view: True if view.total < 12 else None, "returned nothing"),
        (lambda view: view.totl < 12, "Did you mean 'total'"),
    ],
    "3.2": [
        (lambda rules: max(edges(rules)), "Return the threshold"),
        (lambda rules: np.argmax(edges(rules)), "place in the list"),
        (lambda rules: 17, "Use the `rules`"),
        (lambda rules: 20, "last threshold"),
        (lambda rules: t21.solve(rules) > 0, "`.edge`"),
        (from_zero, "starts at 0"),
    ],
    "3.3": [
        (playing(weak=(2, 3, 4, 5, 6)), "is text"),
        (playing(soft=None), "soft hand like a hard one"),
        (playing(weak=tuple("A23456JQK")), "strong cards"),
        (lambda view: view.total > 16, "`True` means draw"),
        (lambda view: int(view.dealer_cards[0]) > 6, "ValueError"),
        (lambda view: view.dealer_cards[0] > 6, "A card is text"),
        (lambda view: random.random() < 0.5, "randomness"),
        (lambda view: None if view.total < 8 else playing()(view), "return"),
        (t21.best, "kit's own"),
    ],
    "3.4": [
        (lambda total, value: np.mean(after_hit(total, value, bust=0)), "not 0"),
        (lambda total, value: np.mean(after_hit(total, value, top=20)), "Exactly 21"),
        (lambda total, value: sum(after_hit(total, value)), "Divide by 13"),
        (lambda total, value: np.mean(after_hit(total, value, cards=range(1, 11))), "Four of the 13"),
        (lambda total, value: np.mean(after_hit(total, value, top=99)), "no `value[22]`"),
    ],
    "4.1": [
        (lambda w, t, n: w / (w + t + n), "share of wins"),
        (lambda w, t, n: (w - n) / (w + n), "still a round"),
        (lambda w, t, n: w - n, "total score"),
        (lambda w, t, n: w - n / (w + t + n), "brackets"),
    ],
    "4.2": [
        ((PLAIN, JOKERS, FACES), "`only_dealer`. It is the same"),
        ((EARLY, EARLY.replace(jokers=2), FACES), "`only_jokers`. It differs from `plain` in several"),
        ((EARLY, FACES, JOKERS), "not the one asked for"),
        ((15, 2, 1), "a set of rules"),
    ],
    "4.3": [
        (lambda before, after, seed: run(before, seed) - run(after, seed), "wrong way round"),
        (lambda before, after, seed: run(after, seed + 1) - run(before, seed), "very same `rng=seed`"),
        (lambda before, after, seed: run(after, seed), "Take away"),
        (lambda before, after, seed: t21.simulate(after, rounds=9) - t21.simulate(before, rounds=9), "`.edge`"),
        (lambda before, after, seed: t21.solve(after).edge - t21.solve(before).edge, "exact change"),
    ],
    "4.4": [
        (PLAIN.replace(target=22, dealer_stops_at=18), "thinking hardly pays"),
        ("face_one", "favours the player"),
        (PLAIN.replace(both_bust="dealer"), "favours the dealer"),
        (PLAIN.replace(order="dealer_first"), "skill is 2.09"),
        (PLAIN.replace(target=100, dealer_stops_at=90, decks=8), "too many possible hands"),
    ],
    "5.1": [
        ({"J": 11, "Q": 12, "K": 13}, "Another rank is miscounted too. The program counts the dealer's hand 10 6 9"),
        ({**SWING, "K": 10}, "value for K"),
        ({**SWING, "A": 11}, "value for A"),
        ({"Jack": 11}, "not a rank"),
        (["10", "J", "Q", "K"], "a dict"),
    ],
    "5.2": [
        (lambda c: ((c - c.mean()) / c.mean()).sum(), "cancel out"),
        (lambda c: sum((c - c.mean()) ^ 2), "a power is `**`, not `^`"),
        (lambda c: ((c - c.mean()) ** 2).sum(), "Divide each"),
        (lambda c: ((c - c.mean()) ** 2 / c).sum(), "not by the one that was seen"),
        (lambda c: ((c - c.mean()) ** 2 / c.mean()).mean(), "Add the terms up"),
        (lambda c: (c - c.mean()) ** 2 / c.mean(), "one number"),
    ],
    "5.3": [
        ((0.155, -0.03), "`counting_effect`. That is the edge with the bug"),
        ((0.04, 0.03), "`shuffle_effect`. The sign"),
        ((4, -3), "not a percentage"),
        ((0.04, -0.0075), "whose dealer counts correctly"),
        ((0.0, -0.03), 'Solve `"face_one_java"`'),
    ],
    "5.4": [
        (picking(again=lambda draw, used, rng: None), "Hand back the second try"),
        (picking(again=lambda draw, used, rng: min(used)), "already in `used`"),
        (picking(mark=lambda used, card: None), "used.add(card)"),
        (picking(lambda rng: rng.integers(1, 53)), "from 0 to 51"),
        (picking(lambda rng: rng.integers(51)), "Card 51 is never drawn"),
        (picking(lambda rng: 7), "every time"),
        (next_free, "Card 26 came"),
    ],
    "6.1": [
        (lambda log, player: log["payoff"].mean(), "whole class's edge"),
        (lambda log, player: own(log, player).sum(), "total score"),
        (lambda log, player: own(log, player).sum() / 20, "exactly 20"),
        (lambda log, player: (own(log, player) > 0).mean(), "share of wins"),
        (lambda log, player: log[log["player"] == "player"]["payoff"].mean(), "no rows"),
        (lambda log, player: log[log["player"] == player].mean(), "column of numbers"),
    ],
    "6.2": [
        (lambda edge, best, mistakes: edge - best + mistakes, "already 0 or below"),
        (lambda edge, best, mistakes: edge - best, "blames the mistakes"),
    ],
    "6.3": [
        (lambda table: named(table, "edge").idxmax(), "top score"),
        (lambda table: named(table, "luck").idxmax(), "luckiest"),
        (lambda table: named(table, "mistakes").idxmin(), "lowest is the worst"),
        (lambda table: table["mistakes"].idxmax(), "one name"),
        (lambda table: named(table, "best").idxmax(), "same for everyone"),
    ],
    "6.4": [
        (lambda gap: 1.96 / gap, "Square it"),
        (lambda gap: (1.96 / gap) ^ 2, "a power is `**`, not `^`"),
        (lambda gap: 1.96 / gap**2, "squared too"),
        (lambda gap: (gap / 1.96) ** 2, "upside down"),
    ],
}


def checked(exercise, answer):
    return check(exercise, *answer) if isinstance(answer, tuple) else check(exercise, answer)


def cases(table):
    return [pytest.param(name, each, id=f"{name}-{n}") for name in table for n, each in enumerate(table[name])]


def test_every_exercise_is_tried_both_ways():
    assert list(RIGHT) == list(WRONG) == [name for name in EXERCISES if name < "7"]


@pytest.mark.long
@pytest.mark.parametrize(("exercise", "answer"), cases(RIGHT))
def test_a_right_answer_passes(exercise, answer):
    feedback = checked(exercise, answer)
    assert feedback, feedback.message


@pytest.mark.parametrize(("exercise", "slip"), cases(WRONG))
def test_a_slip_gets_its_own_hint(exercise, slip):
    answer, words = slip
    feedback = checked(exercise, answer)
    assert feedback.status == "wrong"
    assert words in feedback.message


@pytest.mark.parametrize(("exercise", "answer"), [("3.3", lambda view: view.total < 15), ("4.4", PLAIN), ("5.1", {})])
def test_a_starting_point_is_not_an_attempt(exercise, answer):
    assert check(exercise, answer).status == "blank"


# As typed into a cell, and the words that the first line of the hint must have.
TYPED = [
    ("1.3", "def f(rules, hand): return rules.total([hand, 'K']) / 50", "`[*hand, card]`"),
    ("1.3", "def f(rules, hand): return rules.total(hand.append('K')) / 50", "gives back nothing"),
    ("1.3", "def f(rules, hand):\n for card in unseen(rules, hand):\n  return 0", "inside the loop"),
    (
        "1.4",
        "def f(trials, count):\n n = 0\n for k, bust in trials:\n  if k == count:\n   n += 1\n   return bust / n",
        "inside the loop",
    ),
    ("2.1", "def f(deck, limit):\n total = 0\n while total < limit:\n  total += deck.pop()\n  return total", "inside"),
    (
        "2.1",
        "def f(deck, limit):\n total = 0\n while total < limit:\n  total += deck.pop\n return total",
        "`deck.pop()`",
    ),
    ("2.2", "def f(player, dealer): return 0 if player == 21 or 22 else 1", "each side of `or`"),
    ("2.3", "def f(decks, limit): return np.where(decks.cumsum(axis=1) >= limit, decks, 99)", "`.min(axis=1)`"),
    ("2.3", "def f(decks, limit): return decks[..., :9].cumsum(axis=1).min", ".min()`"),
    ("3.2", "def f(rules):\n for n in range(12, 21):\n  if 0 > top:\n   top = n\n return n", "before the loop"),
    ("3.2", "def f(rules): return 12 if edges(rules)[0] > best_edge else 13", "before the loop"),
    ("3.2", "def f(rules):\n if max(edges(rules)) > 0:\n  n = 17\n return n", "Start it at -1"),
    ("3.2", "def f(rules): return 17 if max(edges(rules)) > 0 else None", "Start it at -1"),
    ("3.1", "def f(view): view.total < 12", "does nothing with the answer"),
    ("3.1", "def f(view): return true", "capital letter"),
    ("3.3", "def f(view): return view.dealer_cards[0] in [J, Q]", "needs quotes"),
    ("3.2", "def f(rules): return 20", "remember both"),
    ("3.3", "def f(view): return view.total < (13 if view.dealer_cards[0] == '2' or '3' else 17)", "each side of `or`"),
    ("3.3", "def f(view): return view.total < (13 if view.dealer_cards in ['5', '6'] else 15)", "dealer_cards[0]`"),
    ("3.3", "def f(view):\n card = view.dealer_cards\n return view.total < (13 if card == '6' else 15)", "`[0]`"),
    ("3.3", "def f(view): return view.total < (13 if view.dealer_cards[0] == 6 else 15)", '`"6"`, not `6`'),
    ("3.3", "def f(view): return view.dealer_cards[0] > 6", '`view.dealer_cards[0] in ["5", "6"]`'),
]


def typed(code, folder):
    (folder / "cell.py").write_text(code, encoding="utf-8")
    names = {"np": np, "unseen": unseen, "edges": edges}
    exec(compile(code, str(folder / "cell.py"), "exec"), names)
    return names["f"]


@pytest.mark.parametrize(("exercise", "code", "words"), TYPED, ids=[f"{each[0]}-{n}" for n, each in enumerate(TYPED)])
def test_a_slip_in_the_code_is_named_first(exercise, code, words, tmp_path):
    function = typed(code, tmp_path)
    feedback = check(exercise, function)
    assert feedback.status == "wrong"
    assert words in feedback.message.splitlines()[0]
    t21.set_language("zh")
    assert re.search("[\u4e00-\u9fff]", check(exercise, function).message.splitlines()[0])


@pytest.mark.long
@pytest.mark.parametrize("named", [(True, True), (False, True), (True, False)])
def test_each_effect_of_a_bug_must_name_the_strategy(named):
    player, swaps = t21.stand_at(17), t21.swap_shuffle(52)
    first, second = (player if each else t21.best for each in named)
    edges = t21.solve("face_one_java", first), t21.simulate(FACE_ONE, second, rounds=200_000, rng=1, shuffle=swaps)
    feedback = check("5.3", *(each.edge - t21.solve(FACE_ONE, player).edge for each in edges))
    assert bool(feedback) == all(named) == ("Put `player` after the rules" not in feedback.message)


def test_an_exercise_with_some_of_its_answers_names_the_next():
    for feedback, name in (check("1.2", 0.54, ...), "with_jokers"), (check("4.2", EARLY, JOKERS, ...), "only_faces"):
        assert (feedback.status, feedback.message) == ("wrong", f"Look at `{name}`. There is still a `...` to fill in.")
    assert check("4.2", EARLY, ..., ...).status == "blank"


def test_a_right_answer_passes_whatever_its_code_looks_like(tmp_path):
    assert check("6.2", typed("def f(e, b, m):\n for _ in 'a':\n  return e - b - m\n return ...", tmp_path))
