"""Scripted phones and a scripted teacher, who know a room only by its pages."""

import html
import re
import socket
import sys
import time
from contextlib import contextmanager

import httpx
from browser import PATIENCE, server

from twentyone.classroom import network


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


def press(face, label):
    """Click a button of a room in a notebook."""

    def parts(widget):
        return [widget, *(part for child in getattr(widget, "children", ()) for part in parts(child))]

    face._redraw()
    next(part for part in parts(face) if getattr(part, "description", "").startswith(label)).click()


def offers(room):
    room._face._redraw()
    return [button.description for button in room._face.offers if button.description]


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
