"""The rules of the game, each written once.

`fields` is the data. `hands` says what a hand counts and who may draw, and `judging` says who wins. Every engine asks
these, or looks their answers up in `arrays`. `model` joins them into the `Rules` that users hold.
"""

from twentyone.engine.rules.judging import Outcome
from twentyone.engine.rules.model import PRESETS, Rules, RulesLike, as_rules, load_rules, preset
from twentyone.engine.rules.notation import spec_of

__all__ = ["PRESETS", "Outcome", "Rules", "RulesLike", "as_rules", "load_rules", "preset", "spec_of"]
