"""Round logs on their way through spreadsheets and email."""

import csv
import io
import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import twentyone as t21
from twentyone.roundlog import columns as layout
from twentyone.roundlog.writing import LogFile, to_csv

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
    assert log.iloc[0].tolist() == ["classic", "AH 7H KS 7S 7D", 0, 21, 21, "win", 1.5, 12345, 1, "谢伟", "s1", False]
    assert to_csv(log) == written(ROWS).encode("utf-8-sig")


VARIANTS = {
    **{name: CLEAN.encode(name) for name in ["utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]},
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


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gbk") for name in ["王玥", "李喆", "谢伟", "毛茅", "A组", "小明"]),
        *((name, "cp1252") for name in ["Müller", "José", "Conceição"]),
        *((name, "utf-8") for name in ["José", "Müller", "Иван", "ольга", "Ζωή", "Şükrü", "谢伟"]),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding(read, name, encoding):
    assert read(CLEAN.replace("谢伟", name).encode(encoding)).player[0] == name


@given(
    st.sampled_from(
        ["=1+1", "<b>", "@SUM(A1)", "-1", "+86", "'=x", "'tis", "007", "1-2", "20230101001234", "NA", "TRUE"]
    )
    | st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("'=\",;"), max_size=9).map(str.strip)
)
def test_a_name_stays_text_and_comes_back_as_typed(read, name):
    data = to_csv(read(CLEAN).assign(player=name))
    cell = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1][9]
    assert not cell.startswith(("=", "+", "-", "@", "0"))
    assert read(data).player.tolist() == [name] * 3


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
        ("outcome", "result", "headings outcome"),
        ("coach", "hits", "two columns named hits"),
    ],
)
def test_a_fault_is_named_by_file_and_row(read, old, new, message):
    with pytest.raises(ValueError, match=rf"作业 0\.csv.*{message}"):
        read(CLEAN.replace(old, new, 1))


def test_one_bad_file_does_not_cost_the_others(read):
    files = [CLEAN, b"PK\x03\x04\0\0", CLEAN.replace("s1", "s2").replace("loss", "win"), b""]
    everything = r"(?s)作业 1\.csv: This is a workbook.*作业 2\.csv, row 3.*作业 3\.csv"
    with pytest.raises(ValueError, match=everything + ".*on_error='skip'"):
        read(*files)
    with pytest.warns(UserWarning, match=everything):
        assert read(*files, on_error="skip").session.tolist() == ["s1"] * 3 + ["s2"] * 2


def test_a_round_handed_in_twice_counts_once_and_a_classmates_alike_counts_too(read):
    assert len(read(written(ROWS[:3]), CLEAN, CLEAN.replace("s1", "s2"))) == 6
    assert read(CLEAN.replace("谢伟", ""), CLEAN).player.tolist() == ["谢伟"] * 3
    with pytest.warns(UserWarning, match="as '谢伟' and as 'B'"):
        assert len(read(CLEAN, CLEAN.replace("谢伟", "B"))) == 3
    with pytest.raises(ValueError, match=r"作业 1\.csv, row 4.*differently in .*作业 0\.csv, row 4"):
        read(CLEAN, CLEAN.replace("10D", "10H"))


def test_paths_patterns_and_folders(tmp_path):
    folder = tmp_path / "class [3]"
    folder.mkdir()
    for number, name in enumerate(["a.csv", "B.CSV"]):
        t21.save_rounds(t21.record("joker", rounds=5, rng=number), folder / name)
    (folder / "~$a.csv").write_bytes(b"\0")
    for paths in (folder, tmp_path / "*" / "*.csv", [folder / "a.csv", str(folder)]):
        assert len(t21.read_rounds(paths)) == 10
    with pytest.raises(FileNotFoundError, match="No file matches"):
        t21.read_rounds(tmp_path / "*.csv")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'a\.csv'"):
        t21.read_rounds(folder.rename(tmp_path / "class") / "aa.csv")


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
    row = read(CLEAN, (VARIANTS | others)[name]).iloc[0].to_dict() | {"round": 7, "player": "=李"}
    file = LogFile(tmp_path / "作业 1.csv")
    file.append(row)
    assert file.read().head(3).equals(before) and file.read().iloc[3].to_dict() == row
    assert name != "extra columns" or file.path.read_bytes().count(b"a note") == 4
