"""One notebook as HTML. nbconvert renders its cells."""

import mimetypes
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from textwrap import shorten
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

# What a page can show with no kernel and no network, best first.
SHOWN = [
    "text/html",
    "text/markdown",
    "image/svg+xml",
    "image/png",
    "image/jpeg",
    "text/plain",
]


@dataclass
class Lesson:
    file: str
    title: str
    opening: str
    html: str

    @property
    def link(self) -> str:
        return quote(self.file)


def page_name(notebook: str) -> str:
    """The contents page is index.html, so no notebook may have that name."""
    stem = notebook.removesuffix(".ipynb")
    return f"{notebook if stem.lower() == 'index' else stem}.html"


def as_lesson(notebook: nbformat.NotebookNode, path: Path) -> Lesson:
    """The text, code and outputs of the notebook that came from this path."""
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = list(filter(_can_show, cell.outputs))
    html, _ = _exporter().from_notebook_node(notebook)

    page = BeautifulSoup(html, "html.parser")
    for image in page.select("img[src]"):
        _embed(image, path.parent)
    for link in page.select("a[href]"):
        _relink(link, path.parent)
    for heading in page.select(".text_cell :is(h1, h2, h3, h4, h5, h6):not([id])"):
        heading["id"] = heading.get_text().replace(" ", "-")  # as Jupyter names them
    for wide in page.select("table, .output_text pre"):
        wide.wrap(page.new_tag("div", attrs={"class": "wide", "tabindex": "0"}))
    title, opening = page.select_one("h1"), page.select_one(".text_cell p")
    return Lesson(
        file=page_name(path.name),
        title=title.get_text() if title else path.stem,
        opening=shorten(opening.get_text(), 220, placeholder=" …") if opening else "",
        html=("" if title else f"<h1>{escape(path.stem)}</h1>") + str(page),
    )


def code_colours() -> str:
    """CSS for highlighted code, in light and dark."""
    rules = []
    for scheme, style in (("light", "default"), ("dark", "github-dark")):
        formatter: Any = HtmlFormatter(style=style)
        colours = "".join(formatter.get_token_style_defs(".highlight"))
        rules.append(f"@media (prefers-color-scheme: {scheme}) {{ {colours} }}")
    return "\n".join(rules)


@cache
def _exporter() -> HTMLExporter:
    return HTMLExporter(  # type: ignore[no-untyped-call]
        template_name="basic",
        template_file=str(Path(__file__).with_name("cells.html.j2")),
        config=Config({"NbConvertBase": {"display_data_priority": SHOWN}}),
        preprocessors=[CoalesceStreamsPreprocessor(enabled=True)],  # type: ignore[no-untyped-call]
        exclude_anchor_links=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_raw=True,
    )


def _can_show(output: nbformat.NotebookNode) -> bool:
    return "data" not in output or any(kind in output.data for kind in SHOWN)


def _embed(image: Tag, folder: Path) -> None:
    """Put a picture inside the page, or its alt text if it is not in the course."""
    source = unquote(str(image["src"]))
    if source.startswith("data:"):
        return
    path, kind = (folder / source).resolve(), mimetypes.guess_type(source)[0] or ""
    in_course = path.is_relative_to(folder.resolve()) and path.is_file()
    if in_course and kind.startswith("image/"):
        image["src"] = f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
    else:
        image.replace_with(f"[Picture: {image.get('alt') or source}]")


def _relink(link: Tag, folder: Path) -> None:
    """Point a link at a notebook's page. One to a file with no page becomes text."""
    url = urlsplit(str(link["href"]))
    if url.scheme or url.netloc or not url.path:
        return
    path = (folder / unquote(url.path)).resolve()
    if path.suffix == ".ipynb" and path.parent == folder.resolve() and path.is_file():
        link["href"] = url._replace(path=quote(page_name(path.name))).geturl()
    else:
        link.unwrap()
