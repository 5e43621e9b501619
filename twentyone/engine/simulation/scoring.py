"""The score of each of many finished rounds."""

from collections.abc import Iterable

import numpy as np

from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import Ints, hand_table
from twentyone.engine.rules.judging import Score, score
from twentyone.engine.simulation.positions import Positions


class Scorer:
    """`scores` lists the different ways in which rounds have ended so far, under one set of rules."""

    def __init__(self, rules: Rules, scores: Iterable[Score] = ()) -> None:
        self.scores = list(scores)
        self._tables = hand_table(rules, dealer=False), hand_table(rules, dealer=True)
        self._places = np.empty((0, 0), np.intp)

    def __call__(self, rounds: Positions) -> Ints:
        """Each round's place in `scores`."""
        ours, theirs = (table.standings[:] for table in self._tables)
        if self._places.shape != (len(ours), len(theirs)):
            table = [[score(rounds.rules, player, dealer) for dealer in theirs] for player in ours]
            self.scores += sorted({each for row in table for each in row} - set(self.scores))
            places = {each: place for place, each in enumerate(self.scores)}
            self._places = np.array([[places[each] for each in row] for row in table])
        cells = rounds.player_table.standing.take(rounds.player, mode="clip") * len(theirs)
        cells += rounds.dealer_table.standing.take(rounds.dealer, mode="clip")
        return self._places.take(cells, mode="clip")
