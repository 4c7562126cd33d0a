"""Where `check` finds an exercise: beside the notebook first, then in the package."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from edited_solutions import run_cell

from oandx import check, hint, predict, solution

OURS = """
from oandx.course.checker.tasks import ShortAnswer

TASKS = [ShortAnswer(name="{}", right=lambda: {}, hints=["Ours."])]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exercises").mkdir()
    return tmp_path / "exercises"


def test_a_notebook_on_its_own_finds_the_installed_exercises(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert check("lines_of_three", 8).passed


def test_an_edition_comes_first_for_the_names_that_it_has(folder):
    (folder / "01_game_trees.py").write_text(OURS.format("count_leaves", 99))
    assert check("count_leaves", 99).passed and not check("count_leaves", 5).passed
    assert "Ours." in str(hint("count_leaves"))
    assert "def whose_turn" in str(solution("whose_turn"))


def test_a_new_exercise_is_found_and_an_edit_is_seen_at_once(folder):
    for right in (1, 2):
        (folder / "extra.py").write_text(OURS.format("corners", right))
        assert check("corners", right).passed
    with pytest.raises(ValueError, match='Did you mean "corners"'):
        check("corner", 1)


def test_an_edition_comes_first_even_if_it_computes_the_name(folder):
    text = OURS.format("count_leaves", 99).replace('_leaves"', '_" + "leaves"')
    (folder / "extra.py").write_text(text)
    assert check("count_leaves", 99).passed


def test_another_courses_folder_is_never_run(folder):
    (folder / "week_1.py").write_text('name="count_leaves"\nopen("ran", "w")\n')
    (folder / "latin.py").write_bytes(b"# caf\xe9\n")
    (folder / "a_folder.py").mkdir()
    assert check("count_leaves", 5).passed
    with pytest.raises(ValueError, match="no exercise called"):
        check("zzz", 1)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("TASKS = [", "TASKS = [[", "SyntaxError"),
        ("right=", "wrong=", "TypeError"),
        ("TASKS", "tasks", "called TASKS"),
        ('"count_leaves"', '"count_leaves "', "lower case"),
    ],
)
def test_a_broken_file_is_named(folder, old, new, words):
    text = OURS.format("count_leaves", 99).replace(old, new)
    (folder / "mine.py").write_text(text + "# count_leaves\n")
    with pytest.raises(ImportError, match=f"mine.py.*{words}"):
        check("count_leaves", 5)


def test_the_example_in_the_docs_works(folder):
    page = (Path(__file__).parents[3] / "docs" / "exercises.md").read_text("utf-8")
    (folder / "extra.py").write_text(re.search("(?s)```python(.*?)```", page)[1])
    assert "the cube" in str(check("corners", 8))
    assert "counting moves" in str(check("empty_cells", lambda b: len(b.moves())))
    code = "def empty_cells(board):\n    return board.cells.count('.')"
    assert check("empty_cells", run_cell(code)["empty_cells"]).passed


def test_a_check_loads_one_file_and_nothing_that_draws():
    code = "import oandx, sys; oandx.check('who_wins', 'X'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [m for m in loaded if "exercises" in m] == ["oandx_exercises_02_who_wins"]
    assert not {"networkx", "oandx.course.stepper.watch"} & set(loaded)
    assert not [module for module in loaded if "course.drawing" in module]


def test_a_question_comes_from_the_edition_and_its_text_has_no_answer(folder):
    (folder / "extra_questions.py").write_text(
        "from oandx import predict\n\n"
        "def ask_corners():\n    return predict('How many corners?', 4)\n"
    )
    assert repr(predict("corners")) == "<Prediction: How many corners?>"
    with pytest.raises(ValueError, match="question called 'corner'"):
        predict("corner")
    with pytest.raises(TypeError, match="needs its answer"):
        predict("Which?", choices=["this", "that"])
