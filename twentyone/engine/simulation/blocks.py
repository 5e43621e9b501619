"""Playing a run's rounds, a block at a time: by a policy, or in order for a strategy with a memory."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple, TypeVar

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.dealing.randomness import BLOCK
from twentyone.engine.dealing.shuffles import Shuffle, check_repeatable
from twentyone.engine.model import Rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import Policy, patiently
from twentyone.engine.playing.positions import Positions
from twentyone.engine.playing.round import Round
from twentyone.engine.playing.tables import Tables, tables_of
from twentyone.engine.rules.cards import RANKS
from twentyone.engine.rules.turns import SIDES
from twentyone.engine.strategies.memory import HasMemory
from twentyone.engine.strategies.preparing import prepared, strategy_name
from twentyone.engine.strategies.tabulated import Tabulated
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Ints
from twentyone.helpers.progress import progress_bar, within
from twentyone.texts import errors, results

T = TypeVar("T")

IN_ORDER = 8_192  # rounds in a block that is played in order; a whole number of a shuffle's batches


@dataclass(frozen=True)
class Setup:
    """All that decides how each round goes."""

    rules: Rules
    strategy: Strategy
    seed: int
    shuffle: Shuffle | None
    row: int = field(default=0, compare=False)  # in a study

    def decks(self, rounds: range, size: int = BLOCK) -> Iterator[Decks]:
        """The decks of some rounds, which start a block."""
        for start in range(rounds.start, rounds.stop, size):
            yield Decks(self.rules, self.seed, range(start, min(start + size, rounds.stop)), self.shuffle)


class Block(NamedTuple):
    """Some rounds that were played."""

    tables: Tables
    decks: Decks
    hands: Sequence[Ints]  # the two sides' finished ones, as states of the tables


def each_block(setup: Setup, rounds: int, use: Callable[[Block], T], progress: bool | None) -> list[T]:
    """Play the first so many rounds, and `use` each block."""
    tables = tables_of(setup.rules)
    try:
        with prepared(tables, setup.strategy, within(progress)) as policy:
            blocks = (Block(tables, decks, play_block(tables, policy, decks)) for decks in setup.decks(range(rounds)))
            used = use_all(blocks, rounds, use, progress)
    except HasMemory:
        used = []
    used = used or use_all(play_in_order(tables, setup, rounds), rounds, use, progress)
    check_repeatable(setup.shuffle, setup.rules)
    return used


def use_all(blocks: Iterable[Block], rounds: int, use: Callable[[Block], T], progress: bool | None) -> list[T]:
    used = []
    with progress_bar(rounds, results.ROUNDS, progress) as tick:
        for block in blocks:
            used.append(use(block))
            tick(block.decks.count)
    return used


def play_block(tables: Tables, policy: Policy, decks: Decks) -> Sequence[Ints]:
    """Play a round from each deck. Return the two sides' finished hands, as states of their tables."""
    if isinstance(policy, Tabulated):
        policy.trim()
    return patiently(lambda: Positions(tables, policy, decks.count).play_out(decks)).hands


def play_in_order(tables: Tables, setup: Setup, rounds: int) -> Iterator[Block]:
    """Play with the very calls that a loop over `Game` would make."""
    warnings.warn(errors.MEMORY_IS_SLOW(name=strategy_name(setup.strategy)), stacklevel=1)

    def card(row: int, depth: int) -> str:
        return RANKS[ranks(depth)[row] - 1]

    def coin(row: int, depth: int) -> float:
        return float(coins(depth)[row])

    for decks in setup.decks(range(rounds), IN_ORDER):
        ranks, coins, ends = cache(decks.ranks), cache(decks.coins), []
        for row in range(decks.count):
            one = Round(tables, partial(card, row), partial(coin, row))
            one.play(setup.strategy)
            ends.append(one.hands)
            stopping.check()
        yield Block(tables, decks, [tables.hands[side].states_of([end[side] for end in ends]) for side in SIDES])
