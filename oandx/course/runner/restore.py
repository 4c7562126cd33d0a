"""Putting back what a search had changed when it was cut short."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from oandx.course.runner.old_reach import LIBRARIES, Home, Reach, function_of, read
from oandx.position import Game
from oandx.support.object_state import fields_of

MOST_OBJECTS = 100_000
_UNCHANGING = (str, bytes, int, float, type(None), Enum, ModuleType, FunctionType)


def restorer(function: Callable[..., Any], args: Sequence[Any]) -> Callable[[], None]:
    """Note all that `function(*args)` can reach. Calling the result puts it back.

    An argument that is an empty list is taken to be a log, and keeps what it gains.
    """
    waiting: deque[Any] = deque([function, *args])
    undo: list[Callable[[], object]] = []
    if inner := function_of(function):
        owners = [getattr(function, "__self__", None), *getattr(function, "args", ())]
        reach = Reach(inner.__code__, inner.__globals__, [inner, *waiting, *owners])
        waiting += inner.__defaults__ or ()
        for name, home in reach.variables:
            if (value := read(name, home)) is not None:
                undo.append(partial(_rebind, name, home, value))
                waiting.append(value)
    seen = {id(arg): arg for arg in args if type(arg) is list and not arg}
    while waiting and len(seen) < MOST_OBJECTS:
        thing = waiting.popleft()
        if id(thing) not in seen and not _is_fixed(thing):
            seen[id(thing)] = thing
            waiting += _note(thing, undo)

    def restore() -> None:
        for step in undo:
            with suppress(AttributeError, TypeError, ValueError):  # It is read-only.
                step()

    return restore


def _is_fixed(thing: object) -> bool:
    """Is it nothing that a search plays on: a constant, or a library's machinery?"""
    if isinstance(thing, _UNCHANGING) or isinstance(thing, Game) and thing._look:
        return True
    kind = thing if isinstance(thing, type) else type(thing)
    if isinstance(thing, list | tuple | dict | set | deque | partial | MethodType):
        return False
    if kind is not thing and (hasattr(kind, "flat") or hasattr(kind, "__copy__")):
        return False  # An array, or something like a chess.Board, that is plain data.
    codes = [m.__code__ for m in vars(kind).values() if isinstance(m, FunctionType)]
    files = [code.co_filename for code in codes if code.co_name != "__repr__"]
    return any(file.startswith(LIBRARIES) for file in files)


def _note(thing: Any, undo: list[Callable[[], object]]) -> list[Any]:
    """Add how to put this one object back, and give the objects that it holds."""
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, MethodType):
        return [thing.__self__]
    if isinstance(thing, type):
        return [part for name, part in vars(thing).items() if not name.startswith("__")]
    parts = []
    if isinstance(thing, dict):
        undo.append(partial(_refill, thing, thing.update, dict(thing)))
        parts = list(thing.values())
    elif isinstance(thing, list | deque | bytearray | set):
        fill = thing.update if isinstance(thing, set) else thing.extend
        undo.append(partial(_refill, thing, fill, parts := list(thing)))
    elif isinstance(thing, tuple):
        parts = list(thing)
    elif hasattr(type(thing), "flat") and hasattr(thing, "__setitem__"):
        undo.append(partial(thing.__setitem__, ..., thing.copy()))
    fields = fields_of(thing)
    undo += [partial(object.__setattr__, thing, *field) for field in fields.items()]
    return [*parts, *fields.values(), type(thing)]


def _refill(container: Any, fill: Callable[[Any], None], contents: object) -> None:
    container.clear()
    fill(contents)


def _rebind(name: str, home: Home, value: object) -> None:
    if isinstance(home, dict):
        home[name] = value
    else:
        home.cell_contents = value
