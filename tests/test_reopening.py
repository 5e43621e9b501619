"""What `twentyone lab` does with a saved notebook. test_panel_browser.py reopens one in a plain JupyterLab."""

import asyncio
import json
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from browser import free_port, server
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


@pytest.mark.slow
def test_twentyone_lab_explains_an_old_copy_in_chinese_and_has_chinese_menus(tmp_path):
    book, port = nbformat.read(NOTEBOOKS / "zh" / LESSON, as_version=4), free_port()
    next(cell for cell in book.cells if "t21.play(" in cell.source).outputs = [widget("a1", BAR), widget("b2", PANEL)]
    nbformat.write(book, tmp_path / LESSON)
    command = [sys.executable, "-m", "twentyone", "lab", tmp_path, "--language=zh", "--no-browser", f"--port={port}"]
    with server(command, port, {"JUPYTER_TOKEN": "for-a-test"}) as running:

        def get(path):
            return json.load(build_opener(ProxyHandler({})).open(f"{running.url}/{path}?token=for-a-test"))

        cells = get(f"api/contents/{LESSON}")["content"]["cells"]
        outputs = [output["data"] for cell in cells for output in cell.get("outputs", ())]
        assert outputs == [{"text/markdown": "> " + say.NOT_RUNNING("zh")}]
        settings = get("lab/api/settings/@jupyterlab/translation-extension:plugin")
        menus = get(f"lab/api/translations/{settings['schema']['properties']['locale']['default']}")
        assert menus["data"]["jupyterlab"]["Run All Above Selected Cell"][0] in say.NOT_RUNNING("zh")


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
