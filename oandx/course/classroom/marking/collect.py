"""Putting a class's notebooks where nbgrader looks for them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from oandx.course.classroom.submissions import HandedFile, read_submissions
from oandx.course.words import count
from oandx.support.files import write_files

# As it stands in a notebook's JSON, at the start of a line of a cell.
_TYPED_ID = re.compile(r"""(?:"|\\n)student_id *= *(?:\\"|')? *([^\\"'#]+)""")


def id_file(submission: Path) -> Path:
    """The ID that chose the student's variant, where the folder's name is an LMS's."""
    return submission.with_name(f"{submission.name}.id")


def collect(source: Path, assignment: str, course: Path) -> Iterator[str]:
    """Fill `submitted`, replacing nothing, and give each line of a report."""
    wanted = [path.name for path in (course / "release" / assignment).glob("*.ipynb")]
    if not wanted:
        raise ValueError(
            f"There is no notebook in {course / 'release' / assignment}. Run this in "
            f"nbgrader's folder, after: nbgrader generate_assignment {assignment}"
        )
    typed_by, collected = defaultdict(list), 0
    with read_submissions(source) as found:
        for student, files in found.files.items():
            name = re.sub(r"[^\w.@-]+", "_", str(student))
            folder = course / "submitted" / name / assignment
            chosen = _chosen(files, wanted, found.unused)
            contents = {
                folder / n: file.path.read_bytes() for n, file in chosen.items()
            }
            if not contents:
                yield f"{student} has no notebook, and so will have no mark."
            elif any(
                p.exists() and p.read_bytes() != new for p, new in contents.items()
            ):
                why = f"{folder} holds other work. To replace it, move that away first"
                found.unused.update({file.origin: why for file in chosen.values()})
            else:
                text = b"".join(contents.values()).decode(errors="replace")
                if student.lms and (typed := _TYPED_ID.findall(text)):
                    contents[id_file(folder)] = typed[-1].strip().encode()
                    typed_by[typed[-1].strip().lower()].append(name)
                for path in contents:
                    path.parent.mkdir(parents=True, exist_ok=True)
                write_files(contents)
                collected += 1
    yield from (
        f"Not used: {file}: {why}." for file, why in sorted(found.unused.items())
    )
    for typed_id, names in typed_by.items():
        if len(names) > 1:
            yield f"These all gave the student_id {typed_id}: {', '.join(names)}."
    yield f"Collected the work of {count(collected, 'student')}."


def _chosen(
    files: Sequence[HandedFile], wanted: Sequence[str], unused: dict[str, str]
) -> dict[str, HandedFile]:
    """For each notebook, the latest with its name, or else the only sort there is."""
    notebooks = [file for file in files if file.name.endswith(".ipynb")]
    chosen: dict[str, HandedFile] = {}
    for name in sorted(wanted, key=len, reverse=True):  # part10 is not part1.
        free = [file for file in notebooks if file not in chosen.values()]
        stem = name.removesuffix(".ipynb")
        named = [file for file in free if stem in PurePosixPath(file.name).name]
        if candidates := named or free * (len(wanted) == 1):
            chosen[name] = candidates[0]
    for file in files:
        # nbgrader would believe a timestamp.txt.
        if chosen and file not in notebooks and "timestamp" not in file.name:
            main = next(iter(chosen.values())).name
            beside = main.removesuffix(PurePosixPath(main).name)
            chosen[file.name.removeprefix(beside)] = file
        elif file not in chosen.values():
            unused[file.origin] = "it is not the assignment's latest notebook"
    return chosen
