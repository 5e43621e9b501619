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
from twentyone.engine.playing.policies import patiently
from twentyone.engine.playing.positions import Positions
from twentyone.engine.playing.round import Round
from twentyone.engine.playing.tables import Tables, tables_of
from twentyone.engine.rules.cards import RANKS
from twentyone.engine.rules.turns import SIDES, Side
from twentyone.engine.simulation.shortcut import UNSURE, kept_shortcut, play_by, shortcut_for
from twentyone.engine.strategies.memory import HasMemory
from twentyone.engine.strategies.preparing import Policies, best, is_kits, prepared
from twentyone.engine.strategies.tabulated import Tabulated
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Ints
from twentyone.helpers.progress import progress_bar, within
from twentyone.texts import errors, results

T = TypeVar("T")

WORTH_A_SHORTCUT = 500_000  # rounds
IN_ORDER = 8_192  # rounds in a block that is played in order; a whole number of a shuffle's batches


@dataclass(frozen=True)
class Setup:
    """All that decides how each round goes."""

    rules: Rules
    strategy: Strategy
    seed: int
    shuffle: Shuffle | None
    dealer: Strategy | None = None
    row: int = field(default=0, compare=False)  # in a study

    @property
    def tables(self) -> Tables:
        return tables_of(self.rules, self.dealer is not None)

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
    tables = setup.tables
    try:
        with prepared(tables, setup.strategy, setup.dealer, within(progress)) as policies:
            blocks = (Block(tables, decks, play_block(tables, policies, decks)) for decks in setup.decks(range(rounds)))
            used = use_all(blocks, rounds, use, progress)
    except HasMemory as found:
        used, name = [], found.name
    used = used or use_all(play_in_order(tables, setup, rounds, name), rounds, use, progress)
    check_repeatable(setup.shuffle, setup.rules)
    return used


def use_all(blocks: Iterable[Block], rounds: int, use: Callable[[Block], T], progress: bool | None) -> list[T]:
    used = []
    with progress_bar(rounds, results.ROUNDS, progress) as tick:
        for block in blocks:
            used.append(use(block))
            tick(block.decks.count)
    return used


class Scorer:
    """Plays so many rounds by two policies, a block at a call, and gives each round's place in `tables.scores`."""

    def __init__(self, tables: Tables, setup: Setup, policies: Policies, rounds: int) -> None:
        self._tables, self._policies = tables, policies
        worth_it, kits = rounds >= WORTH_A_SHORTCUT, is_kits(setup.strategy) and is_kits(setup.dealer)
        self._shortcut = kept_shortcut(tables, setup.strategy, setup.dealer) if worth_it and kits else None
        self._is_learning = worth_it and not kits  # the first block teaches the usual answers

    def __call__(self, decks: Decks) -> Ints:
        if self._shortcut is None:
            places = self._the_long_way(decks)
            if self._is_learning:
                self._shortcut = shortcut_for(self._tables, self._policies)
            self._is_learning = False
            return places
        places = play_by(self._shortcut, decks)
        if len(unsure := (places == UNSURE).nonzero()[0]):
            places[unsure] = self._the_long_way(decks.only(unsure))
        return places

    def _the_long_way(self, decks: Decks) -> Ints:
        return self._tables.score(*play_block(self._tables, self._policies, decks))


def play_block(tables: Tables, policies: Policies, decks: Decks) -> Sequence[Ints]:
    """Play a round from each deck. Return the two sides' finished hands, as states of their tables."""
    for policy in policies:
        if isinstance(policy, Tabulated):
            policy.trim()
    return patiently(lambda: Positions(tables, policies, decks.count).play_out(decks)).hands


def play_in_order(tables: Tables, setup: Setup, rounds: int, name: str) -> Iterator[Block]:
    """Play with the very calls that a loop over `Game` would make, since the strategy of this name has a memory."""
    if setup.strategy is best or setup.dealer is best:
        raise HasMemory(name)  # there is no best reply to it
    warnings.warn(errors.MEMORY_IS_SLOW(name=name), stacklevel=1)

    def card(row: int, depth: int) -> str:
        return RANKS[ranks(depth)[row] - 1]

    def coin(row: int, side: Side, depth: int) -> float:
        return float(coins(side, depth)[row])

    for decks in setup.decks(range(rounds), IN_ORDER):
        ranks, coins, ends = cache(decks.ranks), cache(decks.coins), []
        for row in range(decks.count):
            one = Round(tables, partial(card, row), partial(coin, row), setup.dealer)
            one.play(setup.strategy)
            ends.append(one.hands)
            stopping.check()
        yield Block(tables, decks, [tables.hands[side].states_of([end[side] for end in ends]) for side in SIDES])
