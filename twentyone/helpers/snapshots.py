"""All the state that a user's function or object can reach, as bytes: to compare, or to make a true copy from.

`copy.deepcopy` and `pickle` stop at functions, classes and modules, and those are where a counter most often lives.
Here the user's own are taken apart too. A library's are shared with the copy, and so is what cannot be copied, such as
a widget. What is shared can only be watched.
"""

import builtins
import dis
import gc
import io
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache, partial
from inspect import getattr_static, isroutine
from numbers import Number
from types import CellType, CodeType, FunctionType, GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any, NoReturn

import cloudpickle

_CACHED = type(cache(len))
_OF_THE_TYPE = GetSetDescriptorType | MemberDescriptorType  # making a class makes these
MOST_NAMED = 200  # variables that are looked through, to name what has changed
_OF_A_FUNCTION = ["__name__", "__module__", "__defaults__", "__kwdefaults__", "__dict__"]
_OUTWARD = ["input", "open", "globals", "eval", "exec"]


class OutOfReach(Exception):
    """Some state cannot be copied, such as a generator's, or what a person will type. Its argument names it."""


class Snapshot:
    """The `data` of two snapshots of one thing is equal only if it has not changed, but for what is `shared`."""

    def __init__(self, thing: object) -> None:
        self._home = _package(thing)
        self.shared: list[object] = []
        self.uses_libraries = False
        self._named: list[tuple[str, object]] = []  # its variables and attributes
        self._words = {"__call__"}  # every name in the user's own code
        file = io.BytesIO()
        try:
            _Pickler(file, self).dump(thing)
        except OutOfReach:
            raise
        except Exception as problem:
            raise OutOfReach(type(thing).__name__) from problem
        self.data = file.getvalue()

    def copy(self) -> Any:
        """A new copy, which prints nothing. It raises `OutOfReach` where it would reach state that is not copied."""
        given = vars(builtins) | {name: partial(_refuse, name) for name in _OUTWARD}
        given |= {"__import__": self._import, "print": lambda *values, **how: None}
        unpickler = _Unpickler(io.BytesIO(self.data))
        unpickler.things = defaultdict(lambda: _filled(ModuleType(""), {"__builtins__": given}), enumerate(self.shared))
        try:
            return unpickler.load()
        except Exception as problem:
            raise OutOfReach(str(problem)) from problem

    def changes_since(self, before: "Snapshot") -> list[str]:
        """The names of some variables and attributes that have changed."""

        def values(snapshot: Snapshot) -> Iterator[tuple[str, bytes]]:
            for name, value in Snapshot(snapshot.copy())._named[:MOST_NAMED]:
                with suppress(Exception):  # what holds the user's own code does not pickle, but its parts are named too
                    yield name, pickle.dumps(value)

        old = set(values(before))
        return list(dict.fromkeys(name for name, data in values(self) if (name, data) not in old))

    def name_of(self, thing: object) -> str:
        return next((name for name, value in self._named if value is thing), type(thing).__name__)

    def held(self) -> list[list[object]]:
        """What each shared thing holds, less what an earlier one holds too."""
        seen: dict[int, object] = {}  # it keeps them alive, so that no id is used again
        return [self._held_by(thing, seen) for thing in self.shared] if self.uses_libraries else []

    def _held_by(self, shared: object, seen: dict[int, object]) -> list[object]:
        """The numbers and text in a shared thing. Of a module, a class or a function, only what the code names."""
        found: list[object] = []
        things, inside = [shared], ("builtins", "collections", "types", _package(shared))
        for thing in things:
            if isinstance(thing, Number | str | bytes | None):
                found.append(repr(thing))
            elif id(thing) not in seen:
                seen[id(thing)] = thing
                if isinstance(thing, FunctionType) and self._is_users(thing):
                    things += [*_globals_of(thing).values(), *(thing.__closure__ or ())]
                elif isinstance(thing, ModuleType | type) or isroutine(thing):
                    get = getattr if isinstance(thing, ModuleType) else getattr_static  # which makes no new method
                    things += [get(thing, name, None) for name in sorted(self._words.intersection(dir(thing)))]
                elif _package(type(thing)) in inside or self._is_users(type(thing)):
                    things += [getattr(thing, "__dict__", None), *gc.get_referents(thing)]
                with suppress(TypeError, ValueError):  # unless it is an array, or the like
                    found.append(bytes(memoryview(thing)))  # type: ignore[arg-type]
        return found

    def _import(self, name: str, *more: Any, **named: Any) -> ModuleType:
        module, self.uses_libraries = __import__(name, *more, **named), True
        return _refuse(f"import {name}") if self._is_users(module) else module

    def _is_users(self, thing: object) -> bool:
        if (package := _package(thing)) == "twentyone" or package in sys.stdlib_module_names:
            return False
        return package == self._home or "-packages" not in str(getattr(sys.modules.get(package), "__file__", ""))


def _package(thing: Any) -> str:
    """Where a thing's code is from."""
    known = (
        thing.__globals__ if isinstance(thing, FunctionType) else vars(thing) if isinstance(thing, ModuleType) else {}
    )
    return str(known.get("__name__", getattr(thing, "__module__", type(thing).__module__))).partition(".")[0]


class _Unpickler(pickle.Unpickler):
    things: dict[int, object]

    def find_class(self, module: str, name: str) -> Any:
        return self.things.__getitem__  # `_find` is the one thing that is pickled by its name


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, snapshot: Snapshot) -> None:
        super().__init__(file)
        self._snapshot, self._is_users, self._named = snapshot, snapshot._is_users, snapshot._named
        self._modules: dict[int, int] = {}

    def reducer_override(self, thing: Any) -> Any:
        """How to make a thing again, in pickle's terms: a call and then, perhaps, a function that fills in the rest."""
        if thing is _find or isinstance(thing, CodeType):
            return NotImplemented if thing is _find else self._share(thing)
        if isinstance(thing, _ModuleOf):
            return self._module(thing.variables)
        if isinstance(thing, CellType):
            with suppress(ValueError):  # it is empty
                return CellType, (), {"cell_contents": thing.cell_contents}, None, None, _filled
            return CellType, ()
        if isinstance(thing, FunctionType):
            return self._function(thing) if thing.__closure__ or self._is_users(thing) else self._share(thing)
        if isinstance(thing, type | ModuleType) and (not self._is_users(thing) or _is_one_of_a_kind(thing)):
            return self._share(thing)
        parts = {name: part for name, part in getattr(thing, "__dict__", {}).items() if name[:2] != "__"}
        self._named += parts.items()
        if isinstance(thing, ModuleType):
            return *self._module(vars(thing)), parts | {"__name__": thing.__name__}, None, None, _filled
        if isinstance(thing, type):
            return _class_parts(thing)
        if isinstance(thing, _CACHED) and self._is_users(thing):
            return cache, (thing.__wrapped__,)
        if type(thing) in self.dispatch_table:
            return NotImplemented
        with suppress(Exception):  # a lock or a connection has no parts; a copy of what has `__del__` might close it
            if not hasattr(thing, "__del__"):
                reduced = thing.__reduce_ex__(self.proto)
                return reduced if isinstance(reduced, tuple) else self._share(thing)  # or else it goes by a name
        return _refuse(self._snapshot.name_of(thing)) if isinstance(thing, Iterator) else self._share(thing)

    def _share(self, thing: object) -> tuple[Any, ...]:
        self._snapshot.shared.append(thing)
        plain = isinstance(thing, CodeType) or getattr(thing, "__module__", None) in ("builtins", __name__)
        self._snapshot.uses_libraries |= not plain
        return _find, (len(self._snapshot.shared) - 1,)

    def _module(self, variables: dict[str, Any]) -> tuple[Any, ...]:
        """All the functions of a module get the same new one."""
        return _find, (self._modules.setdefault(id(variables), -1 - len(self._modules)),)

    def _function(self, function: FunctionType) -> tuple[Any, ...]:
        code, used = function.__code__, _globals_of(function)
        if self._is_users(function):
            self._snapshot._words |= {step.argval for step in _named_in(code)}
        arguments = code.co_varnames[: code.co_argcount]
        self._named += [*used.items(), *vars(function).items()]
        self._named += zip(reversed(arguments), reversed(function.__defaults__ or ()), strict=False)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._named += [(name, value) for value in gc.get_referents(cell)]
        own = {name: getattr(function, name) for name in _OF_A_FUNCTION}
        given = code, _ModuleOf(function.__globals__), function.__closure__
        return _new_function, given, (used, own), None, None, _fill_function


@dataclass
class _ModuleOf:
    variables: dict[str, Any]


def _is_one_of_a_kind(thing: type | ModuleType) -> bool:
    return isinstance(thing, type) and issubclass(thing, Enum | BaseException | tuple)


def _globals_of(function: FunctionType) -> dict[str, Any]:
    """Those that it uses. A global `cards` is not among them for the sake of `view.cards`."""
    used = [step.argval for step in _named_in(function.__code__) if step.opname.endswith(("_GLOBAL", "_NAME"))]
    return {name: function.__globals__[name] for name in ["__name__", *used] if name in function.__globals__}


@lru_cache(maxsize=8192)
def _named_in(code: CodeType) -> list[dis.Instruction]:
    """The steps of some code that name a global or an attribute."""
    inner = [step for each in code.co_consts if isinstance(each, CodeType) for step in _named_in(each)]
    return [step for step in dis.get_instructions(code) if step.opcode in dis.hasname] + inner


def _class_parts(cls: type) -> tuple[Any, ...]:
    parts = {name: part for name, part in vars(cls).items() if not isinstance(part, _OF_THE_TYPE)}
    for name in ("_abc_impl", "__slotnames__"):  # Python's own notes
        parts.pop(name, None)
    first = {name: parts[name] for name in ("__module__", "__slots__", "__orig_bases__") if name in parts}
    return type(cls), (cls.__name__, cls.__bases__, first), parts, None, None, _filled


def _new_function(code: CodeType, module: ModuleType, closure: tuple[CellType, ...] | None) -> FunctionType:
    return FunctionType(code, vars(module), closure=closure)


def _fill_function(function: FunctionType, rest: tuple[dict[str, Any], dict[str, Any]]) -> None:
    function.__globals__.update(rest[0])
    _filled(function, rest[1])


def _filled(thing: object, parts: dict[str, Any]) -> Any:
    for name, part in parts.items():
        setattr(thing, name, part)
    return thing


def _find(key: int) -> object:
    """Stands for looking up a shared thing, or else a new module, while a copy is made."""
    raise NotImplementedError


def _refuse(what: str, /, *given: object, **named: object) -> NoReturn:
    raise OutOfReach(what)
