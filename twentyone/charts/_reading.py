"""Reading the tables that charts are given, whether fresh from a study or back from a CSV file."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile

import numpy as np
import pandas as pd

from twentyone.engine import (
    MEASURES,
    PRESETS,
    Rules,
    as_rules,
    changed,
    game_in_words,
    label_of,
    nearest_preset,
    value_of,
)
from twentyone.helpers.arrays import Bools, Floats
from twentyone.helpers.checks import brief, one_of
from twentyone.helpers.display import percent
from twentyone.studies import wording
from twentyone.texts import Text, listed, results, speaking
from twentyone.texts import charts as say
from twentyone.texts.names import SETTING_IS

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
    proved = equilibria(table)  # their bounds are no 95% intervals, and too close to see
    return value, np.where(proved, value, low), np.where(proved, value, high)


def equilibria(table: pd.DataFrame) -> Bools:
    """Which rows come from `method="equilibrium"`."""
    return np.asarray((table.get("strategy", "") == "equilibrium") & ~estimates(table), bool)


def measure_name(measure: str, table: object) -> Text:
    """What to call a measure of a study, after checking that there is one."""
    one_of(*MEASURES, "edge_change")("measure", measure)
    if measure == "edge_change" and isinstance(table, pd.DataFrame) and measure not in table:
        raise ValueError(say.NO_BASELINE())
    return say.MEASURES[measure]


def words(table: pd.DataFrame, column: str, language: str) -> list[str]:
    """A column as a class would say it. One that the table lacks has no words."""
    with speaking(language):
        return wording.cells(table, column) if column in table else [""] * len(table)


def games(specs: Iterable[str], language: str) -> list[str]:
    with speaking(language):
        return list(map(cache(lambda spec: game_in_words(as_rules(spec))), specs))


def is_one_grid(table: pd.DataFrame) -> bool:
    """Whether some settings were swept, and the same ones in every row. Joining other studies leaves gaps."""
    settings = list(filter(_is_setting, table.columns))
    specs: Iterable[str] = table.get("rules_spec", [])
    gaps = ((spec, each) for each in settings for spec, gap in zip(specs, table[each].isna(), strict=False) if gap)
    return bool(settings) and all(value_of(as_rules(spec), setting) is None for spec, setting in gaps)


def swept(table: pd.DataFrame, before: str, language: str) -> tuple[dict[str, list[str]], dict[str, str], list[str]]:
    """In words: the rows' values of each setting that varies; its name; and the settings that do not vary."""
    if any(map(_is_setting, table)) and not is_one_grid(table):
        raise ValueError(say.SEVERAL_STUDIES())
    columns = [name for name in takewhile(before.__ne__, table.columns) if not re.match("Unnamed:|index", str(name))]
    values = {column: words(table, column, language) for column in columns}
    varied = {column: each for column, each in values.items() if len(set(each)) > 1} or dict(list(values.items())[:1])
    with speaking(language):
        names = {column: wording.heading(table, column) for column in columns}
        fixed = [SETTING_IS(setting=names[each], value=values[each][0]) for each in columns if each not in varied]
    return varied, {column: names[column] for column in varied}, fixed


def _is_setting(column: object) -> bool:
    return str(column).partition(".")[0] in vars(Rules())


def swept_games(table: pd.DataFrame, settings: Iterable[str], language: str) -> list[str]:
    """The game that each row's sweep started from, in words or under the user's own label.

    A column of the user's own is left to tell the games apart.
    """
    if "rules_spec" not in table or not all(map(_is_setting, settings)):
        return [""] * len(table)

    def moved(rules: Rules, to: Rules) -> Rules:
        with suppress(ValueError):
            return changed(rules, {setting: value_of(to, setting) for setting in settings})
        return rules

    labelled = zip(table.get("rules", []), table["rules_spec"], strict=False)
    own = {label for label, spec in labelled if label != label_of(as_rules(spec))}

    def name(label: str, spec: str, base_spec: str) -> str:
        if label in own:
            return str(label)
        base = as_rules(base_spec) if base_spec else moved(as_rules(spec), as_rules(table["rules_spec"].iloc[0]))
        return game_in_words(moved(base, PRESETS[nearest_preset(base)[0]]), base)

    with speaking(language):
        return wording.row_by_row(name, table, "rules", "rules_spec", "base_spec")


def clash(table: pd.DataFrame, measure: str, *labels: Iterable[object]) -> bool:
    """Whether two rows have all the same labels, and yet different figures."""
    figures = numbers(table, measure).round(12)
    return len(set(zip(*labels, strict=True))) < len(set(zip(*labels, figures, strict=True)))


def series(
    table: pd.DataFrame, measure: str, places: Sequence[object], language: str, *known: list[str]
) -> tuple[list[str], list[str]]:
    """What tells each row from those of other series, as in a table that joins several studies; and a note.

    That is whichever differ of the words `known`, the strategy, the shuffle and the baseline; and then, if two rows at
    one of the chart's `places` still look alike, the rounds and the seed.
    """
    players = words(table, "strategy", language)
    traits = [*known, players, [name or say.FAIR_SHUFFLE(language) for name in words(table, "shuffle", language)]]
    if measure == "edge_change" and "edge" in table:
        baselines = (numbers(table, "edge") - numbers(table, measure)).round(9)
        traits.append([say.FROM_BASELINE(language, edge=percent(edge, signed=True)) for edge in baselines])
    for column, text in ("rounds", say.SO_MANY_ROUNDS), ("seed", say.SEED):
        if clash(table, measure, places, *traits):
            each = words(table, column, language)
            traits.append([text(language, number=word) if word else results.EXACT(language) for word in each])
    differing = [each for each in traits if len(set(each)) > 1]
    labels = [listed(dict.fromkeys(each[row] for each in differing), language) for row in range(len(table))]
    return labels, only(say.STRATEGY_IS, players, language)


def only(name: Text, labels: Sequence[str], language: str) -> list[str]:
    """What all the rows have in common belongs in the note, and not beside each row."""
    return [name(language, name=labels[0])] if len(set(labels)) == 1 and labels[0] else []


def estimates(table: pd.DataFrame) -> Bools:
    """Which rows are not exact."""
    if "method" in table:
        return np.asarray(table["method"] != "exact", bool)
    return np.asarray(table["rounds"].notna() if "rounds" in table else np.zeros(len(table)), bool)


def marks(table: pd.DataFrame, measure: str = "") -> list[str]:
    """What goes before each row's figures: "≈" for an estimate, unless the note says that all were simulated."""
    rough = estimates(table)
    if rough.all() and "rounds" in table:
        return [""] * len(table)
    if measure == "edge_change" and rough.any():  # an exact row's change from a simulated baseline is an estimate
        _, low, high = bounded(table, measure)
        rough = rough | (high > low)
    return ["≈" * bool(each) for each in rough]


def provenance(table: pd.DataFrame, language: str) -> list[str]:
    """Whether a study's figures are exact or simulated, and from how many rounds."""
    if not estimates(table).any():
        if equilibria(table).any():
            return [say.PROVED(language)]
        return [say.EXACT_FIGURES(language)] if "rounds" in table or "method" in table else []
    rounds = pd.to_numeric(table["rounds"], errors="coerce").dropna().unique() if "rounds" in table else []
    if not any(marks(table)):
        return [say.SIMULATED(language, rounds=int(rounds[0])) if len(rounds) == 1 else results.INTERVAL(language)]
    note = say.SOME_SIMULATED(language, rounds=int(rounds[0])) if len(rounds) == 1 else say.SOME_ESTIMATED(language)
    return [note, *[say.REST_EXACT(language)] * (not estimates(table).all())]
