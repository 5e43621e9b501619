"""The panel against a dealer who chooses."""

import random

import pytest
from panel_player import Player

import twentyone as t21
from twentyone.helpers.display import percent
from twentyone.widgets.controls.draft import Draft

SHORT = t21.preset("sette_e_mezzo", max_cards=3)


def wary(view):
    return view.total < (19 if view.player_count < 3 else 14)


def test_it_plays_and_logs_the_simulators_rounds():
    both = t21.equilibrium(SHORT)
    player = Player(SHORT, dealer=both.dealer, rng=4).play_rounds(25, stand_at=5)
    log = t21.record(SHORT, t21.stand_at(5), dealer=both.dealer, rounds=25, rng=4)
    columns = ["dealer", "dealer_cards", "payoff"]
    assert player.history[columns].equals(log[columns]) and set(log.dealer) == {"equilibrium"}
    assert f"Best play {percent(both.high, 1, signed=True)}" in player.reads("score")


def test_the_coach_is_against_that_dealer():
    player = Player("classic", dealer=wary, deck="10 K 6", coach=True).click("Start")
    ours, fixed = (t21.advise(t21.Game("classic", deck="10 K 6", dealer=each).view) for each in (wary, None))
    assert percent(ours.stand.edge, 1, signed=True) in player.reads("advice")
    assert percent(fixed.stand.edge, 1, signed=True) not in player.reads("advice")


def test_the_figures_follow_a_variable_that_the_dealer_reads():
    limit = 17
    player = Player("classic", dealer=lambda view: view.total < limit).click("Rules").enter("Show the exact edge", True)
    assert "against this dealer: −1.9" in player.reads("summary")
    limit = 15
    player.click("Shuffle").panel._scheduler.job.wait()
    assert percent(t21.solve("classic", dealer=t21.stand_at(15)).edge, signed=True) in player.reads("summary")


def test_a_dealer_with_randomness_of_its_own_has_no_coach():
    dice = random.Random(1)
    player = Player("classic", dealer=lambda view: dice.random() < 0.5, coach=True).play_rounds(10)
    assert "no exact odds" in player.reads("advice") and "Best play unknown" in player.reads("score")
    assert len(player.history) == 10


@pytest.mark.parametrize(("hides", "dealer", "marks"), [(2, wary, 2), (None, wary, 3), (0, wary, 0), (2, None, 0)])
def test_ones_own_face_down_cards_are_marked(hides, dealer, marks):
    rules = t21.preset("pontoon", player_hides=hides, max_cards=3 if hides == 0 else 4)
    player = Player(rules, dealer=dealer, deck="9 K 2 5 3").click("Start", "Draw")
    places = player.html("cards").split("t21-player")[1].split("t21-place")[1:]
    assert ["t21-unseen" in place for place in places] == [True] * marks + [False] * (3 - marks)


def test_each_dealer_has_its_own_score_in_one_file(tmp_path):
    Player("classic", rng=1, log=tmp_path / "log.csv").play_rounds(3)
    player = Player("classic", dealer=wary, log=tmp_path / "log.csv")
    assert player.reads("score").startswith("0 won 0 tied 0 lost")
    score = player.play_rounds(2).reads("score")
    assert Player("classic", dealer=wary, log=tmp_path / "log.csv").reads("score") == score
    assert t21.read_rounds(tmp_path / "log.csv").dealer.tolist() == ["", "", "", "wary", "wary"]


@pytest.mark.parametrize("order", ["dealer_first", "player_first"])
def test_a_round_in_which_the_dealer_fails_is_void_and_the_next_is_dealt(order):
    def fussy(view):
        return 1 / (view.cards != ("Q", "K")) and view.total < 17

    rules = t21.preset("classic", order=order)
    player = Player(rules, dealer=fussy, deck="9 K 9 Q", rng=1).click("Start")
    if order == "player_first":
        player.click("End round")
    assert "not counted" in player.reads("alert") and "ZeroDivisionError" in player.reads("alert")
    assert player.history.empty and "Start" in player.enabled
    assert player.play_rounds(1).history["round"].tolist() == [2]


def test_the_rules_change_only_to_a_game_that_the_dealer_can_play():
    player = Player("classic", dealer=wary).click("Rules").enter("Show the exact edge", True).choose("joker_java")
    assert "Not changed" in player.reads("summary") and player.control("Game").value == "classic"
    edge = percent(t21.solve("ochko", dealer=wary).edge, signed=True)
    assert player.choose("ochko").reads("summary").startswith(f"Exact edge of best play against this dealer: {edge}")


def test_an_equilibriums_dealer_keeps_its_game():
    player = Player(SHORT, dealer=t21.equilibrium(SHORT).dealer).click("Rules")
    assert player.control("Game").disabled and "these rules alone" in player.reads("summary")
    assert player.choose("ochko").panel._table.rules == SHORT


def test_the_rules_in_words_have_no_total_at_which_the_dealer_stops():
    about = Player(t21.preset("classic", dealer_hits_soft=True), dealer=wary).click("About").reads("drawer")
    assert "this strategy: wary" in about and "stops at 17" not in about and "On a soft 17" not in about


def test_a_dealer_that_cannot_play_is_refused_at_once():
    for rules, dealer, message in ("classic", t21.best, "equilibrium"), ("joker_java", wary, "lockstep"):
        with pytest.raises(ValueError, match=message):
            t21.play(rules, dealer=dealer)


@pytest.mark.parametrize("chooses", [False, True])
def test_face_down_cards_have_a_control_only_where_a_dealer_looks(chooses):
    draft = Draft(SHORT, dealer_chooses=chooses)
    draft.choose("page", "player")
    assert ("player_hides" in draft.settings) == chooses
