"""Running a handed-in notebook: the student's cells confined, and the checks here."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from typing import Any

from nbformat import NotebookNode, v4

from oandx.course.checker.card import ORANGE, Card, Words
from oandx.course.checker.cases import Case
from oandx.course.classroom.confined.cells import (
    NOTEBOOK_NAMES,
    as_python,
    statements_of,
    told,
)
from oandx.course.classroom.confined.process import ProcessEnded, StudentProcess
from oandx.course.classroom.marking.answers import NotebookProgram, PackedAnswer, unpack
from oandx.course.classroom.marking.marks import MarkedCell, being_marked
from oandx.course.classroom.marking.restore_cells import is_check, is_given, label

_MOST_RESTARTS = 12
_output: Callable[..., NotebookNode] = v4.new_output

Request = tuple[Any, ...]


class StudentsNotebook(ExitStack):
    """If a statement ends the process, a new one goes through all the others again."""

    def __init__(
        self, start: Callable[[object], StudentProcess], seconds: float
    ) -> None:
        super().__init__()
        self._start, self._seconds = start, seconds
        self._process: StudentProcess | None = None
        self._done: list[Request] = [("begin",)]
        self._restarts = 0

    def run(self, place: str, source: str) -> tuple[str, list[str]]:
        """What a cell prints, and why any of its statements did not finish."""
        if isinstance(statements := statements_of(source, place), str):
            return "", [told(statements)]
        printed, errors = "", []
        for index, statement in enumerate(statements):
            try:
                output, error = self.do("run", place, source, index)
            except ProcessEnded as ended:
                output, error = "", f"line {statement.lineno} of {place} {ended}"
            except (TypeError, ValueError):  # The student's code wrote the reply.
                continue
            printed += told(str(output))
            errors += [told(str(error))] * bool(error)
        return printed, errors

    def do(self, *request: Any) -> Any:
        reply = self._ask(request)
        self._done.append(request)
        return reply

    def answer(self, name: str, case: Case, steps: int) -> PackedAnswer:
        try:
            answer = PackedAnswer(*self._ask(("answer", name, case, steps)))
            unpack(answer.packed)
            searches = list(map(str, answer.searches))
        except ProcessEnded as ended:
            return PackedAnswer(failure=f"it {ended}", stopped=True)
        except (TypeError, ValueError, LookupError, RecursionError) as error:
            return PackedAnswer(failure=f"its answer could not be read ({error}).")
        failure = told(str(answer.failure))
        return PackedAnswer(answer.packed, failure, bool(answer.stopped), searches)

    def _ask(self, request: Request) -> Any:
        if self._restarts > _MOST_RESTARTS:
            raise ProcessEnded(f"was not run: Python had ended {self._restarts} times.")
        requests = [request] if self._process else [*self._done, request]
        if not self._process:
            self._process = self.enter_context(self._start(NotebookProgram()))
        try:
            for each in requests:
                reply = self._process.ask(*each, seconds=self._seconds, doing="to run")
        except ProcessEnded:
            self._process = None
            self._restarts += 1
            raise
        return reply


def run_notebook(
    notebook: NotebookNode, student: StudentsNotebook, student_id: str
) -> Iterator[str]:
    """Fill in each cell's outputs, and give whatever the lecturer should be told."""
    names = {"__name__": "__main__", "student_id": student_id, **NOTEBOOK_NAMES}
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type != "code":
            continue
        source, place = as_python(cell.source), f"cell {number}"
        if is_check(cell):
            faults = _mark(cell, source, names, student)
        else:
            printed, faults = student.run(place, source)
            if is_given(cell):
                faults += _share(source, names, student)
            text = printed + "".join(f"Error: {fault}\n" for fault in faults)
            cell.outputs = [_output("stream", text=text)] * bool(text)
        yield from (f"{label(cell).get('grade_id', place)}: {f}" for f in faults)


def _execute(source: str, names: dict[str, Any]) -> str:
    """Run a cell of the lecturer's, and give its error."""
    try:
        with redirect_stdout(io.StringIO()):
            exec(compile(source, "the lecturer's cell", "exec"), names)
    except (Exception, SystemExit) as error:
        return f"the marker failed, with {type(error).__name__}: {error}"
    return ""


def _share(source: str, names: dict[str, Any], student: StudentsNotebook) -> list[str]:
    """Give both sides the same game, which the student's variables cannot change."""
    before = dict(names)
    if error := _execute(source, names):
        return [error]
    new = {
        name: thing for name, thing in names.items() if thing is not before.get(name)
    }
    own = {n: t for n, t in new.items() if callable(t) and t.__module__ == "__main__"}
    try:
        student.do("adopt", own)
    except ProcessEnded as ended:
        return [f"it {ended}"]
    return []


def _mark(
    cell: NotebookNode, source: str, names: dict[str, Any], student: StudentsNotebook
) -> list[str]:
    """nbgrader reads the result. It would give full marks for anything but a number."""
    marked, points = MarkedCell(student.answer), float(label(cell)["points"])
    token = being_marked.set(marked)
    try:
        error = _execute(source, names)
    finally:
        being_marked.reset(token)
    if not error and round(marked.out_of - points, 6):
        error = f"its calls of marks are out of {marked.out_of:g}, and not {points:g}."
    if error:
        marked.cards.append(Card("✗", "No marks", [Words(error)], ORANGE))
    total = 0.0 if error else min(round(float(marked.total), 2), points)
    shown = [{"text/plain": str(c), "text/html": c._repr_html_()} for c in marked.cards]
    cell.outputs = [_output("display_data", data=data) for data in shown]
    cell.outputs.append(_output("execute_result", data={"text/plain": repr(total)}))
    return [*marked.faults, *filter(None, [error])]
