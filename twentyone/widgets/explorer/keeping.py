"""What can be taken away from the explorer: its answers as a table, and the rules on show as a file."""

from itertools import count
from math import nan
from pathlib import Path
from typing import Any

import pandas as pd

from twentyone.engine import MEASURES, Rules, Run, as_toml, label_of, spec_of
from twentyone.version import __version__
from twentyone.widgets.explorer.answers import Answer
from twentyone.widgets.explorer.questions import Questions

_FIGURES = [name + end for name in (*MEASURES, "edge_change") for end in ("", "_low", "_high")]
_COLUMNS = ["rules", "strategy", "method", "rounds", *_FIGURES, "rules_spec", "seed", "version"]


def table_of(questions: Questions) -> pd.DataFrame:
    baseline = questions.answers.known.get(questions.baseline)
    table = pd.DataFrame([_row(rules, answer, baseline) for rules, answer in questions.answered], columns=_COLUMNS)
    return table.astype({"rounds": "Int64", "seed": "Int64"} | dict.fromkeys(_FIGURES, "float64"))


def _row(rules: Rules, answer: Answer, baseline: Answer | None) -> list[Any]:
    odds = answer.odds
    method, rounds, seed = ("estimate", odds.rounds, odds.seed) if isinstance(odds, Run) else ("exact", None, None)
    figures = [figure for name in MEASURES for figure in (getattr(odds, name), *answer.interval(name))]
    change = answer.change_from(baseline) if baseline else (nan, nan, nan)
    return [label_of(rules), odds.strategy, method, rounds, *figures, *change, spec_of(rules), seed, __version__]


def save_anew(rules: Rules) -> Path:
    """Save rules in the working folder, under the first name that is free. A second click finds them there."""
    paths = (Path.cwd() / f"rules-{number}.toml" for number in count(1))
    path = next(path for path in paths if not path.exists() or _holds(path, rules))
    if not path.exists():
        rules.save(path)
    return path


def _holds(path: Path, rules: Rules) -> bool:
    text = as_toml(rules).encode()
    return path.is_file() and path.stat().st_size == len(text) and path.read_bytes() == text
