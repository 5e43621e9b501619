"""`chances`: one table for theory and for data, so that a class can lay one over the other."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from twentyone.engine import (
    FACTS,
    RulesLike,
    StrategyLike,
    as_dealer,
    as_rules,
    as_strategy,
    best,
    spec_of,
    strategy_name,
)
from twentyone.helpers.checks import brief
from twentyone.helpers.intervals import rate_interval
from twentyone.probability.observed import facts_in, mixtures
from twentyone.probability.theory import depends_on_player, weighed
from twentyone.roundlog.deals import deal_numbers
from twentyone.roundlog.rows import known
from twentyone.studies.spread import SUMMED_ROUNDS, Sums
from twentyone.texts import chances as say
from twentyone.texts import did_you_mean, listed


def chances(
    source: RulesLike | pd.DataFrame,
    of: str | Sequence[str],
    *,
    given: str | Sequence[str] | None = None,
    strategy: StrategyLike = best,
    dealer: StrategyLike | None = None,
    sum_of: int | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """The chance of each value of some facts, `given` any others: exactly from rules, or as observed in a round log.

    The facts are outcome, payoff, player_total, dealer_total, player_bust, dealer_bust, player_count, dealer_count,
    opening_total and dealer_up. With `sum_of=100`, the table is that of one fact's sum over 100 rounds.
    """
    asked, given = as_facts(of), [] if given is None else as_facts(given)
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
        return _of_log(source, given, asked)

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
    return table


def as_facts(names: Any) -> list[str]:
    facts = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for fact in facts:
        if not isinstance(fact, str) or fact not in FACTS:
            raise ValueError(say.NO_SUCH_FACT(given=brief(fact), hint=did_you_mean(fact, FACTS), choices=listed(FACTS)))
    return list(map(str, facts))


def _within(table: pd.DataFrame, given: list[str], column: str) -> "pd.Series[Any]":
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


def _of_log(log: pd.DataFrame, given: list[str], asked: list[str]) -> pd.DataFrame:
    rounds = facts_in(log, given + asked, without_busts="player_bust" in given)
    for mixture in mixtures(log, ["rules", "dealer", "shuffle"]):
        warnings.warn(say.POOLED(**mixture), stacklevel=3)
    # Kish's effective number of deals, as in `review`, is (Σ size)² / Σ size². Each round adds its deal's size below.
    rounds = rounds.assign(deal=np.array(deal_numbers(log))[rounds.index], count=1)
    rounds["squares"] = _within(rounds, [*given, "deal"], "count")
    sums = rounds.groupby(given + asked)[["count", "squares"]].sum().reset_index()
    table = _conditional(sums, given, "count", len(log)).drop(columns=["count", "squares"])
    share, deals = table["chance"], _within(sums, given, "count") ** 2 / _within(sums, given, "squares")
    low, high = rate_interval(share * deals, deals)
    table = table.assign(count=sums["count"], chance_low=low.clip(upper=share), chance_high=high.clip(lower=share))
    games = dict.fromkeys(spec_of(as_rules(spec)) for spec in log["rules"].unique())
    dealers = set(known(log, "dealer"))
    table.attrs = {"rules": list(games), "dealer": dealers.pop() if len(dealers) == 1 else None, "rounds": len(log)}
    return table
