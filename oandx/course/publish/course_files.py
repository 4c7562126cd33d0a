"""The files that a command reads, and the folder that it writes them to."""

import re
from math import inf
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
    """The numbered lessons in order, and then the other notebooks."""
    paths = sorted(filter(_belongs, course.glob("*.ipynb")))
    if not paths:
        raise CommandError(f"There are no notebooks in {course}.")
    return sorted(paths, key=lambda p: inf if (n := number_of(p.name)) is None else n)


def number_of(name: str) -> int | None:
    digits = re.match(r"\d+", name)
    return int(digits[0]) if digits else None


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        text = path.read_text("utf-8-sig")
        notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
    except Exception as error:  # nbformat raises many kinds
        raise CommandError(f"{path} cannot be read as a notebook: {error}") from error
    return notebook


def course_files(course: Path) -> list[Path]:
    """The files in a course, relative to it, without any that a student wrote."""
    return [name for name in files_in(course) if str(name).lower() not in OWN_PROGRAMS]


def files_in(folder: Path) -> list[Path]:
    names = []
    for path in sorted(filter(_belongs, folder.iterdir())):
        if path.is_file():
            names.append(Path(path.name))
        elif path.is_dir() and not path.is_symlink() and not _is_made(path):
            names += [path.name / name for name in files_in(path)]
    return names


def _belongs(path: Path) -> bool:
    offered = re.search(r" \(new( \d+)?\)$", path.stem)  # an update from `oandx copy`
    return not offered and not path.name.startswith((".", "__pycache__"))


def _is_made(folder: Path) -> bool:
    """Is it a virtual environment, or a copy, a site or results from our commands?"""
    return (folder / "pyvenv.cfg").exists() or any(folder.glob(".oandx-*"))


def make_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file, not a folder. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
