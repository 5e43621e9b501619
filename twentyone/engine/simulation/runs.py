"""`simulate`, and the `Run` that it returns."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from math import fsum

from twentyone.engine.dealing.randomness import Seed, seed_from
from twentyone.engine.dealing.shuffles import ShuffleLike, as_shuffle
from twentyone.engine.measures import Measures, shares_of
from twentyone.engine.model import RulesLike, as_rules
from twentyone.engine.rules.judging import MEASURES, Score, payoff_range
from twentyone.engine.simulation.blocks import Setup
from twentyone.engine.simulation.counting import count
from twentyone.engine.strategies.given import StrategyLike, as_dealer, as_strategy, strategy_name
from twentyone.engine.strategies.preparing import best
from twentyone.helpers.checks import name_of, one_of, whole
from twentyone.helpers.display import Displayed, Sheet, measure_text
from twentyone.helpers.intervals import mean_interval, rate_interval
from twentyone.texts import results

DEFAULT_ROUNDS = 1_000_000
ROUNDS = whole(1, 10**12)


@dataclass(frozen=True, kw_only=True, repr=False)
class Run(Displayed, Measures):
    """The six measures over some simulated rounds, and what it takes to get the same rounds again."""

    rounds: int
    seed: int
    _shuffle: str | None

    def interval(self, measure: str = "edge", level: float = 0.95) -> tuple[float, float]:
        """A confidence interval (low, high): Wilson's for a rate, and a normal one for the edge."""
        value = getattr(self, one_of(*MEASURES)("measure", measure))
        if measure == "edge":
            payoffs, squares = payoff_range(self.rules), self.rounds * (self.sd**2 + value**2)
            low, high = mean_interval(value * self.rounds, squares, self.rounds, level, within=payoffs)
        else:
            low, high = rate_interval(round(value * self.rounds), self.rounds, level)
        return float(low), float(high)

    def _sheet(self) -> Sheet:
        rows = [("", results.ESTIMATE(), results.INTERVAL())]
        for name in MEASURES:
            value, low, high = (measure_text(name, each) for each in (getattr(self, name), *self.interval(name)))
            rows.append((results.MEASURES[name](), value, results.FROM_TO(low=low, high=high)))
        title = results.RUN(**self._in_words(), rounds=self.rounds, seed=self.seed)
        shuffle = results.SHUFFLED_BY(shuffle=self._shuffle) if self._shuffle else ""
        return Sheet(title + shuffle, rows, results.EDGE_MEANS())


def simulate(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    dealer: StrategyLike | None = None,
    rounds: int = DEFAULT_ROUNDS,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Run:
    """Play many rounds by a strategy, which is best play unless you give another, and count how they end."""
    setup = setup_of(rules, strategy, dealer, rng, shuffle)
    [tally] = count([setup], ROUNDS("rounds", rounds), None, executor, progress)
    return run_of(setup, tally.scores)


def setup_of(
    rules: RulesLike, strategy: StrategyLike, dealer: StrategyLike | None, rng: Seed, shuffle: ShuffleLike
) -> Setup:
    rules, strategy = as_rules(rules), as_strategy(strategy)
    return Setup(rules, strategy, seed_from(rng), as_shuffle(shuffle, rules), as_dealer(dealer, rules, strategy))


def run_of(setup: Setup, scores: Mapping[Score, int]) -> Run:
    rounds = sum(scores.values())
    return Run(
        **{name: fsum(getattr(score, name) * n for score, n in scores.items()) / rounds for name in MEASURES},
        rules=setup.rules,
        strategy=strategy_name(setup.strategy),
        dealer_name=strategy_name(setup.dealer) if setup.dealer else None,
        rounds=rounds,
        seed=setup.seed,
        _shuffle=name_of(setup.shuffle) if setup.shuffle else None,
        _shares=shares_of(((score.edge, times) for score, times in scores.items()), out_of=rounds),
    )
