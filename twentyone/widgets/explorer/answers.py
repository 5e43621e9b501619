"""An answer for any rules at once, and then better and better ones: a wide estimate, narrower ones, the exact odds."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import inf, nan
from time import monotonic

from twentyone.engine import (
    Odds,
    Rules,
    Run,
    Strategy,
    best,
    copy_dealer,
    near_best,
    near_best_falls_back,
    payoff_range,
    simulate,
    solve,
)
from twentyone.helpers.jobs import in_time
from twentyone.helpers.stopping import Stopped

SEED = 21  # one for all rules, so that neighbours on a curve have much the same luck
FIRST_ROUNDS = 2_000

# How many efforts it takes to have an answer that is...
ANY, ROUGH, GOOD, FINAL = 1, 3, 5, 7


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
