"""Exact odds and best play, by weighing every possible round. `docs/solver.md` explains the method."""

from twentyone.exact.advice import Advice, advise
from twentyone.exact.best_play import StrategyLike, as_strategy, best, strategy_name
from twentyone.exact.evaluation import Odds, solve
from twentyone.exact.listing import TooLarge

__all__ = ["Advice", "Odds", "StrategyLike", "TooLarge", "advise", "as_strategy", "best", "solve", "strategy_name"]
