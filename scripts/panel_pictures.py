"""Make the pictures of the panel in docs/images, by playing it in JupyterLab."""

import tempfile
from pathlib import Path

from browser import chromium_page, jupyter_lab, lab_command, run_all_cells, set_theme, write_notebook
from places import ROOT
from playwright.sync_api import Locator

import twentyone as t21

CODE, ROUNDS = 1383, 12  # chosen for handsome cards


def click(panel: Locator, move: str) -> None:
    """Click a button, and wait for the table to change."""
    felt = panel.locator(".t21-felt").element_handle()
    panel.locator(f"button.t21-{move}").click()
    felt.wait_for_element_state("hidden")


def play_well(panel: Locator, rules: str) -> None:
    for number in range(1, ROUNDS + 1):
        game = t21.Game(rules, rng=CODE, round=number)
        click(panel, "start")
        if game.over:
            panel.page.wait_for_timeout(1000)  # or the next click would be half of a double click
        while not game.over:
            hit = t21.best(game.view)
            click(panel, "draw" if hit else "end")
            (game.hit if hit else game.stand)()


def save(panel: Locator, name: str) -> None:
    panel.page.mouse.move(0, 0)
    panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
    panel.locator(".t21-move").first.wait_for()
    panel.page.wait_for_timeout(1000)
    panel.page.evaluate("document.activeElement.blur()")
    panel.screenshot(path=ROOT / "docs" / "images" / name)


def main() -> None:
    calls = [f"t21.play('joker', rng={CODE}, coach=True)", f"t21.play(rng={CODE}, coach=True, language='zh')"]
    with tempfile.TemporaryDirectory() as folder, chromium_page(1200, 1100, device_scale_factor=1.5) as page:
        write_notebook(Path(folder, "play.ipynb"), "import twentyone as t21", *calls)
        with jupyter_lab(Path(folder)) as lab:
            page.goto(lab.url_of("play.ipynb"))
            run_all_cells(page)
            lab_command(page, "application:toggle-left-area")
            english, chinese = (page.locator(".t21-panel").nth(place) for place in range(2))
            play_well(english, "joker")
            save(english, "panel.png")
            set_theme(page, "Dark")
            play_well(chinese, "face_one")
            for move in ["start", "draw", "draw", "draw"]:
                click(chinese, move)
            save(chinese, "panel-zh.png")


if __name__ == "__main__":
    main()
