"""One game of a class, added up round by round as they come in."""

import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from twentyone.classroom.lesson import ClassGame
from twentyone.engine import View, advise, cost_of, payoff_range
from twentyone.helpers.jobs import Job
from twentyone.roundlog.deals import edge_of_deals
from twentyone.roundlog.rows import choices_in

PASSED = 0.75  # a deal is shown once this share of the class is past it, so that it tells few of them what to do
MOST_POINTS = 60  # of the running edge


@dataclass
class Subtotal:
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


class Standings:
    """Scores are added at once. Choices take longer, so `judged` says when the splits and mistakes may be read.

    Unless the rules are `solved`, no choice is a mistake.
    """

    def __init__(self, game: ClassGame, solved: bool) -> None:
        self.game, self.solved = game, solved
        self.last = 0  # the id of the last round that was added
        self.outcomes = Counter[str]()
        self.everyone = Subtotal()
        self.pupils = defaultdict[int, Subtotal](Subtotal)
        self.deals = defaultdict[tuple[int, int], Subtotal](Subtotal)  # by round and, with their own deals, by pupil
        self.judging: Job | None = None
        self._shared = game.deals == "same"
        self._unjudged = deque[Any]()
        self._splits: dict[object, Split] = {}
        self._choices: dict[tuple[str, int], list[tuple[View, bool, float]]] = {}

    def add(self, row: Any) -> None:
        self.last = row["id"]
        self.outcomes[row["outcome"]] += 1
        deal = self.deals[row["round"], 0 if self._shared else row["pupil"]]
        for subtotal in self.everyone, self.pupils[row["pupil"]], deal:
            subtotal.rounds += 1
            subtotal.points += row["payoff"]
            subtotal.coached |= bool(row["coach"])
        self._unjudged.append(row)

    def judged(self, seconds: float) -> bool:
        """Whether every choice is judged within so many seconds. If not, the work goes on in the background."""
        if self._unjudged and not (self.judging and self.judging.unfinished):
            self.judging = Job(self._judge_a_round).start()
        if self.judging is None:
            return True
        self.judging.wait(seconds=seconds)
        if self.judging.failure:
            raise self.judging.failure
        return not (self._unjudged or self.judging.unfinished)

    def running_edge(self) -> list[Point]:
        """Rounds on one deal rise and fall together, so the interval counts deals, as that of `review` does."""
        rounds, points, sizes = np.array([(key[0], deal.points, deal.rounds) for key, deal in self.deals.items()]).T
        line = []
        for number in np.unique(np.linspace(1, rounds.max(), MOST_POINTS).round()):
            so_far = rounds <= number
            edge = edge_of_deals(points[so_far], sizes[so_far], payoff_range(self.game.rules))
            line.append(Point(int(number), *edge))
        return line

    def splits(self, pupils: int, paused: bool) -> list[Split]:
        """The choices on which a class of so many `pupils` disagreed, with the largest minority first."""

        def may_show(split: Split) -> bool:
            return paused or not split.round or self.deals[split.round, 0].rounds >= PASSED * pupils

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

    def _judge_a_round(self) -> bool:
        row = self._unjudged.popleft()
        for view, hit, cost in self._choices_in(row):
            self.everyone.mistakes -= cost
            self.pupils[row["pupil"]].mistakes -= cost
            key = (row["round"], view) if self._shared else (view.total, view.soft, view.dealer_cards)
            if key not in self._splits:
                self._splits[key] = Split(row["round"] if self._shared else None)
            self._splits[key].views[view] += 1
            self._splits[key].scores[hit].append(row["payoff"])
        return bool(self._unjudged)

    def _choices_in(self, row: Any) -> list[tuple[View, bool, float]]:
        """Each choice of a round, with what it cost. Most rounds of a shared deal are played alike."""
        key = row["deck"], row["hits"]
        if key not in self._choices:
            time.sleep(0)  # lets the threads that draw pages go first
            made = choices_in(self.game.rules, *key)
            self._choices[key] = [(view, hit, cost_of(view, hit) if self.solved else 0.0) for view, hit in made]
        return self._choices[key]
