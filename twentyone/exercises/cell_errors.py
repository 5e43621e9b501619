"""A hint under an error that stops a cell before its check can run, such as `15／50` from a Chinese keyboard."""

import re
import sys
import unicodedata
from typing import Any

from twentyone.exercises import hints as say
from twentyone.exercises.feedback import show_box

_PLAIN_SIGNS = str.maketrans("“”‘’【】《》。、×÷−—", "\"\"''[]<>.,*/--")


def advice_on(error: BaseException | None) -> str:
    """What to do about an error, or nothing if it is not one of a beginner's usual ones."""
    if isinstance(error, IndentationError):
        return say.INDENTATION(line=error.lineno)
    if isinstance(error, SyntaxError):
        if found := re.search(r"U\+([0-9A-F]{4})\b", str(error)):
            sign = chr(int(found[1], 16))
            plain = unicodedata.normalize("NFKC", sign.translate(_PLAIN_SIGNS))
            if plain.isascii():
                return (say.WIDE_SPACE if sign.isspace() else say.WIDE_SIGN)(line=error.lineno, sign=sign, plain=plain)
        return say.CANNOT_READ(line=error.lineno)
    if isinstance(error, NameError):
        return say.UNKNOWN_NAME()
    return say.DOTS_ABOVE() if "ellipsis" in str(error).lower() else ""


def _after_cell(result: Any) -> None:
    if result and (advice := advice_on(result.error_before_exec or result.error_in_exec)):
        show_box("wrong", say.CELL_STOPPED(), advice)


def watch_cells() -> None:
    """From now on, put advice under the cells of this notebook that stop. Outside a notebook, do nothing."""
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.events.register("post_run_cell", _after_cell)
