"""Who wins, and what that scores. Start at `_by_totals`: in most games that is all there is to it."""

from enum import StrEnum
from typing import Any, NamedTuple

from twentyone.engine.rules import hands
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.turns import PLAYER, Side
from twentyone.texts import Text, rulebook


class Outcome(StrEnum):
    """How a round ended for the player: `WIN`, `TIE` or `LOSS`. Each equals its own text.

    Examples
    --------
    >>> t21.preset("classic").judge("10 9", "K 8") == t21.Outcome.WIN == "win"
    True
    """

    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


class FinalHand(NamedTuple):
    """All that judging looks at in a finished hand."""

    total: float
    bust: bool
    natural: bool = False  # the target in two cards, such as A + K
    charlie: bool = False  # so many cards without going bust that the player wins, such as five
    special: int | None = None  # a hand that the rules name, such as "two aces": its place in `rules.specials`


class Verdict(NamedTuple):
    outcome: Outcome
    payoff: float
    reason: Text


_GOES_TO = {"player": Outcome.WIN, "tie": Outcome.TIE, "dealer": Outcome.LOSS}


def final_hand(rules: Fields, hand: hands.Hand, side: Side) -> FinalHand:
    return FinalHand(
        total=hand.total,
        bust=hands.is_bust(rules, hand),
        natural=rules.naturals != "none" and hand.size == 2 and hand.total == rules.target,
        charlie=side == PLAYER and hands.is_charlie(rules, hand),
        special=_first_special(rules, hand, side) if hand.size else None,
    )


def _first_special(rules: Fields, hand: hands.Hand, side: Side) -> int | None:
    for place, special in enumerate(rules.specials):
        if (
            special["holder"] != ("dealer" if side == PLAYER else "player")
            and special["cards"] in (None, hand.size)
            and (special["total"] == hand.total or (special["total"] is None and not hands.is_bust(rules, hand)))
            and not hand.ruled_out & (1 << place)  # that bit is set by a card of a rank that it may not have
        ):
            return place
    return None


def verdict(rules: Fields, player: FinalHand, dealer: FinalHand) -> Verdict:
    """A special hand beats any other. Without one, the totals decide."""
    if player.special is None and dealer.special is None:
        outcome, reason = _by_totals(rules, player, dealer)
        pays, costs = rules.natural_pays if player.natural else 1.0, 1.0
    else:
        outcome, reason = _by_specials(rules, player.special, dealer.special)
        pays = 1.0 if player.special is None else rules.specials[player.special]["pays"]
        merely_bust = player.bust and player.special is None
        costs = 1.0 if dealer.special is None or merely_bust else rules.specials[dealer.special]["costs"]
    payoffs = {Outcome.WIN: pays, Outcome.TIE: 0.0, Outcome.LOSS: -costs}
    return Verdict(outcome, payoffs[outcome], reason)


def _by_specials(rules: Fields, ours: int | None, theirs: int | None) -> tuple[Outcome, Text]:
    if theirs is None:
        return Outcome.WIN, rulebook.PLAYER_SPECIAL
    if ours is None:
        return Outcome.LOSS, rulebook.DEALER_SPECIAL
    if ours < theirs:
        return Outcome.WIN, rulebook.PLAYER_BETTER_SPECIAL
    if ours > theirs:
        return Outcome.LOSS, rulebook.DEALER_BETTER_SPECIAL
    return _GOES_TO[rules.equal_totals], rulebook.SAME_SPECIAL[rules.equal_totals]


def _by_totals(rules: Fields, player: FinalHand, dealer: FinalHand) -> tuple[Outcome, Text]:
    """The first line that applies decides."""
    if player.charlie:
        return Outcome.WIN, rulebook.PLAYER_CHARLIE
    if player.natural and not dealer.natural:
        return Outcome.WIN, rulebook.PLAYER_NATURAL
    if rules.naturals == "both" and dealer.natural and not player.natural:
        return Outcome.LOSS, rulebook.DEALER_NATURAL
    if player.bust and dealer.bust:
        if rules.both_bust != "closest":
            return _GOES_TO[rules.both_bust], rulebook.BOTH_ARE_BUST[rules.both_bust]
        if player.total < dealer.total:
            return Outcome.WIN, rulebook.PLAYER_CLOSER
        if player.total > dealer.total:
            return Outcome.LOSS, rulebook.DEALER_CLOSER
        return _GOES_TO[rules.equal_totals], rulebook.EQUALLY_BUST[rules.equal_totals]
    if rules.target_ties_bust and (player.bust or dealer.bust) and rules.target in (player.total, dealer.total):
        return Outcome.TIE, rulebook.TARGET_AGAINST_BUST
    if player.bust:
        return Outcome.LOSS, rulebook.PLAYER_BUST
    if dealer.bust:
        return Outcome.WIN, rulebook.DEALER_BUST
    if player.total > dealer.total:
        return Outcome.WIN, rulebook.PLAYER_HIGHER
    if player.total < dealer.total:
        return Outcome.LOSS, rulebook.DEALER_HIGHER
    return _GOES_TO[rules.equal_totals], rulebook.TOTALS_ARE_EQUAL[rules.equal_totals]


def payoff_range(rules: Fields) -> tuple[float, float]:
    """The lowest and the highest score that the rules name for a round."""
    costs = [special["costs"] for special in rules.specials if special["holder"] != "player"]
    pays = [special["pays"] for special in rules.specials if special["holder"] != "dealer"]
    return -max([1.0, *costs]), max([1.0 if rules.naturals == "none" else rules.natural_pays, *pays])


def without_stakes(rules: Fields) -> dict[str, Any]:
    """Changes that keep how rounds are played, and all that tells two hands apart, but forget who wins and how much.

    Rules that are the same after them share the solver's work. A field that tells any two hands apart must stay out.
    """
    return {
        "both_bust": "closest" if rules.both_bust == "closest" else "tie",  # only then does a bust total matter
        "equal_totals": "tie",
        "target_ties_bust": False,
        "naturals": "both",
        "natural_pays": 1,
        "player_hides": None,  # the fixed dealer does not look
        "specials": [{**special, "name": "?", "pays": 1, "costs": 1} for special in rules.specials],
    }


class Score(NamedTuple):
    """What one round adds to each of the six measures. Their means over many rounds are the rates and the edge."""

    win: bool
    tie: bool
    loss: bool
    edge: float
    player_bust: bool
    dealer_bust: bool

    @classmethod
    def of(cls, payoff: float, player_bust: bool, dealer_bust: bool) -> "Score":
        return cls(payoff > 0, payoff == 0, payoff < 0, payoff, player_bust, dealer_bust)


MEASURES = Score._fields


def score(rules: Fields, player: FinalHand, dealer: FinalHand) -> Score:
    return Score.of(verdict(rules, player, dealer).payoff, player.bust, dealer.bust)
