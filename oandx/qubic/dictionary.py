"""A dictionary of X's moves, and the text form that Patashnik's proof uses.

Each line is a position, a space and a move. The position lists the cells in order:
`x`, `o`, or a number of empty cells. Anything above a line of dashes is a header.
"""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from oandx.games.bits import holding, marked_cells
from oandx.games.noughts import OandX
from oandx.qubic.cube import LINES, board_of, marks_of
from oandx.qubic.symmetry import standard_form
from oandx.support.files import write_file

SHIPPED = Path(__file__).with_name("qubic.dictionary")
Moves = dict[tuple[int, int], int]

_HEADER = """\
Moves for X in 4x4x4 noughts and crosses, written by oandx.
Each line is a position, a space and X's move, a cell from 0 to 63. A position lists
the cells in order: x, o, or a number of empty cells. It stands for all its images
under the 192 symmetries. X wins at once if it can, or else blocks, or else plays the
move listed here, or else has a run of threats.
----------------------------------------
"""


class Dictionary:
    """X's move in some positions. `dictionary[board]` is the move for that board.

    One entry serves a board and all its images under the symmetries. Looping over a
    dictionary gives one board for each entry, those with the fewest marks first.
    """

    def __init__(self, moves: Moves) -> None:
        # Each position is in its standard form, and its move is turned to match.
        self._moves = dict(sorted(moves.items(), key=_fewest_marks))

    def _move(self, x: int, o: int) -> int | None:
        position, symmetry = standard_form(x, o)
        move = self._moves.get(position)
        return None if move is None else symmetry.index(move)

    def __getitem__(self, board: OandX) -> int:
        move = self._move(*marks_of(board))
        if move is None or board.player != "X":
            raise KeyError(f"The dictionary has no move for {board}.")
        return move

    def __contains__(self, board: OandX) -> bool:
        return self._move(*marks_of(board)) is not None and board.player == "X"

    def __iter__(self) -> Iterator[OandX]:
        return (board_of(x, o) for x, o in self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def without(self, board: OandX) -> "Dictionary":
        """A copy that lacks this board's entry: a damaged proof to try checking."""
        self[board]  # Raises the error if there is no such entry.
        moves = dict(self._moves)
        del moves[standard_form(*marks_of(board))[0]]
        return Dictionary(moves)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file that `load` reads back, whole or not at all."""
        write_file(path, _HEADER + str(self))

    def __eq__(self, another: object) -> bool:
        return isinstance(another, Dictionary) and self._moves == another._moves

    def __str__(self) -> str:
        return "".join(
            f"{write_position(*position)} {move}\n"
            for position, move in self._moves.items()
        )

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} move{'' if len(self) == 1 else 's'}>"


def _fewest_marks(entry: tuple[tuple[int, int], int]) -> tuple[int, int, int]:
    (x, o), _ = entry
    return x.bit_count(), x, o


def load(path: str | PathLike[str] | None = None) -> Dictionary:
    """Read a dictionary file; by default, the whole proof that comes with oandx."""
    path = SHIPPED if path is None else Path(path)
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    dashes = (n for n, line in enumerate(lines, 1) if re.fullmatch(r"-{4,}\s*", line))
    header = max(dashes, default=0)
    moves: Moves = {}
    for number, line in enumerate(lines[header:], header + 1):
        if not line.strip():
            continue
        try:
            position, move = read_entry(line)
            if position in moves:
                raise ValueError("an earlier line has this position, or an image of it")
        except ValueError as error:
            raise ValueError(
                f"Line {number} of {path.name} is {line[:80]!r}, but {error}."
            ) from None
        moves[position] = move
    return Dictionary(moves)


def dictionary_or_shipped(dictionary: Dictionary | None) -> Dictionary:
    """The dictionary that was passed as an argument, or else our own."""
    if dictionary is None:
        return load()
    if isinstance(dictionary, OandX):
        raise TypeError(
            "This is a board, not a dictionary. To check the branch under a board, "
            "use qubic.check(board=...); to get a move, qubic.FirstPlayer()(board)."
        )
    if not isinstance(dictionary, Dictionary):
        raise TypeError(
            "This needs a dictionary from qubic.load(...) or qubic.prove(...), "
            f"not {type(dictionary).__name__}."
        )
    return dictionary


def read_entry(line: str) -> tuple[tuple[int, int], int]:
    """The position and move on one line, turned to the standard form."""
    match = re.fullmatch(r"((?:[0-9]{0,2}[xo])*[0-9]{0,2}) ([0-9]{1,2})\s*", line)
    if not match:
        raise ValueError("an entry is a position, a space and a move, such as 'x2o 12'")
    cells = re.sub("[0-9]+", lambda gap: "." * int(gap[0]), match[1])
    move = int(match[2])
    if len(cells) > 64 or move > 63:
        raise ValueError("the board has only the cells 0 to 63")
    x, o = holding("x", cells), holding("o", cells)
    if x.bit_count() != o.bit_count():
        raise ValueError("X is to move, so there must be as many x's as o's")
    if any(mask & x == mask or mask & o == mask for mask in LINES):
        raise ValueError("that game is already over")
    if (x | o) >> move & 1:
        raise ValueError(f"cell {move} is not empty")
    position, symmetry = standard_form(x, o)
    return position, symmetry[move]


def write_position(x: int, o: int) -> str:
    """The position as a dictionary writes it, such as "x2o"."""
    cells = "".join(marked_cells(x, o, "xo", 64))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), cells.rstrip("."))
