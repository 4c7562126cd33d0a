"""The course as static pages, each one a single file that needs no network."""

from html import escape
from importlib.resources import files
from pathlib import Path

from oandx.course.publish.course_files import (
    FIRST_NOTEBOOK,
    make_folder,
    number_of,
)
from oandx.course.publish.edition import Edition
from oandx.course.publish.notebook_html import (
    Lesson,
    as_lesson,
    code_colours,
    page_name,
)
from oandx.course.publish.refresh import run_notebook
from oandx.support.output_folder import OutputFolder

TITLE = "Min-max game search"
CORE = "The course: take these in order"
FURTHER = "Further ideas, for after the course"
EXTRAS = "Other notebooks"
LAST_OF_CORE = 6
POLICY = "default-src 'unsafe-inline' data: blob:"  # nothing from anywhere else


def export_site(course: Path, folder: Path) -> str:
    """Write a page for each notebook, and an index. Say where they are."""
    edition = Edition(course)
    out = OutputFolder(folder, ".oandx-site")
    names = ["index.html", *map(page_name, edition.notebooks)]
    out.require_room_for(folder / name for name in names)
    if folder.exists():
        make_folder(folder)  # refuses a file before the long part
    parts = {
        heading: [_lesson(edition, name) for name in part]
        for heading, part in _parts(list(edition.notebooks)).items()
    }
    if CORE in parts:  # its opening is an instruction, which would be false here
        parts[CORE][0].opening = "Start here."
    pages = {"index.html": _page(TITLE, f"<main>{_contents(parts)}</main>")}
    in_order = [x for name, part in parts.items() if name != EXTRAS for x in part]
    row = [None, *in_order, None]
    places = [*zip(row, in_order, row[2:], strict=False)]
    places += [(None, lesson, None) for lesson in parts.get(EXTRAS, [])]
    for before, lesson, after in places:
        top, bottom = (_links(before, after, place) for place in ("top", "bottom"))
        pages[lesson.file] = _page(
            lesson.title, f"{top}<main>{lesson.html}</main>{bottom}"
        )

    out.write(
        {folder / name: page.encode(errors="replace") for name, page in pages.items()}
    )
    out.remove_stale("*.html")
    return (
        f"Wrote {len(pages)} pages. Open {(folder / 'index.html').resolve().as_uri()}"
    )


def _lesson(edition: Edition, name: str) -> Lesson:
    print(f"Running {name} ...", flush=True)
    notebook = run_notebook(edition.folder / name)
    edition.relink(name, notebook)
    return as_lesson(notebook, edition.folder / name)


def _parts(names: list[str]) -> dict[str, list[str]]:
    """Group this course's notebooks by their numbers. Any others make one list."""
    if FIRST_NOTEBOOK not in names:
        return {"Notebooks": names}
    parts: dict[str, list[str]] = {CORE: [], FURTHER: [], EXTRAS: []}
    for name in names:
        if (number := number_of(name)) is None:
            parts[EXTRAS].append(name)
        else:
            parts[CORE if number <= LAST_OF_CORE else FURTHER].append(name)
    return {heading: part for heading, part in parts.items() if part}


def _contents(parts: dict[str, list[Lesson]]) -> str:
    sections: list[str] = []
    for heading, lessons in parts.items():
        entries = "".join(
            f'<li><a href="{lesson.link}">{escape(lesson.title)}</a>'
            f"<p>{escape(lesson.opening)}</p></li>"
            for lesson in lessons
        )
        if sections:
            listed = f'<ul class="contents">{entries}</ul>'
            sections.append(f"<details><summary>{heading}</summary>{listed}</details>")
        else:
            sections.append(f'<h2>{heading}</h2><ol class="contents">{entries}</ol>')
    return (
        f'<div class="prose"><h1>{TITLE}</h1>'
        "<p>These pages show the course's notebooks and their outputs. You can "
        "step through the searches here. To play the games, change the code or check "
        "your answers, open the notebooks with <code>oandx start</code>.</p>"
        f"{''.join(sections)}</div>"
    )


def _links(before: Lesson | None, after: Lesson | None, place: str) -> str:
    def link(lesson: Lesson | None, relation: str, word: str) -> str:
        if lesson is None:
            return "<span></span>"
        title = escape(lesson.title)
        return f'<a rel="{relation}" href="{lesson.link}">{word}: {title}</a>'

    return (
        f'<nav aria-label="Lessons, {place} of page">{link(before, "prev", "Previous")}'
        f'<a href="index.html">Contents</a>{link(after, "next", "Next")}</nav>'
    )


def _page(title: str, body: str) -> str:
    style = (files("oandx.course.publish") / "site.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{style}{code_colours()}</style>
</head>
<body>{body}</body>
</html>
"""
