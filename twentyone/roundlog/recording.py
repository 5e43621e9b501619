"""`record`: simulated rounds, one a row."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import (
    ROUNDS,
    Block,
    Outcome,
    RulesLike,
    Seed,
    ShuffleLike,
    StrategyLike,
    best,
    each_block,
    setup_of,
    spec_of,
    strategy_name,
    turns,
)
from twentyone.helpers.arrays import Bools, Ints, distinct
from twentyone.helpers.checks import name_of
from twentyone.roundlog.rows import COLUMNS, HANDS, with_whole_numbers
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


def _rows(block: Block) -> pd.DataFrame:
    (ours, theirs), (player, dealer) = block.tables.hands, block.hands
    places, scores = block.tables.score(player, dealer), block.tables.scores[:]
    outcomes = [next(each.value for each in Outcome if getattr(score, each)) for score in scores]
    return pd.DataFrame(
        {
            **_cards_dealt(block, ours.size[player], theirs.size[dealer]),
            "hits": ours.size[player].astype(np.int64) - block.tables.rules.opening_cards,
            "dealer_hits": theirs.size[dealer].astype(np.int64) - block.tables.rules.opening_cards,
            "player_total": ours.total[player],
            "dealer_total": theirs.total[dealer],
            "outcome": np.array(outcomes, object)[places],
            "payoff": np.array([score.edge for score in scores])[places],
        }
    )


def _cards_dealt(block: Block, ours: Ints, theirs: Ints) -> dict[str, NDArray[np.object_]]:
    """The top cards of each deck as text: all of them, and those of each side, for hands of these sizes."""
    first, which = distinct(ours, theirs)
    owners = np.full((len(first), (ours + theirs).max()), -1, np.int8)  # a row for each pair of sizes
    for row, sizes in zip(owners, zip(ours[first], theirs[first], strict=True), strict=True):
        row[: sum(sizes)] = turns.owners(block.tables.rules, sizes)
    places = np.zeros((block.decks.count, owners.shape[1]), np.intp)
    for depth in range(owners.shape[1]):
        places[:, depth] = block.decks.places(depth)
    cards, owners = np.array([f" {card}" for card in block.decks.cards], object), owners[which]

    def joined(taken: Bools) -> NDArray[np.object_]:
        words = np.insert(cards[places[taken]], taken.sum(axis=1).cumsum(), "\n")
        return np.array([line[1:] for line in "".join(words).split("\n")[:-1]], object)

    return {"deck": joined(owners >= 0)} | {name: joined(owners == side) for side, name in enumerate(HANDS)}
