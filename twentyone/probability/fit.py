"""`goodness_of_fit`: Pearson's test of observed rounds against the rules' exact chances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any

import numpy as np
import pandas as pd

from twentyone.engine import (
    FACTS,
    Rules,
    RulesLike,
    Seed,
    StrategyLike,
    as_dealer,
    as_rules,
    as_strategy,
    game_in_words,
    seed_from,
)
from twentyone.helpers.arrays import Floats, Ints
from twentyone.helpers.checks import brief, whole
from twentyone.helpers.display import Displayed, Sheet, percent
from twentyone.probability.observed import deals_in, facts_in, is_sample, mixtures, named_in
from twentyone.probability.tables import as_facts, as_value
from twentyone.probability.theory import ANY_PLAYER, dealt_unasked, depends_on_player, weighed
from twentyone.studies.wording import fact_value, in_words
from twentyone.texts import chances as say
from twentyone.texts import listed

TALLIES = 100_000  # that are simulated, which gives a p-value a standard error of at most 0.0016
MOST_ROUNDS = 1_000_000_000


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Fit(Displayed):
    """How well some rounds fit the rules. `table` has each value's `count` and `expected` count.

    `seed` chose one round from each deal; it is None if no two rounds shared one.
    """

    chi_square: float
    df: int
    p_value: float
    rounds: int
    table: pd.DataFrame
    rules: Rules
    seed: int | None

    def _sheet(self) -> Sheet:
        fact = self.table.columns[0]
        title = say.FIT(rules=game_in_words(self.rules), fact=say.FACTS[fact], rounds=self.rounds)
        if impossible := self.table[fact][self.table["expected"] == 0].tolist():
            notes = [say.IMPOSSIBLE(fact=say.FACTS[fact], values=listed(fact_value(fact, v) for v in impossible))]
        else:
            rare = self.p_value < 0.001
            p, share = ("< 0.001", say.RARELY()) if rare else (f"= {self.p_value:.3g}", percent(self.p_value, 1))
            notes = [say.P_VALUE(chi_square=self.chi_square, df=self.df, p=p, share=share)]
            notes += [say.FITS_BADLY() if self.p_value < 0.05 else say.FITS()]
        notes += [] if self.seed is None else [say.ONE_OF_EACH_DEAL(seed=self.seed)]
        return Sheet(title, in_words(self.table).sheet.rows, say.BETWEEN_SENTENCES().join(notes))


def goodness_of_fit(
    observed: pd.DataFrame | Mapping[Any, int] | pd.Series[int],
    of: str,
    *,
    rules: RulesLike | None = None,
    strategy: StrategyLike | None = None,
    dealer: StrategyLike | None = None,
    rng: Seed = None,
    progress: bool | None = None,
) -> Fit:
    """Do these rounds fit the rules? Pearson's chi-square test, with a p-value by simulation.

    Parameters
    ----------
    observed : DataFrame, dict or Series
        A round log, a sample, or tallies such as {"win": 12, "tie": 3, "loss": 15}.
    of : str
        The fact to test; `chances` lists them.
    rules : Rules or str, optional
        The game to test against. A log knows its own.
    strategy, dealer : function, optional
        How each side played. The player's is needed only for a fact that depends on it.
    rng : int, Generator or None
        The seed that picks one round from each deal, where rounds shared one.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    Fit
        `chi_square`, `df`, `p_value`, `rounds`, `seed`, and a `table` of counts and expected counts.

    Examples
    --------
    >>> fit = t21.goodness_of_fit({True: 9, False: 31}, "dealer_bust", rules="classic")
    >>> fit.p_value > 0.05
    True
    """
    if len(facts := as_facts(of)) != 1:
        raise ValueError(say.ONE_FACT())
    fact, seed, shared = facts[0], seed_from(rng), False
    if isinstance(observed, pd.DataFrame):
        values = facts_in(observed, facts)[fact].iloc[_one_of_each_deal(deals_in(observed), seed)]
        counts = +Counter(values.value_counts().to_dict())
        if mixture := next(mixtures(observed, ["rules"] if dealt_unasked(fact) else ["rules", "dealer"]), None):
            raise ValueError(say.ONE_AT_A_TIME(**mixture))
        if dealer is None and not dealt_unasked(fact) and (name := named_in(observed, "dealer")[0]):
            raise ValueError(say.NEEDS_DEALER(name=name))
        rules = rules if rules is not None or is_sample(observed) else observed["rules"].iloc[0]
        shared = counts.total() < len(observed)
    else:
        counts = _tallies(observed, fact)
    if rules is None:
        raise ValueError(say.NEEDS_RULES())
    rules, player = as_rules(rules), as_strategy(ANY_PLAYER if strategy is None else strategy)
    dealer = as_dealer(dealer, rules, player)
    if strategy is None and depends_on_player(fact, rules, dealer):
        raise ValueError(say.NEEDS_STRATEGY(fact=fact))

    exact = weighed(rules, player, dealer, facts, progress)
    shares, rounds = dict(zip(exact[fact], exact["chance"] / exact["chance"].sum(), strict=True)), counts.total()
    rows = [(value, counts[value], rounds * shares.get(value, 0.0)) for value in sorted({*shares, *counts})]
    table = pd.DataFrame(rows, columns=[fact, "count", "expected"])
    chi_square, p_value = inf, 0.0
    if table["expected"].all():
        chi_square = float(_pearson(table["count"].to_numpy(), table["expected"].to_numpy()))
        as_far = _by_chance(tuple(sorted(shares.values())), rounds) >= chi_square * (1 - 1e-9) - 1e-12
        p_value = (1 + int(as_far.sum())) / (1 + TALLIES)
    figures: dict[str, Any] = dict(chi_square=chi_square, df=len(table) - 1, p_value=p_value, rounds=rounds)
    return Fit(**figures, table=table, rules=rules, seed=seed if shared else None)


def _pearson(counts: Any, expected: Floats) -> Any:
    return ((counts - expected) ** 2 / expected).sum(axis=-1)


@lru_cache(maxsize=16)
def _by_chance(shares: tuple[float, ...], rounds: int) -> Floats:
    """Pearson's sums for many tallies of a fair game.

    They are always the same, and so is the p-value of the same counts: NumPy never changes what `RandomState` draws.
    """
    draw, expected = np.random.RandomState(21).multinomial, rounds * np.array(shares)
    return np.concatenate([_pearson(draw(rounds, shares, TALLIES // 10), expected) for _ in range(10)])


def _one_of_each_deal(deals: Ints, seed: int) -> Any:
    order = np.random.SFC64(seed).random_raw(len(deals)).argsort()
    return order[np.unique(deals[order], return_index=True)[1]]


def _tallies(tallies: object, fact: str) -> Counter[Any]:
    if not isinstance(tallies, Mapping | pd.Series):
        raise TypeError(say.NOT_OBSERVED(given=brief(tallies)))
    if isinstance(tallies, pd.Series) and tallies.index.name is None and tallies.name in FACTS:
        raise ValueError(say.NOT_COUNTED())
    counts = Counter[Any]()
    for value, count in tallies.items():
        counts[as_value(value, fact)] += whole(0, MOST_ROUNDS)(say.TALLY_OF(value=brief(value)), count)
    whole(1, MOST_ROUNDS)(say.ALL_TALLIES(), counts.total())
    return +counts
