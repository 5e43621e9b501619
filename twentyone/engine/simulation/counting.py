"""Counting how rounds end. Counts are whole numbers, so they add up the same however the work is shared out.

For one plain run, go straight to `_scored`. The rest is for a study's rows, a baseline, executors and memories.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from twentyone.engine.dealing.randomness import BLOCK
from twentyone.engine.dealing.shuffles import check_repeatable
from twentyone.engine.rules.judging import Score
from twentyone.engine.simulation.blocks import Scorer, Setup, play_in_order, use_all
from twentyone.engine.strategies.memory import HasMemory
from twentyone.engine.strategies.preparing import prepared
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Ints
from twentyone.helpers.progress import Progress, progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import results

BLOCKS_IN_A_TASK = 32  # enough to outweigh the sending, and few enough for an interrupt to be prompt
BLOCKS_IN_A_SLOW_TASK = 1  # under a shuffle that is written in Python


@dataclass
class Tally:
    scores: Counter[Score] = field(default_factory=Counter)
    changes: Counter[float] = field(default_factory=Counter)  # each round's payoff less the baseline's


class Scored(NamedTuple):
    """Some ways in which rounds end, and each of some rounds' place among them."""

    scores: list[Score]
    places: Ints


class _NeedsOrder(Exception):
    """A strategy has a memory. Its arguments are the row, and that strategy's name."""


def count(
    setups: Sequence[Setup], rounds: int, baseline: Setup | None, executor: Executor | None, progress: bool | None
) -> list[Tally]:
    """Play the first so many rounds of each setup, each beside the baseline's, which is one of them or None."""
    played: dict[int, Scored] = {}  # the rows that had to be played in order
    while True:
        try:
            return _count_rows(setups, rounds, baseline, played, executor, progress)
        except _NeedsOrder as found:
            row, name = found.args
        [strategy] = [setup.strategy for setup in setups if setup.row == row]
        played |= {each.row: _in_order(each, rounds, name, progress) for each in setups if each.strategy is strategy}


def _in_order(setup: Setup, rounds: int, name: str, progress: bool | None) -> Scored:
    tables = setup.tables
    blocks = play_in_order(tables, setup, rounds, name)
    places = use_all(blocks, rounds, lambda block: tables.score(*block.hands).astype(np.uint8), progress)
    return Scored(tables.scores, np.concatenate(places))


def _count_rows(
    setups: Sequence[Setup],
    rounds: int,
    baseline: Setup | None,
    played: Mapping[int, Scored],
    executor: Executor | None,
    progress: bool | None,
) -> list[Tally]:
    # Each worker would get a copy of a shuffle's own generator, and deal the same decks as all the others.
    shuffle, repeatable = setups[0].shuffle, partial(check_repeatable, setups[0].shuffle, setups[0].rules)
    pool = executor if executor is not None and repeatable() else None
    size = rounds if pool is None else BLOCK * (BLOCKS_IN_A_SLOW_TASK if shuffle else BLOCKS_IN_A_TASK)

    def task(setup: Setup, start: int) -> partial[Tally]:
        pair, part = [setup], range(start, min(start + size, rounds))
        if baseline and baseline is not setup and (baseline != setup or setup.row in played):
            pair.append(baseline)
        known = {row: Scored(scores, places[part.start : part.stop]) for row, (scores, places) in played.items()}
        return partial(_count, pair, part, known, *(() if pool else (tick, within(progress))))

    tallies = [Tally() for _ in setups]
    with progress_bar(rounds * len(setups), results.ROUNDS, progress) as tick:
        tasks = ((n, task(setup, start)) for n, setup in enumerate(setups) for start in range(0, rounds, size))
        for n, tally in run_all(tasks, pool):
            tallies[n].scores += tally.scores
            tallies[n].changes += tally.changes
            tick(tally.scores.total() if pool else 0)
    if executor is None:
        repeatable()  # only now, since the check draws from such a generator
    return tallies


def _count(
    pair: Sequence[Setup],
    rounds: range,
    played: Mapping[int, Scored],
    tick: Progress = lambda done: None,
    progress: bool | None = False,
) -> Tally:
    """Count some rounds of a setup, and their changes from those of a second one, if there is one."""
    tally = Tally()
    for ours, *others in zip_longest(*(_scored(setup, rounds, played, progress) for setup in pair)):
        tally.scores.update(dict(zip(ours.scores, np.bincount(ours.places).tolist(), strict=False)))
        for theirs in others:
            changes = [mine.edge - its.edge for mine in ours.scores for its in theirs.scores]
            pairs = np.bincount(ours.places * np.intp(len(theirs.scores)) + theirs.places)
            for change, times in zip(changes, pairs.tolist(), strict=False):
                tally.changes[change] += times
        tick(len(ours.places))
        stopping.check()
    return tally


def _scored(setup: Setup, rounds: range, played: Mapping[int, Scored], progress: bool | None) -> Iterator[Scored]:
    """How the rounds end, block by block."""
    if setup.row in played:
        scores, places = played[setup.row]
        yield from (Scored(scores[:], places[start : start + BLOCK]) for start in range(0, len(places), BLOCK))
        return
    tables = setup.tables
    try:
        with prepared(tables, setup.strategy, setup.dealer, progress) as policies:
            for places in map(Scorer(tables, setup, policies, len(rounds)), setup.decks(rounds)):
                yield Scored(tables.scores[:], places)
    except HasMemory as found:
        raise _NeedsOrder(setup.row, found.name) from None
