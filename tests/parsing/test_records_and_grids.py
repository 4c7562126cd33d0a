"""Whole games of draughts, and Connect Four as moves or as a grid."""

import os
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from oandx import ConnectFour, Draughts, PositionError

ROWS = ["......."] * 4 + ["...OO..", "...XX.."]
BARS = "\n".join("|" + "|".join(row.replace(".", " ")) + "|" for row in ROWS)
NUMBERS = np.array([[".XO".index(cell) for cell in row] for row in ROWS])


@pytest.mark.parametrize(
    "typed",
    [
        '[Event "Club night"]\n[GameType "21"]\n\n1. 9-14 22-18! *',
        "1.9-14?! {not (9-13} (1. 11-15 (10-14) 23-19) 1... 22-18 $1 1/2-1/2",
        "1. 9-14 22-18 0-0",
        "9-14, 22-18 ; the usual reply",
        '[SetUp "1"]\r\n[FEN "W:W21-32:B1-8,10-12,14."]\r\n1... 22-18 0-1',
    ],
)
def test_a_game_of_draughts(typed):
    assert Draughts.parse(typed) == Draughts.parse("B:W18,21,23-32:B1-8,10-12,14")
    assert Draughts().play("9-14!?") == Draughts().play("9-14")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1. 9-14 resigns", "'resigns' is not a move"),
        ("1. 9-14 22-18 2. 14-17 18-9", "Move 2, 18-9, cannot be played"),
        ('1. 9-14 1-0\n\n[Event "Next"]', "second game"),
        ("1. 9-14 (9-13", "not closed"),
        ('[GameType "20"]\n1. 32-28', "another kind"),
        ('[SetUp "1"]\n*', "FEN tag"),
        ("W:W22,28:B6,10 1", "no comma before '1'"),
        ("W:W22:B6 1", "no comma before '1'"),
    ],
)
def test_a_record_that_is_refused(typed, cause):
    with pytest.raises(PositionError, match=cause):
        Draughts.parse(typed)


def test_published_records_are_read_whole():
    if "OANDX_TEST_DATA" not in os.environ:
        pytest.skip("OANDX_TEST_DATA is not set")
    text = Path(os.environ["OANDX_TEST_DATA"], "draughts/OCA_2.0.pdn").read_text()
    records = re.split(r"\n\s*\n(?=\[)", text.strip())
    assert len(records) == 43
    for record in records:
        last = re.findall(r"\d+(?:[-x]\d+)+", record.strip().rsplit(None, 1)[0])[-1]
        assert Draughts.parse(record).last_move.path[-1] == int(
            re.split("[-x]", last)[-1]
        )


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ("1) 4 4 2) 5 5", None),
        ("1. 4,4\n2. 5,5 ½-½", None),
        ("4-4, 5-5", None),
        (np.array([4, 4, 5, 5]), None),
        (ROWS, None),
        ("\n".join(map(" ".join, ROWS)) + "\n1 2 3 4 5 6 7", None),
        (" 0 1 2 3 4 5 6\n" + BARS + "\n---------------", None),
        ("|1|2|3|4|5|6|7|\n|-|-|-|-|-|-|-|\n" + BARS, None),
        ("\n".join(ROWS).translate(str.maketrans("XO", "Ry")), {"X": "R", "O": "Y"}),
        (NUMBERS, {"X": 1, "O": 2}),
        (str(NUMBERS / 1), {"X": 1, "O": 2}),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_connect_four(typed, marks):
    assert ConnectFour.parse(typed, marks=marks) == ConnectFour.parse("4455")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("44552 1", "score"),
        ("1 4\n2 4\n3 5", "number the moves"),
        ("1 4 4\n2 5 5", "number the moves"),
        ("1,4; 2,4; 1,5", "or the players"),
        ("[(1,4),(2,4),(1,5)]", "Pairs"),
        ("1. 4 4 3. 5 5", "numbering"),
        (NUMBERS, "marks="),
        (ROWS[::-1], "upside down"),
        (ROWS[1:], "5x7"),
        (ROWS[:4] + ["...X...", "...O..."], "in turn"),
        (ROWS[:4] + [".......", "...O..."], "X moves first"),
        (ROWS[:4] + ["OOO....", "XXXX..O"], "after a line of four"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_connect_four_that_is_refused(typed, cause):
    with pytest.raises(PositionError, match=cause):
        ConnectFour.parse(typed)


def test_every_grid_of_a_game_is_read_and_no_order_of_moves_is_invented():
    rng = Random(1)
    for _ in range(15):
        board = ConnectFour()
        assert ConnectFour.parse(repr(board)) == board
        while board.moves():
            board = board.play(rng.choice(board.moves()))
            typed = ConnectFour.parse(board.cells)
            assert typed == board == ConnectFour.parse(repr(typed))
            assert (typed.winner(), typed.last_move) == (board.winner(), None)
            assert typed.heuristic() == board.heuristic()
