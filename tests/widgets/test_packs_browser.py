"""The lesson with real cards, with a real mouse and keyboard."""

import shutil

import pytest
from browser import chromium_page, jupyter_lab, run_all_cells, write_notebook
from phones import Lesson
from places import ROOT

from twentyone.widgets.packs.pages import FILE
from twentyone.widgets.packs.tallies import Book

pytestmark = pytest.mark.browser


def test_tallies_that_are_typed_in_a_hurry_are_all_saved(tmp_path):
    from playwright.sync_api import expect

    write_notebook(tmp_path / "form.ipynb", "import twentyone as t21\nt21.rigged_pack_step(3)")
    rows = {number: (number, 9, 8, 5, 3, 0, 0, 0, 0) for number in range(1, 9)}
    with chromium_page() as page, jupyter_lab(tmp_path) as lab:
        page.goto(lab.url_of("form.ipynb"))
        run_all_cells(page)
        page.locator(".t21-entry input").first.click()
        for number in rows:
            page.keyboard.type(f"{number} 9 8 5 3", delay=15)
            page.keyboard.press("Tab")
        expect(page.get_by_text("Packs saved: 8")).to_be_visible()
    assert Book(tmp_path / FILE).read().tallies == rows


def test_a_second_class_meets_no_answer_or_tally_of_the_first(tmp_path):
    from playwright.sync_api import expect

    shutil.copy(ROOT / "notebooks" / "is_this_pack_rigged.ipynb", tmp_path / "lesson.ipynb")
    with chromium_page(1280, 720) as page, jupyter_lab(tmp_path) as lab:
        teacher = Lesson(page, lab.url_of("lesson.ipynb"))
        answers = [page.get_by_text(words) for words in ("All four are fair", "replaced all 12 face cards")]
        teacher.go_on_to("Show four packs", start="Is this pack rigged?").get_by_text("Click to read on").click()
        form = teacher.go_on_to("Open the form", start="3. Collect")
        form.get_by_label("30", exact=True).click()
        page.keyboard.type("5 5 5 15\n")
        expect(form.get_by_text("Is it their total")).to_be_attached()
        teacher.click_twice(form.get_by_role("button", name="It is a count"))
        truth = teacher.go_on_to("Compare the verdicts", start="6. The truth")
        truth.get_by_label("The altered packs").click()
        page.keyboard.type("30\n")
        expect(truth).to_contain_text("Caught: 1")
        truth.get_by_text("Click to read on").click()
        for answer in answers:
            expect(answer).to_be_visible()

        expect(form.get_by_label("30", exact=True)).to_be_disabled()
        teacher.click_twice(form.get_by_role("button", name="Start a new class"))
        expect(form.get_by_label("30", exact=True)).to_be_empty()
        for answer in [*answers, page.get_by_text("Caught: 1")]:
            expect(answer).to_be_hidden()
    [kept] = tmp_path.glob("*.json")
    assert kept.name != FILE and Book(kept).read().tallies == {30: (5, 5, 5, 15, 0, 0, 0, 0, 0)}
