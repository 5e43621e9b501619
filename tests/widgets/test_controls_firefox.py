"""The switches in Firefox, which has styled a label's first line otherwise than Chromium."""

import pytest
from browser import firefox_page, jupyter_lab, run_all_cells, write_notebook

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LINES_IN_SIGHT = """label => {
    const words = document.createRange();
    words.selectNodeContents(label.firstChild);
    const lines = [...words.getClientRects()].filter(line => line.width && line.right > 0);
    const face = label.querySelector('input').getBoundingClientRect();
    return lines.map(line => line.top + line.height / 2 > face.top && line.right <= face.right);
}"""


def test_a_switch_shows_its_choices_and_keeps_the_rules_name_for_a_screen_reader(tmp_path):
    from playwright.sync_api import expect

    write_notebook(tmp_path / "a.ipynb", "import twentyone as t21; t21.explore('classic', fields='dealer_hits_soft')")
    with firefox_page() as page, jupyter_lab(tmp_path) as lab:
        page.goto(lab.url_of("a.ipynb"))
        run_all_cells(page)
        page.get_by_role("radio", name="Dealer draws on if soft yes").click()
        expect(page.locator(".t21-explorer code")).to_contain_text("dealer_hits_soft=True")
        assert [label.evaluate(LINES_IN_SIGHT) for label in page.locator(".widget-radio-box label").all()] == [
            [True]
        ] * 2
