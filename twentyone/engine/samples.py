"""`sample`: the Monte Carlo's rounds as numbers, one row a round.

The loop leaves only each side's final hand. Its size says who got each card of the deck, and every other fact follows
from the cards that each side holds. `record` and the questions about a log use the same arrays.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twentyone.engine.deck import KEPT_ROUNDS, Decks, Ranks, Seed, ShuffleLike, as_cards, check_repeatable
from twentyone.engine.measures import FACTS, OF_A_HAND, OF_CARDS, OUTCOMES, side_in
from twentyone.engine.monte_carlo import Rounds, Setup, play, play_in_order, setup_of
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import RANK_NUMBER
from twentyone.engine.rules.model import Rules, RulesLike
from twentyone.engine.rules.notation import spec_of
from twentyone.engine.rules.turns import SIDES, dealt_to, owners
from twentyone.engine.strategies import StrategyLike, best, prepared, strategy_name
from twentyone.engine.strategies.memory import HasMemory
from twentyone.engine.tables import HandTable
from twentyone.helpers.arrays import Ints
from twentyone.helpers.progress import progress_bar, within
from twentyone.texts import errors, results

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

SAMPLE_ROUNDS = 1_000


def sample(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    dealer: StrategyLike | None = None,
    rounds: int | None = None,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    cards: ArrayLike | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Simulated rounds as numbers: the very ones that `simulate` counts, or those of your own decks.

    Parameters
    ----------
    rules : Rules or str
        The game.
    strategy, dealer : function
        How each side plays. By default, best play against the fixed dealer.
    rounds : int, optional
        How many, up to 10 million. The default is 1,000.
    rng : int, Generator or None
        The seed. With `cards`, it settles only a strategy's chances.
    shuffle : function, optional
        A shuffle in place of the fair one, as for `simulate`.
    cards : array or list of lists, optional
        Decks to play, as `deal` gives them, in place of `rounds` and `shuffle`. Each row is played from its top.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        A row for each round, and a column for each fact of `chances`. `outcome` is categorical, and the rest are
        numbers or booleans.

    Examples
    --------
    >>> rounds = t21.sample("joker", rounds=10_000, rng=1)
    >>> rounds.equals(t21.sample("joker", cards=t21.deal("joker", rounds=10_000, rng=1)))
    True
    >>> t21.sample("classic", t21.stand_at(17), cards=[[10, 9, 8, 13]]).outcome.tolist()  # 18 against 19
    ['loss']
    """
    import pandas as pd

    if cards is not None and (rounds is not None or shuffle is not None):
        raise ValueError(errors.CARDS_SAY_IT())
    setup = replace(setup_of(rules, strategy, dealer, rng, shuffle), cards=None if cards is None else as_cards(cards))
    rounds = KEPT_ROUNDS("rounds", SAMPLE_ROUNDS if rounds is None else rounds)
    rounds = rounds if setup.cards is None else len(setup.cards)
    blocks = each_block(setup, rounds, partial(facts_of, facts=FACTS), progress)
    columns: dict[str, Any] = {fact: np.concatenate([block.pop(fact) for block in blocks]) for fact in FACTS}
    columns["outcome"] = pd.Categorical.from_codes(columns["outcome"], pd.Index(OUTCOMES))
    table = pd.DataFrame(columns, copy=False)
    dealer_name = setup.dealer and strategy_name(setup.dealer)
    table.attrs = {"sampled": True, "rules": [spec_of(setup.rules)], "dealer": dealer_name}
    return table


def each_block(setup: Setup, rounds: int, use: Callable[[Decks, Rounds], T], progress: bool | None) -> list[T]:
    """Play the first so many rounds, and `use` each block."""
    tables, used = setup.tables, []
    try:
        with (
            prepared(tables, setup.strategy, setup.dealer, within(progress)) as policies,
            progress_bar(rounds, results.ROUNDS, progress) as tick,
        ):
            for decks in setup.decks(range(rounds)):
                used.append(use(decks, play(tables, policies, decks)))
                tick(decks.count)
    except HasMemory as doubt:
        used = [use(*block) for block in play_in_order(setup, range(rounds), doubt, progress)]
    check_repeatable(setup.shuffle, setup.rules)
    return used


def facts_of(decks: Decks, rounds: Rounds, facts: Sequence[str]) -> dict[str, NDArray[Any]]:
    """Some facts of a block's rounds. An outcome is its place in `OUTCOMES`."""
    tables, scores = rounds.tables, rounds.scores()
    payoff = np.take([score.edge for score in tables.scores], scores)
    found = {"outcome": np.sign(payoff).astype(np.int8) + 1, "payoff": payoff}
    owners = owners_of(rounds.rules, *(tables.hands[side].size.take(rounds.hands[side]) for side in SIDES))
    held = shared_out(rounds.rules, decks.ranks(0, len(owners)), owners)
    for fact in set(facts) - set(found):
        side = side_in(fact)
        found[fact] = fact_of_hands(fact, tables.hands[side], held[side], rounds.hands[side])
    return found


def owners_of(rules: Rules, ours: Ints, theirs: Ints) -> Ints:
    """Who got each card, for hands of these sizes: a row for each depth, with the side, or -1 if not dealt."""
    width = int(theirs.max(initial=0)) + 1
    pairs = ours * width + theirs
    present = np.bincount(pairs).nonzero()[0]
    by_pair = np.full(((ours + theirs).max(initial=0), pairs.max(initial=0) + 1), -1, np.int8)
    for pair in present.tolist():
        sizes = divmod(pair, width)
        by_pair[: sum(sizes), pair] = owners(rules, sizes)
    return by_pair.take(pairs, axis=1)


def shared_out(rules: Rules, dealt: NDArray[Any], owners: Ints) -> list[NDArray[Any]]:
    """Each side's cards, with a column for each round. Its opening cards come first, and 0 stands for no card."""
    rows = [[depth for depth in range(len(dealt)) if dealt_to(rules, depth) in (side, None)] for side in SIDES]
    held = [dealt * (owners == np.int8(side)).view(np.uint8) for side in SIDES]
    return [held[side][rows[side]] if rules.opening_cards else held[side] for side in SIDES]


def fact_of_hands(fact: str, table: HandTable, held: Ranks, states: Ints | None = None) -> NDArray[Any]:
    """A fact about the cards that one side `held`. Their `states` may be known already."""
    if fact in OF_CARDS:
        counted = reduce(np.logical_or, (held == RANK_NUMBER[rank] for rank in OF_CARDS[fact].ranks))
        return np.asarray(counted.view(np.uint8).sum(axis=0, dtype=np.min_scalar_type(len(held))), np.int32)
    meaning = OF_A_HAND[fact]
    if states is None or meaning.part != "all":
        states = table.after(held[meaning.cards(table.rules)])
    values: NDArray[Any] = meaning.of(table.rules, table)
    whole = values.dtype == float and not hands.has_halves(table.rules)
    return values.astype(np.int32 if whole else values.dtype).take(states)
