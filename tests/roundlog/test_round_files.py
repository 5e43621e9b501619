"""Round logs on their way through spreadsheets and email."""

import csv
import io
import re
import warnings

import generators
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from panel_player import Player

import twentyone as t21
from twentyone.roundlog import layout
from twentyone.roundlog.rows import row_of
from twentyone.roundlog.writing import LogFile, to_csv

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CLEAN = """\
rules,deck,hits,player_total,dealer_total,outcome,payoff,seed,round,player,session,coach
classic,AH 7H KS 7S 7D,0,21,21,win,1.5,12345,1,谢伟,s1,False
"{preset = ""joker"", jokers = 4}",KH 2H QH 3H JH 4H 9H,0,36,18,loss,-1.0,12345,2,谢伟,s1,True
face_one,8H 7S 10D 5C,2,15,15,tie,0.0,12345,1000,谢伟,s1,False
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def changed(change):
    return [[change(cell) for cell in row] for row in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(*contents, **options):
        for number, data in enumerate(contents):
            (tmp_path / f"作业 {number}.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return t21.read_rounds([tmp_path / f"作业 {number}.csv" for number in range(len(contents))], **options)

    return read


def test_the_first_format_opens_whole_and_is_written_back_as_it_was(read):
    log = read(CLEAN)
    assert log.player_cards.tolist() == ["AH KS", "KH QH JH", "10D 5C"]
    assert log.dealer_cards.tolist() == ["7H 7S 7D", "2H 3H 4H 9H", "8H 7S"]
    log = log[ROWS[0]]
    assert log.iloc[0].tolist() == ["classic", "AH 7H KS 7S 7D", 0, 21, 21, "win", 1.5, 12345, 1, "谢伟", "s1", False]
    assert to_csv(log) == written(ROWS).encode("utf-8-sig")


VARIANTS = {
    **{name: CLEAN.encode(name) for name in ["utf-8-sig", "utf-16", "utf-32"]},
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": written(changed(lambda cell: re.sub(r"(\d)\.(\d)", r"\1,\2", cell)), delimiter=";"),
    "unicode text": written(ROWS, delimiter="\t").encode("utf-16"),
    "sep line": "sep=;\n" + written(ROWS, delimiter=";"),
    "title": "Table 1\n第三周, 作业,,,\n\n" + CLEAN,
    "sum below": CLEAN + ",,,\nTotal,,2,,,,0.5\n",
    "upper case": CLEAN.upper().replace("S1", "s1"),
    "headings": CLEAN.replace("player_total", "Player Total").replace("outcome", " Outcome "),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "reordered": written(row[::-1] for row in ROWS),
    "extra columns": written([f"x{n}", *row, "a note\nof two lines", ""] for n, row in enumerate(ROWS)),
    "decimals": written(changed(lambda cell: cell + ".0" if cell.isdigit() else cell)),
    "thousands": written(changed(lambda cell: f"{int(cell):,}" if cell.isdigit() else cell)),
    "padded": written(changed(lambda cell: f" {cell}\u00a0")),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "joined": written(ROWS[:2]) + "\ufeff" + written(row[::-1] for row in [ROWS[0], *ROWS[2:]]),
    "chinese values": CLEAN.replace("win", "胜").replace("False", "否").replace("-1.0", "−1"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, name):
    pd.testing.assert_frame_equal(read(VARIANTS[name]), read(CLEAN))


def named(name, session="s1"):
    return CLEAN.replace("谢伟", name).replace("s1", session)


@pytest.mark.parametrize("name", ["José", "Müller", "Иван", "Ζωή", "Şükrü", "谢伟", "刘䶮"])
def test_unicode_is_read_without_a_word(read, name):
    assert read(named(name)).player[0] == name


def test_files_that_are_not_unicode_get_one_warning_that_shows_how_they_were_read(read):
    names = {"王sir": "gbk", "李喆": "gbk", "A组": "gbk", "小明": "utf-8", "José": "cp1252"}
    with pytest.warns(UserWarning, match="encoding=") as caught:
        log = read(*(named(name, name).encode(encoding) for name, encoding in names.items()))
    assert log.player.unique().tolist() == list(names)
    [warning] = caught
    assert warning.filename == __file__
    assert re.findall(r"作业 (\d)\.csv, read as (\w+): '(.*)'", str(warning.message)) == [
        ("0", "gb18030", "王sir"),
        ("1", "gb18030", "李喆"),
        ("2", "gb18030", "A组"),
        ("4", "cp1252", "José"),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Luís 1ºB", "Windows-1252"), ("谢英", "GBK"), ("Иван", "cp1251"), ("Tom", "UTF-16-LE")]
)
def test_an_encoding_can_be_named_and_leaves_the_kits_own_files_alone(read, name, encoding):
    log = read(named(name).encode(encoding), named("王玥", "s2").encode("utf-8-sig"), encoding=encoding)
    assert log.player.unique().tolist() == [name, "王玥"]


def test_a_wrong_encoding_is_not_passed_over(read):
    with pytest.warns(UserWarning, match="read as gb18030: '王玥'"):
        read(named("王玥").encode("gbk"), encoding="utf-8")
    with pytest.raises(ValueError, match="encoding='utf-16-le'"):
        read(CLEAN.encode("utf-16-le"))
    for encoding in ("notepad", "hex", 8):
        with pytest.raises(ValueError, match=r"There is no encoding.*'gbk'"):
            read(CLEAN, encoding=encoding)


@pytest.mark.long
@given(
    st.sampled_from(
        ["=1+1", "<b>", "@SUM(A1)", "-1", "+86", "'=x", "'tis", "007", "1-2", "20230101001234", "NA", "TRUE"]
    )
    | st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("'=\",;\t\n|"), max_size=9).map(
        str.strip
    )
)
def test_a_name_stays_text_and_comes_back_as_typed(read, name):
    data = to_csv(read(CLEAN).assign(player=name))
    assert not name_in(data).startswith(("=", "+", "-", "@", "0"))
    assert read(data).player.tolist() == [name] * 3


def name_in(data):
    return next(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))["player"]


@pytest.mark.parametrize("name", ["Li;=1+1;", 'Li;"=1+1";', "Li\t@A1", "Li\n+1;", "a,=1", "Li; -1;'=2", "=1;=2|=3"])
def test_no_name_holds_a_formula_whichever_sign_a_spreadsheet_splits_on(read, name):
    data = to_csv(read(CLEAN).head(1).assign(player=name))
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]
    assert read(data).player[0] == name


def test_a_name_like_a_date_or_a_price_is_marked_as_text_and_no_other_is(read):
    marked = ["3月5日", "2026年3月", "三月五日", "3时5分", "下午3:05", "May 2", "5-Mar", "9 am", "$5", "(5)", "３／５"]
    others = ["May", "Jan", "3班", "3班5号", "E5", "Mia 2", "Marco 5", "17", "三月", "Lund, Mia", "Anne-Marie"]
    log = read(CLEAN).head(1)
    for name in marked + others:
        data = to_csv(log.assign(player=name))
        assert (name_in(data), read(data).player[0]) == ("'" * (name in marked) + name, name)


@pytest.mark.long
@given(generators.rules(most_shown=1), st.sampled_from([",", ";"]))
def test_a_log_of_any_rules_comes_back_from_its_file_and_from_a_spreadsheet_with_decimal_commas(read, rules, delimiter):
    log = t21.record(rules, t21.copy_dealer, rounds=8, rng=1)
    rows = list(csv.reader(io.StringIO(to_csv(log).decode("utf-8-sig"))))
    if delimiter == ";":
        rows = [[row[0], *(cell.replace(".", ",") for cell in row[1:])] for row in rows]
    back = read(written(rows, delimiter=delimiter))
    pd.testing.assert_frame_equal(back[log.columns].astype({"seed": "int64", "round": "int64"}), log)
    assert t21.Game(back.rules[0]).rules == rules


HALVES = """\
rules,deck,hits,player_total,dealer_total,outcome,payoff
ten_and_a_half,10H 7S KD,1,10.5,7,win,2.0
ten_and_a_half,QH 10S,0,0.5,10,loss,-1.0
ten_and_a_half,9H KS 10D,0,9,10.5,loss,-2.0
"""


def test_a_half_is_read_as_it_is_written_or_shown_and_whole_totals_stay_whole(read):
    log = read(HALVES)
    assert (log.player_total.tolist(), log.payoff.tolist()) == ([10.5, 0.5, 9], [2, -1, -2])
    assert to_csv(log.iloc[:, :7]) == HALVES.replace("\n", "\r\n").encode("utf-8-sig")
    for half in ("½", " 1/2", ".50"):
        assert read(HALVES.replace(".5", half)).equals(log)
    assert read(CLEAN).player_total.dtype == "int64"
    with pytest.raises(ValueError, match=r"row 2: player_total is 11, but .* give 10\.5"):
        read(HALVES.replace("10.5", "11", 1))


@pytest.mark.parametrize(
    "name", ["Big ONE", "五小（大），【Ａ】", 'a "b", ‘c’', "x;=1+1;", "win\\outcome", "name = 'X'"]
)
def test_a_specials_name_comes_back_from_a_log(read, name):
    rules = t21.Rules(specials=[{"name": name, "cards": 2, "pays": 10, "costs": 4 / 3}])
    log = read(to_csv(t21.record(rules, t21.stand_at(12), rounds=30, rng=1)))
    assert t21.Game(log.rules[0]).rules == rules and {10, -4 / 3} < set(log.payoff)


def test_a_nul_in_a_name_does_not_spoil_the_file(read):
    assert read(to_csv(read(CLEAN).assign(player="A\0"))).player[0] == "A"


def test_a_file_needs_only_six_columns(read):
    log = read(written(row[:6] for row in ROWS))
    assert log.payoff.tolist() == [1.5, -1, 0] and log.seed.isna().all() and (log.player == "").all()


def test_a_seed_that_a_spreadsheet_rounded_is_not_passed_off_as_the_seed(read):
    with pytest.warns(UserWarning, match="rounded the seed"):
        assert read(CLEAN.replace("12345", "2.81475E+14")).seed.isna().all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("15,tie", "15,win", "row 4: outcome is 'win', but .* give tie"),
        ("15,15,", "16,15,", "row 4: player_total is 16"),
        ("-1.0", "1.0", "row 3: payoff"),
        ("5C,2", "5C,3", "row 4: deck has 4 cards.*more"),
        ("5C,2", "5C 2C,2", "row 4: deck has 5 cards.*fewer"),
        ("9H,0", "9H,99999999999", "row 3: hits is 99999999999"),
        ("5C,2", "5C,1.5", "row 4: hits is '1.5'"),
        ("5C,2", "5C,", "row 4: hits is empty"),
        ("5C,2", "8H,2", "row 4: The deck has only 1 of 8H"),
        ("face_one", "face_on", "row 4: .*Did you mean 'face_one'"),
        ("face_one", "__import__('os').abort()", "row 4: There is no preset"),
        ("1,谢伟,s1,False\n", '1,"谢伟,s1,False\n', "Row 2 .*quotation mark"),
        (CLEAN.split()[0], "a,b,c", "no row near the top has the headings"),
        ("coach", "hits", "two columns named hits"),
    ],
)
def test_a_fault_is_named_by_file_and_row(read, old, new, message):
    with pytest.raises(ValueError, match=rf"作业 0\.csv.*{message}"):
        read(CLEAN.replace(old, new, 1))


def test_one_bad_file_does_not_cost_the_others(read):
    files = [CLEAN, b"PK\x03\x04\0\0", named("B", "s2").replace("loss", "win"), b""]
    everything = r"(?s)作业 1\.csv: This is a workbook.*作业 2\.csv, row 3.*作业 3\.csv"
    with pytest.raises(ValueError, match=everything + ".*on_error='skip'"):
        read(*files)
    with pytest.warns(UserWarning, match=everything):
        assert read(*files, on_error="skip").session.tolist() == ["s1"] * 3 + ["s2"] * 2


def test_a_round_handed_in_twice_counts_once_and_a_classmates_alike_counts_too(read):
    assert len(read(written(ROWS[:3]), CLEAN, named("B", "s2"))) == 6
    assert read(CLEAN.replace("谢伟", ""), CLEAN).player.tolist() == ["谢伟"] * 3
    with pytest.warns(UserWarning, match="for the first:\n'谢伟', 'B'"):
        assert len(read(CLEAN, CLEAN.replace("谢伟", "B"))) == 3
    with pytest.raises(ValueError, match=r"作业 1\.csv, row 4.*differently in .*作业 0\.csv, row 4"):
        read(CLEAN, CLEAN.replace("10D", "10H"))


def test_limits(read, monkeypatch):
    with pytest.raises(ValueError, match="1,000,000 rows"):
        read(CLEAN + "x\n" * 1_100_000)
    monkeypatch.setattr(layout, "MOST_MEGABYTES", 1)
    with pytest.raises(ValueError, match="at most 1 MB"):
        read(CLEAN + "x" * 1_100_000)
    with pytest.raises(ValueError, match="use simulate"):
        t21.record("joker", rounds=10**9)


def test_no_other_kind_of_file_is_written_to(tmp_path, read):
    path, log = tmp_path / "marks.csv", read(CLEAN)
    path.write_bytes(b"name,mark\n")
    for write in (lambda: t21.save_rounds(log, path), lambda: LogFile(path).append(log.iloc[0]), LogFile(path).read):
        with pytest.raises(FileExistsError, match="left alone"):
            write()
    assert path.read_bytes() == b"name,mark\n"


@pytest.mark.parametrize("name", [*VARIANTS, "six columns", "no last line end"])
def test_rounds_are_added_to_a_file_in_any_shape_and_nothing_in_it_is_lost(tmp_path, read, name):
    others = {
        "six columns": written(row[:6] for row in ROWS),
        "no last line end": written(ROWS).encode("utf-8-sig")[:-2],
    }
    before = read((VARIANTS | others)[name])
    row = before.iloc[0].to_dict() | {"seed": 1, "round": 7, "player": "=李", "session": "s2", "coach": True}
    file = LogFile(tmp_path / "作业 0.csv")
    file.append(row)
    after = t21.read_rounds(file.path)
    assert after.head(3).equals(before) and after.iloc[3].to_dict() == row
    assert name != "extra columns" or file.path.read_bytes().count(b"a note") == 4
    assert name != "semicolons" or b";1,5;1;7;" in file.path.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_older_file_gets_the_dealers_columns_when_a_round_needs_them(tmp_path, read, encoding):
    before = read(written(ROWS).encode(encoding))
    game = t21.Game("classic", deck="10 9 8 3", dealer=t21.stand_at(12))
    game.stand()
    file = LogFile(tmp_path / "作业 0.csv")
    file.append(before.iloc[0].to_dict() | {"round": 7})
    assert "dealer_hits" not in file.path.read_text(encoding)
    for number in 8, 9:
        file.append(row_of(game) | {"round": number, "session": "s1"})
    after = t21.read_rounds(file.path)
    assert after.head(3).equals(before) and after.dealer.tolist() == [""] * 4 + ["stand_at(12)"] * 2


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("谢英", "gbk"), ("王玥", "gbk"), ("Müller", "cp1252"), ("José", "cp1252"), ("José", "utf-8"), ("王玥", "utf-16")],
)
def test_a_panel_carries_on_in_the_files_own_encoding_however_it_read_the_name(tmp_path, name, encoding):
    path, before = tmp_path / "log.csv", named(name).replace("\n", "\r\n").encode(encoding)
    path.write_bytes(before)
    with warnings.catch_warnings(action="ignore"):  # of the guess
        Player("classic", log=path).play_rounds(2)
    assert path.read_bytes().startswith(before)
    assert t21.read_rounds(path, encoding=encoding).player.tolist() == [name] * 5


@pytest.mark.parametrize(("name", "encoding"), [("谢英", "gbk"), ("Müller", "cp1252")])
def test_a_name_waits_until_the_files_encoding_is_certain(tmp_path, name, encoding):
    path = tmp_path / "log.csv"
    path.write_bytes(named(name).encode(encoding))
    with warnings.catch_warnings(action="ignore"):
        player = Player("classic", rng=1, player=name, log=path).play_rounds(1)
    assert "CSV UTF-8" in player.reads("alert") and path.read_bytes() == named(name).encode(encoding)
    path.write_bytes(named(name).encode("utf-8-sig"))
    assert player.play_rounds(1).reads("alert") == ""
    assert t21.read_rounds(path).player.tolist() == [name] * 5


def test_a_plain_ascii_log_gets_a_byte_order_mark_with_its_first_chinese_name(tmp_path):
    path, before = tmp_path / "log.csv", named("Tom").replace("\n", "\r\n").encode()
    path.write_bytes(before)
    Player("classic", player="谢英", log=path).play_rounds(1)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf" + before) and t21.read_rounds(path).player[3] == "谢英"


RECORDED = t21.record("classic", t21.stand_at(17), rounds=10, rng=12345)
ENDINGS = {
    "round": RECORDED,
    "seed": RECORDED.drop(columns="round"),
    "player": RECORDED.assign(player="Annabel"),
    "a new player": RECORDED.assign(player=["Bo"] * 9 + ["王小明"]),
    "empty cells": RECORDED.assign(player="Annabel", session="", coach=None),
    "coach": RECORDED.assign(player="Annabel", session="s1", coach=[False] * 9 + [True]),
    "deal": RECORDED.assign(deal=[f"d{number}ab" for number in range(10)]),
}


@pytest.mark.long
@pytest.mark.parametrize("ending", ENDINGS)
def test_wherever_the_last_row_is_cut_it_is_whole_or_named(read, ending):
    data = to_csv(ENDINGS[ending])
    whole = read(data)
    for end in range(data.rindex(b"classic") + 1, len(data)):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            log = read(data[:end], on_error="skip")
        said = "".join(str(each.message) for each in caught)
        assert to_csv(log) == to_csv(whole.head(9) if said else whole), data[:end]
        assert not said or re.search(r"last row of .*作业 0|作业 0\.csv, row 11", said)


def test_a_program_that_does_not_end_its_last_row_loses_nothing_unless_it_is_cut(read):
    text = to_csv(ENDINGS["a new player"]).decode("utf-8-sig").rstrip()
    assert read(text).player[9] == "王小明"
    with pytest.warns(UserWarning, match="last row of .*,Anna'"):
        assert set(read(to_csv(ENDINGS["player"])[3:-5]).player) == {"Annabel"}
