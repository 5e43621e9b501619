"""Telling that a function has nowhere to keep a memory. In doubt the answer is no, which costs only time."""

import builtins
import dis
from collections.abc import Iterator
from functools import partial
from types import CellType, CodeType, FunctionType, ModuleType, NoneType

import numpy as np

from twentyone.engine.rules import Rules
from twentyone.engine.strategies.simple import CountsCards, StandAt

_CONSTANTS = (int, float, str, range, NoneType, np.number, Rules, StandAt)
_HARMLESS: list[object] = [abs, all, any, enumerate, isinstance, len, map, max, min, print, range, round]
_HARMLESS += [sorted, sum, zip, bool, dict, float, int, list, set, str, tuple]
_WRITES = ("STORE_GLOBAL", "STORE_ATTR", "IMPORT_NAME")
DEEPEST = 6  # a function that calls a function that calls a function ...


def is_plain(thing: object, depth: int = 0) -> bool:
    """Whether it is a constant, a part of the kit, or a function that sets nothing outside and uses only those."""
    if isinstance(thing, _CONSTANTS) or any(thing is each for each in _HARMLESS):
        return True
    if isinstance(thing, ModuleType):
        return thing.__name__ in ("twentyone", "math")
    if isinstance(thing, tuple | frozenset):
        parts = list(thing)
    elif isinstance(thing, CountsCards):
        parts = [thing.function]
    elif isinstance(thing, partial):
        parts = [thing.func, *thing.args, *thing.keywords.values()]
    elif isinstance(thing, FunctionType) and str(thing.__module__).startswith("twentyone.engine."):
        return True
    elif isinstance(thing, FunctionType) and not _writes_outside(thing):
        parts = list(_used_by(thing))
    else:
        return False
    return depth < DEEPEST and all(is_plain(part, depth + 1) for part in parts)


def _writes_outside(function: FunctionType) -> bool:
    nonlocals = function.__code__.co_freevars
    return any(
        step.opname in _WRITES or (step.opname == "STORE_DEREF" and step.argval in nonlocals)
        for step in _steps(function.__code__)
    )


def _used_by(function: FunctionType) -> Iterator[object]:
    """Its globals, nonlocals, default arguments and attributes."""
    for name in {step.argval for step in _steps(function.__code__) if step.opname == "LOAD_GLOBAL"}:
        yield function.__globals__.get(name, getattr(builtins, name, None))
    yield from (cell.cell_contents for cell in function.__closure__ or () if cell != CellType())
    yield function.__defaults__
    yield from (function.__kwdefaults__ or {}).values()
    yield from vars(function).values()


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)
