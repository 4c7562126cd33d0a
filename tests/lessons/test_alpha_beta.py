"""What lesson 7 says, and what its exercises say to likely mistakes."""

from math import inf

import pytest
from edited_solutions import TASKS, edited
from saved_lessons import answer_to, defined_in, intervals, output_of

from oandx import ConnectFour, OandX, Tree, alphabeta, check, lookahead
from oandx.course.checker.cases import random_positions
from oandx.course.stepper.watch import story_of
from oandx.search.alphabeta_minmax import alphabeta_minmax

LESSON = "07_alpha_beta"


def test_the_main_path_shows_the_published_counts_and_predicts_them():
    assert "549,946\nalpha-beta | 18,297" in output_of(LESSON, '"negamax": count_calls')
    assert answer_to("share_of_calls") == "a thirtieth"


def test_the_board_has_three_cut_offs_each_at_a_draw():
    assert ".../.OX/XXO" in output_of(LESSON, "watch(alphabeta")
    nodes = story_of(alphabeta, [OandX.parse(".../.OX/XXO")]).nodes
    cuts = [(n.bound, n.value, n.whose) for n in nodes if n.skipped]
    assert cuts == [("≥", 0, "X")] * 3


def test_pruning_gains_a_move_of_depth_and_that_wins():
    rows = output_of(LESSON, "plain = [").replace(",", "").splitlines()[1:]
    calls = {depth: both for depth, *both in (map(int, r.split("|")) for r in rows)}
    assert calls[4][1] < calls[3][0]
    assert intervals(LESSON, '"depth 3", "depth 4"')["depth 4"][1] > 50


def test_our_engine_passes_its_exercise_and_plays_as_the_plain_search_does():
    engine = defined_in(LESSON, "engine", inf=inf)
    assert check("pruning_engine", engine).passed
    for state in random_positions(ConnectFour(), 3)[::5]:
        values = {
            move: -lookahead(state.play(move), 2, ConnectFour.heuristic)
            for move in state.moves()
        }
        assert not values or values[engine(state, 3)] == max(values.values())


def test_the_worked_trace_is_what_the_search_does():
    story = story_of(
        alphabeta_minmax, [Tree.parse("[[3,12,8], [2,4,6], [14,5,2]]"), True]
    )
    c = story.root.children[1]
    assert story.steps[c.entered].scope.window == (3, inf)
    assert answer_to("second_window") == "α = 3, β = ∞"
    assert [bool(node.skipped) for node in story.root.children] == [False, True, False]


def test_the_window_asked_for_is_the_one_that_the_search_has():
    (tree,) = TASKS["window_at_g"].about()[0].positions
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
        ("pruning_engine", "position.heur", "-position.heur", "looks worst"),
        ("table_engine", "position.heur", "-position.heur", "looks worst"),
    ],
)
def test_a_mistake_is_caught(name, old, new, words):
    feedback = check(name, edited(name, old, new))
    assert not feedback.passed
    assert words in str(feedback)


def test_an_engine_passes_whatever_its_heuristic():
    engine = edited("pruning_engine", "position.heuristic()", "0.5")
    assert check("pruning_engine", engine).passed
