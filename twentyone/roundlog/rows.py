"""A row of the log: made from a finished round, and played again to check it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from twentyone.engine import Game, Rules, View, dealt_in, read_cards, spec_of, turns
from twentyone.helpers.checks import brief
from twentyone.texts import listed
from twentyone.texts import roundlog as say

Row: TypeAlias = dict[str, Any]
Watcher: TypeAlias = Callable[[View, bool], object]

TYPES: dict[str, Any] = {
    "rules": str,
    "deck": str,
    "hits": "int64",
    "player_total": "float64",
    "dealer_total": "float64",
    "outcome": str,
    "payoff": "float64",
    "player_cards": str,
    "dealer_cards": str,
    "seed": "Int64",
    "round": "Int64",
    "player": str,
    "session": str,
    "coach": "boolean",
    "shuffle": str,
    "deal": str,
}
COLUMNS = tuple(TYPES)[:-2]  # a log has `shuffle` and `deal` only if some round has one
REQUIRED = COLUMNS[:6]
TOTALS = ("player_total", "dealer_total")
HANDS = ("player_cards", "dealer_cards")
PAYOFF_ROUNDING = 0.005  # a spreadsheet may show, and so save, only two decimals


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
        "seed": None if dealt.stacked else game.seed,
        "round": game.round,
    } | ({"shuffle": dealt.shuffle} if dealt.shuffle else {})


def hands_in(rules: Rules, deck: str, hits: int) -> Row:
    """The columns that say who got which of a round's cards."""
    cards, ours = deck.split(), rules.opening_cards + hits
    held: tuple[list[str], list[str]] = [], []
    for card, side in zip(cards, turns.owners(rules, (ours, len(cards) - ours)), strict=True):
        held[side].append(card)
    return dict(zip(HANDS, map(" ".join, held), strict=True))


def table_of(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """The log of some rows, with every column. Text that is not known is empty, and any other value is missing."""
    rows = list(rows)
    columns = {}
    for name, kind in TYPES.items():
        values = [row.get(name) for row in rows]
        if name not in COLUMNS and not any(values):
            continue
        if kind is str:
            values = [value or "" for value in values]
        too_long = kind == "Int64" and any(isinstance(value, int) and value >= 2**63 for value in values)
        columns[name] = pd.Series(values, dtype=object if too_long else kind)
    return with_whole_totals(pd.DataFrame(columns))


def with_whole_totals(log: pd.DataFrame) -> pd.DataFrame:
    """Totals are integers, unless one of them ends in a half."""
    return log if (log[list(TOTALS)] % 1 != 0).any(axis=None) else log.astype(dict.fromkeys(TOTALS, "int64"))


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


def replay(row: Mapping[str, Any], watch: Watcher | None = None) -> Row:
    """Play a row again, and return it as the kit would write it. `watch` is told of each choice: True for a hit."""
    played = row_of(_played(row["rules"], read_cards(row["deck"]), row["hits"], watch))
    wrong = [name for name in (*TOTALS, "outcome") if row[name] != played[name]]
    if pd.notna(row.get("payoff")) and abs(row["payoff"] - played["payoff"]) > PAYOFF_ROUNDING:
        wrong.append("payoff")
    wrong += [name for name in HANDS if row.get(name) and read_cards(row[name]) != tuple(played[name].split())]
    if wrong:
        raise ValueError(
            " ".join(say.DISAGREES(name=name, given=brief(row[name]), right=played[name]) for name in wrong)
        )
    return {**row, **{name: played[name] for name in (*REQUIRED, "payoff", *HANDS)}}


def _played(rules: str, cards: tuple[str, ...], hits: int, watch: Watcher | None) -> Game:
    """The round with so many hits. It must deal all of these cards, and no others."""
    game = Game(rules, deck=cards, rng=0)
    while len((dealt := dealt_in(game)).cards) <= len(cards) and not game.over:
        hit = dealt.hits < hits
        if watch and (view := game.view).can_stand:
            watch(view, hit)
        game.hit() if hit else game.stand()
    if len(dealt.cards) > len(cards):
        raise ValueError(say.WRONG_LENGTH(given=len(cards), hits=hits, compared=say.MORE))
    if dealt.hits != hits:
        raise ValueError(say.TOO_MANY_HITS(hits=hits, made=dealt.hits))
    if len(dealt.cards) < len(cards):
        raise ValueError(say.WRONG_LENGTH(given=len(cards), hits=hits, compared=say.FEWER))
    return game
