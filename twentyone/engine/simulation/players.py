"""A strategy at the table, playing block after block."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.dealing.randomness import BLOCK
from twentyone.engine.dealing.shuffles import Shuffle
from twentyone.engine.exact import strategy_name
from twentyone.engine.exact.best_play import best
from twentyone.engine.exact.solution import solution_of
from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import Ints
from twentyone.engine.rules.judging import Score
from twentyone.engine.simulation.playing import play_out
from twentyone.engine.simulation.positions import Positions
from twentyone.engine.simulation.scoring import Scorer
from twentyone.engine.simulation.shortcut import UNSURE, NoShortcut, Shortcut
from twentyone.engine.strategies.asking import HasMemory
from twentyone.engine.strategies.endless import NearBest, near_best
from twentyone.engine.strategies.memory import TRIAL, InOrder
from twentyone.engine.strategies.plain import is_plain
from twentyone.engine.strategies.policies import KnownAnswers, Policy, ReadsMore, Replayed, Tabulated
from twentyone.engine.strategies.simple import StandAt, Strategy, copy_dealer
from twentyone.texts import errors

WORTH_A_SHORTCUT = 500_000  # rounds

Scored = tuple[list[Score], Ints]  # some scores, and each round's place among them


@dataclass(frozen=True)
class Setup:
    """All that decides how each round goes."""

    rules: Rules
    strategy: Strategy
    seed: int
    shuffle: Shuffle | None
    played: Mapping[range, Scored] = field(default_factory=dict, compare=False)  # blocks that were played in order
    has_memory: bool = False  # which showed in those

    def decks(self, rounds: range) -> Decks:
        return Decks(self.rules, self.seed, rounds, self.shuffle)


def blocks_of(rounds: range) -> Iterator[range]:
    """The rounds, cut where a block ends, and where a strategy's trial does."""
    start = rounds.start
    while start < rounds.stop:
        stop = min(TRIAL if start < TRIAL else start - start % BLOCK + BLOCK, rounds.stop)
        yield range(start, stop)
        start = stop


class Player:
    """Plays one setup's `blocks_of` rounds, from the first on, or from any if its strategy was `tried` already.

    `rounds` says how many are coming, and so whether a shortcut is worth making.
    """

    def __init__(self, setup: Setup, rounds: int = 0, progress: bool | None = False, tried: bool = False) -> None:
        self._setup = setup
        rules, strategy = setup.rules, setup.strategy
        self._policy = _policy_of(rules, strategy, progress)
        self._in_order = None if tried or is_plain(strategy) else InOrder(rules, strategy)
        self._wants_shortcut = rounds >= WORTH_A_SHORTCUT
        self._shortcut: Shortcut | None = None
        self._scorer = Scorer(rules)
        if self._wants_shortcut and (strategy in (best, near_best, copy_dealer) or isinstance(strategy, StandAt)):
            self._use(_kept_shortcut(rules, strategy))

    @property
    def has_memory(self) -> bool:
        return self._in_order is not None and self._in_order.has_memory

    def must_keep_order(self) -> bool:
        """Whether the next rounds are played one after another: in a trial, or by a strategy with a memory."""
        if (trial := self._in_order) and trial.played >= TRIAL and not trial.has_memory:
            self._in_order = None
            if trial.answers.have_changed():
                self._found_memory_late()
        return self._in_order is not None

    def score(self, rounds: range) -> Scored:
        """Play a block. Return the ways in which rounds have ended so far, and each round's place among them."""
        if rounds in self._setup.played:
            return self._setup.played[rounds]
        decks = self._setup.decks(rounds)
        if self._shortcut is None or self._in_order:
            finished = self.play(decks)  # which also teaches the policy the usual answers
            if self._wants_shortcut and len(rounds) > TRIAL:
                self._use(_shortcut(self._setup.rules, self._policy))
            return self._scorer.scores, self._scorer(finished)
        places = self._shortcut.play(decks)
        if len(unsure := (places == UNSURE).nonzero()[0]):
            places[unsure] = self._scorer(self.play(decks.only(unsure)))
        return self._scorer.scores, places

    def play(self, decks: Decks) -> Positions:
        """Play a round from each deck, the long way, and return the finished hands."""
        if isinstance(self._policy, Tabulated):
            self._policy.trim()
        while not self.must_keep_order():
            try:
                return play_out(Positions(self._setup.rules, self._policy, decks.count), decks)
            except ReadsMore:
                continue
            except HasMemory:
                self._found_memory_late()
        return self._play_in_order(decks)

    def _play_in_order(self, decks: Decks) -> Positions:
        assert self._in_order
        known, positions = self.has_memory, Positions(self._setup.rules, Replayed(), decks.count)
        positions.cards = np.array(self._in_order.play(decks))
        if self.has_memory and not known:
            warnings.warn(errors.RANDOM_STRATEGY_IS_SLOW(name=strategy_name(self._setup.strategy)), stacklevel=1)
        return play_out(positions, decks)

    def _found_memory_late(self) -> None:
        self._in_order = InOrder(self._setup.rules, self._setup.strategy, has_memory=True)
        warnings.warn(errors.MEMORY_FOUND_LATE(name=strategy_name(self._setup.strategy), rounds=TRIAL), stacklevel=1)

    def _use(self, shortcut: Shortcut | None) -> None:
        self._wants_shortcut, self._shortcut = False, shortcut
        if shortcut:
            self._scorer = Scorer(self._setup.rules, shortcut.scorer.scores)


def _policy_of(rules: Rules, strategy: Strategy, progress: bool | None) -> Policy:
    if strategy is best:
        return solution_of(rules, progress)
    return NearBest(rules) if strategy is near_best else Tabulated(rules, strategy, tried=True)


def _shortcut(rules: Rules, policy: Policy) -> Shortcut | None:
    if policy.tosses_coins or (isinstance(policy, Tabulated) and "cards" in policy.answers.ever_read):
        return None
    try:
        return Shortcut(rules, KnownAnswers(policy) if isinstance(policy, Tabulated) else policy)
    except NoShortcut:
        return None


@lru_cache(maxsize=8)
def _kept_shortcut(rules: Rules, strategy: Strategy) -> Shortcut | None:
    """The kit's own strategies never change, so their shortcuts can be kept. A user's function may be edited."""
    setup = Setup(rules, strategy, seed=0, shuffle=None)
    learner = Player(setup)
    learner.play(setup.decks(range(BLOCK // 8)))
    return _shortcut(rules, learner._policy)
