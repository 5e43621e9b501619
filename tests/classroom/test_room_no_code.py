"""The lesson with no code: its steps in any order, and a teacher's copy from an earlier release."""

import json
import random
import re
import sqlite3
from contextlib import closing

import matplotlib.pyplot as plt
import pytest
from phones import Phone, offers, press, url_of, words
from places import TESTS

import twentyone as t21
from twentyone.classroom import network, no_code
from twentyone.widgets.room import no_code as steps
from twentyone.widgets.room import notebook

OURS = t21.preset("face_one", dealer_stops_at=17)


@pytest.fixture(autouse=True)
def kernel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(network, "PORT", 0)
    monkeypatch.setattr(no_code, "STAND_INS", 2)
    monkeypatch.setattr(no_code, "SILENCE", 9999)
    monkeypatch.setattr(steps, "_EVENINGS", [10])
    monkeypatch.setattr(plt, "show", lambda: None)
    yield
    restart()
    plt.close("all")


def restart():
    for room in list(notebook._open):
        if explorer := getattr(room, "_explorer", None):
            explorer.close()
        room._face.close()
        room._shut()
    notebook._open.clear()


def run(*numbers):
    for number in numbers:
        t21.no_code_step(number)
    [room] = notebook._open
    return room


def keep_up(room):
    room._face._act(room._keep_up)


def play(phone, rounds=1):
    phone.look()
    phone.play(rounds)


def rounds_by_game(room):
    """How many rounds the real pupils have played in each game, and how many the simulated ones."""
    log = room.history
    games, simulated = log.session.str.extract(r"g(\d+)p")[0].astype(int), log.player.str.contains("simulated")
    numbers = range(1, len(room._lesson.games()) + 1)
    return [(sum(~simulated[games == each]), sum(simulated[games == each])) for each in numbers]


def a_class_in_step_5():
    mia = Phone(run(1).url, "Mia")
    play(mia)
    run(2, 3)
    play(mia)
    run(4)._explorer.rules = OURS
    run(5)
    play(mia)
    return mia


def test_a_rehearsal_plays_three_games_and_charts_the_last(capsys):
    room = run(*range(1, 8))
    assert rounds_by_game(room) == [(0, 30)] * 3 and "the dealer stops at 18" in capsys.readouterr().out
    assert [game.deals for game in room._lesson.games()] == ["same", "own", "own"]
    assert abs(t21.solve(room._lesson.game.rules).edge) < 0.01
    assert "Rounds: 0" in words(run(1)._face.screen.value)


def test_no_order_of_steps_and_restarts_changes_the_class_or_its_game(tmp_path, capsys, monkeypatch):
    mia, luck, charted = a_class_in_step_5(), random.Random(1), set()
    monkeypatch.setattr(steps, "ahead", lambda rules, rounds: charted.add(rules) or t21.ahead(rules, rounds=rounds))
    hand, log = mia.tap("start").partition("Coach")[0], run(5).history
    for step in [*range(1, 8), *luck.sample([*range(1, 8)] * 2, 14)]:
        if luck.random() < 0.5:
            restart()
        room = run(step)
        assert mia.look().startswith(hand) and room.history.equals(log) and room._lesson.game.rules == OURS
    assert run(4)._explorer.rules == OURS and charted == {t21.preset("classic"), OURS}
    assert len(list(tmp_path.glob("*.sqlite"))) == 1 and "No rule was changed" not in capsys.readouterr().out


def test_sliders_that_move_after_the_class_has_played_only_offer_their_game():
    a_class_in_step_5()
    run(4)._explorer.rules = "face_one"
    assert offers(run(5)) == ["Let phones in"]
    run(4)._explorer.rules = "joker"
    room = run(5)
    assert room._lesson.game.rules == OURS
    press(room._face, "Send this step's game")
    assert room._lesson.game.rules == t21.preset("joker")


def test_after_run_all_one_press_takes_the_class_back_to_where_it_was():
    mia = Phone(run(1).url, "Mia")
    play(mia, 2)
    room = run(*range(1, 8))
    play(mia)
    press(run(1)._face, "Send this step's game")
    assert "2 of 15" in mia.look() and "Coach" not in mia.says
    play(mia)
    run(2, 3)
    play(mia)
    keep_up(room)
    assert rounds_by_game(room)[:2] == [(3, 0), (1, 0)] and "Coach" in mia.says


@pytest.mark.parametrize("how", ["silence", "button", "going on"])
def test_simulated_pupils_play_any_game_that_no_phone_does_and_leave_when_one_does(monkeypatch, how):
    mia = Phone(run(1).url, "Mia")
    play(mia, 2)
    keep_up(room := run(2, 3))
    assert rounds_by_game(room) == [(2, 0), (0, 0)]
    if how == "silence":
        monkeypatch.setattr(no_code, "SILENCE", -1)
        keep_up(room)
    else:
        press(room._face, "Let simulated pupils play") if how == "button" else run(4, 5)
    assert rounds_by_game(room)[:2] == [(2, 0), (0, 30)]
    play(mia)
    keep_up(room)
    assert rounds_by_game(room)[-1] == (1, 0) and "simulated" not in words(room._face.screen.value)


def test_a_new_class_starts_only_when_it_is_asked_for(tmp_path):
    mia = a_class_in_step_5()
    press((room := run(1))._face, "Start a new class")
    assert room.history.empty and room._lesson.game.deals == "same"
    restart()
    room = run(1)
    assert room.history.empty
    press(room._face, "Carry on with class-")
    restart()
    room = run(7)
    assert len(room.history) == 3 and url_of(room) == mia.url
    press(room._face, "End the lesson")
    assert "closed" in repr(room) and len(run(6).history) == 3
    restart()
    assert run(1).history.empty and len(list(tmp_path.glob("*.sqlite"))) == 3


def test_the_class_that_was_ended_is_not_the_next_one_even_if_its_chart_was_shown_again():
    a_class_in_step_5()
    press(run(7)._face, "End the lesson")
    assert len(run(6).history) == 3 and run(1).history.empty


def test_a_class_that_another_notebook_has_open_is_named_without_a_traceback(open_room, capsys):
    path = run(1)._lesson.store.path
    restart()
    open_room(file=path)
    t21.no_code_step(2)
    assert "in use by another room" in capsys.readouterr().out


def test_a_class_whose_file_is_held_is_not_passed_over_for_a_new_one(tmp_path, capsys):
    path = run(1)._lesson.store.path
    restart()
    with closing(sqlite3.connect(path)) as viewer:
        viewer.execute("BEGIN EXCLUSIVE")
        t21.no_code_step(1)
    assert "database viewer" in capsys.readouterr().out and run(1)._lesson.store.path == path


def test_a_copy_from_850be3a_still_plays_its_three_games(monkeypatch):
    monkeypatch.setattr(notebook, "get_ipython", lambda: True)
    book = json.loads((TESTS / "rooms" / "850be3a.ipynb").read_text(encoding="utf-8"))
    names, mia = {}, None
    for code in ("".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == "code"):
        exec(code, names)
        if re.match("# ▶ (Open the room|Deal|Play)", code):
            room = names["room"]
            play(mia := mia or Phone(room.url, "Mia"), 2)
    names["explorer"].close()
    assert rounds_by_game(room) == [(2, 0)] * 3 and "closed" in repr(room)
