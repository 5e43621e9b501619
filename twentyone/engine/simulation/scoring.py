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
        self._places = np.empty((0, 0), np.intp)  # for each pair of standings, or -1 until that pair comes up

    def __call__(self, rounds: Positions) -> Ints:
        """Each round's place in `scores`."""
        ours, theirs = (table.standings[:] for table in self._tables)
        rows, columns = self._places.shape
        if (rows, columns) != (len(ours), len(theirs)):
            self._places = np.pad(self._places, [(0, len(ours) - rows), (0, len(theirs) - columns)], constant_values=-1)
        cells = rounds.player_table.standing.take(rounds.player, mode="clip") * len(theirs)
        cells += rounds.dealer_table.standing.take(rounds.dealer, mode="clip")
        places = self._places.take(cells, mode="clip")
        if places.min(initial=0) < 0:
            for cell in np.unique(cells[places < 0]).tolist():
                row, column = divmod(cell, len(theirs))
                if (new := score(rounds.rules, ours[row], theirs[column])) not in self.scores:
                    self.scores.append(new)
                self._places[row, column] = self.scores.index(new)
            places = self._places.take(cells, mode="clip")
        return places
