"""The rules as plain data: each field, what it may be, and what it means."""

import ast
import inspect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import Any

from twentyone.engine.rules.values import ACE, DEALER_VALUES, FACE, JOKER_VALUES, PACK, SPECIALS, VALUES, FrozenDict
from twentyone.helpers.checks import FLAG, Check, halves, number, one_of, or_none, whole
from twentyone.texts import did_you_mean, errors, listed


def _rule(default: object, check: Check[Any]) -> Any:
    return field(default=default, metadata={"check": check})


@dataclass(frozen=True, kw_only=True, repr=False)
class Fields:
    """Every rule of one game. Each is checked by itself, and kept in one standard form."""

    # The deck
    decks: int | None = _rule(1, or_none(whole(1, 8)))
    """Packs shuffled together. With None, every card is drawn as if from a full pack."""
    jokers: int = _rule(0, whole(0, 8))
    """Jokers in each pack."""
    pack: Mapping[str, int] = _rule(FrozenDict({}), PACK)
    """How many cards of a rank each pack has, where that is not 4: {"10": 0} is the Spanish pack."""

    # What cards count
    target: float = _rule(21, halves(5, 100))
    """The highest total that is not bust."""
    ace: float | Sequence[float] = _rule(1, ACE)
    """What an ace counts. Of two values, such as (1, 11), each ace counts the better."""
    face: float | Sequence[float] = _rule(1, FACE)
    """What J, Q and K count: one value for all, or three."""
    joker_values: Sequence[int] = _rule((1, 13), JOKER_VALUES)
    """The lowest and the highest whole number that a joker may count. It counts whichever is best."""
    joker_scoring: str = _rule("each", one_of("each", "once"))
    """With "once", and not "each", a hand's jokers count as a single one, or as 0."""
    values: Mapping[str, float | Sequence[float]] = _rule(FrozenDict({}), VALUES)
    """What a rank counts in both hands, in place of all the above: {"K": 0, "7": (7, 14)}."""
    dealer_values: Mapping[str, float] = _rule(FrozenDict({}), DEALER_VALUES)
    """What a rank counts in the dealer's hand, where that differs."""

    # Play
    opening_cards: int = _rule(0, whole(0, 5))
    """Cards that each side starts with."""
    order: str = _rule("dealer_first", one_of("dealer_first", "player_first", "lockstep"))
    """Who draws first: "dealer_first" or "player_first". In "lockstep" the dealer draws whenever the player does."""
    dealer_shows: int = _rule(0, whole(0, 5))
    """How many of the dealer's opening cards are face up."""
    player_hides: int | None = _rule(None, or_none(whole(0, 100)))
    """How many of the player's first cards are face down; later ones are face up. With None, all are face down."""
    dealer_stops_at: float = _rule(15, halves(1, 100))
    """The dealer draws below this total."""
    dealer_hits_soft: bool = _rule(False, FLAG)
    """Whether the dealer draws on exactly that total too, if it is soft."""
    min_stand: float = _rule(0, halves(0, 100))
    """The player may not stand below this total."""
    max_cards: int | None = _rule(None, or_none(whole(1, 100)))
    """The most cards in either hand."""
    bust_ends_turn: bool = _rule(True, FLAG)
    """With False, a bust player may draw on, up to `max_cards`."""

    # Who wins
    both_bust: str = _rule("tie", one_of("tie", "dealer", "player", "closest"))
    """The winner when both are bust: "tie", "dealer", "player", or the "closest" to the target."""
    equal_totals: str = _rule("tie", one_of("tie", "dealer", "player"))
    """The winner on equal totals: "tie", "dealer" or "player"."""
    target_ties_bust: bool = _rule(False, FLAG)
    """Whether the target itself only ties with a bust hand."""
    naturals: str = _rule("none", one_of("none", "player", "both"))
    """Who wins outright with two cards that make the target: "none", "player" or "both"."""
    natural_pays: float = _rule(1.0, number(1, 10))
    """The player's score for a win with a natural."""
    charlie: int | None = _rule(None, or_none(whole(1, 100)))
    """A player who holds this many cards and is not bust stops and wins."""
    specials: Sequence[Mapping[str, Any]] = _rule((), SPECIALS)
    """Hands that beat any total, the best first: [{"name": "sevens", "cards": 3, "ranks": ["7"], "pays": 3}]."""

    def __post_init__(self) -> None:
        for name, check in CHECKS.items():
            object.__setattr__(self, name, check(name, getattr(self, name)))


CHECKS: dict[str, Check[Any]] = {rule.name: rule.metadata["check"] for rule in fields(Fields)}
# An editor shows a field's docstring, but Python does not keep it for `help`.
_LINES: list[Any] = vars(ast.parse(inspect.getsource(Fields)).body[0])["body"]
MEANINGS = {rule.target.id: doc.value.value for rule, doc in pairwise(_LINES) if hasattr(rule, "annotation")}


class UnknownField(ValueError, TypeError):
    """A bad value where it comes from a file, and a bad keyword where it comes from a call."""


def check_names(names: Iterable[object]) -> None:
    for name in names:
        if name not in CHECKS:
            hint = did_you_mean(name, CHECKS)
            raise UnknownField(errors.NO_SUCH_FIELD(given=name, hint=hint, choices=listed(CHECKS)))


def differences(rules: Fields, start: Fields) -> dict[str, Any]:
    """The fields to change in `start` to get `rules`."""
    return {name: value for name, value in vars(rules).items() if value != getattr(start, name)}
