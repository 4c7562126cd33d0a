"""What lesson 9 says in words, against what its cells do."""

import re
from math import log, sqrt

import pytest
from saved_lessons import answer_to, cells, intervals, output_of

from oandx import OandX, check, negamax

LESSON = "09_monte_carlo"


def test_counting_stones_is_wrong_and_rollouts_are_right():
    assert answer_to("walled_board") == "White"
    pattern = r"stones: -0\.[1-9].*\n.*rollouts: +\+0\.[1-9]"
    assert re.search(pattern, output_of(LESSON, "walled = "))


@pytest.mark.parametrize(
    ("question", "answer"),
    [("one_rollout", "1"), ("child_average", "0.5"), ("many_rounds", "nearly all")],
)
def test_a_question_has_the_answer_that_its_words_explain(question, answer):
    assert answer_to(question) == answer


def test_only_one_move_avoids_a_loss_where_the_tree_grows():
    board = OandX.parse("XOX/.X./O..")
    assert sorted(-negamax(board.play(m)) for m in board.moves()) == [-1, -1, -1, 0]


def test_one_reply_in_five_punishes_the_corner_that_rollouts_prefer():
    assert answer_to("corner_or_edge") == "a corner"
    after = OandX.parse("X.O/.O./..X")
    values = sorted(-negamax(after.play(move)) for move in after.moves())
    assert (len(values), values.count(1)) == (5, 1)


def test_the_fourth_round_selects_the_only_move_that_does_not_lose():
    board = OandX.parse("..X/XOO/.OX")
    safe = [str(move) for move in board.moves() if negamax(board.play(move)) < 1]
    assert safe == [answer_to("fourth_round")]


def test_uct_neglects_the_corners():
    visits = re.findall(r"(\d): (\d+)", output_of(LESSON, "visits = {"))
    ranked = sorted(visits, key=lambda pair: int(pair[1]))
    assert {cell for cell, _ in ranked[:2]} == {"2", "6"}


def test_the_tree_search_beats_the_stone_counter():
    assert intervals(LESSON, "def tree_search")["tree_search"][1] > 50


def test_no_answer_stands_unfolded():
    shown = [c for c in cells(LESSON) if not c.metadata.get("jupyter")]
    for answer in ["sign = -sign", "sqrt(log(", "-grow("]:
        assert not any(answer in cell.source for cell in shown)


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (lambda n, total, up: total / n + 1.4 * sqrt(log(up) / n), "wrong player"),
        (lambda n, total, up: -total + 1.4 * sqrt(log(up) / n), "total in place"),
        (lambda n, total, up: -total / n + 1.4 * sqrt(log(up / n)), "inside the `log`"),
    ],
)
def test_a_wrong_score_is_named(score, words):
    assert words in str(check("promise_gaps", score))


def test_a_choice_with_no_bonus_is_named():
    def greedy(children):
        return min(children, key=lambda move: children[move][1] / children[move][0])

    assert "average alone" in str(check("select", greedy))


def test_a_rollout_scored_for_the_last_player_fails():
    def unsigned(position, rng):
        while position.outcome() is None:
            position = position.play(rng.choice(position.moves()))
        return position.outcome()

    assert not check("playout", unsigned).passed


def test_the_cases_of_a_round_cannot_change_places():
    assert check("grow_lines", "G D C H B A F E").passed
    for order in ["G D C H F A B E", "H B G D C A F E", "G C D H B A F E"]:
        assert not check("grow_lines", order).passed
