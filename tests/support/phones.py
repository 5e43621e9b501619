"""Scripted phones and a scripted teacher, who know a room only by its pages."""

import base64
import html
import io
import re
import socket
import sys
import time
from contextlib import contextmanager

import httpx
import pandas as pd
from browser import PATIENCE, server
from ipywidgets import HTML

from twentyone.classroom import network
from twentyone.widgets.parts import Frame
from twentyone.widgets.steps import Step


def words(page):
    """What a page says, without its styles and markup."""
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())


def settled(room):
    """The room, once it has its game's exact odds. Until then, a page might change between two looks."""
    room._lesson.exact(room._lesson.game.rules).wait()
    return room


class Visitor:
    def __init__(self, url):
        self.url = url
        self.client = httpx.Client(trust_env=False, verify=False, follow_redirects=True, timeout=PATIENCE)
        self.look()

    def look(self):
        self.page = self.client.get(self.url)
        return self.says

    def send(self, **form):
        self.page = self.client.post(self.url, data=form)
        return self.says

    @property
    def says(self):
        return words(self.page.text)


class Phone(Visitor):
    def __init__(self, url, name=None):
        super().__init__(url)
        if name is not None:
            self.send(name=name)

    @property
    def moves(self):
        return re.findall(r'<button name="move" value="(\w+)"(?![^>]*disabled)', self.page.text)

    @property
    def turn(self):
        return re.search(r'name="turn" value="(.*?)"', self.page.text)[1]

    def tap(self, *moves):
        for move in moves:
            assert move in self.moves, self.says
            self.send(move=move, turn=self.turn)
        return self.says

    def leave(self):
        return self.send(leave=re.search(r'name="leave" value="(.*?)"', self.page.text)[1])

    def play(self, rounds=1, stand_at=17):
        """Whole rounds, by the total that the page shows."""
        for _ in range(rounds):
            self.tap("start")
            while "hit" in self.moves:
                total = re.search(r't21-player.*?t21-total">([\d½]+)', self.page.text)[1]
                low = float(total.replace("½", ".5")) < stand_at
                self.tap("hit" if low or "stand" not in self.moves else "stand")


class Teacher(Visitor):
    def __init__(self, printed):
        """`printed` is a room, or the command's output."""
        self.link = re.search(r"http://\S+/teacher\S+", str(printed))[0]
        super().__init__(self.link)
        self.url = self.link.partition("?")[0]

    def reveal(self):
        self.send(do="revealed", value="yes")
        return self


class Wifi:
    """Stands in for a school's network: a room that is open to it shows its `address`, and listens on the loopback."""

    def __init__(self, patch=setattr):
        self.address, listen = "192.168.1.23", network.listen

        class Listener(socket.socket):
            def getsockname(self):
                return network.EVERYWHERE, super().getsockname()[1]

        def on_the_loopback(host, port):
            listener = listen(network.LOOPBACK, port)
            return Listener(fileno=listener.detach()) if host == network.EVERYWHERE else listener

        patch(network, "listen", on_the_loopback)
        patch(network, "own_addresses", lambda: [self.address])


def url_of(room):
    """Where a scripted phone finds a room, whatever address it shows."""
    return f"http://127.0.0.1:{room._server.port}/"


def parts_of(widget):
    """A widget, and all in it that is not hidden."""
    if widget.layout.display == "none":
        return []
    return [widget, *(part for child in getattr(widget, "children", ()) for part in parts_of(child))]


def control(widget, label):
    """The control in a widget whose label starts so, as it would be after the next redraw."""
    for frame in (part for part in parts_of(widget) if isinstance(part, Frame) and not isinstance(part, Step)):
        frame._redraw()
    return next(part for part in parts_of(widget) if getattr(part, "description", "").startswith(label))


def press(widget, label):
    button = control(widget, label)
    assert not button.disabled, label
    button.click()


def on_show(widget):
    """What a widget says."""
    control(widget, "")
    return words(" ".join(part.value for part in parts_of(widget) if isinstance(part, HTML)))


def downloaded(widget):
    """The file that is inside a widget's link."""
    [link] = [part.value for part in parts_of(widget) if isinstance(part, HTML) and "data:text/csv" in part.value]
    return pd.read_csv(io.BytesIO(base64.b64decode(re.search(r'csv;charset=utf-8;base64,(.*?)"', link)[1])))


def offers(face):
    """The large buttons that can be pressed."""
    face._redraw()
    return [button.description for button in face.offers if not button.disabled]


class Lesson:
    """A lesson with no code in JupyterLab, as its teacher goes through it."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        self.ready()

    def ready(self):
        kernel = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"window.jupyterapp && {kernel}?.status === 'idle'", timeout=PATIENCE * 1000)

    def cell(self, title):
        return self.page.locator(".jp-CodeCell").filter(has_text=f"▶ {title}")

    def go_on_to(self, title, start=None):
        """Shift + Enter, from the heading `start` as far as this step, and then on it. Returns what the step shows."""
        if start:
            self.page.get_by_role("heading", name=start).click(position={"x": 5, "y": 5})  # clear of its ¶ link
        deadline = time.monotonic() + PATIENCE
        while self.page.locator(".jp-Cell.jp-mod-active").filter(has_text=f"▶ {title}").count() == 0:
            assert time.monotonic() < deadline, title
            self.page.keyboard.press("Shift+Enter")
        self.page.keyboard.press("Shift+Enter")
        self.page.wait_for_function("!document.querySelector('.jp-Notebook').textContent.includes('[*]')")
        return self.cell(title).locator(".jp-OutputArea")

    def click_twice(self, button):
        """Two clicks on one spot, a second apart, whatever is there by then."""
        button.scroll_into_view_if_needed()
        button.hover()
        for _ in range(2):
            self.page.mouse.down()
            self.page.mouse.up()
            self.page.wait_for_timeout(1000)

    def restart(self):
        self.page.get_by_title("Restart the kernel", exact=True).click()
        self.page.get_by_role("button", name="Confirm Kernel Restart").click()
        self.page.wait_for_function("!document.querySelector('.t21-panel:not(.jupyter-widgets-disconnected)')")
        self.ready()


@contextmanager
def command(port, *arguments):
    """`twentyone play`, from the moment that it has printed its links."""
    line = [sys.executable, "-m", "twentyone", "play", "--no-browser", "--port", str(port), *map(str, arguments)]
    with server(line, port, {"PYTHONUTF8": "1"}) as running:
        deadline = time.monotonic() + PATIENCE
        while "Ctrl+C" not in running.output():
            assert time.monotonic() < deadline, running.output()
            time.sleep(0.05)
        yield running
