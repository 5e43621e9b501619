"""Where the kit's randomness comes from.

Rounds are dealt in blocks, and each block has streams of its own, made from the seed and the block's number. So any
round can be dealt without those before it, by any process. Only a bit generator's raw output is used, since that is
what NumPy promises never to change. Every constant here fixes which rounds a seed gives, and must stay as it is.
"""

import secrets
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.helpers.checks import where
from twentyone.texts import errors

Seed: TypeAlias = int | np.integer[Any] | np.random.Generator | np.random.SeedSequence | np.random.BitGenerator | None
Numbers: TypeAlias = NDArray[np.unsignedinteger[Any]]

BLOCK = 65_536  # rounds that are dealt together
SEED_BITS = 48  # a spreadsheet keeps 15 digits
CARDS, SHUFFLES, COINS = 0, 2, (1, 3)  # what a stream is for; each side has coins of its own

_SEED = where(
    lambda value: isinstance(value, int | np.integer) and not isinstance(value, bool) and bool(value >= 0),
    int,
    errors.SEED,
)


def seed_from(rng: Seed) -> int:
    """The seed itself, or one drawn from a generator or, for None, from the system."""
    if rng is None:
        return secrets.randbits(SEED_BITS)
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


def below(bits: np.random.BitGenerator, limit: int, count: int) -> Numbers:
    """`count` whole numbers, each equally likely to be any from 0 to `limit` - 1.

    Sixteen bits fall into one of `limit` bins of equal width. The few that fall past the last bin are dropped.
    """
    raw = bits.random_raw(count // 4 + 32).astype("<u8", copy=False).view("<u2")
    raw //= 0xFFFF // limit
    numbers: Numbers
    if limit < 256:  # the same as the other branch, but bytes drop a value far faster than arrays do
        numbers = np.frombuffer(raw.astype(np.uint8).tobytes().replace(bytes([limit]), b""), np.uint8)[:count]
    else:
        numbers = raw[raw < limit][:count]
    return numbers if len(numbers) == count else np.concatenate([numbers, below(bits, limit, count - len(numbers))])


def coins(seed: int, rounds: range, side: int, depth: int) -> NDArray[np.float64]:
    """For some rounds of a block, the number from 0 up to 1 that settles a chance of hitting, after so many cards."""
    block, first = divmod(rounds.start, BLOCK)
    bits = stream(seed, COINS[side], block, depth)
    return (bits.random_raw(first + len(rounds))[first:] >> np.uint64(11)) * 2.0**-53
