"""Rounds share a deal only on evidence, so that intervals and tests of fit are honest both ways."""

import numpy as np
import pandas as pd
import pytest

import twentyone as t21
from twentyone.roundlog.deals import deal_numbers
from twentyone.roundlog.rows import REQUIRED

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CARDS = ["player_cards", "dealer_cards"]


@pytest.fixture
def read(tmp_path):
    def read(sheet, **options):
        sheet.to_csv(tmp_path / "sheet.csv", index=False)
        return t21.read_rounds(tmp_path / "sheet.csv", rules="sutton_barto", **options)

    return read


def one_table(seed, pupils=5, deals=30):
    """Each pupil has cards of their own, against one dealer's hand. The deck is endless, so any hands go together."""
    log = t21.record("sutton_barto", t21.stand_at(12), rounds=pupils * deals, rng=seed)
    dealer = log[["dealer_cards", "dealer_total"]].head(deals).loc[np.arange(deals).repeat(pupils)]
    rounds = dealer.reset_index(drop=True).assign(player_cards=log.player_cards, player_total=log.player_total)
    return rounds.assign(round=1 + rounds.index // pupils, player=[f"pupil {seed} {n}" for n in range(pupils)] * deals)


@pytest.mark.parametrize("heading", ["round", "deal", "Game"])
def test_pupils_against_one_dealers_hand_share_a_deal(read, tmp_path, heading):
    table = one_table(1)
    for sheet in table, table.sort_values("player", kind="stable"):
        log = read(sheet[["round", "player", *CARDS]].rename(columns={"round": heading}))
        assert deal_numbers(log).tolist() == (sheet["round"] - 1).tolist()
    t21.save_rounds(log, tmp_path / "saved.csv")
    assert deal_numbers(t21.read_rounds(tmp_path / "saved.csv")).tolist() == deal_numbers(log).tolist()


def test_totals_show_it_too_and_tables_may_follow_one_another(read):
    with pytest.warns(UserWarning, match="does not settle"):
        log = read(pd.concat([one_table(1), one_table(2)])[["round", "player_total", "dealer_total"]])
    assert deal_numbers(log).tolist() == np.arange(60).repeat(5).tolist()


@pytest.mark.long
def test_fair_classes_at_one_table_are_rejected_as_seldom_as_the_test_says(read):
    logs = (read(one_table(seed)[["round", *CARDS]]) for seed in range(60))
    assert sum(t21.goodness_of_fit(log, "dealer_total", rng=1).p_value < 0.05 for log in logs) <= 0.06 * 60


@pytest.mark.parametrize("heading", ["round", "deal"])
def test_pairs_who_each_count_from_1_share_nothing(read, heading):
    pairs = pd.concat(t21.record("sutton_barto", rounds=30, rng=seed) for seed in range(5))
    for sheet in pairs, pairs.sort_values("round"):
        assert read(sheet[["round", *CARDS]].rename(columns={"round": heading})).deal.nunique() == 150


def test_with_outcomes_alone_a_deals_number_is_evidence_and_a_rounds_is_not(read):
    sheet = pd.DataFrame({"round": [1, 1, 2, 2], "outcome": ["win", "loss", "loss", "loss"]})
    assert [read(each).deal.nunique() for each in (sheet, sheet.rename(columns={"round": "deal"}))] == [4, 2]


def test_one_slip_in_the_dealers_hand_does_not_part_the_deals_in_silence(read):
    sheet = one_table(1)[["round", *CARDS]]
    sheet.loc[6, "dealer_cards"] = "2 2 2 2 K"
    with pytest.raises(ValueError, match=r"row 8: Row 11 has the same number"):
        read(sheet)


@pytest.mark.long
@pytest.mark.parametrize("kept", [[], ["round"]], ids=["six columns", "rounded seed"])
@pytest.mark.parametrize("rules", ["ten_and_a_half", "ochko", "face_one"])
def test_rounds_that_begin_alike_by_chance_are_separate(rules, kept):
    for seed in range(20):
        log = t21.record(rules, rounds=3000, rng=seed)[[*REQUIRED, *kept]]
        assert deal_numbers(log).tolist() == list(range(3000))


@pytest.mark.long
@pytest.mark.parametrize("kept", [[], ["round"]], ids=["six columns", "rounded seed"])
@pytest.mark.parametrize(("rules", "lowest"), [("ten_and_a_half", 3), ("classic", 12), ("face_one", 12)])
def test_eight_strategies_on_ten_deals_are_ten_deals_when_the_seed_is_lost(rules, lowest, kept):
    for seed in range(5):
        log = pd.concat(t21.record(rules, t21.stand_at(lowest + n), rounds=10, rng=seed) for n in range(8))
        assert deal_numbers(log[[*REQUIRED, *kept]]).tolist() == list(range(10)) * 8
        assert deal_numbers(log.assign(seed=[seed] * 30 + [None] * 50)).tolist() == list(range(10)) * 8


def test_one_round_from_each_deal_is_a_fair_sample_even_where_many_decks_match_by_chance():
    log = pd.concat(t21.record("ten_and_a_half", t21.stand_at(total), rounds=3000, rng=1) for total in (5, 8))
    fit = t21.goodness_of_fit(log[list(REQUIRED)], "dealer_count", strategy=t21.stand_at(5), rng=1)
    assert 1500 < fit.rounds <= 3000 and fit.p_value > 0.05
