"""A strategy at the table: it plays block after block, and each round is scored."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from twentyone.answers import OwnRandomness
from twentyone.chance import BLOCK
from twentyone.dealing import Decks
from twentyone.exact.best_play import best, solution_of
from twentyone.policies import AskedEveryTime, Policy, ReadsMore, Tabulated
from twentyone.rules import Rules
from twentyone.rules.judging import Score, score
from twentyone.shuffles import Shuffle
from twentyone.simulation.block import Block
from twentyone.strategies import Strategy
from twentyone.tables import Ints


@dataclass(frozen=True)
class Setup:
    """All that decides how each round goes."""

    rules: Rules
    strategy: Strategy
    seed: int
    shuffle: Shuffle | None


def blocks_of(rounds: range, size: int = BLOCK) -> Iterator[range]:
    return (range(start, min(start + size, rounds.stop)) for start in range(rounds.start, rounds.stop, size))


class Player:
    """Plays one setup's rounds. `scores` lists the different ways in which they have ended so far."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        rules, strategy = setup.rules, setup.strategy
        self._policy: Policy = solution_of(rules) if strategy is best else Tabulated(rules, strategy)
        self.scores: list[Score] = []
        self._score_of = np.empty((0, 0), np.intp)

    @property
    def has_own_randomness(self) -> bool:
        return isinstance(self._policy, AskedEveryTime)

    def play(self, rounds: range) -> Block:
        """Play some rounds of one block, counted from 0."""
        setup = self._setup
        decks = Decks(setup.rules, setup.seed, rounds, setup.shuffle)
        if isinstance(self._policy, Tabulated):
            self._policy.trim()
        while True:
            try:
                return Block(setup.rules, self._policy, decks)
            except ReadsMore:
                continue
            except OwnRandomness:
                self._policy = AskedEveryTime(setup.rules, setup.strategy)

    def score(self, block: Block) -> Ints:
        """Each round's place in `scores`."""
        ours, theirs = block.player_table.standings[:], block.dealer_table.standings[:]
        if self._score_of.shape != (len(ours), len(theirs)):
            table = [[score(block.rules, player, dealer) for dealer in theirs] for player in ours]
            self.scores += sorted({each for row in table for each in row} - set(self.scores))
            places = {each: place for place, each in enumerate(self.scores)}
            self._score_of = np.array([[places[each] for each in row] for row in table])
        cells = block.player_table.standing.take(block.player, mode="clip") * len(theirs)
        cells += block.dealer_table.standing.take(block.dealer, mode="clip")
        return self._score_of.take(cells, mode="clip")
