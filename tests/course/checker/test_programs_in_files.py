"""A student's own file, checked part by part."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from edited_solutions import TASKS

from oandx import check, solution
from oandx.course.checker.tasks import OwnProgram

STAGES = [name for name, task in TASKS.items() if isinstance(task, OwnProgram)]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(name, *edits, stage=None):
    text = TASKS[stage or name].solution_cell()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    Path("mine.py").write_text(text + "\n", "utf-8")
    return check(name, "mine.py")


@pytest.mark.parametrize("name", STAGES)
def test_ours_can_be_saved_and_passes_but_never_replaces_a_file(name):
    solution(name, save_as="mine.py")
    assert check(name, Path("mine.py")).passed
    Path("mine.py").write_text("# mine")
    assert "has not been changed" in str(solution(name, save_as="mine.py"))
    assert Path("mine.py").read_text() == "# mine"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("noughts_program", "x 0 0 1 2 3 4 5 6 7 8"),
        ("connect_four_program", "1 7 " * 9),
    ],
)
def test_ours_runs_with_python_alone_and_beats_a_careless_player(name, typed):
    solution(name, save_as="mine.py")
    lines = "\n".join(typed.split())
    command = [sys.executable, "-I", "-S", "mine.py"]
    assert subprocess.check_output(command, input=lines, text=True).endswith("t: O\n")


def test_each_stage_is_told_what_comes_next():
    Path("empty.py").touch()
    assert "Next, write `new_board()`" in str(check("noughts_program", "empty.py"))
    feedback = checked("noughts_program", stage="noughts_rules")
    assert "Next, write `best_result(board, player)`" in str(feedback)
    assert feedback.score == 0.5
    assert "Hint 1." in feedback._repr_html_()
    assert "hint(" not in str(feedback)
    assert "write `minimax(" in str(checked("noughts_program", stage="noughts_game"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("noughts_rules", '[[".", ".", "."], [', '[["."] * 3] * 3 or [[', "same list"),
        ("noughts_rules", "((row, column))", "((column, row))", "wrong order"),
        ("noughts_rules", "[list(cells) for cells in board]", "list(board)", "changed"),
        ("noughts_rules", "board[0][2], board[1][1]", "0, 1", "from the top right"),
        ("noughts_rules", 'in ["X", "O"]', 'in "XO."', "three empty cells"),
        ("noughts_rules", "def play(", "def play(:", "Line 16"),
        ("noughts_rules", "def new_board", "import oandx\ndef new_board", "`oandx`"),
        ("noughts_rules", "def lines", "print(boad)\ndef lines", "NameError"),
        ("noughts_search", "best = other(player)", 'best = "draw"', 'start at "draw"'),
        ("noughts_search", "), other(player))", "), player)", "one player making"),
        ("noughts_search", "choice = empty_cells(board)[0]", "choice = None", "loses"),
        ("noughts_search", "return row, column", "choice = row, column", "as a win"),
        ("noughts_search", "return choice", "return choice[::-1]", "`choose_move`"),
        (
            "noughts_search",
            "other(player))\n        if result == player:\n            return row",
            "player)\n        if result == player:\n            return row",
            "moving twice",
        ),
        ("noughts_game", "text.isdecimal() and ", "", 'types "four"'),
        (
            "noughts_game",
            " in empty_cells(board):\n            return",
            ":\n            return",
            "does not ask again",
        ),
        (
            "noughts_game",
            'print("Result:", winner(board))',
            "pass",
            "not print the result",
        ),
        (
            "noughts_game",
            "board, player = new_board(), ",
            "player = ",
            "its own variable",
        ),
        (
            "noughts_game",
            "    show(board)\n            row",
            "    late()\n            row",
            "NameError",
        ),
        ("noughts_search", 'return "O" if', 'return "o" if', "`other` is wrong"),
        (
            "noughts_program",
            "    values = []\n",
            "    values = []\n    print(board)\n",
            "many lines",
        ),
        ("noughts_rules", "((row, column))", "([row, column])", "tuples"),
        ("noughts_rules", "def lines", "import noughts\ndef lines", "import `noughts`"),
        ("noughts_rules", "def lines", "lines([])\ndef lines", "too soon"),
        ("noughts_rules", "cells.append((row, column))", "pass", '%run -n "mine.py"'),
        (
            "connect_four_rules",
            "[row][column - 1] = ",
            "[0][column - 1] = ",
            '"."]\n    ["."',
        ),
        ("noughts_rules", "def lines", "def play(): ...\ndef lines", "two functions"),
        (
            "connect_four_rules",
            "found = lines(",
            "lines = lines(",
            "rename the variable",
        ),
        ("noughts_program", "    values = []", "    values = [-inf][1:]", "import inf"),
        ("noughts_game", "board = play(", "play(", "the wrong board"),
        (
            "noughts_game",
            "        player = other(player)\n",
            "",
            "asks again after a legal move",
        ),
        ("noughts_game", "winner(board) is None", "empty_cells(board)", "game is over"),
        ("noughts_game", "while winner(board) is None", "for _ in range(4)", "before"),
        (
            "noughts_game",
            '    show(board)\n    print("Result:", winner(board))',
            "",
            "not print the result",
        ),
        ("noughts_game", '"__main__"', '"main"', "nothing calls it"),
        ("noughts_game", "    main()", "    main()\ndef late(): ...", "too soon"),
        ("noughts_program", "else min(values)", "else max(values)", "the largest"),
        (
            "noughts_program",
            "best = max(values) if",
            "best = max(values) if 1 or",
            "best for X",
        ),
        ("connect_four_rules", "0 <= c + 3", "c + 3", "An index of -1"),
        ("connect_four_rules", ", (1, -1)]", "]", "down to the left"),
        ("connect_four_rules", "[n for n", "[n - 1 for n", "numbered from 0"),
        ("connect_four_program", " / (mine + theirs + 1)", "", "between -1 and 1"),
        ("connect_four_program", "(mine - theirs)", "(theirs - mine)", "who is ahead"),
        ("connect_four_program", "(-search(", "(search(", "missing minus sign"),
        ("connect_four_program", "depth == 0", "depth < 0", "one move too far"),
        ("connect_four_program", "DEPTH = 3", "DEPTH = 1", "loses at once"),
        (
            "connect_four_program",
            "return columns[values.index(min(values))]",
            "return 0",
            "legal",
        ),
    ],
)
def test_a_mistake_is_found_in_its_own_part(name, old, new, words):
    feedback = checked(name, old, new)
    assert not feedback.passed
    assert words in str(feedback)
    assert "cannot follow" not in feedback._repr_html_()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("noughts_program", "else min(values)", "else max(values)"),
        ("noughts_search", "best = other(player)", 'best = "draw"'),
        ("connect_four_program", "(-search(", "(search("),
    ],
)
def test_a_wrong_search_comes_with_its_board_and_the_stepper(name, old, new):
    page = checked(name, old, new)._repr_html_()
    assert "<img" in page.partition("<details")[0]
    assert "Step through your function here" in page


@pytest.mark.parametrize(
    "edits",
    [
        ['if __name__ == "__main__":\n    main()', "main()"],
        ["winner(board))\n", 'winner(board))\n    if input("Again?") == "y": main()\n'],
        ["winner(board))\n", "winner(board))\n    exit()\n"],
        [
            "def new_board",
            "\ufeff# café\r\nfrom random import choice as pick\ndef new_board",
            "return row, column",
            "return [row, column]",
        ],
    ],
)
def test_other_right_ways_pass(edits):
    assert checked("noughts_game", *edits).passed


@pytest.mark.slow
def test_any_depth_that_the_check_allows_passes():
    for depth in (2, 4):
        assert checked("connect_four_program", "DEPTH = 3", f"DEPTH = {depth}").passed


def test_a_file_that_is_not_there_or_cannot_be_read_is_explained():
    Path("Noughts.py.txt").touch()
    assert "Is yours `Noughts.py.txt`?" in str(check("noughts_rules", "noughts.py"))
    Path("wide.py").write_text("x = 1", "utf-16")
    Path("big.py").write_text("#" * 1_000_001)
    assert "UTF-8" in str(check("noughts_rules", "wide.py"))
    Path("folder.py").mkdir()
    assert "cannot be read" in str(check("noughts_rules", "folder.py"))
    assert "name of your" in str(check("noughts_rules", "noughts"))
    assert re.search("limit of 1,000,000", str(check("noughts_rules", "big.py")))
    assert "name of your" in str(check("noughts_rules", print))
