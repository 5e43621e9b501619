"""A strategy at the table, playing block after block."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.dealing.randomness import BLOCK
from twentyone.engine.dealing.shuffles import Shuffle
from twentyone.engine.exact.best_play import best
from twentyone.engine.exact.solution import solution_of
from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import Ints
from twentyone.engine.rules.judging import Score
from twentyone.engine.simulation.block import play_out
from twentyone.engine.simulation.positions import Positions
from twentyone.engine.simulation.scoring import Scorer
from twentyone.engine.simulation.shortcut import UNSURE, NoShortcut, Shortcut
from twentyone.engine.strategies.asking import OwnRandomness
from twentyone.engine.strategies.endless import NearBest, near_best
from twentyone.engine.strategies.policies import AskedEveryTime, Policy, ReadsMore, Recalled, Tabulated
from twentyone.engine.strategies.simple import StandAt, Strategy, copy_dealer

WORTH_A_SHORTCUT = 500_000  # rounds


@dataclass(frozen=True)
class Setup:
    """All that decides how each round goes."""

    rules: Rules
    strategy: Strategy
    seed: int
    shuffle: Shuffle | None

    def decks(self, rounds: range) -> Decks:
        return Decks(self.rules, self.seed, rounds, self.shuffle)


def blocks_of(rounds: range, size: int = BLOCK) -> Iterator[range]:
    return (range(start, min(start + size, rounds.stop)) for start in range(rounds.start, rounds.stop, size))


class Player:
    """Plays one setup's rounds. `rounds` says how many are coming, and so whether a shortcut is worth making."""

    def __init__(self, setup: Setup, rounds: int = 0, progress: bool | None = False) -> None:
        self._setup = setup
        rules, strategy = setup.rules, setup.strategy
        self._policy: Policy = solution_of(rules, progress) if strategy is best else Tabulated(rules, strategy)
        if strategy is near_best:
            self._policy = NearBest(rules)
        self._wants_shortcut = rounds >= WORTH_A_SHORTCUT
        self._shortcut: Shortcut | None = None
        self._scorer = Scorer(rules)
        if self._wants_shortcut and (strategy is best or strategy is copy_dealer or isinstance(strategy, StandAt)):
            self._use(_kept_shortcut(rules, strategy))

    @property
    def scores(self) -> list[Score]:
        """The different ways in which rounds have ended so far."""
        return self._scorer.scores

    @property
    def has_own_randomness(self) -> bool:
        return isinstance(self._policy, AskedEveryTime)

    def score(self, rounds: range) -> Ints:
        """Play some rounds of one block, counted from 0, and return each one's place in `scores`."""
        decks = self._setup.decks(rounds)
        if self._wants_shortcut:
            finished = self.play(decks)  # which also teaches the policy the usual answers
            self._use(_shortcut(self._setup.rules, self._policy))
            return self._scorer(finished)
        if self._shortcut is None or self.has_own_randomness:
            return self._scorer(self.play(decks))
        places = self._shortcut.play(decks)
        if len(unsure := (places == UNSURE).nonzero()[0]):
            places[unsure] = self._scorer(self.play(decks.only(unsure)))
        return places

    def play(self, decks: Decks) -> Positions:
        """Play a round from each deck, the long way, and return the finished hands."""
        if isinstance(self._policy, Tabulated):
            self._policy.trim()
        while True:
            try:
                return play_out(Positions(self._setup.rules, self._policy, decks.count), decks)
            except ReadsMore:
                continue
            except OwnRandomness:
                self._policy = AskedEveryTime(self._setup.rules, self._setup.strategy)

    def _use(self, shortcut: Shortcut | None) -> None:
        self._wants_shortcut, self._shortcut = False, shortcut
        if shortcut:
            self._scorer = Scorer(self._setup.rules, shortcut.scorer.scores)


def _shortcut(rules: Rules, policy: Policy) -> Shortcut | None:
    if policy.tosses_coins or (isinstance(policy, Tabulated) and policy.reads_cards):
        return None
    try:
        return Shortcut(rules, Recalled(policy) if isinstance(policy, Tabulated) else policy)
    except NoShortcut:
        return None


@lru_cache(maxsize=8)
def _kept_shortcut(rules: Rules, strategy: Strategy) -> Shortcut | None:
    """The kit's own strategies never change, so their shortcuts can be kept. A user's function may be edited."""
    setup = Setup(rules, strategy, seed=0, shuffle=None)
    learner = Player(setup)
    learner.play(setup.decks(range(BLOCK // 8)))
    return _shortcut(rules, learner._policy)
