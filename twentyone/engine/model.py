"""`Rules`: every variant of the game is one value of it. It is the fields, with what users ask of them."""

from collections.abc import Mapping
from dataclasses import FrozenInstanceError
from functools import lru_cache, partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, NoReturn, Self, TypeAlias, final

from twentyone.engine.rules import hands, judging
from twentyone.engine.rules.cards import Cards
from twentyone.engine.rules.conflicts import check_together
from twentyone.engine.rules.fields import MEANINGS, Fields, check_names, differences
from twentyone.engine.rules.pack import read_hand
from twentyone.engine.rules.presets import PRESET_FIELDS, fields_of_preset
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.engine.written import files, notation
from twentyone.engine.written.sentences import sentences
from twentyone.helpers.checks import brief
from twentyone.helpers.display import Prose
from twentyone.helpers.textfiles import FileName
from twentyone.texts import errors, speaking


@final
class Rules(Fields):
    """The rules of one game of twenty-one. The defaults are the `face_one` game; `describe()` says them in words.

    Rules are checked when made and never change: `replace` makes a variant. A card's value is a multiple of 0.5.
    """

    __slots__ = ("_hash",)  # every look-up of a game's tables needs it
    _hash: int

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some fields changed. A changed field is replaced whole."""
        return Rules(**vars(self) | changes)

    def total(self, cards: Cards, *, dealer: bool = False) -> float:
        """What a hand such as "Joker 5 K" counts; with `dealer=True`, in the dealer's hand."""
        return self._standing(cards, DEALER if dealer else PLAYER).total

    def judge(self, player_cards: Cards, dealer_cards: Cards) -> judging.Outcome:
        """Whether the player's cards win, tie or lose against the dealer's."""
        return judging.verdict(self, self._standing(player_cards, PLAYER), self._standing(dealer_cards, DEALER)).outcome

    def describe(self, language: str | None = None) -> str:
        """The rules in plain sentences, one a line."""
        with speaking(language):
            return Prose("\n".join(sentences(self)))

    def save(self, path: FileName) -> None:
        """Write a rules file that `load_rules` reads. It replaces an older rules file, and no other kind of file."""
        files.write(path, self)

    def _standing(self, cards: Cards, side: Side) -> judging.Standing:
        return judging.standing(self, hands.count(self, read_hand(self, cards), side), side)

    def __new__(cls, *unnamed: object, **given: object) -> Self:
        if unnamed:
            raise TypeError(errors.FIELDS_NEED_NAMES())
        check_names(given)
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


Rules.__doc__ = f"{Rules.__doc__}\n" + "".join(f"    {name}: {meaning}\n" for name, meaning in MEANINGS.items())
RulesLike: TypeAlias = Rules | str
PRESETS: Mapping[str, Rules] = MappingProxyType({name: Rules(**vars(each)) for name, each in PRESET_FIELDS.items()})


def preset(name: str, /, **changes: Any) -> Rules:
    """A named game, with any fields changed: `preset("joker", dealer_stops_at=17)`."""
    fields = vars(fields_of_preset(name))
    return Rules(**fields | changes) if changes else PRESETS[name]


def load_rules(path: FileName, *, encoding: str | None = None) -> Rules:
    """Read a rules file: an optional `preset = "joker"` to start from, then fields by name.

    `encoding`, such as "gbk" or "cp1252", is for a file that has no byte-order mark.
    """
    return files.read(path, Rules, encoding)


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
