"""`record`: simulated rounds, one a row."""

import numpy as np
import pandas as pd

from twentyone.engine import (
    OUTCOMES,
    ROUNDS,
    Decks,
    Rounds,
    RulesLike,
    Seed,
    ShuffleLike,
    StrategyLike,
    best,
    each_block,
    facts_of,
    owners_of,
    setup_of,
    spec_of,
    strategy_name,
)
from twentyone.helpers.arrays import Bools
from twentyone.helpers.checks import name_of
from twentyone.roundlog.rows import COLUMNS, HANDS, TOTALS, with_whole_numbers
from twentyone.texts import roundlog as say

MOST_ROUNDS = 10_000_000


def record(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    dealer: StrategyLike | None = None,
    rounds: int = 1_000,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """The round log of the very rounds that `simulate` counts, given the same arguments.

    With `shuffle=`, a last column names it, since the seed alone would deal other cards.
    """
    setup, rounds = setup_of(rules, strategy, dealer, rng, shuffle), ROUNDS("rounds", rounds)
    if rounds > MOST_ROUNDS:
        raise ValueError(say.TOO_MANY_TO_RECORD(limit=MOST_ROUNDS))
    log = pd.concat(each_block(setup, rounds, _rows, progress), ignore_index=True)
    log = log.assign(rules=spec_of(setup.rules), seed=setup.seed, round=np.arange(1, rounds + 1, dtype=np.int64))
    log = log.assign(dealer="" if setup.dealer is None else strategy_name(setup.dealer))
    log = with_whole_numbers(log[[name for name in COLUMNS if name in log]])
    return log if setup.shuffle is None else log.assign(shuffle=name_of(setup.shuffle))


def _rows(decks: Decks, rounds: Rounds) -> pd.DataFrame:
    facts = facts_of(decks, rounds, [*TOTALS, "player_count", "dealer_count"])
    owners = owners_of(rounds.rules, facts["player_count"], facts["dealer_count"]).T
    places, cards = decks.places(0, owners.shape[1]).T, np.array([f" {card}" for card in decks.names], object)

    def joined(taken: Bools) -> list[str]:
        words = np.insert(cards[places[taken]], taken.sum(axis=1).cumsum(), "\n")
        return [line[1:] for line in "".join(words).split("\n")[:-1]]

    columns = {"deck": joined(owners >= 0)} | {name: joined(owners == side) for side, name in enumerate(HANDS)}
    return pd.DataFrame(columns).assign(
        hits=facts["player_count"] - rounds.rules.opening_cards,
        dealer_hits=facts["dealer_count"] - rounds.rules.opening_cards,
        **{name: facts[name].astype(float) for name in (*TOTALS, "payoff")},
        outcome=np.array(OUTCOMES, object)[facts["outcome"]],
    )
