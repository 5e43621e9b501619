"""Shuffles other than the fair one: the Swing game's, and those that students write."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.dealing import randomness
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.pack import new_pack
from twentyone.helpers.checks import brief, name_of, whole
from twentyone.texts import errors

Shuffle: TypeAlias = Callable[[NDArray[Any], np.random.Generator], NDArray[Any]]
ShuffleLike: TypeAlias = Shuffle | str | None

BATCH = 1_024  # decks that a shuffle is given at a time


@dataclass(frozen=True, repr=False)
class SwapShuffle:
    swaps: int

    def __call__(self, decks: NDArray[Any], rng: np.random.Generator) -> NDArray[Any]:
        count, size = decks.shape
        cards, starts = decks.flatten(), np.arange(count) * size
        for _ in range(self.swaps):
            one, other = starts + randomness.below(rng.bit_generator, size, 2 * count).reshape(2, count)
            cards[one], cards[other] = cards[other], cards[one]
        return cards.reshape(count, size)

    def __repr__(self) -> str:
        return f"swap_shuffle({self.swaps})"


def swap_shuffle(swaps: int = 52) -> Shuffle:
    """The Swing game's shuffle: so many swaps, each of two places picked independently. With 52 it is not fair."""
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


def check_repeatable(shuffle: Shuffle | None, rules: Fields) -> bool:
    """Whether a shuffle gives the same decks for the same seed. It warns unless the seed is what decides them."""
    if shuffle is None or isinstance(shuffle, SwapShuffle):
        return True
    size = len(new_pack(rules)) * (rules.decks or 1)
    first, again, other = (_one_batch(shuffle, size, 0, batch) for batch in (0, 0, 1))
    if not np.array_equal(first, again):
        warnings.warn(errors.SHUFFLE_OWN_RANDOMNESS(name=name_of(shuffle)), stacklevel=1)
        return False
    if np.array_equal(first, other) and (first != first[0]).any():
        warnings.warn(errors.SHUFFLE_REPEATS(name=name_of(shuffle), count=BATCH), stacklevel=1)
    return True


def _one_batch(shuffle: Shuffle, size: int, seed: int, batch: int) -> NDArray[np.uint16]:
    new = np.arange(size)
    answer = shuffle(np.tile(new, (BATCH, 1)), np.random.Generator(randomness.stream(seed, randomness.SHUFFLES, batch)))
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
