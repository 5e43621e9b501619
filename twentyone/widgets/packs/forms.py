"""The lesson's widgets: the form for the tallies, the board of packs, and the form for the truth."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from twentyone.helpers.markup import style_sheet, tag, warning
from twentyone.texts import packs as say
from twentyone.widgets.packs import board
from twentyone.widgets.packs.tallies import HANDS, PACKS, Book, as_typed
from twentyone.widgets.parts import Button, Frame, box, page, show, styled


class Page(Frame):
    """Some HTML, under any controls."""

    def __init__(self, content: Callable[[], str], *controls: Any) -> None:
        self._content, self._page, sheet = content, page("page"), page("sheet")
        sheet.value = tag("style", style_sheet("twentyone.widgets.packs"))
        super().__init__(sheet, self._alert, *controls, self._page)
        self._redraw()

    def _draw(self) -> None:
        self._page.value = self._content()

    def _field(self, label: str, action: Callable[..., None], *details: object) -> Any:
        """A box that calls `action(*details, text)` on Enter, or on leaving it."""
        field = widgets.Text(description=label, continuous_update=False)
        field.observe(lambda change: self._act(action, *details, change.new), "value")
        return styled(field, "entry")


class TallyForm(Page):
    def __init__(self, book: Book) -> None:
        self._book, self._shown, self._refused, self._put_away = book, dict[int, str](), dict[int, str](), ""
        self._fields = {number: self._field(str(number), self._enter, number) for number in PACKS}
        self._hands = {number: page("hands") for number in PACKS}
        rows = [box("row", self._fields[number], self._hands[number]) for number in PACKS]
        how = widgets.HTML(tag("p", say.HOW_TO_TYPE()))
        super().__init__(self._summary, how, box("rows", *rows), Button(say.NEW_CLASS(), self._act, self._new_class))

    def _enter(self, number: int, text: str) -> None:
        self._refused.pop(number, None)
        try:
            self._book.enter(number, text)
        except (ValueError, OSError) as problem:
            self._refused[number] = say.NOT_SAVED_AS(number=number, problem=problem)

    def _new_class(self) -> None:
        if path := self._book.put_away():
            self._put_away = say.PUT_AWAY(name=path.name)
        for number in self._refused:
            self._fields[number].value = ""
        self._refused.clear()

    def _draw(self) -> None:
        tallies = self._book.read()[0]
        for number in PACKS:
            tally = tallies.get(number, ())
            if (text := as_typed(tally)) != self._shown.get(number, ""):  # any other box may be half typed
                self._fields[number].value = self._shown[number] = text
            words = say.NOT_SAVED() if number in self._refused else say.HANDS(count=sum(tally)) if tally else ""
            self._hands[number].value = tag(
                "span.odd" if number in self._refused or sum(tally) != HANDS else "span", words
            )
        super()._draw()

    def _summary(self) -> str:
        count = len(self._book.read()[0])
        saved = say.SAVED(count=count, path=self._book.path) if count else self._put_away + say.NONE_YET()
        return tag("div", *map(warning, self._refused.values()), tag("p.quiet", saved))


class TruthForm(Page):
    def __init__(self, book: Book) -> None:
        self._book, self._altered = book, self._field(say.WHICH_ALTERED(), book.reveal)
        self._first = True
        super().__init__(self._reckoning, self._altered)

    def _reckoning(self) -> str:
        packs = self._book.packs()
        if self._first:
            self._altered.value, self._first = as_typed(self._book.read()[1] or ()), False
            show(self._altered, not packs[0].simulated)
        return tag("p", say.HOW_TO_REVEAL()) if packs[0].altered is None else board.reckoning(packs)
