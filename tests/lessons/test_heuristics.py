"""What lesson 5 says about its own results."""

import re

import pytest
from edited_solutions import edited
from saved_lessons import answer_to, output_of

from oandx import OandX, check, choose_move, lookahead, negamax

LESSON = "05_heuristics"


def test_the_first_search_moves_the_guess_towards_the_truth():
    small = OandX.parse(re.search('"(.*)"', output_of(LESSON, "small = "))[1])
    guess, searched = (lookahead(small, d, OandX.line_dominance) for d in [0, 2])
    assert guess < 0 < 0.5 < searched < negamax(small) == 1


@pytest.mark.parametrize(
    ("used", "guess"), [(0, OandX.line_dominance), (1, lambda board: 0)]
)
def test_an_engine_that_looks_too_far_or_does_not_guess_fails(used, guess):
    def engine(board, depth):
        return choose_move(board, lambda after: lookahead(after, depth - used, guess))

    assert not check("engine_with_depth", engine).passed


def test_an_engine_with_no_depth_is_told_that_it_lacks_a_parameter():
    feedback = check("engine_with_depth", lambda board: choose_move(board))
    assert "too few parameters" in str(feedback)


def test_depth_two_blocks_and_only_depth_three_finds_the_two_threats():
    assert answer_to("depth_to_block") == "2"
    chance = OandX.parse(re.search('"(.*)"', output_of(LESSON, "chance = "))[1])
    assert lookahead(chance, 2, OandX.line_dominance) < 1
    assert lookahead(chance.play(13), 2, OandX.line_dominance) == -1


def test_only_the_centre_saves_x_in_the_first_search():
    small = OandX.parse("OOX/X../.XO")
    assert answer_to("guess_after_two_moves") == "cell 4"
    assert [small.play(move).play(4).winner() for move in (5, 6)] == ["O", "O"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(0, 3)", "(0, 2)", "whole steps to 3"),
        ("(0, 3)", "fixed(1)", "one slider"),
        ("fixed(OandX.line_dominance)", "fixed(0)", "should be a function"),
        ("-my_lookahead(", "my_lookahead(", "missing minus sign"),
    ],
)
def test_a_slider_is_told_what_it_lacks(old, new, words):
    assert words in str(check("depth_slider", edited("depth_slider", old, new)))
