"""One game of a class, added up round by round as they come in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from twentyone.classroom.games import ClassGame
from twentyone.engine import View, advise, cost_of, payoff_range, spec_of
from twentyone.roundlog.deals import edge_of_deals
from twentyone.roundlog.rows import replay

PASSED = 0.75  # a deal is shown once this share of the players is past it, so that it tells few of them what to do
MOST_POINTS = 60  # of the running edge


@dataclass
class Score:
    """The sums for one pupil, or one deal."""

    rounds: int = 0
    points: float = 0
    mistakes: float = 0  # never above 0
    coached: bool = False


@dataclass
class Split:
    """One choice that several pupils faced. For a hit (True) and a stand: the score of each who chose it."""

    round: int | None  # None where each has their own deals, and only the totals and the dealer's cards are alike
    views: Counter[View] = field(default_factory=Counter)
    scores: dict[bool, list[float]] = field(default_factory=lambda: {True: [], False: []})

    @property
    def view(self) -> View:
        return next(iter(self.views))

    @property
    def minority(self) -> int:
        return min(map(len, self.scores.values()))

    def worth(self) -> dict[bool, float]:
        """The exact edge of each move, averaged over those who faced the choice."""
        advice, weights = [advise(view) for view in self.views], list(self.views.values())
        hit, stand = [each.hit.edge for each in advice], [each.stand.edge for each in advice]
        return {True: fmean(hit, weights), False: fmean(stand, weights)}


class Point(NamedTuple):
    """The class's edge up to a round, and its 95% interval."""

    round: int
    edge: float
    low: float
    high: float


class Tally:
    """Choices are only judged if the rules are `solved`."""

    def __init__(self, game: ClassGame, solved: bool) -> None:
        self.game, self.solved = game, solved
        self.last = 0  # the id of the last round that was added
        self.outcomes = Counter[str]()
        self.everyone = Score()
        self.pupils = defaultdict[int, Score](Score)
        self.deals = defaultdict[tuple[int, int], Score](Score)  # by round and, if each has their own, by pupil
        self._splits: dict[object, Split] = {}
        self._choices: dict[tuple[str, int], list[tuple[View, bool, float]]] = {}

    def add(self, row: Any) -> None:
        shared, choices = self.game.deals == "same", self._choices_in(row)
        self.last = row["id"]
        self.outcomes[row["outcome"]] += 1
        for score in self.everyone, self.pupils[row["pupil"]], self.deals[row["round"], 0 if shared else row["pupil"]]:
            score.rounds += 1
            score.points += row["payoff"]
            score.mistakes -= sum(cost for *_, cost in choices)
            score.coached |= bool(row["coach"])
        for view, hit, _ in choices:
            key = (row["round"], view) if shared else (view.total, view.soft, view.dealer_cards)
            split = self._splits.setdefault(key, Split(row["round"] if shared else None))
            split.views[view] += 1
            split.scores[hit].append(row["payoff"])

    def running_edge(self) -> list[Point]:
        """Rounds on one deal rise and fall together, so the interval counts deals, as that of `review` does."""
        rounds, points, sizes = np.array([(key[0], deal.points, deal.rounds) for key, deal in self.deals.items()]).T
        line = []
        for number in np.unique(np.linspace(1, rounds.max(), MOST_POINTS).round()):
            so_far = rounds <= number
            edge = edge_of_deals(points[so_far], sizes[so_far], payoff_range(self.game.rules))
            line.append(Point(int(number), *edge))
        return line

    def splits(self, paused: bool) -> list[Split]:
        """The choices on which the class disagreed, with the largest minority first."""

        def may_show(split: Split) -> bool:
            return paused or not split.round or self.deals[split.round, 0].rounds >= PASSED * len(self.pupils)

        found = [split for split in self._splits.values() if split.minority and may_show(split)]
        return sorted(found, key=lambda split: -split.minority)

    def means(self) -> dict[int, dict[str, float]]:
        """Each pupil's mean "points" and "mistakes". Those with under half the usual number of rounds are left out."""
        enough = median(score.rounds for score in self.pupils.values()) / 2
        return {
            pupil: {
                "points": round(score.points / score.rounds, 9),
                "mistakes": round(score.mistakes / score.rounds, 9),
            }
            for pupil, score in self.pupils.items()
            if score.rounds >= enough
        }

    def leaders(self, measure: str) -> tuple[list[int], float]:
        """All who share the highest of one of those means, and that mean."""
        means = {pupil: each[measure] for pupil, each in self.means().items()}
        top = max(means.values())
        return sorted(pupil for pupil, mean in means.items() if mean == top), top

    def _choices_in(self, row: Any) -> list[tuple[View, bool, float]]:
        """Each choice of a round, with what it cost. Most rounds of a shared deal are played alike."""
        key = row["deck"], row["hits"]
        if key not in self._choices:
            made: list[tuple[View, bool]] = []
            replay({**row, "rules": spec_of(self.game.rules)}, lambda view, hit: made.append((view, hit)))
            self._choices[key] = [(view, hit, cost_of(view, hit) if self.solved else 0.0) for view, hit in made]
        return self._choices[key]
