"""Exact odds and best play, by weighing every possible round. `docs/solver.md` explains the method."""

from twentyone.engine.exact.advice import Advice, advise
from twentyone.engine.exact.best_play import StrategyLike, as_strategy, best, strategy_name
from twentyone.engine.exact.listing import TooLarge
from twentyone.engine.exact.odds import Odds, solve

__all__ = ["Advice", "Odds", "StrategyLike", "TooLarge", "advise", "as_strategy", "best", "solve", "strategy_name"]
