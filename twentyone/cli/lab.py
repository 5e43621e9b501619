"""Copies of the notebooks to work in, and JupyterLab to open them."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from twentyone.helpers.checks import whole
from twentyone.helpers.textfiles import write_whole
from twentyone.texts import lab as say
from twentyone.texts import language_of

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"


def copy_notebooks(folder: Path, solutions: bool) -> Path:
    """Copy the current language's notebooks and worksheets, but none that is there. Returns the first one's path."""
    home = NOTEBOOKS if language_of() == "en" else NOTEBOOKS / language_of()
    patterns = ["*.ipynb", "*.pdf", *["solutions/*.ipynb"] * solutions]
    originals = [path for pattern in patterns for path in sorted(home.glob(pattern))]
    copies = {folder / original.relative_to(NOTEBOOKS): original for original in originals}
    new = [copy for copy in copies if not os.path.lexists(copy)]
    try:
        for copy in new:
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_whole(copy, copies[copy].read_bytes())
    except OSError as problem:
        raise OSError(say.CANNOT_COPY(folder=folder, cause=problem.strerror or problem)) from None
    first = next(iter(copies))
    print(say.COPIED(count=len(new), folder=first.parent), flush=True)
    if len(new) < len(copies):
        print(say.KEPT(count=len(copies) - len(new)), flush=True)
    return first


def check_ready(port: int) -> None:
    whole(0, 65535)("--port", port)
    if find_spec("jupyterlab") is None:
        raise ModuleNotFoundError(say.NO_JUPYTERLAB(), name="jupyterlab")


def start(folder: Path, first: Path, port: int, open_browser: bool, options: Sequence[str]) -> None:
    """Run JupyterLab until Ctrl+C. It keeps its token, and listens to this machine alone."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the user's own "python3" kernel may lack the kit
    from jupyterlab.labapp import LabApp

    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,  # a container often has no other user
        "ServerApp.open_browser": open_browser,
        "ServerApp.contents_manager_class": "twentyone.cli.reopening.Notebooks",
        "LabApp.open_browser": open_browser,
        "LabApp.default_url": f"/lab/tree/{quote(first.relative_to(folder).as_posix())}",
    }
    if language_of() == "zh":
        settings |= _chinese_menus()
    given = {option.lstrip("-").partition("=")[0] for option in options}
    ours = [f"--{name}={value}" for name, value in settings.items() if not given & {name, name.partition(".")[2]}]
    LabApp.launch_instance([*ours, *options])  # type: ignore[no-untyped-call]


def _chinese_menus() -> dict[str, Path]:
    """Chinese as JupyterLab's default. A language that the user has chosen under Settings still comes first."""
    if find_spec("jupyterlab_language_pack_zh_CN") is None:
        print(say.NO_CHINESE_MENUS(), flush=True)
        return {}
    return {"LabApp.app_settings_dir": Path(__file__).with_name("chinese_menus")}
