"""One table for the whole round, so that a card costs a single look-up.

It is made by dealing every rank to every position that can come up, one depth after another. The strategy is not
asked anything new: a round that comes to a choice with no known answer ends as UNSURE, and is played again the long
way. Where the table would be too large there is no shortcut. Either way the cards, and so the counts, are the same.
"""

import numpy as np

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.rules import Rules, hands
from twentyone.engine.rules.arrays import WIDTH, Ints
from twentyone.engine.rules.cards import RANK_NUMBER
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.simulation.playing import few
from twentyone.engine.simulation.positions import Positions
from twentyone.engine.simulation.scoring import Scorer
from twentyone.engine.strategies.policies import KnownAnswers, Policy
from twentyone.helpers import stopping

MOST_POSITIONS = 150_000
ENDS = 64  # the first rows are finished rounds, one for each score, and no card changes them
UNSURE = ENDS - 1


class NoShortcut(Exception):
    """The table would be too large."""


class Shortcut:
    """`_next[row + rank]` is the next position's row. Rows are numbered in steps of WIDTH."""

    def __init__(self, rules: Rules, policy: Policy) -> None:
        self.scorer = Scorer(rules)
        ranks = np.array([RANK_NUMBER[rank] for rank in ranks_in_pack(rules)], np.uint8)
        rows = [np.arange(ENDS).repeat(WIDTH).reshape(ENDS, WIDTH)]
        positions, [self._start] = self._settle(Positions(rules, policy, 1), first_row=ENDS)
        for _ in range(hands.longest_hand(rules, dealer=False) + hands.longest_hand(rules, dealer=True)):
            count = len(positions.player)
            if (size := sum(map(len, rows)) + count) > MOST_POSITIONS:
                raise NoShortcut
            if not count:
                break
            stopping.check()
            positions = positions.only(np.arange(count).repeat(len(ranks)))
            positions.deal(np.tile(ranks, count))
            positions, after = self._settle(positions, first_row=size)
            rows.append(np.zeros((count, WIDTH), int))
            rows[-1][:, ranks] = after.reshape(count, len(ranks))
        self._next = (np.concatenate(rows) * WIDTH).astype(np.int32)

    def _settle(self, positions: Positions, first_row: int) -> tuple[Positions, Ints]:
        """The different positions that go on, and each given position's row."""
        policy, clues = positions.policy, positions.clues
        # Dealing every rank to every hand makes some that no deck can deal, such as a dealer's of twenty aces.
        possible = positions.dealer_table.size[positions.dealer] <= hands.longest_hand(positions.rules, dealer=True)
        positions.playing = positions.playing & possible
        live = positions.decide(views=lambda positions, some: [], coins=lambda depth: np.zeros(1)) & possible
        rows = self.scorer(positions)
        if len(self.scorer.scores) > UNSURE:
            raise NoShortcut
        if isinstance(policy, KnownAnswers) and policy.unsure is not None:
            rows[policy.unsure] = UNSURE
            live &= ~policy.unsure
            policy.unsure = None

        # Once the player's hand is finished only its standing matters, and what the player saw no longer does.
        playing = positions.playing
        parts = [
            np.where(playing, positions.player, positions.player_table.standing[positions.player]),
            positions.dealer,
            *(part * playing for part in (positions.cards, clues) if part is not None),
            playing.view(np.uint8),
        ]
        keys = np.ravel_multi_index(parts, [int(part.max()) + 1 for part in parts])[live]
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        rows[live] = first_row + which
        return positions.only(live.nonzero()[0][first]), rows

    def play(self, decks: Decks) -> Ints:
        """Each round's place in `scorer.scores`, or UNSURE."""
        return self._play_on(np.full(decks.count, self._start * WIDTH, np.int32), decks, depth=0) // WIDTH

    def _play_on(self, rows: Ints, decks: Decks, depth: int) -> Ints:
        while count := int(np.count_nonzero(live := rows >= ENDS * WIDTH)):
            if few(count, len(rows)):
                some = live.nonzero()[0]
                rows[some] = self._play_on(rows.take(some), decks.only(some), depth)
                break
            rows += decks.ranks(depth)
            rows = self._next.take(rows, mode="clip")
            depth += 1
        return rows
