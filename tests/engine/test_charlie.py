"""The five-card rule, 五小龙: the worked example of docs/adding-a-rule.md."""

import pytest

import twentyone as t21


def test_it_comes_before_every_other_line_of_judging():
    rules = t21.preset("classic", charlie=5, equal_totals="dealer", target_ties_bust=True)
    assert rules.judge("2 2 3 3 4", "A K") == "win"
    assert rules.judge("2 3 4 5 7", "K Q 5") == "win"
    assert rules.judge("2 3 4 5 K", "K 7") == "loss"
    assert rules.judge("K 9", "2 2 3 4 6") == "win"  # the dealer has no such rule


def test_the_player_stops_there():
    game = t21.Game(t21.preset("classic", charlie=3), deck="2 K 3 Q 4")
    game.hit()
    assert (game.result.outcome, game.result.payoff, game.result.player_total) == ("win", 1, 9)


def test_the_opening_cards_can_make_it():
    assert t21.solve(t21.preset("classic", charlie=2)).win == pytest.approx(1)


def test_a_bust_hand_that_plays_on_is_not_stopped_by_it():
    game = t21.Game(t21.preset("joker_java", charlie=3), deck="K 2 K 2 K 2")
    game.hit()
    assert not game.over


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name, rules in t21.PRESETS.items() if not rules.specials])
def test_it_helps_the_player_and_the_engines_agree_on_how_much(name):
    rules = t21.preset(name, charlie=5)
    edge = t21.solve(rules).edge
    low, high = t21.simulate(rules, rounds=600_000, rng=1).interval("edge", level=0.9999)
    assert low < edge < high
    assert edge > t21.solve(name).edge


def test_it_is_described_only_when_set():
    assert "五小龙" in t21.Rules(charlie=5).describe("zh")
    assert "五小龙" not in t21.Rules().describe("zh")
