"""Teach probability, and study rule balance, with the card game twenty-one.

Start with `preset(name).describe()`; `list(PRESETS)` names the games. `simulate` and `solve` give a strategy's odds,
`compare` and `sweep` set rules side by side, `chances` answers conditional questions, and `charts` draws.

The names in `__all__` and the functions of `twentyone.charts` are public. Every other module may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from twentyone.engine import (
    PRESETS,
    Game,
    Outcome,
    Rules,
    View,
    advise,
    best,
    copy_dealer,
    deal,
    equilibrium,
    load_rules,
    memoryless,
    near_best,
    preset,
    sample,
    simulate,
    solve,
    stand_at,
    swap_shuffle,
)
from twentyone.texts import did_you_mean, errors, set_language
from twentyone.version import __version__

if TYPE_CHECKING:
    from twentyone.probability import chances, goodness_of_fit
    from twentyone.roundlog import read_rounds, record, review, save_rounds
    from twentyone.studies import ahead, attribute, compare, fairest, in_words, sweep
    from twentyone.widgets.explorer import explore
    from twentyone.widgets.packs import rigged_pack_step
    from twentyone.widgets.panel import play
    from twentyone.widgets.room import no_code_step, open_room

__all__ = [
    "PRESETS",
    "Game",
    "Outcome",
    "Rules",
    "View",
    "__version__",
    "advise",
    "ahead",
    "attribute",
    "best",
    "chances",
    "compare",
    "copy_dealer",
    "deal",
    "equilibrium",
    "explore",
    "fairest",
    "goodness_of_fit",
    "in_words",
    "load_rules",
    "memoryless",
    "near_best",
    "no_code_step",
    "open_room",
    "play",
    "preset",
    "read_rounds",
    "record",
    "review",
    "rigged_pack_step",
    "sample",
    "save_rounds",
    "set_language",
    "simulate",
    "solve",
    "stand_at",
    "swap_shuffle",
    "sweep",
]


# These load on first use, and with them pandas or ipywidgets.
_LATER = {
    "probability": ["chances", "goodness_of_fit"],
    "roundlog": ["read_rounds", "record", "review", "save_rounds"],
    "studies": ["ahead", "attribute", "compare", "fairest", "in_words", "sweep"],
    "widgets.explorer": ["explore"],
    "widgets.packs": ["rigged_pack_step"],
    "widgets.panel": ["play"],
    "widgets.room": ["no_code_step", "open_room"],
}


def __getattr__(name: str) -> Any:
    if name == "charts":
        return import_module("twentyone.charts")
    for module, names in _LATER.items():
        if name in names:
            return getattr(import_module(f"twentyone.{module}"), name)
    raise AttributeError(errors.NO_SUCH_NAME(given=name, hint=did_you_mean(name, [*__all__, "charts"])))


def __dir__() -> list[str]:
    return sorted([*__all__, "charts"])
