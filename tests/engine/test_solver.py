from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import generators
import numpy as np
import pytest
from brute_force import BruteForce, only
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import twentyone as t21
from twentyone.engine import MEASURES, TooLarge, cost_of
from twentyone.engine.exact import best_play as solution
from twentyone.engine.exact import deals
from twentyone.helpers import stopping
from twentyone.helpers.arrays import distinct


def check_advice(view, hit, stand):
    advice = t21.advise(view)
    assert list(vars(advice.hit).values()) == pytest.approx(hit[:4], abs=1e-9)
    assert list(vars(advice.stand).values()) == pytest.approx(stand[:4], abs=1e-9)
    assert advice.should_hit == t21.best(view) == (hit[3] - stand[3] > 1e-10)
    assert cost_of(view, not advice.should_hit) == pytest.approx(abs(hit[3] - stand[3]), abs=1e-9)


def measures(odds):
    return [getattr(odds, name) for name in MEASURES]


FEWER = dict.fromkeys("4689", 0)
FIVES = {"name": "fives", "total": 15, "pays": 3, "costs": 2}
SMALL = [
    t21.Rules(target=6, dealer_stops_at=3, face=(2, 2, 3), max_cards=2, jokers=1, joker_values=(1, 4), pack=FEWER),
    t21.Rules(
        target=5,
        dealer_stops_at=4,
        ace=4,
        face=(4, 5, 5),
        dealer_values={"2": 4, "K": 3},
        both_bust="closest",
        pack=FEWER,
    ),
    t21.preset(
        "classic", target=12, dealer_stops_at=7, opening_cards=1, max_cards=2, dealer_hits_soft=True, pack=FEWER
    ),
    t21.preset(
        "sutton_barto", target=11, dealer_stops_at=5, opening_cards=1, max_cards=2, order="dealer_first", pack=FEWER
    ),
    t21.preset(
        "joker_java", target=14, opening_cards=1, max_cards=2, dealer_shows=1, target_ties_bust=True, pack=FEWER
    ),
    t21.Rules(target=9, dealer_stops_at=1, charlie=3, min_stand=3, equal_totals="dealer", pack=FEWER),
    t21.preset(
        "ten_and_a_half",
        target=5.5,
        dealer_stops_at=3.5,
        max_cards=3,
        values={"Q": 0, "2": (2, 4.5)},
        pack=only(_2=2, _5=3, Q=2, K=3),
        specials=[
            {"name": "kings", "ranks": ["K"], "cards": 2, "pays": 5, "costs": 3},
            {"name": "seven", "total": 7, "pays": 2, "costs": 4},
            {"name": "three cards", "cards": 3, "holder": "dealer", "costs": 2},
        ],
    ),
    # 9 then 2 may draw on, bust, though 2 alone would have stopped.
    t21.Rules(target=8, dealer_stops_at=2, charlie=1, bust_ends_turn=False, max_cards=3, pack=only(_2=3, _9=3)),
    # One kind of card: in the pack, and to the dealer.
    t21.Rules(target=8, dealer_stops_at=5, pack=only(_3=9), equal_totals="player"),
    t21.Rules(target=6, dealer_stops_at=4, pack=only(_2=4, _5=4), dealer_values={"5": 2}),
    # A hand that is bust on its second card, and a special on its third.
    *(
        t21.Rules(
            target=8, order=order, opening_cards=3, max_cards=4, dealer_shows=1, pack=only(A=4, _5=5), specials=[FIVES]
        )
        for order in ("player_first", "lockstep")
    ),
]


@pytest.mark.long
@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_best_play_and_its_advice_equal_brute_force(rules):
    assert measures(t21.solve(rules)) == pytest.approx(BruteForce(rules).worth(None, check=check_advice), abs=1e-10)


@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_a_strategy_of_ranks_and_chances_equals_brute_force(rules):
    def fussy(view):
        return 0.9 if "K" in view.cards or "Q" in view.dealer_cards else (view.total < 4) / view.dealer_count

    assert measures(t21.solve(rules, fussy)) == pytest.approx(BruteForce(rules).worth(fussy), abs=1e-10)


@settings(max_examples=settings().max_examples // 2)
@given(generators.rules(most_cards=3), st.sampled_from([only(A=3, _4=3), only(_2=5, K=2), only(Q=6)]))
def test_random_rules_on_a_tiny_pack_equal_brute_force(rules, pack):
    rules = rules.replace(pack=pack)
    assert measures(t21.solve(rules)) == pytest.approx(BruteForce(rules).worth(None, check=check_advice), abs=1e-10)


@pytest.mark.long
@given(generators.rules(), generators.strategies)
def test_the_solver_and_the_simulator_agree_and_nothing_beats_best(rules, strategy):
    try:
        odds = t21.solve(rules, strategy)
    except TooLarge:
        assume(False)
    run = t21.simulate(rules, strategy, rounds=100_000, rng=8)
    for name in MEASURES:
        low, high = run.interval(name, level=1 - 1e-7)
        assert low - 1e-12 <= getattr(odds, name) <= high + 1e-12, name
    assert odds.win + odds.tie + odds.loss == pytest.approx(1)
    assert (odds.payoffs.sum(), odds.payoffs @ odds.payoffs.index) == pytest.approx((1, odds.edge))
    assert set(run.payoffs.index) <= set(odds.payoffs.index)
    assert odds.edge <= t21.solve(rules).edge + 1e-11


def test_best_as_a_plain_function_gets_the_same_odds():
    assert measures(t21.solve("joker", lambda view: t21.best(view))) == pytest.approx(measures(t21.solve("joker")))


def test_advice_uses_the_number_of_cards_that_the_dealer_took():
    game = t21.Game("face_one", deck="9 8 10 5")
    game.hit()
    game.hit()
    advice = t21.advise(game.view)
    assert round(advice.bust_chance, 2) == 0.28  # counting cards alone gives 15/50
    assert "27.7%" in repr(advice) and advice.should_hit


def test_best_play_reads_the_cards_and_not_only_their_total():
    two, three = t21.Game("classic", deck="10 K 6 5"), t21.Game("classic", deck="4 K 5 5 7")
    three.hit()
    assert (two.view.total, three.view.total) == (16, 16)
    assert t21.best(two.view) and not t21.best(three.view)


def test_advice_needs_an_open_rounds_view():
    game = t21.Game("classic", rng=1)
    with pytest.raises(TypeError, match=r"game\.view"):
        t21.advise(game)
    game.stand()
    with pytest.raises(ValueError, match="round is over"):
        t21.advise(game.view)


@pytest.mark.parametrize(
    "rules",
    [
        t21.Rules(target=100, decks=8),
        t21.Rules(target=60, dealer_stops_at=55, decks=2),
        t21.preset("joker_java", max_cards=20),
    ],
    ids=repr,
)
def test_rules_too_large_to_solve_are_refused_and_still_simulate(rules):
    with pytest.raises(ValueError, match=r"too large to solve.*more than [\d,]+ .*near_best.*auto"):
        t21.simulate(rules)
    assert 0 < t21.simulate(rules, t21.stand_at(rules.target - 4), rounds=1000, rng=1).win < 1


@pytest.mark.parametrize("change", [{"total": 20}, {"soft": True}, {"cards": ("A",) * 6}, {"dealer_cards": ()}])
def test_a_view_that_no_round_gives_is_refused(change):
    view = replace(t21.Game("classic", deck="6 K 10").view, **change)
    for ask in (t21.advise, t21.best):
        with pytest.raises(ValueError, match="No round under these rules"):
            ask(view)


def forget():
    solution._latest.clear()
    solution._held.clear()
    deals._in_use.clear()


@pytest.mark.parametrize("strategy", [t21.best, generators.by_dealer, generators.by_ranks])
def test_working_a_few_observations_at_a_time_and_keeping_nothing_changes_no_figure(monkeypatch, strategy):
    rules = t21.preset("classic", target=13, dealer_stops_at=9, order="dealer_first")
    expected = measures(t21.solve(rules, strategy))
    forget()
    monkeypatch.setattr(deals, "_BATCH", 1_000)
    monkeypatch.setattr(deals, "MOST_BYTES", 0)
    assert measures(t21.solve(rules, strategy)) == pytest.approx(expected, abs=1e-12)


def test_products_of_32_bits_as_in_a_browser_change_no_figure(monkeypatch):
    def cumprod(numbers, dtype=np.int32):
        products = np.multiply.accumulate(numbers, dtype=dtype)
        assert products[-1] == np.prod(numbers, dtype=np.int64)  # one that wraps round seldom shows in a figure
        return products

    forget()
    expected = measures(t21.solve("joker"))
    forget()
    monkeypatch.setattr(np, "cumprod", cumprod)
    assert measures(t21.solve("joker")) == expected


@pytest.mark.parametrize("width", [2, 5])
def test_rows_are_told_apart_however_many_bits_their_numbers_need_together(width):
    rows = np.random.default_rng(1).choice(np.array([0, 1, 2**16, 2**31 - 1], np.int32), (300, width))
    _, first, which = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    assert [each.tolist() for each in distinct(*rows.T)] == [first.tolist(), which.ravel().tolist()]


def test_rules_that_differ_in_who_wins_share_their_deals():
    games = [t21.preset("pontoon"), t21.preset("pontoon", equal_totals="tie", both_bust="player", naturals="player")]
    one, other = map(solution.solution_of, games)
    assert one.deals is other.deals and t21.solve(games[0]).edge < t21.solve(games[1]).edge


def test_the_cache_is_bounded_but_keeps_what_is_held():
    forget()
    held = solution.solution_of(t21.Rules(target=5, dealer_stops_at=1))
    for pays in np.linspace(1, 2, solution.MOST_KEPT + 5)[1:]:
        solution.solution_of(held.rules.replace(natural_pays=pays))
    assert len(solution._held) == solution.MOST_KEPT + 1 and held.rules not in solution._latest
    assert solution.solution_of(held.rules) is held


def test_six_threads_share_one_solve(monkeypatch):
    forget()
    asked = []
    monkeypatch.setattr(solution, "deals_of", lambda rules: asked.append(rules) or deals.deals_of(rules))
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: t21.solve("classic").edge, range(6)))) == len(asked) == 1


@pytest.mark.parametrize("steps", [0, 30, 90])
def test_a_solve_can_be_dropped_and_begun_again(steps):
    expected, left = t21.solve("classic").edge, iter(range(steps))
    forget()
    with pytest.raises(stopping.Stopped), stopping.stop_when(lambda: next(left, None) is None):
        t21.solve("classic")
    assert t21.solve("classic").edge == expected


def test_solving_leaves_the_number_of_threads_as_it_was():
    with threadpool_limits(2):
        before = threadpool_info()
        t21.solve(t21.Rules(target=9, jokers=7))
        assert threadpool_info() == before


@pytest.mark.parametrize("strategy, dealer", [(t21.best, t21.stand_at(17)), (t21.stand_at(17), t21.best)], ids=str)
def test_a_game_in_which_every_opening_hand_is_bust(strategy, dealer):
    rules = t21.Rules(target=5, opening_cards=3, ace=2, face=2, order="player_first", both_bust="player")
    assert t21.solve(rules, strategy, dealer=dealer).edge == pytest.approx(1)


@pytest.mark.parametrize("name", ["face_one", "joker", "classic"])
def test_advice_on_a_typed_hand_is_that_on_its_view(name):
    games = (t21.Game(name, rng=1, round=number) for number in range(1, 30))
    for view in (game.view for game in games if game.result is None):
        typed = t21.advise(name, " ".join(view.cards), dealer_cards=view.dealer_cards, dealer_count=view.dealer_count)
        assert typed == t21.advise(view)
    assert t21.advise("classic", "10 6", dealer_cards="K").bust_chance == pytest.approx(29 / 49)


@pytest.mark.parametrize(
    ("rules", "cards", "options", "reason"),
    [
        ("classic", "10 6 K", {"dealer_cards": "K"}, "bust"),
        ("classic", "10", {"dealer_cards": "K"}, "2"),
        ("classic", "10 6", {}, "face-up"),
        ("classic", "10 6", {"dealer_cards": "K 5"}, "face-up"),
        ("classic", "10 Joker", {"dealer_cards": "K"}, "Joker"),
        ("classic", "2 2 2 2", {"dealer_cards": "2"}, "2"),
        ("classic", "10 6", {"dealer_cards": "K", "dealer_count": 5}, "dealer_count"),
        ("face_one", "10 6", {}, "dealer_count"),
        ("face_one", "10 6", {"dealer_count": 1}, "2, 3"),
    ],
)
def test_a_typed_hand_that_cannot_come_up_is_refused(rules, cards, options, reason):
    with pytest.raises(ValueError, match=reason):
        t21.advise(rules, cards, **options)
