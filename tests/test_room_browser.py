"""A room in real browsers: three phones, the teacher's page and the notebook."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest
from browser import chromium_page, free_port, jupyter_lab, launched, new_page, run_all_cells, write_notebook
from phones import Phone, Teacher, command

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
        boxes = [each.bounding_box() for each in mia.locator("button").all()]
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
