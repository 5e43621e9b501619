"""What the explorer has been asked, and what it knows so far. It knows nothing of widgets or drawing.

Any rules get an answer at once, and then better and better ones: a wide estimate, narrower ones, the exact odds.
`Estimator` works them out, and `Questions` says which to improve next.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf, nan
from time import monotonic
from typing import Any, NamedTuple

import pandas as pd

from twentyone.engine import (
    MEASURES,
    Odds,
    Rules,
    Run,
    Strategy,
    best,
    copy_dealer,
    label_of,
    near_best,
    near_best_falls_back,
    payoff_range,
    simulate,
    solve,
    spec_of,
)
from twentyone.helpers.jobs import in_time
from twentyone.helpers.stopping import Stopped
from twentyone.studies.wording import KITS_LABELS
from twentyone.version import __version__
from twentyone.widgets.controls.draft import Dial
from twentyone.widgets.explorer.best_play import Play, best_play

SEED = 21  # one for all rules, so that neighbours on a curve have much the same luck
FIRST_ROUNDS = 2_000

# How many efforts it takes to have an answer that is...
ANY, ROUGH, GOOD, FINAL = 1, 3, 5, 7

_FIGURES = [name + end for name in (*MEASURES, "edge_change") for end in ("", "_low", "_high")]
_COLUMNS = ["rules", "strategy", "method", "rounds", *_FIGURES, "rules_spec", "seed", "version"]


@dataclass(frozen=True)
class Answer:
    odds: Odds | Run
    stand_in: bool = False  # a simpler strategy stands in for a moment
    at_least: bool = False  # `near_best` stands in, and had to forget part of the rules: best play may do far better

    @property
    def exact(self) -> bool:
        return isinstance(self.odds, Odds)

    @property
    def comparable(self) -> bool:
        return not (self.stand_in or self.at_least)

    def interval(self, measure: str = "edge") -> tuple[float, float]:
        low, high = self.odds.interval(measure) if isinstance(self.odds, Run) else (getattr(self.odds, measure),) * 2
        return low, payoff_range(self.odds.rules)[1] if self.at_least and measure == "edge" else high

    def change_from(self, other: "Answer | None") -> tuple[float, float, float]:
        """The change in edge, and its bounds. Two estimates' errors add up, which is safe however they are linked."""
        if self is other:
            return 0, 0, 0
        if not (other and other.comparable and self.comparable):
            return nan, nan, nan
        (low, high), (other_low, other_high) = self.interval(), other.interval()
        return self.odds.edge - other.odds.edge, low - other_high, high - other_low


class Estimator:
    """The best answer so far for each set of rules. No effort takes more than `patience` seconds."""

    def __init__(self, strategy: Strategy, patience: float = inf) -> None:
        self._strategy, self.patience = strategy, patience
        self._efforts = Counter[Rules]()
        self._unsolvable: set[Rules] = set()
        self.known: dict[Rules, Answer] = {}
        self.failures: dict[Rules, Exception] = {}

    def has(self, rules: Rules, quality: int) -> bool:
        """Whether the rules have had all the work that this quality takes."""
        return self._efforts[rules] >= quality

    def improve(self, rules: Rules) -> None:
        """Make the next effort. If it is dropped, it raises Stopped and is made again next time."""
        efforts: list[Callable[[], Answer | None]] = [
            lambda: self._first(rules),
            lambda: self._estimate(rules, FIRST_ROUNDS) if self.known[rules].stand_in else None,
            lambda: self._estimate(rules, 30_000),
            lambda: self._solve(rules, seconds=2),
            lambda: self._estimate(rules, 250_000),
            lambda: self._solve(rules),
            lambda: self._estimate(rules, 2_000_000),
        ]
        try:
            answer = efforts[self._efforts[rules]]()
        except Stopped:
            raise
        except Exception as failure:  # most likely in a user's strategy
            self.known.pop(rules, None)
            self.failures[rules], self._efforts[rules] = failure, FINAL
            return
        if answer:
            self.known[rules] = answer
        self._efforts[rules] = FINAL if answer and answer.exact else self._efforts[rules] + 1

    def _first(self, rules: Rules) -> Answer:
        """The best that can be had in about a fifth of a second."""
        deadline = monotonic() + 0.16
        if answer := self._solve(rules, 0.07) or self._estimate(rules, FIRST_ROUNDS, deadline - monotonic()):
            return answer
        few = _simulate(rules, copy_dealer, 20)
        left = deadline + 0.05 - monotonic()
        more = in_time(left, lambda: _simulate(rules, copy_dealer, 200)) if left > 0 else None
        return Answer(more or few, stand_in=self._strategy is not copy_dealer)

    def _estimate(self, rules: Rules, rounds: int, seconds: float = inf) -> Answer | None:
        def estimate() -> Answer:
            if self._strategy is best:
                return Answer(_simulate(rules, near_best, rounds), at_least=near_best_falls_back(rules))
            return Answer(_simulate(rules, self._strategy, rounds))

        return self._within(seconds, estimate)

    def _solve(self, rules: Rules, seconds: float = inf) -> Answer | None:
        if rules not in self._unsolvable:
            try:
                return self._within(seconds, lambda: Answer(solve(rules, self._strategy, progress=False)))
            except (ValueError, MemoryError):  # too large, or a strategy with randomness of its own
                self._unsolvable.add(rules)
        return None

    def _within(self, seconds: float, work: Callable[[], Answer]) -> Answer | None:
        return in_time(min(seconds, self.patience), work)


def _simulate(rules: Rules, strategy: Strategy, rounds: int) -> Run:
    return simulate(rules, strategy, rounds=rounds, rng=SEED, progress=False)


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
        table = pd.DataFrame(rows, columns=_COLUMNS).astype(kinds)
        table.attrs[KITS_LABELS] = True
        return table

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

    def offer_halves(self, halves: bool) -> None:
        """The curve has half points whenever the sliders do."""
        self._follow(replace(self.dial, halves=halves))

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
