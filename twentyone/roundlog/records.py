"""Accounting for every cell below a sheet's headings.

A row is a round, unless it is plainly something else: headings, a name, a sum or a note. So a slip is read as a round,
and is then named as a fault. A column that is not read must not look like cards, totals, outcomes or counts.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import accumulate, islice, pairwise, takewhile, zip_longest

import numpy as np

from twentyone.engine import PRESETS
from twentyone.helpers.checks import brief
from twentyone.roundlog.cells import DITTO, OUTCOMES, UNSAVED, folded, looks_like, value_of
from twentyone.roundlog.headings import TITLE_ROWS, NoHeadings, heading_at, headings, is_beside_the_play, meaning_of
from twentyone.roundlog.report import Faults
from twentyone.roundlog.rows import HANDS, TOTALS, TYPES, Column, Columns, column_of
from twentyone.texts import listed
from twentyone.texts import roundlog as say

_PLAYED = ("outcome", *TOTALS, *HANDS, "deck", "payoff")
_DITTOS = {DITTO, '"', "″", "''", "ditto", "Ditto", "same", "Same", "同上"}
_SIGNED = re.compile(r"(?:name|姓名)\s*[:：][\s_]*(.*?)[\s_]*", re.IGNORECASE)
_SENTENCE = re.compile(r"[a-z]{3,}\W+\w+\W+\w|[一-鿿]{5}", re.IGNORECASE)
_SUM = re.compile(
    r"(((grand |sub|.+ )?totals?|(.+ )?average|mean|median|count|highest|lowest|number of|rounds|wins|ties|losses|"
    r"win rate|.*(合计|总计|小计|总和|平均[值数分]?|胜率|次数)|[胜平负](场|局数))\W*){1,3}(:.*)?"
)


@dataclass
class Table:
    """The rounds below one row of headings, with the number that a spreadsheet shows for each, and whose it is."""

    heading: Sequence[str]
    columns: dict[str, int]
    before: int = 0  # rounds in the tables above it
    rows: list[Sequence[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)

    @cached_property
    def played(self) -> list[int]:
        """The places of the columns that say how a round went."""
        return [place for kind in _PLAYED for name, place in self.columns.items() if name.startswith(kind)]

    @cached_property
    def outcomes_only(self) -> bool:
        return not any(name.startswith((*HANDS, *TOTALS, "deck")) for name in self.columns)

    def cell(self, row: Sequence[str], name: str) -> str:
        return _at(row, self.columns.get(name, len(row)))


def _at(row: Sequence[str], place: int) -> str:
    return row[place] if place < len(row) else ""


# Rows


def tables_in(rows: Sequence[Sequence[str]]) -> list[Table]:
    """A sheet's tables. It has several if files were joined, or if each pupil has written the headings again."""
    tables, table, name, has_tally = list[Table](), Table((), {}), "", False
    top = 0  # the first row of headings
    done = 0  # the rows above this one have been accounted for, as headings or as their tally
    for place, row in enumerate(rows):
        if place < done or not any(row) or (place >= TITLE_ROWS and not tables):
            continue
        if table.numbers[-1:] != [place] and {"", DITTO}.issuperset(row):  # the lower half of a tall heading or note
            continue
        played = [row[each] for each in table.played if each < len(row) and row[each]]
        look = looks_like(played[0]) if played else ""
        if not look or (look != "cards" and meaning_of(played[0])):  # "Dealer" may be a winner, or a heading
            heading, height = heading_at(rows, place)
            if (columns := headings(heading)) and len(columns) >= min(2, len(table.columns)):
                below = Table(heading, columns, table.before + len(table.rows))
                done = place + height + (tally := _tally_below(below, islice(rows, place + height, None)))
                if not tally:
                    top = top if tables else place
                    tables.append(table := below)
                has_tally |= bool(tally)
                continue
        if "deck" in table.columns:
            is_round = look == "outcome" or is_logged(partial(table.cell, row))
        elif (signed := _signed(row, played, table)) is not None:
            is_round, name = False, signed
        elif _is_an_aside(row, played, table):
            is_round = False
        else:
            own = table.cell(row, "player")
            is_round = bool(played or (tables and _has_strays(row, table)))
            name = name if not own or (name and own in _DITTOS) else own
        if is_round:
            table.rows.append(row)
            table.numbers.append(place + 1)
            table.names.append(name)
    if not tables:
        raise NoHeadings(say.A_TALLY() if has_tally else say.NO_HEADER())
    _drop_last_words(table)
    _check_above(tables[0], rows[:top] if not has_tally else [])
    return [each for each in tables if each is table or not _is_a_title(each)]


def _check_above(table: Table, titles: Iterable[Sequence[str]]) -> None:
    """A sheet that is sorted together with its headings has rounds above them."""
    for number, row in enumerate(titles, start=1):
        looks = [looks_like(_at(row, place)) for place in table.played]
        if "outcome" in looks[:1] if table.outcomes_only else sum(map(bool, looks)) > 1:
            raise ValueError(say.ABOVE_THE_HEADINGS(row=number))


def is_logged(cell: Callable[[str], str]) -> bool:
    """Whether a row of a log, which a program wrote, is a round. If not, it is a sum or a remark that someone added."""
    rules = folded(cell("rules"))
    return bool(cell("deck") or cell("outcome")) or rules.startswith("{") or any(name in rules for name in PRESETS)


def _tally_below(table: Table, below: Iterable[Sequence[str]]) -> int:
    """How many rows count outcomes, as in "win, 30" and "loss, 7". With 0, they are rounds, and may be numbered."""
    if not (table.outcomes_only and "tally" in table.columns):
        return 0
    rows = list(takewhile(lambda row: any(row) and not headings(row), below))
    counts, words = [table.cell(row, "tally") for row in rows], {re.sub(r"[\d\W]", "", "".join(row)) for row in rows}
    numbered = _numbers_the_rows(table, table.columns["tally"], counts)
    return len(rows) if all(counts) and len(words) == len(rows) and not numbered else 0


def _signed(row: Sequence[str], played: Sequence[str], table: Table) -> str | None:
    """The name in a row such as "Name: Mia", in one cell or two; or alone, in the margin of a table with no names."""
    if any(looks_like(cell) and not cell.isdecimal() for cell in played):
        return None
    for cell, after in pairwise([*filter(None, row), ""]):
        if (signed := _SIGNED.fullmatch(cell)) and not any(looks_like(each) for each in played if each != after):
            return signed[1] or ("" if ":" in folded(after) else after)
    in_margin = table.columns and "player" not in table.columns and not is_beside_the_play(table.heading[0])
    is_a_word = not (re.search(r"[\d:]", folded(row[0])) or looks_like(row[0]) or _is_a_sum(row[0]))
    return row[0] if in_margin and is_a_word and not played and not any(row[1:]) else None


def _has_strays(row: Sequence[str], table: Table) -> bool:
    """Whether a row that is empty below the headings of the play has something like a round elsewhere."""
    labels = 0, *table.columns.values()  # a form may have its rounds' numbers, or pupils' initials, filled in
    return any(
        looks_like(cell) and not (place in labels and (cell.isdecimal() or len(cell) == 1))
        for place, cell in enumerate(row)
        if cell and not is_beside_the_play(_at(table.heading, place))
    )


def _is_an_aside(row: Sequence[str], played: Sequence[str], table: Table) -> bool:
    """Whether a row is a sum, such as "Average, 19, 18.5", or a note that says so, such as "Date: 5 May"."""
    first = next(filter(None, row))
    if _is_a_sum(first) and not (first == table.cell(row, "outcome") and looks_like(first)):
        return not any(looks_like(cell) in ("outcome", "cards") and not _is_a_sum(cell) for cell in played)
    label, colon, _ = first.replace("：", ":").partition(":")
    return bool(colon) and is_beside_the_play(label) and not any(map(looks_like, played))


@lru_cache(maxsize=1024)
def _is_a_sum(cell: str) -> bool:
    return bool(_SUM.fullmatch(folded(cell[:40])))


def _drop_last_words(table: Table) -> None:
    """A sentence at the very end, below an empty row, is a remark. No round follows, so it is nobody's name."""
    for end in reversed(range(1, len(table.rows)) if "deck" not in table.columns else ()):
        text, *others = filter(None, table.rows[end])
        if others or not _SENTENCE.match(text) or any(map(looks_like, re.findall(r"\w{2,}", text))):
            return
        if table.numbers[end] > table.numbers[end - 1] + 1:
            del table.rows[end:], table.numbers[end:], table.names[end:]


def _is_a_title(table: Table) -> bool:
    """Whether what seemed to be headings is only a word such as "Results", with no outcome below it."""
    outcomes = (looks_like(table.cell(row, "outcome")) == "outcome" for row in table.rows)
    return len(table.columns) == 1 and not any(outcomes)


# Columns


def cells_of(table: Table, faults: Faults) -> Columns:
    """A table's cells, by the log's names for their columns. `number` and `deal_number` are a sheet's own."""
    columns = enumerate(zip_longest(table.heading, *table.rows, fillvalue=""))
    by_place = {place: column_of(cells[1:]) for place, cells in columns if any(cells)}
    cells = {name: by_place[place] for name, place in table.columns.items()}
    if "deck" in cells:  # which settles everything, so a program may add what columns it likes
        return cells
    _check_unread(table, by_place)
    if table.outcomes_only:
        _check_for_counts(table, by_place, faults)

    only_dittos = np.array([_DITTOS.issuperset(filter(None, row)) for row in table.rows], bool)
    cells["player"] = column_of(table.names)
    for name, column in cells.items():
        as_above = {*_DITTOS, ""} if name == "rules" else _DITTOS
        cells[name] = column_of(accumulate(column, lambda above, cell: above if cell in as_above else cell))  # noqa: B023
        faults.add(only_dittos | np.array([cell in _DITTOS for cell in cells[name]], bool), say.DITTO())
    if "deal" in cells and all(map(str.isdecimal, filter(None, cells["deal"]))):  # another table counts from 1 too
        cells["deal_number"] = cells.pop("deal")
    cells["number"] = cells.get("round", cells.get("number", np.full(len(table.rows), "", object)))
    for hand in HANDS:
        if cards := [cells.pop(name) for name in sorted(cells) if name.startswith(f"{hand} ")]:
            cells[hand] = faults.each(_one_hand, [hand] * len(table.rows), *cards, otherwise="")
    for name in cells.keys() & {*TOTALS, "outcome", "payoff"} if cells.keys() >= set(HANDS) else ():
        cells[name][cells[name] == np.array(UNSAVED, object)] = ""  # the cards give what the formula would
    return cells


def _one_hand(name: str, *cells: str) -> str:
    cards = list(filter(None, (value_of(name, ",", cell) for cell in cells)))
    if any(" " in card for card in cards):
        raise ValueError(say.ONE_CARD_TO_A_COLUMN())
    return " ".join(cards)


def _check_unread(table: Table, by_place: dict[int, Column]) -> None:
    """Refuse a table if a column that is not read may say something about the play."""
    read = {place: name for name, place in table.columns.items() if name.split()[0] in TYPES}
    labelled = dict[int, list[bool]]()  # the cells of a summary beside the rounds, as in "Wins, 12"
    for place in sorted(by_place.keys() - read.keys()):
        heading, cells = _at(table.heading, place), by_place[place]
        labelled[place] = list(map(_is_a_sum, cells))
        meaning, _ = meaning_of(heading) or ("", False)
        numbers_rows = meaning == "number" and (place < table.played[0] or not table.outcomes_only)
        is_a_score = heading and any(re.fullmatch(r"[-−][\d.,]+", cell) for cell in cells)
        if is_beside_the_play(heading) or numbers_rows or is_a_score or _numbers_the_rows(table, place, cells):
            continue
        beside = labelled.get(place - 1, labelled[place])
        for number, cell, *in_summary in zip(table.numbers, cells, labelled[place], beside, strict=True):
            if (looks_like(cell) or (cell and meaning == "tally")) and not any(in_summary):
                raise ValueError(_not_read(table, heading, cell, number, place))


def _not_read(table: Table, heading: str, cell: str, row: int, place: int) -> str:
    if not heading:
        return say.NO_HEADING(given=brief(cell), row=row, column=place + 1)
    fitting = {"outcome": ["outcome"], "total": TOTALS, "cards": HANDS}.get(looks_like(cell), TOTALS)
    free = [name for name in fitting if name not in table.columns] or fitting
    use = listed(repr(say.HEADINGS[name]()) for name in free)
    return say.NOT_READ(heading=brief(heading), given=brief(cell), row=row, use=use)


def _check_for_counts(table: Table, by_place: dict[int, Column], faults: Faults) -> None:
    """Outcomes alone are easily mistaken for their tally, whose counts may stand below any heading."""
    outcomes = [OUTCOMES.get(folded(cell)) for cell in by_place[table.columns["outcome"]]]
    for place, cells in by_place.items():
        numbers = np.array([cell.isdecimal() for cell in cells], bool)
        counts = numbers & ~numbers[:1]  # in a column that does not begin with numbers
        for size in 2, 3:
            last, above = dict(zip(outcomes[-size:], cells[-size:], strict=True)), Counter(outcomes[:-size])
            sums_up = len(set(cells)) > 1 and all(cell == str(above[outcome]) for outcome, cell in last.items())
            stands_alone = not above and not any(table.names) and numbers.all()
            if len(last) == size and (sums_up or stands_alone) and not _numbers_the_rows(table, place, cells):
                counts[-size:] = True
        faults.add(counts & (np.roll(counts, 1) | np.roll(counts, -1)), say.MAY_BE_A_COUNT())


def _numbers_the_rows(table: Table, place: int, cells: Sequence[str] | Column) -> bool:
    """Whether a column counts 1, 2, 3. It may start again, and a few rows may have been deleted."""
    may_be_a_tally = place == table.columns.get("tally") and place > table.played[0] and len(cells) <= 3
    if may_be_a_tally or not len(cells) or not all(cell.isdecimal() and len(cell) < 16 for cell in cells):
        return False
    numbers = np.array(list(map(int, cells)))
    steps = np.diff(numbers)
    in_order = numbers[0] in (0, 1, table.before + 1) and ((steps > 0) | ((steps < 0) & (numbers[1:] <= 1))).all()
    return bool((in_order and 2 * (steps != 1).sum() < max(len(steps), 1)) or (len(steps) > 5 and (steps > 0).all()))
