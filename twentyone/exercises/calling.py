"""Calling a student's function, so that an error or an endless loop becomes a hint."""

import inspect
import io
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from types import FrameType
from typing import Any

import numpy as np

from twentyone.exercises import hints as say
from twentyone.exercises.feedback import Blank, Hint
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import Text

MOST_LINES = 500_000  # of the student's own, in one call
MOST_SECONDS = 10  # for a loop whose few lines are slow ones
SHOWN_LINES, SHOWN_LETTERS = 10, 2_000  # of what a function prints

# Python's message for a beginner's usual slips, and what to do about each. The first that fits is given.
_EXPLAINED = {
    r"ellipsis": say.DOTS_LEFT,
    r"^UnboundLocalError": say.NO_VALUE_YET,
    r"^NameError: name '[AJQK]'": say.CARD_NEEDS_QUOTES,
    r"^NameError: name '(true|false)'": say.CAPITAL_TRUTH,
    r"^NameError": say.UNKNOWN_NAME,
    r"for \^:|bitwise_xor": say.NOT_A_POWER,
    r"'(numpy\.)?(int|float)\d*' object is not callable": say.NO_TIMES_SIGN,
    r"'(Run|Odds)' and|and '(Run|Odds)'": say.WHOLE_RESULT,
}
TEXT_AS_NUMBER = r"'(int|float)' and 'str'|'str' and '(int|float)'|invalid literal for int|concatenate str"


class TooLong(BaseException):
    """The function has run for too long. It is no `Exception`, so that the function cannot catch it by mistake."""


def _is_students(frame: FrameType, function: object) -> bool:
    """Whether some code is from the same notebook as the function, in whichever cell."""
    return frame.f_globals is getattr(function, "__globals__", None)


@contextmanager
def _at_most(lines: float, function: object) -> Iterator[None]:
    """Stop the student's code once it has run so many lines, or for `MOST_SECONDS`."""
    deadline = time.monotonic() + MOST_SECONDS

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        if not _is_students(frame, function):
            return None
        lines -= event == "line"
        if lines < 0 or time.monotonic() > deadline:
            raise TooLong
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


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
            lines[SHOWN_LINES:] = [say.MORE_PRINTED()]
        for line in lines:
            print(line)


def unwrapped(value: Any) -> Any:
    """The one item of an array with no dimensions, such as `np.where` gives for plain numbers."""
    return value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value


def function_of(given: object, *parameters: str) -> Callable[..., Any]:
    """The answer, if it is a function that takes these arguments."""
    if not callable(given):
        raise Hint(say.NOT_A_FUNCTION(given=brief(given)))
    try:
        inspect.signature(given).bind(*parameters)
    except TypeError:
        raise Hint(say.WRONG_PARAMETERS(name=name_of(given), parameters=", ".join(parameters))) from None
    except ValueError:  # a built-in function may have no signature to check
        pass
    return given


@contextmanager
def running(
    function: object, shown: str, lines: float = MOST_LINES, too_long: str = "", errors: Mapping[str, Text] = {}
) -> Iterator[None]:
    """Turn whatever goes wrong, while the function is being used, into a hint."""
    try:
        with _at_most(lines, function):
            yield
    except TooLong:
        raise Hint(too_long or say.ENDLESS(call=shown)) from None
    except Hint:
        raise
    except RecursionError:
        raise Hint(say.ENDLESS_RECURSION(call=shown)) from None
    except (Exception, SystemExit) as error:
        raise Hint(_failure(error, function, shown, [*errors.items(), *_EXPLAINED.items()])) from None


def call(
    function: Callable[..., Any],
    *arguments: object,
    shown: str,
    lines: int = MOST_LINES,
    too_long: str = "",
    no_return: str = "",
    errors: Mapping[str, Text] = {},
) -> Any:
    """What the function returns. `shown` is the call as a hint quotes it.

    `too_long` and `no_return` replace general hints, and `errors` has advice for patterns in Python's own messages.
    """
    with running(function, shown, lines, too_long, errors):
        result = function(*arguments)
    if result is ...:
        raise Blank
    if result is None:
        raise Hint(no_return or say.NO_RETURN(call=shown))
    return unwrapped(result)


def _failure(error: BaseException, function: object, shown: str, explained: list[tuple[str, Text]]) -> str:
    """The advice, if there is any; then Python's own message, and the student's line that it came from."""
    message = f"{type(error).__name__}: {str(error)[:300]}"
    lines = [advice() for pattern, advice in explained if re.search(pattern, message)][:1]
    lines += [say.RAISED(call=shown, error=message), *getattr(error, "__notes__", [])]
    own = [place for place in traceback.walk_tb(error.__traceback__) if _is_students(place[0], function)]
    lines += [say.ON_LINE(line=frame.line) for frame in traceback.StackSummary.extract(iter(own[-1:])) if frame.line]
    return "\n".join(lines)
