"""`in_words`: a table as a class should see it. The charts take their labels from here too.

A table's own columns and values are code, which programs rely on. Whatever a user named stays as it was typed.
"""

from __future__ import annotations

import re
from ast import literal_eval
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from numbers import Real
from typing import Any

import pandas as pd

from twentyone.engine import (
    FACTS,
    Fields,
    Rules,
    as_rules,
    change_in_words,
    changed,
    changed_settings,
    changes_in_words,
    game_in_words,
    label_of,
    preset,
    setting_in_words,
    value_in_words,
)
from twentyone.helpers.display import Displayed, Sheet, percent, points
from twentyone.texts import chances, language_of, names, speaking
from twentyone.texts import studies as say

MOST_ROWS = 200
KITS_LABELS = "kits_labels"  # in a table's `attrs`: whether the kit, and not the user, named its games
_RATES = {"win", "tie", "loss", "player_bust", "dealer_bust", "skill", "ahead", "level", "behind"}
_SIGNED = {"edge", "edge_change", "alone", "share", "base_edge", "best", "mistakes", "luck"}
_FORMS: dict[str, Callable[[float], str]] = {
    "rounds": "{:,.0f}".format,
    "count": "{:,.0f}".format,
    "expected": lambda count: f"{count:,.2f}" if count >= 0.01 else f"{count:.1g}",
    "sd": "{:.2f}".format,
    "cards": "{:.2f}".format,
    "stand_at": points,
}
_NOT_CODE = (ValueError, TypeError, SyntaxError, KeyError)


@dataclass(frozen=True, repr=False, eq=False)
class Worded(Displayed):
    _table: pd.DataFrame
    _language: str

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Every row in words, for pandas to export."""
        headings, *rows = self._rows(self._table)
        return pd.DataFrame(rows, columns=list(headings))

    @cached_property
    def sheet(self) -> Sheet:
        count = len(self._table)
        note = say.FIRST_ROWS(self._language, shown=MOST_ROWS, count=count) if count > MOST_ROWS else ""
        return Sheet("", self._rows(self._table.head(MOST_ROWS)), note)

    def _sheet(self) -> Sheet:
        return self.sheet

    def _rows(self, table: pd.DataFrame) -> list[tuple[str, ...]]:
        """The headings, and then the rows."""
        with speaking(self._language):
            columns = [[heading(table, name), *cells(table, name)] for name in table] or [[""]]
        return list(zip(*columns, strict=True))


def in_words(table: pd.DataFrame, *, language: str | None = None) -> Worded:
    """Show a table to a class: its headings and names in words, and its rates as percentages.

    Parameters
    ----------
    table : DataFrame
        From a study, `chances` or `review`, or some of its columns. Labels and columns of your own stay as typed.
    language : str, optional
        "en" or "zh".

    Returns
    -------
    Worded
        It displays the first 200 rows. Its `frame` has them all, as a DataFrame of text.

    Examples
    --------
    >>> t21.in_words(t21.compare("classic", method="exact")[["rules", "edge"]]).frame.iloc[0].tolist()
    ['Classic blackjack', '−1.93%']
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError(say.NOT_A_TABLE(language, given=type(table).__name__))
    table = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    return Worded(table.loc[:, ~table.columns.duplicated()], language_of(language))


def heading(table: pd.DataFrame, column: Any) -> str:
    """What to call a column."""
    headings = say.HEADINGS | chances.OBSERVED if "count" in table else say.HEADINGS
    measure, _, end = str(column).rpartition("_")
    if measure in headings and end in say.ENDS:
        return say.ENDS[end](measure=headings[measure])
    if column in FACTS and (rounds := table.attrs.get("sum_of") or 1) > 1:
        return (chances.COUNTED if column.endswith("_bust") else chances.SUMMED)(fact=headings[column], rounds=rounds)
    if column in headings:
        return headings[column]()
    return _setting(table, column) or names.strategy(str(column))


def cells(table: pd.DataFrame, column: Any) -> list[str]:
    """What to call each value of a column."""
    if column == "rules":
        is_code = table.attrs.get(KITS_LABELS, True)
        return row_by_row(partial(_game, is_code), table, "rules", "rules_spec", "base_spec")
    if column in ("strategy", "dealer"):
        return row_by_row(_strategy, table, column, f"{column}_spec")
    if column == "change":
        return row_by_row(_change, table, "change", "base_spec", "rules_spec")
    if column in FACTS and ("chance" in table or "count" in table):
        return [fact_value(column, value) for value in table[column]]
    if _setting(table, column):
        return _values(column, list(map(from_cell, table[column])))
    return [_cell(str(column), value) for value in table[column]]


def fact_value(fact: str, value: Any) -> str:
    """What to call one value of a fact about a round."""
    if isinstance(value, bool | str):
        return chances.VALUES[value]() if value in chances.VALUES else str(value)
    return _cell(fact, value) if fact == "payoff" or value % 0.5 else points(value)


def chance_text(chance: float, digits: int = 2) -> str:
    """A chance as a percentage, never rounded to an impossibility or a certainty."""
    least = 10 ** -(digits + 2)
    if 0 < chance < 0.51 * least or 1e-12 < 1 - chance < 0.51 * least:
        return f"<{percent(least, digits)}" if chance < 0.5 else f">{percent(1 - least, digits)}"
    return percent(chance, digits)


def from_cell(value: Any) -> Any:
    """A setting's value. A CSV file turns None into a gap, and a list or a dict into text."""
    if isinstance(value, str):
        try:
            return literal_eval(value)
        except _NOT_CODE:
            return value
    return None if value is pd.NA or value != value else value


def row_by_row(name: Callable[..., str], table: pd.DataFrame, *columns: str) -> list[str]:
    once = cache(name)
    return [once(*row) for row in table.reindex(columns=columns).astype(object).fillna("").to_numpy()]


def _game(is_code: bool, label: object, spec: str, base_spec: str) -> str:
    """A label such as "joker (decks=2)" in words, unless the table knows it for the user's own."""
    if isinstance(label, Rules):
        return game_in_words(label)
    start, _, changes = str(label).partition(" ")
    try:
        rules = as_rules(spec) if spec else preset(start, **_settings_in(changes[1:-1]))
        base = as_rules(base_spec or rules)
    except _NOT_CODE:
        return str(label)
    return game_in_words(rules, base) if (spec or is_code) and label == label_of(rules) else str(label)


def _settings_in(label: str) -> dict[str, Any]:
    """The settings of a label such as "jokers=2, values.K=0". Only a table without its rules as code needs this."""
    _, *parts = re.split(r"(?:^|, )([\w.]+)=", label)
    return {name: from_cell(value) for name, value in zip(parts[::2], parts[1::2], strict=True)}


def _strategy(label: object, spec: str) -> str:
    return names.strategy(str(label)) if spec in ("", label) else str(label)


def _change(label: object, base_spec: str, spec: str) -> str:
    """A change such as "jokers=2" in words."""
    try:
        if not base_spec or not spec:
            changes = _settings_in(str(label))
            words = [change_in_words(changed(Fields(), changes), setting) for setting in changes]
            return names.BETWEEN_CHANGES().join(words) or str(label)
        first = change_in_words(as_rules(spec), str(label).partition("=")[0])
        return changes_in_words(as_rules(spec), as_rules(base_spec)) or first
    except _NOT_CODE:
        return str(label)


def _setting(table: pd.DataFrame, column: Any) -> str:
    """The words for a swept setting; or none, for any other column."""
    try:
        rules = as_rules(table["rules_spec"].iloc[0]) if "rules_spec" in table and len(table) else Fields()
        return setting_in_words(rules, column)
    except _NOT_CODE:
        return ""


def _values(setting: str, values: list[Any]) -> list[str]:
    different = {repr(value): value for value in values}
    try:
        words = {key: value_in_words(setting, value) for key, value in different.items()}
    except _NOT_CODE:
        return list(map(str, values))
    if setting == "specials":  # lists of hands with the same names are told apart by what differs
        games = {key: Fields(specials=value) for key, value in different.items()}
        for key, game in games.items():
            alike = [other for other in games.values() if value_in_words(setting, other.specials) == words[key]]
            found = (each for other in alike for each in changed_settings(game, other))
            if changes := names.BETWEEN_CHANGES().join(change_in_words(game, s) for s in dict.fromkeys(found)):
                words[key] = names.WITH_CHANGES(game=words[key], changes=changes)
    return [words[repr(value)] for value in values]


def _cell(column: str, value: Any) -> str:
    if pd.isna(value) is True:
        return ""
    if isinstance(value, bool) or not isinstance(value, Real):
        return say.METHODS[value]() if column == "method" and value in say.METHODS else str(value)
    measure, number = column.removesuffix("_low").removesuffix("_high"), float(value)
    if measure in ("chance", "given_chance"):
        return chance_text(number)
    if measure in _RATES | _SIGNED:
        return percent(number, signed=measure in _SIGNED)
    if column in _FORMS:
        return _FORMS[column](number)
    return str(value) if isinstance(value, int) else f"{round(number, 4):z.15g}".replace("-", "−")
