"""Simulating a study's rows, each beside the baseline's rounds, and perhaps on an executor."""

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from twentyone.engine import (
    BLOCK,
    Counts,
    HasMemory,
    Score,
    Setup,
    check_repeatable,
    is_repeatable,
    play_in_order,
    prepared,
    scorer,
)
from twentyone.helpers.arrays import Ints
from twentyone.helpers.progress import Progress, progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import results


@dataclass
class Tally:
    scores: Counts = field(default_factory=Counts)
    changes: Counter[float] = field(default_factory=Counter)  # each round's payoff less the baseline's


class Scored(NamedTuple):
    """Some ways in which rounds end, and each of some rounds' place among them."""

    scores: list[Score]
    places: Ints


def tallies_of(
    rows: Mapping[int, Setup], rounds: int, baseline: int | None, executor: Executor | None, progress: bool | None
) -> dict[int, Tally]:
    """Play the first so many rounds of each row. The rows of a strategy with a memory follow one another."""
    in_order, first = dict[int, Scored](), next(iter(rows.values()))
    if executor is not None and not is_repeatable(first.shuffle, first.rules):
        executor = None  # each worker would deal the same decks as all the others
    while True:
        try:
            tallies = _side_by_side(rows, range(rounds), baseline, in_order, executor, progress)
            break
        except HasMemory as doubt:
            for row in (row for row in rows if rows[row].strategy is rows[vars(doubt)["row"]].strategy):
                blocks = [block for _, block in play_in_order(rows[row], range(rounds), doubt, progress)]
                places = np.concatenate([block.scores().astype(np.uint8) for block in blocks])
                in_order[row] = Scored(blocks[0].tables.scores, places)
    check_repeatable(first.shuffle, first.rules)
    return tallies


def _side_by_side(
    rows: Mapping[int, Setup],
    rounds: range,
    baseline: int | None,
    in_order: Mapping[int, Scored],
    executor: Executor | None,
    progress: bool | None,
) -> dict[int, Tally]:
    def task(row: int, piece: range) -> partial[Tally]:
        pair = [row]
        if baseline not in (None, row) and (rows[baseline] != rows[row] or row in in_order):
            pair.append(baseline)
        known = {n: Scored(scores, places[piece.start : piece.stop]) for n, (scores, places) in in_order.items()}
        sources = {n: known.get(n, rows[n]) for n in pair}
        return partial(_count, sources, piece, *(() if executor else (tick, within(progress))))

    tallies = {row: Tally() for row in rows}
    with progress_bar(len(rounds) * len(rows), results.ROUNDS, progress) as tick:
        pieces = ((row, piece) for row in rows for piece in (rows[row].pieces(rounds) if executor else [rounds]))
        for row, tally in run_all(((row, task(row, piece)) for row, piece in pieces), executor):
            tallies[row].scores += tally.scores
            tallies[row].changes += tally.changes
            tick(tally.scores.total() if executor else 0)
    return tallies


def _count(
    pair: Mapping[int, Setup | Scored], rounds: range, tick: Progress = lambda done: None, progress: bool | None = False
) -> Tally:
    """Count some rounds of one row, and their changes from those of a second one, if there is one."""
    tally = Tally()
    for ours, *others in zip_longest(*(_blocks(row, source, rounds, progress) for row, source in pair.items())):
        tally.scores.update(dict(zip(ours.scores, np.bincount(ours.places).tolist(), strict=False)))
        for theirs in others:
            changes = [mine.edge - its.edge for mine in ours.scores for its in theirs.scores]
            pairs = np.bincount(ours.places * np.intp(len(theirs.scores)) + theirs.places)
            for change, times in zip(changes, pairs.tolist(), strict=False):
                tally.changes[change] += times
        tick(len(ours.places))
    return tally


def _blocks(row: int, source: Setup | Scored, rounds: range, progress: bool | None) -> Iterator[Scored]:
    """How a row's rounds end, block by block."""
    if isinstance(source, Scored):
        yield from (source._replace(places=source.places[n : n + BLOCK]) for n in range(0, len(rounds), BLOCK))
        return
    tables = source.tables
    try:
        with prepared(tables, source.strategy, source.dealer, progress) as policies:
            for places in map(scorer(tables, policies, source, len(rounds)), source.decks(rounds)):
                yield Scored(tables.scores[:], places)
    except HasMemory as doubt:
        vars(doubt)["row"] = row
        raise
