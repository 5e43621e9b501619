"""A room in real browsers: three phones, the teacher's page and the notebook."""

import re
import select
import shutil
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest
from browser import PATIENCE, chromium_page, free_port, jupyter_lab, launched, new_page, run_all_cells, write_notebook
from phones import Phone, Teacher, command
from places import TESTS

import twentyone as t21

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
        teacher.goto(Teacher(site.output()).link)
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
        expect(teacher.get_by_role("button", name="Resume")).to_be_visible()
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


def test_the_lesson_with_no_code_survives_two_restarts(tmp_path, monkeypatch):
    port, folder = free_port(), tmp_path / "lessons"
    folder.mkdir()
    shutil.copy(TESTS.parent / "notebooks" / "a_class_plays.ipynb", folder / "lesson.ipynb")
    start = f"import sys; sys.path.append({str(TESTS / 'support')!r})\n"
    start += f"import phones; phones.Wifi(); phones.network.PORT = {port}"
    (tmp_path / "start.py").write_text(start, encoding="utf-8")
    monkeypatch.setenv("PYTHONSTARTUP", str(tmp_path / "start.py"))
    monkeypatch.delenv("MPLBACKEND", raising=False)

    with chromium_page(1280, 900) as page, jupyter_lab(folder) as lab:
        from playwright.sync_api import expect

        def cell(title):
            return page.locator(".jp-CodeCell").filter(has_text=f"▶ {title}")

        def go_on_to(title):
            """Shift + Enter, as far as this step and then on it."""
            while page.locator(".jp-Cell.jp-mod-active").filter(has_text=f"▶ {title}").count() == 0:
                page.keyboard.press("Shift+Enter")
            page.keyboard.press("Shift+Enter")
            return cell(title)

        def click_on(heading):
            page.get_by_role("heading", name=heading).click()

        def ready():
            kernel = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
            page.wait_for_function(f"window.jupyterapp && {kernel}?.status === 'idle'", timeout=PATIENCE * 1000)

        def restart():
            page.get_by_title("Restart the kernel", exact=True).click()
            page.get_by_role("button", name="Confirm Kernel Restart").click()
            expect(page.locator(".t21-panel:not(.jupyter-widgets-disconnected)")).to_have_count(0)
            ready()

        def everyone_plays():
            for phone in phones:
                phone.look()
                phone.play(1)

        page.goto(lab.url_of("lesson.ipynb"))
        ready()
        click_on("Who wins in the long run?")
        board = go_on_to("Open the room")
        board.get_by_role("button", name="Let phones in").dblclick()
        expect(board).to_contain_text(f"192.168.1.23:{port}")
        mia, _ = phones = [Phone(f"http://127.0.0.1:{port}/", name) for name in ("Mia", "Tom")]
        everyone_plays()

        click_on("2. The deal that split us")
        expect(go_on_to("Deal everyone")).to_contain_text("Game 2")
        everyone_plays()
        hand = mia.tap("start").partition("Coach")[0]
        restart()
        click_on("3. More deals")
        board = go_on_to("Deal everyone")
        expect(board).to_contain_text(re.compile(r"Game 2.*Carried on · Pupils: 2 · Rounds: 2.*192\.168", re.DOTALL))
        assert mia.look().startswith(hand)
        mia.tap("stand")

        sliders = go_on_to("Open the sliders")
        sliders.locator(".noUi-handle").nth(1).click()
        page.keyboard.press("ArrowRight")
        expect(sliders).to_contain_text("dealer_stops_at=16")
        click_on("5. Play the class")
        expect(go_on_to("Play the rules")).to_contain_text(re.compile(r"Game 3: .*16"))
        everyone_plays()
        restart()
        click_on("Who wins in the long run?")
        board = go_on_to("Play the rules")
        expect(board).to_contain_text(re.compile(r"Game 3: .*16.*Carried on · Pupils: 2 · Rounds: 2", re.DOTALL))
        expect(sliders).to_contain_text("dealer_stops_at=16")
        everyone_plays()

        expect(go_on_to("Show the exact chances").locator("img")).to_be_visible()
        go_on_to("End the lesson").get_by_role("button", name="End the lesson").click()
        expect(cell("End the lesson")).to_contain_text("This room is closed")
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
        expect(page.get_by_role("button", name="Resume")).to_be_visible()
        assert "Paused" in mia.look() and "1 of 12" in mia.says
