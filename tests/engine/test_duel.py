"""A dealer who chooses: against an outside solver, brute force, and the simulator."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import generators
import numpy as np
import pytest
from brute_force import WholeTree, only
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from ipywidgets import IntSlider
from places import TESTS

import twentyone as t21
from twentyone.engine import DEALER, MEASURES, PLAYER, TooLarge, as_dealer, best_response
from twentyone.helpers.stopping import Stopped, stop_when

REFERENCE = json.loads((TESTS / "reference" / "duel.json").read_text(encoding="utf-8"))
TINY = [t21.preset(entry["preset"], **entry["changes"]) for entry in REFERENCE if "pack" in entry["changes"]]


def wary(view):
    return view.total < view.rules.target - (4 if view.player_count < 3 else 5)


def watching(view):
    return view.total < view.rules.target - (1 if {"K", "2", "A"} & set(view.player_cards) else 5)


def bluffing(view):
    return 0.3 if "Q" in view.shown or "4" in view.shown else view.total < 0.7 * view.rules.target


def counting_cards(view):
    return 0.8 * (len(view.cards) <= view.player_count) + 0.1 * ("K" in view.cards)


dealers = st.sampled_from([wary, watching, bluffing, counting_cards, t21.stand_at(6)])
players = st.sampled_from([*generators.OWN, bluffing, t21.stand_at(5)])
packs = st.sampled_from([only(A=3, _4=3), only(_2=4, K=2, Q=2), only(_3=2, Q=3, K=2)])


def choosing(rules, **changes):
    try:
        as_dealer(wary, rules := rules.replace(**changes))
    except ValueError:
        reject()
    return rules


def measures(odds):
    return [getattr(odds, name) for name in MEASURES]


@pytest.mark.long
@pytest.mark.parametrize("entry", REFERENCE, ids=lambda entry: entry["preset"])
def test_the_reference_figures(entry):
    rules = t21.preset(entry["preset"], **entry["changes"])
    punished = t21.solve(rules, t21.stand_at(entry["stand_at"]), dealer=t21.best)
    assert punished.edge == pytest.approx(entry["punished"], abs=1e-8)
    both = t21.equilibrium(rules)
    assert both.low <= entry["high"] and entry["low"] <= both.high
    assert both.low <= both.edge <= both.high <= both.low + 1e-4


@pytest.mark.long
@pytest.mark.parametrize("rules", [*TINY, "sette_e_mezzo"], ids=range(6))
def test_the_bounds_are_what_the_best_replies_get(rules):
    both = t21.equilibrium(rules, gap=1e-3)
    assert t21.solve(rules, both.player, dealer=t21.best).edge == pytest.approx(both.low, abs=1e-10)
    assert t21.solve(rules, dealer=both.dealer).edge == pytest.approx(both.high, abs=1e-10)


@pytest.mark.long
@given(generators.rules(most_cards=3), packs, players, dealers)
def test_odds_and_best_replies_equal_brute_force(rules, pack, player, dealer):
    tree = WholeTree(rules := choosing(rules, pack=pack, jokers=min(rules.jokers, 1)))
    assert measures(t21.solve(rules, player, dealer=dealer)) == pytest.approx(tree.measures(player, dealer), abs=1e-10)
    assert t21.solve(rules, dealer=dealer).edge == pytest.approx(tree.best_response(PLAYER, dealer), abs=1e-10)
    assert t21.solve(rules, player, dealer=t21.best).edge == pytest.approx(
        tree.best_response(DEALER, player), abs=1e-10
    )


@pytest.mark.long
@settings(max_examples=15)
@given(generators.rules(most_cards=3), packs)
def test_brute_force_cannot_beat_an_equilibrium(rules, pack):
    tree = WholeTree(rules := choosing(rules, pack=pack, jokers=min(rules.jokers, 1)))
    both = t21.equilibrium(rules)
    assert tree.best_response(DEALER, both.player) == pytest.approx(both.low, abs=1e-10)
    assert tree.best_response(PLAYER, both.dealer) == pytest.approx(both.high, abs=1e-10)
    assert measures(both) == pytest.approx(tree.measures(both.player, both.dealer), abs=1e-10)


@pytest.mark.long
@settings(max_examples=25)
@given(generators.rules(targets=(5, 10), most_shown=2), players | st.just(t21.best), dealers | st.just(t21.best))
def test_the_solver_and_the_simulator_agree(rules, player, dealer):
    assume(player is not t21.best or dealer is not t21.best)
    try:
        odds = t21.solve(rules := choosing(rules), player, dealer=dealer)
    except TooLarge:
        reject()
    run = t21.simulate(rules, player, dealer=dealer, rounds=50_000, rng=8)
    for name in MEASURES:
        low, high = run.interval(name, level=1 - 1e-7)
        assert low - 1e-12 <= getattr(odds, name) <= high + 1e-12, name


@pytest.mark.long
@given(generators.rules(targets=(5, 30), most_shown=5), players, dealers)
def test_game_and_the_simulator_play_the_same_rounds(rules, player, dealer):
    rules = choosing(rules)
    loop = [t21.Game(rules, rng=2, round=number, dealer=dealer).play(player).payoff for number in range(1, 61)]
    assert t21.simulate(rules, player, dealer=dealer, rounds=60, rng=2).edge == pytest.approx(np.mean(loop))


@pytest.mark.long
@pytest.mark.parametrize("name", ["face_one", "classic", "pontoon"])
def test_a_dealer_who_stands_at_a_total_is_the_fixed_one(name):
    fixed = t21.preset(name, dealer_stops_at=16)
    assert measures(t21.solve(name, dealer=t21.stand_at(16))) == pytest.approx(measures(t21.solve(fixed)), abs=1e-12)
    for dealer in (t21.stand_at(16), lambda view: view.total < 16):
        ours = t21.simulate(name, t21.stand_at(15), dealer=dealer, rounds=2_100_000, rng=1)
        assert measures(ours) == measures(t21.simulate(fixed, t21.stand_at(15), rounds=2_100_000, rng=1))


def test_a_dealer_who_adds_up_the_face_up_cards_is_solved_by_kinds():
    def adding(view):
        return view.total < 4.5 + (view.rules.total(view.player_cards) > 3)

    rules = t21.preset("sette_e_mezzo", max_cards=4)
    assert not best_response(rules, PLAYER, adding).hands.kinds.are_ranks
    low, high = t21.simulate(rules, dealer=adding, rounds=100_000, rng=1).interval(level=0.9999)
    assert low < t21.solve(rules, dealer=adding).edge < high


def test_the_two_sides_toss_their_own_coins():
    rules, toss = t21.preset("face_one", order="player_first"), lambda view: 0.5
    low, high = t21.simulate(rules, toss, dealer=toss, rounds=100_000, rng=1).interval("tie", level=0.9999)
    assert low < t21.solve(rules, toss, dealer=toss).tie < high


def test_what_each_side_sees():
    views = []
    game = t21.Game("pontoon", deck="9 K 2 5 3 A", dealer=lambda view: views.append(view) or False)
    game.hit()
    assert game.view.shown == ("3",)
    game.hit()
    game.stand()
    [view] = views
    assert (view.cards, view.total, view.shown, view.player_cards, view.player_count) == (
        ("5", "K"),
        15,
        (),
        ("A", "3"),
        4,
    )
    with pytest.raises(AttributeError, match="player_count"):
        _ = view.dealer_count


@pytest.mark.long
def test_advice_is_against_the_dealer_of_the_game_and_follows_an_edit():
    limit = 17

    def dealer(view):
        return view.total < limit

    def advice(**how):
        return t21.advise(t21.Game("classic", deck="10 K 6", **how).view).stand.edge

    assert advice(dealer=dealer) == pytest.approx(advice())
    limit = 21
    assert advice(dealer=dealer) > advice() + 0.5
    assert t21.solve("ochko", lambda view: t21.best(view), dealer=dealer).edge == t21.solve("ochko", dealer=dealer).edge


def test_a_best_reply_follows_a_slider_that_the_dealer_reads():
    slider = IntSlider(15)
    for total in (15, 18):
        slider.value = total
        found = t21.solve("ochko", dealer=lambda view: view.total < slider.value)
        assert found.edge == pytest.approx(t21.solve(t21.preset("ochko", dealer_stops_at=slider.value)).edge)


def test_an_equilibrium_travels_and_plays_as_it_is_solved():
    both = pickle.loads(pickle.dumps(t21.equilibrium("ten_and_a_half")))
    with ThreadPoolExecutor(2) as pool:
        run = t21.simulate(both.rules, both.player, dealer=both.dealer, rng=1, executor=pool)
    low, high = run.interval(level=0.9999)
    assert low < both.edge < high and "between -15.5" in repr(both)
    games = [t21.Game(both.rules, rng=1, round=number, dealer=both.dealer) for number in range(1, 301)]
    edge = t21.simulate(both.rules, both.player, dealer=both.dealer, rounds=300, rng=1).edge
    assert edge == pytest.approx(np.mean([game.play(both.player).payoff for game in games]))


def test_a_dealer_with_a_memory_is_asked_in_order_and_has_no_best_reply():
    def make():
        calls = count()
        return lambda view: view.total < 14 + next(calls) % 5

    one = make()
    loop = [t21.Game("classic", rng=1, round=n, dealer=one).play(t21.stand_at(15)).payoff for n in range(1, 501)]
    with pytest.warns(UserWarning, match="one after another"):
        assert t21.simulate("classic", t21.stand_at(15), dealer=make(), rounds=500, rng=1).edge == np.mean(loop)
    for engine in (t21.solve, t21.simulate):
        with pytest.raises(ValueError, match="no exact odds"):
            engine("classic", dealer=make())


def test_a_dealers_bad_answer_is_named_and_the_move_is_taken_back():
    game = t21.Game("classic", deck="10 K 6 2", dealer=lambda view: None)
    with pytest.raises(ValueError, match=r"returned None .*dealer's hand 2 K .*player_count=2"):
        game.stand()
    assert not game.over and game.view.can_stand and game.dealer_cards == ("KH",)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t21.solve("face_one", dealer=t21.best), "equilibrium"),
        (lambda: t21.solve("ochko", lambda view: t21.best(view), dealer=t21.best), "equilibrium"),
        (lambda: t21.Game("face_one", dealer=t21.best), r"equilibrium\(rules\)\.dealer"),
        (lambda: t21.solve("ochko", t21.stand_at(9), dealer=lambda view: t21.best(view)), "dealer=best"),
        (lambda: t21.simulate("face_one", dealer=t21.near_best), "player alone"),
        (lambda: t21.simulate("face_one", dealer="copy_dealer"), "player alone"),
        (lambda: t21.simulate("face_one", t21.near_best, dealer=wary), "only the fixed dealer"),
        (lambda: t21.Game("face_one", dealer=wary).play(t21.near_best), "only the fixed dealer"),
        (lambda: t21.Game("joker_java", dealer=wary), "lockstep"),
        (lambda: t21.equilibrium("joker_java"), "lockstep"),
        (lambda: t21.Game(t21.Rules(target=80, dealer_stops_at=5), dealer=wary), "until bust.*could run out"),
        (lambda: t21.equilibrium(t21.Rules(target=60, decks=4)), "too large to solve for a dealer who chooses"),
        (lambda: t21.equilibrium(t21.preset("joker", player_hides=0)), "fewer cards face up"),
        (lambda: t21.equilibrium("ochko", gap=0), "gap cannot be 0"),
        (lambda: t21.solve(TINY[1], dealer=t21.equilibrium(TINY[0]).dealer), "only that side of that game"),
        (lambda: t21.solve(TINY[0], t21.equilibrium(TINY[0]).dealer), "only that side of that game"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.long
def test_an_equilibrium_can_be_dropped():
    steps = count()
    with pytest.raises(Stopped), stop_when(lambda: next(steps) > 500):
        t21.equilibrium("ten_and_a_half", gap=1e-7)
