"""Counting how rounds end. Counts are whole numbers, so they add up the same however the work is shared out."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from twentyone.engine.dealing.randomness import BLOCK
from twentyone.engine.exact import strategy_name
from twentyone.engine.rules.judging import Score
from twentyone.engine.simulation.players import Player, Setup, blocks_of
from twentyone.helpers.progress import progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import errors, results

BLOCKS_IN_A_TASK = 32  # enough to outweigh the sending, and few enough for an interrupt to be prompt
BLOCKS_IN_A_SLOW_TASK = 1  # under a shuffle that is written in Python


@dataclass
class Tally:
    scores: Counter[Score] = field(default_factory=Counter)
    changes: Counter[float] = field(default_factory=Counter)  # each round's payoff less the baseline's
    own_randomness: bool = False

    def add(self, other: "Tally") -> None:
        self.scores += other.scores
        self.changes += other.changes
        self.own_randomness |= other.own_randomness


def count(
    setups: Sequence[Setup],
    rounds: int,
    baseline: Setup | None,
    executor: Executor | None,
    progress: bool | None,
) -> list[Tally]:
    """Play the first so many rounds of each setup, each beside the baseline's if there is one."""
    tallies = [Tally() for _ in setups]
    with progress_bar(rounds * len(setups), results.ROUNDS, progress) as tick:
        if executor is None:
            tallies = [_count(setup, baseline, range(rounds), tick, within(progress)) for setup in setups]
        else:
            tasks = (
                ((row, len(part)), partial(_count, setup, baseline, part))
                for row, setup in enumerate(setups)
                for part in blocks_of(
                    range(rounds), BLOCK * (BLOCKS_IN_A_SLOW_TASK if setup.shuffle else BLOCKS_IN_A_TASK)
                )
            )
            for (row, played), tally in run_all(tasks, executor):
                tallies[row].add(tally)
                tick(played)
    for setup, tally in zip(setups, tallies, strict=True):
        if tally.own_randomness:
            warn_of_own_randomness(setup)
    return tallies


def warn_of_own_randomness(setup: Setup) -> None:
    warnings.warn(errors.RANDOM_STRATEGY_IS_SLOW(name=strategy_name(setup.strategy)), stacklevel=1)


def _count(
    setup: Setup,
    baseline: Setup | None,
    rounds: range,
    tick: Callable[[int], object] = lambda rounds: None,
    progress: bool | None = False,
) -> Tally:
    tally, player = Tally(), Player(setup, len(rounds), progress)
    other = Player(baseline, len(rounds), progress) if baseline and baseline != setup else None
    for part in blocks_of(rounds):
        ours = player.score(part)
        tally.scores.update(dict(zip(player.scores, np.bincount(ours).tolist(), strict=False)))
        if other:
            theirs = other.score(part)
            changes = [mine.edge - its.edge for mine in player.scores for its in other.scores]
            for change, times in zip(changes, np.bincount(ours * len(other.scores) + theirs).tolist(), strict=False):
                tally.changes[change] += times
        tick(len(part))
    tally.own_randomness = player.has_own_randomness
    return tally
