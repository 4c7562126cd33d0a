"""The course as static pages, each one a single file that needs no network."""

import os
import re
from html import escape
from importlib.resources import files
from pathlib import Path

from oandx.course.publish.course_files import (
    FIRST_NOTEBOOK,
    CommandError,
    find_notebooks,
    make_folder,
)
from oandx.course.publish.notebook_html import Lesson, code_colours, read_lesson
from oandx.support.files import write_files

TITLE = "Min-max game search"
CORE = "The course: take these in order"
FURTHER = "Further ideas, for after the course"
EXTRAS = "Extra help, and the lecture"
LAST_OF_CORE = 6
# This marks a page as ours, and so as safe to replace.
SIGNATURE = '<!doctype html>\n<!-- Made by "oandx site", which may replace it. -->'
POLICY = "default-src 'unsafe-inline' data: blob:"  # nothing from anywhere else


def export_site(course: Path, folder: Path) -> str:
    """Write a page for each notebook, and an index. Say where they are."""
    parts = {
        heading: [read_lesson(path) for path in paths]
        for heading, paths in _parts(find_notebooks(course)).items()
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

    if others := [name for name in pages if _belongs_to_another(folder / name)]:
        raise CommandError(
            f"{folder} already holds {', '.join(others)}, which oandx did not make. "
            "Nothing was written. Choose another folder."
        )
    make_folder(folder)
    write_files(
        {folder / name: page.encode(errors="replace") for name, page in pages.items()}
    )
    return (
        f"Wrote {len(pages)} pages. Open {(folder / 'index.html').resolve().as_uri()}"
    )


def _belongs_to_another(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return os.path.lexists(path)
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(SIGNATURE)) != SIGNATURE


def _parts(paths: list[Path]) -> dict[str, list[Path]]:
    """Group this course's notebooks by their numbers. Any others make one list."""
    if FIRST_NOTEBOOK not in (path.name for path in paths):
        return {"Notebooks": paths}
    parts: dict[str, list[Path]] = {CORE: [], FURTHER: [], EXTRAS: []}
    for path in paths:
        if number := re.match(r"\d+", path.name):
            parts[CORE if int(number[0]) <= LAST_OF_CORE else FURTHER].append(path)
        else:
            parts[EXTRAS].append(path)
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
    return f"""{SIGNATURE}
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
