"""The three things that a student can ask for: a check, a hint and a solution."""

from collections import Counter
from difflib import get_close_matches
from textwrap import dedent
from typing import Any

from oandx.course.checker.card import Block, Card, Code, Folded, Words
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
    # No line that we could print would ask for the hints of someone else's exercise.
    hints = _folded(task, 0, []) if isinstance(name, Exercise) else None
    try:
        if answer is ...:
            raise not_attempted(*task.prompt())
        return Feedback(task.name, task.judge(answer), passed=True)
    except Rejected as rejection:
        verdict = rejection.amend(
            blocks=[*task.about(), *rejection.verdict.blocks]
        ).verdict
        return Feedback(task.name, verdict, passed=False, hints=hints)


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
    rest = _folded(task, given, [Words(last, quiet=True)])
    return Card("?", f"{task.name}: hint {given} of {count}", [*shown, *rest])


def _folded(task: Task, given: int, rest: list[Block]) -> list[Block]:
    """The later hints, each inside the one before, so that they need no kernel."""
    for n in range(len(task.hints), given, -1):
        label = "Another hint" if n > 1 else "A hint"
        instead = "Ask again for another hint." if given else "`hint` has a hint."
        rest = [Folded(label, [Words(task.hints[n - 1], f"Hint {n}."), *rest], instead)]
    return rest


def solution(name: str | Exercise) -> Card:
    """An answer to an exercise, with the reasoning that leads to it."""
    task = _find(name)
    blocks: list[Block]
    if isinstance(name, str):
        blocks = [Words(task.reasoning), Code(task.solution_cell())]
    elif task.solution:
        blocks = [Code(dedent(task.solution).strip())]
    else:
        return Card("=", f"{task.name}: no solution has been handed out.", [])
    return Card("=", f"{task.name}: a solution", blocks)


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
