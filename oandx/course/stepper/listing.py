"""A function's source, as the stepper lists it."""

import ast
import inspect
import re
from contextlib import suppress
from functools import lru_cache
from inspect import CO_VARARGS
from textwrap import dedent
from types import CodeType

from oandx.course.folders import PACKAGE
from oandx.course.stepper.call_tree import Call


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


def line_words(code: CodeType, line: int) -> str:
    return f"line {line_number(code, line)} of {code.co_name}"


def while_around(code: CodeType, line: int) -> int | None:
    """The file's line on which the innermost `while` that holds this line begins."""
    with suppress(SyntaxError):  # A lambda's line may be part of a statement.
        starts = [
            code.co_firstlineno + loop.lineno - 1
            for loop in ast.walk(ast.parse("\n".join(source_of(code))))
            if isinstance(loop, ast.While)
            and loop.lineno <= line_number(code, line) <= (loop.end_lineno or 0)
        ]
        return max(starts, default=None)
    return None


def name_of(call: Call) -> str:
    """The function's name. A decorator goes by that of the function that it wraps."""
    wraps = len(call.routine) == 2 and call.code.co_flags & CO_VARARGS
    code = call.routine[1 if wraps else 0]
    owner = code.co_qualname.removesuffix(".__call__")
    return code.co_name if owner == code.co_qualname else owner.split(".")[-1]
