"""Telling a starter that is still blank, or still has a gap, from a wrong answer."""

import ast
import dis
import inspect
import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import dedent
from types import FunctionType
from typing import Any


def _definition(function: Any) -> ast.FunctionDef | None:
    """The function's `def`, if its source can be found."""
    with suppress(OSError, TypeError, SyntaxError):
        node = ast.parse(dedent(inspect.getsource(function))).body[0]
        if isinstance(node, ast.FunctionDef):
            return node
    return None


def _statements(node: ast.FunctionDef) -> list[str]:
    """The body, without its docstring or any line that is just `...` or `pass`."""
    return [
        ast.unparse(line)
        for line in node.body
        if not isinstance(line, ast.Pass)
        and not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
    ]


def is_blank(function: Any) -> bool:
    """Whether the body is nothing but a docstring, `...`, `pass` or `return ...`."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or code.co_name == "<lambda>":
        return False
    if node := _definition(function):
        work = _statements(node)
        return work in ([], ["return ..."], ["raise NotImplementedError()"])
    return all(
        step.argval in (None, ...)
        if "CONST" in step.opname
        else step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        for step in dis.get_instructions(code)
    )


def first_gap(functions: Sequence[FunctionType]) -> str | None:
    """The first line in which `...` stands for missing code.

    That leaves out a last `return ...`, and a line of dots beside finished code.
    """
    for node in filter(None, map(_definition, functions)):
        code = "\n".join(each for each in _statements(node) if each != "return ...")
        for line in code.splitlines():
            if "..." in re.sub(r"""(['"]).*?\1""", "", line):
                return line.strip()
    return None
