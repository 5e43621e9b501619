"""`record`: simulated rounds, one a row."""

from __future__ import annotations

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
from twentyone.helpers.checks import name_of
from twentyone.roundlog.cards import texts_of
from twentyone.roundlog.rows import COLUMNS, HANDS, TOTALS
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
    """The very rounds that `simulate` counts, as a round log: a row for each, with its cards.

    Parameters
    ----------
    rules : Rules or str
        The game.
    strategy, dealer : function
        How each side plays. By default, best play against the fixed dealer.
    rounds : int
        How many, up to 10 million.
    rng : int, Generator or None
        The seed.
    shuffle : function, optional
        A shuffle in place of the fair one. A last column names it, since the seed alone would deal other cards.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        The round log, with `deck`, each side's cards and total, `outcome`, `payoff`, `seed` and `round`.

    Examples
    --------
    >>> log = t21.record("classic", t21.stand_at(17), rounds=100, rng=1)
    >>> float(log.payoff.mean()) == t21.simulate("classic", t21.stand_at(17), rounds=100, rng=1).edge
    True
    """
    setup, rounds = setup_of(rules, strategy, dealer, rng, shuffle), ROUNDS("rounds", rounds)
    if rounds > MOST_ROUNDS:
        raise ValueError(say.TOO_MANY_TO_RECORD(limit=MOST_ROUNDS))
    log = pd.concat(each_block(setup, rounds, _rows, progress), ignore_index=True)
    log = log.assign(rules=spec_of(setup.rules), seed=setup.seed, round=np.arange(1, rounds + 1, dtype=np.int64))
    log = log.assign(dealer="" if setup.dealer is None else strategy_name(setup.dealer))
    halves = (log[list(TOTALS)] % 1).any(axis=None)
    whole = dict.fromkeys(["hits", "dealer_hits", *(() if halves else TOTALS)], "int64")
    log = log[[name for name in COLUMNS if name in log]].astype(whole)
    return log if setup.shuffle is None else log.assign(shuffle=name_of(setup.shuffle))


def _rows(decks: Decks, rounds: Rounds) -> pd.DataFrame:
    facts = facts_of(decks, rounds, [*TOTALS, "player_count", "dealer_count"])
    owners = owners_of(rounds.rules, facts["player_count"], facts["dealer_count"]).T
    cards, names = decks.places(0, owners.shape[1]).T.astype(np.int32) + 1, ["", *decks.names]
    taken = {"deck": owners >= 0} | {name: owners == side for side, name in enumerate(HANDS)}
    columns = {name: texts_of(cards * which, names).tolist() for name, which in taken.items()}
    return pd.DataFrame(columns).assign(
        hits=facts["player_count"] - rounds.rules.opening_cards,
        dealer_hits=facts["dealer_count"] - rounds.rules.opening_cards,
        **{name: facts[name].astype(float) for name in (*TOTALS, "payoff")},
        outcome=np.array(OUTCOMES, object)[facts["outcome"]],
    )
