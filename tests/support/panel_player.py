"""The panel without a browser, for its tests: clicked through its widgets, and read from their state."""

import base64
import json
import re
from html import unescape

import ipywidgets as widgets

import twentyone as t21

FOUR = ["Shuffle", "Start", "Draw", "End round"]
AGAIN = "Play this deal again"
HOSTILE = '<img src=x onerror="alert(1)"> $x$ & 李'


def walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", re.sub(r"<svg.*?</svg>", "", html))).split())


class Player:
    """Someone at a panel, who finds its controls by their labels."""

    def __init__(self, *args, wait=True, **options):
        self.panel, self.found = t21.play(*args, **options), {}
        if wait:
            self.panel._scheduler.job.wait()

    def control(self, label):
        if label not in self.found:
            pattern = re.compile(rf"{re.escape(label)}( [▴▾])?")
            (self.found[label],) = (it for it in walk(self.panel) if pattern.fullmatch(getattr(it, "description", "")))
        return self.found[label]

    def click(self, *labels):
        """Even a disabled button gets the click, as it does when two are sent before the first is answered."""
        for label in labels:
            self.control(label).click()
        return self

    def enter(self, label, value):
        self.control(label).value = value
        self.panel._scheduler.job.wait()
        return self

    def choose(self, preset):
        return self.enter("Game", preset)

    def play_rounds(self, count, stand_at=15):
        for _ in range(count):
            self.click("Start")
            while "Draw" in self.enabled:
                self.click("Draw" if self.total < stand_at or "End round" not in self.enabled else "End round")
        return self

    def html(self, part):
        pages = (each for each in walk(self.panel) if isinstance(each, widgets.HTML))
        return "".join(each.value for each in pages if f"t21-{part}" in each._dom_classes)

    def reads(self, part):
        return words(self.html(part))

    def cards(self, side):
        dealer, player = self.html("cards").split("t21-player")
        return re.findall(r'role="img" aria-label="([^"]*)"', dealer if side == "dealer" else player)

    @property
    def total(self):
        return float(re.findall(r't21-total">([\d½]+)', self.html("cards"))[-1].replace("½", ".5"))

    @property
    def enabled(self):
        return [label for label in [*FOUR, AGAIN] if not self.control(label).disabled]

    @property
    def state(self):
        """All that the browser is told, less the widgets' own random ids."""
        return re.sub(r"[0-9a-f]{32}", "", json.dumps([each.get_state() for each in walk(self.panel)], default=str))

    @property
    def history(self):
        return self.panel.history

    def download(self):
        name, data = re.search(r'download="([^"]*)" href="data:text/csv[^,]*,([^"]*)"', self.html("note")).groups()
        return name, base64.b64decode(data)
