"""The checker against searches written as students write them, right and wrong."""

from functools import cache
from inspect import getsource
from math import inf

import pytest
from fewer_boards import fewer_big_boards  # noqa: F401

from oandx import OandX, check, game_tree, minmax, solve
from oandx.course.checker.asking import tasks
from oandx.course.checker.reference_answers import exact_value


def variant(name, *edits, function=None):
    """The shipped solution, with each (old, new) edit made to its text."""
    source = tasks()[name].solution_cell().rpartition("check(")[0].replace("my_", "")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    namespace = {"exact_value": exact_value}
    exec(source, namespace)
    return namespace[function or name]


OUTCOME = "return outcome"
FULL_FIRST = "if '.' not in position.cells: return 0\n    outcome = position.outcome()"
FAULTS = [
    ("negamax", "missing minus sign", "-negamax", "negamax"),
    ("negamax", "starts at 0", "best = -inf", "best = 0"),
    ("negamax", "inside the loop", "    return best", "        return best"),
    ("negamax", "last move", "value > best", "True"),
    ("negamax", "wrong player maximising", "-inf", "inf", "value >", "value <"),
    ("negamax", "wrong side", OUTCOME, "return -outcome"),
    (
        "negamax",
        "scored for X",
        OUTCOME,
        "return outcome * (-1) ** (position.player == 'O')",
    ),
    ("negamax", "full board", "outcome = position.outcome()", FULL_FIRST),
    ("negamax", "after a win", "outcome is not None", "'.' not in position.cells"),
    ("negamax", "`if outcome:`", "outcome is not None", "outcome"),
    ("negamax", "never asks", "outcome is not None", "False"),
    (
        "negamax",
        "one move ahead",
        "negamax(position.play(move))",
        "(position.play(move).outcome() or 0)",
    ),
    ("negamax", "shrink", "return best", "return 0.9 * best"),
    ("choose_move", "every move loses", "= inf, None", "= 1, None"),
    ("choose_move", "best score", "return choice", "return -lowest"),
    ("choose_move", "opponent's score", "return choice", "return lowest"),
    (
        "choose_move",
        "place in the list",
        "return choice",
        "return position.moves().index(choice)",
    ),
    ("choose_move", "best for the opponent", "= negamax", "= -negamax"),
    ("choose_move", "first move", "    return choice", "        return choice"),
    ("choose_move", "last move", "lowest, choice = value, move", "choice = move"),
    ("alphabeta", "negated but not swapped", "-beta, -alpha", "-alpha, -beta"),
    ("alphabeta", "swapped but not negated", "-beta, -alpha", "beta, alpha"),
    ("alphabeta", "negated and swapped", "-beta, -alpha", "alpha, beta"),
    ("alphabeta", "wrong way round", ">= beta", "<= beta"),
    ("alphabeta", "never cuts off", "break", "pass"),
    ("alphabeta", "never cuts off", ", -beta, -alpha", ""),
    ("alphabeta", "`>` where `>=`", ">= beta", "> beta"),
    ("alphabeta", "one end of the window", "-beta, -alpha", "-inf, -best"),
    ("whose_turn", 'always "X"', "row.count", "board.count"),
    ("shortest_game", "longest", "min(", "max("),
    ("shortest_game", "never counted", "1 + ", ""),
    (
        "winning_moves",
        "win at once",
        "evaluate(board.play(move))",
        "board.play(move).winner()",
    ),
    ("misere", "ordinary game", "other(line_maker)", "line_maker"),
    ("threats", "lines, not cells", "set()", "[]", ".add", ".append"),
    ("brisk", "plain `lookahead`", "0.9 * ", ""),
    ("cube_heuristic", "always for X", "board.player", "'X'"),
    ("cube_heuristic", "just moved", "(mine - theirs)", "(theirs - mine)"),
    ("cube_heuristic", "one player only", "(mine - theirs)", "mine"),
    ("cube_heuristic", "does not depend", "(mine - theirs)", "0"),
]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: " ".join(fault[:2]))
def test_a_known_mistake_is_named(fault):
    name, words, *edits = fault
    feedback = check(name, variant(name, *edits))
    assert not feedback.passed
    assert words in str(feedback).partition("This looks like")[2], feedback
    assert "<img" in feedback._repr_html_()


SLIPS = [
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
    ("negamax", "needs its brackets", "moves()", "moves"),
    (
        "choose_move",
        "a board, not a move",
        "return choice",
        "return position.play(choice)",
    ),
    ("choose_move", "not one move", "return choice", "return divmod(choice, 3)"),
    ("choose_move", "not a legal move", "return choice", "return str(choice)"),
    ("alphabeta", "prunes too little", "alpha = max(alpha, value)", "alpha = value"),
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


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: " ".join(slip[:2]))
def test_other_slips_are_explained(slip):
    name, words, *edits = slip
    feedback = check(name, variant(name, *edits))
    assert not feedback.passed
    assert words in str(feedback), feedback


def test_the_simplest_board_is_shown_with_both_answers_and_the_proof():
    feedback = check("negamax", variant("negamax", "best = -inf", "best = 0"))
    function, (board,) = (
        feedback._verdict.replay._function,
        feedback._verdict.replay.args,
    )
    assert (function(board), solve(board)) == (0, -1)
    assert len(board.moves()) == 2  # no board with one move left can be lost
    assert [board.play(move).last_move for move in board.moves()] == [*board.moves()]
    text = str(feedback)
    assert f"`0` for {board.player} (a draw)" in text
    assert f"`-1` for {board.player} (a loss)" in text
    assert f"{board.player} plays" in text and "has won" in text


def test_both_players_maximising_is_named():
    def helpful(position, sign=1):
        if position.outcome() is not None:
            return sign * position.outcome()
        return max(helpful(position.play(move), -sign) for move in position.moves())

    assert "both players maximising" in str(check("negamax", helpful))


def test_a_bound_taken_for_a_tie_is_named_unless_it_is_the_planted_bug():
    faulty = variant("pruned_move", "value > best", "value >= best")
    assert "bound taken for a tie" in str(check("choose_move", faulty))
    assert "bound" not in str(check("pruned_move", faulty))


def test_a_table_that_takes_a_bound_for_a_value_is_caught():
    faulty = variant(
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


def test_the_engine_passes_as_a_borrowed_answer():
    feedback = check("negamax", solve)
    assert feedback.passed and feedback.borrowed == "solve"


def test_a_start_of_minus_one_passes_with_a_note():
    feedback = check("negamax", cache(variant("alphabeta", "best = -inf", "best = -1")))
    assert feedback.passed
    assert "Start from `-inf`" in str(feedback)


def test_any_best_move_passes_and_only_a_dawdler_is_told_so():
    def last_best(position):
        return min(position.moves()[::-1], key=lambda m: exact_value(position.play(m)))

    def hurried(position):
        wins = [m for m in position.moves() if position.play(m).outcome() == -1]
        return wins[0] if wins else last_best(position)

    slow, quick = check("choose_move", last_best), check("choose_move", hurried)
    assert slow.passed and "dawdles" in str(slow)
    assert quick.passed and "dawdles" not in str(quick)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (max_and_min, "looks at 18,297 positions"),
        (always_for_x, "max/min form"),
        (variant("alphabeta", ".moves()", ".ordered_moves()"), "looks at 7,275"),
        (variant("alphabeta", ".moves()", ".moves()[::-1]"), "looks at 18,297"),
        (variant("alphabeta", "alpha=-inf, beta=inf", "alpha=-1, beta=1"), "`-inf`"),
    ],
)
def test_pruning_passes_in_any_form_and_order(function, words):
    feedback = check("alphabeta", function)
    assert feedback.passed, feedback
    assert words in str(feedback)


def test_peeking_to_order_the_moves_is_not_taken_for_a_lack_of_pruning():
    function = variant("alphabeta", "position.moves()", "peeking(position)")
    function.__globals__["peeking"] = peeking
    assert check("alphabeta", function).passed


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
    assert not check("remembering", variant("remembering", *edits)).passed


def test_a_method_without_its_brackets_is_named():
    def search(position):
        if position.outcome is not None:
            return 0
        return 1

    assert "`.outcome()`, with brackets" in str(check("negamax", search))


def test_calling_the_courses_own_search_passes_but_is_remarked_on():
    copy = {}  # as a lesson's cell defines it
    exec("from __future__ import annotations\n" + getsource(minmax), copy)

    def hurried(search):
        return cache(
            lambda p: search(p, True) if len(p.moves()) < 4 else exact_value(p)
        )

    for search in [minmax, copy["minmax"]]:
        feedback = check("negamax", hurried(search))
        assert feedback.passed and feedback.borrowed == "minmax"
        assert "has been skipped" in str(feedback)
    assert check("negamax", remembering).borrowed is None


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
    assert "lost inside the loop" in text and "Test for that" not in text


def test_a_default_kept_between_calls_is_named():
    def count(position, depth, found=set()):  # noqa: B006
        if depth == 0:
            found.add(position)
        for move in position.moves() if depth else ():
            count(position.play(move), depth - 1, found)
        return len(found)

    for _ in range(2):
        assert "Write `found=None`" in str(check("count_positions", count))


@pytest.mark.parametrize(
    ("name", "function", "old", "new"),
    [
        ("material", "material", '== "white"', '== "White"'),
        ("value_for_x", "value_for_x", '== "X"', '== "x"'),
        ("draughts_heuristic", "heuristic", '== "black"', '== "Black"'),
    ],
)
def test_a_player_in_the_wrong_case_is_named(name, function, old, new):
    feedback = check(name, variant(name, old, new, function=function))
    assert f"comparison with `{new[3:]}`" in str(feedback)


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
    assert check("cube_heuristic", variant("cube_heuristic", "board.player", count))


@pytest.mark.parametrize(
    ("stored", "words"), [("best < beta", "at most"), ("alpha < best", "at least")]
)
def test_a_half_mended_table_gets_a_small_tree_and_the_entry_misused(stored, words):
    faulty = variant("remembering", "alpha < best < beta", stored)
    feedback = check("remembering", faulty)
    assert words in str(feedback) and "is met twice" in str(feedback)
    assert len(game_tree(feedback._verdict.replay.args[0], 9)) <= 12


def test_a_slow_machine_tries_fewer_boards_and_fails_no_one(monkeypatch):
    monkeypatch.setattr("oandx.course.checker.kinds.function._SECONDS", 0)
    monkeypatch.setattr("oandx.course.checker.kinds.function._ALWAYS_TRIED", inf)
    feedback = check("negamax", variant("negamax"))
    assert feedback.passed and "were left out" in str(feedback)


def test_a_fault_on_the_empty_board_alone_is_found(monkeypatch):
    monkeypatch.setattr("oandx.course.checker.kinds.function._SECONDS_IN_ALL", 60)
    right = variant("negamax")
    feedback = check("negamax", lambda p: right(p) + (len(p.moves()) == 9))
    assert not feedback.passed and ".../.../..." in str(feedback)
