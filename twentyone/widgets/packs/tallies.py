"""A class's tallies of how many cards the dealer took: reading, keeping, testing and simulating them."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cache, lru_cache
from itertools import count, islice
from pathlib import Path

import numpy as np
import pandas as pd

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

    @property
    def fit(self) -> Fit:
        return _fit(self.tally)

    @property
    def accused(self) -> bool:
        return self.fit.p_value < LEVEL


@lru_cache(maxsize=256)
def _fit(tally: tuple[int, ...]) -> Fit:
    return goodness_of_fit(dict(zip(CARDS, tally, strict=True)), "dealer_count", rules=FAIR, progress=False)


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


def may_end_in_total(counts: Sequence[int]) -> bool:
    """Whether the last number is the sum of the others, as in 5 5 5 15. Only the teacher knows which it is."""
    return len(counts) > 2 and counts[-1] == sum(counts[:-1]) > 0


def as_tally(counts: Sequence[int]) -> tuple[int, ...]:
    """A sheet's row of counts, which may stop at the last one that is not 0."""
    if not 2 <= len(counts) <= len(CARDS):
        raise ValueError(say.HOW_MANY_COUNTS(most=len(CARDS)))
    if not FEWEST_HANDS <= sum(counts) <= MOST_HANDS:
        raise ValueError(say.HOW_MANY_HANDS(hands=sum(counts), fewest=FEWEST_HANDS, most=MOST_HANDS))
    return (*counts, *[0] * (len(CARDS) - len(counts)))


def fault_in(text: str, sure: bool = False) -> str:
    """Why a typed row cannot be kept as it stands, or nothing if it can."""
    try:
        counts = whole_numbers(text)
        if may_end_in_total(counts) and not sure:
            return say.ENDS_IN_TOTAL(total=counts[-1])
        if counts:
            as_tally(counts)
    except ValueError as problem:
        return str(problem)
    return ""


@dataclass
class Sheet:
    """All that the teacher has typed for one class."""

    began: float
    name: str = ""
    tallies: dict[int, tuple[int, ...]] = field(default_factory=dict)
    unsettled: dict[int, str] = field(default_factory=dict)  # text that is no tally yet; such a pack is not tested
    altered: list[int] | None = None  # until the teacher says

    @property
    def empty(self) -> bool:
        return not (self.tallies or self.unsettled)

    def packs(self) -> list[Pack]:
        """The packs to be tested or, if nothing has been typed, simulated ones."""
        if self.empty:
            return rehearsal()
        settled = {number: tally for number, tally in self.tallies.items() if number not in self.unsettled}
        return [Pack(n, tally, None if self.altered is None else n in self.altered) for n, tally in settled.items()]

    def as_csv(self) -> bytes:
        columns = ["pack", *(f"cards_{cards}" for cards in CARDS), "chi_square", "p_value", "accused", "altered"]
        rows = [
            [pack.number, *pack.tally, pack.fit.chi_square, pack.fit.p_value, pack.accused, pack.altered]
            for pack in ([] if self.empty else self.packs())
        ]
        return pd.DataFrame(rows, columns=columns).to_csv(index=False).encode("utf-8-sig")


class Book:
    """A class's sheet. It is kept in the file alone, so every form and every restart sees the same."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    def read(self) -> Sheet:
        if not self.path.exists():
            return Sheet(time.time())
        try:
            kept = json.loads(self.path.read_bytes())
            return Sheet(
                float(kept.get("began", self.path.stat().st_mtime)),
                str(kept.get("name", "")),
                {int(number): as_tally(whole_numbers(row)) for number, row in kept["tallies"].items()},
                {int(number): str(text) for number, text in kept.get("unsettled", {}).items()},
                None if kept["altered"] is None else list(map(int, kept["altered"])),
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(say.DAMAGED(path=self.path)) from None

    def enter(self, number: int, text: str, sure: bool = False) -> None:
        """Keep one pack's counts or, with none, take the pack out. Text with a `fault_in` it is kept as unsettled.

        `sure` says that the last number is a count, whatever the others add up to.
        """
        sheet = self.read()
        sheet.unsettled.pop(number, None)
        if fault_in(text, sure):
            sheet.unsettled[number] = tidy(text)
        elif counts := whole_numbers(text):
            sheet.tallies[number] = as_tally(counts)
        else:
            sheet.tallies.pop(number, None)
        self.write(sheet)

    def reveal(self, text: str) -> None:
        """Keep the numbers of the altered packs. A 0 says that there were none."""
        numbers = whole_numbers(text)
        if beyond := [number for number in numbers if number > PACKS[-1]]:
            raise ValueError(say.NO_SUCH_PACK(number=beyond[0], most=PACKS[-1]))
        self.write(replace(self.read(), altered=sorted(set(numbers)) or None))

    def put_away(self) -> None:
        """Make way for another class. The file takes a dated name, unless nothing was typed in it."""
        with suppress(ValueError):  # a damaged one is kept
            if self.read().empty:
                self.path.unlink(missing_ok=True)
                return
        stem = f"{self.path.stem} {datetime.now():%Y-%m-%d %H.%M}"
        names = (self.path.with_stem(f"{stem} ({n})" if n > 1 else stem) for n in count(1))
        self.path.rename(next(name for name in names if not name.exists()))

    def write(self, sheet: Sheet) -> None:
        kept = asdict(sheet) | {"tallies": {number: as_typed(tally) for number, tally in sorted(sheet.tallies.items())}}
        write_whole(self.path, json.dumps(kept, indent=1).encode())


def as_typed(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))
