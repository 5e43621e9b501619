"""What a log says of some facts, round by round."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from twentyone.engine import OF_A_HAND, OF_THE_VERDICT, Outcome, Rules, as_rules, hands, rank_of, read_cards
from twentyone.helpers.checks import brief
from twentyone.probability.theory import dealt_unasked
from twentyone.roundlog.rows import BUSTS, HANDS, TOTALS, UNSEEN, check_log, held_in, known
from twentyone.texts import chances as say
from twentyone.texts import listed

_TOLD_BY_A_TOTAL = (*TOTALS, *BUSTS)


def facts_in(log: pd.DataFrame, facts: Sequence[str], without_busts: bool = False) -> pd.DataFrame:
    """A column for each fact, and a row for each round, labelled by its place in the log.

    Rounds that lack a fact are never a fair sample, so they are refused. But if the player was bust in all of them,
    `without_busts` leaves out every round in which the player was.
    """
    if check_log(log).empty:
        raise ValueError(say.NO_ROUNDS())
    log = log.reset_index(drop=True)
    found = pd.DataFrame({fact: _column(log, fact) for fact in facts})
    if (gaps := found.isna().any(axis=1)).any():
        bust, lacking = _column(log, "player_bust").eq(True), [fact for fact in facts if found[fact].isna().any()]
        counts = dict(facts=listed(lacking), count=gaps.sum(), rounds=len(log))
        if gaps.all() or not bust[gaps].all():
            text = say.SHEET_LACKS if gaps.all() else say.SOME_ROUNDS_LACK
            raise ValueError(text(**counts, columns=listed(dict.fromkeys(c for f in lacking for c in _needs(f)))))
        if not without_busts:
            raise ValueError(say.NOT_BY_CHANCE(**counts))
        found = found[~bust]
    return pd.DataFrame({fact: _typed(fact, found[fact]) for fact in facts})


def mixtures(log: pd.DataFrame, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
    """For each of these columns that is not the same in all rounds, the blanks of a message that says so."""
    for column in columns:
        values = list(dict.fromkeys(known(log, column)))
        if (count := len({as_rules(each) for each in values}) if column == "rules" else len(values)) > 1:
            yield {"column": column, "count": count, "first": next(filter(None, values))}


def _needs(fact: str) -> Sequence[str]:
    """The columns of a sheet that always settle a fact."""
    return TOTALS if fact in _TOLD_BY_A_TOTAL else HANDS


def _typed(fact: str, values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Values in the types that the solver gives."""
    if fact == "outcome":
        if strange := set(values.unique()) - set(Outcome):
            raise ValueError(say.NOT_A_VALUE(given=brief(strange.pop()), fact=fact, allowed=listed(Outcome), hint=""))
        return values.astype(str)
    if fact.endswith("_bust"):
        return values.astype(bool)
    return values.astype(float if fact == "payoff" or (values % 1).any() else np.int64)


def _column(log: pd.DataFrame, fact: str) -> "pd.Series[Any]":
    if fact in OF_THE_VERDICT:
        return pd.Series(known(log, fact), dtype=object)
    games = log.groupby(log["rules"].fillna(""), sort=False)
    parts = [_of_hands(as_rules(str(spec)), fact, rounds) for spec, rounds in games]
    return pd.Series(pd.concat(parts), log.index)


def _of_hands(rules: Rules, fact: str, rounds: pd.DataFrame) -> "pd.Series[Any]":
    """A fact of one side's hands, in rounds that have the same rules."""
    meaning = OF_A_HAND[fact]
    side, part, totals = meaning.side, meaning.cards(rules), rounds[TOTALS[meaning.side]].astype(float)
    if fact in _TOLD_BY_A_TOTAL:
        told = totals.map({total: meaning.of(rules, hands.Hand(lowest=total)) for total in totals.dropna().unique()})
        if fact in BUSTS and fact in rounds:
            return told.astype(object).mask(totals.isna() & rounds[fact].eq(True).fillna(False), True)
        return told

    @cache
    def add(hand: hands.Hand, card: str) -> hands.Hand:
        return hands.add(rules, hand, rank_of(read_cards(card)[0]), side)

    def value(text: str | None, deck: str | None, hits: int | None) -> float:
        cards: Sequence[str] = text.split() if text else ()
        if not text and deck and hits is not None:  # an unfinished hand is only in the deck
            cards = held_in(rules, deck.split(), int(hits))[side]
        if UNSEEN in (cards := cards[part]) or (part.stop != 0 and not text and not deck):
            return nan
        return meaning.of(rules, reduce(add, cards, hands.Hand()))

    values = pd.Series(map(value, *(known(rounds, name) for name in (HANDS[side], "deck", "hits"))), rounds.index)
    return values if dealt_unasked(fact) else values.where(totals.notna())
