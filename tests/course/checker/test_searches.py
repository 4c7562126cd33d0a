"""The checker against searches written as students write them, right and wrong."""

import random
import re
from functools import cache
from inspect import getsource
from math import inf

import pytest
from edited_solutions import edited, run_cell

from oandx import OandX, check, choose_move, game_tree, negamax, solve
from oandx.course.checker.reference_answers import exact_value

OUTCOME = "return outcome"
OTHER_MISTAKES = [
    ("negamax", "returned None", "return best", "print(best)"),
    ("negamax", "value alone", OUTCOME, "return outcome, None"),
    ("negamax", "should return a number", OUTCOME, "return position.winner()"),
    (
        "negamax",
        "work for any game",
        OUTCOME,
        "return -1 if position.winning_line else 0",
    ),
    ("negamax", "without end", "position.play(move)", "position"),
    (
        "negamax",
        "Play must stop",
        "outcome is not None",
        "False",
        "position.moves()",
        "[0]",
    ),
    ("negamax", "brackets after its name", "moves()", "moves"),
    (
        "choose_move",
        "a board, not a move",
        "return choice",
        "return position.play(choice)",
    ),
    ("choose_move", "not one move", "return choice", "return divmod(choice, 3)"),
    ("choose_move", "not a legal move", "return choice", "return str(choice)"),
    (
        "alphabeta",
        "prunes too little",
        "best > alpha",
        "True",
        "alpha = best",
        "alpha = value",
    ),
    ("pruned_move", "poor move", "value > best", "value >= best"),
    (
        "pruned_move",
        "pruning has been lost",
        "import alphabeta",
        "import negamax",
        "alphabeta(position.play(move), -inf, -best)",
        "negamax(position.play(move))",
    ),
    ("rub_out", "changed the list", "[list(cells) for cells in board]", "board[:]"),
    ("brisk", "game is over", "is not None", "is not None and depth"),
    ("cube_heuristic", "out of range", " / (mine + theirs + 1)", ""),
]


@pytest.mark.parametrize(
    "mistake", OTHER_MISTAKES, ids=lambda mistake: " ".join(mistake[:2])
)
def test_other_mistakes_are_explained(mistake):
    name, words, *edits = mistake
    feedback = check(name, edited(name, *edits))
    assert not feedback.passed
    assert words in str(feedback), feedback


def test_the_simplest_board_is_shown_with_both_answers_and_the_proof():
    function = edited("negamax", "best = -inf", "best = 0")
    feedback = check("negamax", function)
    board = feedback.watch().tree.nodes[()]["position"]
    assert (function(board), solve(board)) == (0, -1)
    assert len(board.moves()) == 2  # no board with one move left can be lost
    assert [board.play(move).last_move for move in board.moves()] == [*board.moves()]
    text = str(feedback)
    assert f"`0` for {board.player} (a draw)" in text
    assert f"`-1` for {board.player} (a loss)" in text
    assert f"{board.player} plays" in text and "has won" in text


def test_a_bound_taken_for_a_tie_is_named_unless_it_is_the_planted_bug():
    faulty = edited("pruned_move", "value > best", "value >= best")
    assert "bound taken for a tie" in str(check("choose_move", faulty))
    assert "bound" not in str(check("pruned_move", faulty))


def test_a_table_that_takes_a_bound_for_a_value_is_caught():
    faulty = edited(
        "alphabeta",
        *("def ", "table = {}\ndef "),
        *(
            "best = -inf",
            "if position in table: return table[position]\n    best = -9e9",
        ),
        *("return best", "return table.setdefault(position, best)"),
    )
    feedback = check("alphabeta", faulty)
    assert not feedback.passed
    assert "only a bound" in str(feedback)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["XO./.X./..O", "XX./O../...", "..X/.../...", ".../.../..."]
)
def test_a_single_wrong_board_is_found_and_no_mistake_is_invented(text):
    odd = OandX.parse(text)
    feedback = check("negamax", lambda p: 7 if p == odd else exact_value(p))
    assert not feedback.passed
    assert text in str(feedback)
    assert "looks like" not in str(feedback)


@cache
def remembering(position):
    if position.outcome() is not None:
        return float(position.outcome())
    return max(-remembering(position.play(move)) for move in position.moves())


def max_and_min(position, alpha=-inf, beta=inf, maximising=True):
    if position.outcome() is not None:
        return position.outcome() if maximising else -position.outcome()
    for move in position.moves():
        value = max_and_min(position.play(move), alpha, beta, not maximising)
        if maximising:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if beta <= alpha:
            break
    return alpha if maximising else beta


def always_for_x(position):
    return max_and_min(position, maximising=position.player in ("X", "max"))


def peeking(position):
    return sorted(position.moves(), key=lambda m: position.play(m).heuristic())


def test_right_searches_pass_whatever_their_style():
    for function in [remembering, max_and_min]:
        feedback = check("negamax", function)
        assert feedback.passed, feedback
        assert "Note" not in str(feedback)


def test_the_engine_does_not_pass_for_the_students_own_search():
    feedback = check("table_negamax", lambda position, table: solve(position))
    assert not feedback.passed and feedback.borrowed == "solve"


@pytest.mark.parametrize(
    "edits",
    [
        ("best = -inf", "best = -1"),
        ("best = -inf", "best = -50"),
        (
            "    return best",
            "        if best >= 1:\n            break\n    return best",
        ),
    ],
)
def test_a_search_that_is_right_only_on_boards_does_not_pass(edits):
    feedback = check("negamax", edited("negamax", *edits))
    assert not feedback.passed and "wrong on this tree" in str(feedback)
    assert ("`-inf`" in str(feedback)) == (edits[1] == "best = -1")
    assert ("any numbers" in str(feedback)) == (edits[1] == "best = -50")


def test_any_best_move_passes_and_only_a_slow_winner_is_told_so():
    def last_best(position):
        return min(position.moves()[::-1], key=lambda m: exact_value(position.play(m)))

    def hurried(position):
        wins = [m for m in position.moves() if position.play(m).outcome() == -1]
        return wins[0] if wins else last_best(position)

    slow, quick = check("choose_move", last_best), check("choose_move", hurried)
    assert slow.passed and "quickest win" in str(slow)
    assert quick.passed and "quickest win" not in str(quick)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (max_and_min, "looks at 18,297 positions"),
        (always_for_x, "max/min form"),
        (edited("alphabeta", ".moves()", ".ordered_moves()"), "looks at 7,275"),
        (edited("alphabeta", ".moves()", ".moves()[::-1]"), "looks at 18,297"),
    ],
)
def test_pruning_passes_in_any_form_and_order(function, words):
    feedback = check("alphabeta", function)
    assert feedback.passed, feedback
    assert words in str(feedback)


def test_a_window_that_suits_only_boards_does_not_pass():
    narrow = edited("alphabeta", "alpha=-inf, beta=inf", "alpha=-1, beta=1")
    assert "stops once" in str(check("alphabeta", narrow))


def test_peeking_to_order_the_moves_is_not_taken_for_a_lack_of_pruning():
    function = edited("alphabeta", "position.moves()", "peeking(position)")
    function.__globals__["peeking"] = peeking
    assert check("alphabeta", function).passed


@pytest.mark.slow
def test_a_cache_is_no_substitute_for_pruning():
    assert "prunes too little" in str(check("alphabeta", remembering))


def test_other_sensible_heuristics_pass_but_not_the_lessons_own():
    def near_wins(board):
        cells, score = board.cells, 0
        for marks in ([cells[n] for n in line] for line in board.lines):
            if marks.count(".") == 1 and len(set(marks)) == 2:
                score += 1 if board.player in marks else -1
        return score / 100

    assert check("cube_heuristic", near_wins).passed
    assert "lesson's own" in str(check("cube_heuristic", OandX.line_dominance))


@pytest.mark.slow
@pytest.mark.parametrize(
    "edits",
    [
        ("alpha < best < beta", "True"),
        ("alpha < best < beta", "best < beta"),
        ("alpha < best < beta", "alpha < best"),
        ("alpha < best < beta", "False"),
        ("alpha < best < beta", "True", "best >= beta", "best > beta"),
        ("alpha < best < beta", "True", "best >= beta", "False"),
    ],
)
def test_a_half_mended_table_does_not_pass(edits):
    assert not check("remembering", edited("remembering", *edits)).passed


def test_a_method_without_its_brackets_is_named():
    answer = edited("negamax", "position.outcome()", "position.outcome")
    assert "has not been called" in str(check("negamax", answer))


def test_calling_the_courses_own_search_in_place_of_itself_does_not_pass():
    copy = run_cell(
        "from __future__ import annotations\n" + getsource(negamax), inf=inf
    )
    for search in [negamax, copy["negamax"]]:
        answer = edited("negamax", "-my_negamax", "-negamax", negamax=search)
        feedback = check("negamax", answer)
        assert (feedback.passed, feedback.borrowed, feedback.score) == (0, "negamax", 0)
    assert check("negamax", negamax).borrowed == "negamax"
    assert check("negamax", copy["negamax"]).passed  # It may have been written out.


@pytest.mark.slow
def test_a_chooser_may_call_any_search_for_a_value_but_no_chooser():
    edits = "import negamax", "import alphabeta", "negamax(", "alphabeta("
    assert check("choose_move", edited("choose_move", *edits)).passed
    assert check("choose_move", lambda p: choose_move(p)).borrowed == "choose_move"


def test_a_position_overwritten_in_the_loop_is_named():
    def search(position):
        if position.outcome() is not None:
            return position.outcome()
        values = []
        for move in position.moves():
            position = position.play(move)
            values.append(-search(position))
        return max(values)

    text = str(check("negamax", search))
    assert "lost inside the loop" in text and "Play must stop" not in text


def test_a_default_kept_between_calls_is_named():
    def count(position, depth, found=set()):  # noqa: B006
        if depth == 0:
            found.add(position)
        for move in position.moves() if depth else ():
            count(position.play(move), depth - 1, found)
        return len(found)

    assert "Write `found=None`" in str(check("count_positions", count))
    count(OandX(), 2)  # as a student would, before checking
    assert "Write `found=None`" in str(check("count_positions", count))


def test_a_total_kept_between_calls_is_caught_and_put_back():
    names = run_cell(
        "total = 0\n"
        "def games_won(position):\n"
        "    global total\n"
        "    total += position.winner() == 'X'\n"
        "    for move in position.moves():\n"
        "        games_won(position.play(move))\n"
        "    return total\n"
    )
    feedback = check("games_won", names["games_won"])
    assert not feedback.passed and "from one call to the next" in str(feedback)
    assert "watch" not in str(feedback)  # One call, made afresh, would be right.
    assert names["total"] == 0


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("material", '== "white"', '== "White"'),
        ("value_for_x", '== "X"', '== "x"'),
        ("draughts_heuristic", '== "black"', '== "Black"'),
    ],
)
def test_a_player_in_the_wrong_case_gets_advice_on_it(name, old, new):
    feedback = check(name, edited(name, old, new))
    assert not feedback.passed and re.search("[Cc]apital|spelt", str(feedback))


def test_a_heuristic_with_one_term_for_one_colour_fails():
    def lopsided(position):
        pieces = position.pieces
        black = sum(pieces.get(square) == "b" for square in range(1, 5))
        white = sum(pieces.get(square) == "w" for square in range(29, 33))
        return 0.9 * position.piece_count() + 0.01 * (black - white)

    def corner_for_x(board):
        return 0.9 * board.line_dominance() + 0.001 * (board.cells[0] == "X")

    assert "two colours alike" in str(check("draughts_heuristic", lopsided))
    assert "two colours alike" in str(check("cube_heuristic", corner_for_x))


def test_a_heuristic_may_tell_the_mover_by_counting_marks():
    count = '"XO"[cells.count("X") > cells.count("O")]'
    assert check("cube_heuristic", edited("cube_heuristic", "board.player", count))


@pytest.mark.parametrize(
    ("stored", "words"), [("best < beta", "at most"), ("alpha < best", "at least")]
)
def test_a_half_mended_table_gets_a_small_tree_and_the_entry_misused(stored, words):
    faulty = edited("remembering", "alpha < best < beta", stored)
    feedback = check("remembering", faulty)
    assert words in str(feedback) and "is met twice" in str(feedback)
    assert len(game_tree(feedback.watch().tree.nodes[()]["position"], 9)) <= 12


@pytest.mark.slow
def test_a_fault_on_the_empty_board_alone_is_found():
    right = edited("negamax")
    feedback = check("negamax", lambda p: right(p) + (len(p.moves()) == 9))
    assert not feedback.passed and ".../.../..." in str(feedback)


def test_a_slow_chooser_that_is_wrong_only_with_eight_cells_empty_fails():
    calls = []  # With this to change, its answers cannot be reused.

    def chooser(position):
        calls.append(position)
        if len(position.moves()) == 8:
            return position.moves()[0]
        return min(position.moves(), key=lambda move: negamax(position.play(move)))

    feedback = check("choose_move", chooser)
    assert not feedback.passed and feedback.score < 1
    assert len(feedback.watch().tree.nodes[()]["position"].moves()) == 8


def test_a_chooser_that_is_wrong_now_and_then_fails():
    def careless(position):
        values = {move: exact_value(position.play(move)) for move in position.moves()}
        return (max if random.random() < 0.02 else min)(values, key=values.get)

    assert not check("choose_move", careless).passed
