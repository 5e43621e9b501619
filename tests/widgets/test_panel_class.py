"""The panel in a class: the code, the name, and the rounds to hand in."""

import io
import re
import subprocess
import sys

import pandas as pd
import pytest
from panel_player import AGAIN, Player

import twentyone as t21
from twentyone.roundlog.writing import LogFile


def test_one_class_code_gives_the_same_decks_whatever_was_chosen():
    timid = Player(rng=2024).play_rounds(5, stand_at=1)
    bold = Player().play_rounds(2).click("Class").enter("Class code", "２０２４")
    for _ in range(5):
        bold.click("Shuffle").play_rounds(1, stand_at=21).click(AGAIN, "End round")
    ours, theirs = timid.history, bold.history[2:]
    assert ours["round"].tolist() == theirs["round"].tolist() == [1, 2, 3, 4, 5]
    assert all(long.startswith(short) for short, long in zip(ours["deck"], theirs["deck"], strict=True))


def test_a_code_that_comes_back_carries_on_and_no_two_rounds_share_a_name():
    player = Player("classic", rng=1).click("Class").play_rounds(2)
    for code in ["2", "1", "01", ""]:
        player.enter("Class code", code).play_rounds(1)
    assert player.history["round"].tolist() == [1, 2, 1, 3, 4, 1]
    assert not player.history.duplicated(["session", "round"]).any()


@pytest.mark.parametrize("code", ["abc", "-1", "1.5", "1" * 16])
def test_a_bad_class_code_is_explained(code):
    player = Player("classic", rng=7).click("Class").enter("Class code", code)
    assert "is not a class code" in player.reads("note")
    assert player.play_rounds(1).history["seed"].tolist() == [7]


def test_a_replay_is_the_same_deal_and_stays_out_of_the_score_and_the_log(tmp_path):
    log = tmp_path / "rounds.csv"
    player = Player(deck="9H 7S 10D 8C", log=log).click("Start", "Draw", "End round")
    score, saved = player.reads("score"), log.read_bytes()
    player.click(AGAIN, "Draw", "Draw", "End round")
    assert "You win. (Not counted.) Your 18 beats the dealer's 16." in player.reads("cards")
    assert (player.reads("score"), log.read_bytes()) == (score, saved)
    assert player.play_rounds(1).history["round"].tolist() == [1, 2]


def test_a_code_typed_after_warming_up_starts_the_score_afresh_and_the_log_keeps_all(tmp_path):
    log = tmp_path / "rounds.csv"
    player = Player("classic", deck="9 9", log=log).play_rounds(3).click("Class").enter("Class code", "7")
    assert rounds_scored(player) == 0
    assert rounds_scored(player.play_rounds(2)) == rounds_scored(Player("classic", log=log)) == 2
    assert len(player.history) == len(t21.read_rounds(log)) == len(handed_in(player)) == 5
    assert rounds_scored(player.enter("Class code", "8").play_rounds(1).enter("Class code", "7")) == 2


def test_a_stacked_round_stays_in_the_score_of_a_later_panel(tmp_path):
    first = Player("classic", deck="9 9", log=tmp_path / "a.csv").play_rounds(3)
    assert rounds_scored(first) == rounds_scored(Player("classic", log=tmp_path / "a.csv")) == 3


def rounds_scored(player):
    return sum(map(int, re.findall(r"(\d+) (?:won|tied|lost)", player.reads("score"))))


def handed_in(player):
    return pd.read_csv(io.BytesIO(player.download()[1]))["player"].tolist()


# The name


def type_name(player, name):
    for end in range(len(name) + 1):
        player.enter("Your name", name[:end])
    return player


@pytest.fixture
def log(tmp_path):
    return tmp_path / "rounds.csv"


def test_a_changed_name_is_asked_about_and_no_round_begins_until_the_answer():
    player = Player("classic", player="Mai").play_rounds(2).click("Class").enter("Your name", "")
    assert "Type a name" in player.click("Correct my name", "New player").reads("question")
    assert "Is “Mia” that name corrected, or another player?" in type_name(player, "Mia").reads("question")
    assert "Start" not in player.enabled and "Draw" not in player.click("Start", "Class").enabled
    assert player.history["player"].tolist() == ["Mai"] * 2
    assert type_name(player, "Mai").reads("question") == "" and "Start" in player.enabled


def test_a_corrected_name_is_in_every_round_of_that_player_and_of_no_other(log):
    Player("classic", rng=7, player="M", log=log).play_rounds(1)
    Player("classic", rng=7, player="Mai", log=log).play_rounds(2)
    player = Player("classic", log=log).play_rounds(1).click("Class")
    type_name(player, "Mia").click("Correct my name", "Correct my name").play_rounds(1)
    assert t21.read_rounds(log)["player"].tolist() == player.history["player"].tolist() == ["M"] + ["Mia"] * 4
    assert player.history["round"].tolist() == [1, 1, 2, 3, 4] and rounds_scored(player) == 4
    assert player.download()[0] == "twentyone-Mia.csv" and handed_in(player) == ["Mia"] * 4


def test_a_new_player_has_a_score_and_a_download_of_their_own_and_the_first_may_come_back(log):
    player = Player("classic", rng=7, log=log).play_rounds(3).click("Class")
    type_name(type_name(player, "Mia").play_rounds(1), "Tom").click("New player")
    assert rounds_scored(player) == 0 and "download=" not in player.html("note")
    assert handed_in(player.play_rounds(2)) == ["Tom"] * 2
    assert rounds_scored(type_name(player, "Mia").click("Carry on")) == 4
    player.play_rounds(1)
    saved = t21.read_rounds(log)
    assert saved["player"].tolist() == ["Mia"] * 4 + ["Tom"] * 2 + ["Mia"]
    assert saved["round"].tolist() == [1, 2, 3, 4, 1, 2, 5]
    assert not saved.duplicated(["session", "round"]).any()


@pytest.mark.parametrize("button", ["Carry on", "Correct my name"])
def test_a_player_who_is_back_takes_no_one_elses_rounds(log, button):
    player = Player("classic", rng=7, player="Ann", log=log).play_rounds(2).click("Class")
    type_name(player, "Bob").click("New player").play_rounds(3)
    assert "“Ann” has played here before" in type_name(player, "Ann").reads("question")
    assert player.control("Correct my name").layout.display == "none"  # but a click may be on its way
    player.click(button).play_rounds(1)
    for rounds in (player.history, t21.read_rounds(log)):
        assert rounds["player"].tolist() == ["Ann"] * 2 + ["Bob"] * 3 + ["Ann"]
        assert rounds["round"].tolist() == [1, 2, 1, 2, 3, 3]


def test_a_name_that_another_panel_wrote_to_the_file_is_no_correction_either(log):
    player = Player("classic", player="Bob", log=log).play_rounds(1).click("Class")
    Player("classic", player="Ann", log=log).play_rounds(1)
    type_name(player, "Ann").click("Correct my name")
    assert t21.read_rounds(log)["player"].tolist() == ["Bob", "Ann"]


def test_a_name_without_rounds_is_simply_typed_over_even_by_way_of_anothers(log):
    Player("classic", rng=7, player="Li", log=log).play_rounds(2)
    player = type_name(Player("classic", rng=7, player="?", log=log).click("Class"), "Lily").play_rounds(1)
    type_name(Player("classic", rng=7, player="?", log=log).click("Class"), "Li").play_rounds(1)
    assert rounds_scored(player) == 1
    assert t21.read_rounds(log)[["player", "round"]].to_numpy().tolist() == [
        ["Li", 1],
        ["Li", 2],
        ["Lily", 1],
        ["Li", 3],
    ]


def test_rounds_without_a_name_get_the_one_that_a_later_panel_is_given(log):
    t21.save_rounds(t21.record("classic", rounds=1, rng=1), log)
    Player("classic", rng=7, log=log).play_rounds(2)
    player = Player("classic", player="=Mia", log=log).click("Class")
    assert t21.read_rounds(log)["player"].tolist() == ["", "=Mia", "=Mia"]
    type_name(player.play_rounds(1), "3月5日").click("Correct my name")
    assert t21.read_rounds(log)["player"].tolist() == ["", *["3月5日"] * 3]


def test_a_name_typed_after_the_last_round_reaches_the_file_and_takes_no_one_elses_rounds(log):
    Player("classic", rng=7, player="Li", log=log).play_rounds(1)
    player = Player("classic", rng=8, player="", log=log).play_rounds(2).click("Class")
    for name in ("Lily", "", "小明"):
        type_name(player, name)
        assert t21.read_rounds(log)["player"].tolist() == ["Li", name, name]
    player.play_rounds(1)
    assert t21.read_rounds(log)["player"].tolist() == ["Li"] + ["小明"] * 3


def test_a_correction_reaches_a_file_that_was_locked(log, monkeypatch):
    player = Player("classic", player="Mai", log=log).play_rounds(1).click("Class")
    with monkeypatch.context() as patch:
        patch.setattr("twentyone.roundlog.writing.write_whole", locked)
        assert "not up to date" in type_name(player, "Mia").click("Correct my name").play_rounds(1).reads("alert")
    assert player.play_rounds(1).reads("alert") == ""
    assert t21.read_rounds(log)["player"].tolist() == ["Mia"] * 3


def locked(*_):
    raise PermissionError("in use by another program")


# History


def test_the_download_is_the_history_with_its_chinese_intact(tmp_path):
    player = Player("classic").click("Class")
    assert "download=" not in player.html("note")
    player.play_rounds(2).enter("Your name", " 小").enter("Your name", " 小组 甲/1 ").play_rounds(1)
    name, data = player.download()
    assert name == "twentyone-小组-甲-1.csv" and data.startswith(b"\xef\xbb\xbf")
    assert pd.read_csv(io.BytesIO(data))["player"].tolist() == ["小组 甲/1"] * 3
    (tmp_path / name).write_bytes(data)
    pd.testing.assert_frame_equal(t21.read_rounds(tmp_path / name), player.history)


@pytest.mark.parametrize(
    ("typed", "kept"), [("=1+1", "=1+1"), ('a\0,"b"\n', 'a,"b"'), ("x" * 200_000, "x" * 100)], ids="abc"
)
def test_no_name_spoils_the_log(tmp_path, typed, kept):
    log = tmp_path / "rounds.csv"
    Player("classic", log=log).click("Class").enter("Your name", typed).play_rounds(1)
    assert Player("classic", log=log).control("Your name").value == kept


def test_changing_the_history_does_not_change_the_panel():
    player = Player("classic").play_rounds(2)
    history = player.history
    history["payoff"] = 99
    assert player.history["payoff"].max() < 99


@pytest.mark.parametrize("rng", [7, None])
def test_a_new_panel_carries_on_from_the_log(tmp_path, rng):
    log = tmp_path / "我的 记录.csv"
    first = Player("classic", rng=7, player="甲", log=log).play_rounds(3)
    second = Player("classic", rng=rng, log=log)
    assert second.reads("score") == first.reads("score")
    pd.testing.assert_frame_equal(second.history, first.history)
    second.play_rounds(2)
    saved = t21.read_rounds(log)
    assert saved[["seed", "round", "player"]].to_numpy().tolist() == [[7, n, "甲"] for n in range(1, 6)]
    pd.testing.assert_frame_equal(second.history, saved)


def test_a_new_kernel_carries_on_from_the_log(tmp_path):
    log = tmp_path / "rounds.csv"
    Player("classic", rng=7, log=log).play_rounds(2)
    script = "import sys, twentyone as t21; p = t21.play('classic', rng=7, log=sys.argv[1]); "
    script += "p._buttons['start'].click(); p._buttons['end'].click()"
    subprocess.run([sys.executable, "-c", script, log], check=True)
    assert t21.read_rounds(log)["round"].tolist() == [1, 2, 3]


def test_another_player_on_the_same_log_starts_at_round_one(tmp_path):
    log = tmp_path / "rounds.csv"
    Player("classic", rng=7, player="A", log=log).play_rounds(2)
    Player("classic", rng=7, player="B", log=log).play_rounds(1)
    assert t21.read_rounds(log)["round"].tolist() == [1, 2, 1]


def test_a_file_that_is_no_round_log_is_never_written_to(tmp_path):
    marks = tmp_path / "marks.csv"
    player = Player("classic", log=marks)
    marks.write_bytes(b"name,mark\nA,90\n")
    assert "The log file is not up to date" in player.play_rounds(1).reads("alert")
    with pytest.raises(ValueError, match=r"marks\.csv"):
        t21.play(log=marks)
    assert marks.read_bytes() == b"name,mark\nA,90\n"


def test_rounds_that_could_not_be_saved_are_saved_later(tmp_path, monkeypatch):
    log = tmp_path / "rounds.csv"
    player = Player("classic", log=log).play_rounds(1)
    with monkeypatch.context() as patch:
        patch.setattr(LogFile, "append", locked)
        assert "not up to date" in player.play_rounds(2).reads("alert") and "in use" in player.reads("alert")
    assert player.play_rounds(1).reads("alert") == ""
    assert t21.read_rounds(log)["round"].tolist() == [1, 2, 3, 4]
