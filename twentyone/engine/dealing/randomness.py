"""Where the kit's randomness comes from.

Rounds are dealt in blocks, and each block has streams of its own, made from the seed and the block's number. So any
round can be dealt without those before it, by any process. Only a bit generator's raw output is used, since that is
what NumPy promises never to change. Every constant here fixes which rounds a seed gives, and must stay as it is.
"""

import pickle
import random
import secrets
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.helpers.checks import where
from twentyone.texts import errors

Seed: TypeAlias = int | np.integer[Any] | np.random.Generator | np.random.SeedSequence | np.random.BitGenerator | None

BLOCK = 65_536  # rounds that are dealt together
SEED_BITS = 48  # a spreadsheet keeps 15 digits
CARDS, COINS, SHUFFLES = range(3)  # what a stream is for

_SEED = where(
    lambda value: isinstance(value, int | np.integer) and not isinstance(value, bool) and bool(value >= 0),
    int,
    errors.SEED,
)


def seed_from(rng: Seed) -> int:
    """The seed itself, or one drawn from a generator or, for None, from the system."""
    if rng is None:
        return secrets.randbits(SEED_BITS)
    if isinstance(rng, np.random.Generator | np.random.SeedSequence | np.random.BitGenerator):
        return int(np.random.default_rng(rng).integers(2**SEED_BITS))
    given: object = rng
    if isinstance(given, float) and given.is_integer() and given < 2**SEED_BITS:
        given = int(given)  # pandas makes a float of a seed that shares a row with floats
    return _SEED("rng", given)


def stream(seed: int, purpose: int, *place: int) -> np.random.BitGenerator:
    return np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(purpose, *place)))


def below(bits: np.random.BitGenerator, limit: int, count: int) -> NDArray[np.unsignedinteger[Any]]:
    """`count` whole numbers, each equally likely to be any from 0 to `limit` - 1.

    Sixteen bits fall into one of `limit` bins of equal width. The few that fall past the last bin are dropped.
    """
    raw = bits.random_raw(count // 4 + 32).astype("<u8", copy=False).view("<u2")
    raw //= 0xFFFF // limit
    numbers: NDArray[np.unsignedinteger[Any]]
    if limit < 256:  # the same as the other branch, but bytes drop a value far faster than arrays do
        numbers = np.frombuffer(raw.astype(np.uint8).tobytes().replace(bytes([limit]), b""), np.uint8)[:count]
    else:
        numbers = raw[raw < limit][:count]
    return numbers if len(numbers) == count else np.concatenate([numbers, below(bits, limit, count - len(numbers))])


def coins(seed: int, block: int, depth: int) -> NDArray[np.float64]:
    """For each round of a block, the number from 0 up to 1 that settles a chance of hitting, after so many cards."""
    return (stream(seed, COINS, block, depth).random_raw(BLOCK) >> np.uint64(11)) * 2.0**-53


def watch_generators(function: Callable[..., object]) -> Callable[[], object]:
    """A function whose result changes whenever `function` has drawn a random number from a generator we can see.

    We see the global ones of `random` and NumPy, and any that the function holds in a global, a closure, a default
    argument or an attribute.
    """
    code = getattr(function, "__code__", None)
    held = [function.__globals__.get(name) for name in code.co_names] if code else []
    held += [*(getattr(function, "__defaults__", None) or ()), *getattr(function, "keywords", {}).values()]
    held += getattr(getattr(function, "__self__", function), "__dict__", {}).values()
    for cell in getattr(function, "__closure__", None) or ():
        try:
            held.append(cell.cell_contents)
        except ValueError:  # a variable that has no value yet
            continue
    python: list[Any] = [random, *(each for each in held if type(each) is random.Random)]
    legacy: list[Any] = [np.random, *(each for each in held if isinstance(each, np.random.RandomState))]
    modern = [each for each in held if isinstance(each, np.random.Generator)]

    def states() -> object:
        numpy_states = [each.get_state(legacy=False) for each in legacy] + [each.bit_generator.state for each in modern]
        return [each.getstate() for each in python], pickle.dumps(numpy_states)

    return states
