"""Rounds that are played out ahead of time, so that a step of the environment is only a look-up.

Once a deck is shuffled, all that is left open is how many cards the player takes. So the simulator plays each round
with no hit, with one, with two and so on, and each of those is one *moment*. A hit moves on to the next moment.
"""

import numpy as np

from twentyone.engine import BLOCK, DEALER, PLAYER, ByHand, Decks, Game, Rules, play, stopping_rule, tables_of
from twentyone.gym.observing import observer_of
from twentyone.helpers.arrays import Bools, Floats, Ints

FIRST_BATCH = 64  # rounds; later batches double, up to a whole block
STAND, HIT = 0, 1


def _play_ahead(rules: Rules, decks: Decks) -> tuple[Ints, Ints, Floats]:
    """Each round's first moment; and each moment's entries, and its score if the player stops there.

    A moment's entries are its action mask and then its observation.
    """
    tables, observer = tables_of(rules), observer_of(rules)
    ours, rounds = tables.hands[PLAYER], np.arange(decks.count)
    plays: list[tuple[Ints, ...]] = []
    while len(rounds):
        policy = ByHand(ours, lambda states: ours.size[states] < rules.opening_cards + len(plays))
        policy.observations = tables.observations
        ended = play(tables, [policy, stopping_rule(tables.hands[DEALER])], decks)
        plays.append((rounds, *ended.hands, ended.seen[PLAYER]))
        going_on = ours.can_hit.take(ended.hands[PLAYER]).nonzero()[0]
        rounds, decks = rounds.take(going_on), decks.only(going_on)

    lengths = np.bincount(np.concatenate([play[0] for play in plays]))
    starts = lengths.cumsum() - lengths
    player, dealer, observations = columns = np.empty((3, lengths.sum()), np.intp)
    for hits, (played, *ended_with) in enumerate(plays):
        moments = starts.take(played) + hits
        for column, values in zip(columns, ended_with, strict=True):
            column[moments] = values
    of_state = np.zeros((player.max() + 1, 2 + len(observer.sizes) - observer.of_obs.shape[1]), np.int16)
    for state in np.bincount(player).nonzero()[0].tolist():
        of_state[state] = ~ours.must_hit[state], ours.can_hit[state], *observer.of_hand(ours.hand(state))
    of_obs = np.pad(observer.of_obs.astype(np.int16), [(0, 0), (of_state.shape[1], 0)])
    of_state = np.pad(of_state, [(0, 0), (0, observer.of_obs.shape[1])])
    entries = of_state.take(player, axis=0) + of_obs.take(observations, axis=0)  # faster than joining narrow columns
    places = tables.score(player, dealer)
    return starts, entries, np.take([score.edge for score in tables.scores], places)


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
        firsts, entries, scores = _play_ahead(self._rules, Decks(self._rules, self._seed, range(ready, stop)))
        starts = np.concatenate([self._starts, len(self._scores) + firsts])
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
