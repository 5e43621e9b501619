"""The play panel alone as a web page, through Voilà.

Voilà runs a notebook of one cell, in a new kernel for each visitor. It passes the widgets' messages on to that kernel,
and refuses any request to run code.
"""

import json
import socket
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from twentyone.engine.dealing import randomness
from twentyone.engine.rules import as_rules, spec_of
from twentyone.helpers.checks import whole
from twentyone.texts import language_of, speaking
from twentyone.texts import panel as say

ABANDONED_AFTER = 600  # seconds without a message, once the page is gone: long enough for a phone's screen to sleep
KERNEL = "twentyone"
# Voilà's page asks other sites for fonts and scripts that the panel does not use. A room that cannot reach them would
# wait for each to time out, so the browser is told not to ask.
ONLY_THIS_SERVER = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:; frame-ancestors 'self'"


def serve(
    rules: str, *, language: str | None, host: str, port: int, seed: int | None, coach: bool, open_browser: bool
) -> int:
    """Serve the panel until Ctrl+C, and return the exit status. If the port is taken, the next free one is used."""
    with speaking(language):
        # A mistake is reported here, to the teacher, and not later on every visitor's page.
        notebook = _notebook(spec_of(as_rules(rules)), None if seed is None else randomness.seed_from(seed), coach)
        port = whole(1, 65535)("--port", port)
        _check_host(host)
        if find_spec("voila") is None:
            raise ModuleNotFoundError(say.NO_VOILA(), name="voila")

    from jupyter_client.kernelspec import KernelSpecManager
    from traitlets.config import Config
    from voila.app import Voila

    with tempfile.TemporaryDirectory(prefix="twentyone-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        _write(folder / "page" / "twentyone.ipynb", notebook)
        _write(folder / "kernels" / KERNEL / "kernel.json", _kernel())

        class ThisPython(KernelSpecManager):
            """The user's own "python3" kernel may be another Python, which lacks the kit."""

            def __init__(self, **options: Any) -> None:
                super().__init__(kernel_dirs=[str(folder / "kernels")], ensure_native_kernel=False, **options)

        settings: dict[str, Any] = {
            "Voila": {"tornado_settings": {"headers": {"Content-Security-Policy": ONLY_THIS_SERVER}}},
            "VoilaConfiguration": {"kernel_spec_manager_class": ThisPython, "allow_template_override": "NO"},
            "MappingKernelManager": {"cull_idle_timeout": ABANDONED_AFTER, "cull_interval": ABANDONED_AFTER // 10 or 1},
        }
        app = Voila(config=Config(settings))
        app.initialize(
            [
                str(folder / "page" / "twentyone.ipynb"),
                f"--Voila.ip={host}",
                f"--Voila.port={port}",
                f"--Voila.open_browser={open_browser}",
            ]
        )
        print(say.SERVING(language), flush=True)
        app.start()
    return 0


def _check_host(host: str) -> None:
    try:
        if not host:  # to a socket this means every address, which must be asked for by name
            raise OSError
        family, kind, _, _, address = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as trial:
            trial.bind(address)
    except (OSError, UnicodeError):
        raise ValueError(say.BAD_HOST(given=host)) from None


def _notebook(rules: str, seed: int | None, coach: bool) -> dict[str, Any]:
    call = f"play({rules!r}, rng={seed!r}, language={language_of()!r}, coach={bool(coach)!r})"
    source = f'from twentyone import play\n\npanel = {call}\npanel.layout.margin = "0 auto"\npanel'
    unrun: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
    cell = {"cell_type": "code", "id": "play", "source": source, **unrun}
    kernel = {"name": KERNEL, "display_name": KERNEL, "language": "python"}
    metadata = {"title": say.PAGE_TITLE(), "kernelspec": kernel}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": [cell]}


def _kernel() -> dict[str, Any]:
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    return {"argv": command, "display_name": KERNEL, "language": "python"}


def _write(path: Path, contents: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(contents), encoding="utf-8")
