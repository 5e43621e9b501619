"""Reading what people type into the panel. Nothing typed is ever run."""

import ast
import re
import unicodedata

from twentyone.helpers.checks import brief
from twentyone.texts import panel as say

LONGEST = 300
LONGEST_NAME = 100
CODE_DIGITS = 15  # all that a spreadsheet keeps of a number
_WORDS = {"": None, "none": None, "无": None}
_SIGNS = str.maketrans("“”‘’、【】", "\"\"'',[]")


def read_value(text: str) -> object:
    """A field's value: `17`, `1, 11`, `None` or `{K: 13}`. What is none of these stays text, for a check to refuse."""
    tidy = _tidy(text)
    if tidy.lower() in _WORDS:
        return _WORDS[tidy.lower()]
    if ":" in tidy:
        tidy = re.sub(r"\b([A-Za-z])\s*:", r"'\1':", tidy if tidy.startswith("{") else "{" + tidy + "}")
    try:
        return ast.literal_eval(tidy) if len(tidy) <= LONGEST else text
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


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
    """A Chinese keyboard types full-width digits and signs."""
    return unicodedata.normalize("NFKC", text).translate(_SIGNS).strip()
