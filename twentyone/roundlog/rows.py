"""The log's columns, a row of it for a finished round, and the cards and choices that a row stands for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from twentyone.engine import (
    DEALER,
    Cards,
    Game,
    Rules,
    View,
    dealt_in,
    rank_of,
    ranks_in_pack,
    read_cards,
    spec_of,
    turns,
)
from twentyone.helpers.checks import brief
from twentyone.texts import listed
from twentyone.texts import roundlog as say

Row: TypeAlias = dict[str, Any]
Held: TypeAlias = tuple[tuple[str, ...] | None, tuple[str, ...] | None]  # each side's cards, if they are written down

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
    ours, theirs = held_in(rules, deck.split(), hits)
    dealer_hits = len(theirs) - rules.opening_cards
    return {"player_cards": " ".join(ours), "dealer_cards": " ".join(theirs), "dealer_hits": dealer_hits}


def held_in(rules: Rules, cards: Sequence[str], hits: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The player's and the dealer's share of the cards that were dealt."""
    size, held = rules.opening_cards + hits, (list[str](), list[str]())
    for card, side in zip(cards, turns.owners(rules, (size, len(cards) - size)), strict=True):
        held[side].append(card)
    return tuple(held[0]), tuple(held[1])


def deck_of(rules: Rules, ours: Sequence[str], theirs: Sequence[str]) -> str:
    """The two hands, back in the order of dealing."""
    left = iter(ours), iter(theirs)
    return " ".join(next(left[side]) for side in turns.owners(rules, (len(ours), len(theirs))))


def cards_in(cards: Cards) -> tuple[str, ...]:
    """Cards in their standard spelling, among which some may be unseen."""
    if not isinstance(cards, str):
        return read_cards(cards)
    first, *others = map(read_cards, cards.split(UNSEEN))
    return first + tuple(card for after in others for card in (UNSEEN, *after))


def shows_choices(rules: Rules, row: Mapping[str, Any]) -> bool:
    """Whether a checked row has all the cards that the player saw."""
    if row["hits"] is None:
        return False
    return UNSEEN not in held_in(rules, row["deck"].split(), row["hits"])[DEALER][turns.face_up(rules, DEALER)]


def choices_in(rules: Rules, deck: str, hits: int) -> Iterator[tuple[View, bool]]:
    """Each choice that the player had against the fixed dealer, with True for a hit."""
    cards = deck.split()
    if UNSEEN in cards:  # the player did not see these either, so any that are left in the pack will do
        pack = Counter({rank: count * (rules.decks or len(cards)) for rank, count in ranks_in_pack(rules).items()})
        spare = (pack - Counter(map(rank_of, cards))).elements()
        cards = [next(spare) if card == UNSEEN else card for card in cards]
    game = Game(rules, deck=cards, rng=0)
    while not game.over:
        hit = dealt_in(game).hits < hits
        if (view := game.view).can_stand:
            yield view, hit
        game.hit() if hit else game.stand()


def table_of(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """The log of some rows, with every column. A fact that is not known is missing, and other such text is empty."""
    rows = list(rows)
    columns = {}
    for name, kind in TYPES.items():
        values = [row.get(name) for row in rows]
        if name not in COLUMNS and not any(values):
            continue
        if kind is str and name not in ("outcome", *HANDS):
            values = [value or "" for value in values]
        too_long = kind == "Int64" and any(isinstance(value, int) and value >= 2**63 for value in values)
        columns[name] = pd.Series(values, dtype=object if too_long else kind)
    return with_whole_numbers(pd.DataFrame(columns))


def with_whole_numbers(log: pd.DataFrame) -> pd.DataFrame:
    """Counts are integers, and so are totals unless one of them ends in a half."""
    halves = (log[list(TOTALS)] % 1 > 0).any(axis=None)
    whole = ["hits", "dealer_hits", *(() if halves else TOTALS)]
    return log.astype({name: "Int64" if log[name].hasnans else "int64" for name in whole})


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
