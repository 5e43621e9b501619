"""`Rules`: every variant of the game is one value of it. It is the fields, checked to make a game together."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Mapping
from dataclasses import FrozenInstanceError
from functools import cache, lru_cache, partial
from math import prod
from pathlib import Path
from types import MappingProxyType
from typing import Any, NoReturn, Self, TypeAlias, final

from twentyone.engine.rules import hands, judging, notation
from twentyone.engine.rules.cards import Cards, new_pack, rank_of, ranks_in_pack, read_hand
from twentyone.engine.rules.fields import MEANINGS, Fields, check_names, differences
from twentyone.engine.rules.presets import PRESET_FIELDS
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, dealt_to, in_step, turns
from twentyone.engine.rules.words import sentences
from twentyone.helpers.checks import brief
from twentyone.helpers.display import Prose
from twentyone.helpers.textfiles import FileName
from twentyone.texts import Text, errors, names, speaking

MOST_SHARINGS = 2_000_000  # of a deck between two hands and what is left, for it to be played through


@final
class Rules(Fields):
    """The rules of one game of twenty-one. The defaults are the `face_one` game; `describe()` says them in words.

    Rules are checked when made and never change: `replace` makes a variant. A card's value is a multiple of 0.5.

    Parameters
    ----------
    FIELDS

    Examples
    --------
    >>> rules = t21.Rules(jokers=2, dealer_stops_at=17)
    >>> rules.total("Joker 5 K"), rules.judge("10 9", "10 8") == "win"
    (19, True)
    """

    __slots__ = ("_hash",)  # every look-up of a game's tables needs it
    _hash: int

    def replace(self, **changes: Any) -> Rules:
        """These rules with some fields changed. A changed field is replaced whole."""
        return Rules(**vars(self) | changes)

    def total(self, cards: Cards, *, dealer: bool = False) -> float:
        """What a hand such as "Joker 5 K" counts; with `dealer=True`, in the dealer's hand."""
        return self._final(cards, DEALER if dealer else PLAYER).total

    def judge(self, player_cards: Cards, dealer_cards: Cards) -> judging.Outcome:
        """Whether the player's cards win, tie or lose against the dealer's."""
        return judging.verdict(self, self._final(player_cards, PLAYER), self._final(dealer_cards, DEALER)).outcome

    def describe(self, language: str | None = None) -> str:
        """The rules in plain sentences, one a line."""
        with speaking(language):
            return Prose("\n".join(sentences(self)))

    def save(self, path: FileName) -> None:
        """Write a rules file that `load_rules` reads. It replaces an older rules file, and no other kind of file."""
        notation.write_file(path, self)

    def _final(self, cards: Cards, side: Side) -> judging.FinalHand:
        return judging.final_hand(self, hands.count(self, read_hand(self, cards), side), side)

    def __new__(cls, *unnamed: object, **fields: object) -> Self:
        if unnamed:
            raise TypeError(errors.FIELDS_NEED_NAMES())
        check_names(fields)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "_hash", super().__hash__())
        check_together(self)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **vars(self)), ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(errors.RULES_ARE_FROZEN(name=name))

    def __init_subclass__(cls) -> None:
        raise TypeError(errors.RULES_ARE_FINAL())

    def __repr__(self) -> str:
        return f"Rules({notation.as_arguments(differences(self, Fields()))})"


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
    elif player + dealer > (size := rules.decks * len(new_pack(rules))) and _may_run_out(rules, dealer_chooses):
        raise _conflict(errors.DECK_RUNS_OUT, player=player, dealer=dealer, size=size)


def _may_run_out(rules: Fields, dealer_chooses: bool) -> bool:
    """The two longest hands need the same low cards, so they may not come together. A small deck is played through."""
    kinds = {rank: tuple(hands.effect(rules, rank, side) for side in SIDES) for rank in ranks_in_pack(rules)}
    examples = {kind: rank for rank, kind in kinds.items()}
    deck = Counter(examples[kinds[rank_of(card)]] for card in new_pack(rules) * (rules.decks or 1))
    if prod((count + 1) * (count + 2) // 2 for count in deck.values()) > MOST_SHARINGS:
        return True

    @cache
    def runs_out(held: tuple[hands.Hand, ...], to_play: tuple[Side, ...], left: tuple[int, ...]) -> bool:
        if (side := dealt_to(rules, deck.total() - sum(left))) is None:
            side, *later = to_play
            if later and hands.may_stop(rules, held[side], side, dealer_chooses) and runs_out(held, (*later,), left):
                return True
            if not hands.may_grow(rules, held[side], side, dealer_chooses):
                return False
        for kind, rank in enumerate(deck):
            after = side.ordered(hands.add(rules, held[side], rank, side), held[side.other])
            if left[kind] and runs_out(after, to_play, (*left[:kind], left[kind] - 1, *left[kind + 1 :])):
                return True
        return not any(left)

    return runs_out((hands.Hand(), hands.Hand()), turns(rules), tuple(deck.values()))


_ENTRIES = (f"{name} : default {getattr(Fields, name)!r}\n    {meaning}" for name, meaning in MEANINGS.items())
Rules.__doc__ = (inspect.getdoc(Rules) or "").replace("FIELDS", "\n".join(_ENTRIES))
RulesLike: TypeAlias = Rules | str
PRESETS: Mapping[str, Rules] = MappingProxyType({name: Rules(**vars(each)) for name, each in PRESET_FIELDS.items()})


def preset(name: RulesLike, /, **changes: Any) -> Rules:
    """A named game, with any fields changed.

    Parameters
    ----------
    name : str or Rules
        A key of `PRESETS`, such as "face_one", "joker", "classic" or "ten_and_a_half"; or any rules.
    **changes
        Fields, such as `dealer_stops_at`, `jokers` or `face`. `t21.Rules?` lists them.

    Returns
    -------
    Rules

    Examples
    --------
    >>> t21.preset("joker", dealer_stops_at=17).dealer_stops_at
    17
    """
    return as_rules(name).replace(**changes) if changes else as_rules(name)


def load_rules(path: FileName, *, encoding: str | None = None) -> Rules:
    """Read a rules file: an optional `preset = "joker"` to start from, then fields by name.

    Parameters
    ----------
    path : str or Path
        A TOML file, as `Rules.save` writes it.
    encoding : str, optional
        Such as "gbk" or "cp1252", for a file that is not UTF-8 and has no byte-order mark.

    Returns
    -------
    Rules

    Examples
    --------
    >>> t21.preset("joker", jokers=4).save("house.toml")
    >>> t21.load_rules("house.toml").jokers
    4
    """
    return notation.read_file(path, Rules, encoding)


def as_rules(rules: RulesLike) -> Rules:
    """The rules that a `Rules`, a preset's name or inline TOML stands for."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Path) or (isinstance(rules, str) and rules.lower().endswith(".toml")):
        raise ValueError(errors.A_FILE_NAME(given=repr(str(rules))))
    if not isinstance(rules, str):
        raise TypeError(errors.NOT_RULES(given=brief(rules)))
    return _from_spec(rules.strip())


@lru_cache(maxsize=256)
def _from_spec(spec: str) -> Rules:
    return PRESETS.get(spec) or Rules(**notation.from_spec(spec))
