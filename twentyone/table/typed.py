"""Reading what people type into the panel."""

import re
import unicodedata

from twentyone.helpers.checks import brief
from twentyone.texts import panel as say

LONGEST_NAME = 100
CODE_DIGITS = 15  # all that a spreadsheet keeps of a number


def read_code(text: str) -> int | None:
    """A class code, or None for an empty box."""
    tidy = _tidy(text)
    if tidy and not re.fullmatch(f"[0-9]{{1,{CODE_DIGITS}}}", tidy):
        raise ValueError(say.BAD_CODE(given=brief(text), digits=CODE_DIGITS))
    return int(tidy) if tidy else None


def read_name(text: str) -> str:
    """A name on one line, without the control characters that would spoil a log file."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


def _tidy(text: str) -> str:
    """A Chinese keyboard types full-width digits."""
    return unicodedata.normalize("NFKC", text).strip()
