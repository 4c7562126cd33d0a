"""A student's progress, and a class's, from the checks saved in notebooks."""

import csv
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from oandx import check, progress
from oandx.cli import main
from oandx.course.classroom.progress import cell_id
from oandx.course.folders import NOTEBOOKS

RELEASED = Path(__file__).parents[2] / "released" / "worked_lesson.json"


def right(position):
    values = (-right(position.play(move)) for move in position.moves())
    return max(values, default=position.outcome())


def no_minus(position):
    values = (no_minus(position.play(move)) for move in position.moves())
    return max(values, default=position.outcome())


@pytest.fixture(scope="module")
def said():
    answers = {
        "right": right,
        "no_minus": no_minus,
        "text": lambda _: "X",
        "blank": ...,
    }
    return {name: repr(check("negamax", answer)) for name, answer in answers.items()}


def checked(text, source='check("negamax", mine)', **more):
    output = new_output("execute_result", {"text/plain": text})
    return new_code_cell(source, outputs=[output], **more)


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [new_markdown_cell(x) if isinstance(x, str) else x for x in cells]
    nbformat.write(new_notebook(cells=cells), path)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_nothing_is_tried_in_the_course_as_it_is_handed_out(tmp_path):
    assert repr(progress(NOTEBOOKS)) == repr(progress(tmp_path))
    assert "No exercise tried yet" in repr(progress(tmp_path))


def test_it_lists_what_is_passed_and_links_to_what_is_next(said, tmp_path, monkeypatch):
    optional = new_code_cell('check("extra", ...)')
    passed = checked(said["right"])
    save(tmp_path / "1 a.ipynb", "# <One>", passed, "## Going further", optional)
    save(tmp_path / "1 a (new).ipynb", "# <One>", checked(said["blank"]))
    save(tmp_path / "2.ipynb", "# Two\n## Use `max`", new_code_cell("check('b', ...)"))
    (tmp_path / "3.ipynb").write_text("{")
    monkeypatch.chdir(tmp_path)
    shown = progress()
    assert repr(shown).split("\n\n")[:4] == [
        "1 exercise passed, and 0 more tried.",
        "Next, in Two: b (not tried)",
        "<One>: negamax (passed)",
        "3.ipynb could not be read: it is damaged, or is not a notebook.",
    ]
    page = BeautifulSoup(shown._repr_html_(), "html.parser")
    assert "<One>" in page.text
    assert [link["href"] for link in page.select("a")] == [
        "2.ipynb#Use-max",
        "1%20a.ipynb#<One>",
    ]


def test_a_bug_hunt_is_tried_only_once_its_function_is_edited(said, tmp_path):
    faulty, call = "def mine(position): return 0", 'check("negamax", mine)'
    hunt = new_code_cell(faulty, id=cell_id(faulty))
    result = checked(said["no_minus"], call, id=cell_id(call))
    save(tmp_path / "a.ipynb", hunt, result)
    assert "No exercise tried" in repr(progress(tmp_path))
    hunt.source += " + 1"
    save(tmp_path / "a.ipynb", hunt, result)
    assert "negamax (tried)" in repr(progress(tmp_path))


def test_a_file_of_their_own_is_tried_with_no_cell_edited(said, tmp_path):
    call = 'check("negamax", "noughts.py")'
    save(tmp_path / "a.ipynb", checked(said["no_minus"], call, id=cell_id(call)))
    assert "negamax (tried)" in repr(progress(tmp_path))


def test_a_class_is_tabled_with_its_commonest_named_mistake(said, tmp_path, capsys):
    source, out = tmp_path / "class", tmp_path / "out"
    answers = {"=1+1": "right", "<b>": "no_minus", "c": "no_minus", "d": "blank"}
    answers |= dict.fromkeys("efg", "text")
    for number, (name, answer) in enumerate(answers.items()):
        folder = source / f"{name}_{number}_assignsubmission_file_"
        danger = new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w')")
        save(folder / "mine.ipynb", "# Negamax", danger, checked(said[answer]))
    for number, text in enumerate(["", "[]", '{"cells": [3]}', "[" * 10**5]):
        (folder / f"damaged{number}.ipynb").write_text(text)
    assert main(["progress", str(source), "--out", str(out)]) == 0
    assert "self-reported" in capsys.readouterr().out
    assert not (tmp_path / "ran").exists()

    assert rows(out / "progress.csv")[1:5] == [
        ["<b>", "1", "0", "tried"],
        ["'=1+1", "0", "1", "passed"],
        ["c", "2", "0", "tried"],
        ["d", "3", "0", "not tried"],
    ]
    *counts, mistake = rows(out / "exercises.csv")[1]
    assert counts == ["negamax", "Negamax", "1", "5", "1"]
    assert mistake.startswith("2 students: ") and "minus" in mistake
    page = BeautifulSoup((out / "progress.html").read_bytes(), "html.parser")
    assert "<b> 1" in page.text and "self-reported" in page.text
    assert len(page.select("td.TRIED")) == 5
    assert page.text.count("it is damaged") == 4


def test_a_classs_exercises_follow_the_numbers_of_its_edition(tmp_path):
    lessons = {
        "negamax": "# 10. Last",
        "evaluate": "# Extra",
        "lookahead": "# 2. First",
    }
    for name, title in lessons.items():
        cell = checked(repr(check(name, ...)), f'check("{name}", ...)')
        save(tmp_path / "class" / "a" / f"{name}.ipynb", title, cell)
    assert main(["progress", str(tmp_path / "class"), "--out", str(tmp_path)]) == 0
    order = [row[0] for row in rows(tmp_path / "exercises.csv")[1:]]
    assert order == ["lookahead", "negamax", "evaluate"]


def test_a_lesson_saved_by_the_last_release_is_read(tmp_path):
    shutil.copy(RELEASED, tmp_path / "ada.ipynb")
    assert main(["progress", str(tmp_path), "--out", str(tmp_path / "out")]) == 0
    assert dict(zip(*rows(tmp_path / "out" / "progress.csv"), strict=True)) == {
        "Student": "ada",
        "ID": "",
        "Passed (self-reported)": "1",
        "negamax": "tried",
        "choose_move": "passed",
        "value_for_x": "not tried",  # a bug hunt, run as it was handed out
        "wide_board": "not tried",
    }
    assert "minus" in (tmp_path / "out" / "exercises.csv").read_text("utf-8")


def test_work_that_has_no_notebook_is_listed_and_a_stray_file_is_no_student(tmp_path):
    shutil.copy(RELEASED, tmp_path / "Ada_1_assignsubmission_file_a.ipynb")
    others = "Bo_2_assignsubmission_file_b.html", "README.txt"
    for name in others:
        (tmp_path / name).write_text("text")
    assert main(["progress", str(tmp_path), "--out", str(out := tmp_path / "out")]) == 0
    assert [row[0] for row in rows(out / "progress.csv")] == ["Student", "Ada", "Bo"]
    page = (out / "progress.html").read_text("utf-8")
    assert all(name in page for name in others)


def test_a_source_with_no_exercises_is_refused(tmp_path, capsys):
    (tmp_path / "ada.ipynb").write_text("{")
    for source in tmp_path, tmp_path / "missing":
        assert main(["progress", str(source), "--out", str(tmp_path / "out")]) == 1
    assert "ada.ipynb: it is damaged" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
