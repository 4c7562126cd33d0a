"""The files that a command reads, and the folder that it writes them to."""

from pathlib import Path

import nbformat

from oandx.course.folders import NOTEBOOKS

FIRST_NOTEBOOK = "00_start_here.ipynb"
# The lessons have students write these beside them. They are never part of a course.
OWN_PROGRAMS = ("noughts.py", "connect_four.py")


class CommandError(Exception):
    """A command cannot go on. The message tells the user why."""


def find_course() -> Path:
    if (NOTEBOOKS / FIRST_NOTEBOOK).is_file():
        return NOTEBOOKS
    raise CommandError(
        "The notebooks are missing from this copy of oandx. Install it again."
    )


def find_notebooks(course: Path) -> list[Path]:
    if paths := sorted(course.glob("[!.]*.ipynb")):
        return paths
    raise CommandError(f"There are no notebooks in {course}.")


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        text = path.read_text("utf-8-sig")
        notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
    except Exception as error:  # nbformat raises many kinds
        raise CommandError(f"{path} cannot be read as a notebook: {error}") from error
    return notebook


def course_files(course: Path) -> list[Path]:
    """The files in a course, relative to it, without hidden ones and caches."""
    names = (path.relative_to(course) for path in course.rglob("*") if path.is_file())
    return sorted(
        name
        for name in names
        if str(name).lower() not in OWN_PROGRAMS
        and not any(part.startswith((".", "__pycache__")) for part in name.parts)
    )


def make_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file, not a folder. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
