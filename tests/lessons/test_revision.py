"""The revision questions, against answers worked out on paper."""

import ast
import re

import pytest
from saved_lessons import ROOT, cells, code_cells

from oandx import check

ON_PAPER = {
    "exam_values": {"A": 7, "B": 6, "C": 3, "D": 7},
    "exam_negamax": {"A": 7, "B": -6, "E": 9},
    "exam_calls": {"in all": 18, "at once": 4},
    "exam_unknown_leaf": {"smallest leaf": 7, "largest root": 8},
    "exam_board": [3, 6],
    "exam_depth": {"now": 6, "faster": 8},
    "exam_probes": 110,
    "exam_skipped": [9, 17, 14, 1],
    "exam_window": {"alpha": 5, "beta": 8},
    "exam_cut": 5,
    "exam_best_case": 29,
    "exam_uct": "c",
    "exam_chance": {"left": 7, "right": 8},
    "exam_gamble": 14,
}


@pytest.mark.parametrize("name", ON_PAPER)
def test_the_answer_on_paper_passes(name):
    assert check(name, ON_PAPER[name]).passed


def test_the_trees_that_are_checked_are_those_shown():
    source = (ROOT / "notebooks/exercises/revision.py").read_text("utf-8")
    values = [n.value for n in ast.parse(source).body if isinstance(n, ast.Assign)]
    trees = [value.value for value in values if isinstance(value, ast.Constant)]
    shown = {cell.source for cell in code_cells("revision")}
    assert trees
    assert {f'Tree.parse("{tree}")' for tree in trees} <= shown


def test_part_one_sends_no_one_past_lesson_6():
    text = "\n".join(cell.source for cell in cells("revision"))
    part_one = text.split("## Part one")[1].split("## Part two")[0]
    assert max(map(int, re.findall(r"\((\d\d)_\w+\.ipynb", part_one))) == 6
