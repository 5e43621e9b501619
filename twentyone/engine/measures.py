"""What `solve` and `simulate` both give: the six measures, and the spread of one round's score."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum, sqrt
from typing import TYPE_CHECKING, TypeAlias

from twentyone.engine.model import Rules
from twentyone.engine.written.naming import game_in_words
from twentyone.texts import names, results

if TYPE_CHECKING:
    import pandas as pd

Shares: TypeAlias = tuple[tuple[float, float], ...]  # each score and its share, lowest score first


def shares_of(weights: Iterable[tuple[float, float]], out_of: float = 1) -> Shares:
    """Add up the weights of each score, and leave out the scores that have none."""
    sums: dict[float, float] = {}
    for score, weight in weights:
        sums[float(score)] = sums.get(score, 0) + weight
    return tuple((score, float(weight / out_of)) for score, weight in sorted(sums.items()) if weight > 0)


@dataclass(frozen=True, kw_only=True, repr=False)
class Measures:
    win: float
    tie: float
    loss: float
    edge: float
    player_bust: float
    dealer_bust: float
    rules: Rules
    strategy: str
    dealer_name: str | None  # of the dealer's strategy, unless it is the fixed one
    _shares: Shares

    def _in_words(self) -> dict[str, str]:
        strategy = names.strategy(self.strategy)
        if self.dealer_name:
            strategy = results.AGAINST(player=strategy, dealer=names.strategy(self.dealer_name))
        return {"rules": game_in_words(self.rules), "strategy": strategy}

    @property
    def payoffs(self) -> "pd.Series[float]":
        """Each score that comes up, and its share of the rounds."""
        import pandas as pd

        return pd.Series(dict(self._shares), name="chance").rename_axis("payoff")

    @property
    def sd(self) -> float:
        """The standard deviation of one round's score."""
        mean = fsum(score * share for score, share in self._shares)
        return sqrt(fsum((score - mean) ** 2 * share for score, share in self._shares))
