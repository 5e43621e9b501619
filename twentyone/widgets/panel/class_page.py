"""The Class page: the code that gives everyone the same deals, a name, and the rounds to hand in."""

import base64
import re

import ipywidgets as widgets
from markupsafe import Markup

from twentyone.roundlog.writing import to_csv
from twentyone.table.markup import join, tag, warning
from twentyone.table.state import Table
from twentyone.table.typed import LONGEST_NAME, read_code, read_name
from twentyone.texts import panel as say
from twentyone.widgets.parts import Act, box, page


class Classroom:
    def __init__(self, table: Table, act: Act) -> None:
        self._table = table
        self._problem = ""
        self._offered: tuple[int, str] | None = None
        self.code = widgets.Text(self._code_in_force(), description=say.CODE(), continuous_update=False)
        # The name goes to the kernel as it is typed, so that the link is ready before the pointer reaches it.
        self.name = widgets.Text(table.book.player, description=say.NAME())
        self.code_note, self.download = page("note"), page("note")
        columns = box("fields", box("field", self.code, self.code_note), box("field", self.name, self.download))
        self.widget = box("drawer", columns)
        self.code.observe(lambda _: act(self._change_code), "value")
        self.name.observe(lambda _: act(self._change_name), "value")

    def draw(self) -> None:
        self.code.disabled = self._table.playing
        self.code_note.value = warning(self._problem) or tag("p.quiet", say.CODE_HELP())
        book = self._table.book
        if self._offered != (len(book.rows), book.player):
            self.download.value = self._link()
            self._offered = len(book.rows), book.player

    def _link(self) -> Markup:
        """The file is inside the link, so it reaches the student's own machine wherever the kernel runs."""
        book = self._table.book
        kept = tag("p.quiet", say.ONLY_IN_MEMORY() if book.path is None else say.KEPT_IN(path=book.path))
        if not book.rows:
            return join(tag("p.quiet", say.NOTHING_TO_HAND_IN()), kept)
        data = base64.b64encode(to_csv(book.log())).decode()
        name = "-".join(["twentyone", *re.findall(r"\w+", book.player[:40])]) + ".csv"
        words = say.DOWNLOAD(count=len(book.rows))
        return join(tag("a.download", words, download=name, href=f"data:text/csv;charset=utf-8;base64,{data}"), kept)

    def _code_in_force(self) -> str:
        return "" if self._table.code is None else str(self._table.code)

    def _change_code(self) -> None:
        try:
            self._table.change_code(read_code(self.code.value))
        except ValueError as problem:
            self._problem = str(problem)
        else:
            self.code.value, self._problem = self._code_in_force(), ""

    def _change_name(self) -> None:
        self.name.value = self.name.value[:LONGEST_NAME]
        self._table.book.player = read_name(self.name.value)
