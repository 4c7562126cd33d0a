"""What lesson 7 says, and what its exercises say to likely slips."""

import re

import pytest
from edited_solutions import edited
from saved_lessons import output_of

from oandx import OandX, Tree, alphabeta, check
from oandx.course.stepper.watch import story_of

LESSON = "07_alpha_beta"


def test_the_measured_depths_are_those_in_the_prose():
    depths = re.findall(r"\| (\d)\b", output_of(LESSON, "def deepest"))
    assert "".join(depths) == "234" + "456" + "467"


def test_the_board_has_three_cut_offs_each_at_a_draw():
    assert ".../.OX/XXO" in output_of(LESSON, "watch(alphabeta")
    nodes = story_of(alphabeta, [OandX.parse(".../.OX/XXO")]).nodes
    cuts = [(n.bound, n.value, n.whose) for n in nodes if n.skipped]
    assert cuts == [("≥", 0, "X")] * 3


def test_pruning_takes_the_engine_from_one_move_to_two_on_the_cube():
    for source, depth in [("league(my_engine, OandX", 1), ("league(our_engine", 2)]:
        rows = output_of(LESSON, source).splitlines()[1:4]
        assert {round(float(row.split("|")[6])) for row in rows} == {depth}


def test_the_window_asked_for_is_the_one_that_the_search_has():
    tree = eval(output_of(LESSON, 'Tree.parse("A[B[D['), {"Tree": Tree})
    story = story_of(alphabeta, [tree])
    g = story.root.children[1].children[1]
    alpha, beta = story.steps[g.entered].scope.window
    assert check("window_at_g", {"alpha": alpha, "beta": beta}).passed


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("alphabeta_gaps", "alpha >= beta", "alpha > beta", "only equal"),
        ("alphabeta_gaps", "min(beta, best)", "beta", "too many moves"),
        ("alphabeta_gaps", "alpha >= beta", "alpha <= beta", "wrong on this tree"),
        ("pruning_engine", "-inf, -best", "-inf, inf", "best value so far"),
        ("pruning_engine", "value > best", "value >= best", "bound"),
        ("pruning_engine", "depth - 1, -beta", "depth, -beta", "too deep"),
    ],
)
def test_a_slip_is_caught(name, old, new, words):
    feedback = check(name, edited(name, old, new))
    assert not feedback.passed
    assert words in str(feedback)


def test_an_engine_passes_whatever_its_heuristic():
    engine = edited("pruning_engine", "position.heuristic()", "0.5")
    assert check("pruning_engine", engine).passed
