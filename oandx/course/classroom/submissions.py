"""Who handed in which files: from a folder, or Moodle's or Canvas's export."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from oandx.course.classroom.unpack import FoundFile, Parts, Unpacker, is_zip

# A folder, or else the start of a file's name.
_MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?"
)
# With anonymous marking there is no name. Files are numbered in order of arrival.
_CANVAS = re.compile(
    r"(?P<name>\w*?)_?((?<![^_])(?i:late)_)?(?<![^_])(?P<id>anon_[^\W_]+|\d+)_"
    r"((?P<number>\d{3,})_(?P<file>.+)|(text|link)\.html)"
)
_CANVAS_REPEAT = re.compile(r"-\d+(?=\.\w+$)")  # as in helper-1.py
# What a browser or Notepad adds.
_ADDED_ENDING = re.compile(r"(\.py|\.ipynb)(\.txt|\.json)?$", re.IGNORECASE)


class Student(NamedTuple):
    """`lms` is "Moodle" or "Canvas", which gave the name and `id`, or else empty."""

    name: str
    id: str = ""
    lms: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.id}".strip()


class HandedFile(NamedTuple):
    name: str  # As the student had it, such as "player.py" or "lib/helper.py".
    path: Path  # Where to read it. This has no telling name.
    origin: str  # Where the lecturer finds it in the source.
    arrival: tuple[int, float]  # Greater for a later file.


@dataclass(frozen=True)
class Submissions:
    """Each student's files, the latest first, and why each other file is not used.

    A student whose every file is unused is still here, with none.
    """

    files: dict[Student, list[HandedFile]]
    unused: dict[str, str]  # by origin


@contextmanager
def read_submissions(
    source: Path, ignore: Sequence[Path] = ()
) -> Iterator[Submissions]:
    """Sort a folder's or a zip's files by student. They can be read until it closes.

    Outside an export, each file, folder or zip at the top is one student's.
    `ignore` is for the lecturer's own, such as a folder of results.
    """
    with TemporaryDirectory(prefix="oandx-") as scratch:
        unpacker = Unpacker(Path(scratch), ignore)
        found = unpacker.files(source)
        wrapped = source.is_file() and _in_one_folder(found)
        unused = unpacker.unused
        unread = [tuple(origin.split("/")) for origin in unused]
        everything = [*(file.parts for file in found), *unread]
        canvas = _has_canvas_export([parts[wrapped:] for parts in everything])
        handed: dict[Student, list[HandedFile]] = defaultdict(list)
        for file in found:
            student, number, parts = _owner(file.parts, wrapped, canvas)
            name = "/".join(part for part in parts if not is_zip(part))
            origin, arrival = "/".join(file.parts), (number, file.time)
            handed[student].append(HandedFile(_tidy(name), file.path, origin, arrival))
        for parts in unread:
            student, _, _ = _owner(parts, wrapped=False, canvas=canvas)
            if student.lms and not parts[0].startswith("."):
                handed.setdefault(student, [])
        names = _short_names(list(handed))
        files = {names[each]: _latest(handed[each], unused) for each in handed}
        yield Submissions(dict(sorted(files.items())), unused)


def _in_one_folder(found: Sequence[FoundFile]) -> bool:
    """Is this what zipping the whole class's folder gives?"""
    return len({file.parts[0] for file in found}) == 1 and len(found[0].parts) > 1


def _has_canvas_export(paths: Sequence[Parts]) -> bool:
    """Canvas's names are at the top, or else several students' are side by side.

    A student's own folder may hold a name like them, such as lab_1_2026_search.py.
    """
    students_in, numbers_at_the_top = defaultdict(set), {}
    for parts in paths:
        for depth, part in enumerate(parts):
            if match := _CANVAS.fullmatch(part):
                students_in[parts[:depth]].add(match["name"] or match["id"])
                if depth == 0:
                    numbers_at_the_top[part] = match["id"], match["number"]
    # Canvas gives each file its own number, unlike lab_1_2026_ada and lab_1_2026_bo.
    if len(numbers_at_the_top) > 1 and len(set(numbers_at_the_top.values())) == 1:
        return False
    return () in students_in or any(len(each) > 1 for each in students_in.values())


def _owner(parts: Parts, wrapped: bool, canvas: bool) -> tuple[Student, int, Parts]:
    """Whose file it is, its number if it has one, and the student's path for it."""
    for depth, part in enumerate(parts, 1):
        below = parts[depth:]
        if match := _MOODLE.fullmatch(part):
            student = Student(match["name"], match["id"] or "", "Moodle")
            return student, 0, (match["file"], *below) if match["file"] else below
        is_file = not below or is_zip(part)
        if canvas and is_file and (match := _CANVAS.fullmatch(part)):
            student = Student(match["name"], match["id"], "Canvas")
            name = _CANVAS_REPEAT.sub("", match["file"] or part)
            return student, int(match["number"] or 0), (name, *below)
    top, *rest = parts[wrapped:]
    return Student(top), 0, tuple(rest or [top])


def _tidy(name: str) -> str:
    return _ADDED_ENDING.sub(lambda match: match[1].lower(), name)


def _short_names(students: Sequence[Student]) -> dict[Student, Student]:
    """ada.py is ada's, unless there is an ada.ipynb too."""
    short = {
        each: each._replace(name=re.sub(r"\.(py|ipynb|zip)$", "", _tidy(each.name)))
        for each in students
    }
    uses = Counter(short.values())
    return {each: short[each] if uses[short[each]] == 1 else each for each in students}


def _latest(files: Sequence[HandedFile], unused: dict[str, str]) -> list[HandedFile]:
    kept: dict[str, HandedFile] = {}
    for file in sorted(files, key=lambda f: (f.arrival, f.origin), reverse=True):
        if kept.setdefault(file.name, file) is not file:
            unused[file.origin] = f"{kept[file.name].origin} replaces it"
    return list(kept.values())
