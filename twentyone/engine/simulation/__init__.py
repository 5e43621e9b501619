"""Many rounds at once, dealt from real decks with NumPy."""

from twentyone.engine.simulation.runs import Run, simulate

__all__ = ["Run", "simulate"]
