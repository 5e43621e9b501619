"""The log's columns, and a row of it for a finished round."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twentyone.engine import Game, Rules, View, dealt_in, spec_of, turns
from twentyone.helpers.arrays import Bools
from twentyone.helpers.checks import brief
from twentyone.texts import listed
from twentyone.texts import roundlog as say

Row: TypeAlias = dict[str, Any]
Column: TypeAlias = NDArray[Any]  # of Python's own objects, with None for a fact that is not known
Columns: TypeAlias = dict[str, Column]

TYPES: dict[str, Any] = {
    "rules": str,
    "deck": str,
    "hits": "float64",
    "player_total": "float64",
    "dealer_total": "float64",
    "outcome": str,
    "payoff": "float64",
    "player_cards": str,
    "dealer_cards": str,
    "dealer": str,
    "dealer_hits": "float64",
    "seed": "Int64",
    "round": "Int64",
    "player": str,
    "session": str,
    "coach": "boolean",
    "shuffle": str,
    "deal": str,
    "player_bust": "boolean",
    "dealer_bust": "boolean",
}
COLUMNS = tuple(TYPES)[:-4]  # a log has each of the last four only if some round does
REQUIRED = COLUMNS[:6]
TOTALS = ("player_total", "dealer_total")
HANDS = ("player_cards", "dealer_cards")
BUSTS = ("player_bust", "dealer_bust")  # true where a hand is known to be bust, and its total is not
UNSEEN = "?"  # a card that was never turned over
BUST = "bust"  # in place of a total
TEXTS = ("rules", "deck", "dealer", "player", "session", "shuffle", "deal")  # empty, and not None, where not known


def row_of(game: Game) -> Row:
    """The row for a finished round. A stacked deck is not its seed's, so it has none."""
    assert game.result is not None
    dealt = dealt_in(game)
    return {
        "rules": spec_of(game.rules),
        "deck": " ".join(dealt.cards),
        "hits": dealt.hits,
        "player_total": game.result.player_total,
        "dealer_total": game.result.dealer_total,
        "outcome": game.result.outcome.value,
        "payoff": game.result.payoff,
        **hands_in(game.rules, " ".join(dealt.cards), dealt.hits),
        "dealer": dealt.dealer or "",
        "seed": None if dealt.stacked else game.seed,
        "round": game.round,
    } | ({"shuffle": dealt.shuffle} if dealt.shuffle else {})


def hands_in(rules: Rules, deck: str, hits: int) -> Row:
    """The columns that say who got which of a round's cards."""
    cards, size, held = deck.split(), rules.opening_cards + hits, (list[str](), list[str]())
    for card, side in zip(cards, turns.owners(rules, (size, len(cards) - size)), strict=True):
        held[side].append(card)
    ours, theirs = map(" ".join, held)
    return {"player_cards": ours, "dealer_cards": theirs, "dealer_hits": len(cards) - size - rules.opening_cards}


def choices_in(rules: Rules, deck: str, hits: int) -> Iterator[tuple[View, bool]]:
    """Each choice that the player had against the fixed dealer, with True for a hit."""
    game = Game(rules, deck=deck, rng=0)
    while not game.over:
        hit = dealt_in(game).hits < hits
        if (view := game.view).can_stand:
            yield view, hit
        game.hit() if hit else game.stand()


def column_of(values: Iterable[Any]) -> Column:
    return np.fromiter(values, object)


def given(column: Column) -> Bools:
    return np.asarray(column != None)  # noqa: E711


def blank_columns(rounds: int, *more: str) -> Columns:
    return {name: np.full(rounds, "" if name in TEXTS else None, object) for name in (*TYPES, *more)}


def some_of(columns: Columns, which: Any) -> Columns:
    return {name: column[which] for name, column in columns.items()}


def joined(parts: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def grouped(keys: Iterable[Any], items: Iterable[Any] | None = None) -> dict[Any, list[Any]]:
    """For each different key, the items that have it or, by default, its places."""
    groups = defaultdict(list)
    for item, key in enumerate(keys) if items is None else zip(items, keys, strict=True):
        groups[key].append(item)
    return groups


def table_of(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """The log of some rows. A fact that is not known is missing, and other such text is empty."""
    rows = list(rows)
    return log_of({name: column_of(row.get(name) for row in rows) for name in TYPES})


def log_of(columns: Columns) -> pd.DataFrame:
    """A log with every column. Counts are integers, and so are totals unless one of them ends in a half."""
    halves = any((columns[name].astype(float) % 1 > 0).any() for name in TOTALS)
    log = {}
    for name, kind in TYPES.items():
        values = np.where(columns[name].astype(bool), columns[name], "") if name in TEXTS else columns[name]
        if name in ("hits", "dealer_hits", *(() if halves else TOTALS)):
            kind = "int64" if given(values).all() else "Int64"
        if name in COLUMNS or any(values):
            too_long = kind == "Int64" and max(filter(None, values), default=0) >= 2**63
            log[name] = pd.Series(values, dtype=object if too_long else kind)
    return pd.DataFrame(log, copy=False)


def check_log(log: object) -> pd.DataFrame:
    if not isinstance(log, pd.DataFrame):
        raise TypeError(say.NOT_A_LOG(given=brief(log) if isinstance(log, str) else type(log).__name__))
    if missing := [name for name in REQUIRED if name not in log]:
        raise ValueError(say.NOT_A_LOG(given=say.TABLE_WITHOUT(missing=listed(missing))))
    return log


def known(log: pd.DataFrame, column: str) -> list[Any]:
    """A column's values, with None for those that are not known."""
    if column not in log:
        return [None] * len(log)
    return [None if value == "" else value for value in log[column].to_numpy(object, na_value="")]
