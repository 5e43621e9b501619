"""The form for the tallies, with a real keyboard."""

import pytest
from browser import chromium_page, jupyter_lab, run_all_cells, write_notebook

from twentyone.widgets.packs.pages import FILE
from twentyone.widgets.packs.tallies import Book


@pytest.mark.browser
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
