"""What some rounds say of some facts. They are a sample, whose columns are the facts, or a log, which has the cards."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import (
    FACTS,
    OF_A_HAND,
    OF_THE_VERDICT,
    OUTCOMES,
    Rules,
    as_rules,
    fact_of_hands,
    hands,
    side_in,
    spec_of,
    tables_of,
)
from twentyone.helpers.arrays import Floats, Ints
from twentyone.helpers.checks import brief
from twentyone.probability.theory import dealt_unasked
from twentyone.roundlog.cards import RANK_OF, UNSEEN_CARD, cards_in, hands_of
from twentyone.roundlog.deals import deal_numbers
from twentyone.roundlog.rows import BUSTS, COLUMNS, HANDS, TOTALS, check_log, known
from twentyone.texts import chances as say
from twentyone.texts import listed

_TOLD_BY_A_TOTAL = (*TOTALS, *BUSTS)
_ONLY_IN_SAMPLES = set(FACTS) - {*COLUMNS, *BUSTS}


def is_sample(rounds: object) -> bool:
    """Some columns of a log are no sample: they have lost the signs of which rounds shared a deal."""
    if not isinstance(rounds, pd.DataFrame) or "deck" in rounds or "chance" in rounds:
        return False
    return bool(set(rounds) & set(FACTS if rounds.attrs.get("sampled") else _ONLY_IN_SAMPLES))


def deals_in(rounds: pd.DataFrame) -> Ints:
    """A number for each round's deal."""
    return np.arange(len(rounds)) if is_sample(rounds) else deal_numbers(rounds)


def named_in(rounds: pd.DataFrame, column: str) -> list[Any]:
    """The different rules, dealers or shuffles of some rounds. None is the fixed dealer, or the fair shuffle."""
    if column in rounds:
        return list(dict.fromkeys(None if pd.isna(each) or each == "" else each for each in rounds[column].unique()))
    return list(rounds.attrs.get("rules", [])) if column == "rules" else [rounds.attrs.get(column)]


def games_in(rounds: pd.DataFrame) -> list[str]:
    return list(dict.fromkeys(spec_of(as_rules(spec or "")) for spec in named_in(rounds, "rules")))


def mixtures(rounds: pd.DataFrame, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
    """For each of these columns that is not the same in all rounds, the blanks of a message that says so."""
    for column in columns:
        values = named_in(rounds, column)
        if (count := len(games_in(rounds) if column == "rules" else values)) > 1:
            yield {"column": column, "count": count, "first": next(filter(None, values))}


def facts_in(rounds: pd.DataFrame, facts: Sequence[str], without_busts: bool = False) -> pd.DataFrame:
    """A column for each fact, and a row for each round, labelled by its place among them.

    Rounds that lack a fact are never a fair sample, so they are refused. But if the player was bust in all of them,
    `without_busts` leaves out every round in which the player was.
    """
    if (rounds if is_sample(rounds) else check_log(rounds)).empty:
        raise ValueError(say.NO_ROUNDS())
    rounds = rounds.reset_index(drop=True)
    found = pd.DataFrame({fact: column_of(rounds, fact) for fact in facts})
    if (gaps := found.isna().any(axis=1)).any():
        bust, lacking = column_of(rounds, "player_bust") == 1, [fact for fact in facts if found[fact].hasnans]
        counts = dict(facts=listed(lacking), count=gaps.sum(), rounds=len(rounds))
        if gaps.all() or not bust[gaps].all():
            text = say.SHEET_LACKS if gaps.all() else say.SOME_ROUNDS_LACK
            needed = (column for fact in lacking for column in (TOTALS if fact in _TOLD_BY_A_TOTAL else HANDS))
            raise ValueError(text(**counts, columns=listed(dict.fromkeys(needed))))
        if not without_busts:
            raise ValueError(say.NOT_BY_CHANCE(**counts))
        found = found[~bust]
    return pd.DataFrame({fact: _typed(fact, found[fact]) for fact in facts})


def _typed(fact: str, values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Values in the types that the solver gives, except that outcomes are categorical."""
    if fact == "outcome":
        if strange := set(values.unique()) - set(OUTCOMES):
            raise ValueError(say.NOT_A_VALUE(given=brief(strange.pop()), fact=fact, allowed=listed(OUTCOMES), hint=""))
        return values.astype(pd.CategoricalDtype(list(OUTCOMES)))
    if fact in BUSTS:
        return values.astype(bool)
    has_halves = values.dtype.kind not in "iu" and (values % 1).any()
    return values.astype(float if fact == "payoff" or has_halves else np.int64)


def column_of(rounds: pd.DataFrame, fact: str) -> "pd.Series[Any]":
    """One fact of each round, which is missing where a log does not tell it."""
    if is_sample(rounds):
        if fact not in rounds:
            raise ValueError(say.NOT_IN_SAMPLE(fact=fact))
        return rounds[fact]
    if fact in OF_THE_VERDICT:
        told = rounds.get(fact, pd.Series(np.nan, rounds.index))
        return told.astype("category").mask(told == "") if fact == "outcome" else told
    values, (games, specs) = np.empty(len(rounds)), pd.factorize(rounds["rules"].fillna(""))
    for game, spec in enumerate(specs):
        some = rounds if len(specs) == 1 else rounds[games == game]
        values[games == game] = (_by_total if fact in _TOLD_BY_A_TOTAL else _by_cards)(as_rules(spec), fact, some)
    return pd.Series(values, rounds.index)


def _numbers(log: pd.DataFrame, column: str) -> Floats:
    return log[column].to_numpy(float, na_value=np.nan) if column in log else np.full(len(log), np.nan)


def _by_total(rules: Rules, fact: str, log: pd.DataFrame) -> Floats:
    """A sheet may say that a hand was bust, and not its total."""
    totals = _numbers(log, TOTALS[side_in(fact)])
    only_bust = np.where(_numbers(log, fact) == 1, 1, np.nan) if fact in BUSTS else np.nan
    each, different = pd.factorize(totals)
    told = [OF_A_HAND[fact].of(rules, hands.Hand(lowest=total)) for total in different]
    return np.where(np.isnan(totals), only_bust, np.take([*told, np.nan], each))


def _by_cards(rules: Rules, fact: str, log: pd.DataFrame) -> Floats:
    """A fact of one side's hands, in rounds that have the same rules."""
    side = side_in(fact)
    part = OF_A_HAND[fact].cards(rules) if fact in OF_A_HAND else slice(None)

    def of(held: NDArray[Any], written: Any) -> Floats:
        values = fact_of_hands(fact, tables_of(rules).hands[side], held * (held != UNSEEN_CARD))
        return np.where((written | (part.stop == 0)) & (held[part] != UNSEEN_CARD).all(axis=0), values, np.nan)

    held = RANK_OF[cards_in(known(log, HANDS[side]))]
    values, unwritten = of(held.T, held.any(axis=1)), ~held.any(axis=1) & ~np.isnan(_numbers(log, "hits"))
    if unwritten.any():  # an unfinished hand is only in the deck, and so is an empty one
        decks, hits = RANK_OF[cards_in(known(log[unwritten], "deck"))], _numbers(log, "hits")[unwritten].astype(int)
        dealt = decks.any(axis=1)
        values[unwritten] = of(hands_of(rules, decks, (hits + rules.opening_cards) * dealt)[side].T, dealt)
    return values if dealt_unasked(fact) else np.where(np.isnan(_numbers(log, TOTALS[side])), np.nan, values)
