"""Which card comes next: the decks of many rounds, all shuffled at once.

The fair shuffle picks the top card from all N, the next from the N - 1 that are left, and so on. A round needs only
its first few cards, so the picks are made one *depth* at a time: the top card of every deck, then every second card.

A pick says "the k-th of the cards that are left". To find that card, put the earlier cards back, latest first: each
pushes it one place on, if it goes back at or before it. With the cards A 2 3 4 5 at the places 0 to 4:

    the first pick is 1: the 2. That leaves A 3 4 5.
    the second pick is 2: the 4. Putting the 2 back at place 1 pushes it from place 2 to place 3, where it began.

Rounds are dealt in blocks of 65,536. Each block has random numbers of its own, made from the seed and the block's
number, so any round can be dealt without those before it. Only a bit generator's raw output is used, since that is what
NumPy promises never to change. Every constant here fixes which rounds a seed gives, and must stay as it is.

Read `Decks` and `Picks`. The rest is for a user's own cards, for seeds, and for shuffles other than the fair one.
"""

from __future__ import annotations

import re
import secrets
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, partial
from numbers import Real
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import RANK_NUMBER, RANKS, new_pack, rank_of, ranks_in_pack
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.model import RulesLike, as_rules
from twentyone.engine.rules.turns import SIDES
from twentyone.helpers.arrays import Bools, Floats
from twentyone.helpers.checks import brief, name_of, where, whole
from twentyone.texts import errors

Seed: TypeAlias = int | np.integer[Any] | np.random.Generator | np.random.SeedSequence | np.random.BitGenerator | None
Shuffle: TypeAlias = Callable[[NDArray[Any], np.random.Generator], NDArray[Any]]
ShuffleLike: TypeAlias = Shuffle | str | None
Places: TypeAlias = NDArray[np.unsignedinteger[Any]]
Ranks: TypeAlias = NDArray[np.uint8]  # 1 for an ace, 11, 12 and 13 for J, Q and K, and 14 for a joker

BLOCK = 65_536  # rounds that are dealt together
BATCH = 1_024  # decks that a user's shuffle is given at a time
SEED_BITS = 48  # a spreadsheet keeps 15 digits
CARDS, SHUFFLES, COINS = 0, 2, (1, 3)  # what a stream of random numbers is for; each side has coins of its own
KEPT_ROUNDS = whole(1, 10_000_000)  # in a table or an array
MOST_CARDS = 2_000_000_000  # in an array


class Decks:
    """The shuffled decks of some rounds of one block, counted from 0.

    Here a card is its *place* in a deck that is sorted by rank. `names` has the card at each place, such as "AH".
    """

    def __init__(self, rules: Fields, seed: int, rounds: range, shuffle: Shuffle | None = None) -> None:
        self.count = len(rounds)
        self.names, new_deck, self._ranks_at = sorted_deck(rules)
        self._seed, self._rounds, self._type = seed, rounds, new_deck.dtype
        self._some: NDArray[np.intp] | None = None  # which of the rounds are left, after `only`
        self._picks: dict[int, Places] = {}
        endless = rules.decks is None  # then any card may come again, and there are none to put back
        self._put_back = not endless and shuffle is None
        self._picks_at: Callable[[int], Places] = Picks(len(new_deck), not endless, seed, rounds).at
        if shuffle:  # it gives whole decks, so the "pick" at a depth is simply that row of them
            self._picks_at = new_deck[shuffled(shuffle, len(new_deck), seed, rounds).T].__getitem__

    def next_card(self, depth: int, needed: Bools | bool = False) -> Ranks:
        """The rank of each deck's card at this depth. Only a user's deck can lack a `needed` one."""
        ranks: Ranks = self.ranks(depth, depth + 1)[0]
        return ranks

    def ranks(self, start: int, stop: int) -> Ranks:
        """The ranks at some depths, with a row for each depth and a column for each deck."""
        return self._ranks_at(self.places(start, stop))

    def places(self, start: int, stop: int) -> Places:
        """The same cards as places. They begin as picks, and the earlier cards are put back."""
        places = np.array([self._pick(depth) for depth in range(start, stop)], self._type).reshape(-1, self.count)
        for earlier in reversed(range(stop - 1 if self._put_back else 0)):
            later = places[max(earlier + 1 - start, 0) :]  # a view of the rows after it, so += changes `places`
            later += (later >= self._pick(earlier)).view(np.uint8)  # True counts 1
        return places

    def only(self, some: NDArray[np.intp]) -> Self:
        """Some of these decks, by their numbers."""
        fewer = copy(self)
        fewer.count, fewer._picks = len(some), {}
        fewer._some = some if self._some is None else self._some.take(some)
        return fewer

    def are_mostly_done(self, unfinished: Bools) -> bool:
        """Whether so few decks are still needed that it pays to go on with those alone."""
        return self.count > 2_000 and bool(np.count_nonzero(unfinished) < 0.25 * self.count)

    def coins(self, side: int, depth: int) -> Floats:
        """For each round, a number from 0 up to 1. A side that hits with the chance p does so if this is below p."""
        tossed = coins(self._seed, self._rounds, side, depth)
        return tossed if self._some is None else tossed.take(self._some)

    def _pick(self, depth: int) -> Places:
        if depth not in self._picks:
            picks = self._picks_at(depth)
            self._picks[depth] = picks if self._some is None else picks.take(self._some, mode="clip")
        return self._picks[depth]


class Picks:
    """The fair shuffle's random picks for some rounds of one block. An endless deck is not `used_up`."""

    def __init__(self, size: int, used_up: bool, seed: int, rounds: range) -> None:
        self._size, self._used_up, self._given = size, used_up, (size, used_up, seed, rounds)
        block, first = divmod(rounds.start, BLOCK)
        self._wanted = slice(first, first + len(rounds))
        self._bits = stream(seed, CARDS, block)
        self._by_depth: list[Places] = []
        self._lock = threading.Lock()

    def at(self, depth: int) -> Places:
        """Each round's pick at this depth: from 0 to 51 for the top card of 52, to 50 for the next, and so on."""
        if depth >= len(self._by_depth):
            with self._lock:
                while depth >= len(self._by_depth):
                    left = self._size - len(self._by_depth) * self._used_up
                    # The whole block's picks are drawn, so that a round's cards do not depend on which are wanted.
                    picks = below(self._bits, left, BLOCK)  # like rng.integers(left, size=BLOCK)
                    wanted = picks[self._wanted]  # a part is copied, or it would keep the whole alive
                    self._by_depth.append(wanted.astype(np.min_scalar_type(self._size), copy=len(wanted) < BLOCK))
        return self._by_depth[depth]

    def __reduce__(self) -> tuple[Any, ...]:
        return Picks, self._given


@lru_cache(maxsize=64)
def sorted_deck(rules: Fields) -> tuple[tuple[str, ...], Places, Callable[[Places], Ranks]]:
    """The deck's cards sorted by rank, where each card of a new deck lies among them, and the ranks at any places."""
    new = new_pack(rules) * (rules.decks or 1)
    ranks = np.array([RANK_NUMBER[rank_of(card)] for card in new], np.uint8)
    order = ranks.argsort(kind="stable")
    cards, places = tuple(new[place] for place in order), order.argsort().astype(np.min_scalar_type(len(new)))
    each = int((ranks == ranks.min()).sum())

    def by_division(places: Places) -> Ranks:
        numbers = (places // each).astype(np.uint8, copy=False)
        numbers += 1
        return numbers

    # Where every rank has as many cards, a division does the look-up's job several times as fast.
    return cards, places, by_division if (by_division(places) == ranks).all() else ranks[order].take


def in_blocks(rounds: range, size: int = BLOCK) -> Iterator[range]:
    return (rounds[start : start + size] for start in range(0, len(rounds), size))


def deal(
    rules: RulesLike, *, rounds: int = 1_000, rng: Seed = None, shuffle: ShuffleLike = None, depth: int | None = None
) -> Ranks:
    """Shuffled decks as an array: the very cards that `simulate`, `sample`, `record` and `Game` deal for a seed.

    Parameters
    ----------
    rules : Rules or str
        The game. Only its pack matters.
    rounds : int
        How many decks, up to 10 million.
    rng : int, Generator or None
        The seed.
    shuffle : function, optional
        A shuffle in place of the fair one, as for `simulate`.
    depth : int, optional
        How many cards of each deck. By default the whole deck or, for an endless one, enough for any round.

    Returns
    -------
    ndarray of uint8
        A row for each round, top card first. An ace is 1; J, Q and K are 11, 12 and 13; a joker is 14.

    Examples
    --------
    >>> t21.deal("joker", rounds=2, rng=1, depth=5).tolist()
    [[5, 1, 12, 9, 13], [8, 3, 4, 3, 12]]
    """
    rules, rounds, seed = as_rules(rules), KEPT_ROUNDS("rounds", rounds), seed_from(rng)
    shuffle, size = as_shuffle(shuffle, rules), len(sorted_deck(rules)[0])
    if rules.decks is None:
        size = sum(hands.longest_hand(rules, side, dealer_chooses=True) for side in SIDES)
    depth = size if depth is None else whole(1, size if rules.decks else 2 * hands.FOR_EVER)("depth", depth)
    if rounds * depth > MOST_CARDS:
        raise ValueError(errors.TOO_MANY_TO_DEAL(limit=MOST_CARDS))
    cards = np.empty((rounds, depth), np.uint8)
    for block in in_blocks(range(rounds)):
        decks = Decks(rules, seed, block, shuffle)
        for depths in in_blocks(range(depth), 8):  # few enough to stay in the processor's cache
            cards[block.start : block.stop, depths.start : depths.stop] = decks.ranks(depths.start, depths.stop).T
    check_repeatable(shuffle, rules)
    return cards


class OwnDecks(Decks):
    """Some rows of a user's `cards`, in place of shuffled decks. Here a card's place is its rank."""

    def __init__(self, rules: Fields, seed: int, rounds: range, cards: Ranks) -> None:
        super().__init__(rules, seed, rounds)
        self._cards = np.pad(cards[rounds.start : rounds.stop], [(0, 0), (0, 1)])  # rank 0: the row has run out
        self._picks_at, self._put_back = self._cards.T.__getitem__, False
        self._ranks_at = partial(np.asarray, dtype=np.uint8)
        pack = ranks_in_pack(rules)
        self._stock = np.array([pack.get(rank, 0) * (rules.decks or 2 * hands.FOR_EVER) for rank in ("", *RANKS)])

    def next_card(self, depth: int, needed: Bools | bool = False) -> Ranks:
        """A card that the row or the deck does not have is refused if it is needed, and is otherwise rank 0."""
        so_far = self.ranks(0, depth + 1)
        ranks: Ranks = so_far[-1]
        lacking: Bools = (so_far == ranks).sum(axis=0, dtype=np.int16) > self._stock.take(ranks)
        if (faults := lacking & needed).any():
            first = int(faults.argmax())
            row, rank = self._rounds[first if self._some is None else self._some[first]], int(ranks[first])
            text = errors.ROW_HAS_TOO_MANY if rank else errors.ROW_RUNS_OUT
            raise ValueError(text(row=row, depth=depth, rank=rank, card=RANKS[rank - 1], count=self._stock[rank]))
        return ranks * ~lacking


def as_cards(cards: Any) -> Ranks:
    """Check a `cards=` argument. Rows of a list may differ in length, and the shorter are filled with rank 0."""
    filled: Bools | bool = True
    if isinstance(cards, list | tuple) and all(isinstance(row, list | tuple | range | np.ndarray) for row in cards):
        lengths = np.array([len(row) for row in cards], int)
        filled, values = np.arange(lengths.max(initial=0)) < lengths[:, None], [card for row in cards for card in row]
        cards = np.zeros(np.shape(filled), int if set(map(type, values)) == {int} else object)
        cards[filled] = values
    if (array := np.asarray(cards)).ndim != 2 or not len(array):
        raise ValueError(errors.NOT_ROWS_OF_CARDS(given=f"{type(cards).__name__} {array.shape}"))
    KEPT_ROUNDS("len(cards)", len(array))
    is_rank = (array >= 1) & (array <= len(RANKS)) if array.dtype.kind in "iu" else _is_rank(array).astype(bool)
    if (faults := filled & ~is_rank).any():
        row, depth = np.unravel_index(faults.argmax(), faults.shape)
        raise ValueError(errors.NOT_A_RANK(row=row, depth=depth, given=brief(array[row, depth])))
    return array.astype(np.uint8, copy=False)


_is_rank = np.frompyfunc(lambda card: card is not True and isinstance(card, Real) and card in range(1, 15), 1, 1)

# Seeds, and the random numbers that come from them

FROM_THE_SYSTEM: deque[int] = deque(maxlen=1)  # the latest seed, which shows that a strategy has drawn one
_SEED = where(
    lambda value: isinstance(value, int | np.integer) and not isinstance(value, bool) and bool(value >= 0),
    int,
    errors.SEED,
)


def seed_from(rng: Seed) -> int:
    """The seed itself, or one drawn from a generator or, for None, from the system."""
    if rng is None:
        FROM_THE_SYSTEM.append(seed := secrets.randbits(SEED_BITS))
        return seed
    if isinstance(rng, np.random.SeedSequence):
        rng = np.random.PCG64(rng)
    if isinstance(rng, np.random.Generator | np.random.BitGenerator):
        return _next_64_bits(rng.bit_generator if isinstance(rng, np.random.Generator) else rng) >> (64 - SEED_BITS)
    given: object = rng
    if isinstance(given, float) and given.is_integer() and given < 2**SEED_BITS:
        given = int(given)  # pandas makes a float of a seed that shares a row with floats
    return _SEED("rng", given)


def _next_64_bits(bits: np.random.BitGenerator) -> int:
    raw = int(bits.random_raw())
    return raw << 32 | int(bits.random_raw()) if isinstance(bits, np.random.MT19937) else raw  # it gives 32 at a time


def stream(seed: int, purpose: int, *place: int) -> np.random.BitGenerator:
    return np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(purpose, *place)))


def below(bits: np.random.BitGenerator, limit: int, count: int) -> Places:
    """`count` whole numbers, each equally likely to be any from 0 to `limit` - 1.

    Sixteen bits fall into one of `limit` bins of equal width. The few that fall past the last bin are dropped.
    """
    raw = bits.random_raw(count // 4 + 32).astype("<u8", copy=False).view("<u2")
    raw //= 0xFFFF // limit
    numbers: Places
    if limit < 256:  # the same as the other branch, but bytes drop a value far faster than arrays do
        numbers = np.frombuffer(raw.astype(np.uint8).tobytes().replace(bytes([limit]), b""), np.uint8)[:count]
    else:
        numbers = raw[raw < limit][:count]
    return numbers if len(numbers) == count else np.concatenate([numbers, below(bits, limit, count - len(numbers))])


def coins(seed: int, rounds: range, side: int, depth: int) -> Floats:
    """For some rounds of a block, the number from 0 up to 1 that settles a chance of hitting, after so many cards."""
    block, first = divmod(rounds.start, BLOCK)
    bits = stream(seed, COINS[side], block, depth)
    return (bits.random_raw(first + len(rounds))[first:] >> np.uint64(11)) * 2.0**-53


# Shuffles other than the fair one: the Swing game's, and those that students write


@dataclass(frozen=True, repr=False)
class SwapShuffle:
    swaps: int

    def __call__(self, decks: NDArray[Any], rng: np.random.Generator) -> NDArray[Any]:
        count, size = decks.shape
        cards, starts = decks.flatten(), np.arange(count) * size
        for _ in range(self.swaps):
            one, other = starts + below(rng.bit_generator, size, 2 * count).reshape(2, count)
            cards[one], cards[other] = cards[other], cards[one]
        return cards.reshape(count, size)

    def __repr__(self) -> str:
        return f"swap_shuffle({self.swaps})"


def swap_shuffle(swaps: int = 52) -> Shuffle:
    """The Swing game's shuffle: so many swaps, each of two places picked independently. With 52 it is not fair.

    Parameters
    ----------
    swaps : int
        How many, up to 100,000.

    Returns
    -------
    function
        A shuffle, for `shuffle=`.

    Examples
    --------
    >>> t21.deal("classic", rounds=1, depth=4, shuffle=t21.swap_shuffle(0)).tolist()  # a new pack
    [[1, 2, 3, 4]]
    """
    return SwapShuffle(whole(0, 100_000)("swaps", swaps))


def as_shuffle(shuffle: ShuffleLike, rules: Fields) -> Shuffle | None:
    """Check a `shuffle=` argument. The text that a study writes for `swap_shuffle` will do."""
    if shuffle is None:
        return None
    if rules.decks is None:
        raise ValueError(errors.ENDLESS_SHUFFLE())
    if isinstance(shuffle, str) and (match := re.fullmatch(r"swap_shuffle\((\d+)\)", shuffle)):
        return swap_shuffle(int(match[1]))
    if not callable(shuffle) or shuffle is swap_shuffle:  # type: ignore[comparison-overlap]
        raise TypeError(errors.NOT_A_SHUFFLE(given=brief(shuffle)))
    return shuffle


def shuffled(shuffle: Shuffle, size: int, seed: int, rounds: range) -> NDArray[np.uint16]:
    """The decks of some rounds (counted from 0), one a row, as a shuffle leaves them."""
    batches = range(rounds.start // BATCH, -(-rounds.stop // BATCH))
    decks = np.concatenate([_one_batch(shuffle, size, seed, batch) for batch in batches])
    return decks[rounds.start % BATCH :][: len(rounds)]


def is_repeatable(shuffle: Shuffle | None, rules: Fields) -> bool:
    """Whether a shuffle gives the same decks for the same seed. One with a generator of its own does not."""
    if shuffle is None or isinstance(shuffle, SwapShuffle):
        return True
    first, again = (_one_batch(shuffle, len(sorted_deck(rules)[0]), 0, 0) for _ in range(2))
    return np.array_equal(first, again)


def check_repeatable(shuffle: Shuffle | None, rules: Fields) -> None:
    """Warn unless the seed is what decides a shuffle's decks. It comes after the work, since it may draw numbers."""
    if not is_repeatable(shuffle, rules):
        warnings.warn(errors.SHUFFLE_OWN_RANDOMNESS(name=name_of(shuffle)), stacklevel=1)
    elif shuffle and not isinstance(shuffle, SwapShuffle):
        first, other = (_one_batch(shuffle, len(sorted_deck(rules)[0]), 0, batch) for batch in (0, 1))
        if np.array_equal(first, other) and (first != first[0]).any():
            warnings.warn(errors.SHUFFLE_REPEATS(name=name_of(shuffle), count=BATCH), stacklevel=1)


def _one_batch(shuffle: Shuffle, size: int, seed: int, batch: int) -> NDArray[np.uint16]:
    new = np.arange(size)
    answer = shuffle(np.tile(new, (BATCH, 1)), np.random.Generator(stream(seed, SHUFFLES, batch)))
    try:
        decks = np.asarray(answer)
    except ValueError:  # rows of different lengths
        decks = np.asarray(None)
    if decks.shape != (BATCH, size) or decks.dtype.kind not in "iuf":
        given = f"{decks.dtype} {decks.shape}" if decks.ndim else brief(answer)
        raise ValueError(errors.SHUFFLE_SHAPE(name=name_of(shuffle), given=given, shape=(BATCH, size)))
    spoilt = (np.sort(decks, axis=1) != new).any(axis=1)
    if spoilt.any():
        lost = np.setdiff1d(new, decks[spoilt.argmax()])[0]
        raise ValueError(errors.SHUFFLE_LOSES_CARDS(name=name_of(shuffle), card=lost))
    return decks.astype(np.uint16)
