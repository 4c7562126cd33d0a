"""The 4x4x4 board in the form that the proof works on.

A position is two whole numbers, `x` and `o`, with bit n set if that player holds
cell n. Making an `OandX` for each of millions of positions would take too long.
"""

from collections.abc import Iterator

from oandx.games.bits import holding, marked_cells
from oandx.games.noughts import OandX
from oandx.games.noughts_grid import grid_of
from oandx.position import GameOver

SHAPE = (4, 4, 4)
GRID = grid_of(SHAPE)
EVERY_CELL = GRID.full
LINES = GRID.line_bits
LINES_THROUGH = GRID.lines_through


class NotProved(ValueError):
    """X has not been shown to win. `board` is the position that escapes."""

    def __init__(self, reason: str, board: OandX) -> None:
        super().__init__(reason, board)
        self.board = board

    def __str__(self) -> str:
        return f"{self.args[0]}: {self.board}"


def cells_in(cells: int) -> Iterator[int]:
    """The number of each bit that is set, lowest first."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def winning_cells(mine: int, theirs: int) -> int:
    """The empty cells that would complete a line of mine."""
    found = 0
    for line in LINES:
        if not line & theirs and (line & mine).bit_count() == 3:
            found |= line & ~mine
    return found


def marks_of(board: OandX) -> tuple[int, int]:
    """X's cells and O's cells. Anything but a 4x4x4 board is refused."""
    if not isinstance(board, OandX):
        raise TypeError(
            f"This needs a board such as OandX((4, 4, 4)), not {type(board).__name__}."
        )
    if board.shape != SHAPE or board.k != 4:
        raise ValueError(
            "This works only on OandX((4, 4, 4)), with 4 in a row to win, but the "
            f"board has shape {board.shape} and {board.k} in a row."
        )
    return holding("X", board.cells), holding("O", board.cells)


def unfinished_marks(board: OandX) -> tuple[int, int]:
    """The same, for a game that goes on."""
    marks = marks_of(board)
    if board.winner() is not None:
        raise GameOver(f"The game is already over on this board: {board}")
    return marks


def marks_in_play(board: OandX) -> tuple[int, int]:
    """The same, for a game that a proof can be about: X began it, and it goes on."""
    x, o = unfinished_marks(board)
    if x.bit_count() - o.bit_count() != (board.player == "O"):
        raise ValueError(
            "A proof is about games in which X moves first, but O began this one."
        )
    return x, o


def board_of(x: int, o: int) -> OandX:
    """The board with these marks, in a game that X began."""
    player = "O" if x.bit_count() > o.bit_count() else "X"
    return OandX._holding(GRID, marked_cells(x, o, "XO", 64), player)
