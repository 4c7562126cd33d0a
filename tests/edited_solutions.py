"""The course's solutions, with mistakes edited into them."""

import linecache
from itertools import count

from oandx.course.checker.find_tasks import tasks_by_notebook

TASKS = {task.name: task for each in tasks_by_notebook().values() for task in each}
_cells = count()


def run_cell(source, **names):
    """The names that the code defines. Its source can be read, as a notebook's can."""
    file = f"cell-{next(_cells)}.py"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    namespace = {"__name__": "__main__", **names}
    exec(compile(source, file, "exec"), namespace)
    return namespace


def edited(name, *edits, **names):
    """The solution's answer, with each pair of old and new text edited into it."""
    source = TASKS[name].solution_cell().rpartition("check(")[0]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return eval(TASKS[name].solution_argument(), run_cell(source, **names))
