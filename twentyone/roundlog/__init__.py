"""The round log: one table for the simulator, the play panel and the files that a class hands in.

`reading` takes a class's files through these steps: `finding` the files; their rows, by their `layout`; the `records`
below the `headings`; the values of their `cells`; `settling` what follows by the rules; which rounds share `deals`; and
`pooling`. From `cells` on, the work is by column. Each step adds what it has to say to one `report`.
"""

from twentyone.roundlog.reading import read_rounds
from twentyone.roundlog.recording import record
from twentyone.roundlog.reviewing import review
from twentyone.roundlog.writing import save_rounds

__all__ = ["read_rounds", "record", "review", "save_rounds"]
