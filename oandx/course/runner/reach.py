"""Which code is the student's, and all that a function can get to from its names."""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from inspect import unwrap
from os import sep
from random import Random
from sysconfig import get_path
from types import (
    CellType,
    CodeType,
    FunctionType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, NamedTuple

from oandx.course.folders import NOTEBOOKS, PACKAGE
from oandx.games.shortcuts import Game
from oandx.support.object_state import fields_of

MOST_OBJECTS = 100_000
_MOST_ITEMS = 200  # A bigger container is a table: its entries are left as they are.
UNSET: Any = object()

_LIBRARIES = (
    *(f"{folder}{sep}" for folder in (PACKAGE, NOTEBOOKS / "exercises")),
    get_path("stdlib") + sep,
    "<frozen",
)
_INSTALLED = (f"{sep}site-packages{sep}", f"{sep}dist-packages{sep}")
_MADE_AT_RUN_TIME = 1 << 9  # Python calls this flag HEAPTYPE.
_CONSTANTS = (str, bytes, int, float, type(None), range, Enum)
_CONTAINERS = (list, tuple, set, frozenset, deque)


@lru_cache(maxsize=512)
def _is_library(file: str) -> bool:
    return file.startswith(_LIBRARIES) or any(folder in file for folder in _INSTALLED)


def is_students(code: CodeType) -> bool:
    return not _is_library(code.co_filename)


def is_followed(code: CodeType, start: CodeType) -> bool:
    """Is this part of the program that begins at `start`? The taught searches are."""
    file = code.co_filename
    taught = file.startswith(f"{PACKAGE / 'search'}{sep}")
    return taught or file == start.co_filename or is_students(code)


def function_of(thing: object) -> FunctionType | None:
    """The Python function that runs when the thing is called."""
    if not callable(thing) or isinstance(thing, type):
        return None
    inner = unwrap(thing)
    if isinstance(inner, partial):
        return function_of(inner.func)
    if isinstance(inner, MethodType):
        return function_of(inner.__func__)
    if not isinstance(inner, FunctionType):
        inner = unwrap(type(inner).__call__)
    return inner if isinstance(inner, FunctionType) else None


def require_function(thing: object) -> FunctionType:
    """`function_of`, or an error that says what to give."""
    if function := function_of(thing):
        return function
    raise TypeError(
        f"Expected a function written in Python, not {thing!r}. "
        "Give its name with no brackets after it, as in (negamax, board)."
    )


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of every function and comprehension written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(maxsize=512)
def names_in(code: CodeType) -> tuple[str, ...]:
    """The globals and attributes that the code mentions."""
    return tuple(dict.fromkeys(n for each in codes_in(code) for n in each.co_names))


class Variable(NamedTuple):
    """A global, a field, or a closure's variable. With no value, it is `UNSET`."""

    name: str
    home: dict[str, Any] | type | CellType

    def get(self) -> Any:
        if isinstance(self.home, dict):
            return self.home.get(self.name, UNSET)
        if isinstance(self.home, type):
            return vars(self.home).get(self.name, UNSET)
        with suppress(ValueError):
            return self.home.cell_contents
        return UNSET

    def set(self, value: object) -> None:
        if isinstance(self.home, dict):
            self.home[self.name] = value
            if value is UNSET:
                del self.home[self.name]
        elif isinstance(self.home, type):
            setattr(self.home, self.name, value)
        elif value is not UNSET:
            self.home.cell_contents = value


def variables_of(function: FunctionType) -> list[Variable]:
    """The outer variables that it may use, those of the student's other files too."""
    code, scope = function.__code__, function.__globals__
    modules = [
        vars(module)
        for module in map(scope.get, names_in(code))
        if isinstance(module, ModuleType)
        and not _is_library(vars(module).get("__file__") or "<frozen")
    ]
    return [
        *map(Variable, code.co_freevars, function.__closure__ or ()),
        *(Variable(n, home) for home in (scope, *modules) for n in names_in(code)),
    ]


class Reach:
    """All of the student's that these things hold or name, however indirectly.

    `functions` are theirs, and `variables` are those that the functions may use.
    `objects` is everything else that was met and could change, their classes included.
    """

    def __init__(self, *things: object) -> None:
        self.functions: list[FunctionType] = []
        self.objects: list[Any] = []
        self._variables: dict[tuple[str, int], Variable] = {}
        met, waiting = dict[int, object](), deque(things)
        while waiting and len(met) < MOST_OBJECTS:
            thing = waiting.popleft()
            if id(thing) not in met and not isinstance(thing, _CONSTANTS):
                met[id(thing)] = thing
                waiting += self._look_inside(thing)

    @property
    def variables(self) -> list[Variable]:
        return list(self._variables.values())

    def _look_inside(self, thing: Any) -> list[object]:
        if isinstance(thing, FunctionType):
            return self._follow(thing)
        if isinstance(thing, partial):
            return [thing.func, *thing.args, *thing.keywords.values()]
        if isinstance(thing, MethodType):
            return [thing.__func__, thing.__self__]
        if isinstance(thing, property):
            return [thing.fget, thing.fset]
        if isinstance(thing, staticmethod | classmethod):
            return [thing.__func__]
        if isinstance(thing, type):
            if not is_students_class(thing):
                return []
            self.objects.append(thing)
            members = vars(thing).items()
            own = [m for n, m in members if callable(m) or not n.startswith("__")]
            return [*own, *thing.__bases__]
        if _is_machinery(thing):
            return []
        if type(thing) not in (tuple, frozenset):
            self.objects.append(thing)
        items = list(thing) if isinstance(thing, _CONTAINERS) else []
        items += thing.values() if isinstance(thing, dict) else ()
        items = items if len(items) <= _MOST_ITEMS else []
        return [*items, *fields_of(thing).values(), type(thing)]

    def _follow(self, function: FunctionType) -> list[object]:
        # A library's decorator may wrap the student's function.
        found: list[object] = list(vars(function).values())
        if is_students(function.__code__):
            self.functions.append(function)
            for variable in variables_of(function):
                self._variables[variable.name, id(variable.home)] = variable
                found.append(variable.get())
            found += function.__defaults__ or ()
            found += (function.__kwdefaults__ or {}).values()
        return found


def is_students_class(kind: type) -> bool:
    """Was it defined in a notebook's cell, or in a file of the student's?"""
    if kind.__module__ == "builtins":  # So says a class made by a bare `exec`, too.
        return bool(kind.__flags__ & _MADE_AT_RUN_TIME)
    module = sys.modules.get(kind.__module__)
    if module is None or kind.__module__ == "__main__":
        return True
    return not _is_library(getattr(module, "__file__", None) or "<frozen")


def _is_machinery(thing: object) -> bool:
    """Is it a library's own affair, such as a file or a widget, and not plain data?"""
    kind = type(thing)
    if is_students_class(kind) or isinstance(thing, (dict, bytearray, *_CONTAINERS)):
        return False
    if isinstance(thing, Game):
        return True  # Our positions never change.
    if isinstance(thing, SimpleNamespace | Random):
        return False
    # A NumPy array and a chess.Board can be copied, and a cache can be cleared.
    return not any(hasattr(kind, name) for name in ("__copy__", "cache_clear"))
