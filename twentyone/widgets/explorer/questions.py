"""What the explorer has been asked, and what it should work out next. It knows nothing of widgets or drawing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from twentyone.engine import MEASURES, Rules, Run, Strategy, label_of, spec_of
from twentyone.version import __version__
from twentyone.widgets.controls.dials import Dial
from twentyone.widgets.explorer.answers import ANY, FINAL, GOOD, ROUGH, Answer, Estimator
from twentyone.widgets.explorer.best_play import Play, best_play

_FIGURES = [name + end for name in (*MEASURES, "edge_change") for end in ("", "_low", "_high")]
_COLUMNS = ["rules", "strategy", "method", "rounds", *_FIGURES, "rules_spec", "seed", "version"]


class Position(NamedTuple):
    """A dial's position, and the rules there. They are None where they would make no game."""

    value: Any
    rules: Rules | None


class Questions:
    def __init__(self, rules: Rules, strategy: Strategy, dial: Dial, patience: float) -> None:
        self.answers = Estimator(strategy, patience)
        self.plays: dict[Rules, Play | None] = {}
        self.rules = self.baseline = rules
        self.asked = [rules]  # oldest first
        self._before: list[Rules] = []  # that list as it was before the rules on show were asked about
        self.dial = self._first_dial = dial
        self.curve = _curve(dial, rules)
        self.detail = "curve"  # what is shown under the answer: that, "play" or "past"
        self.guessing = self.hidden = False

    @property
    def answer(self) -> Answer | None:
        return self.answers.known.get(self.rules)

    @property
    def answered(self) -> list[tuple[Rules, Answer]]:
        return [(rules, answer) for rules in self.asked if (answer := self.answers.known.get(rules))]

    @property
    def settled(self) -> bool:
        """Whether the rules on show, and the baseline, have their final answers."""
        return self.answers.has(self.rules, FINAL) and self.answers.has(self.baseline, FINAL)

    def table(self) -> pd.DataFrame:
        rows, baseline = [], self.answers.known.get(self.baseline)
        for rules, answer in self.answered:
            odds = answer.odds
            how = ("estimate", odds.rounds) if isinstance(odds, Run) else ("exact", None)
            seed = odds.seed if isinstance(odds, Run) else None
            figures = [figure for name in MEASURES for figure in (getattr(odds, name), *answer.interval(name))]
            figures += answer.change_from(baseline)
            rows.append([label_of(rules), odds.strategy, *how, *figures, spec_of(rules), seed, __version__])
        kinds = {"rounds": "Int64", "seed": "Int64"} | dict.fromkeys(_FIGURES, "float64")
        return pd.DataFrame(rows, columns=_COLUMNS).astype(kinds)

    def ask(self, rules: Rules, dial: Dial | None = None, moved_on: bool = False) -> None:
        """Show other rules, which a dial may have led to. If it has only `moved_on`, they replace the last question."""
        if not moved_on:
            self._before = self.asked
        if rules != self.rules:
            self.asked = [*(each for each in self._before if each != rules), rules]
            self.rules, self.hidden = rules, self.guessing
        self._follow(dial)

    def go_back(self, rules: Rules) -> None:
        """Show an earlier question, and leave the list in its order."""
        asked = self.asked
        self.ask(rules)
        if rules in asked:
            self.asked = asked

    def pin(self) -> None:
        self.baseline, self._before = self.rules, self.asked

    def guess_first(self, on: bool) -> None:
        self.guessing = self.hidden = on

    def reveal(self) -> None:
        self.hidden = False

    def _follow(self, dial: Dial | None) -> None:
        """Make the curve that of the dial last touched, through the rules on show."""
        on_curve = any(point.rules == self.rules for point in self.curve)
        if dial is None or dial.kind in ("name", "ranks"):
            dial = self.dial if on_curve or not self.dial.setting.startswith("specials") else self._first_dial
        if dial != self.dial or not on_curve:
            self.dial, self.curve = dial, _curve(dial, self.rules)

    def work(self) -> bool:
        """Work out the most urgent thing, and return whether there was any."""
        for rules, quality in self._wishes():
            if not self.answers.has(rules, quality):
                self.answers.improve(rules)
                return True
        for rules in (self.rules, self.baseline) if self.detail == "play" else ():
            if rules not in self.plays:
                self.plays[rules] = best_play(rules, self.answers.patience)
                return True
        return False

    def _wishes(self) -> Iterator[tuple[Rules, int]]:
        both = [self.rules, self.baseline]
        games = [point.rules for point in self.curve if point.rules] if self.detail == "curve" else []
        here = games.index(both[0]) if both[0] in games else 0
        nearest_first = [rules for _, rules in sorted(enumerate(games), key=lambda each: abs(each[0] - here))]
        for some, quality in [
            (both, ANY),
            (both, GOOD),
            (nearest_first[:9], ROUGH),
            (both, FINAL),
            (nearest_first, ROUGH),
            (nearest_first, GOOD),
            (self.asked[::-1], GOOD),
        ]:
            yield from ((rules, quality) for rules in some)


def _curve(dial: Dial, rules: Rules) -> list[Position]:
    def game_at(value: Any) -> Rules | None:
        try:
            return rules if value == dial.value(rules) else dial.turned(rules, value)
        except ValueError:
            return None

    return [Position(value, game_at(value)) for value in dial.positions(rules)]
