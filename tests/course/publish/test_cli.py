"""The oandx command, on a small course of its own."""

import io
import json
import runpy
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from oandx.cli import main
from oandx.course import folders
from oandx.course.publish import commands, course_files
from oandx.course.publish.copy import RECORD

RELEASED = Path(__file__).parents[2] / "released" / "copied"
FIRST, SECOND = "00_start_here.ipynb", "01 next.ipynb"
SCRIPT = '<script>if (1 < 2 && "a" > "") document.title += "&amp;";</script>'
WIDGET = {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}}
DOT = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


def showing(data, **more):
    return new_code_cell(f"display({data!r}, raw=True)", **more)


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course laid out as in a checkout."""
    folder = tmp_path / "checkout" / "notebooks"
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    (folder / ".ipynb_checkpoints" / "old.ipynb").write_text("{}")
    (folder / "dot.svg").write_bytes(DOT)
    first = [
        new_markdown_cell("# Start & `<go>`\n\nCan you win?"),
        new_markdown_cell(
            "[on](01%20next.ipynb#A-part) [docs](../docs/a.md) [up](#top) "
            "[out](https://example.org/a.ipynb) ![a dot](dot.svg) "
            "![far away](https://example.org/a.png)"
        ),
        new_code_cell(r"print('9%\r<b>')"),
        showing({"text/html": SCRIPT}, metadata={"jupyter": {"source_hidden": True}}),
        showing(WIDGET),
        showing({"text/plain": "Slider()", **WIDGET}),
    ]
    nbformat.write(new_notebook(cells=first), folder / FIRST)
    nbformat.write(
        new_notebook(cells=[new_markdown_cell("## A part\n\nWho wins?")]),
        folder / SECOND,
    )
    monkeypatch.setattr(course_files, "NOTEBOOKS", folder)
    return folder


def contents(folder):
    files = filter(Path.is_file, folder.glob("[!.]*"))
    return {path.name: path.read_bytes() for path in files}


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_copy_makes_the_folder_and_leaves_out_checkpoints(course, tmp_path, capsys):
    work = tmp_path / "my work" / "é"
    assert main(["copy", str(work)]) == 0
    assert contents(work) == contents(course)
    assert [path.name for path in work.glob(".*")] == [RECORD]
    assert "Copied 3 files" in capsys.readouterr().out


def test_copy_keeps_a_students_work_and_says_so(course, tmp_path, capsys):
    work = tmp_path / "work"
    main(["copy", str(work)])
    (work / FIRST).write_text("my answers")
    (work / "notes.txt").write_text("mine")
    (work / "dot.svg").unlink()
    capsys.readouterr()

    assert main(["copy", str(work)]) == 0
    mine = {FIRST: b"my answers", "notes.txt": b"mine"}
    assert contents(work) == contents(course) | mine
    said = capsys.readouterr().out
    assert "Copied 1 file " in said
    assert f"Kept your own version of 1 file:\n  {FIRST}\n" in said


def edit(path, source):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"] = source
    path.write_text(json.dumps(notebook))


def open_and_run(path):
    """Change all that an editor and a kernel do, and save as on Windows."""
    notebook = nbformat.read(path, 4)
    notebook.metadata["language_info"] = {"name": "python", "version": "3.99"}
    notebook.cells.append(new_code_cell(""))
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata["jupyter"] = f"cell-{number}", {}
        cell.metadata.setdefault("tags", [])
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [new_output("stream", text="1 s")], 9
    path.write_text(json.dumps(notebook, indent=2), newline="\r\n")


@pytest.mark.parametrize("use", [Path.touch, open_and_run])
@pytest.mark.parametrize("release", ["earlier", "this"])
def test_an_upgrade_replaces_what_was_never_changed(
    course, tmp_path, capsys, release, use
):
    work = tmp_path / "work"
    if release == "earlier":
        work.mkdir()
        shutil.copy(RELEASED / RECORD, work)
        shutil.copy(RELEASED / "00_start_here.json", work / FIRST)
    else:
        main(["copy", str(work)])
    use(work / FIRST)
    edit(course / FIRST, "A mended lesson")
    assert main(["copy", str(work)]) == 0
    assert contents(work) == contents(course)
    assert f"1 file that you had not changed:\n  {FIRST}\n" in capsys.readouterr().out


def test_a_folder_with_no_record_loses_nothing(course, tmp_path, capsys):
    (work := tmp_path / "work").mkdir()
    shutil.copy(RELEASED / "00_start_here.json", work / FIRST)
    before = (work / FIRST).read_bytes()
    for _ in range(2):
        assert main(["copy", str(work)]) == 0
        new = contents(course)
        beside = {"00_start_here (new).ipynb": new[FIRST]}
        assert contents(work) == new | {FIRST: before} | beside
    assert 'the new version is "00_start_here (new)' in capsys.readouterr().out


def test_the_exercises_are_copied_and_make_no_page(course, tmp_path):
    (course / "exercises" / "__pycache__").mkdir(parents=True)
    (course / "exercises" / "__pycache__" / "01.pyc").write_bytes(b"")
    (course / "exercises" / "01.py").write_text("TASKS = []")
    assert main(["copy", str(tmp_path / "work")]) == 0
    (copied,) = (tmp_path / "work" / "exercises").iterdir()
    assert copied.read_text() == "TASKS = []"
    assert main(["site", str(tmp_path / "site")]) == 0
    pages = {path.name for path in (tmp_path / "site").iterdir()}
    assert pages == {".oandx-site", "index.html", "00_start_here.html", "01 next.html"}


def test_outputs_are_kept_until_the_course_has_newer_ones(course, tmp_path):
    work = tmp_path / "work"
    main(["copy", str(work)])
    open_and_run(work / FIRST)
    before = contents(work)
    main(["copy", str(work)])
    assert contents(work) == before
    main(["refresh", str(course / FIRST)])
    main(["copy", str(work)])
    assert contents(work) == contents(course)


def test_each_new_version_is_offered_once_beside_the_students_own(
    course, tmp_path, capsys
):
    work = tmp_path / "work"
    new, newer = (work / f"00_start_here ({x}).ipynb" for x in ("new", "new 2"))

    def release(text):
        edit(course / FIRST, text)
        assert main(["copy", str(work)]) == 0
        books = [work / FIRST, new, newer]
        return [nbformat.read(p, 4).cells[0].source for p in books if p.exists()]

    release("one")
    edit(work / FIRST, "mine")
    assert release("one") == ["mine"]
    assert release("two") == ["mine", "two"]
    assert f'the new version is "{new.name}"' in capsys.readouterr().out
    assert release("three") == ["mine", "three"]
    edit(new, "mine too")
    assert release("four") == ["mine", "mine too", "four"]
    newer.unlink()
    assert release("four") == ["mine", "mine too"]


@pytest.mark.parametrize("command", ["copy", "site"])
def test_a_full_disk_leaves_the_folder_as_it_was(
    command, course, tmp_path, monkeypatch, capsys
):
    work = tmp_path / "work"
    main([command, str(work)])
    before = contents(work)
    edit(course / FIRST, "First change")
    edit(course / SECOND, "Second change")
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data)
        if b"Second change" in data:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert main([command, str(work)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert contents(work) == before


def test_a_home_folder_that_does_not_exist_is_named(capsys):
    with pytest.raises(SystemExit):
        main(["copy", "~nosuchuser/x"])
    assert "~nosuchuser is nobody's home folder" in capsys.readouterr().err


def test_a_name_that_the_terminal_cannot_show(course, tmp_path, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", terminal)
    assert main(["copy", str(tmp_path / "課")]) == 0
    assert contents(tmp_path / "課") == contents(course)
    assert rb"\u8ab2" in terminal.buffer.getvalue()


def test_a_wheels_notebooks_come_before_any_beside_it(course):
    (place := course.parent / "oandx" / "course").mkdir(parents=True)
    module = shutil.copy(folders.__file__, place)
    assert runpy.run_path(module)["NOTEBOOKS"] == course
    (inside := course.parent / "oandx" / "notebooks").mkdir()
    assert runpy.run_path(module)["NOTEBOOKS"] == inside


@pytest.mark.parametrize("command", ["copy", "start", "site"])
def test_a_file_in_place_of_the_folder_is_refused(command, course, tmp_path, capsys):
    file = tmp_path / "essay"
    file.write_text("mine")
    assert main([command, str(file)]) == 1
    assert "is a file, not a folder" in capsys.readouterr().err
    assert main([command, str(file / "below")]) == 1
    assert "Cannot use" in capsys.readouterr().err
    assert file.read_text() == "mine"


def test_python_m_oandx_lists_the_commands():
    said = subprocess.check_output([sys.executable, "-m", "oandx"], text=True)
    assert "{start,copy," in said


def test_the_site_links_its_pages(course, tmp_path):
    assert main(["site", str(tmp_path / "site")]) == 0
    index, first, second = (
        read(tmp_path / "site" / f"{name}.html")
        for name in ("index", "00_start_here", "01 next")
    )

    def links(page, selector):
        return {link.get_text(): link["href"] for link in page.select(selector)}

    assert links(index, "a") == {
        "Start & <go>": "00_start_here.html",
        "01 next": "01%20next.html",
    }
    assert [p.text for p in index.select("li p")] == ["Start here.", "Who wins?"]
    assert links(first, "main a") == {
        "on": "01%20next.html#A-part",
        "up": "#top",
        "out": "https://example.org/a.ipynb",
    }
    assert second.select_one("#A-part").name == "h2"
    assert links(first, "a[rel]") == {"Next: 01 next": "01%20next.html"}
    assert links(second, "a[rel]") == {"Previous: Start & <go>": "00_start_here.html"}


def test_the_index_shows_the_core_and_folds_the_rest_away(course, tmp_path):
    for name in ("06_last", "07_further", "warm_up"):
        nbformat.write(new_notebook(), course / f"{name}.ipynb")
    main(["site", str(tmp_path)])
    index = read(tmp_path / "index.html")
    assert [link.text for link in index.select("ol a")][1:] == ["01 next", "06_last"]
    folded = index.select("details:not([open])")
    assert [part.a.text for part in folded] == ["07_further", "warm_up"]
    assert not read(tmp_path / "07_further.html").select("a[rel=next]")
    assert not read(tmp_path / "warm_up.html").select("a[rel]")


def test_a_page_holds_its_code_outputs_and_pictures(course, tmp_path):
    main(["site", str(tmp_path)])
    page = read(tmp_path / "00_start_here.html")
    assert SCRIPT in (tmp_path / "00_start_here.html").read_text(encoding="utf-8")
    assert page.select_one(".output").get_text().strip() == "<b>"
    (folded,) = page.select("details pre")
    assert "text/html" in folded.get_text()
    assert page.select(".output")[-2].get_text().strip() == ""
    assert "run this cell" in page.select(".output")[-1].get_text()
    (image,) = page.select("img")
    assert b64decode(image["src"].removeprefix("data:image/svg+xml;base64,")) == DOT
    assert "[Picture: far away]" in page.get_text()


def test_the_site_replaces_its_own_pages_and_nothing_else(course, tmp_path, capsys):
    site = tmp_path / "site"
    site.mkdir()
    (site / "cv.html").write_text("mine")
    main(["site", str(site)])
    (course / SECOND).write_text((course / SECOND).read_text().replace("A part", "New"))
    assert main(["site", str(site)]) == 0
    assert read(site / "01 next.html").h2.get_text() == "New"
    assert (site / "cv.html").read_text() == "mine"

    page = site / "01 next.html"
    page.write_bytes(page.read_bytes() + b"<p>Due on Friday.</p>")
    (site / "index.html").unlink()
    before = contents(site)
    assert main(["site", str(site)]) == 1
    assert "01 next.html is there already" in capsys.readouterr().err
    assert contents(site) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "no notebooks"), ("{", "cannot be read"), ("[]", "cannot be read")],
)
def test_the_site_refuses_a_bad_source(text, cause, tmp_path, capsys):
    if text:
        (tmp_path / "a.ipynb").write_text(text)
    assert main(["site", str(tmp_path / "site"), "--notebooks", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_tournament_prints_its_ladder_or_says_why_not(tmp_path, capsys):
    entrants, out = tmp_path / "entrants", tmp_path / "results"
    entrants.mkdir()
    (entrants / "first.py").write_text("def choose(p): return p.moves()[0]")
    (entrants / "broken.py").write_text("def choose(p)")
    command = ["tournament", str(entrants), "--trust", "--out", str(out), "--game"]
    assert main([*command, "snap"]) == 1
    assert "snap" in capsys.readouterr().err
    assert main([*command, "noughts", "--seconds", "0"]) == 1
    assert "seconds" in capsys.readouterr().err
    assert main([*command, "noughts", "--seconds", "30"]) == 0
    said = capsys.readouterr().out
    assert "%  first" in said
    assert "a note on 1 of the 2 entrants" in said
    assert (out / "index.html").as_uri() in said


def test_lite_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(commands, "find_spec", lambda name: None)
    assert main(["lite", str(tmp_path / "site")]) == 1
    assert ".[lite]" in capsys.readouterr().err
