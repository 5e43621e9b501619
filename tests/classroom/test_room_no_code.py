"""The lesson with no code: its steps in any order, its classes, and what earlier releases left."""

import json
import os
import random
import re
import shutil
import sqlite3
import time
from contextlib import closing

import matplotlib.pyplot as plt
import pytest
from phones import Phone, Wifi, control, downloaded, on_show, press, url_of
from places import TESTS

import twentyone as t21
from twentyone.classroom import network, no_code
from twentyone.classroom.room import home_of_classes
from twentyone.widgets.room import no_code as steps
from twentyone.widgets.room import notebook

OURS = t21.preset("face_one", dealer_stops_at=17)
STORED = TESTS / "rooms" / "073beb0"


@pytest.fixture(autouse=True)
def kernel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(network, "PORT", 0)
    monkeypatch.setattr(no_code, "STAND_INS", 2)
    monkeypatch.setattr(steps, "_EVENINGS", [10])
    monkeypatch.setattr(plt, "show", lambda: None)
    Wifi(monkeypatch.setattr)
    yield
    restart()
    plt.close("all")


def lesson():
    return steps.lesson_in(home_of_classes())


def restart():
    lesson().hide_answers()
    for step in lesson().steps.shown.values():
        step.close()
    for each in list(notebook._open):
        each._shut()
    notebook._open.clear()
    steps.lesson_in.cache_clear()


def run(*numbers):
    """Run some steps, as every copy of the lesson does. Returns what the last one shows."""
    for number in numbers:
        t21.no_code_step(number)
    return lesson().steps.shown[numbers[-1]]


def room():
    return lesson().room


def join(name):
    return Phone(url_of(room()), name)


def play(phone, rounds=1):
    phone.look()
    phone.play(rounds)


def slide_to(rules):
    run(4)
    lesson().explorer.rules = rules


def listed(step):
    return [label for label, _ in control(step, "Classes").options]


def choose(step, words):
    menu = control(step, "Classes")
    [menu.value] = [path for label, path in menu.options if words in label]


def files(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def rounds_by_game(of=None):
    """How many rounds the real pupils have played in each game, and how many the simulated ones."""
    log = (of := of or room()).history
    games, simulated = log.session.str.extract(r"g(\d+)p")[0].astype(int), log.player.str.contains("simulated")
    numbers = range(1, len(of._lesson.games()) + 1)
    return [(sum(~simulated[games == each]), sum(simulated[games == each])) for each in numbers]


def a_class_in_step_5(pupil="Mia"):
    press(run(1), "Let phones in")
    play(phone := join(pupil))
    run(2, 3)
    play(phone)
    slide_to(OURS)
    run(5)
    play(phone)
    return phone


def end():
    press(step := run(7), "End the lesson")
    return step


@pytest.mark.long
def test_a_rehearsal_plays_three_games_and_the_first_step_starts_afresh(tmp_path):
    assert "the dealer stops at 18" in on_show(run(1, 2, 3, 4, 5))
    run(6, 7)
    assert rounds_by_game() == [(0, 30)] * 3
    assert [game.deals for game in room()._lesson.games()] == ["same", "own", "own"]
    assert abs(t21.solve(room()._lesson.game.rules).edge) < 0.01
    assert "Game 1: Face-one game New class · Pupils: 0 · Rounds: 0" in on_show(run(1))
    assert len(list(tmp_path.glob("*.sqlite"))) == 1


def test_a_class_that_is_let_in_after_a_rehearsal_meets_none_of_it():
    first = run(1)
    run(2, 3, 4, 5, 6)
    press(first, "Let phones in")
    play(join("Mia"))
    assert room().history.player.tolist() == ["Mia"] and "Game 1" in on_show(first) and "%" not in on_show(first)
    assert "When you come to this step" in on_show(lesson().steps.shown[6])


@pytest.mark.long
def test_no_order_of_steps_and_restarts_changes_the_class_or_its_game(tmp_path, monkeypatch):
    mia, luck, charted = a_class_in_step_5(), random.Random(1), set()
    monkeypatch.setattr(steps, "ahead", lambda rules, rounds: charted.add(rules) or t21.ahead(rules, rounds=rounds))
    hand, log = mia.tap("start").partition("Coach")[0], room().history
    for step in [*range(1, 8), *luck.sample([*range(1, 8)] * 2, 14)]:
        if luck.random() < 0.5:
            restart()
        assert "No rule was changed" not in on_show(run(step))
        assert mia.look().startswith(hand) and room().history.equals(log) and room()._lesson.game.rules == OURS
    run(4)
    assert lesson().explorer.rules == OURS and charted == {t21.preset("classic"), OURS}
    assert len(list(tmp_path.glob("*.sqlite"))) == 1


@pytest.mark.long
def test_sliders_that_move_after_the_class_has_played_only_offer_their_game():
    a_class_in_step_5()
    slide_to("face_one")
    assert control(run(5), "Send this step's game").disabled
    slide_to("joker")
    step = run(5)
    assert room()._lesson.game.rules == OURS
    press(step, "Send this step's game")
    assert room()._lesson.game.rules == t21.preset("joker")


@pytest.mark.long
def test_run_all_adds_no_round_and_one_press_takes_the_class_back_to_where_it_was():
    press(first := run(1), "Let phones in")
    play(mia := join("Mia"), 2)
    run(*range(2, 8))
    assert rounds_by_game() == [(2, 0), (0, 0), (0, 0)]
    press(first, "Send this step's game")
    assert "2 of 15" in mia.look() and "Coach" not in mia.says and "%" not in on_show(first)
    play(mia)
    run(2, 3)
    play(mia)
    assert rounds_by_game()[:2] == [(3, 0), (1, 0)] and "Coach" in mia.says


@pytest.mark.long
@pytest.mark.parametrize("restarts", [False, True])
def test_once_phones_are_let_in_simulated_pupils_come_only_at_a_press(monkeypatch, restarts):
    press(run(1), "Let phones in")
    if restarts:  # on another network, so that they are not let in again
        restart()
        monkeypatch.setattr(network, "own_addresses", lambda: ["10.0.0.5"])
    step = run(2, 3, 4, 5)
    assert room().history.empty
    press(step, "Let simulated pupils play")
    assert rounds_by_game()[-1] == (0, 30) and "%" not in on_show(step)
    play(join("Mia"))
    run(6, 7)
    assert rounds_by_game() == [(0, 0), (0, 0), (1, 30)]


def test_simulated_pupils_can_take_over_when_the_network_fails_in_the_middle_of_a_game():
    press(step := run(1), "Let phones in")
    play(join("Mia"))
    press(step, "Let simulated pupils play")
    assert rounds_by_game() == [(1, 30)] and control(step, "Let simulated pupils play").disabled


def test_the_note_that_no_rule_was_changed_goes_when_one_is():
    press(run(1), "Let phones in")
    step = run(5)
    assert "No rule was changed" in on_show(step)
    slide_to(OURS)
    lesson()._keep_sliders()
    press(step, "Send this step's game")
    assert "No rule was changed" not in on_show(step) and "stops at: 17" in on_show(step)


def test_going_on_reveals_a_game_and_the_next_one_is_hidden():
    press(run(1), "Let phones in")
    room()._lesson.exact(no_code.BASELINE).wait()
    play(mia := join("Mia"))
    for again, onward in [(1, 2), (3, 4)]:
        run(again)
        play(mia)
        assert "%" not in on_show(lesson().steps.shown[again]) and "not revealed yet" in mia.look()
        run(7)  # to see the list
        assert "not revealed yet" in mia.look()
        run(onward)
        assert "50.3%" in on_show(lesson().steps.shown[again]) and "+11.5%" in mia.look()


def test_the_lesson_gives_no_advice_with_code_in_it():
    says = on_show(run(1))
    assert "Press “Let phones in”" in says and "host" not in says


@pytest.mark.long
def test_each_class_is_listed_named_looked_at_and_downloaded(tmp_path):
    for name, pupil in [("7A", "Mia"), ("<b>7B", "Tom")]:
        control(run(1), "Name it").value = name
        a_class_in_step_5(pupil)
        end()
    restart()
    step = run(7)
    today = time.strftime("%Y-%m-%d", time.localtime(lesson().listed()[lesson().current].began))
    assert re.fullmatch(rf"▶ <b>7B · {today} \d\d:\d\d · Pupils: 1 · Rounds: 3", listed(step)[0])
    choose(step, "7A")
    control(step, "Name it").value = " 七（1）班 "
    before = files(tmp_path)
    for name, pupil in [("七（1）班 ·", "Mia"), ("<b>7B", "Tom")]:
        choose(step, name)
        press(step, "Look and download")
        assert downloaded(step).player.tolist() == [pupil] * 3 and name in on_show(step) and "Win" in on_show(step)
    assert files(tmp_path) == before and len(before) == 2
    restart()
    assert listed(run(7))[0].startswith("▶ <b>7B")  # naming the other did not make it the lesson's class


@pytest.mark.long
@pytest.mark.parametrize("restarts", [False, True])
def test_the_steps_of_an_ended_class_only_look(tmp_path, restarts):
    a_class_in_step_5()
    end()
    if restarts:
        restart()
    before = files(tmp_path)
    for step, game in [(3, 2), (2, 1), (5, 3)]:
        assert control(run(step), "Game").label.startswith(f"Game {game}")
    slide_to("joker")
    run(6, 7)
    assert files(tmp_path) == before and not notebook._open


@pytest.mark.long
@pytest.mark.parametrize("ended", [False, True])
def test_a_new_class_starts_clean_and_leaves_no_empty_file(tmp_path, ended):
    mia = a_class_in_step_5()
    t21.no_code_step(6, explanation="The **answer**")
    assert "The answer" in on_show(lesson().steps.shown[6])
    if ended:
        end()
    step = run(1)
    assert "%" not in on_show(step) and ("has begun already" in on_show(step)) != ended
    for _ in range(2):
        press(step, "Start a new class")
    assert {on_show(lesson().steps.shown[number]) for number in range(2, 7)} == {steps.say.RUN_THIS_STEP()}
    assert len(listed(step)) == 2 and "Game 1: Face-one game New class · Pupils: 0" in on_show(step)
    assert not control(step, "Let phones in").disabled
    mia.url = url_of(room())
    assert "Your name" in mia.look()
    run(4)
    assert lesson().explorer.rules == no_code.BASELINE
    restart()
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.long
def test_an_ended_class_takes_new_pupils_only_when_the_teacher_carries_on_with_it(open_room):
    a_class_in_step_5()
    end()
    with closing(open_room(file=lesson().current)) as by_code:
        assert "door is closed" in Phone(by_code.url, "Li").says
    run(1)
    play(join("Tom"))
    choose(step := run(1), "Rounds: 3")
    press(step, "Carry on with this class")
    assert "Game 3" in on_show(step) and "Pupil 2" in join("Li").says
    restart()
    assert [label[0] for label in listed(run(7))] == ["2", "▶"] and room().history.player.tolist() == ["Mia"] * 3


def test_the_first_step_asks_about_a_class_that_was_not_ended():
    mia = a_class_in_step_5()
    press(step := run(1), "Carry on with this class")
    assert "Game 3" in on_show(step) and "has begun already" not in on_show(step) and "Mia" in mia.look()


def test_the_classes_of_073beb0_are_listed_and_open_whole(tmp_path):
    for saved, name in enumerate(["ended.sqlite", "open.sqlite"], start=1_700_000_000):
        os.utime(shutil.copy(STORED / name, tmp_path), (saved, saved))
    step, before = run(7), files(tmp_path)["ended.sqlite"]
    assert [label.split(" · ", 1)[1] for label in listed(step)] == [
        "Pupils: 1 · Rounds: 2",
        "Pupils: 2 · Rounds: 9 (and 30 simulated)",
    ]
    assert lesson().current.name == "open.sqlite" and all("2023-11-1" in label for label in listed(step))
    choose(step, "simulated")
    press(step, "Look and download")
    then = t21.read_rounds(STORED / "ended.csv")
    assert downloaded(step).deck.tolist() == then.deck[~then.player.str.contains("simulated")].tolist()
    control(lesson().steps.shown[7].parts.children[1], "with the simulated").value = True
    assert downloaded(step).deck.tolist() == then.deck.tolist() and files(tmp_path)["ended.sqlite"] == before
    control(step, "Name it").value = "7A"
    assert listed(step)[1].startswith("7A · 2023-11-1")


def test_a_class_that_another_notebook_has_open_is_named_without_a_traceback(open_room, capsys):
    press(run(1), "Let phones in")
    path = lesson().current
    restart()
    open_room(file=path)
    t21.no_code_step(2)
    assert "in use by another room" in capsys.readouterr().out


@pytest.mark.long
def test_a_class_whose_file_is_held_is_not_passed_over_for_a_new_one(tmp_path, capsys):
    press(run(1), "Let phones in")
    path = lesson().current
    restart()
    with closing(sqlite3.connect(path)) as viewer:
        viewer.execute("BEGIN EXCLUSIVE")
        t21.no_code_step(1)
    assert "database viewer" in capsys.readouterr().out
    run(1)
    assert lesson().current == path


@pytest.mark.long
def test_a_copy_from_850be3a_still_plays_its_three_games(monkeypatch):
    monkeypatch.setattr(notebook, "get_ipython", lambda: True)
    book = json.loads((TESTS / "rooms" / "850be3a.ipynb").read_text(encoding="utf-8"))
    names, mia = {}, None
    for code in ("".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == "code"):
        exec(code, names)
        if re.match("# ▶ (Open the room|Deal|Play)", code):
            ours = names["room"]
            play(mia := mia or Phone(ours.url, "Mia"), 2)
    names["explorer"].close()
    assert rounds_by_game(ours) == [(2, 0)] * 3 and "closed" in repr(ours)
