"""Finding a task in the files of exercises: those beside the notebook, then ours."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from oandx.course.checker.tasks.task import Task
from oandx.course.folders import NOTEBOOKS

# A file without this line is not a file of exercises, and is never run.
_OURS = re.compile(r"(?m)^from oandx\.course\.checker\.tasks import ")


def find_task(name: str) -> Task | None:
    """The first task of this name. The files that mention it are loaded first."""
    for folder in _folders():
        files = sorted(_files(folder), key=lambda file: f'name="{name}"' not in file[1])
        for task in (task for file in files for task in _load(*file)):
            if task.name == name:
                return task
    return None


def tasks_by_notebook() -> dict[str, list[Task]]:
    """The tasks of every file, under its name, which is that of its notebook."""
    found: dict[str, list[Task]] = {}
    for path, text in (file for folder in _folders() for file in _files(folder)):
        found.setdefault(path.stem, []).extend(_load(path, text))
    return found


def _folders() -> list[Path]:
    return list(dict.fromkeys(at.resolve() / "exercises" for at in (Path(), NOTEBOOKS)))


def _files(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.glob("[!.]*.py")):
        with suppress(OSError):
            text = path.read_text("utf-8-sig", errors="replace")
            if _OURS.search(text):
                yield path, text


@lru_cache(maxsize=64)
def _load(path: Path, text: str) -> list[Task]:
    """A file that has been edited has another text, and so is run again."""
    module = ModuleType(f"oandx_exercises_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # A dataclass looks for its module there.
    try:
        exec(compile(text, path, "exec"), vars(module))
    except Exception as error:
        raise ImportError(
            f"{path} could not be run: {type(error).__name__}: {error}. Fix that file, "
            "or delete it to use the exercises that came with oandx."
        ) from error
    tasks = getattr(module, "TASKS", None)
    if not isinstance(tasks, list) or not all(isinstance(t, Task) for t in tasks):
        raise ImportError(f"{path} must have a list of tasks called TASKS.")
    for task in tasks:
        if not re.fullmatch("[a-z0-9_]+", task.name):
            raise ImportError(
                f"{path} has a task called {task.name!r}. A name must be made of lower "
                "case letters, digits and underscores."
            )
    return tasks
