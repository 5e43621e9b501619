"""How `twentyone lab` opens a saved notebook: where a widget was, whose kernel is gone, a line says what to run.

The kit's own widgets bring that line with them. This serves all others, and the panels that the first release saved.
"""

import re
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from twentyone.texts import panel as say

WIDGET = "application/vnd.jupyter.widget-view+json"
SAVED_STATE = "application/vnd.jupyter.widget-state+json"
PROGRESS_BAR = re.compile(r"\[\d\d:\d\d")


class Notebooks(AsyncLargeFileManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._gone: set[str] = set()  # remembered, since a reload of the page finds the same file and a new kernel

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            if not await self.parent.session_manager.session_exists(model["path"]):  # type: ignore[union-attr]
                self._gone |= unsaved_widgets(model["content"])
            explain(model["content"], self._gone)
        return model


def _widget_in(output: Any) -> Any:
    return output.get("data", {}).get(WIDGET, {}).get("model_id")


def unsaved_widgets(notebook: Any) -> set[str]:
    """Those that JupyterLab cannot draw without their kernel."""
    saved = notebook["metadata"].get("widgets", {}).get(SAVED_STATE, {}).get("state", {})
    shown = {_widget_in(output) for cell in notebook["cells"] for output in cell.get("outputs", ())}
    return shown - {None, *saved}


def explain(notebook: Any, gone: set[str]) -> None:
    """Put the line in place of each of these widgets. A progress bar needs none, nor a widget that has its own."""
    chinese = any(re.search(r"""set_language\(["']zh""", cell.get("source", "")) for cell in notebook["cells"])
    for cell in notebook["cells"]:
        for output in [each for each in cell.get("outputs", ()) if _widget_in(each) in gone]:
            has_line = any(_widget_in(output) in each.get("data", {}).get("text/html", "") for each in cell["outputs"])
            if has_line or PROGRESS_BAR.search(output["data"].get("text/plain", "")):
                cell["outputs"].remove(output)
            else:
                output["data"] = {"text/markdown": "> " + say.NOT_RUNNING("zh" if chinese else "en")}
