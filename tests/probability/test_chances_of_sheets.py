"""Questions about rounds played with real cards, of which some facts were never written down."""

import pandas as pd
import pytest

import twentyone as t21

pytestmark = pytest.mark.filterwarnings("ignore:What is written does not settle")

# In the second and third rounds the player is bust and the dealer leaves off. In the fourth, the dealer had 20 at once.
LEFT_OFF = "player_cards,dealer_cards\nK 9,10 7\nK 5 9,6\nK 6 8,6 5\nQ 4 J,10 K\n10 8,10 6 9\n10 8,10 6 9\n"
TOTALS = "player_total,dealer_total\n20,22\n23,\n18,19\n"
OUTCOMES = "outcome\nwin\nloss\nloss\ntie\n"


@pytest.fixture
def read(tmp_path):
    def read(text, rules="classic"):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        return t21.read_rounds(tmp_path / "sheet.csv", rules=rules)

    return read


def counts(log, of, given=None):
    table = t21.chances(log, of, given=given)
    return table[[*table.columns[: list(table).index("chance")], "count"]].to_numpy(object).tolist()


@pytest.mark.parametrize("fact", ["dealer_total", "dealer_bust", "dealer_count"])
def test_facts_that_are_not_missing_by_chance_are_refused(read, fact):
    log = read(LEFT_OFF)
    for ask in [
        lambda: t21.chances(log, fact),
        lambda: t21.chances(log, "outcome", given=fact),
        lambda: t21.chances(log, [fact, "player_bust"]),
        lambda: t21.goodness_of_fit(log, fact),
    ]:
        with pytest.raises(ValueError, match=f'2 of the 6 rounds do not tell {fact}.*by chance.*given="player_bust"'):
            ask()


def test_given_player_bust_leaves_out_even_a_bust_whose_dealer_is_known(read):
    log = read(LEFT_OFF)
    assert counts(log, "dealer_total", "player_bust") == [[False, 17, 1], [False, 25, 2]]
    assert t21.chances(log, "dealer_total", given="player_bust")["given_chance"].tolist() == [0.5, 0.5]
    assert counts(read(TOTALS), "dealer_bust", "player_bust") == [[False, False, 1], [False, True, 1]]


def test_what_an_unfinished_dealer_showed_is_known(read):
    assert counts(read(LEFT_OFF), "player_bust", "dealer_up") == [[6, True, 2], [10, False, 3], [10, True, 1]]
    assert counts(read(LEFT_OFF), "outcome") == [["loss", 3], ["win", 3]]
    with pytest.raises(ValueError, match="dealer_up, because the dealer did not play on"):
        t21.chances(read(f"{LEFT_OFF}K Q J,\n"), "dealer_up")


def test_an_outcome_that_needs_the_unfinished_hand_is_refused(read):
    with pytest.warns(UserWarning, match="play on"):
        log = read(TOTALS, "joker")
    with pytest.raises(ValueError, match=r'outcome.*given="player_bust"'):
        t21.chances(log, "outcome")


def test_a_dealer_who_left_off_after_a_natural_is_refused_even_given_player_bust(read):
    with pytest.raises(ValueError, match=r"3 of the 7 rounds.*Play every hand to its end"):
        t21.chances(read(f"{LEFT_OFF}A K,5\n"), "dealer_total", given="player_bust")


@pytest.mark.parametrize(
    ("text", "fact", "columns"),
    [
        (OUTCOMES, "dealer_bust", "player_total, dealer_total"),
        (OUTCOMES, "payoff", "player_cards, dealer_cards"),  # a win may have been a natural
        (TOTALS, "player_count", "player_cards, dealer_cards"),
        (TOTALS, "dealer_up", "player_cards, dealer_cards"),
    ],
)
def test_a_sheet_that_cannot_answer_is_told_the_columns(read, text, fact, columns):
    with pytest.raises(ValueError, match=f"do not tell {fact}.*{columns}"):
        t21.chances(read(text), fact)


def test_sheets_of_two_kinds_answer_what_both_can(read):
    log = pd.concat([read(LEFT_OFF), read(OUTCOMES)])
    assert counts(log, "outcome") == [["loss", 5], ["tie", 1], ["win", 4]]
    with pytest.raises(ValueError, match="4 of the 10 rounds do not tell player_total"):
        t21.chances(log, "player_total")


def test_each_row_is_its_own_deal(read):
    log = read("player_cards,dealer_cards\n" + "K 9,10 7\n" * 10)
    assert t21.chances(log, "outcome")["chance_low"].item() == pytest.approx(1 - 0.2775, abs=1e-4)
    assert t21.goodness_of_fit(log, "dealer_total").rounds == 10


def test_a_total_that_is_written_as_bust_still_says_so(read, tmp_path):
    log = read("player_total,dealer_total\n18,20\nbust,\n20,爆\n19,19\n")
    t21.save_rounds(log, tmp_path / "saved.csv")
    for each in (log, t21.read_rounds(tmp_path / "saved.csv")):
        assert counts(each, "player_bust") == [[False, 3], [True, 1]]
        assert counts(each, "dealer_bust", "player_bust") == [[False, False, 2], [False, True, 1]]
        with pytest.raises(ValueError, match="do not tell dealer_total"):
            t21.chances(each, "dealer_total", given="player_bust")


@pytest.mark.parametrize("between", [",", ", ", "、", "\t", "  ", "\u3000"])
def test_every_card_counts_in_a_hand_that_was_retyped_in_the_table(read, between):
    log = read(LEFT_OFF)
    log["player_cards"] = log["player_cards"].str.lower().str.replace(" ", between)
    assert counts(log, "player_count") == [[2, 3], [3, 3]]


@pytest.mark.parametrize("space", ["\t", "\xa0", "\u3000", " \x1e "])
def test_any_space_may_stand_beside_an_unseen_card(read, space):
    sheet = "deck,hits\nK 6 5{}? 9,1\nK 10 9 7,0\n"
    pd.testing.assert_frame_equal(read(sheet.format(space)), read(sheet.format(" ")))
