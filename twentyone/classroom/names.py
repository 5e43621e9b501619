"""Pupils' names: tidied, compared and shown."""

from typing import Any

from twentyone.helpers import typed
from twentyone.texts import room as say

LONGEST = 40


def tidy(text: str) -> str:
    """A name without the characters that hide text or turn it round."""
    name = typed.tidy(text)
    if not likeness(name):
        raise ValueError(say.NO_NAME())
    if len(name) > LONGEST:
        raise ValueError(say.LONG_NAME(limit=LONGEST))
    return name


def likeness(name: str) -> str:
    """The same for names that differ only in case, width or spaces."""
    return typed.tidy(name, plain=True).casefold().replace(" ", "")


def shown(pupil: Any) -> str:
    """A simulated pupil is marked as such, whatever it is called."""
    return say.SIMULATED(name=pupil["name"]) if pupil["simulated"] else str(pupil["name"])
