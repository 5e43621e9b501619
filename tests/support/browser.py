"""Chromium, Firefox, JupyterLab and other servers, for the tests marked `browser` and for the screenshots.

with chromium_page() as page, jupyter_lab(folder) as lab:
    page.goto(lab.url_of("lesson.ipynb"))
    run_all_cells(page)
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn
from urllib.parse import quote

import pytest

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

PATIENCE = 240  # seconds; only a failing test waits this long
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_NO_LOOKUPS = {"network.dns.disabled": True, "network.dns.native_https_query": False, "network.trr.mode": 5}
# Neither browser can look up another machine's name. Firefox is an ordinary one, driven through WebDriver BiDi.
_BROWSERS: dict[str, tuple[list[str], dict[str, Any]]] = {
    "chromium": (
        ["chromium", "chromium-browser", "google-chrome"],
        {"args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]},
    ),
    "firefox": (
        ["firefox-esr", "firefox"],
        {"channel": "moz-firefox", "firefox_user_prefs": _NO_LOOKUPS},
    ),
}


def _do_without(reason: str) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(f"{reason} In CI, no browser test may be skipped.", pytrace=False)
    pytest.skip(reason)


@contextmanager
def launched(name: str = "chromium") -> Iterator["Browser"]:
    """The "chromium" or "firefox" on PATH, one at a time. Without it, the test is skipped or, in CI, fails."""
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        _do_without("Playwright is not installed: pip install playwright.")
    expect.set_options(timeout=PATIENCE * 1000 / 4)
    with sync_playwright() as playwright:
        programs, options = _BROWSERS[name]
        own = [playwright.chromium.executable_path] if name == "chromium" else []
        path = next(filter(None, map(shutil.which, [*programs, *own])), None)
        if path is None:
            _do_without(f"No {name} was found: install one.")
        browser = getattr(playwright, name).launch(executable_path=path, **options)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser: "Browser", width: int = 1280, height: int = 1000, **options: Any) -> "Page":
    """A page with cookies of its own; `page.context.new_page()` gives another tab that shares them."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    context.set_default_timeout(PATIENCE * 1000 / 2)
    return context.new_page()


@contextmanager
def chromium_page(width: int = 1280, height: int = 1000, **options: Any) -> Iterator["Page"]:
    with launched("chromium") as browser:
        yield new_page(browser, width, height, **options)


@contextmanager
def firefox_page(width: int = 1280, height: int = 1000, **options: Any) -> Iterator["Page"]:
    with launched("firefox") as browser:
        yield new_page(browser, width, height, **options)


def free_port() -> int:
    with socket.socket() as trial:
        trial.bind(("127.0.0.1", 0))
        return int(trial.getsockname()[1])


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int
    log: Path
    token: str = ""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def url_of(self, notebook: str) -> str:
        """Where JupyterLab shows this notebook, and no other."""
        return f"{self.url}/lab/tree/{quote(notebook)}?reset&token={self.token}"

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")


@contextmanager
def server(command: Sequence[str], port: int, env: Mapping[str, str] | None = None, **options: Any) -> Iterator[Server]:
    """Run a command until the block ends, from the moment that it listens on this port of the loopback address.

    Jupyter gets settings of its own, which turn the news pop-up off and let `run_all_cells` reach the application.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        home = Path(name)
        env = {**os.environ, **_jupyter_settings(home), **(env or {})}
        with (home / "output").open("wb") as output:
            process = subprocess.Popen(
                command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT, **options
            )
        running = Server(process, port, home / "output")
        try:
            deadline = time.monotonic() + PATIENCE
            while not _listens(port):
                assert process.poll() is None and time.monotonic() < deadline, running.output()
                time.sleep(0.1)
            yield running
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def jupyter_lab(folder: Path) -> Iterator[Server]:
    port, token = free_port(), os.urandom(12).hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", f"--port={port}"]
    with server(command, port, {"JUPYTER_TOKEN": token}, cwd=folder) as lab:
        lab.token = token
        yield lab


def write_notebook(path: Path, *cells: str) -> None:
    import nbformat

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), path)


def run_all_cells(page: "Page") -> None:
    """Wait for the open notebook's kernel, run every cell, and fail if any of them did."""
    page.wait_for_function(f"{_KERNEL}?.status === 'idle'", timeout=PATIENCE * 1000)
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells').finally(() => window.ran = true) }")
    page.wait_for_function("window.ran", timeout=PATIENCE * 1000)
    errors = page.evaluate(
        """() => {
            delete window.ran;
            const outputs = jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(cell => cell.outputs ?? []);
            return outputs.filter(each => each.output_type === 'error').map(each => `${each.ename}: ${each.evalue}`);
        }"""
    )
    assert not errors, errors


def lab_command(page: "Page", name: str, **arguments: object) -> None:
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments])


def set_theme(page: "Page", theme: str) -> None:
    """Switch JupyterLab to "Light" or "Dark"."""
    lab_command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.wait_for_selector(f'body[data-jp-theme-name="JupyterLab {theme}"]', state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def _listens(port: int) -> bool:
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) == 0


def _jupyter_settings(home: Path) -> dict[str, str]:
    files = {
        "config/jupyter_server_config.json": {
            "ServerApp": {"allow_root": True},
            "LabApp": {"expose_app_in_browser": True, "news_url": None, "extension_manager": "readonly"},
        },
        "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        # Cells that are scrolled out of sight stay in the page, where a test can find them.
        "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings": {"windowingMode": "none"},
    }
    for name, contents in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(json.dumps(contents), encoding="utf-8")
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    return {variable: str(home / folder) for variable, folder in folders.items()}
