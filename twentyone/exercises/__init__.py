"""The lessons' exercises check themselves: `check("1.2", bust_chance)` says "right", or gives a hint.

Each lesson has a module here with a function for each exercise. The function is handed the student's answer, and
either returns a line of praise or raises `Hint`. Whatever is right is worked out by the engine.
"""

from twentyone.exercises.checking import check

__all__ = ["check"]
