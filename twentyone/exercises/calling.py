"""Calling a student's function, so that an error or an endless loop becomes a hint."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from twentyone.exercises import hints as say
from twentyone.exercises.feedback import Blank, Hint
from twentyone.helpers.checks import brief, name_of

MOST_LINES = 500_000  # of the student's own, in one call

# Python's message for a beginner's usual slips, and what to do about each. The first that fits is given.
_EXPLAINED = {
    r"ellipsis": say.DOTS_LEFT,
    r"for \^:|bitwise_xor": say.NOT_A_POWER,
    r"'(numpy\.)?(int|float)\d*' object is not callable": say.NO_TIMES_SIGN,
    r"can only concatenate list": say.LIST_PLUS_ITEM,
    r"'(int|float)' and 'str'|'str' and '(int|float)'|invalid literal for int|concatenate str": say.TEXT_AND_NUMBER,
    r"'View' and|and 'View'": say.WHOLE_VIEW,
    r"'(Run|Odds)' and|and '(Run|Odds)'": say.WHOLE_RESULT,
    r"pop from empty list": say.DECK_RAN_OUT,
    r"reduction 'mean'|Could not convert": say.WHOLE_TABLE,
}


class TooLong(BaseException):
    """The function has run too many lines. It is no `Exception`, so that the function cannot catch it by mistake."""


def _file_of(function: object) -> str | None:
    return getattr(getattr(function, "__code__", None), "co_filename", None)


@contextmanager
def _at_most(lines: int, function: object) -> Iterator[None]:
    """Count the lines that run in the function's own cell. Unlike a clock, that is the same on every machine."""
    file = _file_of(function)

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        if frame.f_code.co_filename != file:
            return None
        lines -= event == "line"
        if lines < 0:
            raise TooLong
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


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


def call(
    function: Callable[..., Any],
    *arguments: object,
    shown: str,
    lines: int = MOST_LINES,
    too_long: str = "",
    no_return: str = "",
) -> Any:
    """What the function returns. `shown` is the call as a hint quotes it; the last two replace general hints."""
    try:
        with _at_most(lines, function):
            result = function(*arguments)
    except TooLong:
        raise Hint(too_long or say.ENDLESS(call=shown)) from None
    except Hint:
        raise
    except RecursionError:
        raise Hint(say.ENDLESS_RECURSION(call=shown)) from None
    except (Exception, SystemExit) as error:
        raise Hint(_failure(error, function, shown)) from None
    if result is ...:
        raise Blank
    if result is None:
        raise Hint(no_return or say.NO_RETURN(call=shown))
    return result


def _failure(error: BaseException, function: object, shown: str) -> str:
    own = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _file_of(function)]
    lines = [say.RAISED(call=shown, kind=type(error).__name__, error=str(error)[:300])]
    if own and own[-1]:
        lines.append(say.ON_LINE(line=own[-1]))
    if isinstance(error, NameError):
        lines.append(say.UNKNOWN_NAME())
    elif advice := next((text for pattern, text in _EXPLAINED.items() if re.search(pattern, str(error))), None):
        lines.append(advice())
    return "\n".join(lines)
