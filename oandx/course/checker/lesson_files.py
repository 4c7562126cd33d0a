"""Finding a task in the files of exercises: those beside the notebook, then ours."""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from oandx.course.checker.tasks.task import Task
from oandx.course.folders import NOTEBOOKS

# A file without this line is not a file of exercises, and is never run.
_OURS = re.compile(r"(?m)^from oandx\.course\.checker\.tasks import ")


def find_task(name: str) -> Task | None:
    """The first task of this name. A file that spells the name out is tried first."""
    spelt_out = re.compile(rf"""\bname\s*=\s*["']{re.escape(name)}["']""")
    files = list(_files())
    for path, text in [each for each in files if spelt_out.search(each[1])] + files:
        for task in _load(path, text):
            if task.name == name:
                return task
    return None


def tasks_by_notebook() -> dict[str, list[Task]]:
    """The tasks of every file, under its name, which is that of its notebook."""
    found: dict[str, list[Task]] = {}
    for path, text in _files():
        found.setdefault(path.stem, []).extend(_load(path, text))
    return found


def _files() -> Iterator[tuple[Path, str]]:
    folders = [Path.cwd() / "exercises", NOTEBOOKS / "exercises"]
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        for path in sorted(folder.glob("[!.]*.py")):
            if path.is_file():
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
    return tasks
