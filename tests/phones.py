"""Scripted phones and a scripted teacher, who know a room only by its pages."""

import html
import re
import sys
import time
from contextlib import contextmanager

import httpx
from browser import PATIENCE, server


def words(page):
    """What a page says, without its styles and markup."""
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())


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
