"""The Monte Carlo: play a million rounds with real shuffled decks, and count how they end.

Python would take ten seconds to play them one after another. So they are played side by side, 65,536 at a time, which
is one *block*. Every array here has an entry for each round of the block, and each step of the loop deals one card to
all of them. The loop runs once for each card of the longest round: about twenty times.

A hand is a number, its *state*: a row in a table of all the different hands, where 0 is the empty hand. Two hands that
the rules need not tell apart, such as 5 + 4 and 6 + 3, have the same state. So whatever the rules say of a hand is a
look-up, as in `table.total[states]`, and so is taking a card: `table.step(states, ranks)`. Rank 0 stands for "no card",
and leaves a hand as it is. That is how one step can deal to the player in some rounds, to the dealer in others, and to
nobody in those that are over.

Read `play_block` and `Rounds`, which are the loop. Then `simulate` calls `count`, which plays block after block and
adds up how the rounds end, and `run_of` divides. Skip the rest. `deck.py` shuffles, and `rules/judging.py` judges.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass
from functools import partial
from math import fsum
from typing import TypeVar

import numpy as np

from twentyone.engine.deck import (
    BLOCK,
    Decks,
    OwnDecks,
    Ranks,
    Seed,
    Shuffle,
    ShuffleLike,
    as_shuffle,
    check_repeatable,
    in_blocks,
    is_repeatable,
    seed_from,
)
from twentyone.engine.game import one_by_one
from twentyone.engine.measures import Measures, shares_of
from twentyone.engine.policies import Choices, Policy, patiently, views_in
from twentyone.engine.rules.judging import MEASURES, Score, payoff_range
from twentyone.engine.rules.model import Rules, RulesLike, as_rules
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, dealt_to, turns
from twentyone.engine.strategies import StrategyLike, as_dealer, as_strategy, best, prepared, strategy_name
from twentyone.engine.strategies.memory import HasMemory
from twentyone.engine.tables import Counts, Tables, tables_of
from twentyone.engine.transitions import sped_up
from twentyone.engine.views import Strategy
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Ints
from twentyone.helpers.checks import name_of, one_of, whole
from twentyone.helpers.display import Displayed, Sheet, measure_text
from twentyone.helpers.intervals import mean_interval, rate_interval
from twentyone.helpers.progress import progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import errors, results

T = TypeVar("T")

DEFAULT_ROUNDS = 1_000_000
ROUNDS = whole(1, 10**12)
IN_ORDER = 8_192  # rounds that are dealt together, to be played one after another; a whole number of batches
BLOCKS_IN_A_TASK = 32  # enough to outweigh the sending, and few enough for an interrupt to be prompt


def play_block(rounds: Rounds, decks: Decks) -> Rounds:
    """Play one round from each deck, all at the same time."""
    while (unfinished := rounds.choose(decks)).any():
        if decks.are_mostly_done(unfinished):  # then it is quicker to go on with the unfinished ones alone
            rest = unfinished.nonzero()[0]
            return rounds.updated(rest, play_block(rounds.only(rest), decks.only(rest)))
        rounds.deal(decks.next_card(rounds.depth, unfinished))
    return rounds


class Rounds:
    """Many rounds side by side, after `depth` cards of each deck. Each list has the player's array and the dealer's.

    `hands` are the states. A side's *policy* is its strategy for all the rounds at once, such as
    `table.total[states] < 15`. Skip `cards` and `seen` at first: they number the ranks that a side holds, and what it
    has seen of the other side, and are kept up only for a policy that looks at those.
    """

    def __init__(self, tables: Tables, policies: Sequence[Policy], count: int) -> None:
        self.tables, self.rules, self.policies, self.depth = tables, tables.rules, policies, 0
        empty: Ints = np.zeros(count, np.int32)
        self.hands, self.cards, self.seen = [empty, empty], [empty, empty], [empty, empty]
        first = turns(self.rules)[0]
        self.in_turn: list[Bools] = [np.full(count, side == first) for side in SIDES]  # whose turn it is
        self.takes = self.in_turn  # who takes the next card

    def choose(self, decks: Decks | None) -> Bools:
        """Settle who takes the next card in each round. Return True where someone does, and False where it is over."""
        nobody = np.zeros_like(self.in_turn[PLAYER])
        self.takes = [nobody, nobody]
        if (side := dealt_to(self.rules, self.depth)) is not None:  # such as an opening card, which is no choice
            self.takes[side] = self.in_turn[PLAYER] | self.in_turn[DEALER]
            return self.takes[side]
        stood = nobody
        for side in turns(self.rules):  # the dealer and then the player, or the other way round
            turn = self.in_turn[side] | stood  # its turn goes on, or begins as the side before it stands
            hits = turn & self._wants_card(side, turn, decks) if turn.any() else nobody
            self.takes[side] = self.in_turn[side] = hits
            stood = turn & ~hits
        return self.takes[PLAYER] | self.takes[DEALER]

    def deal(self, ranks: Ranks) -> None:
        """Give each round's next card to whoever takes it."""
        held = self.depth // 2  # by either side; it matters only while the opening cards go to each in turn
        for side in SIDES:
            if self.takes[side].any():
                taken = ranks * self.takes[side].view(np.uint8)  # the card's rank, or 0 for no card
                self.hands[side] = self.tables.hands[side].step(self.hands[side], taken)
                if cards := self.policies[side].cards:
                    self.cards[side] = cards.step(self.cards[side], taken, held)
                if watching := self.policies[side.other].observations:
                    self.seen[side.other] = watching.step(self.seen[side.other], taken, held)
        self.depth += 1
        stopping.check()  # a widget may no longer want the answer

    def scores(self) -> Ints:
        """How each round ended, as a number for its `Score`. `tables` asks `judging.score` once for each pair."""
        return self.tables.score(*self.hands)

    def _wants_card(self, side: Side, turn: Bools, decks: Decks | None) -> Bools:
        """Ask a side's policy. A bust hand never wants a card, unless the rules let it draw on."""
        policy, table = self.policies[side], self.tables.hands[side]
        views = partial(views_in, table, self.hands[side], decks, self.depth) if decks else None
        chances = policy.chances(Choices(self.hands[side], self.cards[side], self.seen[side], turn, views))
        # The chance of hitting is usually just True or False. Otherwise a random number from 0 to 1 settles it.
        return chances > (decks.coins(side, self.depth) if decks and policy.tosses_coins else False)

    def only(self, some: Ints) -> Rounds:
        """Some of these rounds, by their numbers."""
        fewer = copy(self)
        for name in ("hands", "cards", "seen", "in_turn", "takes"):
            setattr(fewer, name, [array.take(some, mode="clip") for array in getattr(self, name)])
        return fewer

    def updated(self, some: Ints, finished: Rounds) -> Rounds:
        """These rounds, with some of them as they were finished."""
        for ours, theirs in ((self.hands, finished.hands), (self.seen, finished.seen)):
            for side in SIDES:
                ours[side] = ours[side].copy()
                ours[side][some] = theirs[side]
        return self


def simulate(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    dealer: StrategyLike | None = None,
    rounds: int = DEFAULT_ROUNDS,
    rng: Seed = None,
    shuffle: ShuffleLike = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Run:
    """Monte Carlo: play many rounds with shuffled decks, and count how they end.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    strategy : function
        The player's: it takes a `View`, and returns True to hit. By default, best play.
    dealer : function, optional
        The dealer's strategy, in place of the fixed stopping rule.
    rounds : int
        How many. Four times as many halve the standard error.
    rng : int, Generator or None
        The seed. The same seed deals the same cards.
    shuffle : function, optional
        A shuffle in place of the fair one, such as `swap_shuffle()`. It takes `(decks, rng)`: an array with a new deck
        in each of its 1,024 rows, and a Generator. It returns the array with each row reordered.
    executor : concurrent.futures.Executor, optional
        Shares the work among processes. The figures stay the same.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    Run
        It has the rates `win`, `tie`, `loss`, `player_bust` and `dealer_bust`, and `edge`, the player's mean score in a
        round; `interval(measure)`; `payoffs` and `sd`, for one round's score; and `rounds` and `seed`.

    Examples
    --------
    >>> run = t21.simulate("joker", t21.stand_at(16), rounds=100_000, rng=1)
    >>> low, high = run.interval("win")
    >>> low < t21.solve("joker", t21.stand_at(16)).win < high
    True
    """
    setup, numbers = setup_of(rules, strategy, dealer, rng, shuffle), range(ROUNDS("rounds", rounds))
    try:
        counts = count(setup, numbers, progress) if executor is None else _count_on(executor, setup, numbers, progress)
    except HasMemory as doubt:  # a user's strategy that cannot be asked about many rounds at once
        played = play_in_order(setup, numbers, doubt, progress)
        counts = sum((block.tables.counted(block.scores()) for _, block in played), Counts())
    check_repeatable(setup.shuffle, setup.rules)
    return run_of(setup, counts)


def count(setup: Setup, rounds: range, progress: bool | None) -> Counts:
    """How often each score comes up. Each block is counted and forgotten, so memory does not grow with the run."""
    tables, counts = setup.tables, Counts()
    with (
        prepared(tables, setup.strategy, setup.dealer, within(progress)) as policies,
        progress_bar(len(rounds), results.ROUNDS, progress) as tick,
    ):
        scores_of = scorer(tables, policies, setup, len(rounds))
        for decks in setup.decks(rounds):
            counts += tables.counted(scores_of(decks))  # a Counter of the scores
            tick(decks.count)
    return counts


def scorer(tables: Tables, policies: Sequence[Policy], setup: Setup, rounds: int) -> Callable[[Decks], Ints]:
    """A function that plays a block, and gives its scores. Past two million rounds, `transitions.py` speeds it up."""

    def by_the_loop(decks: Decks) -> Ints:
        return play(tables, policies, decks).scores()

    return sped_up(by_the_loop, Rounds(tables, policies, 1), (setup.strategy, setup.dealer), rounds)


def play(tables: Tables, policies: Sequence[Policy], decks: Decks) -> Rounds:
    """Play a block from the start. It begins again if a user's strategy turns out to look at more than was thought."""
    for policy in policies:
        policy.trim()
    return patiently(lambda: play_block(Rounds(tables, policies, decks.count), decks))


@dataclass(frozen=True, kw_only=True, repr=False)
class Run(Displayed, Measures):
    """The six measures over some simulated rounds, and what it takes to get the same rounds again."""

    rounds: int
    seed: int
    _shuffle: str | None

    def interval(self, measure: str = "edge", level: float = 0.95) -> tuple[float, float]:
        """A confidence interval for a measure: Wilson's for a rate, and a normal one for the edge.

        Parameters
        ----------
        measure : str
            "edge", "win", "tie", "loss", "player_bust" or "dealer_bust".
        level : float
            How often such an interval holds the true value.

        Returns
        -------
        (low, high)
        """
        value = getattr(self, one_of(*MEASURES)("measure", measure))
        if measure == "edge":
            payoffs, squares = payoff_range(self.rules), self.rounds * (self.sd**2 + value**2)
            low, high = mean_interval(value * self.rounds, squares, self.rounds, level, within=payoffs)
        else:
            low, high = rate_interval(round(value * self.rounds), self.rounds, level)
        return float(low), float(high)

    def _sheet(self) -> Sheet:
        rows = [("", results.ESTIMATE(), results.INTERVAL())]
        for name in MEASURES:
            value, low, high = (measure_text(name, each) for each in (getattr(self, name), *self.interval(name)))
            rows.append((results.MEASURES[name](), value, results.FROM_TO(low=low, high=high)))
        title = results.RUN(**self._in_words(), rounds=self.rounds, seed=self.seed)
        shuffle = results.SHUFFLED_BY(shuffle=self._shuffle) if self._shuffle else ""
        return Sheet(title + shuffle, rows, results.EDGE_MEANS())


def run_of(setup: Setup, scores: Mapping[Score, int]) -> Run:
    rounds = sum(scores.values())
    return Run(
        **{name: fsum(getattr(score, name) * n for score, n in scores.items()) / rounds for name in MEASURES},
        rules=setup.rules,
        strategy=strategy_name(setup.strategy),
        dealer_name=strategy_name(setup.dealer) if setup.dealer else None,
        rounds=rounds,
        seed=setup.seed,
        _shuffle=name_of(setup.shuffle) if setup.shuffle else None,
        _shares=shares_of(((score.edge, times) for score, times in scores.items()), out_of=rounds),
    )


@dataclass(frozen=True)
class Setup:
    """All that decides how each round goes. `cards` are a user's own decks, in place of shuffled ones."""

    rules: Rules
    strategy: Strategy
    seed: int
    shuffle: Shuffle | None
    dealer: Strategy | None = None
    cards: Ranks | None = None

    @property
    def tables(self) -> Tables:
        return tables_of(self.rules, self.dealer is not None)

    def decks(self, rounds: range, size: int = BLOCK) -> Iterator[Decks]:
        """The decks of some rounds, a block at a time."""
        if self.cards is not None:
            return (OwnDecks(self.rules, self.seed, block, self.cards) for block in in_blocks(rounds, size))
        return (Decks(self.rules, self.seed, block, self.shuffle) for block in in_blocks(rounds, size))

    def pieces(self, rounds: range) -> Iterator[range]:
        """The rounds, in pieces for an executor. A shuffle that is written in Python makes a block slow enough."""
        return in_blocks(rounds, BLOCK * (1 if self.shuffle else BLOCKS_IN_A_TASK))


def setup_of(
    rules: RulesLike, strategy: StrategyLike, dealer: StrategyLike | None, rng: Seed, shuffle: ShuffleLike
) -> Setup:
    """Check a user's arguments."""
    rules, strategy = as_rules(rules), as_strategy(strategy)
    return Setup(rules, strategy, seed_from(rng), as_shuffle(shuffle, rules), as_dealer(dealer, rules, strategy))


def _count_on(executor: Executor, setup: Setup, rounds: range, progress: bool | None) -> Counts:
    """Counts are whole numbers, so they add up the same however the work is shared out."""
    if not is_repeatable(setup.shuffle, setup.rules):  # each worker would deal the same decks as all the others
        return count(setup, rounds, progress)
    counts, tasks = Counts(), ((piece, partial(count, setup, piece, False)) for piece in setup.pieces(rounds))
    with progress_bar(len(rounds), results.ROUNDS, progress) as tick:
        for piece, more in run_all(tasks, executor):
            counts += more
            tick(len(piece))
    return counts


def play_in_order(
    setup: Setup, rounds: range, doubt: HasMemory, progress: bool | None
) -> Iterator[tuple[Decks, Rounds]]:
    """Play one round after another, with the very calls that a loop over `Game` would make."""
    if setup.strategy is best or setup.dealer is best:
        raise doubt  # there is no best response to a strategy with a memory
    warnings.warn(errors.MEMORY_IS_SLOW(name=doubt.name, cause=doubt.cause), stacklevel=1)
    tables = setup.tables
    with progress_bar(len(rounds), results.ROUNDS, progress) as tick:
        for decks in setup.decks(rounds, IN_ORDER):
            ends = [one.play(setup.strategy).hands for one in one_by_one(tables, decks, setup.dealer)]
            block = Rounds(tables, (), decks.count)
            block.hands = [tables.hands[side].states_of([end[side] for end in ends]) for side in SIDES]
            yield decks, block
            tick(decks.count)
