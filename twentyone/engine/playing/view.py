"""What the player sees: all that may reach a strategy, a hint or the screen before the round is over."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from twentyone.engine.model import Rules
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.helpers.checks import brief
from twentyone.texts import did_you_mean, errors, listed


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class View:
    """One moment of a round, as the player sees it. Cards are ranks in pack order, such as ("A", "10", "K")."""

    rules: Rules
    cards: tuple[str, ...]
    total: float  # an int, unless it is a half
    soft: bool  # an ace or a joker is counted above its lowest value
    dealer_cards: tuple[str, ...]  # the face-up ones
    dealer_count: int  # how many cards the dealer holds
    can_hit: bool
    can_stand: bool

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and _contents(self) == _contents(other)

    def __hash__(self) -> int:
        return hash(_contents(self))

    def __repr__(self) -> str:
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in ATTRIBUTES if name != 'rules')})"

    if not TYPE_CHECKING:  # or a type checker would take any misspelling for an attribute

        def __getattr__(self, name: str) -> Any:
            hint = did_you_mean(name, ATTRIBUTES)
            raise AttributeError(errors.NO_SUCH_ATTRIBUTE(given=name, hint=hint, choices=listed(ATTRIBUTES)))


ATTRIBUTES = tuple(attribute.name for attribute in fields(View))
_contents = attrgetter(*ATTRIBUTES)


def view_of(
    rules: Rules, hand: hands.Hand, cards: Iterable[str], shown: Iterable[str], dealer_count: int, over: bool = False
) -> View:
    """The view of a player who holds `cards`, which come to `hand`."""
    return View(
        rules=rules,
        cards=ranks_in_order(cards),
        total=hand.total,
        soft=hand.soft,
        dealer_cards=ranks_in_order(shown),
        dealer_count=dealer_count,
        can_hit=not over and hands.can_hit(rules, hand),
        can_stand=not over and not hands.must_hit(rules, hand),
    )


def check_view(view: object) -> None:
    if not isinstance(view, View):
        raise TypeError(errors.NOT_A_VIEW(given=type(view).__name__ if hasattr(view, "view") else brief(view)))


def view_in_words(view: View) -> str:
    """A view as an error message names it."""
    cards = " ".join(view.cards) or errors.EMPTY_HAND
    return errors.HAND(cards=cards, total=view.total, count=view.dealer_count, shown=view.dealer_cards)
