"""Finding a task in the lessons' files of exercises."""

import re
from pathlib import Path

from oandx.course.checker.tasks.task import Task
from oandx.course.lesson_files import files_with, lesson_folders, load

_OURS = "from oandx.course.checker.tasks import "


def find_task(name: str) -> Task | None:
    """The first task of this name. The files that mention it are loaded first."""
    for folder in lesson_folders():
        files = files_with(_OURS, folder)
        for file in sorted(files, key=lambda file: f'name="{name}"' not in file[1]):
            for task in _tasks_in(*file):
                if task.name == name:
                    return task
    return None


def tasks_by_notebook() -> dict[str, list[Task]]:
    """The tasks of every file, under its name, which is that of its notebook."""
    found: dict[str, list[Task]] = {}
    for folder in lesson_folders():
        for path, text in files_with(_OURS, folder):
            found.setdefault(path.stem, []).extend(_tasks_in(path, text))
    return found


def _tasks_in(path: Path, text: str) -> list[Task]:
    tasks = getattr(load(path, text), "TASKS", None)
    if not isinstance(tasks, list) or not all(isinstance(t, Task) for t in tasks):
        raise ImportError(f"{path} must have a list of tasks called TASKS.")
    for task in tasks:
        if not re.fullmatch("[a-z0-9_]+", task.name):
            raise ImportError(
                f"{path} has a task called {task.name!r}. A name must be made of lower "
                "case letters, digits and underscores."
            )
    return tasks
