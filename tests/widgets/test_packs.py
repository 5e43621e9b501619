"""The lesson with real cards: what its test can catch, and that no tally is lost."""

import json
import re
import shutil
from bisect import bisect
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tally_sheet
from ipywidgets import HTML
from phones import control, downloaded, on_show, parts_of, press, words
from places import TESTS
from scipy.stats import chi2, chisquare

import twentyone as t21
from twentyone.widgets import packs
from twentyone.widgets.packs.pages import FILE
from twentyone.widgets.packs.tallies import ALTERED, FAIR, Book, Pack, missing_errors, rehearsal, shares, simulated

USUAL, SHORT = "4 9 8 5 3 1", "14 12 4"


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield Book(tmp_path / FILE)
    packs.lesson_in.cache_clear()


def run(step, **options):
    t21.rigged_pack_step(step, **options)
    return packs.lesson_in(Path.cwd()).steps.shown[step]


def box_of(form, number):
    control(form, "")
    return next(part for part in parts_of(form) if getattr(part, "description", "") == str(number))


def type_in(form, rows):
    for number, text in rows.items():
        assert not box_of(form, number).disabled
        box_of(form, number).value = text


def shown_as_it_is(step):
    """What a step says without being drawn again."""
    return words(" ".join(part.value for part in parts_of(step) if isinstance(part, HTML)))


def share_accused(rules, fact, hands=30, pairs=1000):
    """Of pairs whose hands the engine really deals."""
    log = t21.record(rules, t21.stand_at(17), rounds=hands * pairs, rng=1)
    values = log.dealer_cards.str.split().str.len().clip(upper=10) if fact == "dealer_count" else log.dealer_total
    expected = hands * t21.chances(FAIR, fact).set_index(fact).chance
    tallies = pd.crosstab(log.index // hands, values).reindex(columns=expected.index, fill_value=0)
    assert tallies.sum().sum() == len(log)
    in_order = tallies.iloc[chisquare(tallies, expected, axis=1).statistic.argsort()]

    def accused(place):
        return t21.goodness_of_fit(in_order.iloc[place], fact, rules=FAIR).p_value < 0.05

    return 1 - bisect(range(pairs), False, key=accused) / pairs  # a larger sum has a smaller p-value


@pytest.mark.long
def test_a_pair_catches_four_altered_packs_in_five_by_counting_cards():
    assert 0.78 < share_accused(ALTERED, "dealer_count") < 0.86
    assert 0.03 < share_accused(FAIR, "dealer_count") < 0.07
    assert 0.10 < share_accused(ALTERED, "dealer_total") < 0.15
    assert share_accused(ALTERED, "dealer_count", hands=60, pairs=300) >= 0.99


def test_the_line_on_the_chart_of_luck_is_the_tests():
    sums = packs.sums_by_luck()
    assert round(np.quantile(sums, 0.95)) == 19
    for pack in islice(simulated(True, seed=1), 10):
        assert pack.fit.p_value == pytest.approx((sums >= pack.fit.chi_square).mean(), abs=0.015)


def test_the_sheets_test_by_hand():
    def accused(rules):
        joined = [np.add.reduceat(shares(each), range(tally_sheet.POOLED + 1)) for each in (rules, FAIR)]
        tallies = np.random.default_rng(1).multinomial(30, joined[0], 20_000)
        return (chisquare(tallies, 30 * joined[1], axis=1).statistic > tally_sheet.CRITICAL).mean()

    assert round(chi2.ppf(0.95, tally_sheet.POOLED), 2) == tally_sheet.CRITICAL
    assert accused(ALTERED) > 0.99 and 0.04 < accused(FAIR) < 0.055


@pytest.mark.parametrize("text", [USUAL, " 4,9, 8,5,3,1,0,0,0 ", "４，９、８　５；３\t１"])
def test_a_tally_as_it_is_typed_outlasts_a_restart(book, text):
    book.enter(7, text)
    assert Book(book.path).read().packs() == [Pack(7, (4, 9, 8, 5, 3, 1, 0, 0, 0))]


@pytest.mark.long
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4 9 8 5 3 1 30", "their total, or one more count"),
        ("498531", "spaces between"),
        ("4 9 8 5 3 1 0 0 0 0", "Type 2 to 9"),
        ("4 9 853 1", "a space missing"),
        ("0 0", "0 hands"),
        ("4 9 8 5 3 l", "'l' is not"),
        ("4 -9 8", "'-9' is not"),
        ("4.9 8", "'4.9' is not"),
    ],
)
def test_a_slip_is_named_in_its_row_and_its_pack_is_not_tested_until_it_is_mended(book, text, reason):
    type_in(run(3), {1: SHORT, 2: USUAL})
    type_in(run(3), {1: text})
    packs.lesson_in.cache_clear()  # a restart
    form, verdicts = run(3), run(5)
    field = box_of(form, 1)
    row = next(part for part in parts_of(form) if field in getattr(part, "children", ()))
    assert reason in shown_as_it_is(row) and "Before, it was 14 12 4" in shown_as_it_is(row)
    assert box_of(form, 1).value == text
    assert "corrected in step 3: No. 1" in on_show(verdicts) and re.findall(r"Pack \d", on_show(verdicts)) == ["Pack 2"]
    type_in(form, {1: USUAL})
    assert re.findall(r"Pack \d|corrected", shown_as_it_is(verdicts)) == ["Pack 1", "Pack 2"]


def test_the_form_asks_whether_a_last_number_is_the_total_and_takes_either_answer(book):
    type_in(form := run(3), {4: "5 5 5 15"})
    assert book.read().packs() == []
    for answer, tally in [("It is a count", (5, 5, 5, 15)), ("It is the total", (5, 5, 5, 0))]:
        press(form, answer)
        assert book.read().packs() == [Pack(4, (*tally, 0, 0, 0, 0, 0))] and "their total" not in on_show(form)


def test_a_row_that_cannot_be_saved_is_named_and_not_tested(book, monkeypatch):
    def full_disk(*arguments):
        raise OSError("The disk is full.")

    type_in(form := run(3), {1: SHORT})
    monkeypatch.setattr("twentyone.widgets.packs.tallies.write_whole", full_disk)
    type_in(form, {1: USUAL, 2: "<b>"})
    assert "disk is full" in on_show(form) and box_of(form, 1).value == USUAL and "Pack 1" not in on_show(run(5))


def test_a_late_tally_reaches_the_steps_that_are_on_show(book):
    form, verdicts, truth = run(3), run(5), run(6)
    assert "Simulated 22" in shown_as_it_is(verdicts) and "are simulated" in shown_as_it_is(truth)
    type_in(form, {1: USUAL, 3: USUAL})
    type_in(form, {3: ""})
    assert "Simulated" not in shown_as_it_is(verdicts) and "Type their numbers" in shown_as_it_is(truth)
    control(truth, "The altered").value = "2, 9"
    assert "with no tally, and so left out: No. 2, 9" in shown_as_it_is(truth)
    press(form, "Carry on with this class")
    type_in(form, {2: SHORT})
    assert "Pack 2" in shown_as_it_is(verdicts) and "Caught: 1" in shown_as_it_is(truth)
    assert "left out: No. 9" in shown_as_it_is(truth)


@pytest.mark.long
@pytest.mark.parametrize("restarts", [False, True])
def test_a_second_class_starts_clean_and_the_first_is_kept(book, restarts):
    type_in(form := run(3), {1: USUAL, 2: SHORT})
    control(form, "Name it").value = "7A <i>"
    control(run(6, explanation="The **answer**"), "The altered").value = "2"
    assert box_of(form, 1).disabled and "earlier class's" in on_show(form)
    if restarts:
        packs.lesson_in.cache_clear()
    first, later = run(1), [run(5), run(6, explanation="The **answer**"), run(7)]
    for step in (first, *later[:2]):
        assert "earlier class's" in on_show(step) and not re.search(r"Pack \d|Caught", on_show(step))
    press(first, "Start a new class")
    assert "Simulated 4" in on_show(first) and all(
        re.fullmatch("When you come to this step.*", on_show(s)) for s in later
    )

    press(form := run(3), "Start a new class")  # once more
    assert not any(box_of(form, number).value for number in (1, 2)) and len(list(book.path.parent.iterdir())) == 1
    type_in(form, {5: USUAL})
    assert "Type their numbers" in on_show(run(6))
    menu = control(form, "Classes")
    assert [label.split(" · ")[-2:] for label, _ in menu.options] == [
        ["Packs: 1", "Hands: 30"],
        ["Packs: 2", "Hands: 60"],
    ]
    menu.index = 1
    press(form, "Look and download")
    assert "7A <i>" in on_show(form) and "Caught: 1" in on_show(form)
    table = downloaded(form)
    assert table[["pack", "cards_2", "accused", "altered"]].to_numpy().tolist() == [
        [1, 4, False, False],
        [2, 14, True, True],
    ]

    press(form, "Carry on with this class")
    assert box_of(form, 2).value.startswith(SHORT) and not box_of(form, 2).disabled and not box_of(form, 5).value
    assert sorted(len(Book(path).read().packs()) for path in book.path.parent.iterdir()) == [1, 2]


def test_the_tallies_of_073beb0_are_listed_and_open_whole(book):
    stored = sorted((TESTS / "rooms" / "073beb0").glob("*.json"))
    copies = [Path(shutil.copy(path, book.path.parent)) for path in stored]
    menu = control(form := run(3), "Classes")
    assert box_of(form, 4).value == "12 13 5 0 0 0 0 0 0" and len(menu.options) == 2
    for path, copy in zip(stored, copies, strict=True):
        menu.value = str(copy)
        press(form, "Look and download")
        then, table = json.loads(path.read_bytes()), downloaded(form)
        rows = table.filter(like="cards_").astype(str).agg(" ".join, axis=1)
        assert dict(zip(table.pack.astype(str), rows, strict=True)) == then["tallies"]
        assert table.pack[table.altered.eq(True)].tolist() == (then["altered"] or [])
        assert copy.read_bytes() == path.read_bytes()


def test_a_damaged_file_is_named_and_never_written_over(book):
    book.path.write_bytes(damaged := b'{"tallies": {"1": "4 9')
    run(1)
    type_in(form := run(3), {1: USUAL})
    assert "cannot be read" in on_show(form) and book.path.read_bytes() == damaged
    press(form, "Start a new class")
    assert "cannot be read" not in on_show(form) and not box_of(form, 1).value
    assert [(path != book.path, path.read_bytes()) for path in book.path.parent.iterdir()] == [(True, damaged)]


def test_an_error_that_the_class_did_not_make_is_simulated_and_marked(book):
    type_in(run(3), {1: USUAL, 2: SHORT})
    altered = control(truth := run(6), "The altered")
    assert "Caught" not in on_show(truth)
    altered.value = "2"
    assert "Caught: 1" in on_show(truth) and on_show(truth).count("Simulated") == 2
    assert [(pack.altered, pack.accused) for pack in missing_errors(book.read().packs())] == [
        (False, True),
        (True, False),
    ]
    altered.value = "1 2"
    assert re.findall(r"(Pack|Simulated) \d", on_show(truth)) == ["Simulated", "Pack"]
    altered.value = "2121"
    assert "no pack 2121" in on_show(truth) and "Caught" not in on_show(truth)


def test_a_rehearsal_is_marked_and_keeps_nothing(book):
    assert [len(rehearsal()), sum(pack.altered for pack in rehearsal())] == [22, 7] and not missing_errors(rehearsal())
    says = {step: on_show(run(step)) for step in range(1, 8)}
    assert says[5].count("Simulated") == 22 and "are simulated" in says[6]
    assert not book.path.exists()
