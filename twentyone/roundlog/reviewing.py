"""`review`: how much of each player's score is the game, how much their mistakes, and how much luck."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from math import nan

import numpy as np
import pandas as pd

from twentyone.engine import Rules, TooLarge, as_rules, cost_of, label_of, payoff_range, solve
from twentyone.helpers.checks import FLAG
from twentyone.helpers.progress import progress_bar, within
from twentyone.roundlog.deals import deal_numbers, edge_of_deals
from twentyone.roundlog.pooling import check_names
from twentyone.roundlog.report import Report
from twentyone.roundlog.rows import (
    HANDS,
    REQUIRED,
    UNSEEN,
    Row,
    check_log,
    choices_in,
    known,
    shows_choices,
)
from twentyone.roundlog.settling import settled
from twentyone.texts import errors, listed, results
from twentyone.texts import roundlog as say

_COLUMNS = ("player", "rounds", "edge", "edge_low", "edge_high", "best", "mistakes", "luck", "missing")


def review(log: pd.DataFrame, *, pooled: bool = False, progress: bool | None = None) -> pd.DataFrame:
    """A row for each player, in which `edge = best + mistakes + luck`; with `pooled=True`, one row for them all.

    `best` is the exact edge of best play, and `mistakes` what the player's choices gave up in a round, on average.
    `edge_low` and `edge_high` are a 95% interval, in which rounds played on the same deal count as one.
    `best` and `mistakes` assume a fair shuffle, and a warning says so if the log names another.
    `missing` counts the round numbers that the log lacks, up to the last of each session.
    A figure that the log cannot give, for want of cards or because its dealer chose, is blank, and a warning says why.
    """
    log, pooled = check_log(log), FLAG("pooled", pooled)
    if log.empty:
        return pd.DataFrame(columns=_COLUMNS)
    rounds = _judged(log, progress)
    _say_what_is_blank(log, rounds)
    if shuffles := dict.fromkeys(filter(None, known(log, "shuffle"))):
        warnings.warn(say.ASSUMES_A_FAIR_SHUFFLE(shuffles=listed(shuffles)), stacklevel=2)
    log = log.assign(rules=rounds["rules"].to_numpy(), deck=rounds["deck"].to_numpy())  # in their standard spelling
    if not pooled:
        check_names(log, report := Report())
        report.warn()
    names = _names(log)
    rounds = rounds.assign(player=say.EVERYONE() if pooled else names, deal=deal_numbers(log))
    missing = _missing(log, names)
    rows = []
    for player, played in rounds.groupby("player", sort=False):
        deals, payoffs = played.groupby("deal")["payoff"], (played["lowest"].min(), played["highest"].max())
        edge, low, high = nan, nan, nan
        if not played["payoff"].hasnans:
            edge, low, high = edge_of_deals(deals.sum().to_numpy(), deals.size().to_numpy(), payoffs)
        best, mistakes = played["best"].mean(skipna=False), played["mistakes"].mean(skipna=False)
        absent = missing.total() if pooled else missing[str(player)]
        rows.append((player, len(played), edge, low, high, best, mistakes, edge - best - mistakes, absent))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _judged(log: pd.DataFrame, progress: bool | None) -> pd.DataFrame:
    """Each round, checked: its payoff, the edge of best play, and what its choices cost. NaN is not known."""

    @cache
    def best_edge(rules: Rules) -> float:
        try:
            return solve(rules, progress=within(progress)).edge
        except TooLarge:
            warnings.warn(say.TOO_LARGE_TO_REVIEW(rules=label_of(rules)), stacklevel=5)
            return nan

    def judge(written: Row) -> Row:
        row, rules = settled(written), as_rules(written["rules"])
        best, seen = nan if row.get("dealer") else best_edge(rules), shows_choices(rules, row)
        mistakes = nan
        if seen and not np.isnan(best):
            mistakes = 0.0 - sum(cost_of(view, hit) for view, hit in choices_in(rules, row["deck"], row["hits"]))
        lowest, highest = payoff_range(rules)
        return row | {"best": best, "mistakes": mistakes, "seen": seen, "lowest": lowest, "highest": highest}

    judged = {}
    with progress_bar(len(log), results.ROUNDS, progress) as tick:
        # Taking one set of rules at a time, each is solved once however many there are.
        rows = zip(log.index, _rows_of(log), strict=True)
        for place, (label, row) in sorted(enumerate(rows), key=lambda each: str(each[1][1]["rules"])):
            try:
                judged[place] = judge(row)
            except (ValueError, TypeError) as problem:
                raise ValueError(errors.IN_FILE(path=say.ROW_OF_LOG(row=label), problem=problem)) from None
            tick(1)
    return pd.DataFrame([judged[place] for place in range(len(log))]).astype({"payoff": float})


def _rows_of(log: pd.DataFrame) -> Iterator[Row]:
    """What each row says. Where it has every card, the payoff and the hands are worked out from those."""
    columns = {name: known(log, name) for name in (*REQUIRED, "payoff", *HANDS, "dealer")}
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        whole = row["deck"] and UNSEEN not in str(row["deck"])
        yield row | {"deck": row["deck"] or ""} | dict.fromkeys(["payoff", *HANDS] if whole else [])


def _say_what_is_blank(log: pd.DataFrame, rounds: pd.DataFrame) -> None:
    """The rounds that lack a fact are not like the others, so no figure is worked out from those that have it."""
    if dealers := dict.fromkeys(filter(None, known(log, "dealer"))):
        warnings.warn(say.DEALER_CHOSE(dealers=listed(dealers)), stacklevel=3)
    lacking = {
        say.NO_EDGE_WITHOUT_DEALER: rounds["must_play_on"],
        say.NO_EDGE: rounds["payoff"].isna() & ~rounds["must_play_on"],
        say.NO_MISTAKES: ~rounds["seen"],
    }
    for warning, which in lacking.items():
        if which.any():
            warnings.warn(warning(count=which.sum(), rounds=len(rounds)), stacklevel=3)


def _names(log: pd.DataFrame) -> list[str]:
    """Whose each round is. One with no name is its panel's player's, or else that of someone unnamed at that panel."""
    pairs = list(zip(known(log, "player"), known(log, "session"), strict=True))
    at_panel = {session: name for name, session in pairs if name is not None and session is not None}
    unnamed = list(dict.fromkeys(session for name, session in pairs if name is None and session not in at_panel))
    for number, session in enumerate(unnamed, start=1):
        at_panel[session] = f"{say.NO_NAME()} {number}" if len(unnamed) > 1 else say.NO_NAME()
    return [str(at_panel[session] if name is None else name) for name, session in pairs]


def _missing(log: pd.DataFrame, names: list[str]) -> Counter[str]:
    """How many round numbers each player lacks. A session counts from 1, or carries on where one of its seed ended."""
    sessions, seeds = known(log, "session"), known(log, "seed")
    seed_of = {session: seed for session, seed in zip(sessions, seeds, strict=True) if session and seed is not None}
    runs = defaultdict[tuple[str, object], dict[object, set[int]]](dict)
    numbered = zip(names, sessions, seeds, known(log, "round"), known(log, "deal"), strict=True)
    for name, session, seed, number, deal in numbered:
        if number and (session or not deal):  # a sheet may number its rows through the whole class
            runs[name, seed_of.get(session, seed)].setdefault(session, set()).add(int(number))
    missing = Counter[str]()
    for (name, _), of_seed in runs.items():
        ends = list(map(max, of_seed.values()))
        for numbers in of_seed.values():
            first = min(numbers)
            missing[name] += max(numbers) - max((end for end in ends if end < first), default=0) - len(numbers)
    return missing
