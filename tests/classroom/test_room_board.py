"""The board's figures, against the kit's own answers from the room's log, and the board in a notebook."""

import html
import re
import threading

import pytest
import segno
from phones import Phone, Teacher, Wifi, control, offers, on_show, parts_of, press, settled, url_of, words

import twentyone as t21
from twentyone.classroom import board, network, standings
from twentyone.helpers.display import percent
from twentyone.widgets.parts import Button
from twentyone.widgets.room import notebook


@pytest.fixture(autouse=True)
def whole_boards(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr(board, "JUDGING", 99)


def edge(value, digits=1):
    return percent(value, digits, signed=True)


@pytest.mark.parametrize(("rules", "deals"), [("face_one", "same"), ("pontoon", "own")])
def test_the_board_agrees_with_review(open_room, rules, deals):
    room = open_room(rules, rng=3, deals=deals)
    teacher = Teacher(room).reveal()
    room.rehearse(12, rounds=4)
    teacher.look()
    room.rehearse(8, rounds=9)  # some leave, and the others play on
    Phone(room.url, "Mia").play(1, 20)
    says, log, odds = teacher.look(), room.history, t21.solve(rules)
    row, each = t21.review(log, pooled=True).iloc[0], t21.review(log).query("rounds > 1")

    assert f"Win ▲ {percent((log.outcome == 'win').mean(), 1)} {percent(odds.win, 1)}" in says
    assert f"95% band: {edge(row.edge_low, 0)} to {edge(row.edge_high, 0)}" in says
    assert ("It rests on 9 different deals" in says) == (deals == "same")
    assert f"{edge(row.best)} Best play {edge(row.mistakes)} Mistakes {edge(row.luck)} Luck = {edge(row.edge)}" in says
    assert f"Top score {edge(each.edge.max(), 0)} {each.player[each.edge.idxmax()]}" in says
    assert re.search(r"\d+ drew .* \d+ stood" if deals == "same" else r"Drew \d+× .* Stood \d+×", says)


def test_a_split_shows_what_each_move_was_worth_once_most_have_played_it(open_room):
    room = open_room("classic", rng=5)
    phones, teacher = [Phone(room.url, name) for name in "ABCD"], Teacher(room).reveal()
    for phone in phones:
        phone.tap("start", "stand")
    advice = t21.advise(t21.Game("classic", rng=5, round=2).view)
    phones[0].tap("start", "stand")
    phones[1].tap("start", "hit")
    if "stand" in phones[1].moves:
        phones[1].tap("stand")
    assert "None yet" in teacher.look()
    assert "1 stood" in teacher.send(do="paused", value="yes")
    teacher.send(do="paused", value="no")
    phones[2].tap("start", "stand")
    assert f"1 drew {edge(advice.hit.edge)}" in teacher.look() and f"2 stood {edge(advice.stand.edge)}" in teacher.says
    assert ("★ 1 drew" in teacher.says) == advice.should_hit != ("★ 2 stood" in teacher.says)
    assert "1 drew 2 stood" in teacher.send(do="show", value="argue")


def test_two_quick_pupils_show_no_deal_to_eight_who_are_still_on_it(open_room):
    room = open_room(rng=5)
    phones, teacher = [Phone(room.url, name) for name in "ABCDEFGHIJ"], Teacher(room).reveal()
    phones[0].play(3, 12)
    phones[1].play(3, 20)
    for phone in phones[2:]:
        phone.tap("start")
    for phone in phones[2:8]:
        assert "None yet" in teacher.look() and "★" not in teacher.says
        phone.tap("stand")
    assert set(re.findall(r"Round \d", teacher.send(do="show", value="splits"))) == {"Round 1"}


def test_a_board_does_not_wait_for_a_long_game_to_be_judged(open_room, monkeypatch):
    room = open_room(rng=1, deals="own")
    room.rehearse(4)
    go_on, cost_of = threading.Event(), standings.cost_of
    monkeypatch.setattr(standings, "cost_of", lambda *choice: go_on.wait() and cost_of(*choice))
    monkeypatch.setattr(board, "JUDGING", 0)
    try:
        says = Teacher(room).reveal().says
    finally:
        go_on.set()
    assert "Rounds: 80" in says and "95% band" in says and "Going through" in says and "Mistakes" not in says
    monkeypatch.setattr(board, "JUDGING", 99)
    assert f"{edge(t21.review(room.history, pooled=True).mistakes[0])} Mistakes" in Teacher(room).says


def test_the_code_has_the_border_that_its_standard_asks_for():
    url = "http://192.168.1.23:8866/"
    side = segno.make_qr(url).symbol_size(border=0)[0] + 2 * 4
    assert f'viewBox="0 0 {side} {side}"' in board._code(url)


def test_guesses_and_hidden_names(open_room):
    room = open_room(rng=1)
    mia, tom, teacher = Phone(room.url, "Mia"), Phone(room.url, "Tom"), Teacher(room)
    first = mia.turn
    for phone, guess in [(mia, "no"), (mia, "yes"), (tom, "yes")]:
        phone.send(guess=guess, turn=phone.turn)
    assert "Tom Mia" in teacher.look() and "Guessed: 2 of 2" in teacher.says
    assert "Yes" not in teacher.says.partition("Controls")[0] and "Best play" not in teacher.says
    mia.tap("start", "stand")
    for turn in (first, mia.turn):  # too late
        mia.send(guess="no", turn=turn)
    answer = "Yes" if room.history.outcome[0] == "win" else "No"
    assert f"Yes 2 No 0 So far: {answer}" in teacher.reveal().says
    teacher.send(do="hide_names", value="yes")
    for view in ("all", "join"):
        shown = teacher.send(do="show", value=view).partition("Controls")[0]
        assert "Mia" not in shown and "Pupil 1" in shown


@pytest.mark.long
def test_no_board_or_phone_shows_a_games_odds_or_results_until_the_teacher_reveals_them(open_room):
    room, odds = open_room(rng=1), t21.solve("face_one")
    phones, teacher = [Phone(room.url, name) for name in ("Mia", "Tom", "Li")], Teacher(room)
    mia = phones[0]
    for number in (1, 2):  # the same rules again are a new guess
        mia.look()
        mia.send(guess="yes", turn=mia.turn)
        mia.play(12)
        for view in board.say.VIEWS:
            teacher.send(do="show", value=view)
            for says in (teacher.says.partition("Controls")[0], on_show(room._face)):
                assert f"Game {number}" in says and "Guessed: 1 of 3 · Rounds played: 12" in says
                assert "%" not in says and "Yes" not in says
        assert "Best play not revealed yet" in mia.look()
        teacher.send(do="show", value="rates")
        press(room._face, "Reveal the results")
        assert percent(odds.win, 1) in teacher.look() and percent(odds.win, 1) in on_show(room._face)
        assert f"Best play {edge(odds.edge)}" in mia.look()
        room.new_game()
        assert "not revealed yet" in mia.client.get(f"{room.url}?hand=last").text
    teacher.send(do="show", value="join")
    assert "No round has been finished" in teacher.reveal().says
    assert "Scan the code" not in teacher.says and "results show when" in teacher.send(do="revealed", value="no")


def test_no_button_changes_its_place_or_its_meaning(open_room, monkeypatch, tmp_path):
    Wifi(monkeypatch.setattr)
    Phone((first := open_room()).url, "Mia")
    first.close()
    face = open_room(file=tmp_path / "second.sqlite")._face

    def buttons():
        return [(part, part.description) for part in parts_of(face) if isinstance(part, Button)]

    before = buttons()
    for label in ("Let phones in", "Reveal the results", "Pause", "Hide names", "Close the door"):
        button = control(face, label)
        button.click()
        saves = face._room._lesson.settings["saves"]
        button.click()
        assert button.disabled and buttons() == before and face._room._lesson.settings["saves"] == saves
    assert face._room._lesson.store.path.name == "second.sqlite"


def test_a_real_classs_download_has_simulated_rounds_only_if_the_box_is_ticked(open_room):
    room = open_room(rounds=3)
    teacher = Teacher(room)

    def rounds():
        link = html.unescape(re.search(r'href="([^"]*csv[^"]*)"', room._face.links.value)[1])
        return len(teacher.client.get(link).text.splitlines()) - 1

    room.rehearse(2)
    assert rounds() == 6
    Phone(room.url, "Mia").play(1)
    assert rounds() == 1 and len(room.history) == 7
    control(room._face, "with the simulated").value = True
    assert rounds() == 7 and '<input type="checkbox" name="simulated">' in teacher.page.text


def test_a_rehearsal_is_marked_repeatable_and_removable(open_room, tmp_path):
    room, twin = open_room(rng=2, rounds=12), open_room(rng=2, rounds=12, file=tmp_path / "twin.sqlite")
    for each in (room, room, twin):
        each.rehearse(4)
    log = room.history
    assert len(log) == 48 and log.deck.equals(twin.history.deck) and log.player.str.endswith("(simulated)").all()
    mistakes = t21.review(log).set_index("player").mistakes
    assert mistakes["Careful 1 (simulated)"] > mistakes["Timid 2 (simulated)"]
    assert "4 simulated" in Teacher(room).says and "is in use" in Phone(room.url, "Bold 4").says
    Phone(room.url, "Mia").play(1)
    room.rehearse(0)
    assert room.history.player.tolist() == ["Mia"]
    with pytest.raises(ValueError, match="pupils cannot be 301"):
        room.rehearse(301)


def test_rules_too_large_to_solve_can_be_played(open_room):
    room = open_room(t21.preset("joker", target=100, dealer_stops_at=90, decks=None), coach=True, rng=1)
    assert "too many possible hands" in Phone(room.url, "Mia").tap("start")
    room.rehearse(4, rounds=2)
    teacher = Teacher(room).reveal()
    assert "too many possible hands" in teacher.says and "95% band" in teacher.says
    assert "Joker game" in teacher.send(do="show", value="games")


def test_the_board_says_why_no_one_comes(open_room, monkeypatch):
    room = open_room()
    teacher = Teacher(room)
    assert 'host="0.0.0.0"' in teacher.says
    room._board.address = lambda: network.Address("192.168.1.9", 8866, local=False, others=("10.0.0.7",))
    assert "192.168.1.9:8866 Scan the code" in teacher.look()
    monkeypatch.setattr(board, "PATIENCE", -1)
    assert "firewall" in teacher.look() and "10.0.0.7" in teacher.says
    Phone(room.url, "Mia")
    assert "firewall" not in teacher.look()


def test_the_notebooks_controls(open_room):
    room = open_room(rng=1, rounds=5)
    face, mia, teacher = room._face, Phone(room.url, "Mia"), Teacher(room)
    mia.play(1)
    press(face, "Pause")
    assert "Paused" in mia.look() and face.screen.value in teacher.client.get(teacher.url).text
    teacher.send(do="coach", value="after")
    face.settings["rounds"].value = "0"
    assert "whole number" in face._alert.value and face.settings["coach"].value == "after"
    face.settings["rounds"].value = "1"
    press(face, "Resume")
    assert "All rounds played" in mia.look()

    face.pupil.value, face.name.value = "1", "Mia L"
    Phone(room.url, "Tom")
    face._redraw()
    press(face, "Pupils")
    press(face, "Rename")
    assert room.history.player[0] == "Mia L"
    press(face, "New game")
    face.offered.value = "classic"
    start = control(face, "Start this game")
    start.click()
    start.click()
    assert "Game 2: Classic" in words(face.screen.value)
    room.close()
    assert "closed" in face.screen.value and "key=" not in face.links.value


@pytest.mark.long
def test_phones_that_were_let_in_are_let_in_again_on_the_same_network_until_the_room_is_closed(open_room, monkeypatch):
    wifi, room = Wifi(monkeypatch.setattr), open_room()
    mia = Phone(room.url, "Mia")
    press(room._face, "Let phones in")
    assert wifi.address in room.url and "Mia" in mia.look() and "Let phones in" not in offers(room._face)
    room._shut()
    room = open_room(port=None)
    assert wifi.address in room.url and "Mia" in mia.look()
    room.close()
    room = open_room()
    assert "Let phones in" in offers(room._face)

    press(room._face, "Let phones in")
    room._shut()
    wifi.address = "10.0.0.5"
    assert "Let phones in" in offers(open_room()._face)


def test_a_board_says_whether_its_class_is_new_and_an_empty_one_offers_the_latest(open_room, tmp_path):
    first = open_room()
    mia = Phone(first.url, "Mia")
    hand = mia.tap("start")
    assert "New class" in Teacher(first).says and "a new class" in repr(first)
    open_room(file=tmp_path / "empty.sqlite").close()
    (tmp_path / "marks.sqlite").write_text("not a room", encoding="utf-8")

    room = open_room(file=tmp_path / "clas.sqlite")
    press(room._face, "Carry on with class")
    assert "in use by another room" in room._face._alert.value and "New class" in Teacher(room).says
    first.close()
    press(room._face, "Carry on with class")
    assert "Carried on" in Teacher(settled(room)).says and "carried on. Pupils: 1" in repr(room)
    assert url_of(room) == mia.url and mia.look() == hand and "Carry on with class" not in offers(room._face)


def test_in_a_notebook_the_cell_can_be_run_again(open_room, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(notebook, "get_ipython", lambda: True)
    first = open_room(rng=1)
    mia, port = Phone(first.url, "Mia"), first._server.port
    hand = mia.tap("start", "hit")
    with pytest.raises(ValueError, match="deals cannot be"):
        open_room(deals="shared")
    assert mia.look() == hand
    second = open_room(rng=1, port=port)
    assert "closed" in repr(first) and mia.look() == hand

    other = open_room(file=tmp_path / "other.sqlite")
    third = open_room(file=tmp_path / "third.sqlite", port=port)
    assert third.url == second.url and "class.sqlite" in capsys.readouterr().out and "closed" not in repr(other)
