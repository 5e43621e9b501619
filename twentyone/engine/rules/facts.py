"""The facts of a finished round that one can ask about. The solver and logs both take them from here."""

from collections.abc import Callable
from typing import NamedTuple

from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import Hand, is_bust
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, face_up

OF_THE_VERDICT = ("outcome", "payoff")


class HandFact(NamedTuple):
    """Something about the hand that some of one side's cards make."""

    side: Side
    part: str  # of its cards: "all", "opening" or "face_up"
    of: Callable[[Fields, Hand], float]

    def cards(self, rules: Fields) -> slice:
        parts = {"all": slice(None), "opening": slice(rules.opening_cards), "face_up": face_up(rules, self.side)}
        return parts[self.part]


OF_A_HAND = {
    "player_total": HandFact(PLAYER, "all", lambda rules, hand: hand.total),
    "dealer_total": HandFact(DEALER, "all", lambda rules, hand: hand.total),
    "player_bust": HandFact(PLAYER, "all", is_bust),
    "dealer_bust": HandFact(DEALER, "all", is_bust),
    "player_count": HandFact(PLAYER, "all", lambda rules, hand: hand.size),
    "dealer_count": HandFact(DEALER, "all", lambda rules, hand: hand.size),
    "opening_total": HandFact(PLAYER, "opening", lambda rules, hand: hand.total),
    "dealer_up": HandFact(DEALER, "face_up", lambda rules, hand: hand.total),
}
FACTS = (*OF_THE_VERDICT, *OF_A_HAND)
