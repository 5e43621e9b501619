"""`Rules`: every variant of the game is one value of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass, field, fields
from typing import Any, NoReturn, Self, final

from twentyone.engine.rules import hands, judging, values
from twentyone.engine.rules.cards import Cards, new_pack, take_from_deck
from twentyone.engine.rules.sentences import sentences
from twentyone.helpers.checks import FLAG, Check, number, one_of, or_none, whole
from twentyone.helpers.display import Prose
from twentyone.helpers.textfiles import FileName
from twentyone.texts import did_you_mean, errors, listed


def _rule(default: object, check: Check[Any]) -> Any:
    return field(default=default, metadata={"check": check})


class UnknownField(ValueError, TypeError):
    """A bad value where it comes from a file, and a bad keyword where it comes from a call."""


@final
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game of twenty-one. The defaults are the `face_one` game; `describe()` says them in words.

    Rules are checked when made and never change: `replace` makes a variant.
    """

    # The deck
    decks: int | None = _rule(1, or_none(whole(1, 8)))
    jokers: int = _rule(0, whole(0, 8))
    # What cards count
    target: int = _rule(21, whole(5, 100))
    ace: int | Sequence[int] = _rule(1, values.ACE)
    face: int | Sequence[int] = _rule(1, values.FACE)
    joker_values: Sequence[int] = _rule((1, 13), values.JOKER_VALUES)
    joker_scoring: str = _rule("each", one_of("each", "once"))
    dealer_values: Mapping[str, int] = _rule(values.RankValues({}), values.DEALER_VALUES)
    # Play
    opening_cards: int = _rule(0, whole(0, 5))
    order: str = _rule("dealer_first", one_of("dealer_first", "player_first", "lockstep"))
    dealer_shows: int = _rule(0, whole(0, 5))
    dealer_stops_at: int = _rule(15, whole(1, 100))
    dealer_hits_soft: bool = _rule(False, FLAG)
    min_stand: int = _rule(0, whole(0, 100))
    max_cards: int | None = _rule(None, or_none(whole(1, 100)))
    bust_ends_turn: bool = _rule(True, FLAG)
    # Who wins
    both_bust: str = _rule("tie", one_of("tie", "dealer", "player", "closest"))
    equal_totals: str = _rule("tie", one_of("tie", "dealer", "player"))
    target_ties_bust: bool = _rule(False, FLAG)
    naturals: str = _rule("none", one_of("none", "player", "both"))
    natural_pays: float = _rule(1.0, number(1, 10))
    charlie: int | None = _rule(None, or_none(whole(1, 100)))

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some fields changed. A changed field is replaced whole."""
        return Rules(**fields_of(self) | changes)

    def total(self, cards: Cards, *, dealer: bool = False) -> int:
        """What a hand such as "Joker 5 K" counts; with `dealer=True`, in the dealer's hand."""
        return self._hand(cards, dealer).total

    def judge(self, player_cards: Cards, dealer_cards: Cards) -> judging.Outcome:
        """Whether the player's cards win, tie or lose against the dealer's."""
        player = judging.standing(self, self._hand(player_cards, dealer=False))
        dealer = judging.standing(self, self._hand(dealer_cards, dealer=True))
        return judging.verdict(self, player, dealer).outcome

    def describe(self, language: str | None = None) -> str:
        """The rules in plain sentences, one a line."""
        return Prose("\n".join(sentences(self, language)))

    def save(self, path: FileName) -> None:
        """Write a rules file that `load_rules` reads. It replaces an older rules file, and no other kind of file."""
        from twentyone.engine.rules.files import save_rules  # that module makes Rules, so it imports this one

        save_rules(self, path)

    def _hand(self, cards: Cards, dealer: bool) -> hands.Hand:
        # Any hand can be counted, whether or not this deck could deal it.
        return hands.count(self, take_from_deck(cards, decks=None, jokers=self.jokers), dealer)

    def __new__(cls, *unnamed: object, **given: object) -> Self:
        if unnamed:
            raise TypeError(errors.FIELDS_NEED_NAMES())
        check_names(given)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, check in CHECKS.items():
            object.__setattr__(self, name, check(name, getattr(self, name)))
        _check_together(self)

    def __init_subclass__(cls) -> None:
        raise TypeError(errors.RULES_ARE_FINAL())

    def __repr__(self) -> str:
        return f"Rules({as_arguments(differences(self, Rules()))})"


CHECKS: dict[str, Check[Any]] = {rule.name: rule.metadata["check"] for rule in fields(Rules)}


def _refuse_change(rules: Rules, name: str, value: object) -> NoReturn:
    raise FrozenInstanceError(errors.RULES_ARE_FROZEN(name=name))


Rules.__setattr__ = _refuse_change  # type: ignore[method-assign, assignment]


def check_names(names: Iterable[object]) -> None:
    for name in names:
        if name not in CHECKS:
            raise UnknownField(
                errors.NO_SUCH_FIELD(given=name, hint=did_you_mean(name, CHECKS), choices=listed(CHECKS))
            )


def _check_together(rules: Rules) -> None:
    """Refuse fields that are each allowed, but make no game together."""
    for name, other in [("dealer_shows", "opening_cards"), ("min_stand", "target"), ("opening_cards", "max_cards")]:
        value, limit = getattr(rules, name), getattr(rules, other)
        if limit is not None and value > limit:
            raise ValueError(errors.ABOVE_OTHER_FIELD(name=name, value=value, other=other, limit=limit))
    if not rules.bust_ends_turn and rules.max_cards is None:
        raise ValueError(errors.BUST_NEEDS_MAX_CARDS())
    player, dealer = hands.longest_hand(rules, dealer=False), hands.longest_hand(rules, dealer=True)
    if rules.decks is None:
        if max(player, dealer) >= hands.FOR_EVER:
            raise ValueError(errors.ENDLESS_HAND())
    elif player + dealer > (size := rules.decks * len(new_pack(rules.jokers))):
        raise ValueError(errors.DECK_RUNS_OUT(player=player, dealer=dealer, size=size))


def fields_of(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in CHECKS}


def differences(rules: Rules, start: Rules) -> dict[str, Any]:
    """The fields to change in `start` to get `rules`."""
    return {name: value for name, value in fields_of(rules).items() if value != getattr(start, name)}


def as_arguments(changes: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in changes.items())
