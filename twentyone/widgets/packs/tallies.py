"""A class's tallies of how many cards the dealer took: reading, keeping, testing and simulating them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from itertools import count, islice
from pathlib import Path

import numpy as np

from twentyone.engine import Rules, preset
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import brief
from twentyone.helpers.textfiles import write_whole
from twentyone.helpers.typed import tidy
from twentyone.probability import chances, goodness_of_fit
from twentyone.probability.fit import Fit
from twentyone.texts import packs as say

FAIR = preset("face_one")
ALTERED = FAIR.replace(pack={"J": 0, "Q": 0, "K": 0, "8": 8, "9": 8, "10": 8})
CARDS = range(2, 11)  # a tally's columns. The last takes any longer hand too, which is one in 15,000.
HANDS, FEWEST_HANDS, MOST_HANDS = 30, 10, 200
PACKS = range(1, 31)
LEVEL = 0.05


@dataclass(frozen=True)
class Pack:
    """One pack's tally, with a count for each of `CARDS`, and the truth about the pack if that is known."""

    number: int
    tally: tuple[int, ...]
    altered: bool | None = None
    simulated: bool = False

    @cached_property
    def fit(self) -> Fit:
        return goodness_of_fit(dict(zip(CARDS, self.tally, strict=True)), "dealer_count", rules=FAIR, progress=False)

    @property
    def accused(self) -> bool:
        return self.fit.p_value < LEVEL


@cache
def shares(rules: Rules) -> Floats:
    """The chance of each of a tally's columns."""
    table = chances(rules, "dealer_count", progress=False)
    columns = table["dealer_count"].clip(upper=CARDS[-1]) - CARDS[0]
    return np.asarray(np.bincount(columns, table["chance"], len(CARDS)), float)


def simulated(altered: bool, seed: int) -> Iterator[Pack]:
    """The tallies of one simulated pair after another."""
    draw = np.random.RandomState(seed).multinomial  # NumPy never changes what this draws
    for number in count(1):
        yield Pack(number, tuple(draw(HANDS, shares(ALTERED if altered else FAIR)).tolist()), altered, simulated=True)


def rehearsal() -> list[Pack]:
    """A simulated class of 22 pairs, in which every third pack is altered."""
    fair, altered = simulated(False, seed=22), simulated(True, seed=2)
    return [pair[pair[0].number % 3 == 0] for pair in islice(zip(fair, altered, strict=True), 22)]


def missing_errors(packs: Sequence[Pack]) -> list[Pack]:
    """A simulated false alarm if these packs have none, and a simulated miss likewise."""
    made = {pack.altered for pack in packs if pack.accused != pack.altered}
    lacking = (truth for truth in (False, True) if truth not in made)
    return [next(pack for pack in simulated(truth, seed=5) if pack.accused != truth) for truth in lacking]


def whole_numbers(text: str) -> list[int]:
    words = re.findall(r"[^\s,;、]+", tidy(text, plain=True))
    for word in words:
        if not re.fullmatch("[0-9]{1,6}", word):
            raise ValueError(say.NOT_A_COUNT(given=brief(word)))
    return list(map(int, words))


def as_tally(counts: Sequence[int]) -> tuple[int, ...]:
    """A sheet's row of counts, which may stop at the last one that is not 0."""
    if len(counts) > 3 and counts[-1] == sum(counts[:-1]) > 0:
        raise ValueError(say.ENDS_IN_TOTAL(total=counts[-1]))
    if not 2 <= len(counts) <= len(CARDS):
        raise ValueError(say.HOW_MANY_COUNTS(most=len(CARDS)))
    if not FEWEST_HANDS <= sum(counts) <= MOST_HANDS:
        raise ValueError(say.HOW_MANY_HANDS(hands=sum(counts), fewest=FEWEST_HANDS, most=MOST_HANDS))
    return (*counts, *[0] * (len(CARDS) - len(counts)))


class Book:
    """What the teacher has typed. It is kept in the file alone, so every form and every restart sees the same."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    def read(self) -> tuple[dict[int, tuple[int, ...]], list[int] | None]:
        """Each pack's tally; and which packs were altered, or None until the teacher says."""
        if not self.path.exists():
            return {}, None
        try:
            kept = json.loads(self.path.read_bytes())
            tallies = {int(number): as_tally(whole_numbers(row)) for number, row in kept["tallies"].items()}
            return tallies, None if kept["altered"] is None else list(map(int, kept["altered"]))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(say.DAMAGED(path=self.path)) from None

    def packs(self) -> list[Pack]:
        """The class's packs or, if it has none, simulated ones."""
        tallies, altered = self.read()
        real = [Pack(n, tally, None if altered is None else n in altered) for n, tally in tallies.items()]
        return real or rehearsal()

    def enter(self, number: int, text: str) -> None:
        """Keep one pack's counts. With none, take the pack out."""
        (tallies, altered), counts = self.read(), whole_numbers(text)
        tallies.pop(number, None)
        self._write(tallies | ({number: as_tally(counts)} if counts else {}), altered)

    def reveal(self, text: str) -> None:
        """Keep the numbers of the altered packs. A 0 says that there were none."""
        numbers = whole_numbers(text)
        if beyond := [number for number in numbers if number > PACKS[-1]]:
            raise ValueError(say.NO_SUCH_PACK(number=beyond[0], most=PACKS[-1]))
        self._write(self.read()[0], sorted(set(numbers)) or None)

    def put_away(self) -> Path | None:
        """Make way for another class. Returns where this one's file has gone."""
        if not self.path.exists():
            return None
        stem = f"{self.path.stem} {datetime.now():%Y-%m-%d %H.%M}"
        names = (self.path.with_stem(f"{stem} ({n})" if n > 1 else stem) for n in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))

    def _write(self, tallies: dict[int, tuple[int, ...]], altered: list[int] | None) -> None:
        rows = {number: as_typed(tally) for number, tally in sorted(tallies.items())}
        write_whole(self.path, json.dumps({"tallies": rows, "altered": altered}, indent=1).encode())


def as_typed(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))
