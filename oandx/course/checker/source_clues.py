"""What shows in a student's code without running it: gaps, and a few plain mistakes."""

import ast
import dis
import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from textwrap import dedent
from types import FunctionType
from typing import Any

from oandx.course.runner.reach import codes_in
from oandx.position import Position
from oandx.support.game_info import GameInfo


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


def first_clue(functions: Sequence[FunctionType], position: Position) -> str | None:
    """Something that is wrong in these functions, for this position's game."""
    players = GameInfo(position).players
    found: list[str] = []
    for each in functions:
        found += _misspelt_players(each, players)
        if node := _definition(each):
            nodes = list(ast.walk(node))
            found += [*_uncalled_methods(nodes), *_overwritten_positions(nodes)]
    return found[0] if found else None


def _uncalled_methods(nodes: list[ast.AST]) -> Iterator[str]:
    """`position.outcome is None` and the like, where `position` is a parameter."""
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)} - {"self"}
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if (
            isinstance(node, ast.Attribute)
            and node.attr in ("winner", "outcome", "moves")
            and ast.unparse(node.value) in parameters
            and node not in called
        ):
            yield (
                f"`{ast.unparse(node)}` names a method, but does not call it. Write "
                f"`.{node.attr}()`, with brackets."
            )


def _overwritten_positions(nodes: list[ast.AST]) -> Iterator[str]:
    """`position = position.play(move)`, in a loop over that position's own moves."""
    for loop in (node for node in nodes if isinstance(node, ast.For)):
        listed = ast.unparse(loop.iter)
        for node in (node for node in nodes if isinstance(node, ast.Assign)):
            if ast.unparse(node.targets[0]) == listed:
                listed = ast.unparse(node.value)
        for node in (node for node in ast.walk(loop) if isinstance(node, ast.Assign)):
            name, line = ast.unparse(node.targets[0]), ast.unparse(node)
            if (
                line.startswith(f"{name} = {name}.play(")
                and f"{name}.moves()" in listed
            ):
                yield (
                    f"The position is lost inside the loop. After `{line}`, the next "
                    "move is played on top of this one, and not in place of it. Give "
                    "the new position a name of its own, such as `after`."
                )


def _misspelt_players(code: FunctionType, players: tuple[str, ...]) -> Iterator[str]:
    spellings = {player.lower(): player for player in players}
    for each in codes_in(code.__code__):
        for constant, use in pairwise(dis.get_instructions(each)):
            text = constant.argval
            if constant.opname == "LOAD_CONST" and use.opname == "COMPARE_OP":
                meant = spellings.get(text.lower()) if isinstance(text, str) else None
                if meant and meant != text:
                    yield (
                        f'There is a comparison with `"{text}"`, which no player '
                        f'equals. Capitals matter: this game has `"{meant}"`.'
                    )
