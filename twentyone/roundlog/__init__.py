"""The round log: one table for the simulator, the play panel and the files that a class hands in.

`reading` takes a class's files through these steps: `finding` the files, the `layout` of each one's table, the values
of its `cells`, `rows` checked by playing them again, and `pooling`. Each step adds what it has to say to one `report`.
"""

from twentyone.roundlog.reading import read_rounds
from twentyone.roundlog.recording import record
from twentyone.roundlog.reviewing import review
from twentyone.roundlog.writing import save_rounds

__all__ = ["read_rounds", "record", "review", "save_rounds"]
