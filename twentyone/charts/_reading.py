"""Reading the tables that charts are given, whether fresh from a study or back from a CSV file."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from twentyone.engine.rules.arrays import Floats
from twentyone.engine.rules.judging import MEASURES
from twentyone.helpers.checks import brief, one_of
from twentyone.texts import Text, listed, results
from twentyone.texts import charts as say

SIGNED = ("edge", "edge_change")
MOST_ROWS = 200  # of a chart that gives each row a line of its own


def require(table: object, chart: str, maker: str, columns: Iterable[str], most_rows: int | None = None) -> None:
    """Refuse what a chart cannot draw, and name the function that makes what it can."""
    if not isinstance(table, pd.DataFrame):
        given = brief(table) if isinstance(table, str) else type(table).__name__
        raise TypeError(say.NOT_A_TABLE(chart=chart, maker=maker, given=given))
    if missing := [name for name in columns if name not in table.columns]:
        raise ValueError(say.WRONG_TABLE(chart=chart, maker=maker, missing=listed(missing)))
    if table.empty:
        raise ValueError(say.NO_ROWS(chart=chart))
    if most_rows and len(table) > most_rows:
        raise ValueError(say.TOO_MANY_ROWS(chart=chart, count=len(table), limit=most_rows))


def numbers(table: pd.DataFrame, column: str) -> Floats:
    values = pd.to_numeric(table[column], errors="coerce").astype(float)
    if not (values.abs() < float("inf")).all():
        raise ValueError(say.NOT_NUMBERS(column=column))
    return np.asarray(values, np.float64)


def bounded(table: pd.DataFrame, measure: str) -> tuple[Floats, Floats, Floats]:
    """A measure and the two ends of its interval. Figures that come without one stand for themselves."""
    value, low, high = (
        numbers(table, name if name in table else measure) for name in (measure, f"{measure}_low", f"{measure}_high")
    )
    return value, low, high


def measure_name(measure: str, table: object) -> Text:
    """What to call a measure of a study, after checking that there is one."""
    one_of(*MEASURES, "edge_change")("measure", measure)
    if measure == "edge_change" and isinstance(table, pd.DataFrame) and measure not in table:
        raise ValueError(say.NO_BASELINE())
    return say.MEASURES[measure]


def swept_fields(table: pd.DataFrame, before: str) -> tuple[dict[str, list[str]], list[str]]:
    """The fields that vary, each with its rows' values as text; and those that do not, as `name=value`."""
    fields = {str(name): list(map(value_text, table[name])) for name in table.columns[: list(table).index(before)]}
    fields = {name: values for name, values in fields.items() if not name.startswith(("Unnamed:", "index"))}
    varied = {name: values for name, values in fields.items() if len(set(values)) > 1} or dict(list(fields.items())[:1])
    return varied, [f"{name}={values[0]}" for name, values in fields.items() if name not in varied]


def value_text(value: object) -> str:
    """A field's value. In a CSV file None becomes a gap, which turns the whole numbers beside it into floats."""
    if value is None or value is pd.NA or value != value:
        return "None"
    return f"{value:g}" if isinstance(value, float) else str(value)


def strategy_label(name: object, language: str) -> str:
    return say.BEST_PLAY(language) if name == "best" else str(name)


def only(name: Text, labels: Sequence[str], language: str) -> list[str]:
    """What all the rows have in common belongs in the note, and not beside each row."""
    return [name(language, name=labels[0])] if len(set(labels)) == 1 else []


def provenance(table: pd.DataFrame, language: str) -> list[str]:
    """Whether a study's figures are exact or simulated, and from how many rounds."""
    if "rounds" not in table:
        return []
    rounds = pd.to_numeric(table["rounds"], errors="coerce")
    if rounds.isna().all():
        return [say.EXACT_FIGURES(language)]
    if rounds.nunique(dropna=False) > 1:
        return [results.INTERVAL(language)]
    return [say.SIMULATED(language, rounds=int(rounds.iloc[0]))]
