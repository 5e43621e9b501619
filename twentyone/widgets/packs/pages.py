"""The lesson's pages: the form for the tallies, a tile for each pack, and the verdicts against the truth."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from twentyone.helpers.markup import join, style_sheet, tag, warning
from twentyone.texts import listed
from twentyone.texts import packs as say
from twentyone.widgets.packs import tallies
from twentyone.widgets.packs.tallies import CARDS, FAIR, HANDS, PACKS, Book, Pack, Sheet, as_typed, shares
from twentyone.widgets.parts import Button, Frame, box, page, show, styled
from twentyone.widgets.steps import Classes, ClassList, Listed, Steps, download_link

FILE = "pack_tallies.json"  # the class that is on. Earlier ones have a date after the name.
FORM = 3  # the step


class PackLesson(Classes):
    """The lesson in one folder. Where its tallies may be an earlier class's, it asks before it goes on."""

    current: Path

    def __init__(self, folder: Path) -> None:
        self.current, self.book, self.steps = folder / FILE, Book(folder / FILE), Steps(FORM)
        self.asking = False  # the first step has found tallies
        self._reopened = False  # since the truth was last typed, the teacher has said that this class carries on
        self.unsaved: dict[int, tuple[str, str]] = {}  # each row that the file did not take: its text, and the cause
        self.asked: dict[int, list[int]] = {}  # each row that may end in its total, as it was typed

    def sheet(self) -> Sheet:
        sheet = self.book.read()
        return replace(sheet, unsettled=sheet.unsettled | {number: text for number, (text, _) in self.unsaved.items()})

    def enter(self, number: int, text: str, sure: bool = False) -> None:
        self.unsaved.pop(number, None)
        if not sure:
            self.asked.pop(number, None)
        try:
            self.book.enter(number, text, sure)
        except (ValueError, OSError) as problem:
            self.unsaved[number] = text, str(problem)
        self.steps.redraw()

    def begin(self) -> None:
        with suppress(ValueError):  # the form names a damaged file
            self.asking = not self.book.read().empty
        self.steps.redraw()

    def reveal(self, text: str) -> None:
        self.book.reveal(text)
        self._reopened = False
        self.steps.redraw()

    def listed(self) -> dict[Path, Listed]:
        found = {}
        for path in {self.current, *self.current.parent.glob(f"{self.current.stem}*.json")}:
            with suppress(ValueError, OSError):  # the form names a damaged file
                if not (sheet := Book(path).read()).empty or path == self.current:
                    found[path] = _summary(sheet)
        return found

    def rename(self, path: Path, name: str) -> None:
        book = Book(path)
        book.write(replace(book.read(), name=name))
        self.steps.redraw()

    def look_at(self, path: Path) -> Frame:
        return Page(lambda: _whole_class(Book(path).read()))

    def start_new(self) -> None:
        self._change_to(None)

    def carry_on(self, path: Path) -> None:
        if path != self.current:
            self._change_to(path)
        self.asking, self._reopened = False, True
        self.steps.redraw()

    def is_under_way(self, path: Path) -> bool:
        """Once a class has been told the truth, whatever is typed next is likely to be the next class's."""
        sheet = self.book.read() if path == self.current else None
        return sheet is not None and not self.asking and (sheet.altered is None or sheet.empty or self._reopened)

    def _change_to(self, path: Path | None) -> None:
        self.book.put_away()
        if path:
            path.rename(self.current)
        self.asking, self.unsaved, self.asked = False, {}, {}
        self.steps.hide_answers()
        self.steps.redraw()


class Question(ClassList):
    """The list of classes, in a step that shows it only to ask which class this is."""

    def __init__(self, lesson: PackLesson) -> None:
        self._lesson = lesson
        super().__init__(lesson)

    def _draw(self) -> None:
        super()._draw()
        show(self, self._lesson.asking)


class Page(Frame):
    """Some HTML, between any controls."""

    def __init__(self, content: Callable[[], str], above: Sequence[Any] = (), below: Sequence[Any] = ()) -> None:
        self._content, self._page, sheet = content, page("page"), page("sheet")
        sheet.value = tag("style", style_sheet("twentyone.widgets.packs"))
        super().__init__(sheet, *above, self._alert, self._page, *below)
        self._redraw()

    def _draw(self) -> None:
        try:
            self._page.value = self._content()
        except ValueError as problem:  # the file is damaged
            self._page.value = warning(str(problem))

    def _field(self, label: str, action: Callable[..., None], *details: object) -> Any:
        """A box that calls `action(*details, text)` on Enter, or on leaving it."""
        field = widgets.Text(description=label, continuous_update=False)
        field.observe(lambda change: self._act(action, *details, change.new), "value")
        return styled(field, "entry")


class TallyForm(Page):
    """A row for each pack. Whatever is wrong with a row is said beneath it."""

    def __init__(self, lesson: PackLesson) -> None:
        self._lesson = lesson
        self._fields = {number: self._field(str(number), lesson.enter, number) for number in PACKS}
        self._hands = {number: page("hands") for number in PACKS}
        self._faults = {number: page("fault") for number in PACKS}
        self._answers = {number: self._answers_for(number) for number in PACKS}
        rows = [box("row", self._fields[n], self._hands[n], self._answers[n], self._faults[n]) for n in PACKS]
        super().__init__(self._draw_rows, below=[box("rows", *rows)])

    def _answers_for(self, number: int) -> Any:
        buttons = (Button(words(), self._act, self._answer, number, total) for total, words in say.IS_TOTAL.items())
        return box("answers", *buttons)

    def _answer(self, number: int, is_total: bool) -> None:
        """The two buttons stay in their place, so a second click does no more, and the answer can be changed."""
        counts = self._lesson.asked[number]
        self._lesson.enter(number, as_typed(counts[:-1] if is_total else counts), sure=True)

    def _draw_rows(self) -> str:
        """Returns what stands above them."""
        sheet, is_open = self._lesson.sheet(), self._lesson.is_under_way(self._lesson.current)
        for number in PACKS:
            self._draw_row(number, sheet, is_open)
        if not is_open:
            return warning(say.WHOSE_TALLIES())
        saved = say.NONE_YET() if sheet.empty else say.SAVED(count=len(sheet.packs()), path=FILE)
        return join(tag("p", say.HOW_TO_TYPE()), tag("p.quiet", saved))

    def _draw_row(self, number: int, sheet: Sheet, is_open: bool) -> None:
        unsaved, asked = self._lesson.unsaved, self._lesson.asked
        tally, typed = sheet.tallies.get(number, ()), sheet.unsettled.get(number)
        self._fields[number].value = as_typed(tally) if typed is None else typed
        self._fields[number].disabled = not is_open
        fault = unsaved[number][1] if number in unsaved else tallies.fault_in(typed or "")
        words = say.NOT_TESTED() if fault else say.HANDS(count=sum(tally)) if tally else ""
        self._hands[number].value = tag("span.odd" if fault or sum(tally) != HANDS else "span", words)
        self._faults[number].value = warning(fault + say.IT_HAD(tally=as_typed(tally)) if fault and tally else fault)
        with suppress(ValueError):
            if tallies.may_end_in_total(counts := tallies.whole_numbers(typed or "")):
                asked.setdefault(number, counts)
        show(self._answers[number], is_open and number in asked)


class TruthForm(Page):
    def __init__(self, lesson: PackLesson) -> None:
        self._lesson, self._altered = lesson, self._field(say.WHICH_ALTERED(), self._reveal)
        self._refused = False  # what is in the box is not what is kept, so the kept truth is not shown
        super().__init__(self._reckoning, above=[self._altered])

    def _reveal(self, text: str) -> None:
        self._refused = True
        self._lesson.reveal(text)
        self._refused = False

    def _reckoning(self) -> str:
        sheet, asking = self._lesson.sheet(), self._lesson.asking
        show(self._altered, not (sheet.empty or asking))
        if asking:
            return warning(say.WHOSE_TALLIES())
        if not self._refused:
            self._altered.value = as_typed(sheet.altered or ())
        if self._refused or (sheet.altered is None and not sheet.empty):
            return tag("p", say.HOW_TO_REVEAL())
        return join(caption(sheet), _left_out(sheet), reckoning(sheet.packs()))


def verdicts(sheet: Sheet) -> Markup:
    return join(caption(sheet), _left_out(replace(sheet, altered=None)), tiles(sheet.packs()), notes(sheet.packs()))


def caption(sheet: Sheet) -> Markup:
    """Whose tallies these are."""
    return Markup() if sheet.empty else tag("p.title", _summary(sheet).label)


def _summary(sheet: Sheet) -> Listed:
    size = say.SIZE(packs=len(sheet.tallies), hands=sum(map(sum, sheet.tallies.values())))
    return Listed(sheet.name, sheet.began, size)


def _left_out(sheet: Sheet) -> Markup:
    """Name each pack that is not in the figures: one whose row is unsettled, and an altered one with no row."""
    no_row = set(sheet.altered or ()) - {0, *sheet.tallies, *sheet.unsettled}
    reasons = {say.UNSETTLED: set(sheet.unsettled), say.NO_TALLY: set() if sheet.empty else no_row}
    return join(*(warning(words(numbers=listed(sorted(packs)))) for words, packs in reasons.items() if packs))


def _whole_class(sheet: Sheet) -> Markup:
    if sheet.empty:
        return tag("p", say.NONE_YET())
    link = download_link(say.DOWNLOAD(), sheet.name or _summary(sheet).label.partition(" · ")[0], sheet.as_csv())
    truth = "" if sheet.altered is None else _table_of_errors(sheet.packs())
    return join(link, caption(sheet), _left_out(sheet), truth, tiles(sheet.packs()), notes(sheet.packs()))


def tiles(packs: Sequence[Pack], tested: bool = True, truth: bool = False) -> Markup:
    """Every tile has one scale. A few packs get large tiles, with their counts."""
    top = max([0.4, *(max(pack.tally) / sum(pack.tally) for pack in packs)])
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
    return tag("p.quiet", tag("b", say.ALL_SIMULATED() if packs and packs[0].simulated else ""), say.HOW_TO_READ())


def reckoning(packs: Sequence[Pack]) -> Markup:
    """Which packs the test got right and wrong, and a tile for an error of each kind."""
    errors = {pack.altered: pack for pack in [*packs, *tallies.missing_errors(packs)] if pack.accused != pack.altered}
    return join(_table_of_errors(packs), tiles([errors[False], errors[True]], truth=True), notes(packs))


def _table_of_errors(packs: Sequence[Pack]) -> Markup:
    def cell(altered: bool, accused: bool) -> Markup:
        numbers = [str(pack.number) for pack in packs if (pack.altered, pack.accused) == (altered, accused)]
        count = say.SO_MANY(case=say.CASES[altered, accused], count=len(numbers))
        which = say.THESE_PACKS(numbers=", ".join(numbers)) if numbers else ""
        return tag("td.error" if altered != accused else "td", tag("p.title", count), tag("p.quiet", which))

    head = tag("tr", tag("td"), *(tag("th", say.VERDICTS[accused]()) for accused in (False, True)))
    rows = (tag("tr", tag("th", name()), cell(truth, False), cell(truth, True)) for truth, name in say.TRUTHS.items())
    return tag("table.reckoning", head, *rows)
