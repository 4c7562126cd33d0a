"""What a student has passed and tried, from the checks in their saved notebooks."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from oandx.course.checker.card import Card, Words
from oandx.course.checker.feedback import CheckStatus, SavedCheck, saved_checks
from oandx.course.words import count

SIGNS = {CheckStatus.PASSED: "✓", CheckStatus.TRIED: "✗", CheckStatus.NOT_TRIED: "·"}
WORDS = {
    CheckStatus.PASSED: "passed",
    CheckStatus.TRIED: "tried",
    CheckStatus.NOT_TRIED: "not tried",
}
KEY = ", ".join(f"{SIGNS[each]} {WORDS[each]}" for each in SIGNS)
_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["'],\s*(\w*)""", re.M)
_DEFINITION = re.compile(r"^(?:def|class) (\w+)", re.M)
_HEADING = re.compile(r"^#+ +(.+)", re.M)
_HOW = "This reads your saved notebooks. Save a lesson, then run this cell again."


class Place(NamedTuple):
    """Where an exercise is."""

    file: str
    lesson: str
    heading: str = ""
    optional: bool = False


Found = tuple[Place, SavedCheck]


def cell_id(source: str) -> str:
    """A cell is handed out with this id, which shows if it has been edited since."""
    return sha256(source.encode(errors="replace")).hexdigest()[:8]


def checks_in(path: Path) -> list[Found]:
    """A notebook's checks, in order. Nothing is run. A damaged one is a ValueError."""
    try:
        return list(_checks(json.loads(path.read_bytes())["cells"], path))
    except OSError as error:
        raise ValueError(error.strerror) from error
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        raise ValueError("it is damaged, or is not a notebook") from error


def _checks(cells: Any, path: Path) -> Iterator[Found]:
    place = Place(path.name, "")
    supplied: dict[str, bool] = {}  # Is this function or class still the lesson's own?
    begun = False
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            place = _after(place, source)
        if cell["cell_type"] != "code":
            continue
        edited = not str(cell.get("id")).startswith(cell_id(source))
        begun = begun or edited
        supplied |= dict.fromkeys(_DEFINITION.findall(source), not edited)
        answers = dict(_CALL.findall(source))
        here = place._replace(lesson=place.lesson or path.stem)
        for check in [*map(SavedCheck, answers), *_saved_in(cell)]:
            # A bug hunt fails, and a worked example passes, with no work by anyone.
            ours = not edited and supplied.get(answers.get(check.name, ""))
            if ours and not (begun and check.status is CheckStatus.PASSED):
                check = SavedCheck(check.name)
            yield here, check


def _after(place: Place, markdown: str) -> Place:
    for heading in _HEADING.findall(re.sub(r"(?s)```.*?```", "", markdown)):
        words = re.sub("[`*]", "", heading).strip()
        optional = place.optional or words.startswith("Going further")
        place = Place(place.file, place.lesson or words, words, optional)
    return place


def _saved_in(cell: Any) -> Iterator[SavedCheck]:
    for output in cell["outputs"]:
        text = output.get("text") or output.get("data", {}).get("text/plain", "")
        yield from saved_checks("".join(text))


def best_of(found: Iterable[Found]) -> dict[str, Found]:
    """Each exercise's best result, and of equal ones the first."""
    best: dict[str, Found] = {}
    for place, check in found:
        if check.name not in best or check.status > best[check.name][1].status:
            best[check.name] = place, check
    return best


@dataclass(frozen=True)
class _Links:
    """A label, and exercises that each link to their place in a lesson."""

    label: str
    found: list[Found]

    def text(self) -> str:
        named = (f"{check.name} ({WORDS[check.status]})" for _, check in self.found)
        return f"{self.label}: {', '.join(named)}"

    def html(self) -> str:
        links = " ".join(
            '<span style="white-space:nowrap;margin-right:1em">'
            f"{SIGNS[check.status]} "
            f'<a href="{quote(place.file)}#{escape(place.heading.replace(" ", "-"))}" '
            f'title="{WORDS[check.status]}" style="text-decoration:underline">'
            f"{escape(check.name)}</a></span>"
            for place, check in self.found
        )
        label = f"<strong>{escape(self.label)}</strong>"
        return f'<div style="margin:8px 0">{label}<br>{links}</div>'


def progress(folder: str | PathLike[str] = ".") -> Card:
    """Which exercises you have passed, which you have tried, and which is next.

    It reads the checks that are saved in the folder's notebooks, and runs nothing.
    """
    if not Path(folder).is_dir():
        raise FileNotFoundError(f"There is no folder {str(folder)!r}.")
    everything, notes = [], []
    for path in sorted(Path(folder).glob("[!.]*.ipynb"), key=lambda path: path.stem):
        try:
            checks = checks_in(path)
        except ValueError as error:
            notes.append(Words(f"{path.name} could not be read: {error}."))
        else:
            file = path.as_posix()
            everything += [(place._replace(file=file), each) for place, each in checks]
    found = list(best_of(everything).values())
    tally = Counter(check.status for _, check in found)
    passed, tried = tally[CheckStatus.PASSED], tally[CheckStatus.TRIED]
    if not passed + tried:
        return Card("", "No exercise tried yet.", [*notes, Words(_HOW, quiet=True)])

    title = f"{count(passed, 'exercise')} passed, and {tried} more tried."
    return Card(
        "", title, [*_lists(found), *notes, Words(f"{KEY}. {_HOW}", quiet=True)]
    )


def _lists(found: list[Found]) -> Iterator[_Links]:
    """The next exercise, then every lesson that has been begun, less its extras."""
    left = [
        (place, check) for place, check in found if check.status < CheckStatus.PASSED
    ]
    if left:
        first = min(left, key=lambda each: each[0].optional)
        yield _Links(f"Next, in {first[0].lesson}", [first])
    shown = [
        (place, check) for place, check in found if check.status or not place.optional
    ]
    for lesson in dict.fromkeys(place.lesson for place, _ in found):
        its = [(place, check) for place, check in shown if place.lesson == lesson]
        if any(check.status for _, check in its):
            yield _Links(lesson, its)
