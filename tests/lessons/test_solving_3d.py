"""What lesson 10 says in words, against what its cells do."""

import ast
import json
from math import log10, perm
from random import Random

import pytest
from edited_solutions import edited
from saved_lessons import ROOT, answer_to, cells, code_cells, output_of, printed

from oandx import OandX, check, negamax, other, predict, qubic
from oandx.course.checker.cases import after_moves

LESSON = "10_solving_3d"


@pytest.fixture(scope="module")
def taught():
    """The functions that the lesson's cells define."""
    names = {"OandX": OandX, "other": other}
    for cell in code_cells(LESSON):
        for statement in ast.parse(cell.source).body:
            if isinstance(statement, ast.FunctionDef):
                exec(ast.unparse(statement), names)
    return names


def test_the_size_of_the_tree_is_the_one_that_lesson_4_prints():
    file = ROOT / "tests" / "lessons" / "cited" / f"{LESSON}.json"
    assert "6 × 10⁸⁵" in json.loads(file.read_text("utf-8"))
    assert any("× 10⁸⁵" in printed(cell) for cell in code_cells("04_how_big"))


def played(moves):
    return after_moves(OandX((4, 4, 4)), moves)


def test_the_taught_search_agrees_with_the_fast_one(taught):
    rng, lengths = Random(1), set()
    for _ in range(60):
        board = played(rng.sample(range(64), rng.randrange(7, 13)))
        fast = qubic.find_run(board)
        assert taught["has_run"](board, 3) == (bool(fast) and len(fast.threats) <= 3)
        lengths.add(fast and len(fast.threats))
    assert {None, 0, 2, 3, 4} <= lengths


def test_the_small_run_ends_with_the_two_threats_that_are_ringed(taught):
    board = after_moves(OandX((3, 3, 3)), [13, 0, 4])
    assert taught["threats"](board, "X") == [22]
    assert taught["threats"](board.play(22).play(5), "X") == [3, 21]
    counts = [len(taught["threats"](board.play(22).play(m), "X")) for m in (5, 8, 10)]
    assert (counts, answer_to("end_of_a_run")) == ([2, 1, 1], "5")


def test_the_long_run_is_as_long_as_the_lesson_says():
    assert "is 23 moves long" in repr(predict("length_of_a_run"))
    assert round(log10(perm(56, 23))) == 38  # Eight of the 64 cells are taken.
    assert answer_to("length_of_a_run") == "10³⁸"


def test_the_boards_said_to_have_no_run_have_none():
    for moves in [[0, 21, 3, 60], [10, 2, 9, 14, 6, 15, 4, 7]]:
        assert qubic.find_run(played(moves)) is None


def test_the_fixed_verifier_accepts_just_the_winning_moves():
    x_wins, board = edited("proof_checker"), OandX.parse("XO./.../...")
    for move in board.moves():
        assert x_wins(board, {board: move}) == (negamax(board.play(move)) == -1)


def test_one_entry_proves_the_small_cube():
    cube = OandX((3, 3, 3))
    assert edited("proof_checker")(cube, {cube: 13})
    assert answer_to("entries_for_the_small_cube") == "1"


def test_a_checker_that_takes_a_full_board_for_a_win_is_told_so(taught):
    (source,) = [c.source for c in code_cells(LESSON) if "def my_x_wins" in c.source]
    rules, _ = source.split("    for reply")
    ending = "all(not b.winner() and my_x_wins(b, dictionary) for b in boards)"
    names = dict(taught)
    exec(
        f"{rules}    boards = map(after.play, after.moves())\n    return {ending}",
        names,
    )
    assert "a draw counted as a win" in str(check("proof_checker", names["my_x_wins"]))


def test_true_proofs_are_accepted_and_false_ones_are_not():
    assert output_of(LESSON, "my_x_wins(OandX()") == "True"
    assert output_of(LESSON, "qubic.check(proof").startswith("X wins.")
    assert output_of(LESSON, "damaged = ").startswith("X has no dictionary move")


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([11, 15], "passed"),
        ("15, 11", "passed"),
        ([..., ...], "not attempted"),
        ([11, ...], "not made two threats"),
        ([1, 2], "makes no threat"),
        ([11, 8, 15], "only X's moves"),
        ([5, 11], "O need not block"),
    ],
)
def test_a_run_found_by_hand_is_played_out(moves, words):
    feedback = check("run_by_hand", moves)
    assert words in str(feedback)
    assert feedback.passed == (words == "passed")


@pytest.mark.parametrize(
    ("test", "safe"),
    [
        ("threats(after, me)", False),
        ("threats(after, me) and not threats(board, other(me))", False),
        ("threats(after, me) and not threats(after, other(me))", True),
    ],
)
def test_only_a_search_that_minds_the_opponent_is_safe(taught, test, safe):
    (source,) = [c.source for c in code_cells(LESSON) if "def my_has_run" in c.source]
    for filling in ["True", test, "threats(after, me)[0]", "most - 1"]:
        source = source.replace("...", filling, 1)
    names = dict(taught)
    exec(source, names)
    feedback = check("run_safely", names["my_has_run"])
    assert feedback.passed == safe
    if test == "threats(after, me)":
        assert check("run_gaps", names["my_has_run"]).passed
        assert "could win instead" in str(feedback)


def test_no_answer_stands_unfolded():
    shown = [c for c in cells(LESSON) if not c.metadata.get("jupyter")]
    for answer in ["most - 1", "not threats(", "not x_wins(", "16 * "]:
        assert not any(answer in cell.source for cell in shown)
