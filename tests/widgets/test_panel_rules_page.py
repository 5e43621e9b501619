"""The panel's Rules page. Its controls are the explorer's, and `test_controls.py` has their tests."""

import re
from html import unescape

from panel_player import Player
from rule_controls import labelled, press, shown_at, turn

import twentyone as t21
from twentyone.helpers.display import percent


def test_edits_change_the_game_the_edge_and_the_line_of_python():
    player = Player("classic").click("Rules").enter("Show the exact edge", True)
    turn(player.panel, "Dealer stops at", "16")
    press(player.panel, "Winning")
    turn(player.panel, "On equal totals", "the dealer wins")
    player.panel._scheduler.job.wait()
    rules = t21.preset("classic", dealer_stops_at=16, equal_totals="dealer")
    now, first = (percent(t21.solve(each).edge, signed=True) for each in (rules, "classic"))
    assert f"{now} (Classic blackjack: {first})" in player.reads("summary")
    names = {"t21": t21}
    exec(unescape(re.search("<code>(.*)</code>", player.html("summary"))[1]), names)
    assert names["rules"] == rules == t21.Game(player.play_rounds(1).history["rules"][0]).rules
    assert shown_at(player.panel, "Game") == "House rules"


def test_a_conflict_is_explained_in_the_panels_language_and_the_old_rules_stay():
    player = Player(language="zh").click("规则")
    press(player.panel, "玩家")
    turn(player.panel, "爆牌后不能再抓", "否")
    assert "请同时设置 “手牌上限”" in player.reads("complaint")
    assert "t21.preset('face_one')" in player.reads("summary")


def test_new_rules_drop_stacked_cards_that_their_deck_lacks():
    player = Player("joker", deck="Joker", rng=4).click("Rules").choose("classic").play_rounds(1)
    assert player.history["seed"].tolist() == [4]


def test_the_rules_cannot_be_edited_during_a_round():
    player = Player(rng=5).click("Rules", "Start", "Draw")
    assert all(labelled(player.panel, label).disabled for label in ["Game", "Dealer stops at"])
    turn(player.choose("joker").panel, "Dealer stops at", "18")  # on their way as the round began
    assert [shown_at(player.panel, label) for label in ["Game", "Dealer stops at"]] == ["Face-one game", "15"]
    press(player.panel, "Points")
    assert labelled(player.panel, "Bust above").disabled


def test_rules_too_large_to_solve_are_called_so():
    player = Player(t21.Rules(target=100)).click("Rules").enter("Show the exact edge", True)
    assert "too many possible hands" in player.reads("summary")


def test_no_edge_is_given_away_until_it_is_asked_for():
    player = Player().play_rounds(5).click("Rules")
    assert "11.5" not in player.reads("summary") + player.reads("score")
    turn(player.panel, "Dealer stops at", "16")
    assert "%" not in player.enter("Show the exact edge", False).reads("summary")
    assert "+11.54%" in player.enter("Show the exact edge", True).reads("summary")
