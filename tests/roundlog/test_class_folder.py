"""A teacher's folder of files: no pupil vanishes, and no round counts twice, without a word."""

import re
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import twentyone as t21

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def played(seed, stand_at=17, rounds=5):
    return t21.record("classic", t21.stand_at(stand_at), rounds=rounds, rng=seed)


def hand_in(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        Path(name).write_bytes(content)
    else:
        t21.save_rounds(content, name)


def pupils(*files):
    for number, name in enumerate(files):
        hand_in(name, played(number).assign(player=Path(name).name.partition(".")[0]))


def players(log):
    return log.player.value_counts().to_dict()


def read_with_a_warning(paths, match):
    with pytest.warns(UserWarning, match=match) as caught:
        log = t21.read_rounds(paths)
    [warning] = caught
    assert warning.filename == __file__
    return log, str(warning.message).replace("\\", "/")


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


def test_a_dict_or_a_set_is_no_list_of_files():
    pupils("A.csv")
    for paths in {"A.csv": "classic"}, {"A.csv"}:
        with pytest.raises(ValueError, match="list"):
            t21.read_rounds(paths)


def test_subfolders_and_text_files_are_read_and_every_other_file_is_named():
    pupils("class/A.csv", "class/B/homework/B.csv", "class/C.csv.txt", "class/D.TSV", "class/E")
    others = ["class/F.xlsx", "class/G/G.zip", "class/G/marks.csv", "class/notes.txt", "class/photo.jpg"]
    hidden = [".DS_Store", "~$F.xlsx", "Thumbs.db", "__MACOSX/._A.csv"]
    for name in others + [f"class/{name}" for name in hidden]:
        hand_in(name, b"PK\x03\x04" if name.endswith(("xlsx", "zip")) else b"name,mark")
    pupils("class/.ipynb_checkpoints/H.csv")
    log, warning = read_with_a_warning("class", "not read")
    assert players(log) == dict.fromkeys("ABCDE", 5)
    assert re.findall(r"(?m)^class/.*", warning) == others


def test_a_pattern_names_the_work_that_it_misses():
    pupils("class/A.csv", "class/B/B.csv", "class/C.csv.txt")
    hand_in("class/D.xlsx", b"PK")
    hand_in("class/lesson.ipynb", b"{}")
    log, warning = read_with_a_warning("class/*.csv", "the whole folder")
    assert players(log) == {"A": 5}
    assert sorted(re.findall(r"(?m)^class/.*", warning)) == ["class/B/B.csv", "class/C.csv.txt", "class/D.xlsx"]
    assert players(t21.read_rounds("class/A*.csv")) == {"A": 5}


@pytest.mark.parametrize(
    "paths", ["class/*", "class/**", "class/**/*.csv", "**/*.csv", ["class/*.csv", "class/*/*.csv"]]
)
def test_a_pattern_that_reaches_a_subfolder_reads_it(paths):
    pupils("A.csv" if paths == "**/*.csv" else "class/A.csv", "class/B/B.csv")
    assert players(t21.read_rounds(paths)) == {"A": 5, "B": 5}


def test_a_folder_of_workbooks_alone_gets_the_cure():
    hand_in("class/A.xlsx", b"PK")
    for paths in ("class", "class/*.csv"):
        with pytest.raises(FileNotFoundError, match=r"A\.xlsx.*Save a workbook as CSV"):
            t21.read_rounds(paths)


def test_a_file_with_no_rounds_is_named():
    pupils("A.csv")
    hand_in("B.csv", played(1).head(0))
    read_with_a_warning(".", r"no rounds:\nB\.csv")


@pytest.mark.parametrize("paths", ["[2026] stats/class/*.csv", "[2026] stats/c*/[AB].csv", "[2026] stats"])
def test_a_folder_that_exists_is_taken_literally(paths):
    pupils("[2026] stats/class/A.csv", "2 stats/class/B.csv")
    assert players(t21.read_rounds(paths)) == players(t21.read_rounds(Path.cwd() / paths)) == {"A": 5}
    with pytest.raises(FileNotFoundError, match=r"There is no file .*B\.csv"):
        t21.read_rounds("[2026] stats/class/B.csv")


@pytest.mark.parametrize("name", ["0 all.csv", "pooled.csv"])
def test_a_pooled_copy_counts_once(name):
    pupils("A.csv", "B.csv")
    hand_in("C.csv", played(0).assign(player="C"))  # the very rounds of A
    hand_in(name, t21.read_rounds("."))
    pupils("D.csv")
    log, warning = read_with_a_warning(".", "count once")
    assert players(log) == dict.fromkeys("ABCD", 5) and all(each in warning for each in (name, "A.csv", "C.csv"))


def test_two_strategies_on_one_seed_are_no_copies_of_each_other():
    logs = [played(1, total, 20).assign(player="A") for total in (16, 17)]
    assert 10 < (logs[0].deck == logs[1].deck).sum() < 20
    hand_in("both.csv", pd.concat(logs))
    assert len(read_with_a_warning("both.csv", "same deals twice")[0]) == 40
    hand_in("16.csv", logs[0])
    hand_in("17.csv", logs[1])
    assert len(read_with_a_warning("1*.csv", "share the name")[0]) == 40
    with pytest.warns(UserWarning):
        assert len(t21.read_rounds(".")) == 40


def test_equal_rounds_with_no_name_may_be_two_pupils():
    hand_in("A.csv", played(1))
    hand_in("B.csv", played(1))
    assert len(read_with_a_warning(".", r"count each time:\nB\.csv: also in A\.csv")[0]) == 10


@pytest.mark.parametrize(
    "names", [("Mia Lund", "mia lund"), ("王小明", "王 小明"), ("José", "Jose"), ("Tom", "Ｔｏｍ")], ids=range(4)
)
def test_names_that_are_nearly_the_same_get_a_cure_that_works(names):
    for number, name in enumerate([*names, "Tim"]):
        hand_in(f"{number}.csv", played(number).assign(player=name))
    log, warning = read_with_a_warning(".", f"{names[0]!r}, {names[1]!r}")
    assert len(players(log)) == 3
    exec(warning.rpartition(": ")[2], {"log": log})
    assert players(log) == {names[0]: 10, "Tim": 5}


def test_two_pupils_of_one_name_are_told_from_one_pupils_log_and_download():
    first, second = (played(seed).assign(player="Tom", session=f"s{seed}") for seed in (1, 2))
    hand_in("download.csv", first)
    hand_in("log.csv", pd.concat([first, second]))
    assert players(t21.read_rounds(".")) == {"Tom": 10}
    hand_in("log.csv", second)
    read_with_a_warning(".", r"'Tom' has different rounds in download\.csv, log\.csv\n.*player column")


@pytest.mark.parametrize("hidden", [[], ["session"], ["seed"]], ids=["panels", "recorded", "no seed"])
def test_two_pupils_of_one_name_in_one_log_are_named(hidden):
    logs = [played(1, total, 20).assign(player="Li Wei", session=f"s{total}") for total in (12, 17)]
    log = pd.concat([*logs, played(1).assign(player="Tom", session="s1")]).drop(columns=hidden)
    hand_in("class.csv", log)
    message = r":\n'Li Wei' has played the same deals twice\n.*player column"
    assert players(read_with_a_warning("class.csv", message)[0]) == {"Li Wei": 40, "Tom": 5}
    with pytest.warns(UserWarning, match=message):
        t21.review(log)
    assert t21.review(log, pooled=True).rounds[0] == 45


def test_names_that_a_spreadsheet_saved_as_question_marks_are_named():
    log = pd.concat(played(seed).assign(player=name) for seed, name in enumerate(["王玥", "李喆", "Who?"]))
    hand_in("class.csv", log.to_csv(index=False).encode("cp1252", "replace"))
    read_with_a_warning("class.csv", r":\n'\?\?' lost its letters.*CSV UTF-8\nIf two")


def test_two_classes_in_copies_of_one_room_keep_all_their_rounds():
    def room(**pupils):
        seats = enumerate(pupils.items())
        return pd.concat(played(1, total, 20).assign(player=name, session=f"sag1p{n}") for n, (name, total) in seats)

    first, second = room(Ann=12, Bo=17), room(Cy=17, Di=17)  # Bo and Di play every round alike
    hand_in("3a.csv", first)
    hand_in("3b.csv", second)
    hand_in("Bo.csv", first[first.player == "Bo"].drop(columns="seed"))
    hand_in("both.txt", pd.concat([first, second]))
    for paths in ("3*.csv", "both.txt", "."):
        assert players(t21.read_rounds(paths)) == dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 20)


@pytest.mark.parametrize("hidden", [".DS_Store", ".ipynb_checkpoints/A-checkpoint.csv", "Thumbs.db"])
def test_a_folder_of_hidden_files_is_an_empty_one(hidden):
    hand_in(f"class/{hidden}", played(1))
    with pytest.raises(FileNotFoundError, match="No file matches"):
        t21.read_rounds("class")
    assert t21.review(t21.read_rounds("class", on_error="skip")).empty
    hand_in("class/A.xlsx", b"PK")
    with pytest.warns(UserWarning, match=r"A\.xlsx"):
        assert t21.read_rounds("class", on_error="skip").empty
    with pytest.raises(FileNotFoundError):
        t21.read_rounds("clas", on_error="skip")
