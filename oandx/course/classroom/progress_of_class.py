"""Who in a class has passed what, and what to teach again, as a page and CSV files."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from math import inf
from operator import itemgetter
from pathlib import Path

from oandx.course.checker.feedback import CheckStatus, SavedCheck
from oandx.course.classroom.progress import KEY, SIGNS, WORDS, Found, best_of, checks_in
from oandx.course.classroom.spreadsheet import spreadsheet
from oandx.course.classroom.submissions import HandedFile, Student, read_submissions
from oandx.course.drawing.scripted_html import whole_page
from oandx.course.tables import table
from oandx.course.words import count
from oandx.support.output_folder import OutputFolder
from oandx.support.progress_bar import progress

Results = dict[Student, dict[str, Found]]
Row = list[str | float]

_SELF_REPORTED = (
    "This is self-reported. It shows the checks that were saved in the notebooks, "
    "which were not run again, so it is not evidence for marks."
)
_STYLE = """<style>
table { border-collapse: collapse }
th, td { padding: 4px 8px; border-bottom: 1px solid #8886; vertical-align: top }
.wide { overflow: auto; max-height: 85vh }
.grid thead th { position: sticky; top: 0; background: Canvas; vertical-align: bottom }
.grid thead span { writing-mode: vertical-rl; rotate: 180deg; font-weight: 400 }
.grid tbody th { position: sticky; left: 0; background: Canvas; text-align: left }
.grid tbody th { white-space: nowrap; font-weight: 400 } h2 { font-size: 18px }
.grid td { text-align: center }
.PASSED { background: #2e7d3240 } .TRIED { background: #f57c0050 }
</style>"""


def report_progress(source: Path, out: Path) -> str:
    """Read the notebooks that a class handed in, and write the report. Say where."""
    results, unread = _read_class(source, out)
    if not any(results.values()):
        reasons = "".join(f"\n  {file}: {why}" for file, why in unread.items())
        raise ValueError(f"There is no notebook with exercises in {source}.{reasons}")
    names = _in_course_order(results)
    exercises: list[Row] = [
        ["Exercise", "Lesson", "Passed", "Tried", "Not tried", "Commonest mistake"],
        *(_summary(name, results) for name in names),
    ]
    folder = OutputFolder(out)
    folder.write_result("progress.csv", spreadsheet(_students(names, results)))
    folder.write_result("exercises.csv", spreadsheet(exercises))
    folder.write_result(
        "progress.html", _page(exercises, _grid(names, results), unread)
    )
    lines = [
        f"Read the notebooks of {count(len(results), 'student')}. {_SELF_REPORTED}"
    ]
    if unread:
        lines.append(f"The page lists {count(len(unread), 'file')} that it left out.")
    lines += [f"Your {old} is now {new}." for old, new in folder.moved.items()]
    return "\n".join([*lines, f"Open {(out / 'progress.html').resolve().as_uri()}"])


def _read_class(source: Path, out: Path) -> tuple[Results, dict[str, str]]:
    results: Results = {}
    with read_submissions(source, ignore=[out]) as handed:
        unread = dict(handed.unused)
        with progress("Reading", len(handed.files), "students") as bar:
            for student, files in handed.files.items():
                notebooks = [file for file in files if file.name.endswith(".ipynb")]
                if not notebooks:
                    unread |= {f.origin: "it is not an .ipynb file" for f in files}
                # Outside an export, it may be the lecturer's own, such as README.txt.
                if notebooks or student.lms:
                    results[student] = best_of(_read_notebooks(notebooks, unread))
                bar.update()
    return results, unread


def _read_notebooks(files: list[HandedFile], unread: dict[str, str]) -> Iterator[Found]:
    for file in files:
        try:
            yield from checks_in(file.path)
        except ValueError as error:
            unread[file.origin] = str(error)


def _in_course_order(results: Results) -> list[str]:
    """By the numbers in the lessons' titles, which follow a lecturer's edition."""
    lessons = {x: place.lesson for r in results.values() for x, (place, _) in r.items()}

    def number(name: str) -> float:
        digits = re.match(r"\d{1,9}", lessons[name])
        return int(digits[0]) if digits else inf

    return sorted(lessons, key=lambda name: (number(name), lessons[name]))


def _summary(name: str, results: Results) -> Row:
    found = [each[name] for each in results.values() if name in each]
    ((lesson, _),) = Counter(place.lesson for place, _ in found).most_common(1)
    passed = sum(check.status is CheckStatus.PASSED for _, check in found)
    stuck = [check for _, check in found if check.status is CheckStatus.TRIED]
    untried = len(results) - passed - len(stuck)
    return [name, lesson, passed, len(stuck), untried, _commonest_mistake(stuck)]


def _commonest_mistake(stuck: list[SavedCheck]) -> str:
    """Where no mistake has a name, what the check most often said."""
    named = Counter(check.mistake for check in stuck if check.mistake)
    said = Counter(f"“{check.headline}”" for check in stuck)
    commonest = (named or said).most_common(1)
    return "".join(f"{count(n, 'student')}: {words}" for words, n in commonest)


def _students(names: list[str], results: Results) -> Iterator[Row]:
    yield ["Student", "ID", "Passed (self-reported)", *names]
    for student, found in results.items():
        cells = [WORDS[found[x][1].status] if x in found else "" for x in names]
        yield [student.name, student.id, cells.count("passed"), *cells]


def _grid(names: list[str], results: Results) -> str:
    def cell(check: SavedCheck) -> str:
        words = WORDS[check.status]
        note = escape(f"{check.name}: {words}. {check.mistake}")
        return (
            f'<td class="{check.status.name}" title="{note}">{SIGNS[check.status]}</td>'
        )

    head = "".join(f"<th><span>{escape(name)}</span></th>" for name in names)
    rows = "".join(
        f'<tr><th scope="row">{escape(str(student))}</th>'
        + "".join(cell(found[x][1]) if x in found else "<td></td>" for x in names)
        + "</tr>"
        for student, found in results.items()
    )
    return (
        f'<table class="grid"><thead><tr><th>Student</th>{head}</tr></thead>'
        f"<tbody>{rows}</tbody></table>"
    )


def _page(exercises: list[Row], grid: str, unread: dict[str, str]) -> str:
    headings, *rows = exercises
    rows = sorted((x for x in rows if x[2] or x[3]), key=itemgetter(3), reverse=True)
    summary = table(list(map(str, headings)), rows)._repr_html_()
    body = (
        f"{_STYLE}<p>{_SELF_REPORTED}</p><h2>What to teach again</h2>"
        "<p>The exercises that most students tried and did not pass come first.</p>"
        f'<div class="wide" tabindex="0">{summary}</div><h2>Who has done what</h2>'
        f"<p>{KEY}. A blank means that the exercise was in none of their files.</p>"
        f'<div class="wide" tabindex="0">{grid}</div>'
    )
    if unread:
        files = table(["File", "Why"], unread.items())._repr_html_()
        body += f"<h2>Files left out</h2>{files}"
    return whole_page("The class's progress", body)
