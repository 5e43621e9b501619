"""Many rounds side by side: every array has an entry for each round, and each step deals one card to them all.

The order of play is `Game`'s. A side that does not take the card is dealt rank 0, "no card".
"""

from collections.abc import Callable
from copy import copy
from functools import partial

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.rules import Rules
from twentyone.engine.rules.arrays import WIDTH, Bools, Floats, Ints, dealer_clues, hand_table
from twentyone.engine.strategies.policies import Choices, Policy
from twentyone.engine.strategies.view import View


class Positions:
    """Where some rounds stand after `depth` cards."""

    def __init__(self, rules: Rules, policy: Policy, count: int) -> None:
        self.rules, self.policy, self.depth = rules, policy, 0
        self.player_table, self.dealer_table = hand_table(rules, dealer=False), hand_table(rules, dealer=True)
        self.player: Ints = np.zeros(count, np.int32)  # the hands, as states of the two tables
        self.dealer: Ints = self.player
        self.cards: Ints | None = self.player if policy.reads_cards else None
        self.clues: Ints | None = self.player if policy.reads_dealer else None
        self.playing: Bools = np.ones(count, bool)  # the player's turn is not yet over
        self.to_player = self.to_dealer = self.playing  # who takes the next card

    def only(self, some: Ints) -> "Positions":
        fewer = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(fewer, name, value.take(some, mode="clip"))
        return fewer

    def decide(self, views: Callable[["Positions", Ints], list[View]], coins: Callable[[int], Floats]) -> Bools:
        """Settle who takes the next card, and return the rounds in which someone does."""
        hits = partial(self._hits, views, coins)
        nobody, players_card = np.zeros_like(self.playing), self.depth % 2 == 0
        if self.depth < 2 * self.rules.opening_cards:
            self.to_player, self.to_dealer = (self.playing, nobody) if players_card else (nobody, self.playing)
        elif self.rules.order == "dealer_first":
            self.to_dealer = self._dealer_draws(self.to_dealer)
            self.to_player = hits(self.playing & ~self.to_dealer)
            self.playing = self.to_player | self.to_dealer
        elif self.rules.order == "player_first":
            self.to_player = self.playing = hits(self.playing)
            self.to_dealer = self._dealer_draws(~self.playing)
        elif players_card:
            self.to_player = self.playing = hits(self.playing)
            self.to_dealer = nobody
        else:
            self.to_player, self.to_dealer = nobody, self.playing
        return self.to_player | self.to_dealer

    def deal(self, ranks: NDArray[np.uint8]) -> None:
        """Give each round's next card to whoever takes it."""
        if self.to_player.any():
            ours = ranks * self.to_player.view(np.uint8)
            self.player = self.player_table.step(self.player, ours)
            if self.cards is not None:
                self.cards = self.policy.add_card(self.cards, ours)
        if self.to_dealer.any():
            self.dealer = self.dealer_table.step(self.dealer, ranks * self.to_dealer.view(np.uint8))
            if self.clues is not None:
                self.clues = self._see(self.clues, ranks)
        self.depth += 1

    def _see(self, clues: Ints, ranks: NDArray[np.uint8]) -> Ints:
        """The clues once the dealer has taken a card."""
        nth, rules = self.depth // 2 + 1, self.rules
        if nth <= rules.dealer_shows:
            digits = clues * WIDTH + ranks
            return dealer_clues(rules).by_digits.take(digits) if nth == rules.dealer_shows else digits
        return clues + self.to_dealer if nth > rules.opening_cards and rules.order == "dealer_first" else clues

    def _dealer_draws(self, turn: Bools) -> Bools:
        return turn & self.dealer_table.draws.take(self.dealer, mode="clip") if turn.any() else turn

    def _hits(
        self, views: Callable[["Positions", Ints], list[View]], coins: Callable[[int], Floats], turn: Bools
    ) -> Bools:
        if not turn.any():
            return turn
        chances = self.policy.chances(Choices(self.player, self.cards, self.clues, turn, partial(views, self)))
        return turn & (chances > (coins(self.depth) if self.policy.tosses_coins else False))
