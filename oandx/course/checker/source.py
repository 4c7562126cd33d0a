"""What can be told about a student's code without running it."""

import ast
import dis
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any

from oandx.course.runner.old_reach import LIBRARIES


def is_students(code: CodeType) -> bool:
    return not code.co_filename.startswith(LIBRARIES)


def definition(function: Any) -> ast.FunctionDef | None:
    """The function's `def`, if its source can be found."""
    with suppress(OSError, TypeError, SyntaxError):
        node = ast.parse(dedent(inspect.getsource(function))).body[0]
        if isinstance(node, ast.FunctionDef):
            return node
    return None


def _does_nothing(statement: ast.stmt) -> bool:
    is_constant = isinstance(getattr(statement, "value", None), ast.Constant)
    return isinstance(statement, ast.Pass) or (
        isinstance(statement, ast.Expr) and is_constant
    )


def is_blank(function: Any) -> bool:
    """Whether the body is nothing but a docstring, `...`, `pass` or `return ...`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or code.co_name == "<lambda>":
        return False
    if node := definition(function):
        work = [ast.unparse(line) for line in node.body if not _does_nothing(line)]
        return work in ([], ["return ..."], ["raise NotImplementedError()"])
    return all(
        step.argval in (None, ...)
        if "CONST" in step.opname
        else step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        for step in dis.get_instructions(code)
    )


def first_gap(function: Any) -> str | None:
    """The first line, here or in a helper, in which `...` stands for missing code.

    That leaves out a last `return ...`, and a line of dots beside finished code.
    """
    for node in filter(None, map(definition, functions_in(function))):
        code = [ast.unparse(line) for line in node.body if not _does_nothing(line)]
        for line in "\n".join(c for c in code if c != "return ...").splitlines():
            if "..." in re.sub(r"""(['"]).*?\1""", "", line):
                return line.strip()
    return None


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def reached(start: Any) -> list[Any]:
    """The function or class, and all that the student's code in it refers to."""
    found = [start]
    for thing in found:
        more: list[Any] = []
        if isinstance(thing, type):
            more += vars(thing).values()
        elif callable(thing) and hasattr(thing, "__wrapped__"):
            more.append(thing.__wrapped__)
        if isinstance(thing, FunctionType) and is_students(thing.__code__):
            names = [
                name for code in codes_in(thing.__code__) for name in code.co_names
            ]
            more += [thing.__globals__.get(name) for name in names]
            more += thing.__defaults__ or ()
            for cell in thing.__closure__ or ():
                with suppress(ValueError):
                    more.append(cell.cell_contents)
        for each in more:
            if not any(each is known for known in found):
                found.append(each)
    return found


def functions_in(start: Any) -> list[FunctionType]:
    """The student's functions among all that this one refers to."""
    functions = [each for each in reached(start) if isinstance(each, FunctionType)]
    return [each for each in functions if is_students(each.__code__)]


def keeps_a_table(function: Any) -> bool:
    """Whether the function uses a well-filled dictionary that outlives its calls."""
    return any(isinstance(each, dict) and len(each) > 20 for each in reached(function))
