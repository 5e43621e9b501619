"""What the checks last said in the notebooks that a class handed in. The files are read, and never run."""

from __future__ import annotations

import json
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from twentyone.exercises.feedback import HEADINGS, SAID_AT
from twentyone.exercises.marking import EXERCISES
from twentyone.helpers.textfiles import FileName, decode
from twentyone.texts import LANGUAGES
from twentyone.texts import progress as say

NOT_RUN, ERROR = "not run", "error"


def progress(folder: FileName) -> pd.DataFrame:
    """Who is stuck, and where? What the checks last said in a class's saved notebooks, which are not run.

    Parameters
    ----------
    folder : str or Path
        It holds the notebooks, perhaps in subfolders. One warning names every file that is left out.

    Returns
    -------
    DataFrame
        A row for each notebook and each exercise of its lesson, with `file`, `exercise` and `status`. That is "right",
        "wrong" or "blank", as `check` last said; "error", if its cell stopped before the check; or else "not run".

    Examples
    --------
    >>> import json, pathlib
    >>> from twentyone.exercises import progress
    >>> cell = {"cell_type": "code", "source": 'x = 30%; check("1.1", x)', "outputs": [{"output_type": "error"}]}
    >>> pathlib.Path("handed_in").mkdir()
    >>> _ = pathlib.Path("handed_in/Ann.ipynb").write_text(json.dumps({"cells": [cell]}))
    >>> progress("handed_in").head(2)
            file exercise   status
    0  Ann.ipynb      1.1    error
    1  Ann.ipynb      1.2  not run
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
        said = {name: _latest(results) for name, results in _results(cells).items() if name in EXERCISES}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(say.DAMAGED()) from None
    if not said:
        raise ValueError(say.NO_EXERCISES())
    lessons = tuple(name.partition(".")[0] + "." for name in said)
    return {name: said.get(name, NOT_RUN) for name in EXERCISES if name.startswith(lessons)}


class Result(NamedTuple):
    """What one cell shows of one exercise. Results sort from the oldest to the latest, as far as a notebook can tell.

    Without times, the cell that holds the answer counts before one that only checks it again, since an answer cannot
    change without that cell being run.
    """

    time: str  # or "", if it was not saved
    holds_the_answer: bool
    execution: int
    place: int
    status: str


def _results(cells: list[Any]) -> dict[str, list[Result]]:
    """For each exercise that the cells check, what they show of it."""
    results: dict[str, list[Result]] = {}
    for place, cell in enumerate(cells):
        code, outputs = "".join(cell["source"]), cell.get("outputs", ())
        time = max((output.get("metadata", {}).get(SAID_AT, "") for output in outputs), default="")
        stopped = any(output.get("output_type") == "error" for output in outputs)
        checked = re.findall(r"\bcheck\s*[(（]\s*[\"'“‘]?(\d+\.\d+)", code)
        for name, status in (dict.fromkeys(checked, ERROR if stopped else NOT_RUN) | _verdicts(outputs)).items():
            holds_the_answer = name not in results or _defines_answer(code, name)
            results.setdefault(name, [])
            if status in HEADINGS or (status == ERROR and holds_the_answer):
                results[name].append(Result(time, holds_the_answer, cell.get("execution_count") or 0, place, status))
    return results


def _verdicts(outputs: list[Any]) -> dict[str, str]:
    said = {}
    for output in outputs:
        text = "".join(output.get("data", {}).get("text/plain", ""))
        if found := re.match(r"\w+ (\d+\.\d+)", text):
            for status, heading in HEADINGS.items():
                if text.startswith(tuple(heading(language, exercise=found[1]) for language in LANGUAGES)):
                    said[found[1]] = status
    return said


def _defines_answer(code: str, name: str) -> bool:
    answers = EXERCISES[name].answers if name in EXERCISES else []
    return any(re.search(rf"(?m)^(def {answer}\b|{answer} *=)", code) for answer in answers)


def _latest(results: list[Result]) -> str:
    """A cell that stopped gave no new answer, so a later check of the old one does not hide the error."""
    own = [each for each in results if each.holds_the_answer]
    if any(each.status == ERROR and not each.time for each in own):  # only an error that got advice has a time
        own = [each._replace(time="") for each in own]
    if own and max(own).status == ERROR:
        return ERROR
    return max(each for each in results if each.status != ERROR).status if results else NOT_RUN
