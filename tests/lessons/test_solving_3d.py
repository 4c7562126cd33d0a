"""What lesson 10 says in words, against what its cells do."""

import ast
import json
from random import Random

import pytest
from saved_lessons import ROOT, cells, code_cells, output_of, printed

from oandx import OandX, check, negamax, other, qubic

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


def test_the_taught_search_agrees_with_the_fast_one_and_its_runs_win(taught):
    rng, lengths = Random(1), set()
    for _ in range(60):
        board = taught["played"](rng.sample(range(64), rng.randrange(7, 13)))
        fast, moves = qubic.find_run(board), taught["run_of_threats"](board, 3)
        assert (moves is not None) == (fast is not None and len(fast.threats) <= 3)
        lengths.add(fast and len(fast.threats))
        if moves:
            end = board
            for move in moves:
                end = end.play(move)
            assert end.winner() == board.player
    assert {None, 0, 2, 3, 4} <= lengths
    assert "agree on 40 of 40" in output_of(LESSON, "agreed = ")


def test_the_long_run_is_as_long_as_the_lesson_says(taught):
    run = qubic.find_run(taught["played"]([0, 6, 3, 31, 12, 41, 21, 42]))
    assert len(run.moves) == 23


def test_the_boards_said_to_have_no_run_have_none(taught):
    for moves in [[0, 21, 3, 60], [10, 2, 9, 14, 6, 15, 4, 7]]:
        assert qubic.find_run(taught["played"](moves)) is None


def test_the_taught_checker_accepts_just_the_winning_moves(taught):
    board = OandX.parse("XO./.../...")
    for move in board.moves():
        accepted = taught["x_wins"](board, {board: move}, taught["short_run"])
        assert accepted == (negamax(board.play(move)) == -1)


def test_the_taught_checker_passes_its_exercise(taught):
    def x_wins(board, dictionary):
        return taught["x_wins"](board, dictionary, taught["short_run"])

    assert check("proof_checker", x_wins).passed


def test_a_checker_that_takes_a_full_board_for_a_win_is_told_so(taught):
    (source,) = [c.source for c in code_cells(LESSON) if "def my_x_wins" in c.source]
    rules, _ = source.split("    for reply")
    ending = "all(not b.winner() and my_x_wins(b, dictionary) for b in boards)"
    names = dict(taught)
    exec(
        f"{rules}    boards = map(after.play, after.moves())\n    return {ending}",
        names,
    )
    assert "a draw taken for a win" in str(check("proof_checker", names["my_x_wins"]))


def test_true_proofs_are_accepted_and_false_ones_are_not():
    assert output_of(LESSON, "my_x_wins(OandX()") == "True"
    for source, verdicts in [("flat, ", "False True"), ("damaged = ", "True False")]:
        lines = output_of(LESSON, source).splitlines()
        assert [line.split()[-1] for line in lines] == verdicts.split()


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
