import random
from collections import namedtuple
from dataclasses import dataclass

import numpy as np
import pytest

from oandx.parsing.foreign_boards import Unclear, read_held, recognise

State = namedtuple("State", "to_move utility board moves")
PAIRS = [(r, c) for r in (1, 2, 3) for c in (1, 2, 3)]
NAMES = [f"{r}-{c}" for r in ("top", "mid", "low") for c in "LMR"]
ONES = {"X": 1, "O": -1}


@dataclass(frozen=True)
class Sheet:
    cells: list
    lines: tuple = ((0, 1, 2), (3, 4, 5), (6, 7, 8))


def spelt(cells, x="X", o="O", blank=" "):
    return [{"X": x, "O": o, ".": blank}[cell] for cell in cells]


def rows(flat):
    return [flat[:3], flat[3:6], flat[6:]]


def numbered(cells, first, kind):
    return [kind(n) if cell == "." else cell for n, cell in enumerate(cells, first)]


def sparse(cells):
    taken = {key: cell for key, cell in zip(PAIRS, cells, strict=True) if cell != "."}
    return State("X", 0, taken, [key for key in PAIRS if key not in taken])


FORMS = {
    "rows": (lambda c: rows(spelt(c)), None),
    "None": (lambda c: rows(spelt(c, blank=None)), None),
    "lower case": (lambda c: rows(spelt(c, "x", "o", "_")), None),
    "padded": (lambda c: spelt(c, " X ", " O ", "   "), None),
    "a word for empty": (lambda c: spelt(c, blank="empty"), None),
    "tuples": (lambda c: tuple(rows(tuple(spelt(c, blank="")))), None),
    "row strings": (lambda c: rows(c), None),
    "string": (lambda c: c.replace(".", "-"), None),
    "slashes": (lambda c: "/".join(rows(c)), None),
    "digits": (lambda c: "".join(spelt(c, *"120")), {"X": 1, "O": 2}),
    "ten": (lambda c: ["#", *spelt(c)], None),
    "own numbers": (lambda c: numbered(c, 0, int), None),
    "own numerals": (lambda c: rows(numbered(c, 1, str)), None),
    "keys from 0": (lambda c: dict(enumerate(spelt(c))), None),
    "keys from 1": (lambda c: dict(enumerate(spelt(c), 1)), None),
    "keypad": (lambda c: dict(zip("789456123", spelt(c), strict=True)), None),
    "names": (lambda c: dict(zip(NAMES, spelt(c), strict=True)), None),
    "pairs": (lambda c: dict(zip(PAIRS[::-1], spelt(c)[::-1], strict=True)), None),
    "numbers": (lambda c: spelt(c, 1, -1, 0), ONES),
    "0 is a player": (lambda c: spelt(c, 1, 0, -1), {"X": 1, "O": 0}),
    "array": (lambda c: np.array(rows(spelt(c, 1.0, -1.0, 0.0))), ONES),
    "array of text": (lambda c: np.array(spelt(c)), None),
    "field": (lambda c: Sheet(spelt(c)), None),
    "with the player": (lambda c: (rows(spelt(c)), "X"), None),
    "taken and free": (sparse, None),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_form_learnt_from_one_board_reads_and_writes_any_other(name):
    make, marks = FORMS[name]
    held = read_held(make("XO..X...O"), marks)
    assert (held.cells, held.shape) == ("XO..X...O", (3, 3))
    rng = random.Random(name)
    for _ in range(20):
        cells = "".join(rng.sample("XO" + "".join(rng.choices("XO..", k=7)), 9))
        assert repr(held.form.write(cells)) == repr(make(cells)) or name == "pairs"
        assert held.form.read(make(cells)) == cells
        assert held.form.read(held.form.write(cells)) == cells


@pytest.mark.parametrize(
    "board, shape",
    [
        ([[" "] * 7] * 6, (6, 7)),
        ([0] * 42, (6, 7)),
        ("." * 16, (4, 4)),
        (np.zeros((5, 5)), (5, 5)),
        ([[[None] * 4] * 4] * 4, (4, 4, 4)),
    ],
)
def test_larger_grids(board, shape):
    assert read_held(board).shape == shape


@pytest.mark.parametrize(
    "value",
    [5, None, "wonderful", [4, 8, 1, 6, 7, 2, 3, 5, 9], ["X"] * 8, {}, len, np.int8(3)]
    + [[["X"] * 3, ["O"] * 2, ["X"] * 3], ["X", *" " * 9], [[[]] * 3] * 3, Sheet],
)
def test_other_values_are_not_boards(value):
    assert read_held(value) is None


@pytest.mark.parametrize(
    "board, marks, asks",
    [
        ([1, 2, 0] * 3, None, 'marks={"X": 1, "O": 2}'),
        (["X", "0", " "] * 3, None, "Which value is X's"),
        ([None, 0, None] * 3, None, "Which value is X's"),
        ([1, 2, 0] * 3, ONES, "marks says that X is 1 and O is -1"),
        ({"a": ["X"] * 9, "b": ["O"] * 9}, None, "each hold a board"),
        ({"a": [" "] * 9, "b": [" "] * 9}, None, "each hold a board"),
    ],
)
def test_a_doubt_is_a_question(board, marks, asks):
    with pytest.raises(Unclear, match=asks):
        read_held(board, marks)
    assert recognise(board, marks) is None


def test_copies_of_one_board_are_written_together_and_shared_as_before():
    cells = list("X   O   X")
    example = {"cells": cells, "shown": cells, "rows": rows(cells)}
    board = read_held(example).form.write("XO.......")
    assert board["cells"] is board["shown"]
    assert board["cells"] == list("XO       ") != example["cells"]
    assert board["rows"] == rows(board["cells"])


def test_an_empty_board_of_zeros_does_not_say_how_to_write_a_mark():
    with pytest.raises(Unclear):
        read_held([0] * 9).form.write("X........")


@pytest.mark.parametrize("marks", [{"X": 1}, {"X": 1, "O": 1}, {1: "X", 2: "O"}, "XO"])
def test_bad_marks_are_explained(marks):
    with pytest.raises(ValueError, match="what stands for each player"):
        read_held([0] * 9, marks)
