"""The revision questions, against answers worked out on paper."""

import re

import pytest
from edited_solutions import edited
from saved_lessons import answer_to, cells

from oandx import check

ON_PAPER = {
    "paper_tree": {"A": 5, "B": 5, "C": 4, "D": 2},
    "paper_board": [4, 5],
    "paper_evaluation": {"E": -1, "value": 2, "move": 6},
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


def test_the_short_questions_have_the_answers_on_paper():
    names = ["paper_negamax", "paper_call_stack", "paper_growth"]
    assert list(map(answer_to, names)) == ["−2", "5", "9"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("not maximising", "maximising", "not taking turns"),
        ("else min(values)", "else max(values)", "both players"),
        ("(values)", "([0, *values])", "starts at 0"),
        ("in state]", "in state[:1]]", "only the first child"),
    ],
)
def test_a_mistake_in_minimax_is_named(old, new, words):
    assert words in str(check("paper_minimax", edited("paper_minimax", old, new)))


def test_the_exam_adds_up_and_sends_no_one_past_lesson_6():
    text = "\n".join(cell.source for cell in cells("revision"))
    exam = text.split("## Going further")[0]
    marks = sum(map(int, re.findall(r"\[(\d+) marks\]", exam)))
    assert f"there are {marks} marks" in exam
    assert max(map(int, re.findall(r"\((\d\d)_\w+\.ipynb", exam))) == 6
