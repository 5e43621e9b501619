"""Handing tasks to a user's `concurrent.futures.Executor`."""

import pickle
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, TypeVar

import cloudpickle

from twentyone.helpers.checks import brief
from twentyone.texts import errors, language_of, set_language

Key = TypeVar("Key")
T = TypeVar("T")
Warnings = list[tuple[str, type[Warning]]]

MOST_WAITING = 256  # tasks handed over at one time, so that memory does not grow with the work
WAKE_EVERY = 0.2  # seconds; on Windows a wait without a time limit cannot be interrupted


def run_all(tasks: Iterable[tuple[Key, Callable[[], T]]], executor: Executor | None) -> Iterator[tuple[Key, T]]:
    """Each task's key and result, as they finish. After an error or an interrupt, no further task is started."""
    if executor is None:
        yield from ((key, task()) for key, task in tasks)
        return
    if not isinstance(executor, Executor):
        raise TypeError(errors.NOT_AN_EXECUTOR(given=brief(executor)))
    unsent = iter(tasks)
    waiting: dict[Future[tuple[T, Warnings]], Key] = {}
    try:
        while True:
            for key, task in islice(unsent, MOST_WAITING - len(waiting)):
                waiting[_submit(executor, task)] = key
            if not waiting:
                return
            for future in wait(waiting, WAKE_EVERY, FIRST_COMPLETED).done:
                result, warned = future.result()
                for message, category in warned:
                    warnings.warn(message, category, stacklevel=1)
                yield waiting.pop(future), result
    finally:
        for future in waiting:
            future.cancel()


def _submit(executor: Executor, task: Callable[[], T]) -> "Future[tuple[T, Warnings]]":
    if isinstance(executor, ThreadPoolExecutor):
        return executor.submit(lambda: (task(), Warnings()))
    try:
        packed = cloudpickle.dumps(task)  # plain pickle cannot carry a function from a notebook's cell
    except (pickle.PicklingError, TypeError) as problem:
        raise TypeError(errors.CANNOT_SEND(cause=problem)) from problem
    return executor.submit(_run_packed, packed, language_of(), uuid.uuid4().hex)


def _run_packed(packed: bytes, language: str, unique: str) -> tuple[Any, Warnings]:
    """Run a task in a worker, and keep its warnings. `unique` stops Dask from taking two equal calls for one."""
    set_language(language)
    with warnings.catch_warnings(record=True) as caught:
        result = pickle.loads(packed)()
    return result, [
        (str(each.message), each.category if each.category.__module__ == "builtins" else UserWarning) for each in caught
    ]
