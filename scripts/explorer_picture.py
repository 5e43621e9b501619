"""Make docs/images/explorer.png, by using the explorer in JupyterLab."""

import tempfile
from pathlib import Path

from browser import chromium_page, jupyter_lab, lab_command, run_all_cells, write_notebook
from explorer_mouse import drag_to
from places import ROOT
from playwright.sync_api import expect

CALL = "t21.explore('face_one', fields=['dealer_stops_at', 'jokers', 'face', 'decks', 'equal_totals'])"


def main() -> None:
    screen = {"width": 1280, "height": 720}
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium_page(1200, 900, screen=screen, device_scale_factor=1.5) as page,
    ):
        write_notebook(Path(folder, "explore.ipynb"), "import twentyone as t21", CALL)
        with jupyter_lab(Path(folder)) as lab:
            page.goto(lab.url_of("explore.ipynb"))
            run_all_cells(page)
            lab_command(page, "application:toggle-left-area")
            explorer = page.locator(".t21-explorer")
            drag_to(explorer.locator(".t21-for-dealer_stops_at"), 16)
            expect(explorer.locator(".t21-now")).to_contain_text("Dealer stops at: 17")
            expect(explorer.locator("circle.t21-solved")).to_have_count(21)
            page.mouse.move(0, 0)
            page.evaluate("document.activeElement.blur()")
            explorer.screenshot(path=ROOT / "docs" / "images" / "explorer.png")


if __name__ == "__main__":
    main()
