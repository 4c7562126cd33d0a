"""Connect Four as text: the columns played, in order, or the grid of discs."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

from oandx.games.connect_four import CELL_BITS, COLUMN_BITS, ConnectFour, fourth_cells
from oandx.parsing.foreign_boards import Marks
from oandx.parsing.nested_lists import without_scalars
from oandx.parsing.noughts import read_board
from oandx.parsing.pasted_text import normalise, quoted
from oandx.position import IllegalMove, PositionError

Board = TypeVar("Board", bound=ConnectFour)

_ADVICE = 'Type the columns played, from 1 on the left to 7, such as "4455".'
_RESULT = re.compile(r"(?<![^\s,])(?:1-0|0-1|1/2-1/2|\*)\Z")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])(\d{1,2})[.):]")
_COLUMN_LABELS = re.compile(
    r"(?im)^(?!\|.*\n\|[-:| ]++\n)[ |]*+"
    r"(?:(?:0[ |]++)?1[ |]*2[ |]*3[ |]*4[ |]*5[ |]*6(?:[ |]*7)?|a b c d e f g)[ |]*$"
)


def parse_connect_four(board: Board, text: object, marks: Marks | None) -> Board:
    """The empty board after the moves in the text, or after some that give its grid."""
    is_grid = marks is not None or _is_grid(text)
    columns = _moves_to(*_read_grid(text, marks)) if is_grid else _read_columns(text)
    for number, column in enumerate(columns, start=1):
        try:
            board = board.play(column)
        except IllegalMove as error:
            raise PositionError(f"Move {number} is impossible. {error}") from None
    return board._forget_the_order() if is_grid else board


def _is_grid(value: object) -> bool:
    """Is this laid out as the discs on the board, and not as moves?"""
    text = without_scalars(normalise(str(value), "4455", may_be_blank=True))
    text = _RESULT.sub("", text.strip())
    if re.match(r"1[.):]", text) and re.search(r"\s2[.):]", text):
        return False
    signs = re.findall(r"""[^\w\s,;|/()\[\]"'-]|[0XOxo_]|--|- -|\| ++\||' ?'""", text)
    six_rows = len(text) >= 42 and len(re.findall(r"[\n/\]]", text)) >= 5
    return isinstance(value, Mapping) or len(signs) > (2 if six_rows else 12)


def _read_grid(value: object, marks: Marks | None) -> tuple[Sequence[str], str | None]:
    """The cells in reading order, top row first, and the player to move if stated."""
    if isinstance(value, str):
        value = _COLUMN_LABELS.sub("", normalise(value, "4455", may_be_blank=True))
    board = read_board(value, None, 4, (6, 7), marks)
    return board.cells, board.player


def _read_columns(value: object) -> list[int]:
    """The columns in "4455", "4 4 5 5", "1. 4 4 2. 5 5" or [4, 4, 5, 5]."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, str | int | list | tuple):
        raise PositionError(f"A {type(value).__name__} is not a game. {_ADVICE}")
    text = without_scalars(normalise(str(value), "4455", may_be_blank=True))
    text = re.sub("[\"'`]", "", text).strip().removesuffix(".")
    if listed := re.fullmatch(r"[\[(]++([^\[\]()]*+)[\])]++,?", text):
        text = listed[1]
    text = _without_numbers(_RESULT.sub("", text).strip())
    if re.search(r"(^|[,;])\s*+[,;]", text):
        raise PositionError(f"A move is missing before one of the commas. {_ADVICE}")
    # A hyphen parts two moves only between digits: anywhere else it is a minus sign.
    text = re.sub(r"(?<=\d)-(?=\d)|\s-\s", "/", text).strip(",;|/ ")
    for number, symbol in enumerate(re.findall(r"[^\s,;|/]", text), start=1):
        if symbol in "089":
            raise PositionError(
                f"Move {number} is in column {symbol}, but columns count from 1 to 7."
            )
        if symbol not in "1234567":
            pairs = "Pairs and inner lists are not read. " if symbol in "([" else ""
            raise PositionError(f"{symbol!r} is not a column. {pairs}{_ADVICE}")
    columns = [int(symbol) for symbol in re.findall(r"\d", text)]
    _check_grouping(text, columns)
    return columns


def _without_numbers(text: str) -> str:
    """The moves of "1. 4 4 2. 5 5", where the numbers count up and group them alike."""
    before, *parts = _MOVE_NUMBER.split(text)
    if before or not parts:
        return text
    turns = [turn.strip().rstrip(",;") for turn in parts[1::2]]
    sizes = [len(re.findall(r"\d", turn)) for turn in turns]
    for n, (number, size) in enumerate(zip(parts[::2], sizes, strict=True), start=1):
        if (
            int(number) != n
            or not 0 < size <= sizes[0]
            or size < sizes[0]
            and sizes[n:]
        ):
            raise PositionError(
                f"The numbering breaks down at {quoted(f'{number}. {turns[n - 1]}')}. "
                + _ADVICE
            )
    return " ".join(turns)


def _check_grouping(text: str, columns: list[int]) -> None:
    """A digit that is set apart from the rest may be a score, and the first digit of
    each group may number the moves or the players."""
    gaps = re.split(r"\d", text)[1:-1]
    gaps = ["\n" if "\n" in gap else gap.strip() or gap and " " for gap in gaps]
    group = next((n + 1 for n, gap in enumerate(gaps) if gap != gaps[0]), 1)
    even = all(gap == gaps[n % group] for n, gap in enumerate(gaps))
    if gaps and not (even and len(gaps) + 1 >= 2 * group):
        raise PositionError(
            f"The digits of {quoted(text)} are not spaced evenly, so some may be a "
            f"score or a numbering, and not moves. {_ADVICE}"
        )
    firsts = list(enumerate(columns[::group]))
    counts = all(first == n + 1 for n, first in firsts)
    if group > 1 and (counts or all(first == n % 2 + 1 for n, first in firsts)):
        raise PositionError(
            f"The groups in {quoted(text)} begin with 1, 2 and so on. Are those "
            f"columns, or do they number the moves or the players? {_ADVICE}"
        )


def _moves_to(cells: Sequence[str], stated: str | None) -> list[int]:
    """The columns of one game that ends with these cells, top row first."""
    for cell, (disc, below) in enumerate(zip(cells, cells[7:], strict=False)):
        if disc != "." and below == ".":
            raise PositionError(
                f"A disc in column {cell % 7 + 1} has an empty cell below it. Rows go "
                "from the top down: is the grid upside down?"
            )
    xs, os = cells.count("X"), cells.count("O")
    if xs - os not in (0, 1):
        raise PositionError(
            f"X has {xs} discs and O has {os}, but X moves first and they take turns. "
            'If O began, exchange them with marks, as in marks={"X": "O", "O": "X"}.'
        )
    if stated not in (None, "XO"[xs - os]):
        raise PositionError(f"It cannot be {stated}'s turn: X has {xs} and O has {os}.")

    @cache
    def before(last: int, waiting: int) -> list[int] | None:
        """Take back each disc that could have been the last, and so on to the first."""
        if not last:
            return []
        for column, column_bits in COLUMN_BITS.items():
            top = 1 << ((last | waiting) & column_bits).bit_length() >> 1
            if top & last and not (_has_line(last ^ top) or _has_line(waiting)):
                earlier = before(waiting, last ^ top)
                if earlier is not None:
                    return [*earlier, column]
        return None

    x, o = (
        sum(bit for bit, disc in zip(CELL_BITS, cells, strict=True) if disc == mark)
        for mark in "XO"
    )
    moves = before(x, o) if xs > os else before(o, x)
    if moves is None:
        raise PositionError(
            "No game leads to this grid: "
            + (
                "play went on after a line of four."
                if _has_line(x) or _has_line(o)
                else "X and O cannot have dropped these discs in turn, X first."
            )
        )
    return moves


def _has_line(discs: int) -> bool:
    return bool(fourth_cells(discs) & discs)
