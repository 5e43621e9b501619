"""A room in real browsers: three phones, the teacher's page and the notebook."""

import re
import select
import shutil
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest
from browser import chromium_page, free_port, jupyter_lab, launched, new_page, run_all_cells, write_notebook
from phones import Lesson, Phone, Teacher, command
from places import TESTS

import twentyone as t21
from twentyone.widgets.parts import DOUBLE_CLICK

pytestmark = pytest.mark.browser
SEED = 2468


class Relay(socketserver.BaseRequestHandler):
    """A phone's Wi-Fi. While it is cut, what the phone sends still arrives, but no answer comes back."""

    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.room_port)) as room:
            while True:
                source = select.select([self.request, room], [], [])[0][0]
                if not (data := source.recv(65536)) or (source is room and self.server.cut):
                    return
                (self.request if source is room else room).sendall(data)


@contextmanager
def wifi_to(port):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as wifi:
        wifi.room_port, wifi.cut, wifi.daemon_threads = port, False, True
        threading.Thread(target=wifi.serve_forever, daemon=True).start()
        try:
            yield wifi
        finally:
            wifi.shutdown()


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_a_class_of_three_loses_nothing(name, open_room, tmp_path):
    port, file = free_port(), tmp_path / "class.sqlite"
    with launched(name) as browser, command(port, "--seed", SEED, "--file", file) as site, wifi_to(port) as wifi:
        from playwright.sync_api import Error, expect

        def holds(phone, count):
            expect(phone.locator(".t21-player .t21-card")).to_have_count(count)

        def hit(phone, count):
            phone.click("[value=hit]")
            holds(phone, count)

        over_wifi = f"http://127.0.0.1:{wifi.server_address[1]}"
        mia, tom, li = phones = [new_page(browser, 320, 568) for _ in range(3)]
        for phone, url, pupil in zip(phones, [site.url, site.url, over_wifi], ["Mia", "Tom", "李"], strict=True):
            phone.goto(url)
            phone.fill("[name=name]", pupil)
            phone.click("button")
            phone.click("[value=start]")
            hit(phone, 1)

        assert mia.evaluate("document.documentElement.scrollWidth") <= 320
        boxes = [each.bounding_box() for each in mia.locator("[name=move]").all()]
        assert all(min(box["width"], box["height"]) >= 44 and box["y"] + box["height"] <= 568 for box in boxes)
        mia.reload()
        holds(mia, 1)

        # A double tap whose first half reaches the room: the form goes once in the background, and once as usual.
        tom.evaluate("fetch('/', {method: 'POST', body: `move=hit&turn=${document.forms[0].turn.value}`})")
        hit(tom, 2)

        wifi.cut = True
        with suppress(Error):
            li.click("[value=hit]", no_wait_after=True)
        holds(li, 0)  # the browser's own error page
        wifi.cut = False
        li.goto(over_wifi)
        holds(li, 2)

        teacher = new_page(browser, 1280, 720)
        teacher.goto(Teacher(site.output()).reveal().link)
        teacher.fill("#rounds", "12")
        site.process.kill()
        site.process.wait()
        expect(teacher.get_by_text("does not answer")).to_be_visible()
        room = open_room(rng=SEED, port=None)
        for phone in phones:
            phone.click("[value=stand]")
            expect(phone.locator("[value=start]")).to_be_enabled()

        expect(teacher.get_by_text("1 stood")).to_be_visible()
        expect(teacher.get_by_text("Rounds: 3")).to_be_visible()
        assert teacher.input_value("#rounds") == "12" and "key" not in teacher.url
        assert teacher.locator("#board").bounding_box()["height"] <= 720
        teacher.get_by_role("button", name="Pause").click()
        expect(teacher.get_by_role("button", name="Resume")).to_be_enabled()
    assert room.history[["player", "hits"]].to_numpy().tolist() == [["Mia", 1], ["Tom", 2], ["李", 2]]
    assert t21.record("face_one", rounds=1, rng=SEED).deck[0].startswith(room.history.deck[1])


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_a_double_tap_acts_once_though_its_second_half_lands_on_the_next_page(name, open_room):
    room = open_room(rng=SEED)
    with launched(name) as browser:
        from playwright.sync_api import expect

        phone = new_page(browser, 360, 640)

        def still_covered(spot):
            """Whether a tap there would miss, 200 ms into the page. The clock is set, so the load cannot matter."""
            return phone.evaluate(
                """([x, y]) => {
                    document.body.style.display = "none";
                    document.body.offsetHeight;
                    document.body.style.display = "";
                    const animations = document.getAnimations();
                    animations.forEach(each => each.currentTime = 200);
                    return document.elementFromPoint(x, y).tagName !== "BUTTON";
                }""",
                spot,
            )

        def twice(button, then):
            phone.click(button)
            expect(phone.locator(then)).to_be_visible()
            box = phone.locator(then).bounding_box()
            assert still_covered([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

        phone.goto(room.url)
        phone.fill("[name=name]", "Mia")
        twice("button", "[value=yes]")
        twice("[value=start]", "[value=hit]")
        twice("[value=hit]", "[value=hit]")
        phone.click("[value=stand]")
        expect(phone.locator("[value=start]")).to_be_enabled()
    assert room.history.hits.tolist() == [1]


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_a_phone_that_waits_says_what_to_do_while_the_room_is_away(name, open_room):
    room = open_room(rounds=1)
    with launched(name) as browser:
        from playwright.sync_api import expect

        phone = new_page(browser, 360, 640)
        phone.goto(room.url)
        phone.fill("[name=name]", "Mia")
        for button in ("button", "[value=start]", "[value=hit]", "[value=stand]"):
            phone.click(button)
        expect(phone.get_by_text("All rounds played")).to_be_visible()
        room._shut()
        expect(phone.get_by_text("If the lesson is over, close this page")).to_be_in_viewport()
        open_room(port=None).new_game()
        expect(phone.get_by_text("Game 2")).to_be_visible()


@pytest.fixture
def school(tmp_path, monkeypatch):
    """A folder with the lesson with no code, and the port at which its rooms will seem to be on the Wi-Fi."""
    port, folder = free_port(), tmp_path / "lessons"
    folder.mkdir()
    shutil.copy(TESTS.parent / "notebooks" / "a_class_plays.ipynb", folder / "lesson.ipynb")
    start = f"import sys; sys.path.append({str(TESTS / 'support')!r})\n"
    start += f"import phones; phones.Wifi(); phones.network.PORT = {port}"
    (tmp_path / "start.py").write_text(start, encoding="utf-8")
    monkeypatch.setenv("PYTHONSTARTUP", str(tmp_path / "start.py"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    return folder, port


def test_two_classes_in_a_row_see_no_answer_early_and_keep_their_own_rounds(school):
    folder, port = school
    classes = {"7A": ["Mia", "Tom"], "7B": ["Ann", "Bob", "李"]}
    with chromium_page(1280, 900) as page, jupyter_lab(folder) as lab:
        from playwright.sync_api import expect

        teacher, window = Lesson(page, lab.url_of("lesson.ipynb")), None
        explanation = page.get_by_text("Luck evens out as rounds add up")

        def button(step, words):
            return step.get_by_role("button", name=words)

        def only_counts(step, phones, played):
            for board in (step.locator(".t21-board"), window.locator(".t21-board")):
                expect(board).to_contain_text(f"Guessed: {played} of {len(phones)} · Rounds played: {played}")
                assert not re.search("%|simulated", board.inner_text())
            assert not any("+11.5%" in phone.look() for phone in phones)

        def guess_and_play(*phones):
            for phone in phones:
                phone.look()
                phone.send(guess="yes", turn=phone.turn)
                phone.play(1)

        for name, pupils in classes.items():
            step = teacher.go_on_to("Open the room", start="Who wins in the long run?")
            expect(step).to_contain_text("New class · Pupils: 0")
            expect(explanation).to_be_hidden()
            step.get_by_label("Name it").fill(name)
            page.keyboard.press("Enter")
            teacher.click_twice(button(step, "Let phones in"))
            expect(step.locator(".t21-board")).to_contain_text(re.compile(f"{name} ·.*192.168.1.23:{port}", re.DOTALL))
            assert "%" not in " ".join(page.locator(".jp-OutputArea").all_inner_texts())
            if window:  # the last class's
                expect(window.get_by_text("press “Open in its own window”")).to_be_visible()
                window.close()
            with page.expect_popup() as opened:
                step.get_by_role("link", name="Open in its own window").click()
            window, phones = opened.value, [Phone(f"http://127.0.0.1:{port}/", pupil) for pupil in pupils]
            page.bring_to_front()

            guess_and_play(phones[0])
            step.get_by_label("Show").select_option(label="Wins and losses")
            only_counts(step, phones, 1)
            guess_and_play(*phones[1:])
            expect(teacher.go_on_to("Show the board", start="2. The deal that split us")).to_contain_text("50.3%")
            expect(window.locator(".t21-board")).to_contain_text("50.3%")

            step = teacher.go_on_to("Deal everyone")
            page.wait_for_timeout(60_000)  # the teacher explains, and no phone is touched
            only_counts(step, phones, 0)
            guess_and_play(*phones)
            only_counts(step, phones, len(phones))
            button(step, "Reveal the results").dblclick()
            expect(step).to_contain_text("50.3%")
            assert all("+11.5%" in phone.look() for phone in phones)
            step.get_by_text("Click to read on").click()
            expect(explanation).to_be_visible()

            step = teacher.go_on_to("End the lesson", start="After the lesson")
            teacher.click_twice(button(step, "End the lesson"))
            expect(step).to_contain_text("This room is closed")
            expect(window.get_by_text("If the lesson is over, close this window")).to_be_in_viewport()
            expect(window.locator(".t21-board")).to_be_hidden()

        teacher.restart()
        expect(teacher.cell("Deal everyone").locator(".t21-stopped")).to_contain_text("When you come to this step")
        step = teacher.go_on_to("End the lesson", start="After the lesson")
        for name, pupils in classes.items():
            step.get_by_role("option", name=f"{name} ·").click()
            page.wait_for_timeout(2000 * DOUBLE_CLICK)  # or the next press would be half of a double click
            button(step, "Look and download").click()
            expect(step.locator(".t21-board")).to_contain_text(f"{name} · Pupils: {len(pupils)}")
            with page.expect_download() as download:
                step.get_by_role("link", name="Download the round log").click()
            download.value.save_as(log := folder.parent / download.value.suggested_filename)
            assert log.name == f"{name}.csv" and t21.read_rounds(log).player.tolist() == pupils * 2
    assert len(list(folder.glob("class-*"))) == 2


def test_the_lesson_with_no_code_survives_two_restarts(school):
    folder, port = school
    with chromium_page(1280, 900) as page, jupyter_lab(folder) as lab:
        from playwright.sync_api import expect

        def everyone_plays():
            for phone in phones:
                phone.look()
                phone.play(1)

        teacher = Lesson(page, lab.url_of("lesson.ipynb"))
        board = teacher.go_on_to("Open the room", start="Who wins in the long run?")
        board.get_by_role("button", name="Let phones in").dblclick()
        expect(board).to_contain_text(f"192.168.1.23:{port}")
        mia, _ = phones = [Phone(f"http://127.0.0.1:{port}/", name) for name in ("Mia", "Tom")]
        everyone_plays()

        expect(teacher.go_on_to("Deal everyone", start="2. The deal that split us")).to_contain_text("Game 2")
        everyone_plays()
        hand = mia.tap("start").partition("Coach")[0]
        teacher.restart()
        board = teacher.go_on_to("Deal everyone", start="3. More deals")
        expect(board).to_contain_text(re.compile(r"Game 2.*Carried on · Pupils: 2 · Rounds: 2.*192\.168", re.DOTALL))
        assert mia.look().startswith(hand)
        mia.tap("stand")

        sliders = teacher.go_on_to("Open the sliders")
        sliders.locator(".noUi-handle").nth(1).click()
        page.keyboard.press("ArrowRight")
        expect(sliders).to_contain_text("dealer_stops_at=16")
        expect(teacher.go_on_to("Play the rules", start="5. Play the class")).to_contain_text(
            re.compile("Game 3: .*16")
        )
        everyone_plays()
        teacher.restart()
        board = teacher.go_on_to("Play the rules", start="Who wins in the long run?")
        expect(board).to_contain_text(re.compile(r"Game 3: .*16.*Carried on · Pupils: 2 · Rounds: 2", re.DOTALL))
        expect(sliders).to_contain_text("dealer_stops_at=16")
        everyone_plays()

        expect(teacher.go_on_to("Show the exact chances").locator("img")).to_be_visible()
        (last := teacher.go_on_to("End the lesson")).get_by_role("button", name="End the lesson").click()
        expect(last).to_contain_text("This room is closed")
        expect(page.get_by_text("No rule was changed")).to_have_count(0)

    [file] = folder.glob("*.sqlite")
    room = t21.open_room(file=file, port=0)
    room.close()
    log, ours = room.history, room.history.rules.iloc[-1]
    assert t21.Game(ours).rules == t21.preset("face_one", dealer_stops_at=16)
    assert log[log.player == "Mia"].rules.tolist() == ["face_one"] * 3 + [ours] * 2
    assert log[log.player != "Mia"][["player", "round"]].to_numpy().tolist() == [["Tom", n] for n in (1, 1, 1, 2)]


def test_in_a_notebook_the_board_updates_by_itself_and_spares_what_is_typed(tmp_path):
    port = free_port()
    write_notebook(tmp_path / "room.ipynb", f"import twentyone as t21\nt21.open_room(file='c.sqlite', port={port})")
    with chromium_page() as page, jupyter_lab(tmp_path) as lab:
        from playwright.sync_api import expect

        page.goto(lab.url_of("room.ipynb"))
        run_all_cells(page)
        page.get_by_label("Rounds each").press_sequentially("1")
        mia = Phone(f"http://127.0.0.1:{port}/", "Mia")
        mia.play(1)
        expect(page.get_by_text("Rounds: 1")).to_be_visible()
        page.keyboard.type("2\n")
        expect(page.get_by_text("finished all 12")).to_be_visible()

        run_all_cells(page)
        page.get_by_role("button", name="Pause").click()
        expect(page.get_by_role("button", name="Resume")).to_be_enabled()
        assert "Paused" in mia.look() and "1 of 12" in mia.says
