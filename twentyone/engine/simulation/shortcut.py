"""For a long run, one table of the whole round, so that a card costs a single look-up.

It is made by dealing every rank to every position that can come up, one depth after another. The strategy is not
asked anything new: a round that comes to a choice with no known answer ends as UNSURE, and is played again the long
way. Where the table would be too large there is no shortcut. Either way the cards, and so the counts, are the same.
"""

from functools import lru_cache, partial

import numpy as np

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.positions import Positions, few
from twentyone.engine.playing.tables import Tables
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import RANK_NUMBER, WIDTH
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.rules.turns import PLAYER, SIDES, waits
from twentyone.engine.strategies.preparing import Policies, prepared
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Ints, distinct

MOST_POSITIONS = 150_000
ENDS = 256  # the first rows are finished rounds, one for each score, and no card changes them
UNSURE = ENDS - 1


@lru_cache(maxsize=8)
def kept_shortcut(tables: Tables, strategy: Strategy, dealer: Strategy | None) -> Ints | None:
    with prepared(tables, strategy, dealer) as policies:
        return shortcut_for(tables, policies)


def shortcut_for(tables: Tables, policies: Policies) -> Ints | None:
    """`shortcut[row + rank]` is the next position's row, and the last entry the first one's. Rows step by WIDTH."""
    if any(policy.tosses_coins or (policy.asks and policy.cards) for policy in policies):
        return None
    ranks = np.array([RANK_NUMBER[rank] for rank in ranks_in_pack(tables.rules)], np.uint8)
    longest = [hands.longest_hand(tables.rules, side, tables.dealer_chooses) for side in SIDES]
    rows = [np.arange(ENDS).repeat(WIDTH).reshape(ENDS, WIDTH)]
    positions, start = _settle(Positions(tables, policies, 1), ENDS, longest)
    while count := len(positions.hands[PLAYER]):
        if (size := sum(map(len, rows)) + count) > MOST_POSITIONS:
            return None
        stopping.check()
        positions = positions.only(np.arange(count).repeat(len(ranks)))
        positions.deal(np.tile(ranks, count))
        positions, after = _settle(positions, size, longest)
        rows.append(np.zeros((count, WIDTH), int))
        rows[-1][:, ranks] = after.reshape(count, len(ranks))
    return np.append(np.concatenate(rows), start).astype(np.int32) * WIDTH


def _settle(positions: Positions, first_row: int, longest: list[int]) -> tuple[Positions, Ints]:
    """The different positions that go on, and each given position's row."""
    tables, keys = positions.tables, []
    # Dealing every rank to every hand makes some that no deck can deal, such as twenty aces.
    possible = np.logical_and(*(tables.hands[each].size.take(positions.hands[each]) <= longest[each] for each in SIDES))
    positions.in_turn = [turn & possible for turn in positions.in_turn]
    live = positions.decide(None) & np.logical_not(positions.unsure)
    rows = np.where(positions.unsure, UNSURE, tables.score(*positions.hands))

    # Once a side's turn is over, only its hand's standing matters, and what it saw no longer does.
    to_come = np.zeros_like(live)
    for side in sorted(SIDES, key=partial(waits, tables.rules)):
        to_come, own = to_come | positions.in_turn[side], positions.hands[side]
        keys += [to_come.view(np.uint8), np.where(to_come, own, tables.hands[side].standing.take(own))]
        read = [(positions.policies[side].cards, positions.cards), (positions.policies[side].clues, positions.clues)]
        keys += [numbers[side] * to_come for numbering, numbers in read if numbering]
    some = live.nonzero()[0]
    first, which = distinct(*(key.take(some) for key in keys))
    rows[some] = first_row + which
    return positions.only(some[first]), rows


def play_by(shortcut: Ints, decks: Decks) -> Ints:
    """Each round's place in the tables' `scores`, or UNSURE."""
    return _play_on(shortcut, np.full(decks.count, shortcut[-1]), decks, depth=0) // WIDTH


def _play_on(shortcut: Ints, rows: Ints, decks: Decks, depth: int) -> Ints:
    while count := int(np.count_nonzero(live := rows >= ENDS * WIDTH)):
        if few(count, len(rows)):
            some = live.nonzero()[0]
            rows[some] = _play_on(shortcut, rows.take(some), decks.only(some), depth)
            break
        rows += decks.ranks(depth)
        rows = shortcut.take(rows, mode="clip")
        depth += 1
    return rows
