"""The score of each of many finished rounds."""

import numpy as np

from twentyone.rules.judging import Score, score
from twentyone.simulation.positions import Positions
from twentyone.tables import Ints


class Scorer:
    """`scores` lists the different ways in which rounds have ended so far, under one set of rules."""

    def __init__(self) -> None:
        self.scores: list[Score] = []
        self._places = np.empty((0, 0), np.intp)

    def __call__(self, rounds: Positions) -> Ints:
        """Each round's place in `scores`."""
        ours, theirs = rounds.player_table.standings[:], rounds.dealer_table.standings[:]
        if self._places.shape != (len(ours), len(theirs)):
            table = [[score(rounds.rules, player, dealer) for dealer in theirs] for player in ours]
            self.scores += sorted({each for row in table for each in row} - set(self.scores))
            places = {each: place for place, each in enumerate(self.scores)}
            self._places = np.array([[places[each] for each in row] for row in table])
        cells = rounds.player_table.standing.take(rounds.player, mode="clip") * len(theirs)
        cells += rounds.dealer_table.standing.take(rounds.dealer, mode="clip")
        return self._places.take(cells, mode="clip")
