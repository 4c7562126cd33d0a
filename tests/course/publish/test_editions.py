"""A lecturer's own edition: cut, reordered, reworded, and handed out."""

import re
import shutil
from pathlib import Path
from random import Random
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from oandx.cli import main
from oandx.course.folders import NOTEBOOKS
from oandx.course.publish.edition import Edition

FIRST = "00_start_here.ipynb"
QUESTION = """from oandx import predict

def ask_mine():
    return predict("Old words?", 1)
"""


def save(path, prose, *code):
    cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path)


def prose_of(path):
    cells = nbformat.read(path, 4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def run(command, folder, edition=None):
    options = ["--notebooks", str(edition)] if edition else []
    assert main([command, str(folder), *options]) == 0


def names_in(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


@pytest.fixture
def edition(tmp_path):
    (folder := tmp_path / "edition" / "exercises").mkdir(parents=True)
    (folder / "01_a_questions.py").write_text(QUESTION)
    save(folder.parent / FIRST, "# Start\n**Next:** [A](01_a.ipynb)")
    ask = "from oandx import predict\npredict('mine')"
    save(folder.parent / "01_a.ipynb", "# 1. A\n**Next:** [B](02_b.ipynb)", ask)
    save(folder.parent / "02_b.ipynb", "# 2. B\nSee [lesson 1](01_a.ipynb#A).")
    return folder.parent


@pytest.mark.parametrize("seed", range(6))
def test_any_cut_and_order_of_the_course_is_listed_and_linked(seed, tmp_path):
    rng, source, work = Random(seed), tmp_path / "source", tmp_path / "work"
    source.mkdir()
    shutil.copy(NOTEBOOKS / FIRST, source)
    lessons = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))[1:]
    order = []
    for number, path in enumerate(rng.sample(lessons, rng.randint(1, 9)), 1):
        order.append(f"{number}{path.name[2:]}")
        shutil.copy(path, source / order[-1])
    order.append("12 mine.ipynb")
    save(source / order[-1], "# Mine")
    run("copy", work, source)

    def links(pattern, name):
        return list(map(unquote, re.findall(pattern, prose_of(work / name), re.M)))

    assert links(r"^\|.*?\]\((.+?)\)", FIRST) == order
    assert not re.search(r"-:?\|$(?!\n\|)", prose_of(work / FIRST), re.M)
    for name, following in zip([FIRST, *order], order, strict=False):
        assert set(links(r"Next:\*\* \[.*?\]\((.+?)\)", name)) == {following}
        assert set(links(r"\]\(([^()]+\.ipynb)", name)) <= {FIRST, *order}


def test_a_moved_lesson_takes_its_new_number(edition, tmp_path):
    (edition / "01_a.ipynb").rename(edition / "03_a.ipynb")
    before = prose_of(edition / "03_a.ipynb")
    run("copy", work := tmp_path / "work", edition)
    assert prose_of(work / FIRST) == "# Start\n**Next:** [2. B](02_b.ipynb)"
    assert prose_of(work / "02_b.ipynb") == "# 2. B\nSee [lesson 3](03_a.ipynb#A)."
    assert prose_of(work / "03_a.ipynb") == "# 3. A\nThis is the last lesson."
    assert prose_of(edition / "03_a.ipynb") == before


def test_a_reworded_question_is_never_handed_out_with_its_old_output(edition, capsys):
    def handed_out():
        return Edition(edition).files()[Path("01_a.ipynb")]

    main(["refresh", str(edition)])
    notebook = nbformat.read(edition / "01_a.ipynb", 4)
    notebook.cells[0].source += "\nProse has no output."
    nbformat.write(notebook, edition / "01_a.ipynb")
    assert b"Old words" in handed_out()
    (questions,) = (edition / "exercises").iterdir()
    questions.write_text(QUESTION.replace("Old", "New"))
    assert b"Old words" not in handed_out()
    assert "oandx refresh" in capsys.readouterr().out
    run("site", site := edition.parent / "site", edition)
    assert "New words" in (site / "01_a.html").read_text("utf-8")


def test_a_students_folder_keeps_to_its_edition(edition, tmp_path, capsys):
    run("copy", work := tmp_path / "work", edition)
    save(edition / "03_c.ipynb", "# C")
    run("copy", work)
    assert names_in(work) == names_in(edition)
    assert (work / "exercises" / "01_a_questions.py").read_text() == QUESTION
    moved = edition.rename(tmp_path / "moved")
    run("copy", work)
    assert "Nothing was updated" in capsys.readouterr().out
    assert names_in(work) == names_in(moved)


def test_a_deleted_lesson_stays_deleted_even_when_it_is_corrected(
    edition, tmp_path, capsys
):
    run("copy", work := tmp_path / "work", edition)
    (work / "02_b.ipynb").unlink()
    save(edition / "02_b.ipynb", "# Corrected")
    run("copy", work, edition)
    assert "deleted or renamed:\n  02_b.ipynb" in capsys.readouterr().out
    assert not (work / "02_b.ipynb").exists()
    for path in work.glob("*.ipynb"):  # With none left, they want to start again.
        path.unlink()
    run("copy", work, edition)
    assert names_in(work) == names_in(edition)


def test_nothing_that_was_made_in_an_edition_is_handed_out(edition):
    wanted = names_in(edition)
    (edition / "noughts.py").write_text("the lecturer's answer")
    shutil.copy(edition / FIRST, edition / "00_start_here (new).ipynb")
    run("site", edition / "pages", edition)
    run("copy", work := edition / "work", edition)
    assert names_in(work) == wanted
    (work / "noughts.py").write_text("mine")
    (work / "connect_four.py").write_text("mine")
    run("copy", work, edition)
    assert names_in(work) == sorted([*wanted, "noughts.py", "connect_four.py"])
    assert (work / "noughts.py").read_text() == "mine"


def test_the_site_drops_a_deleted_lesson_and_keeps_its_contents_page(edition, tmp_path):
    (edition / "01_a.ipynb").unlink()
    run("site", site := tmp_path / "site", edition)
    shutil.copy(site / "02_b.html", site / "week2.html")
    (edition / "02_b.ipynb").unlink()
    save(edition / "index.ipynb", "# My index")
    run("site", site, edition)
    pages = ["00_start_here.html", "index.html", "index.ipynb.html", "week2.html"]
    assert names_in(site) == pages
    index = BeautifulSoup((site / "index.html").read_bytes(), "html.parser")
    assert [link["href"] for link in index.select("a")] == [pages[0], pages[2]]
    assert "Next:" not in (site / pages[0]).read_text("utf-8")
