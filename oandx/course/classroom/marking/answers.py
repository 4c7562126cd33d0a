"""An answer from among a student's names, as plain data that can leave the process."""

import ast
import builtins
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, NamedTuple

from oandx.course.checker.borrowed_searches import first_search
from oandx.course.checker.cases import Case
from oandx.course.checker.function_under_test import answer_of
from oandx.course.classroom.confined.cells import Cells
from oandx.course.runner.hook import Run
from oandx.course.runner.reach import function_of
from oandx.course.runner.trials import Runner

_COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "dict": dict}


class PackedAnswer(NamedTuple):
    packed: Any = None
    failure: str = ""  # Why there is none.
    stopped: bool = False  # Did it use up its allowance?
    searches: Sequence[str] = ()  # The course's own, which it called.


def pack(value: Any) -> Any:
    """As JSON can hold it. No object of a student's can then claim to be right."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Mapping):
        return ["dict", *map(pack, value.items())]
    if isinstance(value, tuple | Set):
        return ["tuple" if isinstance(value, tuple) else "set", *map(pack, value)]
    if isinstance(value, Sequence | Iterator):
        return ["list", *map(pack, value)]
    raise TypeError(
        f"an answer is a number, text or a collection of those, not {type(value)}"
    )


def unpack(packed: Any) -> Any:
    if not isinstance(packed, list):
        return packed
    return _COLLECTIONS[packed[0]](map(unpack, packed[1:]))


def answer_in(
    names: Mapping[str, Any],
    name: str,
    case: Case,
    steps: int,
    explain: Callable[[Run], str] = lambda run: "it did not finish.",
) -> PackedAnswer:
    """What the function gives for the case; or, with no case, the variable's value."""
    thing = names.get(name, ...)
    if thing is ... or case and not callable(thing):
        return PackedAnswer(failure=f"there is no answer called {name}.")
    with Runner(thing) as runner:
        run = runner.run(
            lambda: pack(answer_of(thing, case) if case else thing),
            steps=steps,
            counted=True,
        )
    own = getattr(function_of(thing), "__code__", None)
    searches = {first_search([code], own) for code in run.calls}
    failure = "" if run.finished else explain(run)
    return PackedAnswer(run.value, failure, run.overran, sorted(filter(None, searches)))


def _called_by_functions(statement: ast.stmt) -> Iterator[str]:
    for function in ast.walk(statement):
        if isinstance(function, ast.FunctionDef | ast.Lambda):
            for node in ast.walk(function):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield node.func.id


class NotebookProgram:
    """A student's notebook, in its own process. It is never sent a right answer."""

    def begin(self) -> None:
        self._cells = Cells("__main__")
        self._called: set[str] = set()  # The names that their functions call.
        self._functions = dict(vars(builtins))  # The last that each name stood for.

    def run(self, place: str, source: str, index: int) -> tuple[str, str]:
        """What this statement of the cell printed, and why it did not finish."""
        statement = ast.parse(source).body[index]
        output = self._cells.output
        output.kept, output.size = "", 0
        run = self._cells.run(place, source, statement)
        names = [*self._cells.names.items()]
        self._functions |= {name: thing for name, thing in names if callable(thing)}
        self._called.update(_called_by_functions(statement))
        return output.kept, "" if run.finished else self._cells.explain(run)

    def adopt(self, names: Mapping[str, Any]) -> None:
        self._cells.names.update(names)
        self._functions.update(names)

    def answer(self, name: str, case: Case, steps: int) -> PackedAnswer:
        with self._functions_restored(self._called | {name} if case else set()):
            return answer_in(self._cells.names, name, case, steps, self._cells.explain)

    @contextmanager
    def _functions_restored(self, called: Set[str]) -> Iterator[None]:
        """A stray `max = 12` or `value = value(board)` spoils no function."""
        names = self._cells.names
        known = called & names.keys() & self._functions.keys()
        hidden = {name: names[name] for name in known}
        names.update({name: self._functions[name] for name in known})
        try:
            yield
        finally:
            names.update(hidden)
