"""A progress bar that appears only once the work has proved slow.

It is text, in a notebook too: a widget that is saved with a notebook opens again as an error.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from tqdm import tqdm

from twentyone.helpers.checks import FLAG, or_none
from twentyone.texts import Text

Progress: TypeAlias = Callable[[int], object]  # call it with the amount of work just done

PATIENCE = 2.0  # seconds


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread of its own


_Bar.set_lock(threading.RLock())  # in place of a semaphore that outlives an interrupted worker


@contextmanager
def progress_bar(total: int | None, unit: Text, show: bool | None) -> Iterator[Progress]:
    """`show` is a `progress=` argument: True for a bar at once, False for none, None for one if the work is slow."""
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr  # a notebook paints stderr like an error
    if or_none(FLAG)("progress", show) is False or stream is None or (show is None and _is_unattended()):
        yield lambda done: None
        return
    one_line: dict[str, Any] = {"file": stream, "position": 0, "leave": False, "miniters": 1}
    many = total is None or total >= 10_000
    with _Bar(total=total, unit=unit(), unit_scale=many, delay=0 if show else PATIENCE, **one_line) as bar:
        yield bar.update


def _is_unattended() -> bool:
    """Whether a program such as nbconvert is running the notebook. It would keep every state of a bar, a line each."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = getattr(shell, "parent_header", {})
    return request.get("content", {}).get("allow_stdin") is False


def within(show: bool | None) -> bool | None:
    """The `progress=` for one step of some work: a bar of its own if it proves slow, unless bars are off."""
    return False if show is False else None
