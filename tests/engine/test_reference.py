"""The kit against answers that come from outside it."""

import csv
import json
from collections import Counter
from math import hypot, sqrt

import pytest
from places import TESTS

import twentyone as t21

REFERENCE = TESTS / "reference"
EXACT = json.loads((REFERENCE / "exact.json").read_text(encoding="utf-8"))
each_entry = pytest.mark.parametrize("entry", EXACT, ids=lambda entry: f"{entry['preset']}{entry['changes']}")


def rules_of(entry):
    return t21.preset(entry["preset"], **entry["changes"])


def test_the_java_games_rounds_replay():
    with (REFERENCE / "original_rounds.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 600
    for row in rows:
        game = t21.Game(row["rules"], deck=row["deck"])
        for _ in range(int(row["hits"])):
            game.hit()
        if not game.over:
            game.stand()
        ours = game.result.player_total, game.result.dealer_total, game.result.outcome
        assert ours == (int(row["player_total"]), int(row["dealer_total"]), row["outcome"]), row


@each_entry
def test_the_solver_meets_the_separate_solver(entry):
    assert t21.solve(rules_of(entry)).edge == pytest.approx(entry["best_edge"], abs=1e-8)
    for total, measures in entry["stand_at"].items():
        odds = t21.solve(rules_of(entry), t21.stand_at(int(total)))
        assert {name: getattr(odds, name) for name in measures} == pytest.approx(measures, abs=1e-8)


@pytest.mark.long
@each_entry
def test_the_simulator_meets_the_separate_solver(entry):
    run = t21.simulate(rules_of(entry), t21.stand_at(17), rng=2)
    for name, exact in entry["stand_at"]["17"].items():
        low, high = run.interval(name, level=0.9999)
        assert low <= exact <= high, name
    low, high = t21.simulate(rules_of(entry), rng=3).interval("edge", level=0.9999)
    assert low <= entry["best_edge"] <= high


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "shuffle", "their_rounds", "rates"),
    [
        ("face_one_java", None, 10e6, (0.50942, 0.13666, 0.35392)),
        ("face_one_java", t21.swap_shuffle(52), 20e6, (0.50650, 0.13466, 0.35884)),
        ("joker_java", None, 20e6, (0.52773, 0.05122, 0.42105)),
    ],
)
def test_long_runs_of_the_java_games(rules, shuffle, their_rounds, rates):
    run = t21.simulate(rules, t21.stand_at(17), rounds=2_000_000, rng=4, shuffle=shuffle)
    for ours, theirs in zip((run.win, run.tie, run.loss), rates, strict=True):
        error = sqrt(theirs * (1 - theirs)) * hypot(run.rounds**-0.5, their_rounds**-0.5)
        assert abs(ours - theirs) < 3.5 * error


# Eric Farmer's combinatorial blackjack analyser, limited to hit and stand: the edge in percent.
@pytest.mark.parametrize(
    ("decks", "edges"),
    [
        (1, (-1.928354, -2.131331, -5.684556, -6.170460)),
        (6, (-2.343524, -2.561879, -5.675648, -6.185524)),
        (8, (-2.363290, -2.582315, -5.675372, -6.186484)),
    ],
)
def test_farmers_edges(decks, edges):
    ours = [
        100 * t21.solve(t21.preset("classic", decks=decks, dealer_hits_soft=soft), strategy).edge
        for strategy in (t21.best, t21.stand_at(17))
        for soft in (False, True)
    ]
    assert ours == pytest.approx(edges, abs=1e-6)


# Sutton and Barto, Reinforcement Learning, 2nd edition, figure 5.2: the lowest total that stands, hard and soft.
@pytest.mark.parametrize(
    ("shown", "hard", "soft"),
    [
        ("A", 17, 19),
        *((shown, 13, 18) for shown in (2, 3)),
        *((shown, 12, 18) for shown in (4, 5, 6)),
        *((shown, 17, 18) for shown in (7, 8)),
        *((shown, 17, 19) for shown in (9, 10)),
    ],
)
def test_sutton_and_bartos_best_policy(shown, hard, soft):
    def stands(first, second):
        return not t21.best(t21.Game("sutton_barto", deck=[first, shown, second, 5]).view)

    assert [stands(10, total - 10) for total in range(12, 21)] == [total >= hard for total in range(12, 21)]
    assert [stands("A", total - 11) for total in range(13, 22)] == [total >= soft for total in range(13, 22)]


def test_sutton_and_bartos_example_5_4():
    """An ace and a 2 against a 2, standing on 20 or 21: weigh each next card by the value of standing or going on."""
    rules, known = t21.preset("sutton_barto"), {}

    def value(cards):
        game = t21.Game(rules, deck=[cards[0], 2, cards[1], 5, *cards[2:]])
        for _ in cards[2:]:
            game.hit()
        if game.over:
            return -1
        view = game.view
        if (view.total, view.soft) not in known:
            ranks = ["A", *range(2, 11), "J", "Q", "K"]
            worth = t21.advise(view).stand.edge if view.total >= 20 else sum(value([*cards, r]) for r in ranks) / 13
            known[view.total, view.soft] = worth
        return known[view.total, view.soft]

    assert value(["A", 2]) == pytest.approx(-0.2772042, abs=1e-7)


@pytest.mark.long
def test_gymnasium_playing_our_best_gets_our_rates():
    import gymnasium

    rules, rounds = t21.preset("sutton_barto"), 60_000
    table = gymnasium.make("Blackjack-v1", sab=True).unwrapped
    table.reset(seed=5)
    rewards = Counter()
    for _ in range(rounds):
        (total, shown, soft), _ = table.reset()
        over = False
        while not over:
            view = t21.View(
                rules=rules,
                cards=tuple("A" if card == 1 else str(card) for card in sorted(table.player)),
                total=total,
                soft=bool(soft),
                dealer_cards=("A" if shown == 1 else str(shown),),
                dealer_count=2,
                can_hit=True,
                can_stand=True,
            )
            (total, shown, soft), reward, over, *_ = table.step(int(t21.best(view)))
        rewards[reward] += 1
    odds = t21.solve(rules)
    for reward, exact in [(1, odds.win), (0, odds.tie), (-1, odds.loss)]:
        assert abs(rewards[reward] / rounds - exact) < 3 * sqrt(exact * (1 - exact) / rounds)
