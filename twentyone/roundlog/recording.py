"""`record`: simulated rounds, one a row."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import (
    ROUNDS,
    Block,
    Decks,
    Outcome,
    RulesLike,
    Seed,
    ShuffleLike,
    StrategyLike,
    best,
    each_block,
    setup_of,
    spec_of,
)
from twentyone.helpers.arrays import Ints
from twentyone.helpers.checks import name_of
from twentyone.roundlog.rows import COLUMNS, with_whole_totals
from twentyone.texts import roundlog as say

MOST_ROUNDS = 10_000_000


def record(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    rounds: int = 1_000,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """The round log of the very rounds that `simulate` counts, given the same arguments.

    With `shuffle=`, a last column names it, since the seed alone would deal other cards.
    """
    setup, rounds = setup_of(rules, strategy, rng, shuffle), ROUNDS("rounds", rounds)
    if rounds > MOST_ROUNDS:
        raise ValueError(say.TOO_MANY_TO_RECORD(limit=MOST_ROUNDS))
    log = pd.concat(each_block(setup, rounds, _rows, progress), ignore_index=True)
    log = log.assign(rules=spec_of(setup.rules), seed=setup.seed, round=np.arange(1, rounds + 1, dtype=np.int64))
    log = with_whole_totals(log[[name for name in COLUMNS if name in log]])
    return log if setup.shuffle is None else log.assign(shuffle=name_of(setup.shuffle))


def _rows(block: Block) -> pd.DataFrame:
    (ours, theirs), (player, dealer) = block.tables.hands, block.hands
    places, scores = block.tables.score(player, dealer), block.tables.scores[:]
    outcomes = [next(each.value for each in Outcome if getattr(score, each)) for score in scores]
    return pd.DataFrame(
        {
            "deck": _cards_dealt(block.decks, ours.size[player] + theirs.size[dealer]),
            "hits": ours.size[player].astype(np.int64) - block.tables.rules.opening_cards,
            "player_total": ours.total[player],
            "dealer_total": theirs.total[dealer],
            "outcome": np.array(outcomes, object)[places],
            "payoff": np.array([score.edge for score in scores])[places],
        }
    )


def _cards_dealt(decks: Decks, counts: Ints) -> NDArray[np.object_]:
    """The top cards of each deck, as text."""
    names, texts = np.array(decks.cards, object), np.full(decks.count, "", object)
    for depth in range(counts.max()):
        some = (counts > depth).nonzero()[0]
        texts[some] += (" " + names if depth else names)[decks.places(depth)[some]]
    return texts
