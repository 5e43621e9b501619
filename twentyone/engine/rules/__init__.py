"""The rules of the game, each written once.

`model` holds the fields, `hands` says what a hand counts and who may draw, and `judging` says who wins. Every engine
asks these, or tabulates their answers.
"""

from twentyone.engine.rules.files import RulesLike, as_rules, load_rules, spec_of
from twentyone.engine.rules.judging import Outcome
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.presets import PRESETS, preset

__all__ = ["PRESETS", "Outcome", "Rules", "RulesLike", "as_rules", "load_rules", "preset", "spec_of"]
