"""Teach probability, and study rule balance, with the card game twenty-one.

The names in `__all__` and the functions of `twentyone.charts` are public. Every other module may change.
"""

from twentyone.exact import advise, best, solve
from twentyone.game import Game
from twentyone.rules import PRESETS, Outcome, Rules, load_rules, preset
from twentyone.shuffles import swap_shuffle
from twentyone.simulation import simulate
from twentyone.strategies import copy_dealer, stand_at
from twentyone.texts import set_language
from twentyone.version import __version__
from twentyone.views import View

__all__ = [
    "PRESETS",
    "Game",
    "Outcome",
    "Rules",
    "View",
    "__version__",
    "advise",
    "best",
    "copy_dealer",
    "load_rules",
    "preset",
    "set_language",
    "simulate",
    "solve",
    "stand_at",
    "swap_shuffle",
]
