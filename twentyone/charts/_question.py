"""Reading a table of `t21.chances`, whether fresh, cut down, or back from a CSV file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import pandas as pd

from twentyone.charts import _reading as read
from twentyone.engine import FACTS
from twentyone.studies import wording
from twentyone.texts import chances as say
from twentyone.texts import charts, listed, names, speaking

Values: TypeAlias = tuple[Any, ...]  # one for each of some facts


@dataclass(frozen=True)
class Question:
    """A table, with the facts that it takes as `given` and those `asked` about, and its words in one language."""

    table: pd.DataFrame
    given: list[str]
    asked: list[str]
    language: str

    @property
    def observed(self) -> bool:
        return "count" in self.table

    def values(self, facts: Sequence[str]) -> list[Values]:
        """What some facts are in each row."""
        return list(zip(*(self.table[fact] for fact in facts), strict=True)) if facts else [()] * len(self.table)

    def name(self, columns: Sequence[str]) -> str:
        with speaking(self.language):
            return listed(wording.heading(self.table, column) for column in columns)

    def label(self, facts: Sequence[str], values: Values) -> str:
        with speaking(self.language):
            return listed(map(wording.fact_value, facts, values))

    def notes(self) -> list[str]:
        """Where the figures come from, as far as the table still knows."""
        about, language = self.table.attrs, self.language
        games = read.games(about.get("rules", []), language)
        notes = [charts.MIXED_RULES(language, count=len(games))] * (len(games) > 1)
        notes += read.only(charts.RULES_ARE, games, language)
        with speaking(language):
            for side, text in ("strategy", charts.STRATEGY_IS), ("dealer", say.DEALER_IS):
                notes += [text(name=names.strategy(about[side]))] if about.get(side) else []
        if not self.observed:
            return [*notes, charts.EXACT_FIGURES(language)]
        rounds = about.get("rounds") or int(read.numbers(self.table, "count").sum())
        return [*notes, (charts.ROUNDS if rounds > 1 else charts.ONE_ROUND)(language, rounds=rounds)]


def question_of(table: pd.DataFrame, chart: str, language: str, conditional: bool = False) -> Question:
    maker = "t21.chances(..., given=...)" if conditional else "t21.chances(...)"
    read.require(table, chart, maker, ["chance", *["given_chance"] * conditional])
    facts = [column for column in table if column in FACTS]
    if not facts or table.duplicated(facts).any():
        raise ValueError(say.SEVERAL_TABLES())
    table = table.assign(chance=read.numbers(table, "chance"))

    def is_condition(first: list[str]) -> bool:
        groups = table.groupby(first)
        return bool(groups["given_chance"].nunique().max() == 1 and groups["chance"].sum().max() < 1.01)

    starts = [facts[:size] for size in range(1, len(facts))] if "given_chance" in table else []
    given = next(filter(is_condition, starts), starts[-1] if starts else [])
    return Question(table, given, facts[len(given) :], language)
