"""Fields that are each allowed, but make no game together."""

from functools import lru_cache

from twentyone.engine.rules import hands
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.pack import new_pack
from twentyone.engine.rules.turns import SIDES, in_step
from twentyone.texts import Text, errors, names


class Conflict(ValueError):
    """Its message names the fields as code does. `in_words` says the same to someone who sees only their labels."""

    in_words: str


def _conflict(text: Text, **blanks: object) -> Conflict:
    """Each text has a blank for every field that it names."""
    conflict = Conflict(text(**{name: name for name in names.FIELDS}, **blanks))
    labels = {name: names.QUOTED(words=words) for name, words in names.FIELDS.items()}
    conflict.in_words = text(**labels, **blanks)
    return conflict


def check_together(rules: Fields) -> None:
    for (name, other), text in errors.ABOVE_OTHER_FIELD.items():
        value, limit = getattr(rules, name), getattr(rules, other)
        if limit is not None and value > limit:
            raise _conflict(text, value=value, limit=limit)
    if not rules.bust_ends_turn and rules.max_cards is None:
        raise _conflict(errors.BUST_NEEDS_MAX_CARDS)
    if not new_pack(rules):
        raise _conflict(errors.EMPTY_PACK)
    _check_enough_cards(rules, dealer_chooses=False)


@lru_cache(maxsize=64)
def check_dealer_can_choose(rules: Fields) -> None:
    if in_step(rules):
        raise ValueError(errors.DEALER_HAS_NO_CHOICE())
    try:
        _check_enough_cards(rules, dealer_chooses=True)
    except Conflict as conflict:
        raise ValueError(errors.DEALER_MAY_DRAW_MORE(conflict=conflict)) from None


def _check_enough_cards(rules: Fields, dealer_chooses: bool) -> None:
    player, dealer = (hands.longest_hand(rules, side, dealer_chooses) for side in SIDES)
    if rules.decks is None:
        if max(player, dealer) >= hands.FOR_EVER:
            raise _conflict(errors.ENDLESS_HAND)
    elif player + dealer > (size := rules.decks * len(new_pack(rules))):
        raise _conflict(errors.DECK_RUNS_OUT, player=player, dealer=dealer, size=size)
