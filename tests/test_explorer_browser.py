"""The explorer in JupyterLab."""

import pytest
from browser import chromium_page, jupyter_lab, run_all_cells, write_notebook
from explorer_mouse import drag, press

import twentyone as t21
from twentyone.helpers.display import percent

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CELLS = [
    "import sys, twentyone as t21\nrules = t21.Rules(target=12, dealer_stops_at=8)\nt21.explore(rules)",
    "sys.modules['google.colab'] = sys  # so that it works without a thread\nt21.explore(rules)",
]


def test_after_a_drag_the_last_answer_is_for_the_last_position(tmp_path):
    from playwright.sync_api import expect

    edge = percent(t21.solve(t21.Rules(target=12, dealer_stops_at=12)).edge, signed=True)
    write_notebook(tmp_path / "what if.ipynb", *CELLS)
    with chromium_page(1280, 720) as page, jupyter_lab(tmp_path) as lab:
        page.goto(lab.url_of("what if.ipynb"))
        run_all_cells(page)
        for explorer in (page.locator(".t21-explorer").nth(place) for place in range(len(CELLS))):
            drag(explorer.locator(".t21-for-dealer_stops_at"), 0, 1)
            expect(explorer.locator(".t21-now .t21-edge b")).to_have_text(edge)
            expect(explorer.locator("circle.t21-solved")).to_have_count(12)
            expect(explorer.locator("code")).to_contain_text("dealer_stops_at=12")
            expect(explorer.locator(".t21-now .t21-which")).to_contain_text("Dealer stops at: 12")
            assert explorer.bounding_box()["height"] < 600
            press(explorer, "Past answers")
            expect(explorer.locator(".t21-past button").first).to_contain_text(edge)
