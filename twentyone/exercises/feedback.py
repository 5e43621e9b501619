"""What a check tells the student, and how it is shown."""

import re
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from typing import Any, Literal, TypeAlias

from twentyone.texts import Text, language_of

Status: TypeAlias = Literal["right", "wrong", "blank"]

HEADINGS = {
    "right": Text("Exercise {exercise}: right.", "练习 {exercise}：答对了。"),
    "wrong": Text("Exercise {exercise}: not yet.", "练习 {exercise}：还不对。"),
    "blank": Text("Exercise {exercise}: not tried yet.", "练习 {exercise}：还没有作答。"),
}
SAID_AT = "twentyone_said_at"  # in an output's metadata. Execution counts cannot say: each kernel starts them again.
_LOOKS = {"right": ("✓", "#009e73"), "wrong": ("✗", "#d55e00"), "blank": ("…", "#888888")}


class Hint(Exception):
    """The answer is wrong, and the message says what to look at."""


class Blank(Exception):
    """The answer is still as the lesson gave it."""


def tr(english: str, chinese: str) -> str:
    """Whichever is in the student's language."""
    return chinese if language_of() == "zh" else english


def not_yet(english: str, chinese: str) -> Hint:
    return Hint(tr(english, chinese))


@dataclass(frozen=True, repr=False)
class Feedback:
    """One check's verdict. It is true when the answer is right, so that `if check(...):` can guard what follows."""

    status: Status
    heading: str
    message: str
    exercise: str = "?"

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"{self.heading} {self.message}"

    def __repr__(self) -> str:
        return f"<{self.exercise}: {self.status}>"

    def _ipython_display_(self) -> None:
        """`check` has shown it already, so the last line of a cell must not show it again."""

    def html(self) -> str:
        mark, colour = _LOOKS[self.status]
        message = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.message)).replace("\n", "<br>")
        style = f"border-left: 6px solid {colour}; background: {colour}1a; padding: 0.5em 0.8em"
        words = f"<b>{mark} {escape(self.heading)}</b> {message}"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{words}</div>'

    def show(self) -> None:
        """As a coloured box in a notebook, and as text anywhere else."""
        if shell := notebook():
            now = datetime.now(UTC).isoformat(timespec="microseconds")
            shell.display_pub.publish({"text/plain": str(self), "text/html": self.html()}, {SAID_AT: now})
        else:
            print(self)


def notebook() -> Any:
    """IPython's shell, or None outside a notebook."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()
