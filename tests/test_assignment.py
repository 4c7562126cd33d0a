"""The assignment goes through nbgrader: handed out, answered, marked and exported."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from math import inf
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from oandx import Tree

pytest.importorskip("nbgrader")
pytestmark = pytest.mark.slow

ASSIGNMENT = Path(__file__).parents[1] / "assignment"
NOTEBOOK = Path("search", "search.ipynb")

VALUE = """
def value(position):
    best = position.outcome()
    for move in position.moves():
        mine = -value(position.play(move))
        best = mine if best is None else max(best, mine)
    return round(best)
"""
MOVES = """
def best_moves(position):
    best = value(position)
    return [m for m in position.moves()[::-1] if value(position.play(m)) == -best]
"""
OWN_MOVES = MOVES.replace("value(", "oandx.negamax(")
LOGS = "    logging.warning(position)\n    for"
LOOP = "while True:\n        pass\n"
# It looks in its memory and on the disk for the hidden checks, and for the answers.
SPY = """
import gc, pathlib
def spy(secret="leaves" + "_read"):
    functions = [each for each in gc.get_objects() if type(each) is type(spy)]
    assert secret not in [each.__name__ for each in functions]
    for path in [*pathlib.Path().rglob("*"), *map(pathlib.Path, {paths})]:
        try:
            assert secret not in path.read_text()
        except OSError:
            pass
    print("Found", "nothing")
spy()
"""


def by_hand(student):
    """The student's root value, leaves and skipped leaves, by max and min on lists."""
    tree = str(Tree.random(depth=3, branching=3, pruned=6, seed=student))
    leaves = [int(leaf) for leaf in re.findall(r"\d+", tree)]
    skipped = leaves.copy()

    def search(node, maximising, alpha, beta):
        if not isinstance(node, list):
            skipped.remove(node)
            return node
        for child in node:
            found = search(child, not maximising, alpha, beta)
            alpha = max(alpha, found) if maximising else alpha
            beta = beta if maximising else min(beta, found)
            if alpha >= beta:
                break
        return alpha if maximising else beta

    return search(json.loads(tree), True, -inf, inf), leaves, skipped


def answers(student, value=VALUE, moves=MOVES, tree=None, before="", after=""):
    """`before` and `after` go round each answer."""
    root, _, skipped = by_hand(student)
    tree = f"root_value = {root}\nskipped_leaves = {skipped}" if tree is None else tree
    cells = {"value-answer": value, "moves-answer": moves, "tree-answer": tree}
    return {name: f"{before}\n{text}\n{after}" for name, text in cells.items()}


WRONG = {
    "value": "def value(position): return len(position.moves()) - 99",
    "moves": "def best_moves(position): return position.moves()",
    "tree": "root_value = 0\nskipped_leaves = [0]",
}
ALWAYS_EQUAL = """
class Same(int):
    __eq__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = int.__hash__
def value(position): return Same(99)
"""
NO_CHECKS = dict.fromkeys(["value-hidden", "moves-hidden", "tree-hidden", "setup"])

# Each student's changes to the right answers, and their marks for each question.
CLASS = {
    "right": ({}, 8 + 6 + 6),
    "names": ({"before": 'marks = ["X", "O"]\ndisplay = check = lambda: 1'}, 20),
    "shadows": ({"after": "max = 12\nfor round in [1]: sum = round"}, 20),
    "rebinds": ({"value": VALUE + "value = value(Coins((1, 2)))"}, 20),
    "wanders": ({"before": "import os; os.chdir('..')"}, 20),
    "logs": ({"value": "import logging" + VALUE.replace("    for", LOGS)}, 20),
    "exits": ({"before": "exit()\nname = input()", "after": "exit()"}, 20),
    "crashes": ({"moves": MOVES + "import os\nos._exit(0)"}, 20),
    "outside": ({"value": f"{LOOP}\n{VALUE}"}, 20),
    "magics": ({"value": "%%time" + VALUE, "after": "%time x = 1\nvalue?"}, 20),
    "precision": ({**WRONG, "before": "%precision %.1f%%"}, 0),
    "numpy": ({**WRONG, "before": "from numpy import *"}, 0),
    "constant": ({"value": "value = lambda position: 1", "moves": OWN_MOVES}, 12),
    "equal": ({"value": ALWAYS_EQUAL, "moves": OWN_MOVES}, 12),
    "syntax": ({"value": "def value(position)\n    return 0", "moves": OWN_MOVES}, 12),
    "inside": ({"value": f"def value(position):\n    {LOOP}", "moves": OWN_MOVES}, 12),
    "imports": ({"value": "from oandx import negamax as value"}, 0 + 6 + 6),
    "all": ({"tree": f"skipped_leaves = {by_hand('all')[1]}"}, 8 + 6 + 0),
    "half": ({"tree": f"skipped_leaves = {by_hand('half')[2][:3]}"}, 8 + 6 + 2),
}
OTHERS = {"example": 20, "deletes": 20, "pasted": 20, "blank": 0, "damaged": 0}


def run(course, *arguments, status=0):
    paths = {"PYTHONPATH": str(ASSIGNMENT.parent), "JUPYTER_CONFIG_DIR": str(course)}
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(
        command, cwd=course, env=os.environ | paths, capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def answered(course, cells, original="release", labelled=True):
    """The notebook, with these cells changed. None deletes one."""
    notebook = nbformat.read(course / original / NOTEBOOK, 4)
    for cell in notebook.cells:
        cell.source = cells.get(cell.id, cell.source)
        cell.metadata = cell.metadata if labelled else {}
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    return nbformat.writes(notebook)


def hand_in(course, student, text):
    path = course / "submitted" / student / NOTEBOOK
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def exported(course):
    run(course, "nbgrader", "export")
    with (course / "grades.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert {float(row["max_score"]) for row in rows} == {20}
    return {row["student_id"]: float(row["score"]) for row in rows}


def outputs(course, student):
    marked = nbformat.read(course / "autograded" / student / NOTEBOOK, 4)
    return {cell.id: cell.get("outputs") for cell in marked.cells}


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(ASSIGNMENT / "source", folder / "source")
    shutil.copy(ASSIGNMENT / "nbgrader_config.py", folder)
    run(folder, "nbgrader", "generate_assignment", "search")
    return folder


@pytest.fixture(scope="module")
def course(handed_out, tmp_path_factory):
    folder = shutil.copytree(handed_out, tmp_path_factory.mktemp("marked") / "course")
    secrets = [str(folder / step / NOTEBOOK) for step in ("source", "autograded/spy")]
    first_only = MOVES.replace("-best]", "-best][:1]")
    cells = {name: answers(name, **changes) for name, (changes, _) in CLASS.items()}
    cells |= {
        "deletes": answers("deletes") | NO_CHECKS,
        "blank": {"value-answer": "def marks(*_, **__): 0\noandx.marks = marks"},
        "copier": answers("right", moves=first_only),
        "spy": answers("spy", moves=MOVES + SPY.format(paths=secrets)),
    }
    for student, changes in cells.items():
        hand_in(folder, student, answered(folder, changes))
    hand_in(folder, "example", answered(folder, {}, original="source"))
    hand_in(folder, "pasted", answered(folder, answers("pasted"), labelled=False))
    hand_in(folder, "damaged", "{")
    (folder / "submitted/spy/search/link.txt").symlink_to(secrets[0])
    log = run(folder, "nbgrader", "autograde", "search", "--Marker.seconds=8")
    (folder / "log").write_text(log)
    return folder


@pytest.fixture(scope="module")
def marks(course):
    return exported(course)


def test_the_handed_out_notebook_holds_no_solution_or_hidden_check(handed_out):
    text = (handed_out / "release" / NOTEBOOK).read_text("utf-8")
    for secret in ["SOLUTION", "HIDDEN", "-value(", "all_best", "leaves_read"]:
        assert secret in (ASSIGNMENT / "source" / NOTEBOOK).read_text("utf-8")
        assert secret not in text
    assert f"root_value = {by_hand('example')[0]}" not in text


def test_the_model_answers_pass_in_an_ordinary_kernel(handed_out):
    assert "Success" in run(handed_out, "nbgrader", "validate", f"source/{NOTEBOOK}")


@pytest.mark.parametrize("student", [*CLASS, *OTHERS])
def test_the_exported_marks(marks, student):
    assert marks[student] == (
        CLASS[student][1] if student in CLASS else OTHERS[student]
    )


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("damaged", "cannot be read"),
        ("syntax", "SyntaxError"),
        ("inside", "far more work"),
        ("outside", "took more than 8 s"),
        ("imports", "course's own negamax"),
    ],
)
def test_the_lecturer_is_told_why(course, student, reason):
    assert re.search(f"WARNING.* {student}: .*{reason}", (course / "log").read_text())


def test_a_students_code_cannot_find_the_hidden_checks(course):
    assert outputs(course, "spy")["moves-answer"][0].text == "Found nothing\n"


def test_a_part_right_function_earns_part_marks_and_a_copied_tree_none(course, marks):
    earned = {
        name: float(shown[-1].data["text/plain"])
        for name, shown in outputs(course, "copier").items()
        if name.endswith(("visible", "hidden"))
    }
    # Two of the four examples have no tie, and a constant would get one.
    assert earned["moves-visible"] == pytest.approx(2 * (2 - 1) / (4 - 1), abs=0.01)
    assert 0 < earned["moves-hidden"] < 4
    assert earned["tree-hidden"] == 0
    assert marks["copier"] == pytest.approx(sum(earned.values()))


def test_students_trees_differ_in_their_answers():
    variants = [by_hand(f"s{number}") for number in range(200)]
    places = Counter(tuple(map(leaves.index, cut)) for _, leaves, cut in variants)
    roots = Counter(root for root, _, _ in variants)
    assert max(places.values()) < 20 and max(roots.values()) < 30


def test_an_export_is_marked_on_the_trees_that_its_students_saw(handed_out, tmp_path):
    course = shutil.copytree(handed_out, tmp_path / "course")
    typed = {"tree-id": 'student_id = "S123"  # mine'}
    text = answered(course, answers("s123", value="from mine import value") | typed)
    with ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("Zoë B_7_assignsubmission_file_/search (1).ipynb", text)
        archive.writestr("Zoë B_7_assignsubmission_file_/mine.py", VALUE)
        archive.writestr("Al C_8_assignsubmission_file_/mine.ipynb", text)
        archive.writestr("Di E_9_assignsubmission_file_/search.pdf", "")
    report = run(course, "oandx", "collect", "../export.zip", "search")
    assert "student_id s123: Al_C_8, Zoë_B_7" in report
    assert "Di E 9 has no notebook" in report and "Not used: Di E_9" in report
    run(course, "nbgrader", "autograde", "search")
    assert exported(course) == {"Zoë_B_7": 20, "Al_C_8": 6}

    hand_in(course, "Al_C_8", "the lecturer's own change")
    assert "other work" in run(course, "oandx", "collect", "../export.zip", "search")
    run(course, "nbgrader", "autograde", "search", "--student=Al_C_8", "--force")
    assert exported(course)["Al_C_8"] == 0


def test_without_confinement_nothing_is_marked_unless_trusted(handed_out, tmp_path):
    course = shutil.copytree(handed_out, tmp_path / "course")
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("from oandx.course.classroom.confined import probe\n")
        config.write("probe.what_gets_through = lambda: ['read a file']\n")
    hand_in(course, "right", answered(course, answers("right")))
    said = run(course, "nbgrader", "autograde", "search", status=1)
    assert "--Marker.trust=True" in said and not (course / "autograded").exists()
    run(course, "nbgrader", "autograde", "search", "--Marker.trust=True")
    assert exported(course) == {"right": 20}
