"""Reading what people type into the panel."""

import re

from twentyone.helpers.checks import brief
from twentyone.helpers.typed import tidy
from twentyone.texts import panel as say

LONGEST_NAME = 100
CODE_DIGITS = 15  # all that a spreadsheet keeps of a number


def read_code(text: str) -> int | None:
    """A class code, or None for an empty box."""
    code = tidy(text, plain=True)
    if code and not re.fullmatch(f"[0-9]{{1,{CODE_DIGITS}}}", code):
        raise ValueError(say.BAD_CODE(given=brief(text), digits=CODE_DIGITS))
    return int(code) if code else None
