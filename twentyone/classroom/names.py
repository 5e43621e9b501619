"""Pupils' names: tidied, compared and shown."""

import unicodedata
from typing import Any

from twentyone.table.typed import read_name
from twentyone.texts import room as say

LONGEST = 40
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\u034f"  # not spaces to Unicode, though they show nothing


def tidy(typed: str) -> str:
    """A name without the characters that hide text or turn it round."""
    name = read_name("".join(each for each in typed if each.isspace() or _is_seen(each)))
    if not likeness(name):
        raise ValueError(say.NO_NAME())
    if len(name) > LONGEST:
        raise ValueError(say.LONG_NAME(limit=LONGEST))
    return name


def likeness(name: str) -> str:
    """The same for names that differ only in case, width or spaces."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in plain if not each.isspace() and not "\ufe00" <= each <= "\ufe0f")


def shown(pupil: Any) -> str:
    """A simulated pupil is marked as such, whatever it is called."""
    return say.SIMULATED(name=pupil["name"]) if pupil["simulated"] else str(pupil["name"])


def _is_seen(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs") and character not in _BLANKS
