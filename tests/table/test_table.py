"""The card table's HTML, without a widget."""

import re
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from panel_player import words

import twentyone as t21
from twentyone.engine import RANKS, hands, new_pack, rank_of
from twentyone.helpers.markup import style_sheet
from twentyone.table import art
from twentyone.table.coach import draw_coach, draw_score
from twentyone.table.felt import counted, draw_table
from twentyone.table.state import Scorebook, Table
from twentyone.texts import speaking


def played(rules, deck, moves=""):
    """A table after Start and these moves: d for Draw, e for End round."""
    table = Table(t21.preset(rules) if isinstance(rules, str) else rules, Scorebook(), rng=1, deck=deck)
    table.start()
    for move in moves:
        table.draw() if move == "d" else table.end()
    return table


def reads(*round):
    return words(draw_table(played(*round)))


def test_it_is_drawn_with_no_widget_and_no_solve():
    script = """if True:
        import sys
        from twentyone.engine.exact import best_play as solution
        from twentyone.table import coach, felt, state
        import twentyone as t21
        del solution.Solution
        table = state.Table(t21.preset("classic"), state.Scorebook(), rng=1)
        table.start(), table.end(), felt.draw_table(table)
        assert "Working out" in coach.draw_coach(table, "before", None)
        assert "working" in coach.draw_score(table.rules, table.tally(), None)
        assert "ipywidgets" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_old_phone_meets_nothing_new_in_the_style_sheet():
    plain = re.sub(r"/\*.*?\*/|@(supports|container) .*?\n}", "", style_sheet("twentyone.table"), flags=re.S)
    assert ".t21-felt" in plain
    assert not re.findall(r":is\(|:has\(|:where\(|color-mix|\bgap:|cqw|\bmin\(|clamp\(|--jp-|inset:", plain)


# The whole family


def test_halves_are_written_as_halves_on_cards_in_totals_and_by_the_coach():
    table, edge = played("ten_and_a_half", "K 9 5", "d"), t21.solve("ten_and_a_half").edge
    assert "You 5½ ½ 5 You have 5½. Draw again? Above 10½ is bust." in words(draw_table(table))
    assert "At 5½," in words(draw_coach(table, "before", edge))
    table.end()
    coach = words(draw_coach(table, "before", edge))
    assert "✓ Draw at ½" in coach and "End round at 5½" in coach
    assert "Below 2½ you must draw" in reads(t21.preset("ten_and_a_half", min_stand=2.5), "K 9")


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "expected"),
    [
        ("ten_and_a_half", "K 9 Q J K Q", "dddd", ["You 2½ ★ five faces", "You win. That scores 5."]),
        ("ten_and_a_half", "9 K 10", "e", ["Dealer 10½ ★ ten and a half", "You lose. That costs 2."]),
        ("ten_and_a_half", "9 K 8 10", "d", ["You 17 bust", "You lose. That costs 1."]),
        ("sette_e_mezzo", "Joker 5 K", "de", ["You 7½ ★ reale joker counts 7", "You win. That scores 2."]),
        ("ochko", "A 10 A 9", "d", ["You 22 ★ two aces 11 11", "You win. That scores 1."]),
        ("pontoon", "A A K Q", "e", ["Dealer 21 ★ pontoon", "You 21 ★ pontoon", "You lose. That costs 2."]),
        ("classic", "A 9 K 9", "e", ["You win. That scores 1.5."]),
        ("pontoon", "10 10 9 8", "e", ["You win. Your 19"]),
    ],
)
def test_a_special_hand_is_named_with_what_it_scored(rules, deck, moves, expected):
    text = reads(rules, deck, moves)
    assert [part for part in expected if part not in text] == []


def test_a_special_hand_in_chinese():
    with speaking("zh"):
        text = reads("ten_and_a_half", "K 9 Q J K Q", "dddd")
    assert "2½ 点 ★ 人五小" in text and "你赢了。得 5 分。" in text and not re.search("[a-z]", text)


def test_the_dealers_special_hand_stays_hidden_until_the_end():
    assert "★" not in reads("pontoon", "9 A 9 K")


def test_cards_that_count_nothing_or_one_of_several_values():
    rules = t21.preset("classic", values={"K": 0, "7": (0.5, 7)})
    assert "You 7 7 counts 7 0 7" in reads(rules, "K 9 7 9")
    assert "You 19½ 7 counts ½ 0 ½ 10 9" in reads(rules, "K 9 7 9 10 9", "dd")


@pytest.mark.parametrize(
    ("rules", "below", "at"),
    [("ten_and_a_half", "4 9", "5 9"), ("sette_e_mezzo", "3 7", "4 7"), ("ochko", "9 7", "10 7")],
)
def test_the_question_comes_at_the_same_share_of_any_target(rules, below, at):
    assert "Draw again?" not in reads(rules, below) and "Draw again?" in reads(rules, at)


@pytest.mark.parametrize("tally", [{("win", 5.0): 1}, {("loss", -5.0): 3}, {("win", 3.0): 2, ("loss", -1.0): 9}])
def test_the_score_line_runs_from_the_lowest_score_to_the_highest(tally):
    html = draw_score(t21.preset("ten_and_a_half"), Counter(tally), -0.1)
    mean = sum(payoff * n for (_, payoff), n in tally.items()) / sum(tally.values())
    left = {name: float(at) for name, at in re.findall(r't21-(\w+)" style="left:([\d.]+)%', html)}
    width = float(re.search(r"width:([\d.]+)%", html)[1])
    assert (left["zero"], left["ideal"], left["yours"]) == pytest.approx((50, 49, 50 + 10 * mean), abs=0.01)
    assert 0 <= left["interval"] <= left["yours"] <= left["interval"] + width + 0.01 <= 100.02
    assert words(html).endswith("−500% +500%")


@given(
    rules=st.sampled_from([*t21.PRESETS.values(), t21.preset("joker_java", ace=(2, 9), joker_values=(4, 6))]),
    cards=st.lists(st.sampled_from([*RANKS, "A", "Joker", "Joker"]), max_size=8),
    dealer=st.booleans(),
)
def test_the_values_shown_are_allowed_and_add_up_to_the_total(rules, cards, dealer):
    values = counted(rules, cards, dealer)
    assert sum(each.value for each in values) == hands.count(rules, cards, dealer).total
    assert all(each.value in hands.card_values(rules, rank_of(each.card), dealer) for each in values)
    if rules.joker_scoring == "once":
        assert sum(each.card == "Joker" and each.value > 0 for each in values) <= 1


# The cards


def test_every_card_is_its_own_picture_with_its_own_name():
    pictures = [
        *map(art.face_up, new_pack(t21.Rules(jokers=1))),
        art.face_up("Joker", red_joker=False),
        art.face_down(),
    ]
    drawings = [ElementTree.fromstring(picture) for picture in pictures]
    assert len({drawing.get("aria-label") for drawing in drawings}) == 55
    assert len({str(picture).partition(">")[2] for picture in pictures}) == 55


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_card_has_as_many_pips_as_it_says(rank):
    assert art.face_up(f"{rank}S").count("<path") == rank + 2  # and one in each corner


@pytest.mark.parametrize("deck", ["Joker 2 Joker 2 3 K", "Joker Joker 2 2 3 K", "2 Joker 2 Joker 3 K"])
def test_the_two_jokers_are_a_red_and_a_black_one(deck):
    assert sorted(re.findall(r'label="(\w+) joker"', draw_table(played("joker", deck, "e")))) == ["black", "red"]


def test_a_chinese_joker_has_no_english_on_it():
    t21.set_language("zh")
    assert set(re.findall(r">([^<]+)<", art.face_up("Joker"))) == set("大王")
