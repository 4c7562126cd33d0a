"""Running a student's cells a statement at a time, without the cost of a kernel."""

import __future__

import ast
import builtins
import io
import linecache
import os
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from oandx.course.runner.hook import Hook, Run, Stopped
from oandx.course.runner.program_file import remember_lines

MOST_PRINTED = 1_000_000  # characters
_MOST_KEPT = 5000
# Jupyter also takes these with no %, alone in a cell.
_BARE_MAGIC = re.compile(r"\s*((pip|conda|cd|ls|run|time|timeit|matplotlib) .*)\s*")
_WRAPPING_MAGIC = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")
_STOPS = {
    "input": "it asked for input, and no one is there to type",
    "printed": f"it printed over {MOST_PRINTED:,} characters",
    "depth": "RecursionError: it calls itself without end",
    "steps": "it did far more work than this should need",
}
# Round a student's own words, which may give their name.
_OPEN, _CLOSE = "\N{START OF TEXT}", "\N{END OF TEXT}"


@cache
def as_python(cell: str) -> str:
    """A notebook's cell, with what only IPython knows turned into calls."""
    from IPython.core.inputtransformer2 import TransformerManager

    if not isinstance(statements_of(cell), str):
        return cell
    if bare := _BARE_MAGIC.fullmatch(cell):
        cell = f"%{bare[1]}"
    try:
        transformer: Any = TransformerManager()  # type: ignore[no-untyped-call]
        return str(transformer.transform_cell(_WRAPPING_MAGIC.sub(r"\1#", cell)))
    except Exception:  # Running it will say what is wrong.
        return cell


def statements_of(source: str, place: str = "") -> list[ast.stmt] | str:
    """The statements, or else why Python cannot read them."""
    try:
        return ast.parse(source, place).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = f" (line {error.lineno} of {place})" if hasattr(error, "lineno") else ""
        said = getattr(error, "msg", error)
        return f"{type(error).__name__}{quoted(f': {said}')}{line}."


def quoted(words: str) -> str:
    return _OPEN + re.sub(f"[{_OPEN}{_CLOSE}]", "", words) + _CLOSE


def told(reason: str, *, anonymous: bool = False) -> str:
    """A reason as it is shown, with or without the student's own words."""
    shown = re.sub(
        f"{_OPEN}(.*?){_CLOSE}", "" if anonymous else r"\1", reason, flags=re.S
    )
    return shown.encode(errors="replace").decode()


class Output(io.TextIOWrapper):
    """Keeps the start of what is printed, and stops a flood."""

    kept, size = "", 0

    def write(self, text: str) -> int:
        self.kept += text[: _MOST_KEPT - len(self.kept)]
        self.size += len(text)
        if self.size > MOST_PRINTED:
            self.size = 0
            raise Stopped("printed")
        return len(text)


class Cells:
    """The names that a student's statements have defined. It takes over the process."""

    def __init__(self, module_name: str) -> None:
        module = sys.modules[module_name] = ModuleType(module_name)
        self.names = vars(module)
        self.names["__file__"] = os.path.abspath(f"{module_name}.py")
        self.output = sys.stdout = sys.stderr = Output(io.BytesIO())
        self._places: set[str] = set()
        self._flags = 0
        vars(builtins).update(NOTEBOOK_NAMES, input=_refuse_input)

    def run(self, place: str, source: str, statement: ast.stmt) -> Run:
        self._places.add(place)
        remember_lines(source, place)

        def execute() -> None:
            code = compile(ast.Module([statement], []), place, "exec", self._flags)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, self.names)

        return Hook().run(execute, traced=False)

    def explain(self, run: Run) -> str:
        """Why the run did not finish, and at which of the student's lines."""
        if isinstance(run.error, SystemExit):
            words = "it called exit()"
        elif run.error is not None:
            said = run.message[:300]
            words = type(run.error).__name__ + quoted(said and f": {said}")
        else:
            words = _STOPS.get(run.stopped or "", "it was stopped")
        for code, line in reversed(run.places):
            if (place := code.co_filename) in self._places:
                text = linecache.getline(place, line).strip()[:120]
                return f"{words} (line {line} of {place}{quoted(f': {text}')})."
        return f"{words}."


def _refuse_input(*_: object) -> NoReturn:
    raise Stopped("input")


def _ignore(*_: object, **__: object) -> None:
    pass


class _Magics:
    """What `as_python` calls. Only the magics that can define something do anything."""

    system = getoutput = staticmethod(_ignore)

    def __bool__(self) -> bool:
        return False  # Libraries then take it that there is no IPython.

    def run_line_magic(self, name: str, line: str) -> object:
        caller = sys._getframe(1)
        if name == "run":
            exec(Path(line.split()[-1]).read_bytes(), caller.f_globals)
        elif name in ("time", "prun") and line:
            is_value = isinstance(ast.parse(line).body[0], ast.Expr) and ";" not in line
            return (eval if is_value else exec)(line, caller.f_globals, caller.f_locals)
        return None

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name == "writefile":
            with open(line.split()[-1], "a" if "-a " in line else "w") as file:
                file.write(cell)


# What a notebook has without importing it.
NOTEBOOK_NAMES: dict[str, Any] = {"display": _ignore, "get_ipython": _Magics}
