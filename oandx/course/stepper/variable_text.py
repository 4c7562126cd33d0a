"""A variable's value, as the stepper writes it."""

import inspect
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from math import inf
from numbers import Real
from typing import Any, TypeGuard

from oandx.course.words import amount, describe, number, shorten
from oandx.position import is_position
from oandx.support.object_state import fields_of

SCALARS = (int, float, str, type(None))
WIDTH = 40


def is_score(value: Any) -> TypeGuard[float]:
    """Is it a number that can be compared, and that a float can hold?"""
    real = type(value) in (int, float) or value is not None and isinstance(value, Real)
    if not real or isinstance(value, bool):
        return False
    return bool(abs(value) < 1e308 or abs(value) == inf)


def show(value: Any) -> str:
    """A variable's value, short and free of memory addresses."""
    try:
        return shorten(_text(value, 3), WIDTH)
    except Exception:  # A student's own __str__ may be faulty.
        return type(value).__name__


def _text(value: Any, levels: int) -> str:
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, str):
        return f'"{value[:WIDTH]}"'.replace("\n", "/")
    if isinstance(value, int):
        return (str(value) if abs(value) < 10**20 else amount(value)).replace("-", "−")
    if is_score(value):
        return number(value, signed=False)
    if not levels:
        return "…"
    if is_position(value):
        return describe(value).replace("\n", "/")
    if hasattr(type(value), "tolist"):
        small = getattr(value, "size", 1) < 1000
        return _text(value.tolist(), levels) if small else "a large array"
    if isinstance(value, list | tuple | set | frozenset | Mapping):
        return _collection(value, levels - 1)
    if inspect.isroutine(value) or isinstance(value, type):
        return str(value.__name__)
    if hasattr(type(value), "board_fen"):
        return str(value.board_fen())
    kind: Any = type(value)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        fields = (f"{n}={_text(v, levels - 1)}" for n, v in fields_of(value).items())
        return f"{kind.__name__}({_joined(fields)})"
    return re.sub(r" at 0x\w+", "", str(value)).replace("\n", "/")


def _collection(value: Any, levels: int) -> str:
    if isinstance(value, Mapping):
        if len(value) > 16:
            return f"<{type(value).__name__} of {len(value):,}>"
        pairs = (f"{_text(k, levels)}: {_text(v, levels)}" for k, v in value.items())
        return "{" + _joined(pairs) + "}"
    if isinstance(value, set | frozenset):
        items = sorted(_text(item, levels) for item in islice(value, WIDTH))
        return "{" + _joined(items) + "}" if items else "set()"
    if 3 <= len(value) <= WIDTH:
        if all(isinstance(row, list | tuple) and _are_marks(row) for row in value):
            return "/".join(map(_marks, value))
        if len(value) == 9 and _are_marks(value) and len(set(value)) <= 3:
            return f"[{_marks(value)}]"
    inside = _joined(_text(item, levels) for item in value)
    if isinstance(value, list):
        return f"[{inside}]"
    return f"({inside},)" if len(value) == 1 else f"({inside})"


def _are_marks(row: Any) -> bool:
    return len(row) >= 3 and all(
        cell is None or isinstance(cell, str) and len(cell) < 2 for cell in row
    )


def _marks(row: Iterable[str | None]) -> str:
    return "".join((cell or "").strip() or "." for cell in row)


def _joined(items: Iterable[str]) -> str:
    text = ""
    for item in items:
        text += f", {item}" if text else item
        if len(text) > WIDTH:
            break
    return text
