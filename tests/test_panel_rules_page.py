"""The panel's Rules page."""

import re
from html import unescape

import pytest
from panel_player import HOSTILE, Player

import twentyone as t21
from twentyone.engine.rules.fields import CHECKS
from twentyone.helpers.display import percent
from twentyone.table.typed import read_value
from twentyone.texts import panel as say
from twentyone.widgets.panel import rules_page as editor


def test_an_edit_changes_the_game_the_edge_and_the_line_of_python():
    player = Player("joker").click("Rules").enter("dealer_stops_at", "17").enter("equal_totals", "dealer")
    rules = t21.preset("joker", dealer_stops_at=17, equal_totals="dealer")
    now, before = (percent(t21.solve(each).edge, signed=True) for each in (rules, rules.replace(equal_totals="tie")))
    assert f"{now} (before this change, {before})" in player.reads("summary")
    names = {"t21": t21}
    exec(unescape(re.search("<code>(.*)</code>", player.html("summary"))[1]), names)
    assert names["rules"] == rules == t21.Game(player.play_rounds(1).history["rules"][0]).rules
    assert player.control("Preset").value == editor.HOUSE_RULES


@pytest.mark.parametrize("name", t21.PRESETS)
def test_any_preset_can_be_typed_in_field_by_field(name):
    player = Player("classic").click("Rules")
    player.control("target").value = "none yet"  # or each half-made game on the way would be solved
    for field in sorted(CHECKS, key=lambda field: field == "target"):
        value = getattr(t21.PRESETS[name], field)
        player.control(field).value = value if CHECKS[field].choices else repr(value)
    assert player.control("Preset").value == name


def test_a_field_without_a_label_is_shown_by_its_name(monkeypatch):
    monkeypatch.delitem(say.FIELDS, "max_cards")
    player = Player("classic").click("Rules").enter("max_cards", "4")
    assert player.control("max_cards").description == "max_cards"
    assert "t21.preset('classic', max_cards=4)" in player.reads("summary")


def test_a_bad_value_is_explained_in_place_and_the_old_rules_stay():
    player = Player("classic").click("Rules").enter("target", "200")
    assert player.reads("complaint") == "! target cannot be 200. It must be a whole number or a half, from 5 to 100."
    assert player.play_rounds(1).history["rules"][0] == "classic"
    assert "The rules have not changed yet" in player.reads("summary")
    player.enter("Preset", "classic")
    assert player.control("target").value == "21" and player.reads("complaint") == ""


def test_fields_that_clash_wait_for_the_edit_that_mends_them():
    player = Player("classic").click("Rules").enter("bust_ends_turn", False)
    assert "Set max_cards too" in player.reads("summary")
    assert "max_cards=4, bust_ends_turn=False)" in player.enter("max_cards", "4").reads("summary")


def test_new_rules_drop_stacked_cards_that_their_deck_lacks():
    player = Player("joker", deck="Joker", rng=4).click("Rules").enter("Preset", "classic").play_rounds(1)
    assert player.history["seed"].tolist() == [4]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" １７ ", 17),
        ("1，11", (1, 11)),
        ("（11、12、13）", (11, 12, 13)),
        ("", None),
        ("none", None),
        ("{'K': 13}", {"K": 13}),
        ("K：13, 10: 1", {"K": 13, 10: 1}),
        ("print(1)", "print(1)"),
        ("9**9**9", "9**9**9"),
        ("{[]: 1}", "{[]: 1}"),
        ("(" * 250, "(" * 250),
    ],
)
def test_typed_values_are_read_and_never_run(text, value):
    assert read_value(text) == value


def test_the_rules_cannot_be_edited_during_a_round():
    player = Player(rng=5).click("Rules", "Start", "Draw")
    assert all(player.control(label).disabled for label in ["Preset", "target", "order"])
    player.enter("Preset", "joker").enter("target", "25")
    assert [player.control(label).value for label in ["Preset", "target"]] == ["face_one", "21"]


def test_a_complaint_is_in_the_panels_language_and_stays_text():
    player = Player(language="zh").click("规则").enter("target", "3")
    assert "target 不能是 3" in player.reads("complaint")
    assert HOSTILE in player.enter("target", HOSTILE).reads("complaint")


def test_rules_too_large_to_solve_are_called_so():
    assert "too many possible hands" in Player(t21.Rules(target=100)).click("Rules").reads("summary")
