"""Who wins."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from twentyone.engine.rules import hands
from twentyone.texts import Text, rulebook

if TYPE_CHECKING:
    from twentyone.engine.rules.model import Rules


class Outcome(StrEnum):
    """How a round ended for the player. Each equals its own text: `Outcome.WIN == "win"`."""

    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


class Standing(NamedTuple):
    """All that judging looks at in a finished hand."""

    total: int
    bust: bool
    natural: bool = False
    charlie: bool = False


class Verdict(NamedTuple):
    outcome: Outcome
    reason: Text


_GOES_TO = {"player": Outcome.WIN, "tie": Outcome.TIE, "dealer": Outcome.LOSS}


def standing(rules: Rules, hand: hands.Hand) -> Standing:
    return Standing(
        total=hand.total,
        bust=hands.is_bust(rules, hand),
        natural=rules.naturals != "none" and hand.size == 2 and hand.total == rules.target,
        charlie=hands.is_charlie(rules, hand),
    )


def verdict(rules: Rules, player: Standing, dealer: Standing) -> Verdict:
    """The first line that applies decides."""
    if player.charlie:
        return Verdict(Outcome.WIN, rulebook.PLAYER_CHARLIE)
    if player.natural and not dealer.natural:
        return Verdict(Outcome.WIN, rulebook.PLAYER_NATURAL)
    if rules.naturals == "both" and dealer.natural and not player.natural:
        return Verdict(Outcome.LOSS, rulebook.DEALER_NATURAL)
    if player.bust and dealer.bust:
        if rules.both_bust != "closest":
            return Verdict(_GOES_TO[rules.both_bust], rulebook.BOTH_ARE_BUST[rules.both_bust])
        if player.total < dealer.total:
            return Verdict(Outcome.WIN, rulebook.PLAYER_CLOSER)
        if player.total > dealer.total:
            return Verdict(Outcome.LOSS, rulebook.DEALER_CLOSER)
    elif rules.target_ties_bust and (player.bust or dealer.bust) and rules.target in (player.total, dealer.total):
        return Verdict(Outcome.TIE, rulebook.TARGET_AGAINST_BUST)
    elif player.bust:
        return Verdict(Outcome.LOSS, rulebook.PLAYER_BUST)
    elif dealer.bust:
        return Verdict(Outcome.WIN, rulebook.DEALER_BUST)
    elif player.total > dealer.total:
        return Verdict(Outcome.WIN, rulebook.PLAYER_HIGHER)
    elif player.total < dealer.total:
        return Verdict(Outcome.LOSS, rulebook.DEALER_HIGHER)
    return Verdict(_GOES_TO[rules.equal_totals], rulebook.TOTALS_ARE_EQUAL[rules.equal_totals])


def payoff(rules: Rules, player: Standing, outcome: Outcome) -> float:
    if outcome is Outcome.WIN:
        return rules.natural_pays if player.natural else 1.0
    return -1.0 if outcome is Outcome.LOSS else 0.0


def highest_payoff(rules: Rules) -> float:
    return 1.0 if rules.naturals == "none" else rules.natural_pays


class Score(NamedTuple):
    """What one round adds to each of the six measures. Their means over many rounds are the rates and the edge."""

    win: bool
    tie: bool
    loss: bool
    edge: float
    player_bust: bool
    dealer_bust: bool


MEASURES = Score._fields


def score(rules: Rules, player: Standing, dealer: Standing) -> Score:
    outcome = verdict(rules, player, dealer).outcome
    win, tie, loss = (outcome is each for each in Outcome)
    return Score(win, tie, loss, payoff(rules, player, outcome), player.bust, dealer.bust)
