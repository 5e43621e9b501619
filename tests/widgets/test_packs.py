"""The lesson with real cards: what its test can catch, and that no tally is lost."""

import re
from bisect import bisect
from itertools import islice

import numpy as np
import pandas as pd
import pytest
import tally_sheet
from scipy.stats import chi2, chisquare

import twentyone as t21
from twentyone.widgets import packs
from twentyone.widgets.packs.pages import TallyForm, TruthForm, tiles
from twentyone.widgets.packs.tallies import ALTERED, FAIR, Book, Pack, missing_errors, rehearsal, shares, simulated

USUAL, SHORT = "4 9 8 5 3 1", "14 12 4"


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / packs.FILE)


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
    assert Book(book.path).packs() == [Pack(7, (4, 9, 8, 5, 3, 1, 0, 0, 0))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 9 8 5 3 1 30", "Leave the total out"),
        ("498531", "spaces between"),
        ("4 9 8 5 3 1 0 0 0 0", "Type 2 to 9"),
        ("4 9 853 1", "a space missing"),
        ("0 0", "0 hands"),
        ("4 9 8 5 3 l", "'l' is not"),
        ("4 -9 8", "'-9' is not"),
        ("4.9 8", "'4.9' is not"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(book, text, words):
    book.enter(1, SHORT)
    before = book.path.read_bytes()
    with pytest.raises(ValueError, match=words):
        book.enter(1, text)
    assert book.path.read_bytes() == before


def test_two_forms_share_the_file_and_a_new_class_loses_nothing(book):
    first, second = TallyForm(book), TallyForm(book)
    first._fields[1].value = USUAL
    second._fields[2].value = SHORT
    first._fields[3].value = "<b>"
    first._fields[4].value = USUAL
    first._fields[4].value = ""
    assert [(pack.number, pack.accused, pack.simulated) for pack in book.packs()] == [
        (1, False, False),
        (2, True, False),
    ]
    assert "Pack 3 is not saved. &#39;&lt;b&gt;" in first._page.value and "not saved" in first._hands[3].value
    assert TallyForm(book)._fields[2].value == "14 12 4 0 0 0 0 0 0"
    for _ in range(2):
        first._act(first._new_class)
        assert not any(field.value for field in first._fields.values()) and book.packs() == rehearsal()
        first._fields[1].value = USUAL
    assert sorted(len(Book(path).packs()) for path in book.path.parent.iterdir()) == [1, 1, 2]


def test_a_damaged_file_is_named_and_never_written_over(book):
    book.path.write_bytes(b'{"tallies": {"1": "4 9')
    form = TallyForm(book)
    form._fields[1].value = USUAL
    assert "cannot be read" in form._alert.value and book.path.read_bytes().endswith(b"4 9")
    form._act(form._new_class)
    assert not form._alert.value and not book.path.exists()


def test_an_error_that_the_class_did_not_make_is_simulated_and_marked(book):
    book.enter(1, USUAL)
    book.enter(2, SHORT)
    form = TruthForm(book)
    assert "Caught" not in form._page.value
    form._altered.value = "2"
    assert "Caught: 1" in form._page.value and form._page.value.count("Simulated") == 2
    assert [(pack.altered, pack.accused) for pack in missing_errors(book.packs())] == [(False, True), (True, False)]
    form._altered.value = "1 2"
    assert re.findall(r">(Pack|Simulated) \d", TruthForm(book)._page.value) == ["Simulated", "Pack"]
    form._altered.value = "2121"
    assert "no pack 2121" in form._alert.value


def test_a_rehearsal_is_marked_and_keeps_nothing(book):
    assert [len(rehearsal()), sum(pack.altered for pack in rehearsal())] == [22, 7] and not missing_errors(rehearsal())
    assert tiles(book.packs()).count("Simulated") == 22 and "are simulated" in TruthForm(book)._page.value
    assert not book.path.exists()
