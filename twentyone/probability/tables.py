"""`chances`: one table for theory and for data, so that a class can lay one over the other."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from twentyone.engine import (
    FACTS,
    Outcome,
    RulesLike,
    StrategyLike,
    as_dealer,
    as_rules,
    as_strategy,
    best,
    spec_of,
    strategy_name,
)
from twentyone.helpers.checks import brief, plain, several
from twentyone.helpers.intervals import rate_interval
from twentyone.probability.observed import deals_in, facts_in, games_in, mixtures, named_in
from twentyone.probability.theory import depends_on_player, weighed
from twentyone.studies.spread import SUMMED_ROUNDS, Sums
from twentyone.texts import Text, did_you_mean, listed
from twentyone.texts import chances as say


def chances(
    source: RulesLike | pd.DataFrame,
    of: str | Sequence[str],
    *,
    given: str | Sequence[str] | Mapping[str, Any] | None = None,
    strategy: StrategyLike = best,
    dealer: StrategyLike | None = None,
    sum_of: int | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """The chance of each value of some facts, given any others: exactly from rules, or as observed in some rounds.

    Parameters
    ----------
    source : Rules, str or DataFrame
        The game; or a round log or a sample.
    of : str or list of str
        The facts to ask about: outcome; payoff; opening_total; dealer_up, which is what the face-up cards count (11 for
        an ace in `classic`); and, of the final hands, player_ or dealer_ followed by total, bust, count (of cards),
        jokers, faces or aces.
    given : str, list of str or dict, optional
        The facts to condition on. A dict keeps only some of their values: {"opening_total": 16, "dealer_up": [10, 11]}.
        Each value is still a condition of its own. To pool several, weight their rows by `given_chance`.
    strategy, dealer : function
        How each side plays, where `source` is a game. By default, best play against the fixed dealer.
    sum_of : int, optional
        Ask about one fact's sum over so many rounds.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        The facts, each row's `chance`, and the `given_chance` of its condition. From rounds it also has `count`, and
        a 95% interval from `chance_low` to `chance_high`.

    Examples
    --------
    >>> t21.chances("classic", "dealer_bust", given={"dealer_up": 6}).round(3)
       dealer_up  dealer_bust  chance  given_chance
    0          6        False   0.579         0.077
    1          6         True   0.421         0.077
    """
    wanted = dict(given) if isinstance(given, Mapping) else {}
    asked, given = as_facts(of), as_facts(list(wanted) if isinstance(given, Mapping | None) else given)
    wanted = {fact: [as_value(each, fact) for each in several(values)] for fact, values in wanted.items()}
    facts = given + asked
    if not asked:
        raise ValueError(say.NO_FACT(choices=listed(FACTS)))
    if twice := [fact for fact in facts if facts.count(fact) > 1]:
        raise ValueError(say.FACT_TWICE(fact=twice[0]))
    if sum_of is not None:
        sum_of = SUMMED_ROUNDS("sum_of", sum_of)
        if len(facts) > 1 or asked == ["outcome"]:
            raise ValueError(say.NO_SUM_GIVEN() if given else say.NO_SUM())
    if isinstance(source, pd.DataFrame):
        if sum_of or strategy is not best or dealer is not None:
            raise ValueError(say.NO_SUM_OF_A_LOG() if sum_of else say.ALREADY_PLAYED())
        return _only(_of_rounds(source, given, asked), wanted, say.NEVER_HAPPENED)

    rules, strategy = as_rules(source), as_strategy(strategy)
    dealer = as_dealer(dealer, rules, strategy)
    table = weighed(rules, strategy, dealer, facts, progress)
    table = _summed(table, asked[0], sum_of) if sum_of else _conditional(table, given, "chance")
    matters = any(depends_on_player(fact, rules, dealer) for fact in facts)
    table.attrs = {
        "rules": [spec_of(rules)],
        "strategy": strategy_name(strategy) if matters else None,
        "dealer": dealer and strategy_name(dealer),
        "sum_of": sum_of,
    }
    return _only(table, wanted, say.CANNOT_HAPPEN)


def as_facts(names: Any) -> list[str]:
    facts = list(several(names))
    for fact in facts:
        if not isinstance(fact, str) or fact not in FACTS:
            raise ValueError(say.NO_SUCH_FACT(given=brief(fact), hint=did_you_mean(fact, FACTS), choices=listed(FACTS)))
    return list(map(str, facts))


def as_value(given: Any, fact: str) -> Any:
    """A fact's value as a user gives it. One of the wrong kind is a slip of the pen, and no evidence of anything."""
    text = str(given).strip().lower()
    if fact == "outcome" or fact.endswith("_bust"):
        values = [each.value for each in Outcome] if fact == "outcome" else [True, False]
        for value in values:
            if text in (str(value).lower(), *(say.VALUES[value](each) for each in ("en", "zh"))) or given == value:
                return value
        allowed, hint = listed(map(repr, values)), did_you_mean(given, map(str, values))
        raise ValueError(say.NOT_A_VALUE(given=brief(given), fact=fact, allowed=allowed, hint=hint))
    if not isfinite(number := float(given if isinstance(given, float) else pd.to_numeric(text, errors="coerce"))):
        hint = say.REAL_TOTAL() if fact.endswith("_total") else ""
        raise ValueError(say.NOT_A_VALUE(given=brief(given), fact=fact, allowed=say.NUMBERS, hint=hint))
    return number if fact == "payoff" else plain(number)


def _only(table: pd.DataFrame, wanted: dict[str, list[Any]], refusal: Text) -> pd.DataFrame:
    """The rows whose conditions have the wanted values. Each value must go with those of the facts before it."""
    for place, (fact, values) in enumerate(wanted.items()):
        there = sorted(table[fact].unique().tolist())
        if lacking := [value for value in values if value not in there] if values else [[]]:
            condition = dict([*wanted.items()][:place]) | {fact: lacking[0]}
            raise ValueError(refusal(condition=condition, fact=fact, values=listed(map(str, there))))
        table = table[table[fact].isin(values)].reset_index(drop=True)
    return table


def _within(table: pd.DataFrame, given: list[str], column: str) -> pd.Series[Any]:
    """For each row, a column's sum over the rows that have its condition."""
    return table.groupby([table[fact] for fact in given] or np.zeros(len(table)))[column].transform("sum")


def _conditional(table: pd.DataFrame, given: list[str], weight: str, everything: float = 1) -> pd.DataFrame:
    """Each row's share of its condition's weight, and that condition's share of everything."""
    whole = _within(table, given, weight)
    table = table.assign(chance=table[weight] / whole)
    return table.assign(given_chance=(whole / everything).clip(upper=1)) if given else table


def _summed(table: pd.DataFrame, fact: str, rounds: int) -> pd.DataFrame:
    sums, shares = Sums(table[fact].to_numpy(float), table["chance"].to_numpy()).each_sum(rounds)
    return pd.DataFrame({fact: sums if table[fact].dtype == float else sums.astype(np.int64), "chance": shares})


def _of_rounds(source: pd.DataFrame, given: list[str], asked: list[str]) -> pd.DataFrame:
    rounds = facts_in(source, given + asked, without_busts="player_bust" in given)
    for mixture in mixtures(source, ["rules", "dealer", "shuffle"]):
        warnings.warn(say.POOLED(**mixture), stacklevel=3)
    # Kish's effective number of deals, as in `review`, is (Σ size)² / Σ size². Each round adds its deal's size below.
    rounds = rounds.assign(deal=deals_in(source)[rounds.index], count=1)
    rounds["squares"] = _within(rounds, [*given, "deal"], "count") if np.bincount(rounds["deal"]).max() > 1 else 1
    sums = rounds.groupby(given + asked, observed=True)[["count", "squares"]].sum().reset_index()
    sums = sums.astype({"outcome": str} if "outcome" in sums else {})
    table = _conditional(sums, given, "count", len(source)).drop(columns=["count", "squares"])
    share, deals = table["chance"], _within(sums, given, "count") ** 2 / _within(sums, given, "squares")
    low, high = rate_interval(share * deals, deals)
    table = table.assign(count=sums["count"], chance_low=low.clip(upper=share), chance_high=high.clip(lower=share))
    dealer, *others = named_in(source, "dealer")
    table.attrs = {"rules": games_in(source), "dealer": None if others else dealer, "rounds": len(source)}
    return table
