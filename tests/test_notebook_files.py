"""What nbval does not notice about the saved notebooks, and the links in the docs."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import mistune
import nbformat
import pytest
from bs4 import BeautifulSoup

from oandx.course.publish.edition import Edition
from oandx.course.publish.refresh import is_fresh

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
COURSE = Edition(ROOT / "notebooks")
DOCS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
markdown = mistune.create_markdown(escape=False, plugins=["table"])


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def outputs(path):
    return [(cell, output) for cell in cells(path, "code") for output in cell.outputs]


def rendered(path):
    """The HTML that a reader of this notebook or Markdown file is shown."""
    if path.suffix == ".md":
        parts = [markdown(path.read_text(encoding="utf-8"))]
    else:
        parts = [markdown(cell.source) for cell in cells(path, "markdown")]
        for _, output in outputs(path):
            data = output.get("data", {})
            parts.append(
                data.get("text/html") or markdown(data.get("text/markdown", ""))
            )
    return BeautifulSoup("".join(parts), "html.parser")


def anchors(path):
    """What may follow # in a link: Jupyter's names for headings, or else GitHub's."""
    page = rendered(path)
    names = [heading.get_text() for heading in page.select("h1, h2, h3, h4, h5, h6")]
    if path.suffix == ".md":
        names = [re.sub(r"[^\w\- ]", "", name.lower()) for name in names]
    ids = {tag["id"] for tag in page.select("[id]")}
    return ids | {name.replace(" ", "-") for name in names}


def resolves(link, path):
    url = urlsplit(link)
    if url.scheme or url.netloc:
        return True
    target = path.parent / unquote(url.path) if url.path else path
    if url.fragment and target.suffix in (".md", ".ipynb") and target.exists():
        return unquote(url.fragment) in anchors(target)
    return target.exists()


def test_the_course_is_there():
    assert ROOT / "notebooks" / "00_start_here.ipynb" in NOTEBOOKS


@each(NOTEBOOKS)
def test_is_a_valid_notebook_under_a_megabyte(path):
    nbformat.validate(nbformat.read(path, 4))
    assert path.stat().st_size < 1_000_000


@each(NOTEBOOKS)
def test_every_cell_was_run_once_in_order(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1)), "run oandx refresh"


@each(NOTEBOOKS)
def test_no_cell_is_hidden_from_nbval(path):
    for cell in cells(path, "code"):
        assert "nbval-skip" not in cell.metadata.get("tags", [])
        assert "NBVAL_" not in cell.source, "use a tag, which students do not see"


@each(NOTEBOOKS)
def test_no_error_or_warning_is_saved(path):
    for cell, output in outputs(path):
        assert output.output_type != "error", cell.source
        assert output.get("name") != "stderr", cell.source


@each(NOTEBOOKS)
def test_no_widget_state_is_saved(path):
    assert "widgets" not in nbformat.read(path, 4).metadata, "run oandx refresh"
    for cell, output in outputs(path):
        assert not any("widget" in kind for kind in output.get("data", {})), cell.source


@each(NOTEBOOKS)
def test_was_refreshed_since_it_or_its_exercises_changed(path):
    assert is_fresh(nbformat.read(path, 4), path.parent), "run oandx refresh"


@each(NOTEBOOKS)
def test_its_contents_and_next_link_need_no_rewriting(path):
    notebook = nbformat.read(path, 4)
    COURSE.relink(path.name, notebook)
    assert notebook == COURSE.notebooks[path.name]


@each(NOTEBOOKS)
def test_no_script_is_saved(path):
    assert not rendered(path).select("script"), "run oandx refresh"


def test_the_notebooks_are_under_four_megabytes_in_all():
    assert sum(path.stat().st_size for path in NOTEBOOKS) < 4_000_000


@each(NOTEBOOKS + DOCS)
def test_every_img_has_alt_text(path):
    for image in rendered(path).select("img"):
        assert image.get("alt", "").strip(), str(image)[:100]


@each(NOTEBOOKS)
def test_no_picture_is_saved_bare(path):
    """JupyterLab gives a bare image no alt text: use an <img>, or the cell's "alt"."""
    for cell, output in outputs(path):
        data = output.get("data", {})
        if any(kind.startswith("image/") for kind in data):
            assert "text/html" in data or cell.metadata.get("alt"), cell.source


@each(NOTEBOOKS + DOCS)
def test_every_relative_link_resolves(path):
    tags = rendered(path).select("a[href], img[src]")
    links = [tag.get("href") or tag.get("src", "") for tag in tags]
    assert [link for link in links if not resolves(link, path)] == []
