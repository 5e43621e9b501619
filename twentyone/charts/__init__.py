"""The kit's charts. They draw what the engines and studies found, and decide nothing about the game.

Each takes `ax=`, `language=` and `title=`, returns its Axes, and leaves matplotlib's settings as they were.
"""

from twentyone.charts._balance import attribution, fairness
from twentyone.charts._bars import edges, outcomes
from twentyone.charts._chances import chances
from twentyone.charts._heading import axes
from twentyone.charts._progress import progress
from twentyone.charts._rounds import convergence, totals
from twentyone.charts._stacks import ahead, review
from twentyone.charts._strategy import strategy
from twentyone.charts._sweeps import sweep
from twentyone.charts._tree import tree

__all__ = [
    "ahead",
    "attribution",
    "axes",
    "chances",
    "convergence",
    "edges",
    "fairness",
    "outcomes",
    "progress",
    "review",
    "strategy",
    "sweep",
    "totals",
    "tree",
]
