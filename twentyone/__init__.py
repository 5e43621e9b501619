"""Teach probability, and study rule balance, with the card game twenty-one.

The names in `__all__` and the functions of `twentyone.charts` are public. Every other module may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from twentyone.exact import advise, best, solve
from twentyone.game import Game
from twentyone.roundlog import read_rounds, record, review, save_rounds
from twentyone.rules import PRESETS, Outcome, Rules, load_rules, preset
from twentyone.shuffles import swap_shuffle
from twentyone.simulation import simulate
from twentyone.strategies import copy_dealer, stand_at
from twentyone.studies import attribute, compare, fairest, sweep
from twentyone.texts import did_you_mean, errors, set_language
from twentyone.version import __version__
from twentyone.views import View

if TYPE_CHECKING:
    from twentyone.panel import play

__all__ = [
    "PRESETS",
    "Game",
    "Outcome",
    "Rules",
    "View",
    "__version__",
    "advise",
    "attribute",
    "best",
    "compare",
    "copy_dealer",
    "fairest",
    "load_rules",
    "play",
    "preset",
    "read_rounds",
    "record",
    "review",
    "save_rounds",
    "set_language",
    "simulate",
    "solve",
    "stand_at",
    "swap_shuffle",
    "sweep",
]


def __getattr__(name: str) -> Any:
    """The panel and the charts load on first use, and with them ipywidgets and matplotlib."""
    if name == "play":
        return import_module("twentyone.panel").play
    if name == "charts":
        return import_module("twentyone.charts")
    raise AttributeError(errors.NO_SUCH_NAME(given=name, hint=did_you_mean(name, [*__all__, "charts"])))


def __dir__() -> list[str]:
    return sorted([*__all__, "charts"])
