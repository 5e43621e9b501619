"""One round, card by card. `Game` plays by it, and so does a strategy that must be asked in order."""

from collections.abc import Callable
from dataclasses import replace

from twentyone.engine.playing.asking import Strategy, ask
from twentyone.engine.playing.tables import Tables
from twentyone.engine.playing.view import AnyView, View
from twentyone.engine.rules.cards import rank_of, ranks_in_order
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, dealt_to, face_up, turns


class Round:
    """It goes on by itself until the player has a move to make, or it is over.

    Given the number of cards dealt so far, `card` gives the next one, and `coin` a number that settles a side's chance.
    """

    def __init__(
        self, tables: Tables, card: Callable[[int], str], coin: Callable[[Side, int], float], dealer: Strategy | None
    ) -> None:
        self.tables, self.rules, self.dealer, self._card, self._coin = tables, tables.rules, dealer, card, coin
        self.dealt: tuple[str, ...] = ()
        self.cards: list[tuple[str, ...]] = [(), ()]
        self.hands = [Hand(), Hand()]
        self.turns = turns(self.rules)  # those that are not yet over
        self._face_up = face_up(self.rules, PLAYER), face_up(self.rules, DEALER)
        self._go_on()

    def shown(self, side: Side) -> tuple[str, ...]:
        return self.cards[side][self._face_up[side]]

    def view(self, side: Side) -> AnyView:
        cards, theirs = self.cards[side], self.cards[side.other]
        held = cards if cards[self._face_up[side]] else ranks_in_order(cards)  # so that more views are alike
        seen = ranks_in_order(theirs[self._face_up[side.other]])
        view = self.tables.view(side, self.hands[side], held, seen, len(theirs))
        if self.dealer is not None and isinstance(view, View):
            view = replace(view, _dealer=self.dealer)
        return view if self.turns else replace(view, can_hit=False, can_stand=False)

    def move(self, hit: bool) -> None:
        """Make the player's move. If the dealer's strategy then fails, it is taken back."""
        before = self.dealt, self.cards[:], self.hands[:], self.turns
        try:
            self._move(hit)
            self._go_on()
        except BaseException:
            self.dealt, self.cards, self.hands, self.turns = before
            raise

    def play(self, strategy: Strategy) -> None:
        """Make all the player's moves that are left."""
        while self.turns:
            self.move(self._hits(PLAYER, strategy))

    def _hits(self, side: Side, strategy: Strategy | None) -> bool:
        if strategy is None:
            return self.tables.below_stop(self.hands[side])
        chance = 1 if self.tables.must_hit(self.hands[side], side) else ask(strategy, self.view(side))
        return chance == 1 or (chance > 0 and self._coin(side, len(self.dealt)) < chance)

    def _go_on(self) -> None:
        while self.turns:
            if (side := dealt_to(self.rules, len(self.dealt))) is not None:
                self._deal(side)
            elif not self.tables.can_hit(self.hands[side := self.turns[0]], side):
                self._move(hit=False)
            elif side == DEALER:
                self._move(self._hits(side, self.dealer))
            else:
                return

    def _move(self, hit: bool) -> None:
        if hit:
            self._deal(self.turns[0])
        else:
            self.turns = self.turns[1:]

    def _deal(self, side: Side) -> None:
        card = self._card(len(self.dealt))
        self.dealt += (card,)
        self.cards[side] += (card,)
        self.hands[side] = self.tables.add(self.hands[side], rank_of(card), side)
