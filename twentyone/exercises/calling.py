"""Calling a student's function, so that an error or an endless loop becomes a hint."""

from __future__ import annotations

import inspect
import io
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType
from typing import Any, NoReturn
from unittest.mock import patch

import numpy as np

from twentyone.exercises.feedback import Blank, Feedback, Hint, not_yet, tr
from twentyone.exercises.slips import ON_LINE, USUAL_ERRORS, Errors, advice_for, bad_call
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

MOST_LINES = 500_000  # of the student's own, in one call
MOST_SECONDS = 10  # for a loop whose few lines are slow ones
SHOWN_LINES, SHOWN_LETTERS = 10, 2_000  # of what a function prints
ENDLESS = Text(
    "`{call}` does not seem to end, so the check stopped it. Does the loop change what its condition tests?",
    "`{call}` 似乎停不下来，已被中止。循环条件里的变量，在循环中有没有改变？",
)
NO_RETURN = Text(
    "`{call}` returned nothing. Does every path through it end in `return`? "
    "`print` shows a value, but does not return it.",
    "`{call}` 没有返回值。是不是有的分支漏写了 `return`？`print` 只是显示，并不返回。",
)

INSIDE = Text("It stopped inside `{name}`, at `{line}`.", "错误发生在它调用的 `{name}` 里：`{line}`。")


class TooLong(BaseException):
    """The function has run for too long. It is no `Exception`, so that the function cannot catch it by mistake."""


def _is_students(frame: FrameType, function: object) -> bool:
    """Whether some code is from the same notebook as the function, in whichever cell."""
    return bool(frame.f_globals.get("__name__") == getattr(function, "__module__", ""))


@contextmanager
def _at_most(lines: int, function: object) -> Iterator[None]:
    """Stop any one call of the student's code that has run so many lines, or for `MOST_SECONDS`."""
    depth, left, deadline = 0, 0, 0.0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal depth, left, deadline
        if not _is_students(frame, function):
            return None
        if depth == 0:
            left, deadline = lines, time.monotonic() + MOST_SECONDS
        depth += {"call": 1, "return": -1}.get(event, 0)
        left -= event == "line"
        if left < 0 or time.monotonic() > deadline:
            raise TooLong
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def _no_input(*_: object) -> NoReturn:
    raise not_yet(
        "Take out `input()`: nobody is there to type. "
        "The function is given all that it needs, as the names in its first line.",
        "请去掉 `input()`：检查时没有人输入。函数需要的数据都已经通过参数传进来了，直接用参数的名字就行。",
    )


class _FirstLetters(io.StringIO):
    def write(self, text: str) -> int:
        if "\r" in text:  # a progress bar
            return 0
        return super().write(text[: max(SHOWN_LETTERS - self.tell(), 0)])


@contextmanager
def first_prints() -> Iterator[None]:
    """Show only the start of what is printed, since a check may call a function thousands of times."""
    printed = _FirstLetters()
    try:
        with redirect_stdout(printed):
            yield
    finally:
        lines = printed.getvalue().splitlines()
        if len(lines) > SHOWN_LINES or printed.tell() >= SHOWN_LETTERS:
            lines[SHOWN_LINES:] = [
                tr("… (only the first lines that it printed are shown)", "……（只显示最先输出的几行）")
            ]
        for line in lines:
            print(line)


def unwrapped(value: Any) -> Any:
    """The one item of an array with no dimensions, such as `np.where` gives for plain numbers."""
    return value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value


def function_of(given: object, *parameters: str) -> Callable[..., Any]:
    """The answer, if it is a function that takes these arguments."""
    if not callable(given):
        raise not_yet(
            f"Give `check` the function itself: its name, with no brackets after it. It was given `{brief(given)}`.",
            f"请把函数本身交给 `check`：只写函数名，后面不加括号。现在收到的是 `{brief(given)}`。",
        )
    try:
        inspect.signature(given).bind(*parameters)
    except TypeError:
        line = f"def {name_of(given)}({', '.join(parameters)}):"
        raise not_yet(f"The function's first line should be `{line}`.", f"函数的第一行应是 `{line}`。") from None
    except ValueError:  # a built-in function may have no signature to check
        pass
    return given


@contextmanager
def running(
    function: object, shown: str, errors: Errors | None = None, lines: int = MOST_LINES, too_long: Text = ENDLESS
) -> Iterator[None]:
    """Turn whatever goes wrong, while the function is being used, into a hint. That quotes the call as `shown`."""
    try:
        with patch("builtins.input", _no_input), _at_most(lines, function):
            yield
    except TooLong:
        raise Hint(too_long(call=shown)) from None
    except Hint:
        raise
    except RecursionError:
        raise not_yet(
            f"`{shown}` calls itself for ever. "
            "Some path must return without calling it again, and each call must try something new.",
            f"`{shown}` 在无休止地调用自己。递归要有出口，而且每次调用都要重新尝试。",
        ) from None
    except (Exception, SystemExit) as error:
        raise Hint(_failure(error, function, shown, errors or {})) from None


@contextmanager
def trying(function: object) -> Iterator[None]:
    """For a lesson's cell that uses an answer: if that fails or never ends, say so, and let the lesson go on.

    Parameters
    ----------
    function : function
        The student's answer, which the `with` block calls.

    Returns
    -------
    context manager
        It turns an error in the block into a hint.

    Examples
    --------
    >>> from twentyone.exercises import trying
    >>> def careful(view):
    ...     return view.total < twelve
    >>> with trying(careful):  # doctest: +ELLIPSIS
    ...     odds = t21.solve("classic", careful)
    First mend careful. Python does not know a name...
    """
    name = name_of(function)
    try:
        with first_prints(), running(function, name):
            yield
    except Hint as hint:
        Feedback("wrong", tr(f"First mend {name}.", f"请先改正 {name}。"), str(hint)).show()


def call(function: Callable[..., Any], *arguments: object, shown: str, no_return: Text = NO_RETURN, **how: Any) -> Any:
    """What the function returns. The other options are `running`'s."""
    with running(function, shown, **how):
        result = function(*arguments)
    if result is ...:
        raise Blank
    if result is None:
        raise Hint(no_return(call=shown))
    return unwrapped(result)


def _failure(error: BaseException, function: object, shown: str, errors: Errors) -> str:
    """The advice, if there is any; then Python's own message, and the student's line that it came from."""
    message = f"{type(error).__name__}: {str(error)[:300]}"
    own = [place for place in traceback.walk_tb(error.__traceback__) if _is_students(place[0], function)]
    own = [place for place in own if place[0].f_code.co_name != "<module>"] or own  # the cell that is `trying` it
    depth, called_wrongly = bad_call([frame for frame, _ in own])
    lines = [advice_for(message, errors) or called_wrongly or advice_for(message, USUAL_ERRORS)]
    lines.append(tr(f"`{shown}` stopped with an error. {message}", f"`{shown}` 运行出错。Python 的原话是：{message}"))
    lines += getattr(error, "__notes__", [])
    if calls := [each for each in traceback.StackSummary.extract(iter(own[:depth])) if each.line]:
        first, last = calls[0], calls[-1]
        elsewhere = last.name != first.name and last.name.isidentifier()  # a comprehension has a call of its own
        lines += (
            [ON_LINE(line=first.line), INSIDE(name=last.name, line=last.line)]
            if elsewhere
            else [ON_LINE(line=last.line)]
        )
    return "\n".join(filter(None, lines))
