"""A speed-up for long runs, which a reader may skip: the whole round as one transition table.

A *position* is all that can still matter in a round, such as "the dealer stood on 17, and the player has 12". The table
has a row for each position, and in it the position that any two cards lead to. So two cards cost a single look-up. The
first rows are the finished rounds, one for each score, and no card changes them.

It is made by the loop's own `choose` and `deal`: every rank is dealt to every position, one depth after another. The
strategy is not asked anything new, so a round that comes to a choice with no known answer ends as UNKNOWN, and the loop
plays it again. Where the table would be too large there is none. Either way the cards, and so the counts, are the same.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from twentyone.engine.deck import Decks, sorted_deck
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import RANK_NUMBER, WIDTH, ranks_in_pack
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, waits
from twentyone.engine.strategies import is_kits
from twentyone.engine.views import Strategy
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Ints, distinct

if TYPE_CHECKING:
    from twentyone.engine.monte_carlo import Rounds

Scorer: TypeAlias = Callable[[Decks], Ints]

WORTH_IT = 2_000_000  # rounds; making a table costs about as much as it saves in so many
MOST_POSITIONS = 150_000
MOST_ROWS = 40_000  # that are left of them; each takes a kilobyte
ENDS = 256
UNKNOWN = ENDS - 1
PAIRS = WIDTH * WIDTH  # of ranks, in a row. A position is held as its row's start, so that adding a pair finds its cell


@dataclass
class _Record:
    """The rounds that two strategies have been asked to play, and their table."""

    rounds: int = 0
    is_made: bool = False
    table: Ints | None = None


_kept = lru_cache(maxsize=8)(lambda tables, strategies: _Record())


def sped_up(loop: Scorer, start: "Rounds", strategies: tuple[Strategy, Strategy | None], rounds: int) -> Scorer:
    """What stands in for the loop, in a run of so many rounds. Only the kit's own strategies keep their tables."""
    asks = any(policy.asks for policy in start.policies)
    record = _kept(start.tables, strategies) if all(map(is_kits, strategies)) else _Record()
    record.rounds += rounds

    def scores_of(decks: Decks) -> Ints:
        if record.table is None:
            scores = loop(decks)  # which teaches the usual answers of a user's strategy
            if not record.is_made:
                record.table, record.is_made = _table_from(start), True
            return scores
        ends = _play(record.table, np.full(decks.count, record.table[-1]), decks, depth=0)
        scores = ends >> 8  # which divides by PAIRS
        if asks and len(again := (scores == UNKNOWN).nonzero()[0]):
            scores[again] = loop(decks.only(again))
        return scores

    return scores_of if record.rounds > WORTH_IT else loop


def _play(table: Ints, positions: Ints, decks: Decks, depth: int) -> Ints:
    while (unfinished := positions >= ENDS * PAIRS).any():
        if decks.are_mostly_done(unfinished):
            rest = unfinished.nonzero()[0]
            positions[rest] = _play(table, positions.take(rest), decks.only(rest), depth)
            break
        first, second = decks.ranks(depth, depth + 2)
        positions += first * np.uint8(WIDTH) + second
        positions = table.take(positions, mode="wrap")
        depth += 2
    stopping.check()
    return positions


def _table_from(rounds: "Rounds") -> Ints | None:
    """The table, flat, with the first position after its last row."""
    if any(policy.tosses_coins or (policy.asks and policy.cards) for policy in rounds.policies):
        return None
    ranks = np.array([RANK_NUMBER[rank] for rank in ranks_in_pack(rounds.rules)], np.uint8)
    longest = [hands.longest_hand(rounds.rules, side, rounds.tables.dealer_chooses) for side in SIDES]
    if rounds.rules.decks and sum(longest) >= len(sorted_deck(rounds.rules)[0]):  # a pair might pass the deck's end
        return None
    levels, size = [], ENDS  # for each depth: a row for each position, with the one that each rank leads to
    rounds, start = _positions(rounds, size, longest)
    while count := len(rounds.hands[PLAYER]):
        if (size := size + count) > MOST_POSITIONS:
            return None
        rounds = rounds.only(np.arange(count).repeat(len(ranks)))
        rounds.deal(np.tile(ranks, count))
        rounds, after = _positions(rounds, size, longest)
        levels.append(np.zeros((count, WIDTH), np.int32))
        levels[-1][:, ranks] = after.reshape(count, len(ranks))
    by_one, merged = _merged(levels, size)
    if len(by_one) > MOST_ROWS:
        return None
    return np.append(by_one.take(by_one, axis=0), merged[start]) * np.int32(PAIRS)


def _positions(rounds: "Rounds", first_row: int, longest: list[int]) -> tuple["Rounds", Ints]:
    """The different positions among the rounds that go on, and each round's row."""
    tables, keys = rounds.tables, []
    # Dealing every rank to every hand makes some that no deck can deal, such as twenty aces.
    possible = np.logical_and(*(tables.hands[each].size.take(rounds.hands[each]) <= longest[each] for each in SIDES))
    rounds.in_turn = [turn & possible for turn in rounds.in_turn]
    unfinished = rounds.choose(None)
    unknown = np.logical_or(rounds.policies[PLAYER].unknown, rounds.policies[DEALER].unknown)
    for policy in rounds.policies:
        policy.unknown = False
    rows = np.where(unknown, UNKNOWN, rounds.scores())

    # Once a side's turn is over, only how its hand is judged matters, and what it saw no longer does.
    to_come = np.zeros_like(unfinished)
    for side in sorted(SIDES, key=partial(waits, tables.rules)):
        to_come, own, policy = to_come | rounds.in_turn[side], rounds.hands[side], rounds.policies[side]
        keys += [to_come.view(np.uint8), np.where(to_come, own, tables.hands[side].final.take(own))]
        read = [(policy.cards, rounds.cards), (policy.observations, rounds.seen)]
        keys += [numbers[side] * to_come for numbering, numbers in read if numbering]
    some = (unfinished & ~unknown).nonzero()[0]
    first, which = distinct(*(key.take(some) for key in keys))
    rows[some] = first_row + which
    return rounds.only(some[first]), rows


def _merged(levels: Sequence[Ints], size: int) -> tuple[Ints, Ints]:
    """Positions from which every rank leads to the same place are one. Find them from the deepest back.

    Return the rows that remain, and each position's place among them. In `face_one`, nine in ten go.
    """
    merged = np.arange(size, dtype=np.int32)
    places = {np.full(WIDTH, end, np.int32).tobytes(): end for end in range(ENDS)}
    for level in reversed(levels):
        rows = merged.take(level).view(f"V{4 * WIDTH}").ravel().tolist()  # each as bytes
        merged[size - len(level) : size] = [places.setdefault(row, len(places)) for row in rows]
        size -= len(level)
    return np.frombuffer(b"".join(places), np.int32).reshape(-1, WIDTH), merged
