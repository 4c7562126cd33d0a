"""What each typed cell means: X, O or empty."""

import re

from oandx.parsing.foreign_boards import Marks, cells_of, checked_marks
from oandx.parsing.foreign_layouts import KEYPAD
from oandx.parsing.pasted_text import quoted
from oandx.position import PositionError

EXAMPLE = '"XO./X../..."'

# Look-alikes, among them Greek and Cyrillic letters, and the lines of drawn boxes.
ALIKE = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("─━═╌┄", "-")
    | dict.fromkeys("│┃║╎┆¦", "|")
    | dict.fromkeys("✕✖✗✘❌╳⨯⨉ΧχХх", "X")
    | dict.fromkeys("○◯⭕〇◦ΟοОо", "O")
    | dict.fromkeys("·•∙⋅・□▢◻☐⬜␣", ".")
    | dict.fromkeys("\ufe0e\ufe0f", "")  # these only choose a style of emoji
)
BLANKS = {".", "-", "_", "*", "?", "⚪", "b", "none", "null", "nan", "empty", "blank"}


def is_cell(word: str) -> bool:
    """Is this one cell, and not a row of them?"""
    word = word.strip()
    return len(word) <= 1 or word.lower() in BLANKS or _number(word) is not None


def read_stated(words: list[str], marks: Marks) -> str:
    """The mark in each cell, where `marks` says what stands for X and for O."""

    def canonical(word: object) -> str:
        word = str(word).translate(ALIKE).strip().lower()
        number = _number(word)
        return word if number is None else str(number)

    stated = tuple((player, canonical(mark)) for player, mark in checked_marks(marks))
    given = dict(stated).values()
    values = [canonical(word) for word in words]
    values = ["." if v in BLANKS and v not in given else v for v in values]
    odd = [
        word
        for word, v in zip(words, values, strict=True)
        if v not in (*given, "", ".", "0")
    ]
    if (cells := cells_of(tuple(values), stated)) is None:
        raise PositionError(
            f"Besides the marks {dict(marks)}, the board holds "
            f"{', '.join(map(quoted, list(dict.fromkeys(odd))[:4]))}. "
            "Write 0 or a dot in every empty cell."
        )
    return cells


def read_marks(words: list[str]) -> list[str]:
    """The mark in each cell: "X", "O" or "."."""
    numbers = {}
    for cell, word in enumerate(words):
        if (number := _number(word)) is not None:
            numbers[cell] = number
        elif word.strip().lower() not in BLANKS | {"", "x", "o"}:
            raise not_a_mark(word)
    marks = [word.strip().upper() for word in words]
    marks = [mark if mark in ("X", "O") else "." for mark in marks]
    has_blanks = marks.count(".") > len(numbers)

    if set(numbers.values()) == {0} and len(numbers) < len(words):
        if "O" in marks and not has_blanks:
            raise PositionError(
                "The digit 0 could be an O or an empty cell here. "
                "Write the letter O for a nought, and a dot for an empty cell."
            )
        return ["O" if cell in numbers else mark for cell, mark in enumerate(marks)]
    if any(numbers.values()) and not _are_labels(numbers, words):
        raise PositionError(
            "The digits do not number the empty cells in order, and nothing says "
            'which digit is X and which is O. Say so, as in marks={"X": 1, "O": -1}.'
        )
    return marks


def not_a_mark(word: str) -> PositionError:
    return PositionError(
        f"{quoted(word)} is not a mark. Use X, O, and a dot for an empty cell, "
        f"as in {EXAMPLE}, or say which is whose, as in "
        'marks={"X": "R", "O": "Y"}.'
    )


def _number(word: str) -> int | None:
    found = re.fullmatch(r"(-?\d{1,2})(?:\.0*)?", word.strip())
    return int(found[1]) if found else None


def _are_labels(numbers: dict[int, int], words: list[str]) -> bool:
    """Do the empty cells show their own numbers: from 0, from 1 or as on a keypad?"""
    if any(word.lower() in BLANKS for word in words):
        return False
    size = len(words)
    orders = [range(size), range(1, size + 1), *([KEYPAD] if size == 9 else [])]
    return any(all(order[cell] == n for cell, n in numbers.items()) for order in orders)
