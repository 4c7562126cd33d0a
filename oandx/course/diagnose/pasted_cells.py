"""Running a whole program that was pasted into a cell, without playing its game."""

import ast
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager

from oandx.course.checker.card import GREEN, ORANGE, Block, Card, Code, Words
from oandx.course.checker.failed_runs import explain
from oandx.course.runner.program_file import LoadedProgram, load_program

_LOADER = "_oandx_load_program"
_LIKE_A_PROGRAM = re.compile(r"^\s*(def|class) |\binput\(", re.MULTILINE)
_DEFINITIONS = (
    *(ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom),
    *(ast.Assign, ast.AnnAssign),
)


def accept_whole_programs() -> None:
    """From now on, stop a program in a cell of this notebook at its first `input()`.

    A program is a cell that defines a function or asks for input, and does not call
    `diagnose`. Each one replaces all that the one before it defined.
    """
    shell = get_ipython()
    if shell is None:
        raise RuntimeError("accept_whole_programs works only in a notebook.")
    shell.user_ns.setdefault(_LOADER, _CellLoader(shell.user_ns))
    # It comes before IPython's own reading of the cell, which bad indentation stops.
    if _divert not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_divert)


def _divert(lines: list[str]) -> list[str]:
    text = "".join(lines)
    if text.startswith("%%") or "diagnose(" in text or not _LIKE_A_PROGRAM.search(text):
        return lines
    return [f"{_LOADER}({text!r})\n"]


class _CellLoader:
    """Loads programs among the notebook's own names, where later cells expect them."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._ipython = TransformerManager()  # type: ignore[no-untyped-call]
        self._defined: list[str] = []
        self._files = (f"<program {n}>" for n in count(1))

    def __call__(self, text: str) -> Card:
        # Left in place, an earlier program's function could be tested by mistake.
        for name in self._defined:
            self._names.pop(name, None)
        before = dict(self._names)
        try:
            loaded = self._load(self._ipython.transform_cell(text))
        except SyntaxError as error:
            why = Words(f"Line {error.lineno}: {error.msg}.")
            line = Code((error.text or "").strip())
            return Card("✗", "Python cannot read your program.", [why, line], ORANGE)
        finally:
            self._defined = [
                name
                for name, value in self._names.items()
                if name not in before or value is not before[name]
            ]
        return self._card(loaded)

    def _load(self, text: str) -> LoadedProgram:
        loaded = load_program(text, next(self._files), names=self._names)
        # It may ask for the player's name before it defines its functions.
        if loaded.run.stopped == "input" and loaded.run.places:
            for definition in _definitions_after(text, loaded.run.places[0][1]):
                load_program(definition, next(self._files), names=self._names)
        return loaded

    def _card(self, loaded: LoadedProgram) -> Card:
        functions = ", ".join(
            f"`{name}`"
            for name in self._defined
            if getattr(self._names[name], "__module__", None) == "__main__"
            and callable(self._names[name])
        )
        blocks: list[Block] = [Words(f"It defines {functions or 'no functions'}.")]
        failure = explain(loaded.run)
        if loaded.failed:
            title = f"Your program {failure.what}."
            return Card("✗", title, [*failure.blocks, *blocks], ORANGE)
        if loaded.run.stopped:
            blocks.append(Words("It was stopped at its first `input()`."))
        return Card("✓", "Your program is ready to test.", blocks, GREEN)


def _definitions_after(text: str, line: int) -> Iterator[str]:
    """Each one as a program of its own, with its lines numbered as they were."""
    lines = text.splitlines(keepends=True)
    for statement in ast.parse(text).body:
        if statement.lineno > line and isinstance(statement, _DEFINITIONS):
            decorators = getattr(statement, "decorator_list", [])
            above = min(each.lineno for each in (statement, *decorators)) - 1
            yield "\n" * above + "".join(lines[above : statement.end_lineno])
