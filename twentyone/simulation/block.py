"""One block of rounds, played side by side: every array has an entry for each round.

The order of play is `Game`'s, but each step is a look-up in a table, for all the rounds at once. A round whose turn is
over is dealt "no card" until so few are left that it pays to go on with those alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from twentyone.cards import RANKS
from twentyone.dealing import Bytes, Decks
from twentyone.policies import Choices, Policy
from twentyone.rules import Rules
from twentyone.tables import Bools, HandTable, Ints, hand_table, sights_of
from twentyone.views import View, view_of

THIN_OUT_BELOW = 0.4  # the share of rounds still drawing


@dataclass
class Turn:
    """One side's turn in some of the block's rounds."""

    rounds: Ints | slice
    hands: Ints
    first: Ints | int  # the depth of the first card that it draws
    cards: Ints | None = None
    sights: Ints | None = None

    def only(self, some: Ints) -> "Turn":
        parts = {name: value.take(some) for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        return replace(self, **{"rounds": some} | parts)


class Block:
    """Plays the rounds. `player` and `dealer` are then the finished hands, as states of the two tables."""

    def __init__(self, rules: Rules, policy: Policy, decks: Decks) -> None:
        self.rules, self.decks, self._policy = rules, decks, policy
        self.player_table, self.dealer_table = hand_table(rules, dealer=False), hand_table(rules, dealer=True)
        self.player: Ints = np.zeros(decks.count, np.int32)
        self.dealer = self.player

        opening = 2 * rules.opening_cards
        self._opening = decks.ranks(opening)
        for ours, theirs in zip(self._opening[::2], self._opening[1::2], strict=True):
            self.player = self.player_table.step(self.player, ours)
            self.dealer = self.dealer_table.step(self.dealer, theirs)

        if rules.order == "dealer_first":
            self._dealer_draws(first=opening)
            self._player_draws(first=self.dealer_table.size.take(self.dealer) + rules.opening_cards)
        elif rules.order == "player_first":
            self._player_draws(first=opening)
            self._dealer_draws(first=self.player_table.size.take(self.player) + rules.opening_cards)
        else:
            self._player_draws(first=opening, gap=2)
            hits = self.player_table.size.take(self.player) - rules.opening_cards
            turn = Turn(slice(None), self.dealer, opening + 1)
            self.dealer = self._draw(self.dealer_table, turn, lambda turn, drawn, _: hits[turn.rounds] > drawn, gap=2)

    def _dealer_draws(self, first: Ints | int) -> None:
        table, turn = self.dealer_table, Turn(slice(None), self.dealer, first)
        self.dealer = self._draw(table, turn, lambda turn, *_: table.draws.take(turn.hands, mode="clip"))

    def _player_draws(self, first: Ints | int, gap: int = 1) -> None:
        policy, turn = self._policy, Turn(slice(None), self.player, first)
        if policy.reads_cards:
            turn.cards = np.zeros_like(self.player)
            for ranks in self._opening[::2]:
                turn.cards = policy.add_card(turn.cards, ranks)
        if policy.reads_dealer:
            shown = self._opening[1::2][: self.rules.dealer_shows]
            turn.sights = sights_of(self.rules).numbers(shown, self.dealer_table.size.take(self.dealer))

        def hits(turn: Turn, drawn: int, live: Bools) -> Bools:
            chances = policy.chances(
                Choices(turn.hands, turn.cards, turn.sights, live, partial(self._views, turn, drawn, gap))
            )
            return chances > (self.decks.coins(drawn)[turn.rounds] if policy.tosses_coins else False)

        self.player = self._draw(self.player_table, turn, hits, gap)

    def _draw(
        self, table: HandTable, turn: Turn, wants: Callable[[Turn, int, Bools], Bools], gap: int = 1, drawn: int = 0
    ) -> Ints:
        """Deal every `gap`-th card to each hand for as long as it `wants` one, and return the finished hands."""
        live = np.ones(len(turn.hands), bool)
        ranks_at = self._reader(turn)
        while True:
            live &= wants(turn, drawn, live)
            if (count := np.count_nonzero(live)) == 0:
                return turn.hands
            if count < THIN_OUT_BELOW * len(live) and len(live) > 200:
                some = live.nonzero()[0]
                rest = turn.only(some)
                self._deal(table, rest, self._reader(rest)(drawn * gap))
                turn.hands[some] = self._draw(table, rest, wants, gap, drawn + 1)
                return turn.hands
            self._deal(table, turn, ranks_at(drawn * gap) * live.view(np.uint8))
            drawn += 1

    def _deal(self, table: HandTable, turn: Turn, ranks: Bytes) -> None:
        turn.hands = table.step(turn.hands, ranks)
        if turn.cards is not None:
            turn.cards = self._policy.add_card(turn.cards, ranks)

    def _reader(self, turn: Turn) -> Callable[[int], Bytes]:
        """A function that gives each round's card so many places below the turn's first."""
        first, decks = turn.first, self.decks
        if isinstance(first, int):
            return lambda below: decks.ranks(first + below + 1)[-1][turn.rounds]
        deepest = int(first.max())
        places = first * np.intp(decks.count) + np.arange(decks.count)[turn.rounds]
        return lambda below: decks.ranks(deepest + below + 1)[below:].take(places, mode="clip")

    def _views(self, turn: Turn, drawn: int, gap: int, some: Ints) -> list[View]:
        """What the player sees in some rounds of a turn, after `drawn` hits."""
        if not len(some):
            return []
        rules, turn = self.rules, turn.only(some)
        ranks_at = self._reader(turn)
        opening = self._opening[:, turn.rounds]
        held = np.vstack([opening[::2], *(ranks_at(hit * gap) for hit in range(drawn))])
        counts = self.dealer_table.size[self.dealer[turn.rounds]] + (drawn if rules.order == "lockstep" else 0)
        names = np.array(["", *RANKS], object)
        return [
            view_of(rules, self.player_table.states[hand], cards, shown, count)
            for hand, cards, shown, count in zip(
                turn.hands.tolist(),
                names[held.T].tolist(),
                names[opening[1::2][: rules.dealer_shows].T].tolist(),
                counts.tolist(),
                strict=True,
            )
        ]
