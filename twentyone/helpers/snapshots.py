"""All the state that a user's function or object can reach, as bytes: to compare, or to make a true copy from.

`copy.deepcopy` and `pickle` stop at functions, classes and modules, and those are where a counter most often lives.
Here the user's own are taken apart too. A library's are shared with the copy.
"""

import builtins
import io
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from types import CellType, CodeType, FunctionType, GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any, NoReturn

import cloudpickle

_CACHED = type(cache(len))
_OF_THE_TYPE = GetSetDescriptorType | MemberDescriptorType  # making a class makes these
_OUTWARD = ["input", "open", "globals", "eval", "exec"]


class OutOfReach(Exception):
    """Some state cannot be copied, such as a generator's, or what a person will type."""


class Snapshot:
    """Two snapshots of one thing are equal only if it has not changed. `shares` says if it uses a library."""

    def __init__(self, thing: object) -> None:
        self._home = str(getattr(thing, "__module__", "")).partition(".")[0]
        self._shared: dict[int, object] = {}
        self.shares = False
        self._sees_all = True  # it reaches nothing whose insides are hidden, such as a widget or a connection
        file = io.BytesIO()
        try:
            _Pickler(file, self).dump(thing)
        except Exception as problem:
            raise OutOfReach from problem
        self.data = file.getvalue()

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Snapshot) and self._sees_all and self.data == other.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def copy(self) -> Any:
        """A new copy. It raises `OutOfReach` where it would reach state that the snapshot does not have."""
        given = vars(builtins) | dict.fromkeys(_OUTWARD, _refuse) | {"__import__": self._import}
        things = defaultdict(lambda: _filled(ModuleType(""), {"__builtins__": given}), self._shared)

        class Unpickler(pickle.Unpickler):
            def find_class(self, module: str, name: str) -> Any:
                return things.__getitem__  # `_find` is the one thing that is pickled by its name

        try:
            return Unpickler(io.BytesIO(self.data)).load()
        except Exception as problem:
            raise OutOfReach from problem

    def _import(self, name: str, *more: Any, **named: Any) -> ModuleType:
        module, self.shares = __import__(name, *more, **named), True
        return _refuse() if self._is_users(module.__name__) else module

    def _is_users(self, module: str) -> bool:
        package = module.partition(".")[0]
        if package == "twentyone" or package in sys.stdlib_module_names:
            return False
        return package == self._home or "-packages" not in str(getattr(sys.modules.get(package), "__file__", ""))

    def _share(self, thing: object, harmless: bool = False) -> tuple[Any, ...]:
        self._shared[id(thing)] = thing
        self.shares |= not (harmless or getattr(thing, "__module__", None) in ("builtins", __name__))
        return _find, (id(thing),)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, snapshot: Snapshot) -> None:
        super().__init__(file)
        self._snapshot, self._is_users, self._share = snapshot, snapshot._is_users, snapshot._share

    def reducer_override(self, thing: Any) -> Any:
        """How to make a thing again, in pickle's terms: a call and then, perhaps, a function that fills in the rest."""
        if thing is _find:
            return NotImplemented
        if isinstance(thing, CodeType):
            return self._share(thing, harmless=True)
        if isinstance(thing, CellType):
            with suppress(ValueError):  # it is empty
                return CellType, (), {"cell_contents": thing.cell_contents}, None, None, _filled
            return CellType, ()
        if isinstance(thing, FunctionType):
            copied = thing.__closure__ or self._is_users(thing.__globals__.get("__name__", ""))
            return _function_parts(thing) if copied else self._share(thing)
        if isinstance(thing, type):
            copied = self._is_users(thing.__module__) and not issubclass(thing, Enum | BaseException | tuple)
            return _class_parts(thing) if copied else self._share(thing)
        if isinstance(thing, ModuleType):
            parts = {name: value for name, value in vars(thing).items() if name == "__name__" or name[:2] != "__"}
            copied = self._is_users(thing.__name__)
            return (_find, (id(vars(thing)),), parts, None, None, _filled) if copied else self._share(thing)
        if isinstance(thing, _CACHED) and self._is_users(thing.__module__):
            return cache, (thing.__wrapped__,)
        if type(thing) in self.dispatch_table:
            return NotImplemented
        with suppress(Exception):  # a lock or a connection has no parts; a copy of what has `__del__` might close it
            if not hasattr(thing, "__del__"):
                parts = thing.__reduce_ex__(self.proto)
                return parts if isinstance(parts, tuple) else self._share(thing)  # or else it goes by a name
        self._snapshot._sees_all = False
        return _refuse() if isinstance(thing, Iterator) else self._share(thing)


class _ModuleOf:
    """Stands for the module of a function's globals. All of its functions get the same new one."""

    def __init__(self, function: FunctionType) -> None:
        self._key = id(function.__globals__)

    def __reduce__(self) -> tuple[Any, ...]:
        return _find, (self._key,)


def _function_parts(function: FunctionType) -> tuple[Any, ...]:
    code, known = function.__code__, function.__globals__
    used = {name: known[name] for name in ["__name__", *_names_in(code)] if name in known}
    own = ["__name__", "__module__", "__defaults__", "__kwdefaults__", "__dict__"]
    rest = used, {name: getattr(function, name) for name in own}
    return _new_function, (code, _ModuleOf(function), function.__closure__), rest, None, None, _fill_function


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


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


def _refuse(*given: object, **named: object) -> NoReturn:
    raise OutOfReach
