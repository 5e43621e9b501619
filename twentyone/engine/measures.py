"""What can be asked about rounds: the facts of a single one, and the six measures of many.

Each fact is defined here once, for the solver, for samples and for logs.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import fsum, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from twentyone.engine.rules.cards import JOKER
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import is_bust
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, face_up
from twentyone.engine.rules.words import game_in_words
from twentyone.texts import names, results

OF_THE_VERDICT = ("outcome", "payoff")
OUTCOMES = ("loss", "tie", "win")  # as the payoff is below, at or above 0


class HandFact(NamedTuple):
    """Something about the hand that some of one side's cards make."""

    side: Side
    part: str  # of its cards: "all", "opening" or "face_up"
    of: Callable[[Fields, Any], Any]  # of a `Hand`; or of a `HandTable`, for all of its hands at once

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


class CardCount(NamedTuple):
    """How many of some ranks one side holds in the end."""

    side: Side
    ranks: tuple[str, ...]


_COUNTED = {"jokers": (JOKER,), "faces": ("J", "Q", "K"), "aces": ("A",)}
OF_CARDS = {f"{side.name.lower()}_{name}": CardCount(side, _COUNTED[name]) for side in SIDES for name in _COUNTED}
FACTS = (*OF_THE_VERDICT, *OF_A_HAND, *OF_CARDS)


def side_in(fact: str) -> Side:
    """Whose hand a fact is about."""
    return (OF_A_HAND[fact] if fact in OF_A_HAND else OF_CARDS[fact]).side


if TYPE_CHECKING:
    import pandas as pd

Shares: TypeAlias = tuple[tuple[float, float], ...]  # each score and its share, lowest score first


def shares_of(weights: Iterable[tuple[float, float]], out_of: float = 1) -> Shares:
    """Add up the weights of each score, and leave out the scores that have none."""
    sums: dict[float, float] = {}
    for score, weight in weights:
        sums[float(score)] = sums.get(score, 0) + weight
    return tuple((score, float(weight / out_of)) for score, weight in sorted(sums.items()) if weight > 0)


@dataclass(frozen=True, kw_only=True, repr=False)
class Measures:
    win: float
    tie: float
    loss: float
    edge: float
    player_bust: float
    dealer_bust: float
    rules: Rules
    strategy: str
    dealer_name: str | None  # of the dealer's strategy, unless it is the fixed one
    _shares: Shares

    def _in_words(self) -> dict[str, str]:
        strategy = names.strategy(self.strategy)
        if self.dealer_name:
            strategy = results.AGAINST(player=strategy, dealer=names.strategy(self.dealer_name))
        return {"rules": game_in_words(self.rules), "strategy": strategy}

    @property
    def payoffs(self) -> "pd.Series[float]":
        """Each score that comes up, and its share of the rounds."""
        import pandas as pd

        return pd.Series(dict(self._shares), name="chance").rename_axis("payoff")

    @property
    def sd(self) -> float:
        """The standard deviation of one round's score."""
        mean = fsum(score * share for score, share in self._shares)
        return sqrt(fsum((score - mean) ** 2 * share for score, share in self._shares))
