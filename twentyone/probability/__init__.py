"""Any question about how a round ends, asked of the rules or of a log, and whether the two answers agree."""

from twentyone.probability.fit import goodness_of_fit
from twentyone.probability.tables import chances

__all__ = ["chances", "goodness_of_fit"]
