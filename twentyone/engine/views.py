"""What one side sees, and asking a strategy about it.

A view is all that may reach a strategy, a hint or the screen before the round is over. A strategy is any function of a
view that returns True to hit, False to stand, or the chance of hitting.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from numbers import Real
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import PLAYER, Side, face_up, watched
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import did_you_mean, errors, listed


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class _OwnHand:
    rules: Rules
    cards: tuple[str, ...]
    total: float  # an int, unless it is a half
    soft: bool  # an ace or a joker is counted above its lowest value
    can_hit: bool
    can_stand: bool
    shown: tuple[str, ...] = ()  # those of its cards that are face up
    _watched: tuple[str, ...] = ()  # and those of them that the other side could see when it chose

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _OwnHand) and _contents(self) == _contents(other)

    def __hash__(self) -> int:
        return hash(_contents(self))

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in ATTRIBUTES[side_of(self)] if name not in _UNSAID)
        return f"{VIEWS[side_of(self)].__name__}({', '.join(shown)})"

    if not TYPE_CHECKING:  # or a type checker would take any misspelling for an attribute

        def __getattr__(self, name: str) -> Any:
            names = [each for each in ATTRIBUTES[side_of(self)] if each != "_watched"]
            hint = did_you_mean(name, names)
            raise AttributeError(errors.NO_SUCH_ATTRIBUTE(given=name, hint=hint, choices=listed(names)))


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class View(_OwnHand):
    """What a strategy is given: one moment of a round, as the player sees it.

    A strategy is any function of a view. It returns True to hit, False to stand, or the chance of hitting.

    Attributes
    ----------
    total : float
        What the player's cards count.
    soft : bool
        Whether a card in the hand could still count less, as an ace at 11 can.
    cards, shown : tuple of str
        The player's ranks in pack order, such as ("A", "10", "K"); and those of them that are face up.
    dealer_cards : tuple of str
        The dealer's face-up ranks: one in `classic`, and none in `face_one` or `joker`.
        `view.rules.total(view.dealer_cards)` is what they count.
    dealer_count : int
        How many cards the dealer holds.
    can_hit, can_stand : bool
        Which moves the rules allow.
    rules : Rules
        The game.

    Examples
    --------
    >>> def careful(view):
    ...     return view.total < (13 if view.dealer_cards[0] in ("2", "3", "4", "5", "6") else 17)
    >>> careful(t21.Game("classic", deck="10 K 6").view)
    True
    >>> round(t21.solve("classic", careful).edge, 3)
    -0.029
    """

    dealer_cards: tuple[str, ...]  # the face-up ones
    dealer_count: int  # how many cards the dealer holds
    _dealer: Callable[..., Any] | None = None  # the dealer's strategy, for `best` and `advise`


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class DealerView(_OwnHand):
    """The same, as a dealer who chooses sees it."""

    player_cards: tuple[str, ...]
    player_count: int


AnyView: TypeAlias = View | DealerView

VIEWS = View, DealerView
ATTRIBUTES = [tuple(each.name for each in fields(view) if each.name != "_dealer") for view in VIEWS]
OF_THE_OTHER = [("dealer_cards", "dealer_count"), ("player_cards", "player_count")]
_UNSAID = "rules", "_watched"
_CONTENTS = [attrgetter(*names) for names in ATTRIBUTES]


def side_of(view: _OwnHand) -> Side:
    return Side(isinstance(view, DealerView))


def _contents(view: _OwnHand) -> object:
    return side_of(view), _CONTENTS[side_of(view)](view)


def view_of(
    rules: Rules, side: Side, hand: hands.Hand, cards: Sequence[str], seen: Iterable[str], count: int
) -> AnyView:
    """The view of a side that was dealt `cards`, which come to `hand`. It has `seen` some of the other's `count`."""
    its_cards, its_count = OF_THE_OTHER[side]
    known: dict[str, Any] = {
        "can_hit": hands.can_hit(rules, hand, side),
        "can_stand": not hands.must_hit(rules, hand, side),
        its_cards: ranks_in_order(seen),
        its_count: count,
    }
    if shown := cards[face_up(rules, side)]:
        known |= {"shown": ranks_in_order(shown), "_watched": ranks_in_order(cards[watched(rules, side)])}
    return VIEWS[side](rules=rules, cards=ranks_in_order(cards), total=hand.total, soft=hand.soft, **known)


def other_side(view: AnyView) -> tuple[tuple[str, ...], int]:
    """The other side's face-up cards, and its number of cards."""
    cards, count = OF_THE_OTHER[side_of(view)]
    return getattr(view, cards), getattr(view, count)


def parted(view: AnyView) -> list[Iterable[str]]:
    """A side's cards in the order of dealing, as far as it matters: face down, watched, and face up too late."""
    cards, shown, seen = map(Counter, (view.cards, view.shown, view._watched))
    hidden, late = (cards - shown).elements(), (shown - seen).elements()
    return [hidden, view._watched, late] if side_of(view) == PLAYER else [view.shown, hidden]


def check_view(view: object) -> None:
    """Check that it is the player's."""
    if isinstance(view, DealerView):
        raise TypeError(errors.NOT_THE_PLAYERS_VIEW())
    if not isinstance(view, View):
        raise TypeError(errors.NOT_A_VIEW(given=type(view).__name__ if hasattr(view, "view") else brief(view)))


def view_in_words(view: AnyView) -> str:
    """A view as an error message names it."""
    (shown, count), text = other_side(view), errors.HAND if side_of(view) == PLAYER else errors.DEALERS_HAND
    return text(cards=" ".join(view.cards) or errors.EMPTY_HAND, total=view.total, count=count, shown=shown)


Strategy: TypeAlias = Callable[[Any], bool | float | np.bool_]


def ask(strategy: Strategy, view: AnyView) -> float:
    """The chance that a strategy hits. Whatever goes wrong names the strategy and the hand."""
    try:
        answer: object = strategy(view)
    except Exception as error:
        error.add_note(errors.STRATEGY_FAILED(name=name_of(strategy), hand=view_in_words(view)))
        raise
    if isinstance(answer, bool):
        return float(answer)
    if isinstance(answer, np.ndarray | np.generic) and not answer.ndim:  # such as np.where gives
        answer = answer.item()
    if isinstance(answer, (int, float, Real)) and 0 <= float(answer) <= 1:
        return float(answer)
    hint = errors.FORGOT_RETURN if answer is None else ""
    raise BadAnswer(errors.BAD_ANSWER(name=name_of(strategy), given=brief(answer), hand=view_in_words(view), hint=hint))


class BadAnswer(ValueError, TypeError):
    """A strategy returned the wrong kind of thing, or a number that is no chance."""
