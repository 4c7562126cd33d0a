"""Loading a whole program, which may end by starting a game that waits for a person."""

import linecache
import sys
from types import ModuleType
from typing import Any, NamedTuple

from oandx.course.runner.hook import Run
from oandx.course.runner.trials import Runner

# Enough to search the whole of noughts and crosses before the first question.
_STEPS = 100_000_000


class LoadedProgram(NamedTuple):
    """What the program had defined when its run ended, and how the run ended."""

    names: dict[str, Any]
    run: Run

    @property
    def failed(self) -> bool:
        """Stopping at an `input()`, or at an `exit()`, is no failure."""
        if self.run.error is not None:
            return not isinstance(self.run.error, SystemExit)
        return self.run.stopped not in (None, "input")


def remember_lines(text: str, file_name: str) -> None:
    """The stepper and the error messages look the lines up under this name."""
    lines = f"{text}\n".splitlines(True)
    linecache.cache[file_name] = len(text), None, lines, file_name


def load_program(
    text: str,
    file_name: str,
    *,
    as_main: bool = False,
    names: dict[str, Any] | None = None,
) -> LoadedProgram:
    """Run it quietly, as far as its first `input()`. Raises `SyntaxError`.

    Its globals are new, unless `names` gives them.
    """
    code = compile(text, file_name, "exec")
    remember_lines(text, file_name)
    if names is None:  # A dataclass looks for its module.
        module = sys.modules["oandx_program"] = ModuleType("oandx_program")
        names = vars(module)
    # Python's own `exit` would close the input.
    names.update(__file__=file_name, exit=sys.exit, quit=sys.exit)
    if as_main:
        names["__name__"] = "__main__"
    with Runner() as runner:
        return LoadedProgram(names, runner.run(lambda: exec(code, names), steps=_STEPS))
