"""Making a search quick enough to try on every board, by reusing its own answers.

Boards are tried from the fullest up, so a search's calls of itself have all been made
before. Reusing them is sound only if a call can depend on nothing but its arguments.
That is read from the code, and anything that is not known to be safe is refused.
"""

import builtins
import dis
import math
from collections.abc import Callable
from copy import deepcopy
from itertools import pairwise
from types import BuiltinFunctionType, CellType, FunctionType
from typing import Any

from oandx.course.runner.reach import UNSET, Variable, codes_in
from oandx.games.noughts import OandX
from oandx.position import GameOver, other

_SAFE = [math, deepcopy, other, OandX, GameOver, ValueError, bool, int, float, str]
_SAFE += [list, tuple, dict, set, range, enumerate, zip, map, filter, reversed, sorted]
_SAFE += [abs, all, any, divmod, isinstance, len, max, min, next, print, round, sum]
_CONSTANTS = {bool, int, float, str, type(None), OandX}
_WRITES_OUTSIDE = ("STORE_GLOBAL", "STORE_ATTR", "DELETE_GLOBAL", "DELETE_ATTR")


class _Unsafe(Exception):
    """A call might depend on something besides its arguments."""


def reusing_answers(function: object) -> Callable[..., Any] | None:
    """A copy that works out each call once, if it is sure to give the same answers."""
    try:
        return _copy(function, {}) if isinstance(function, FunctionType) else None
    except _Unsafe:
        return None


def _is_constant(thing: object) -> bool:
    if type(thing) is tuple:
        return all(map(_is_constant, thing))
    return type(thing) in _CONSTANTS


def _copy(thing: object, copies: dict[FunctionType, Callable[..., Any]]) -> Any:
    """What stands for the thing in the copy. The student's own names are untouched."""
    in_math = isinstance(thing, BuiltinFunctionType) and thing.__self__ is math
    if in_math or _is_constant(thing) or any(thing is safe for safe in _SAFE):
        return thing
    if not isinstance(thing, FunctionType):
        raise _Unsafe
    if thing not in copies:
        code, scope = thing.__code__, dict[str, Any]()
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = FunctionType(code, scope, closure=cells)
        copies[thing] = _once_each(copy)
        for name in _globals_read(thing):
            value = thing.__globals__.get(name, vars(builtins).get(name, UNSET))
            scope[name] = _copy(value, copies)
        for cell, original in zip(cells, thing.__closure__ or (), strict=True):
            cell.cell_contents = _copy(Variable("", original).get(), copies)
        copy.__defaults__ = tuple(_copy(d, copies) for d in thing.__defaults__ or ())
    return copies[thing]


def _globals_read(function: FunctionType) -> set[str]:
    code = function.__code__
    if vars(function) or function.__kwdefaults__:
        raise _Unsafe
    names = set()
    for each in codes_in(code):
        for before, step in pairwise(dis.get_instructions(each)):
            if _is_unsafe(before, step, code.co_freevars):
                raise _Unsafe
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                names.add(step.argval)
    return names


def _is_unsafe(
    before: dis.Instruction, step: dis.Instruction, outer: tuple[str, ...]
) -> bool:
    """Does it write outside the call, or see how two equal boards differ?"""
    if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
        return bool(step.argval == "last_move" or step.argval.startswith("_"))
    if step.opname == "IS_OP":
        return "CONST" not in before.opname
    if step.opname == "STORE_DEREF":
        return step.argval in outer
    return step.opname in (*_WRITES_OUTSIDE, "IMPORT_NAME")


def _once_each(function: FunctionType) -> Callable[..., Any]:
    answers: dict[object, Any] = {}

    def call(*args: Any, **kwargs: Any) -> Any:
        kinds = tuple(map(type, args))  # 1, 1.0 and True are equal, but not alike.
        if kwargs or not _CONSTANTS.issuperset(kinds):
            return function(*args, **kwargs)
        answer = answers.get((args, kinds), UNSET)
        if answer is UNSET and _is_constant(answer := function(*args)):
            answers[args, kinds] = answer
        return answer

    return call
