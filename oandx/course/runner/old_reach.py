"""The functions and outer variables that a piece of code refers to."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from inspect import unwrap
from pathlib import Path
from sysconfig import get_path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from oandx.support.object_state import fields_of

PACKAGE = Path(__file__).parents[2]
# How the file names of code that is not the student's begin.
LIBRARIES = (
    str(PACKAGE / "_")[:-1],  # The folder, with its closing separator.
    get_path("stdlib"),
    get_path("purelib"),
    "<frozen",
)

Home = dict[str, Any] | CellType  # Where a global, or a closure's variable, is kept.


def is_followed(code: CodeType, start: CodeType) -> bool:
    """Is this part of the program that `start` belongs to, and not of a library?"""
    file = code.co_filename
    return (
        file == start.co_filename
        or file.startswith(str(PACKAGE / "search"))
        or not file.startswith(LIBRARIES)
    )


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


@lru_cache(maxsize=512)
def _names_in(code: CodeType) -> tuple[str, ...]:
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    inner = (name for each in nested for name in _names_in(each))
    return tuple(dict.fromkeys([*code.co_names, *inner]))


def read(name: str, home: Home) -> object:
    with suppress(ValueError):  # A cell may still be empty.
        return home.get(name) if isinstance(home, dict) else home.cell_contents
    return None


def _globals_of(code: CodeType, scope: dict[str, Any]) -> Iterator[tuple[str, Home]]:
    modules = (scope.get(name) for name in _names_in(code))
    own = [
        vars(module)
        for module in modules
        if isinstance(module, ModuleType)
        and not (vars(module).get("__file__") or "<frozen").startswith(LIBRARIES)
    ]
    for home in (scope, *own):
        yield from ((name, home) for name in _names_in(code) if name in home)


def _outer(function: FunctionType) -> list[tuple[str, Home]]:
    code = function.__code__
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    return [*cells, *_globals_of(code, function.__globals__)]


class Reach:
    """All that some code can get to, from its globals and the values that it holds."""

    def __init__(
        self, code: CodeType, scope: dict[str, Any], held: Iterable[object]
    ) -> None:
        self.codes: set[CodeType] = set()  # It is among them if it can call itself.
        self.variables: list[tuple[str, Home]] = []
        self._start = code
        self._classes: dict[type, None] = {}
        self._seen: set[FunctionType] = set()
        self._follow(code, list(_globals_of(code, scope)), list(held))

    def _follow(
        self, code: CodeType, outer: list[tuple[str, Home]], held: list[object]
    ) -> None:
        self.variables += outer
        things = [*held, *(read(*variable) for variable in outer)]
        for thing in things:
            if isinstance(thing, type):
                self._classes |= dict.fromkeys(thing.__mro__)
            elif not isinstance(thing, ModuleType):
                for part in (thing, *fields_of(thing).values()):
                    self._classes |= dict.fromkeys(type(part).__mro__)
        members: list[Mapping[str, object]] = [vars(kind) for kind in self._classes]
        things += [each[n] for each in members for n in _names_in(code) if n in each]
        for function in filter(None, map(function_of, things)):
            found = function.__code__
            if function not in self._seen and is_followed(found, self._start):
                self._seen.add(function)
                self.codes.add(found)
                self._follow(found, _outer(function), [])
