"""A lesson that is run, saved, stopped and opened again, in a real JupyterLab."""

import asyncio
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from browser import chromium_page, free_port, jupyter_lab, lab_command, run_all_cells, server
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import Configurable

from twentyone.cli import lab, reopening
from twentyone.texts import panel as say

LESSON = "02_how_many_rounds.ipynb"
NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
# As the first release saved them.
PANEL, BAR = "<play panel for face_one: run this cell in Jupyter to play>", " 12%|#2   | 3/25 [00:02<?, ? games/s]"


def widget(name, text):
    return new_output("display_data", {reopening.WIDGET: {"model_id": name, "version_major": 2}, "text/plain": text})


@pytest.fixture
def page():
    with chromium_page() as page:
        yield page


@pytest.mark.browser
def test_a_lesson_reopens_in_a_plain_jupyterlab_with_every_chart_and_a_cure_that_works(page, tmp_path):
    from playwright.sync_api import expect

    shutil.copy(NOTEBOOKS / LESSON, tmp_path)
    line = page.locator(".t21-stopped")
    with jupyter_lab(tmp_path) as running:
        page.goto(running.url_of(LESSON))
        run_all_cells(page)
        expect(page.locator(".t21-felt")).to_be_visible()
        expect(line).to_be_hidden()
        charts = page.locator(".jp-RenderedImage img:not(.widget-output *)")
        drawn = charts.count()
        lab_command(page, "docmanager:save")
        lab_command(page, "kernelmenu:shutdown")

        page.goto(running.url_of(LESSON))
        dead = page.get_by_text("Error displaying widget")
        expect(dead).to_have_count(2)  # the table and the sliders
        assert "Error displaying" not in page.locator(".jp-Notebook").inner_text()
        expect(line).to_be_visible()
        expect(line).to_have_text(say.NOT_RUNNING())
        lines = dead.evaluate_all("all => all.map(each => getComputedStyle(each, '::before').content)")
        assert lines == ["none", f'"{say.NOT_RUNNING()}"']
        assert charts.count() == drawn >= 2

        line.click()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
        page.keyboard.press("Shift+Enter")
        page.get_by_role("button", name="Start", exact=True).click()
        expect(page.get_by_text("Your turn.")).to_be_visible()
        expect(line).to_be_hidden()


@pytest.mark.browser
def test_twentyone_lab_explains_an_old_copy_in_chinese_with_chinese_menus(page, tmp_path):
    from playwright.sync_api import expect

    port = free_port()
    book = nbformat.read(NOTEBOOKS / "zh" / LESSON, as_version=4)
    next(cell for cell in book.cells if "t21.play(" in cell.source).outputs = [widget("a1", BAR), widget("b2", PANEL)]
    nbformat.write(book, tmp_path / LESSON)
    command = [sys.executable, "-m", "twentyone", "lab", tmp_path, "--language=zh", "--no-browser", f"--port={port}"]
    with server(command, port, {"JUPYTER_TOKEN": "for-a-test"}) as running:
        running.token = "for-a-test"
        page.goto(running.url_of(LESSON))
        expect(page.get_by_text(say.NOT_RUNNING("zh"))).to_be_visible()
        expect(page.locator(".jp-OutputArea-output")).to_have_count(1)
        page.get_by_role("menuitem", name="运行", exact=True).click()
        expect(page.get_by_role("menuitem", name="运行选中单元格上方的所有单元格")).to_be_visible()


def test_only_widgets_that_are_gone_are_touched_and_none_gets_two_lines(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    own_line = new_output("display_data", {"text/html": '<p class="t21-stopped t21-c3">…</p>'})
    outputs = [widget("a1", BAR), widget("b2", PANEL), widget("c3", PANEL), own_line, widget("d4", "saved")]
    saved = {"widgets": {reopening.SAVED_STATE: {"state": {"d4": {}}}}}
    nbformat.write(new_notebook(cells=[new_code_cell(outputs=outputs)], metadata=saved), tmp_path / "a.ipynb")
    notebooks, kernels = reopening.Notebooks(root_dir=str(tmp_path), parent=Configurable()), set()

    async def session_exists(path):
        return path in kernels

    def opened():
        return [each.data for each in asyncio.run(notebooks.get("a.ipynb"))["content"].cells[0].outputs]

    notebooks.parent.session_manager = SimpleNamespace(session_exists=session_exists)
    kernels.add("a.ipynb")
    assert opened() == [each.data for each in outputs]
    kernels.clear()
    explained = [{"text/markdown": "> " + say.NOT_RUNNING()}, own_line.data, outputs[-1].data]
    assert opened() == explained
    kernels.add("a.ipynb")  # the page is reloaded, with a new kernel
    assert opened() == explained


def test_without_the_language_pack_the_command_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(lab, "find_spec", lambda name: None)
    assert lab._chinese_menus() == {} and "pip install jupyterlab-language-pack-zh-CN" in capsys.readouterr().out
