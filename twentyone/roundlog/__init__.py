"""The round log: one table for the simulator, the play panel and the files that a class hands in."""

from twentyone.roundlog.reading import read_rounds
from twentyone.roundlog.recording import record
from twentyone.roundlog.reviewing import review
from twentyone.roundlog.writing import save_rounds

__all__ = ["read_rounds", "record", "review", "save_rounds"]
