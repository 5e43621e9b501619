"""Questions about rule balance. Each returns a tidy table, whose last columns say how to run a row again."""

from twentyone.studies.attribution import attribute
from twentyone.studies.comparison import compare, sweep
from twentyone.studies.fairness import fairest
from twentyone.studies.spread import ahead
from twentyone.studies.wording import in_words

__all__ = ["ahead", "attribute", "compare", "fairest", "in_words", "sweep"]
