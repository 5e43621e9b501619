"""Rounds played with real cards, as a class writes them down."""

import csv
import datetime
import shutil
import subprocess
import sys
import tracemalloc
import warnings
from contextlib import nullcontext
from zipfile import ZipFile

import generators
import openpyxl
import pandas as pd
import pytest
import real_cards
from hypothesis import given

import twentyone as t21
from twentyone import charts

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CLEAN = [
    ["player", "player_cards", "dealer_cards"],
    ["Mia", "K 9", "10 7"],
    ["Mia", "A K", "9 5 7"],
    ["谢伟", "10 6 K", "10 8"],
    ["谢伟", "5 6 7", "2 10 6"],
]
FACTS = ["player_total", "dealer_total", "outcome", "payoff"]


def cells_of(log, columns):
    return log[columns].to_numpy(object, na_value=None).tolist()


def workbook(path, merged=(), **worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(path)
    return path


@pytest.fixture(params=["csv", "xlsx"])
def read(request, tmp_path):
    def read(rows, rules="classic", **options):
        path = tmp_path / f"sheet.{request.param}"
        if request.param == "xlsx":
            workbook(path, Sheet1=rows)
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        return t21.read_rounds(path, rules=rules, **options)

    return read


def saved(log, folder):
    t21.save_rounds(log, folder / "saved.csv")
    with warnings.catch_warnings(action="ignore"):
        return t21.read_rounds(folder / "saved.csv")


def test_cards_settle_everything_and_get_no_suits_that_were_not_written(read):
    log = read(CLEAN)
    assert cells_of(log, FACTS) == [[19, 17, "win", 1], [21, 21, "win", 1.5], [26, 18, "loss", -1], [18, 18, "tie", 0]]
    assert log.deck.tolist() == ["K 10 9 7", "A 9 K 5 7", "10 10 6 8 K", "5 2 6 10 7 6"]
    assert cells_of(log, ["hits", "dealer_hits"]) == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert cells_of(log, CLEAN[0]) == CLEAN[1:]


HANDS = [row[1:] for row in CLEAN[1:]]
TYPED = {
    "title": [["Results"], [], ["Class 3B", "", "29/12"], *CLEAN, [], ["Collected on Monday"]],
    "counts below": [*CLEAN, [], ["Result", "Count"], ["win", 2], ["tie", 1], ["loss", 1]],
    "plain words": [["Name", "Player's cards", "Dealer’s\nhand"], *CLEAN[1:]],
    "brackets": [["Pupil", "Cards (player)", "Dealer cards (in order)"], *CLEAN[1:]],
    "chinese": [["二十一点记录表"], ["姓名", "玩家的牌", "庄家手牌"], *CLEAN[1:]],
    "name once": [CLEAN[0], CLEAN[1], ["", *HANDS[1]], CLEAN[3], ["", *HANDS[3]]],
    "name in a row": [CLEAN[0], ["Mia"], ["", *HANDS[0]], ["", *HANDS[1]], [], ["谢伟"], ["", *HANDS[2]], CLEAN[4]],
    "name in the margin": [
        ["No.", *CLEAN[0][1:]],
        ["Mia"],
        [1, *HANDS[0]],
        [2, *HANDS[1]],
        ["谢伟"],
        *(["", *h] for h in HANDS[2:]),
    ],
    "last words": [CLEAN[0][1:], ["Name: Mia"], *HANDS[:2], ["Name:", "谢伟"], *HANDS[2:], [], ["Collected on Monday"]],
    "ditto": [CLEAN[0], CLEAN[1], ["同上", *HANDS[1]], CLEAN[3], ['"', *HANDS[3]]],
    "lists": [CLEAN[0], ["Mia", "['K', '9']", "[10, 7]"], ["Mia", "('A', 'K')", "[9 5 7]"], *CLEAN[3:]],
    "a survey": [
        ["序号", "提交答卷时间", "所用时间", "来自IP", "1、姓名", "2、玩家的牌", "3、庄家的牌"],
        *([n, f"2026/5/4 10:0{n}:00", "35秒", "10.0.0.7(北京)", *row] for n, row in enumerate(CLEAN[1:], start=1)),
    ],
    "a form": [
        ["ID", "Start time", "Email", "Name", "Your name", "Player's cards?", "Q3. Dealer's cards"],
        *([7 * n, "5/4/26 10:02", "anonymous", "Room 2" * (n % 2), *row] for n, row in enumerate(CLEAN[1:])),
    ],
    "a card to a column": [
        ["Name", "Player card 1", "Dealer card 1", "Player card 2", "Dealer 2nd card", "玩家第三张牌", "庄家牌3"],
        ["Mia", "K", 10, 9, 7],
        ["Mia", "A", 9, "K", 5, "-", 7],
        ["谢伟", 10, 10, 6, 8, "K"],
        ["谢伟", 5, 2, 6, 10, 7, 6],
    ],
    "beside the play": [
        ["", *CLEAN[0], "Class", "Seat", "Score", "Remarks"],
        *([n, *row, "3D", 12, 1 - 2 * (n % 2), "bust"] for n, row in enumerate(CLEAN[1:])),
        ["Date: 5 May"],
    ],
    "a summary beside": [
        [*CLEAN[0], "", "Wins", 2],
        [*CLEAN[1], "", "Losses", 1],
        [*CLEAN[2], "", "Win rate", "50%"],
        *CLEAN[3:],
    ],
    "signed": [["Name: Mia"], CLEAN[0][1:], *HANDS[:2], ["姓名：", "谢伟"], CLEAN[0][1:], *HANDS[2:]],
    "commas": [[cell.replace(" ", ",") for cell in row] for row in CLEAN],
    "lower case": [CLEAN[0], *([row[0], row[1].lower(), row[2].replace(" ", "，")] for row in CLEAN[1:])],
    "other signs": [CLEAN[0], ["Mia", "king+9", "10/7"], ["Mia", "AK", "9-5-7"], ["谢伟", "106k", "10、8"], CLEAN[4]],
    "numbered deals": [["Deal", *CLEAN[0]], *([1 + n % 2, *row] for n, row in enumerate(CLEAN[1:])), [3]],
    "who dealt": [[*CLEAN[0], "Dealer", "notes"], *([*row, "Tom", "ok"] for row in CLEAN[1:])],
    "two rows of headings": [
        ["Name", "Player", "", "Dealer", "", "Result"],
        ["", "cards", "total", "cards", "total", ""],
        ["Mia", "K 9", 19, "10 7", 17, "W"],
        ["Mia", "A K", 21, "9 5 7", "", "赢"],
        ["谢伟", "10 6 K", "bust", "10 8", 18, "Dealer"],
        ["谢伟", "5 6 7", "18点", "2 10 6", 18.0, "push"],
        ["Average", "", 21, "", 18.5],
    ],
}


@pytest.mark.parametrize("name", TYPED)
def test_a_sheet_as_a_class_types_it_reads_like_the_clean_one(read, name):
    pd.testing.assert_frame_equal(read(TYPED[name]), read(CLEAN))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["K 9", "10 7", 18], "player_total is 18, but .* give 19"),
        (["K 9", "10 7", "", "loss"], "outcome is 'loss', but .* give win"),
        (["K 9", "10 7", "", "yay"], "outcome is 'yay'. Write win"),
        (["A A A 7", "A A 5"], "The deck has only 4 of A"),
        (["K 9", "10 6"], "The dealer stopped too soon, on 16: .* below 17"),
        (["K 9", "10 7 2"], "The dealer drew 2 on 17"),
        (["K 9 5 2", "10 7"], "The player drew 2 on 24"),
        (["K", "10 7"], "The player has too few cards"),
        (["K 9", ""], "The dealer's hand is empty"),
        (["", "10 7"], "player_cards is empty"),
        (["", "", "", "tie"], "player_cards is empty"),
        (["K 11", "10 7"], "'11' is not a card"),
        ([datetime.datetime(2026, 10, 5), "10 7"], "player_cards is .* date or a number. Format the column as Text"),
        (["5-Oct", "10 7"], "player_cards is .* date or a number"),
        (["10月5日", "10 7"], "player_cards is .* date or a number"),
        ([5.1, "10 7"], "player_cards is '5.1'.* date or a number"),
        (["2-9", "10 7"], "player_cards is '2-9', where a dash"),
    ],
)
def test_a_slip_is_named_by_the_row_that_the_user_sees(read, row, message):
    rows = [[], ["Monday"], [], ["player cards", "dealer cards", "player total", "result"], ["K 9", "10 7"], [], row]
    with pytest.raises(ValueError, match=f"row 7: {message}"):
        read(rows)
    t21.set_language("zh")
    with pytest.warns(UserWarning, match="第 7 行：.*请"):
        assert len(read(rows, on_error="skip")) == 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Name", "Player", "Dealer", "Result"], ["Mia", 19, 17, "win"]], "cards, totals or names"),
        ([["outcome", "count"], ["win", 12], ["tie", 3], ["loss", 15]], "goodness_of_fit"),
        ([["outcome"], ["tie"], ["wim"], ["loss"]], "row 3: outcome is 'wim'"),
        ([["player_total", "dealer_total"], [19, 16]], "row 2: The dealer stopped too soon"),
        ([["player_total", "dealer_total"], [19, 40]], "row 2: dealer_total is 40"),
        ([["player_total", "dealer_total", "outcome"], [19, 20, "tie"]], "row 2: outcome is 'tie'"),
        ([["player_cards", "dealer_cards"], ["K", 9, 10, 7]], "Row 2 has '10' in column 3.*each hand in one cell"),
        ([["player_cards", "dealer_cards"], ["K 9", "10 7", 3]], "Row 2 has '3' in column 3"),
        ([["Name", "Result"], ["Mia", "W", "L", "L", "L"]], "Row 2 has 'L' in column 3"),
        ([["Name", "Result", "", "Name", "Result"], ["Mia", "W", "", "Tom", "L"]], "two columns named player"),
        ([["Name", "Result"], ["Mia", "W"], ["Mia", "L", "", "Tom", "L"]], "Row 3 has 'L' in column 5"),
        ([["Name", "Result", "Tuesday"], ["Mia", "W", "L"]], "'Tuesday' would not be read.*'player result'"),
        (
            [["user score", "dealer score", "outcome"], [23, 11, "loss"], [16, 19, "win"]],
            "'user score'.*'player total'",
        ),
        ([["player total", "dealer total", "count"], [19, 17, 1], [18, 17, 1], [20, 20, 2]], "goodness_of_fit"),
        ([["Name", "Result (dealer)"], ["Mia", "win"]], "no row near the top has the headings"),
        ([["姓名", "结果（庄家）"], ["Mia", "胜"]], "no row near the top has the headings"),
        ([["player total", "dealer total", "Result (for the house)"], [21, 21, "win"]], "would not be read"),
        ([["player cards", "dealer cards"], ["Mia"], ["K 9", "10 7"]], "row 2: .*write Name: Mia"),
        ([["player total", "dealer total"], [19, 17], ["blackjack"], [20, 19]], "row 3: player_total is 'blackjack'"),
        ([["player total", "dealer total"], [19, 17], [], ["wim"]], "row 4: "),
        ([["Name", "player cards", "dealer cards"], ["K 9"], ["", "K 9", "10 7"]], "row 2: player_cards is empty"),
        ([["Name", "Result"], ["Mia", "W"], ["Tom", "Result"], ["", "L"]], "row 3: outcome is 'Result'"),
        ([["Name", "Result"], ["Mia", "W"], ["", "", "", "Tom", "L"]], "Row 3 has 'L' in column 5"),
        ([["Result", "Marks"], ["win", "||||"], ["loss", "正"]], "'Marks' would not be read"),
        ([["Name", "Result"], ["同上", "win"]], "row 2: This row only repeats"),
        (
            [["Player card 1", "Player card 2", "Dealer card 1", "Dealer card 2", "Result"], [9, 6, "Q", "J", "win"]],
            "row 2: outcome is 'win', but .* give loss",
        ),
        ([["Player card 1", "Player card 2", "Dealer cards"], ["5 4", "K", "10 7"]], "row 2: A column for one card"),
        ([["Player card 1", "Player cards", "Dealer cards"], [5, "5 K", "10 7"]], "two columns named player_cards"),
        ([["player total", "dealer total", "result"], [20, 14, "win"]], "row 2: The dealer stopped too soon"),
        ([["player total", "dealer total", "result"], [21, 10, "win"]], "row 2: The dealer stopped too soon"),
    ],
)
def test_what_could_be_misread_is_refused(read, rows, message):
    with pytest.raises(ValueError, match=message):
        read(rows)


TALLY = [["win", 30], ["tie", 3], ["loss", 7]]
ROUNDS = ["win", "loss", "win", "tie", "win", "loss"]


@pytest.mark.parametrize("heading", ["Number", "Count of Result", "n", "Total", "人数", "Class 3B", "Mia", "No.", ""])
@pytest.mark.parametrize("counts", [(30, 3, 7), (3, 5, 7), (1, 1, 2)])
def test_a_tally_is_never_read_as_rounds(read, heading, counts):
    rows = [["Result", heading], *zip(["win", "tie", "loss"], counts, strict=True)]
    for table in rows, [row[::-1] for row in rows]:
        with pytest.raises(ValueError, match=r"goodness_of_fit|count of rounds|below no heading"):
            read(table, "face_one")


@pytest.mark.parametrize("heading", ["", "Notes", "Name", "Round", "No."])
def test_nor_is_a_summary_below_the_rounds(read, heading):
    numbered = heading in ("Round", "No.")
    rows = [["Result", heading], *([outcome, n if numbered else ""] for n, outcome in enumerate(ROUNDS, start=1))]
    summary = [["win", 3], ["tie", 1], ["loss", 2]]
    assert read([*rows, ["Result", "Number"], *summary, [], rows[1]], "face_one").outcome.tolist() == [*ROUNDS, "win"]
    for gap in [], [[]]:
        with pytest.raises(ValueError, match=rf"[Rr]ow {8 + len(gap)}\b|column 'No.'"):
            read([*rows, *gap, *summary], "face_one")


def test_numbered_rounds_are_no_tally(read):
    for rows in [[1, "W"], [2, "L"]], [[1, "W"], [2, "L"], [3, "T"]], list(enumerate(ROUNDS, start=1)):
        assert len(read([["Number", "Result"], *rows], "face_one")) == len(rows)


def test_a_lone_bust_is_a_round_and_no_pupil(read):
    log = read([["player total", "dealer total"], [19, 17], ["Bust!", ""], [20, 19]])
    assert cells_of(log, ["outcome", "player"]) == [["win", ""], ["loss", ""], ["win", ""]]


def test_a_total_of_21_against_a_dealer_who_left_off_is_a_natural(read, tmp_path):
    log = read([["player total", "dealer total", "result"], [21, 14, "win"], [21, 14], [21, 6]])
    assert cells_of(log, FACTS) == cells_of(read([CLEAN[0], ["", "A Q", "10 4"]]), FACTS) * 3
    pd.testing.assert_frame_equal(saved(log, tmp_path), log)


def test_rules_are_asked_for_and_a_sheets_own_come_first(read):
    with pytest.raises(ValueError, match="rules='face_one'"):
        read(CLEAN, rules=None)
    rows = [["rules", "player_total", "dealer_total"], ["", 20, 19], ["sette_e_mezzo", "7", "5½"], ["", 6.5, "6 1/2"]]
    assert cells_of(read(rows), ["rules", "dealer_total", "payoff"]) == [
        ["classic", 19, 1],
        ["sette_e_mezzo", 5.5, 1],
        ["sette_e_mezzo", 6.5, -1],
    ]


def test_totals_and_outcomes_settle_what_they_can(read, tmp_path):
    rows = [["玩家点数", "庄家点数"], [19, 17], [21, 20], [21, 21], [24, ""], [25, 12], ["爆", 18], [12, "bust"]]
    with pytest.warns(UserWarning, match=r"does not settle.*\n.*row 3\n.*row 4\nWrite down both"):
        log = read(rows)
    assert cells_of(log, FACTS) == [
        [19, 17, "win", 1],
        [21, 20, "win", None],  # a natural pays more
        [21, 21, None, None],
        [24, None, "loss", -1],
        [25, None, "loss", -1],
        [None, 18, "loss", -1],
        [12, None, "win", 1],
    ]
    assert log[["player_cards", "dealer_cards", "hits"]].isna().all(axis=None)
    pd.testing.assert_frame_equal(saved(log, tmp_path), log)
    assert read([["Results"], ["No.", "Result"], [1, "W"], [2, "平"]], "face_one").payoff.tolist() == [1, 0]
    with pytest.warns(UserWarning, match="does not settle"):
        assert cells_of(read([["outcome"], ["win"], ["loss"]]), ["payoff"]) == [[None], [-1]]


@pytest.mark.parametrize("dealer", ["7 5", "7", "7 ?", "7 2 3"])
def test_a_dealer_need_not_draw_against_a_bust_and_the_players_choices_still_count(read, tmp_path, dealer):
    log = read([*CLEAN, ["Tom", "10 8 K", dealer]])
    assert cells_of(log, [*FACTS, "dealer_cards", "dealer_hits"])[4] == [28, None, "loss", -1, None, None]
    pd.testing.assert_frame_equal(saved(log, tmp_path), log)
    assert t21.review(log).equals(t21.review(read([*CLEAN, ["Tom", "10 8 K", "7 10"]])))
    assert t21.review(log).mistakes[2] < -0.5


def test_nor_against_a_natural_but_a_dealer_who_goes_first_has_no_such_excuse(read):
    assert cells_of(read([CLEAN[0], ["Mia", "A K", "9 5"]]), FACTS) == [[21, None, "win", 1.5]]
    with pytest.raises(ValueError, match="stopped too soon"):
        read([CLEAN[0], ["Mia", "10 9 8", "9 5"]], "face_one")


def test_a_total_that_may_be_a_special_hand_is_settled_by_the_outcome(read):
    log = read([["player total", "dealer total", "result"], [22, "", "loss"], [22, "", "win"]], "ochko")
    assert log.payoff.tolist() == [-1, 1]


def test_where_the_outcome_needs_the_dealers_hand_nothing_is_answered_from_the_other_rounds(read, tmp_path):
    rows = [
        [*CLEAN[0], "result"],
        ["Mia", "K 2 3", "10 4 2", "win"],
        ["Tom", "K 5 4", "10 2 A", "loss"],
        ["", "K 2 4", "9 4 3"],
    ]
    with pytest.warns(UserWarning, match=r"dealer must play on.*\n.*row 3$"):
        log = read(rows, "joker")
    assert cells_of(log, FACTS)[1] == [22, None, None, None]
    pd.testing.assert_frame_equal(saved(log, tmp_path), log)
    with pytest.warns(UserWarning, match="dealer must play on .* 1 of 3 rounds"):
        table, pooled = t21.review(log), t21.review(log, pooled=True)
    assert cells_of(table, ["rounds", "edge"]) == [[1, 1], [2, None]] and table.mistakes.notna().all()
    assert pooled[["edge", "edge_low", "luck"]].isna().all(axis=None)
    assert "?" in [text.get_text() for text in charts.review(table).figure.findobj(lambda a: hasattr(a, "get_text"))]
    for measure in "edge", "win", "dealer_bust":
        with pytest.raises(ValueError, match=r"1 of 3 rounds .* given='player_bust'"):
            charts.convergence(log, measure=measure)
    assert charts.convergence(log, measure="player_bust").lines[0].get_ydata()[-1] == pytest.approx(1 / 3)
    ours, _, theirs, _ = charts.totals(log).containers
    assert [sum(bar.get_height() for bar in bars) for bars in (ours, theirs)] == pytest.approx([2 / 3, 1])


def test_each_row_is_its_own_deal_through_saving_and_joining(read, tmp_path):
    log = read([CLEAN[0], *CLEAN[1:] * 10])
    joined = pd.concat([log, read([CLEAN[0], *CLEAN[:0:-1] * 10])])
    assert joined.deal.nunique() == 80
    for rounds in log, saved(log, tmp_path), joined:
        table = t21.review(rounds, pooled=True)
        assert table.equals(t21.review(rounds.assign(deal=range(1, len(rounds) + 1)), pooled=True))
    assert table.edge_low[0] > 0 > t21.review(joined.drop(columns="deal"), pooled=True).edge_low[0]


def test_totals_give_the_edge_and_say_what_mistakes_would_need(read):
    log = read([["player_total", "dealer_total"], [19, 17], [22, 16], [20, 22]], "face_one")
    with pytest.warns(UserWarning, match="They need player_cards and dealer_cards"):
        table = t21.review(log)
    assert cells_of(table, ["edge", "best", "mistakes"]) == [pytest.approx([1 / 3, t21.solve("face_one").edge, None])]
    assert not any(bar.get_width() for bar in charts.review(table).patches)
    assert len(charts.review(pd.concat([table, *[table.assign(edge=float("nan"))] * 30])).lines[0].get_xdata()) == 1
    with pytest.raises(ValueError, match="needs both sides' cards"):
        charts.totals(read([["outcome"], ["win"]], "face_one"))


@pytest.mark.long
@given(generators.rules(targets=(5, 12)), generators.fixed_strategies)
def test_any_part_of_a_recorded_log_gives_back_only_what_is_true(tmp_path, rules, strategy):
    log, path = t21.record(rules, strategy, rounds=6, rng=1), tmp_path / "sheet.csv"
    log = log[(log.player_cards != "") & (log.dealer_cards != "")]
    every = [*FACTS, "player_cards", "dealer_cards", "hits", "dealer_hits"]
    for columns in ["player_cards", "dealer_cards"], FACTS[:2], ["outcome"], ["player_cards", "dealer_total"]:
        log[columns].to_csv(path, index=False)
        with warnings.catch_warnings(action="ignore"):
            back = t21.read_rounds(path, rules=rules)
        for found, right in zip(cells_of(back, every), cells_of(log, every), strict=True):
            assert all(one in (None, other) for one, other in zip(found, right, strict=True))
        assert cells_of(back, columns) == cells_of(log, columns)
        assert "dealer_cards" not in columns or cells_of(back, [*every, "deck"]) == cells_of(log, [*every, "deck"])
        pd.testing.assert_frame_equal(saved(back, tmp_path) if len(back) else back, back)


def test_a_workbook_has_worksheets_merged_cells_and_formulas(tmp_path):
    rows = [[*CLEAN[0], "player_total"], [*CLEAN[1], "=10+9"], ["", *HANDS[1]]]
    path = workbook(tmp_path / "class.xlsx", ["A2:A3"], one=rows, notes=[["Hi"]], two=[CLEAN[0], CLEAN[3], ["", "K"]])
    with pytest.raises(ValueError, match=r"class\.xlsx, worksheet 'two', row 3: "):
        t21.read_rounds(path, rules="classic")
    with pytest.warns(UserWarning, match="worksheet 'notes'|worksheet 'two', row 3") as caught:
        assert t21.read_rounds(path, rules="classic", on_error="skip").player.tolist() == ["Mia", "Mia", "谢伟"]
    assert len(caught) == 2


def changed(path, change):
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)
    return path


def test_hidden_worksheets_and_a_pivot_are_named_and_not_read(tmp_path):
    def hide(book):
        book["2025"].sheet_state, book["2024"].sheet_state = "hidden", "veryHidden"

    sheets = {"now": CLEAN[:3], "2025": CLEAN, "2024": CLEAN, "pivot": [["Result", "Number"], *TALLY]}
    with pytest.warns(UserWarning) as caught:
        assert len(t21.read_rounds(changed(workbook(tmp_path / "a.xlsx", **sheets), hide), rules="classic")) == 2
    hidden, other = (str(each.message) for each in caught)
    assert "hidden" in hidden and "'2025'" in hidden and "'2024'" in hidden and "'pivot'" in other


@pytest.mark.long
@pytest.mark.parametrize("columns", [["player_cards", "dealer_cards"], ["player_total", "dealer_total"], ["outcome"]])
@pytest.mark.parametrize(("own_names", "pooled_names"), [(True, True), (False, True), (True, False), (False, False)])
def test_a_worksheet_for_each_pupil_and_one_with_all_count_once(tmp_path, columns, own_names, pooled_names):
    def sheet(rounds, names):
        table = rounds[["player"] * names + columns]
        return [["Round", *table], *([n, *row] for n, row in enumerate(table.to_numpy().tolist(), start=1))]

    logs = {name: t21.record("face_one", rounds=4, rng=seed).assign(player=name) for seed, name in enumerate("XYZ")}
    pooled = pd.concat(logs.values()).sort_values("outcome")
    own = {name: sheet(log, own_names) for name, log in logs.items()}
    with pytest.warns(UserWarning, match="count once") as caught:
        log = t21.read_rounds(workbook(tmp_path / "a.xlsx", **own, All=sheet(pooled, pooled_names)), rules="face_one")
    kept = ["player"] * (own_names or pooled_names) + columns
    assert sorted(cells_of(log, kept)) == sorted(cells_of(pooled, kept)) and len(caught) == 1


def test_worksheets_that_happen_to_be_alike_each_count(tmp_path):
    sheets = {name: [["Result"], *name] for name in ["WLWLT", "WL", "LW"]}
    assert len(t21.read_rounds(workbook(tmp_path / "a.xlsx", **sheets), rules="face_one")) == 9


def test_a_row_of_formulas_with_no_saved_values_is_a_fault(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[["player total", "dealer total"], [19, 17], ["=10+9", "=B2+1"]])
    with pytest.raises(ValueError, match="row 3: player_total is a formula with no saved value"):
        t21.read_rounds(path, rules="classic")


def test_a_merged_cell_holds_for_each_row_that_has_something_of_its_own(tmp_path):
    rows = [["Name", "Result"], [], ["Mia", "win"], ["Tom"], ["Li"]]
    path = workbook(tmp_path / "a.xlsx", ["A1:A2", "B1:B2", "B3:B5"], one=rows)
    assert t21.read_rounds(path, rules="face_one").outcome.tolist() == ["win"] * 3
    with pytest.raises(ValueError, match=r"(?s)row 3: .*merged.*row 4: "):
        t21.read_rounds(workbook(path, ["A2:A4"], one=[["Result"], ["win"]]), rules="face_one")


@pytest.mark.parametrize("text", [" ", "see over"])
def test_a_far_cell_takes_little_memory(tmp_path, text):
    path = changed(workbook(tmp_path / "a.xlsx", one=CLEAN), lambda book: book["one"].cell(5000, 16_384, text))
    tracemalloc.start()
    try:
        assert len(t21.read_rounds(path, rules="classic")) == 4
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_a_workbook_that_openpyxl_cannot_follow_is_to_be_saved_as_csv(tmp_path):
    (tmp_path / "class").mkdir()
    with ZipFile(workbook(tmp_path / "a.xlsx", one=CLEAN)) as good, ZipFile(tmp_path / "class/a.xlsx", "w") as odd:
        for name in good.namelist():
            odd.writestr(name, good.read(name).replace(b"</fills>", b"<fill/></fills>"))
    for path in tmp_path / "class", tmp_path / "class/a.xlsx":
        with pytest.raises(ValueError, match="save each worksheet of rounds as CSV"):
            t21.read_rounds(path, rules="classic")


@pytest.mark.parametrize("blank", real_cards.SHEETS, ids=["en", "zh"])
def test_the_blank_workbook_keeps_cards_as_text_and_reads_once_it_is_filled_in(tmp_path, blank):
    def fill_in(book):
        assert [list(filter(None, row)) for row in book.active.values] == real_cards.SHEETS[blank]
        assert {book.active.column_dimensions[column].number_format for column in "CD"} == {"@"}
        for row in ["Mia", 1, "10/5", "10 7", "bust?"], ["Tom", 1, "K 9", "10 7"], [None, 2, "K 9", "10 9"]:
            book.active.append(row)

    assert t21.read_rounds(blank, rules="classic").empty
    log = t21.read_rounds(changed(shutil.copy(blank, tmp_path), fill_in), rules="classic")
    assert cells_of(log, ["player", "payoff"]) == [["Mia", -1], ["Tom", 1], ["Tom", 0]] and log.deal.nunique() == 2


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_that_libreoffice_saved_reads_the_same(tmp_path):
    def more(book):
        book["old"].sheet_state = "hidden"
        book["one"].merge_cells("A2:A3")

    rows = [[*CLEAN[0], "player total"], [*CLEAN[1], "=10+9"], [*CLEAN[2], '=""'], *CLEAN[3:], ['=""'] * 4]
    paths = [workbook(tmp_path / f"{number}.xlsx", one=sheet) for number, sheet in enumerate(TYPED.values())]
    paths.append(changed(workbook(tmp_path / "more.xlsx", one=rows, old=CLEAN[:2]), more))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--convert-to", "xlsx", "--outdir", tmp_path / "saved", *paths], check=True)
    clean = t21.read_rounds(workbook(tmp_path / "clean.xlsx", one=CLEAN), rules="classic")
    for path in paths:
        with pytest.warns(UserWarning, match="hidden") if path.stem == "more" else nullcontext():
            pd.testing.assert_frame_equal(t21.read_rounds(tmp_path / "saved" / path.name, rules="classic"), clean)


def test_a_folder_of_sheets_counts_copies_once_and_alike_rounds_each_time(tmp_path):
    for name, rows in {"a": "WLW", "b": "WL", "b (1)": "WL"}.items():
        workbook(tmp_path / f"{name}.xlsx", one=[["name", "result"], *(["Mia", row] for row in rows)])
    for name in "cd":
        workbook(tmp_path / f"{name}.xlsx", one=[["result"], ["T"]])
    (tmp_path / "~$a.xlsx").write_bytes(b"\x03Mia")
    with pytest.warns(UserWarning) as caught:
        log = t21.read_rounds(tmp_path, rules="face_one")
    assert len(log) == log.deal.nunique() == 7 and "b (1).xlsx" in str(caught[0].message)


def test_a_classs_sheet_is_never_written_over(tmp_path):
    path, text = tmp_path / "sheet.csv", "player_cards,dealer_cards\nK 9,10 7"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(FileExistsError, match="left alone"):
        t21.save_rounds(t21.read_rounds(path, rules="classic"), path)
    assert path.read_text(encoding="utf-8") == text


def test_a_stray_quotation_mark_does_not_swallow_rounds(tmp_path):
    (tmp_path / "a.csv").write_text('name,result\nMia,W\n"Tom,L\nTom,L\nTom,W\n', encoding="utf-8")
    with pytest.raises(ValueError, match=r"Row 3 .*quotation mark"):
        t21.read_rounds(tmp_path / "a.csv", rules="face_one")


def test_without_openpyxl_the_cure_is_named(tmp_path, monkeypatch):
    path = workbook(tmp_path / "class.xlsx", one=CLEAN)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    for given_path in path, tmp_path:
        with pytest.raises(ValueError, match="pip install openpyxl"):
            t21.read_rounds(given_path, rules="classic")


@pytest.mark.parametrize(
    "text",
    [
        "Mia,K 9,10 7\nname,player cards,dealer cards\nTom,10 9,10 8",
        "Mia,19,17\nname,player total,dealer total\nTom,19,18",
        "Mia,win\nname,result\nTom,loss",
    ],
)
def test_a_round_that_sorting_has_put_above_the_headings_is_not_dropped(text, tmp_path):
    (tmp_path / "sorted.csv").write_text(f"Class,7\n{text}\n", encoding="utf-8")
    with pytest.raises(ValueError, match="Row 2 looks like a round"):
        t21.read_rounds(tmp_path / "sorted.csv", rules="classic")
