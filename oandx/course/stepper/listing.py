"""Code and variables, as the stepper lists them."""

import ast
import inspect
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from math import inf
from numbers import Real
from textwrap import dedent
from types import CodeType
from typing import Any, TypeGuard

from oandx.course.runner.old_reach import PACKAGE
from oandx.course.words import amount, describe, number, shorten
from oandx.position import is_position
from oandx.support.object_state import fields_of

SCALARS = (int, float, str, type(None))
WIDTH = 40


def is_method(code: CodeType) -> bool:
    return code.co_qualname.split("<locals>.")[-1] != code.co_name


def is_score(value: Any) -> TypeGuard[float]:
    """Is it a number that can be compared, and that a float can hold?"""
    real = type(value) in (int, float) or isinstance(value, Real)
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
        return "{" + _joined(items) + "}"
    if 3 <= len(value) <= WIDTH:
        if all(isinstance(row, list | tuple) and _are_marks(row) for row in value):
            return "/".join(map(_marks, value))
        if len(value) == 9 and _are_marks(value) and len(set(value)) <= 3:
            return f"[{_marks(value)}]"
    inside = _joined(_text(item, levels) for item in value)
    return f"[{inside}]" if isinstance(value, list) else f"({inside})"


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


def _without_annotations(source: str) -> list[str]:
    """The package's function as the lessons print it, on the same lines."""
    lines = [line.encode() for line in source.splitlines()]
    hints = [
        hint
        for node in ast.walk(ast.parse(source))
        for name in ("annotation", "returns")
        if (hint := getattr(node, name, None)) and hint.lineno == hint.end_lineno
    ]
    for hint in sorted(hints, key=lambda hint: -hint.col_offset):
        line = lines[hint.lineno - 1]
        before = re.sub(rb"(: | -> )$", b"", line[: hint.col_offset])
        after = line[hint.end_col_offset :]
        if re.search(rb"[(,] ?\w+$", before):
            after = re.sub(rb"^ = ", b"=", after)
        lines[hint.lineno - 1] = before + after
    return [line.decode() for line in lines]


def source_of(code: CodeType) -> tuple[str, ...]:
    return _source(code, code.co_filename)  # Code from two files can be equal.


@lru_cache(maxsize=64)
def _source(code: CodeType, file: str) -> tuple[str, ...]:
    with suppress(OSError, TypeError, SyntaxError):
        source = dedent(inspect.getsource(code))
        if file.startswith(str(PACKAGE)) and source.startswith("def "):
            return tuple(_without_annotations(source))
        return tuple(source.splitlines())
    return (f"# The source of {code.co_name} is not available.",)


def line_of(code: CodeType, line: int) -> str:
    """The text of a line of the code's file; empty if that is not to be had."""
    source, index = source_of(code), line - code.co_firstlineno
    return source[index] if 0 <= index < len(source) else ""


def line_number(code: CodeType, line: int) -> int:
    """A line of the file, as the stepper numbers it."""
    return line - code.co_firstlineno + 1
