"""The marks that an answer earns."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from oandx.course.checker.answer_readers import Misread, quote
from oandx.course.checker.card import (
    GREEN,
    ORANGE,
    Block,
    Boards,
    Card,
    Comparison,
    Words,
)
from oandx.course.checker.cases import Case
from oandx.course.checker.check_and_hint import check
from oandx.course.checker.exercise import Exercise
from oandx.course.checker.feedback import MOST_FOR_A_FAIL
from oandx.course.checker.tasks.function import MOST_STOPPED, Function
from oandx.course.classroom.marking.answers import PackedAnswer, answer_in, pack, unpack
from oandx.position import is_position

_STEPS_TO_READ = 100_000

Ask = Callable[[str, Case, int], PackedAnswer]  # A name, its arguments, and its steps.


class Earned(NamedTuple):
    share: float
    evidence: Sequence[Block] = ()
    fault: str = ""  # Anything but a wrong answer, for the lecturer to be told.


@dataclass
class MarkedCell:
    """While one is `being_marked`, `marks` asks it for answers, and adds to it."""

    ask: Ask
    total: float = 0
    out_of: float = 0
    cards: list[Card] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


being_marked: ContextVar[MarkedCell | None] = ContextVar("being_marked", default=None)


def marks(exercise: Exercise, *, out_of: float) -> float:
    """Show how the notebook's answer with the exercise's name does, and give its marks.

    A function earns part marks only for doing better than the best constant answer.
    """
    name = exercise.name
    if cell := being_marked.get():
        earned = _earned(exercise, cell.ask)
    elif os.environ.get("NBGRADER_EXECUTION") == "autograde":
        raise RuntimeError("nbgrader_config.py does not name oandx's Marker.")
    else:  # In the student's own Jupyter.
        from IPython.display import display

        names = vars(sys.modules["__main__"])
        display(check(exercise, names.get(name, ...)))  # type: ignore[no-untyped-call]
        earned = _earned(exercise, partial(answer_in, names))
    is_right = earned.share == 1
    given = (
        out_of if is_right else round(out_of * min(earned.share, MOST_FOR_A_FAIL), 2)
    )
    if cell:
        sign, colour = ("✓", GREEN) if is_right else ("✗", ORANGE)
        title = f"{name}: {given:g} out of {out_of:g}"
        cell.cards.append(Card(sign, title, earned.evidence, colour))
        cell.faults += [f"{name}: {earned.fault}"] * bool(earned.fault)
        cell.total, cell.out_of = cell.total + given, cell.out_of + out_of
    return given


def _earned(exercise: Exercise, ask: Ask) -> Earned:
    if isinstance(exercise._task, Function):
        return _for_a_function(exercise._task, ask)
    answer = ask(exercise.name, (), _STEPS_TO_READ)
    if answer.failure:
        return Earned(0, [Words(f"No marks: {answer.failure}")], answer.failure)
    task: Any = exercise._task
    given, right = unpack(answer.packed), task.read(task.right())
    if check(exercise, given).passed:
        return Earned(1)
    share = 0.0
    if isinstance(right, frozenset) and right:
        with suppress(Misread, TypeError):  # Each wrong item cancels a right one.
            items = task.read(given)
            share = max(0, len(items & right) - len(items - right)) / len(right)
    return Earned(share, [_compared(answer, right)])


def _for_a_function(task: Function, ask: Ask) -> Earned:
    cases = task.all_cases()
    constant = _best_constant(task, cases)
    right, stopped, wrong = 0, 0, []
    for case in cases:
        answer = ask(task.name, case, task.steps)
        if borrowed := [name for name in answer.searches if name not in task.may_use]:
            fault = f"the searching is done by the course's own {borrowed[0]}."
            return Earned(0, [Words(f"No marks: {fault}")], fault)
        if not answer.failure and task.accepts(case, unpack(answer.packed)):
            right += 1
        else:
            wrong.append((case, answer))
        if (stopped := stopped + answer.stopped) == MOST_STOPPED:
            break
    if not wrong:
        return Earned(1, [Words(f"Right on all {len(cases)} positions.")])
    words = (
        f"Right on {right} of {len(cases)} positions. One answer for them all could be "
        f"right on {constant}, so marks start above that. This is the simplest one "
        "that went wrong."
    )
    case, answer = wrong[0]
    evidence = [Words(words), _compared(answer, task.right(case), case)]
    fault = next((answer.failure for _, answer in wrong if answer.failure), "")
    return Earned(max(0, right - constant) / (len(cases) - constant), evidence, fault)


def _best_constant(task: Function, cases: Sequence[Case]) -> int:
    """On how many cases a function that ignores its arguments could be right."""
    # Packing refuses a reference whose answers no student's could match.
    answers = {repr(pack(task.right(case))): task.right(case) for case in cases}
    most = max(sum(task.accepts(c, each) for c in cases) for each in answers.values())
    if most == len(cases):
        raise ValueError(
            f"One answer to {task.name} is right for all its positions. Add another."
        )
    return most


def _compared(answer: PackedAnswer, right: Any, case: Case = ()) -> Block:
    given = (
        f"none: {answer.failure}"
        if answer.failure
        else f"`{quote(unpack(answer.packed))}`"
    )
    rows = [("Your answer", given), ("A right answer", f"`{quote(right)}`")]
    if len(case) == 1 and is_position(case[0]):
        return Comparison(rows, Boards(case))
    return Comparison([("Given", f"`{quote(case)}`")] * bool(case) + rows)
