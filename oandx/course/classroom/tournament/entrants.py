"""One entrant for each student: the file that plays, and the helpers that it names."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from oandx.course.classroom.submissions import HandedFile, Student, read_submissions
from oandx.course.classroom.tournament.entry import ENTRIES, THE_FILE
from oandx.position import TooBig

MOST_ENTRANTS = 2000
# What the lessons call the student's programs, which is also each game's `look`.
_LESSON_FILES = "noughts", "connect_four"
_DEFINES_AN_ENTRY = re.compile(
    rf"^(def|from .* import.*)? *\b({'|'.join(ENTRIES)})\b", re.M
)

Cells = tuple[tuple[str, str], ...]  # Where each piece of code is from, and its text.


@dataclass(frozen=True)
class Entrant:
    name: str
    cells: Cells
    fault: str = ""  # Why its file could not be read.
    helpers: tuple[tuple[str, bytes], ...] = ()
    outlived: str = ""  # An error as it loaded, which did not stop it from playing.
    origin: str = ""

    def __repr__(self) -> str:
        """The journal's keys are made from this, so stored results depend on it."""
        more = f"{self.helpers}{self.outlived}" * bool(self.helpers or self.outlived)
        fields = f"name={self.name!r}, cells={self.cells!r}, fault={self.fault!r}"
        return f"Entrant({fields}){more}"


def read_entrants(
    source: Path, look: str | None, ignore: Sequence[Path] = ()
) -> tuple[dict[Student, Entrant], dict[str, str]]:
    """Each student's entrant, and why each other file was not used."""
    entrants = {}
    with read_submissions(source, ignore) as found:
        if len(found.files) > MOST_ENTRANTS:
            raise TooBig(f"A tournament takes at most {MOST_ENTRANTS:,} entrants.")
        for student, files in found.files.items():
            if any(map(_is_code, files)):
                entrants[student] = _entrant(student.name, files, look, found.unused)
                continue
            for file in files:
                found.unused[file.origin] = "it is not a .py or .ipynb file"
            if student.lms:
                fault = "handed in no .py or .ipynb file that could be used."
                entrants[student] = Entrant(student.name, (), fault)
    if len(entrants) < 2:
        raise ValueError(
            "A tournament needs .py or .ipynb files from two or more students, and "
            f"{source} has them from {len(entrants)}."
        )
    return entrants, found.unused


def _is_code(file: HandedFile) -> bool:
    return file.name.endswith((".py", ".ipynb"))


def _entrant(
    name: str, files: Sequence[HandedFile], look: str | None, unused: dict[str, str]
) -> Entrant:
    read = {file: _read(file) for file in files if _is_code(file)}
    texts = {file: "\n".join(dict(cells).values()) for file, (cells, _) in read.items()}

    def fitness(file: HandedFile) -> tuple[bool, ...]:
        stem = PurePosixPath(file.name).stem
        return (
            bool(read[file][1] or _DEFINES_AN_ENTRY.search(texts[file])),
            not any(_names(texts[each], file) for each in texts if each != file),
            stem == look,
            stem not in _LESSON_FILES,
        )

    main = max(read, key=fitness)  # Of equals it takes the first, which is the latest.
    used = _with_helpers(main, files, texts)
    for file in files:
        if file not in used:
            unused[file.origin] = f"{main.origin} plays, and does not name it"
    folder = main.name.removesuffix(PurePosixPath(main.name).name)
    helpers = [(f.name.removeprefix(folder), f.path.read_bytes()) for f in used[1:]]
    fault = next(filter(None, (read[file][1] for file in used if file in read)), "")
    return Entrant(name, read[main][0], fault, tuple(helpers), origin=main.origin)


def _with_helpers(
    main: HandedFile, files: Sequence[HandedFile], texts: Mapping[HandedFile, str]
) -> list[HandedFile]:
    used = [main]
    for file in used:
        used += [f for f in files if f not in used and _names(texts.get(file, ""), f)]
    return used


def _names(text: str, file: HandedFile) -> bool:
    """Does the code import this file, or have its name?"""
    path = PurePosixPath(file.name)
    if path.suffix != ".py":
        return path.suffix != ".ipynb" and path.name in text
    module = path.parent.name if path.stem == "__init__" else path.stem
    lines = (line for line in text.splitlines() if "import" in line or "%run" in line)
    return any(module in re.findall(r"\w+", line) for line in lines)


def _read(file: HandedFile) -> tuple[Cells, str]:
    """Its code, or else why it cannot be read."""
    try:
        if file.name.endswith(".py"):
            return ((THE_FILE, decode_source(file.path.read_bytes())),), ""
        cells = enumerate(json.loads(file.path.read_bytes())["cells"], 1)
        code = [(n, cell) for n, cell in cells if cell["cell_type"] == "code"]
        return tuple((f"cell {n}", "".join(cell["source"])) for n, cell in code), ""
    except (UnicodeError, SyntaxError):
        return (), (
            "has a file that is not in UTF-8. In the editor, choose Save As, and "
            "then UTF-8 as the encoding."
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        return (), "could not be read as a notebook. Save it again from Jupyter."
