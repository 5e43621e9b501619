"""Reading a table of `t21.chances`, whether fresh, cut down, or back from a CSV file."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import isclose, sqrt
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from twentyone.charts import _reading as read
from twentyone.engine import FACTS, as_rules, hands
from twentyone.helpers.arrays import Floats
from twentyone.helpers.intervals import high_for_none
from twentyone.studies import wording
from twentyone.texts import chances as say
from twentyone.texts import charts, listed, names, speaking

Values: TypeAlias = tuple[Any, ...]  # one for each of some facts
FEW_BARS = 30


def in_order(values: Iterable[Values]) -> list[Values]:
    """Without repeats, and with words after numbers: a teacher may have gathered some totals as "bust"."""
    return sorted(set(values), key=lambda some: [(isinstance(each, str), each) for each in some])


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

    def is_bust(self, fact: str, value: Any) -> bool:
        """Whether a value is a bust total, in a table that still knows its one game."""
        games, summed = self.table.attrs.get("rules", []), self.table.attrs.get("sum_of")
        known = fact in ("player_total", "dealer_total") and len(games) == 1 and not summed
        return known and not isinstance(value, str) and hands.is_bust(as_rules(games[0]), hands.Hand(lowest=value))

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
        groups = table.groupby(first, sort=False)
        return bool(groups["given_chance"].nunique().max() == 1 and groups["chance"].sum().max() < 1.01)

    starts = [facts[:size] for size in range(1, len(facts))] if "given_chance" in table else []
    given = next(filter(is_condition, starts), starts[-1] if starts else [])
    return Question(table, given, facts[len(given) :], language)


@dataclass(frozen=True)
class Grid:
    """A table's figures, with a row for each value of the facts `down` and a column for each value of one `across`."""

    down: list[str]
    across: str
    rows: list[Values]
    columns: list[Any]
    figures: Floats  # the chances, the ends of their intervals, and any exact chances; 0 where the table has no row

    @property
    def marked(self) -> bool:
        """Whether there are exact chances."""
        return len(self.figures) > 3

    @property
    def numeric(self) -> bool:
        return not isinstance(self.columns[-1], bool | str)

    @property
    def places(self) -> Floats:
        return np.array(self.columns if self.numeric else range(len(self.columns)), np.float64)

    @property
    def step(self) -> float:
        return float(np.diff(self.places).min()) if len(self.columns) > 1 else 1

    def moments(self, row: int) -> tuple[float, float]:
        """A row's mean and standard deviation, by the exact chances if it has any."""
        shares = self.figures[-1 if self.marked and self.figures[-1, row].any() else 0, row]
        mean = float(np.average(self.places, weights=shares))
        return mean, sqrt(np.average((self.places - mean) ** 2, weights=shares))

    def without_tails(self) -> "Grid":
        """Among many bars, a long tail that nobody could see would squeeze all the rest."""
        if len(self.columns) <= FEW_BARS or not self.figures.any():
            return self
        chances = self.figures[[0, -1] if self.marked else [0]]
        seen = np.flatnonzero((chances > 5e-4 * chances.max(axis=2, keepdims=True)).any(axis=(0, 1)))
        kept = slice(seen[0], seen[-1] + 1)
        return replace(self, columns=self.columns[kept], figures=self.figures[..., kept])


def grid_of(question: Question, exact: pd.DataFrame | None) -> Grid:
    given, facts = question.given, question.given + question.asked
    layers = [dict(zip(question.values(facts), each, strict=True)) for each in read.bounded(question.table, "chance")]
    if exact is not None:
        truth, conditions = _same_question(exact, question), set(question.values(given))
        cells = zip(truth.values(facts), truth.table["chance"], strict=True)
        layers.append({cell: chance for cell, chance in cells if cell[: len(given)] in conditions})
    rows = in_order(cell[:-1] for layer in layers for cell in layer)
    columns = [value for (value,) in in_order(cell[-1:] for layer in layers for cell in layer)]
    true_or_false = given and len(facts) == 2 and columns[-1] is True
    if question.observed:
        drawn = [(*row, True) for row in rows] if true_or_false else layers[-1]
        layers[2] = _highs_of_none(drawn, len(given), layers) | layers[2]
    figures = np.array([[[layer.get((*row, column), 0) for column in columns] for row in rows] for layer in layers])
    if true_or_false:
        return Grid([], given[0], [()], [value for (value,) in rows], figures[:, None, :, -1])
    return Grid(facts[:-1], facts[-1], rows, columns, figures)


def _highs_of_none(cells: Iterable[Values], given: int, layers: list[dict[Values, float]]) -> dict[Values, float]:
    """The top of each cell's interval if it never came up. That is not known where a table has been cut down."""
    chance, low, high = layers[:3]
    within = defaultdict[Values, list[Values]](list)
    for cell in chance:
        within[cell[:given]].append(cell)
    whole = [each for each in within.values() if isclose(sum(map(chance.__getitem__, each)), 1, abs_tol=1e-6)]
    commonest = (max(each, key=chance.__getitem__) for each in whole)
    tops = {cell[:given]: high_for_none(chance[cell], low[cell], high[cell]) for cell in commonest}
    return {cell: tops[cell[:given]] for cell in cells if cell[:given] in tops}


def _same_question(exact: pd.DataFrame, question: Question) -> Question:
    truth = question_of(exact, "chances(exact=)", question.language)
    sums = {each.table.attrs.get("sum_of") or 1 for each in (truth, question) if each.table.attrs}
    shapes = {(*each.given, *each.asked, bool(each.given)) for each in (truth, question)}
    if truth.observed or len(shapes) > 1 or len(sums) > 1:
        given = f", given={question.given}" if question.given else ""
        raise ValueError(say.NOT_THE_EXACT_TABLE(question=f"{question.asked}{given}"))
    return truth
