"""What the checks last said in the notebooks that a class handed in. The files are read, and never run."""

import json
import re
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from twentyone.exercises.feedback import HEADINGS
from twentyone.exercises.marking import EXERCISES
from twentyone.helpers.textfiles import FileName, decode
from twentyone.texts import LANGUAGES
from twentyone.texts import progress as say

NOT_RUN = "not run"


def progress(folder: FileName) -> pd.DataFrame:
    """A row for each notebook in a folder, or further down, and each exercise of its lesson.

    `status` is "right", "wrong" or "blank", as `check` last said before the notebook was saved, or else "not run".
    One warning names every file that is left out.
    """
    top = Path(folder).expanduser()
    if not top.is_dir():
        raise FileNotFoundError(say.NO_FOLDER(folder=top.absolute()))
    rows, left_out = [], []
    for path in sorted(top.rglob("*")):
        name = path.relative_to(top)
        if path.is_dir() or any(part.startswith(".") for part in name.parts):
            continue
        try:
            rows += [(name.as_posix(), *each) for each in _statuses(path).items()]
        except ValueError as problem:
            left_out.append(f"{name.as_posix()}: {problem}")
    if left_out:
        warnings.warn("\n".join([say.LEFT_OUT(), *left_out]), stacklevel=2)
    return pd.DataFrame(rows, columns=["file", "exercise", "status"])


def _statuses(path: Path) -> dict[str, str]:
    if ".ipynb" not in path.name.lower() or path.suffix.lower() in (".zip", ".html", ".pdf"):
        raise ValueError(say.NOT_A_NOTEBOOK())
    try:
        cells = [cell for cell in json.loads(decode(path.read_bytes()).text)["cells"] if cell["cell_type"] == "code"]
        code = "\n".join("".join(cell["source"]) for cell in cells)
        said = _verdicts(cells)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(say.DAMAGED()) from None
    checked = {*said, *re.findall(r"\bcheck\(\s*[\"']?(\d+\.\d+)", code)} & {*EXERCISES}
    if not checked:
        raise ValueError(say.NO_EXERCISES())
    lessons = tuple(name.partition(".")[0] + "." for name in checked)
    return {name: said.get(name, NOT_RUN) for name in EXERCISES if name.startswith(lessons)}


def _verdicts(cells: list[Any]) -> dict[str, str]:
    """Of two checks of one exercise, the one that was run later counts."""
    said = {}
    for cell in sorted(cells, key=lambda cell: cell.get("execution_count") or 0):
        for output in cell.get("outputs", ()):
            text = "".join(output.get("data", {}).get("text/plain", ""))
            if found := re.match(r"\w+ (\d+\.\d+)", text):
                for status, heading in HEADINGS.items():
                    if text.startswith(tuple(heading(language, exercise=found[1]) for language in LANGUAGES)):
                        said[found[1]] = str(status)
    return said
