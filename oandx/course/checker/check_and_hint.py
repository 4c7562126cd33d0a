"""The three things that a student can ask for: a check, a hint and a solution."""

from collections import Counter
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from textwrap import dedent
from typing import Any

from oandx.course.checker.card import Card, Code, Words, folded_hints
from oandx.course.checker.exercise import Exercise
from oandx.course.checker.feedback import Feedback, Rejected, not_attempted
from oandx.course.checker.find_tasks import find_task, tasks_by_notebook
from oandx.course.checker.tasks.task import Task

_hints_given: Counter[tuple[str, ...]] = Counter()


def check(name: str | Exercise, answer: Any) -> Feedback:
    """Try an answer to the exercise of that name, and say what is wrong with it.

    The feedback shows itself in a notebook. `.passed` is its verdict, and `.score` is
    from 0 to 1. A mistake in the answer never raises an error here; an unknown name
    does.
    """
    task = _find(name)
    try:
        if answer is ...:
            raise not_attempted(*task.prompt())
        return Feedback(task.name, task.judge(answer), passed=True)
    except Rejected as rejection:
        rejection.amend(blocks=[*task.about(), *rejection.verdict.blocks])
        # No line that we could print would ask for the hints of someone else's task.
        if isinstance(name, Exercise):
            rejection.amend(hints=task.hints)
        return Feedback(task.name, rejection.verdict, passed=False)


def hint(name: str | Exercise) -> Card:
    """The next hint for an exercise. Each gives away more than the one before."""
    task = _find(name)
    if not task.hints:
        return Card("?", f"{task.name}: there are no hints for this one.", [])
    count, key = len(task.hints), (task.name, *task.hints)
    given = _hints_given[key] = min(_hints_given[key] + 1, count)
    last = "That is the last hint."
    if isinstance(name, str):
        last += f' `solution("{task.name}")` has the answer.'
    shown = [Words(text, f"Hint {n}.") for n, text in enumerate(task.hints[:given], 1)]
    rest = folded_hints(task.hints, given, [Words(last, quiet=True)])
    return Card("?", f"{task.name}: hint {given} of {count}", [*shown, *rest])


def solution(name: str | Exercise, *, save_as: str | PathLike[str] = "") -> Card:
    """An answer to an exercise, with the reasoning that leads to it.

    `save_as` also puts its code in a new file. No file is ever replaced.
    """
    task = _find(name)
    code = task.solution_cell() if isinstance(name, str) else dedent(task.solution)
    if not (code := code.strip()):
        return Card("=", f"{task.name}: no solution has been handed out.", [])
    if save_as:
        return _saved(task, code, Path(save_as))
    reasoning = [Words(task.reasoning)] if isinstance(name, str) else []
    return Card("=", f"{task.name}: a solution", [*reasoning, Code(code)])


def _saved(task: Task, code: str, path: Path) -> Card:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(code + "\n")
    except FileExistsError:
        advice = Words("To start again from ours, first give your file another name.")
        title = f"`{path}` already exists, and has not been changed."
        return Card("=", title, [advice])
    return Card("=", f"Our answer to {task.name} is now in `{path}`.", [])


def _find(name: str | Exercise) -> Task:
    if isinstance(name, Exercise):
        return name._task
    if not isinstance(name, str):
        raise TypeError(
            "The name of the exercise comes first, in quotes, as in "
            'check("negamax", negamax) or hint("negamax").'
        )
    tidy = "_".join(name.lower().replace("-", " ").split())
    if task := find_task(tidy):
        return task
    known = [task.name for each in tasks_by_notebook().values() for task in each]
    known = list(dict.fromkeys(known))
    near = get_close_matches(tidy[:100], known)
    advice = (
        "Did you mean " + " or ".join(f'"{each}"' for each in near) + "?"
        if near
        else "The exercises are " + ", ".join(known) + "."
    )
    raise ValueError(f"There is no exercise called {name[:100]!r}. {advice}")
