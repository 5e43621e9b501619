"""One game of a room: its rules, and which cards it deals to whom."""

import hashlib
from dataclasses import dataclass

from twentyone.engine import SEED_BITS, Game, Rules


def seed_after(seed: int, purpose: str) -> int:
    """Another seed, which follows from this one. Stored rooms rely on it, so it must stay as it is."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[: SEED_BITS // 8])


@dataclass(frozen=True)
class ClassGame:
    number: int
    rules: Rules
    seed: int
    deals: str  # "same" or "own"

    def seed_of(self, pupil: int) -> int:
        return self.seed if self.deals == "same" else seed_after(self.seed, f"pupil {pupil}")

    def deal(self, pupil: int, round: int, hits: int = 0) -> Game:
        game = Game(self.rules, rng=self.seed_of(pupil), round=round)
        for _ in range(hits):
            game.hit()
        return game

    def name_of_deal(self, pupil: int, round: int) -> str:
        """The same for rounds on the same cards. Unlike their seed, it deals no others."""
        return f"d{seed_after(self.seed_of(pupil), f'deal {round}'):012x}"
