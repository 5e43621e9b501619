"""Counting how rounds end. Counts are whole numbers, so they add up the same however the work is shared out."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

import numpy as np

from twentyone.engine.dealing.randomness import BLOCK
from twentyone.engine.dealing.shuffles import check_repeatable
from twentyone.engine.rules.judging import Score
from twentyone.engine.simulation.players import Player, Setup, blocks_of
from twentyone.engine.strategies.plain import is_plain
from twentyone.helpers import stopping
from twentyone.helpers.progress import Progress, progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import results

BLOCKS_IN_A_TASK = 32  # enough to outweigh the sending, and few enough for an interrupt to be prompt
BLOCKS_IN_A_SLOW_TASK = 1  # under a shuffle that is written in Python


@dataclass
class Tally:
    scores: Counter[Score] = field(default_factory=Counter)
    changes: Counter[float] = field(default_factory=Counter)  # each round's payoff less the baseline's

    def add(self, other: "Tally") -> None:
        self.scores += other.scores
        self.changes += other.changes


def count(
    setups: Sequence[Setup],
    rounds: int,
    baseline: Setup | None,
    executor: Executor | None,
    progress: bool | None,
) -> list[Tally]:
    """Play the first so many rounds of each setup, each beside the baseline's, which is one of them or None."""
    started = [play_in_order(setup, rounds, progress) for setup in setups]
    base = next((ours for ours, given in zip(started, setups, strict=True) if given is baseline), None)
    pairs = [(setup, None if setup is base or (setup == base and not setup.has_memory) else base) for setup in started]
    repeatable = partial(check_repeatable, setups[0].shuffle, setups[0].rules)
    with progress_bar(rounds * len(setups), results.ROUNDS, progress) as tick:
        # Each worker would get a copy of a shuffle's own generator, and deal the same decks as all the others.
        if executor is not None and repeatable():
            return _count_apart(pairs, rounds, executor, tick)
        tallies = [_count(setup, other, range(rounds), tick, within(progress)) for setup, other in pairs]
    if executor is None:
        repeatable()  # only now, since the check draws from such a generator
    return tallies


def play_in_order(setup: Setup, rounds: int, progress: bool | None) -> Setup:
    """The setup with its strategy's trial played, and all its rounds if that shows a memory. This is done just once."""
    if setup.played or is_plain(setup.strategy):
        return setup
    player, played = Player(setup), {}
    with progress_bar(rounds, results.ROUNDS, progress) as tick:
        for block in takewhile(lambda _: player.must_keep_order(), blocks_of(range(rounds))):
            scores, places = player.score(block)
            played[block] = scores, places.astype(np.uint8)
            tick(len(block))
    return replace(setup, played=played, has_memory=player.has_memory)


def _count_apart(
    pairs: list[tuple[Setup, Setup | None]], rounds: int, executor: Executor, tick: Progress
) -> list[Tally]:
    def only(setup: Setup, part: range) -> Setup:
        return replace(setup, played={block: setup.played[block] for block in blocks_of(part) if block in setup.played})

    size = BLOCK * (BLOCKS_IN_A_SLOW_TASK if pairs[0][0].shuffle else BLOCKS_IN_A_TASK)
    tasks = (
        ((row, len(part)), partial(_count, only(setup, part), other and only(other, part), part))
        for row, (setup, other) in enumerate(pairs)
        for part in (range(start, min(start + size, rounds)) for start in range(0, rounds, size))
    )
    tallies = [Tally() for _ in pairs]
    for (row, played), tally in run_all(tasks, executor):
        tallies[row].add(tally)
        tick(played)
    return tallies


def _count(
    setup: Setup,
    baseline: Setup | None,
    rounds: range,
    tick: Progress = lambda done: None,
    progress: bool | None = False,
) -> Tally:
    tally, player = Tally(), Player(setup, len(rounds), progress, tried=True)
    other = baseline and Player(baseline, len(rounds), progress, tried=True)
    for block in blocks_of(rounds):
        scores, ours = player.score(block)
        tally.scores.update(dict(zip(scores, np.bincount(ours).tolist(), strict=False)))
        if other:
            its_scores, theirs = other.score(block)
            changes = [mine.edge - its.edge for mine in scores for its in its_scores]
            pairs = np.bincount(ours * np.intp(len(its_scores)) + theirs)
            for change, times in zip(changes, pairs.tolist(), strict=False):
                tally.changes[change] += times
        tick(len(block))
        stopping.check()
    return tally
