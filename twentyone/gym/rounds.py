"""Rounds that are played out ahead of time, so that a step of the environment is only a look-up.

Once a deck is shuffled, all that is left open is how many cards the player takes. So the simulator plays each round
with no hit, with one, with two and so on, and each of those is one *moment*. A hit moves on to the next moment.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from twentyone.engine import (
    BLOCK,
    Choices,
    Decks,
    Game,
    HandTable,
    Positions,
    Rules,
    Standing,
    hand_table,
    play_out,
    verdict,
)
from twentyone.gym.observing import observer_of
from twentyone.helpers.arrays import Bools, Floats, Ints

FIRST_BATCH = 64  # rounds; later batches double, up to a whole block
STAND, HIT = 0, 1


@dataclass
class _HitUpTo:
    """The `Policy` that takes cards until it holds so many."""

    table: HandTable
    size: int
    reads_cards = tosses_coins = False
    reads_dealer = True

    def add_card(self, cards: Ints, ranks: Ints) -> Ints:
        return cards

    def chances(self, choices: Choices) -> Bools:
        return self.table.size.take(choices.hands) < self.size


@lru_cache(maxsize=8)
def _payoffs(rules: Rules, ours: tuple[Standing, ...], theirs: tuple[Standing, ...]) -> Floats:
    return np.array([[verdict(rules, player, dealer).payoff for dealer in theirs] for player in ours])


def _play_ahead(rules: Rules, decks: Decks) -> tuple[Ints, Ints, Floats]:
    """How many moments each round has; and each moment's entries, and its score if the player stops there.

    A moment's entries are its action mask and then its observation.
    """
    ours, theirs, observer = hand_table(rules, dealer=False), hand_table(rules, dealer=True), observer_of(rules)
    rounds = np.arange(decks.count)
    plays: list[tuple[Ints, Ints, Ints, Ints]] = []
    while len(rounds):
        ended = play_out(Positions(rules, _HitUpTo(ours, rules.opening_cards + len(plays)), decks.count), decks)
        assert ended.clues is not None
        plays.append((rounds, ended.player, ended.dealer, ended.clues))
        going_on = ours.draws.take(ended.player).nonzero()[0]
        rounds, decks = rounds.take(going_on), decks.only(going_on)

    rounds, *columns = map(np.concatenate, zip(*plays, strict=True))
    order = rounds.argsort(kind="stable")
    player, dealer, clues = (column.take(order) for column in columns)
    of_state = np.zeros((player.max() + 1, 2 + len(observer.sizes) - observer.of_clue.shape[1]), np.int16)
    for state in np.bincount(player).nonzero()[0]:
        of_state[state] = ~ours.must_draw[state], ours.draws[state], *observer.of_hand(ours.states[state])
    entries = np.hstack([of_state.take(player, axis=0), observer.of_clue.astype(np.int16).take(clues, axis=0)])
    payoffs = _payoffs(rules, tuple(ours.standings), tuple(theirs.standings))
    scores = payoffs.take(ours.standing.take(player) * payoffs.shape[1] + theirs.standing.take(dealer))
    return np.bincount(rounds), entries, scores


class Seats:
    """Some players, each in a round of their own. The rounds of the seed are handed out in order."""

    def __init__(self, rules: Rules, seed: int, count: int) -> None:
        self._rules, self._seed = rules, seed
        self._entries = np.empty((0, 2 + len(observer_of(rules).sizes)), np.int16)
        self._scores = np.empty(0)
        self._starts: Ints = np.empty(0, np.intp)  # the first moment of each round that is kept
        self._forgotten = self._dealt = 0  # rounds
        self._moment: Ints = np.zeros(count, np.intp)
        self.over: Bools = np.ones(count, bool)

    def deal(self, who: Bools) -> None:
        """Give some players a new round."""
        seats = who.nonzero()[0]
        while self._forgotten + len(self._starts) < self._dealt + len(seats):
            self._prepare(len(seats))
        self._moment[seats] = self._starts[self._dealt - self._forgotten :][: len(seats)]
        self._dealt += len(seats)
        self.over = self.over & ~who

    def _prepare(self, wanted: int) -> None:
        """Forget the rounds that everyone has left, and play some more ahead."""
        ready = self._forgotten + len(self._starts)
        stop = min(max(2 * ready, ready + wanted, FIRST_BATCH), (ready // BLOCK + 1) * BLOCK)
        lengths, entries, scores = _play_ahead(self._rules, Decks(self._rules, self._seed, range(ready, stop)))
        starts = np.concatenate([self._starts, len(self._scores) + lengths.cumsum() - lengths])
        left = int(starts.searchsorted(self._moment.min(), side="right")) - 1
        cut = starts[left]
        self._entries = np.concatenate([self._entries[cut:], entries])
        self._scores = np.concatenate([self._scores[cut:], scores])
        self._starts, self._moment, self._forgotten = starts[left:] - cut, self._moment - cut, self._forgotten + left

    def move(self, wants_card: Bools) -> Floats:
        """Make each player's move, or the other one if it is forbidden, and return the scores of rounds that end."""
        free = self._entries.take(self._moment, axis=0)
        hits = ~self.over & (free[:, HIT] > 0) & (wants_card | (free[:, STAND] == 0))
        self._moment = self._moment + hits
        ends = ~self.over & ~(hits & (self._entries[self._moment, HIT] > 0))
        self.over = self.over | ends
        return np.where(ends, self._scores.take(self._moment), 0.0)

    def look(self) -> tuple[Ints, Ints]:
        """Each player's observation and action mask."""
        entries = self._entries.take(self._moment, axis=0)
        return entries[:, 2:].astype(np.int64), entries[:, :2].astype(np.int8)

    def game(self, seat: int) -> Game:
        """One player's round as it stands."""
        place = int(self._starts.searchsorted(self._moment[seat], side="right")) - 1
        game = Game(self._rules, rng=self._seed, round=self._forgotten + place + 1)
        for _ in range(self._moment[seat] - self._starts[place]):
            game.hit()
        if self.over[seat] and not game.over:
            game.stand()
        return game
