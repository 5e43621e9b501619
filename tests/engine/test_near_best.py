"""`near_best`, held against the exact solver."""

import pickle
from dataclasses import replace

import generators
import pytest
from hypothesis import assume, given, settings

import twentyone as t21
from twentyone.engine import PLAIN_RANKS, TooLarge, as_rules, near_best_falls_back
from twentyone.helpers.stopping import Stopped, stop_when

MIXED = [
    t21.preset("classic", jokers=2),
    t21.preset("pontoon", jokers=4, joker_scoring="once"),
    t21.preset("joker", ace=(1, 11)),
]
HUGE = t21.Rules(target=100, dealer_stops_at=90, decks=8, ace=(1, 11), jokers=2)


def given_up(rules):
    return t21.solve(rules).edge - t21.solve(rules, t21.near_best).edge


@pytest.mark.parametrize("rules", [*t21.PRESETS, *MIXED])
def test_it_gives_up_less_than_three_tenths_of_a_point(rules):
    assert -1e-12 < given_up(rules) < 0.003 and not near_best_falls_back(as_rules(rules))


@pytest.mark.long
@settings(max_examples=25)
@given(generators.rules(targets=(5, 12), most_shown=2))
def test_with_an_endless_deck_it_is_best_play(rules):
    try:
        lost = given_up(rules.replace(decks=None))
    except ValueError:  # a hand could grow for ever, or the rules are too large
        assume(False)
    assert abs(lost) < 1e-6


@settings(max_examples=15)
@given(generators.rules())
def test_the_function_and_the_table_play_the_same_rounds(rules):
    edge = sum(t21.Game(rules, rng=1, round=n).play("near_best").payoff for n in range(1, 31)) / 30
    assert t21.simulate(rules, t21.near_best, rounds=30, rng=1).edge == pytest.approx(edge)


def test_a_long_run_plays_as_the_function_does():
    fast, plain = (
        t21.simulate("ochko", strategy, rounds=2_100_000, rng=1)
        for strategy in (t21.near_best, lambda view: t21.near_best(view))
    )
    assert (fast.edge, fast.strategy) == (plain.edge, "near_best")
    assert pickle.loads(pickle.dumps(t21.near_best)) is t21.near_best


@pytest.mark.long
@pytest.mark.parametrize(
    "changes", [{"opening_cards": 5, "dealer_shows": 5, "order": "player_first"}, {"face": 0, "order": "lockstep"}]
)
def test_it_beats_a_fixed_total_where_nothing_can_be_solved(changes):
    rules = HUGE.replace(**changes)
    assert t21.compare(rules, [t21.stand_at(96), t21.near_best], rounds=2000, rng=1, baseline=0).edge_change_low[1] > 0


def without(*ranks):
    specials = [{"name": f"no {rank}", "total": 50, "holder": "player", "pays": 10} for rank in ranks]
    specials = [
        each | {"ranks": [r for r in PLAIN_RANKS if r != rank]} for each, rank in zip(specials, ranks, strict=True)
    ]
    return t21.Rules(decks=2, target=50, dealer_stops_at=46, both_bust="dealer", specials=specials)


@pytest.mark.long
def test_where_it_falls_back_no_threshold_beats_it():
    rules = without(*"234567")
    table = t21.compare(rules, [t21.near_best, *map(t21.stand_at, range(44, 52))], rounds=30_000, rng=1, baseline=0)
    assert table.edge[0] > 1.3 and (table.edge_change_low <= 0).all()
    loop = [t21.Game(rules, rng=1, round=number).play(t21.near_best).payoff for number in range(1, 201)]
    assert t21.record(rules, t21.near_best, rounds=200, rng=1).payoff.tolist() == loop


@pytest.mark.long
def test_and_a_study_gives_its_edge_as_a_lower_bound():
    table = t21.compare([without(*"23456"), without(*"234567")], method="auto", rounds=30_000, rng=1, baseline=0)
    assert table.edge_high[0] < 2 and table.edge_high[1] == 10
    assert table.edge_change_low[1] < 0.1 and table.edge_change_high[1] > 8


def test_too_large_rules_point_to_it():
    with pytest.raises(TooLarge, match=r"near_best.*auto"):
        t21.solve(HUGE)


def test_its_work_can_be_dropped():
    with stop_when(lambda: True), pytest.raises(Stopped):
        t21.near_best(t21.Game(HUGE.replace(jokers=3), rng=1).view)


def test_what_is_no_view_of_the_game_is_refused():
    game = t21.Game("classic", deck="10 K 6")
    with pytest.raises(TypeError, match=r"game\.view"):
        t21.near_best(game)
    with pytest.raises(ValueError, match="Joker"):
        t21.near_best(replace(game.view, dealer_cards=("Joker",)))
