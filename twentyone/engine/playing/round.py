"""One round, card by card. `Game` plays by it, and so does a strategy that must be asked in order."""

from collections.abc import Callable

from twentyone.engine.playing.asking import Strategy, ask
from twentyone.engine.playing.tables import Tables
from twentyone.engine.playing.view import View, view_of
from twentyone.engine.rules.cards import rank_of
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, dealt_to, face_up, turns


class Round:
    """It goes on by itself until the player has a move to make, or it is over.

    Given the number of cards dealt so far, `card` gives the next one, and `coin` a number that settles a chance.
    """

    def __init__(self, tables: Tables, card: Callable[[int], str], coin: Callable[[int], float]) -> None:
        self.tables, self.rules, self._card, self._coin = tables, tables.rules, card, coin
        self.dealt: list[str] = []
        self.cards: tuple[list[str], list[str]] = [], []
        self.hands = [Hand(), Hand()]
        self.turns = turns(self.rules)  # those that are not yet over
        self._go_on()

    def shown(self, side: Side) -> list[str]:
        return self.cards[side][face_up(self.rules, side)]

    def view(self) -> View:
        seen = self.shown(DEALER), len(self.cards[DEALER])
        return view_of(self.rules, self.hands[PLAYER], self.cards[PLAYER], *seen, over=not self.turns)

    def move(self, hit: bool) -> None:
        """Make the player's move."""
        self._move(hit)
        self._go_on()

    def play(self, strategy: Strategy) -> None:
        """Make all the player's moves that are left."""
        while self.turns:
            chance = 1 if self.tables.must_hit(self.hands[PLAYER], PLAYER) else ask(strategy, self.view())
            self.move(chance == 1 or (chance > 0 and self._coin(len(self.dealt)) < chance))

    def _go_on(self) -> None:
        while self.turns:
            side, unasked = self.turns[0], dealt_to(self.rules, len(self.dealt))
            if unasked is not None:
                self._deal(unasked)
            elif not self.tables.can_hit(self.hands[side], side):
                self._move(hit=False)
            elif side == DEALER:
                self._move(hit=self.tables.below_stop(self.hands[side]))
            else:
                return

    def _move(self, hit: bool) -> None:
        if hit:
            self._deal(self.turns[0])
        else:
            self.turns = self.turns[1:]

    def _deal(self, side: Side) -> None:
        card = self._card(len(self.dealt))
        self.dealt.append(card)
        self.cards[side].append(card)
        self.hands[side] = self.tables.add(self.hands[side], rank_of(card), side)
