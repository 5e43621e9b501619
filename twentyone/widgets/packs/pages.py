"""The lesson's pages: the form for the tallies, a tile for each pack, and the verdicts against the truth."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from twentyone.helpers.markup import join, style_sheet, tag, warning
from twentyone.texts import packs as say
from twentyone.widgets.packs.tallies import CARDS, FAIR, HANDS, PACKS, Book, Pack, as_typed, missing_errors, shares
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
        return tag("p", say.HOW_TO_REVEAL()) if packs[0].altered is None else reckoning(packs)


def tiles(packs: Sequence[Pack], tested: bool = True, truth: bool = False) -> Markup:
    """Every tile has one scale. A few packs get large tiles, with their counts."""
    top = max(0.4, *(max(pack.tally) / sum(pack.tally) for pack in packs))
    each = (_tile(pack, top, tested, truth) for pack in packs)
    return tag("div.packs.few" if len(packs) <= 4 else "div.packs", *each)


def _tile(pack: Pack, top: float, tested: bool, truth: bool) -> Markup:
    columns = []
    for cards, count, share in zip(CARDS, pack.tally, shares(FAIR), strict=True):
        bar = tag("i", tag("b", str(count or "")), style=f"height: {count / sum(pack.tally) / top:.0%}")
        columns.append(tag("span", bar, tag("u", style=f"bottom: {share / top:.0%}"), tag("small", str(cards))))
    name = (say.SIMULATED_PACK if pack.simulated else say.PACK)(number=pack.number)
    parts, kind = [tag("p.title", name), tag("div.bars", *columns)], "div.pack"
    if tested:
        p = "p < 0.001" if pack.fit.p_value < 0.001 else f"p = {int(1000 * pack.fit.p_value) / 1000:.3f}"
        verdict = say.CASES[bool(pack.altered), pack.accused] if truth else say.VERDICTS[pack.accused]
        figures = p if truth else f"χ² = {pack.fit.chi_square:.1f}, {p}"
        parts += [tag("p.figures", figures), tag("p.verdict", verdict())]
        kind += ".accused" * pack.accused + ".error" * (truth and pack.accused != pack.altered)
    return tag(kind, *parts)


def notes(packs: Sequence[Pack]) -> Markup:
    return tag("p.quiet", tag("b", say.ALL_SIMULATED() if packs[0].simulated else ""), say.HOW_TO_READ())


def reckoning(packs: Sequence[Pack]) -> Markup:
    """Which packs the test got right and wrong, and a tile for an error of each kind."""

    def cell(altered: bool, accused: bool) -> Markup:
        numbers = [str(pack.number) for pack in packs if (pack.altered, pack.accused) == (altered, accused)]
        count = say.SO_MANY(case=say.CASES[altered, accused], count=len(numbers))
        which = say.THESE_PACKS(numbers=", ".join(numbers)) if numbers else ""
        return tag("td.error" if altered != accused else "td", tag("p.title", count), tag("p.quiet", which))

    head = tag("tr", tag("td"), *(tag("th", say.VERDICTS[accused]()) for accused in (False, True)))
    rows = (tag("tr", tag("th", name()), cell(truth, False), cell(truth, True)) for truth, name in say.TRUTHS.items())
    errors = {pack.altered: pack for pack in [*packs, *missing_errors(packs)] if pack.accused != pack.altered}
    examples = tiles([errors[False], errors[True]], truth=True)
    return join(tag("table.reckoning", head, *rows), examples, notes(packs))
