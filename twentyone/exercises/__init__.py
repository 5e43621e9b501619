"""The lessons' exercises check themselves: `check("1.2", bust_chance)` says "right", or gives a hint.

`lesson1.py` has a function for each exercise of lesson 1, and `lesson1_hints.py` has what they say. Such a function is
handed the student's answer, and returns a line of praise or raises `Hint`. What is right is worked out by the engine.
"""

from twentyone.exercises.cell_errors import watch_cells
from twentyone.exercises.checking import check

__all__ = ["check"]

watch_cells()
