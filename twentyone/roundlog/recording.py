"""`record`: simulated rounds, one a row."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import (
    ROUNDS,
    Decks,
    Outcome,
    Player,
    RulesLike,
    Scorer,
    Seed,
    Setup,
    ShuffleLike,
    StrategyLike,
    best,
    blocks_of,
    check_repeatable,
    setup_of,
    spec_of,
)
from twentyone.helpers.arrays import Ints
from twentyone.helpers.checks import name_of
from twentyone.helpers.progress import progress_bar, within
from twentyone.roundlog.rows import COLUMNS, with_whole_totals
from twentyone.texts import results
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
    player, blocks = Player(setup, progress=within(progress)), []
    with progress_bar(rounds, results.ROUNDS, progress) as tick:
        for part in blocks_of(range(rounds)):
            blocks.append(_block(setup, player, part))
            tick(len(part))
    check_repeatable(setup.shuffle, setup.rules)
    log = pd.concat(blocks, ignore_index=True).assign(rules=spec_of(setup.rules), seed=setup.seed)
    log = with_whole_totals(log[[name for name in COLUMNS if name in log]])
    return log if setup.shuffle is None else log.assign(shuffle=name_of(setup.shuffle))


def _block(setup: Setup, player: Player, rounds: range) -> pd.DataFrame:
    decks, scorer = setup.decks(rounds), Scorer(setup.rules)
    ends = player.play(decks)
    places = scorer(ends)
    ours, theirs = ends.player_table, ends.dealer_table
    outcomes = [next(each.value for each in Outcome if getattr(score, each)) for score in scorer.scores]
    return pd.DataFrame(
        {
            "deck": _cards_dealt(decks, ours.size[ends.player] + theirs.size[ends.dealer]),
            "hits": ours.size[ends.player].astype(np.int64) - setup.rules.opening_cards,
            "player_total": ours.total[ends.player],
            "dealer_total": theirs.total[ends.dealer],
            "outcome": np.array(outcomes, object)[places],
            "payoff": np.array([score.edge for score in scorer.scores])[places],
            "round": np.arange(rounds.start, rounds.stop, dtype=np.int64) + 1,
        }
    )


def _cards_dealt(decks: Decks, counts: Ints) -> NDArray[np.object_]:
    """The top cards of each deck, as text."""
    names, texts = np.array(decks.cards, object), np.full(decks.count, "", object)
    for depth in range(counts.max()):
        some = (counts > depth).nonzero()[0]
        texts[some] += (" " + names if depth else names)[decks.places(depth)[some]]
    return texts
