"""What a check tells the student, and how it is shown."""

import re
import sys
from dataclasses import dataclass
from html import escape
from typing import Literal, TypeAlias

from twentyone.exercises import hints as say

Status: TypeAlias = Literal["right", "wrong", "blank"]

_HEADINGS = {"right": say.RIGHT, "wrong": say.WRONG, "blank": say.BLANK}
_LOOKS = {"right": ("✓", "#009e73"), "wrong": ("✗", "#d55e00"), "blank": ("…", "#888888")}


class Hint(Exception):
    """The answer is wrong, and the message says what to look at."""


class Blank(Exception):
    """The answer is still as the lesson gave it."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Feedback:
    """One check's verdict. It is true when the answer is right, so that `if check(...):` can guard what follows."""

    exercise: str
    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"{self._heading()} {self.message}"

    def __repr__(self) -> str:
        return f"<{self.exercise}: {self.status}>"

    def _ipython_display_(self) -> None:
        """`check` has shown it already, so the last line of a cell must not show it again."""

    def _heading(self) -> str:
        return _HEADINGS[self.status](exercise=self.exercise)

    def html(self) -> str:
        return _box(self.status, self._heading(), self.message)

    def show(self) -> None:
        show_box(self.status, self._heading(), self.message)


def _box(status: Status, heading: str, message: str) -> str:
    mark, colour = _LOOKS[status]
    message = re.sub("`([^`]+)`", r"<code>\1</code>", escape(message)).replace("\n", "<br>")
    style = f"border-left: 6px solid {colour}; background: {colour}1a; padding: 0.5em 0.8em"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}"><b>{mark} {escape(heading)}</b> {message}</div>'


def show_box(status: Status, heading: str, message: str) -> None:
    """As a coloured box in a notebook, and as text anywhere else."""
    text, ipython = f"{heading} {message}", sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display({"text/plain": text, "text/html": _box(status, heading, message)}, raw=True)
    else:
        print(text)
