"""What the rules say of some facts, and whose choices that depends on."""

from collections.abc import Sequence

import pandas as pd

from twentyone.engine import (
    DEALER,
    OF_A_HAND,
    OF_THE_VERDICT,
    Rules,
    Strategy,
    best,
    exact_chances,
    side_in,
    stand_at,
    turns,
)

ANY_PLAYER = stand_at(0)  # the quickest to solve, for where it does not matter how the player plays


def dealt_unasked(fact: str) -> bool:
    """Whether a fact is settled before anyone has a choice."""
    return fact in OF_A_HAND and OF_A_HAND[fact].part != "all"


def depends_on_player(fact: str, rules: Rules, dealer: Strategy | None) -> bool:
    """Whatever the player takes from a shuffled deck, the dealer's next cards are as likely as they were.

    So the dealer's hand depends on the player only if the dealer draws in step, or chooses with the player in mind.
    """
    if dealt_unasked(fact):
        return False
    minds = dealer is best or (dealer is not None and turns.waits(rules, DEALER))
    return fact in OF_THE_VERDICT or side_in(fact) != DEALER or turns.in_step(rules) or minds


def weighed(
    rules: Rules, strategy: Strategy, dealer: Strategy | None, facts: Sequence[str], progress: bool | None
) -> pd.DataFrame:
    """A sorted row for each set of values that the facts can have, with its `chance`."""
    if strategy is best and not any(depends_on_player(fact, rules, dealer) for fact in facts):
        strategy = ANY_PLAYER
    found = exact_chances(rules, strategy, dealer, facts, progress)
    rows = [[str(each) if isinstance(each, str) else each for each in (*key, found[key])] for key in sorted(found)]
    return pd.DataFrame(rows, columns=[*facts, "chance"])
