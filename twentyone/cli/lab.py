"""`twentyone lab`: copies of the notebooks to work in, and JupyterLab to open them.

A copy is its owner's, and never changes. Once it has been edited, nothing in it tells which edition it came from. So
the folder keeps a list of the editions that it was given, with a line for each: its fingerprint, and the copy's name.
"""

import argparse
import hashlib
import json
import os
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from urllib.parse import quote

from twentyone.helpers.checks import whole
from twentyone.helpers.textfiles import append_whole, write_whole
from twentyone.texts import lab as say
from twentyone.texts import language_of

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
EDITIONS = ".twentyone-editions"
UNLISTED = Path(__file__).with_name("unlisted_editions.txt")  # what a folder with no list was given
FORMER_NAMES = {
    "07_can_a_machine_learn_it": "08_can_a_machine_learn_it",
    "a_class_plays": "09_a_class_plays",
    "rule_balance_study": "07_rule_balance_study",
}


def run(options: argparse.Namespace, for_jupyter: Sequence[str]) -> int:
    folder, port = Path(options.folder).expanduser().absolute(), whole(0, 65535)("--port", options.port)
    if not options.copy_only and find_spec("jupyterlab") is None:
        raise ModuleNotFoundError(say.NO_JUPYTERLAB(), name="jupyterlab")
    try:
        first = _copy_notebooks(folder, options.solutions)
    except OSError as problem:
        raise OSError(say.CANNOT_COPY(folder=folder, cause=problem.strerror or problem)) from None
    if not options.copy_only:
        _start(folder, first, port, not options.no_browser, for_jupyter)
    return 0


def _copy_notebooks(folder: Path, solutions: bool) -> Path:
    """Give a folder the current language's notebooks and worksheets. Returns where the first one is."""
    home = NOTEBOOKS if language_of() == "en" else NOTEBOOKS / language_of()
    answers = sorted([*home.glob("solutions/*.ipynb"), *home.glob("*_answers.pdf")])
    originals = sorted({*home.glob("*.ipynb"), *home.glob("*.pdf"), *home.glob("*.xlsx")} - set(answers))
    originals += answers if solutions else []
    given, copied, newer, renamed = _editions_in(folder), [], [], []
    for original in originals:
        copy, edition = folder / original.relative_to(NOTEBOOKS), fingerprint(original)
        former = sorted(copy.parent.glob(f"{FORMER_NAMES[copy.stem]}*.ipynb")) if copy.stem in FORMER_NAMES else []
        renamed += [say.OLD_AND_NEW_NAME(old=each.relative_to(folder), new=copy.name) for each in former]
        if given.get(edition) in former or edition in map(fingerprint, former):
            continue
        if not os.path.lexists(copy):
            _give(folder, original, copy)
            copied.append(f"  {copy.relative_to(folder)}")
        elif edition not in given and edition not in map(fingerprint, copy.parent.glob(f"{copy.stem}*")):
            beside = _name_beside(copy)
            _give(folder, original, beside)
            newer.append(say.OLD_AND_NEW(old=copy.relative_to(folder), new=beside.relative_to(folder)))

    here = folder / home.relative_to(NOTEBOOKS)
    lines = [say.COPIED(count=len(copied), folder=here)]
    if kept := len(originals) - len(copied):
        lines += [*copied, say.KEPT(count=kept)]
    if newer:
        lines += [say.NEWER(), *newer]
    if renamed:
        lines += [say.RENAMED(), *renamed]
    if not solutions:
        there = list(here.glob("*_answers*.pdf"))
        lines += [say.ANSWERS_ARE_HERE(path=path) for path in there] or [say.ANSWERS_LEFT_OUT(folder=home)]
    print(*lines, sep="\n", flush=True)
    first = _editions_in(folder).get(fingerprint(originals[0]))
    return first if first and first.exists() else here / originals[0].name


def fingerprint(path: Path) -> str:
    """What tells one edition from another. Of a notebook only the cells' text counts, so running it changes nothing."""
    data = path.read_bytes() if path.is_file() else b""
    with suppress(ValueError, LookupError, TypeError):
        data = json.dumps(["".join(cell["source"]) for cell in json.loads(data)["cells"]]).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def _editions_in(folder: Path) -> dict[str, Path]:
    texts = (path.read_text("utf-8", "replace") for path in (UNLISTED, folder / EDITIONS) if path.is_file())
    lines = (line.partition(" ") for text in texts for line in text.splitlines())
    return {edition: folder / name for edition, _, name in lines}


def _give(folder: Path, original: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_whole(copy, original.read_bytes())
    append_whole(folder / EDITIONS, f"{fingerprint(original)} {copy.relative_to(folder).as_posix()}\n".encode())


def _name_beside(copy: Path) -> Path:
    stem = say.NEW_NAME(old=copy.stem, date=date.today())
    paths = (copy.with_stem(f"{stem} {number}" if number > 1 else stem) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _start(folder: Path, first: Path, port: int, open_browser: bool, options: Sequence[str]) -> None:
    """Run JupyterLab until Ctrl+C. It keeps its token, and listens to this machine alone."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the user's own "python3" kernel may lack the kit
    # In JupyterLab's terminal, `jupyter` and `pip` must be the kit's own, though its environment was never activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    from jupyterlab.labapp import LabApp

    os.chdir(folder)  # where that terminal opens
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,  # a container often has no other user
        "ServerApp.open_browser": open_browser,
        "LabApp.open_browser": open_browser,
        "LabApp.default_url": f"/lab/tree/{quote(first.relative_to(folder).as_posix())}",
    }
    if os.name != "nt":  # or it may start a login shell, which sets PATH afresh
        settings["ServerApp.terminado_settings"] = {"shell_command": [os.environ.get("SHELL") or "sh"]}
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
