"""Tables shown to a class are in words, and what a user named stays as typed."""

import io
import re

import pandas as pd
import pytest

import twentyone as t21

SMALL = t21.preset("classic", target=12, dealer_stops_at=9)


def rows(table, language="en"):
    return [re.split(r" {3,}", line.strip()) for line in repr(t21.in_words(table, language=language)).splitlines()]


def through_csv(table):
    return pd.read_csv(io.StringIO(table.to_csv(index=False)))


@pytest.mark.parametrize("kept", [[], ["rules_spec"]])
def test_games_and_strategies_are_named_and_the_table_is_left_alone(kept):
    games = [t21.preset("face_one", face=10, order="player_first"), "ten_and_a_half"]
    table = t21.compare(games, t21.stand_at(6.5), method="exact")[["rules", "strategy", "edge", *kept]]
    before = table.copy()
    heading, first, second = (row[:3] for row in rows(table, "zh"))
    assert heading == ["玩法", "策略", "玩家优势"]
    assert first[0] == "花牌算一点（J、Q、K 的点数：10；抓牌顺序：玩家先抓）"
    assert second == ["十点半", "6½ 点停牌", "-14.36%"]
    pd.testing.assert_frame_equal(table, before)


def test_a_users_labels_and_columns_stay_as_typed():
    games = {"joker": SMALL, "<b>mine</b> (x=1)": SMALL, "classic (": SMALL}
    table = t21.compare(games, {"best": t21.stand_at(9)}, method="exact").assign(**{"my <col>": 0.123456})
    heading, *shown = rows(table[["rules", "strategy", "my <col>", "rules_spec", "strategy_spec"]], "zh")
    assert heading[2] == "my <col>"
    assert [row[:3] for row in shown] == [[label, "best", "0.1235"] for label in games]
    assert [row[0] for row in rows(table[["rules"]])[2:]] == list(games)[1:]
    assert "<b>mine" not in t21.in_words(table)._repr_html_()


@pytest.mark.parametrize(
    "make",
    [
        lambda: t21.sweep(SMALL, {"decks": [1, None], "ace": [1, (1, 11)], "pack.10": [0]}, rounds=9, baseline=0),
        lambda: t21.sweep("ochko", {"specials.two aces.pays": [1.5], "values": [{}, {"K": 0.5}]}, method="exact"),
        lambda: t21.fairest(SMALL, {"equal_totals": ["dealer"], "dealer_hits_soft": [True]}),
        lambda: t21.attribute(SMALL, [{"values.K": 0, "jokers": 1}, {"target": 12}]),
        lambda: t21.review(t21.record(SMALL, rounds=5, rng=1).assign(player="甲")),
    ],
)
def test_no_code_is_left_in_a_chinese_table_even_from_a_file(make):
    table = make()
    shown = rows(table, "zh")
    assert rows(through_csv(table), "zh") == shown
    worded = t21.in_words(table, language="zh").frame
    words = [cell for name, cells in worded.items() if "代码" not in name for cell in (name, *cells)]
    assert [cell for cell in words if re.search("[a-z]", cell)] == []


def test_changes_are_worded_without_their_rules_too():
    table = t21.attribute(SMALL, {"dealer_stops_at": 8, "decks": None})
    assert rows(table[["change"]]) == [["change"], ["Dealer stops at: 8"], ["Packs: endless"]]
    assert [row[0] for row in rows(table.assign(change=["mine", "x=1"]))[1:]] == ["mine", "x=1"]


def test_an_entry_of_a_table_is_worded_without_its_rules():
    table = pd.DataFrame({"change": ["values.K=0, ace=(1, 11)"]})
    assert rows(table)[1] == ["K counts: 0; An ace counts: 1 or 11"]


def test_the_frame_has_every_row_as_it_was_and_in_its_language():
    table = pd.DataFrame({"rules": "joker", "edge": [-0.1] * 300})
    worded = t21.in_words(table, language="zh")
    table.loc[0, "edge"] = 1
    assert worded.frame.to_dict("list") == {"玩法": ["带王二十一点"] * 300, "玩家优势": ["−10.00%"] * 300}


def test_games_whose_new_special_hands_differ_have_different_names():
    games = [SMALL.replace(specials=[{"name": "x", "cards": cards}]) for cards in (3, 4)]
    _, three, four = rows(pd.DataFrame({"rules": games}))
    assert three != four


def test_a_named_index_a_long_table_an_empty_one_and_no_table():
    table = pd.DataFrame({"jokers": [2] * 300, "rounds": 1000}).set_index("jokers")
    assert rows(table)[:2] == [["Jokers in a pack", "rounds"], ["2", "1,000"]]
    assert rows(table)[-1] == ["The first 200 of 300 rows."]
    assert rows(table.head(0)) == [["Jokers in a pack", "rounds"]]
    with pytest.raises(TypeError, match="two pairs of brackets"):
        t21.in_words(table["rounds"])


def test_a_users_label_that_is_a_presets_name_stays_as_typed():
    table = t21.compare({"joker": t21.preset("classic", jokers=2)}, method="exact")
    assert t21.in_words(table[["rules", "edge"]]).frame.iloc[0, 0] == t21.in_words(table).frame.iloc[0, 0] == "joker"


def test_a_sweep_is_named_after_the_game_that_it_began_from():
    grid = {name: [value] for name, value in vars(t21.preset("joker")).items() if value != vars(t21.Rules())[name]}
    table = t21.sweep("face_one", grid, t21.stand_at(15), rounds=10)
    assert table.rules[0].startswith("joker")
    assert t21.in_words(table[["rules", "rules_spec", "base_spec"]]).frame.iloc[0, 0].startswith("Face-one game")


def test_a_rows_rules_can_be_changed_again():
    row = t21.sweep("classic", {"decks": [2]}, rounds=10).iloc[0]
    assert t21.preset(row.rules_spec, jokers=2) == t21.preset("classic", decks=2, jokers=2)
