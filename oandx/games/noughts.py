"""The rules of noughts and crosses, for any shape of board.

A list of marks would be easier to read, but a search would take twice as long. So each
player's cells are a set, kept in one number. Read the first lines of bits.py first.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Self

from oandx.games.base import BoardGame, numbered_move
from oandx.games.bits import holding, marked_cells, rows_of
from oandx.games.noughts_grid import Grid, grid_of
from oandx.position import IllegalMove, other

_blank = object.__new__  # Makes a board without the work of __init__.


class OandX(BoardGame):
    """A noughts and crosses board, and whose turn it is.

    `shape` is (rows, columns) or (layers, rows, columns), and `k` in a row wins: by
    default, the shortest side. A move is a cell number, from 0 in reading order.
    """

    # _mine and _theirs are the cells of the player to move and of the opponent. Each
    # set is kept as one number, with a bit for each cell: see bits.py.
    __slots__ = ("_grid", "_last", "_mine", "_outcome", "_theirs", "_x_to_move")
    _look = "noughts"

    def __init__(self, shape: Sequence[int] = (3, 3), k: int | None = None) -> None:
        self._grid: Grid = grid_of(shape, k)
        self._mine = self._theirs = 0
        self._x_to_move = True
        self._last: int | None = None
        self._outcome: int | None = None

    def moves(self) -> tuple[int, ...]:
        """The empty cells in reading order; none once the game is over."""
        if self._outcome is not None:
            return ()
        return self._grid.empty_cells(self._mine | self._theirs)

    def play(self, move: int) -> Self:
        """The board after the player to move has marked that cell."""
        grid = self._grid
        if type(move) is not int or not 0 <= move < grid.size:
            move = numbered_move(move, range(grid.size), "cell")
        if self._outcome is not None:
            raise self._game_over()
        mine, theirs = self._mine, self._theirs
        marked = mine | 1 << move  # The set of my cells, with this one added.
        if marked == mine or marked & theirs:  # It was already mine, or it is theirs.
            raise IllegalMove(f"Cell {move} already holds an {self.cells[move]}.")

        after = _blank(type(self))
        after._grid = grid
        after._mine = theirs  # The turn passes, so the two sets change places.
        after._theirs = marked
        after._x_to_move = not self._x_to_move
        after._last = move
        for line in grid.lines_through[move]:
            if (marked & line) == line:  # All of the line's cells are marked.
                after._outcome = -1
                return after
        after._outcome = 0 if marked | theirs == grid.full else None
        return after

    def outcome(self) -> int | None:
        """None while the game goes on, else its value for the player to move.

        That is 0 or -1, and never 1: a line is made by the player who has just moved.
        """
        return self._outcome

    @classmethod
    def parse(
        cls,
        text: object,
        *,
        player: str | None = None,
        k: int | None = None,
        shape: Sequence[int] | None = None,
        marks: Mapping[str, Hashable] | None = None,
    ) -> Self:
        """Read a board such as "XO./X../...". `/` parts rows and `//` parts layers.

        For a board of numbers, say which is whose: `marks={"X": 1, "O": -1}`.
        """
        from oandx.parsing.noughts import parse_noughts

        return cls._holding(*parse_noughts(text, player, k, shape, marks))

    @classmethod
    def _holding(cls, grid: Grid, cells: Sequence[str], player: str) -> Self:
        board = _blank(cls)
        board._grid = grid
        board._mine = holding(player, cells)
        board._theirs = holding(other(player), cells)
        board._x_to_move = player == "X"
        board._last = None
        if board.winning_line:
            board._outcome = -1
        else:
            board._outcome = None if "." in cells else 0
        return board

    @property
    def player(self) -> str:
        """Whose turn it is: "X" or "O"."""
        return "X" if self._x_to_move else "O"

    @property
    def shape(self) -> tuple[int, ...]:
        """(rows, columns) or (layers, rows, columns)."""
        return self._grid.shape

    @property
    def k(self) -> int:
        """How many marks in a row win."""
        return self._grid.k

    @property
    def cells(self) -> tuple[str, ...]:
        """The mark in each cell, "X", "O" or ".", in reading order."""
        marks = "XO" if self._x_to_move else "OX"
        return marked_cells(self._mine, self._theirs, marks, self._grid.size)

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """Every line that wins the game, as cell numbers."""
        return self._grid.lines

    @property
    def last_move(self) -> int | None:
        """The move that made this board, if it was played and not typed."""
        return self._last

    @property
    def winning_line(self) -> tuple[int, ...]:
        """The cells of a completed line; empty if there is none."""
        for line, mask in zip(self.lines, self._grid.line_bits, strict=True):
            if self._theirs & mask == mask:
                return line
        return ()

    def line_dominance(self) -> float:
        """A heuristic: how much of the open lines belongs to the player to move?

        A line is open to a player while the opponent has no mark in it. It scores
        the square of the number of marks that the player has there.
        """
        mine = theirs = 0
        for line in self._grid.line_bits:
            if not line & self._theirs:
                mine += (line & self._mine).bit_count() ** 2
            elif not line & self._mine:
                theirs += (line & self._theirs).bit_count() ** 2
        return (mine - theirs) / (mine + theirs + 1)

    heuristic = line_dominance

    def ordered_moves(self) -> list[int]:
        """The empty cells, those on the most lines first: centre, corners, edges."""
        if self._outcome is not None:
            return []
        taken = self._mine | self._theirs
        return [cell for cell in self._grid.busiest_first if not taken >> cell & 1]

    def candidate_moves(self) -> list[int]:
        """A win if there is one, else a block, else all of `ordered_moves`."""
        cell = self._urgent_cell()
        return self.ordered_moves() if cell is None else [cell]

    def is_forced(self) -> bool:
        """Is there a line that the player to move must complete or block now?"""
        return self._urgent_cell() is not None

    def canonical(self) -> Hashable:
        """A key that this board shares with its rotations and reflections."""
        cells = self.cells
        images = ("".join([cells[c] for c in turn]) for turn in self._grid.symmetries)
        return min(images), self.player, self.shape, self.k

    def _most_moves_left(self) -> int:
        return len(self.moves())

    def _urgent_cell(self) -> int | None:
        going = self._outcome is None
        return self._grid.urgent_cell(self._mine, self._theirs) if going else None

    # Tables compare boards so often that these are written out, for speed.
    def __eq__(self, board: object) -> bool:
        return (
            isinstance(board, OandX)
            and self._mine == board._mine
            and self._theirs == board._theirs
            and self._x_to_move == board._x_to_move
            and self._grid is board._grid
            and self._rules is board._rules
        )

    def __hash__(self) -> int:
        return hash((self._mine, self._theirs))

    def __str__(self) -> str:
        *_, height, width = self.shape
        rows = rows_of(self.cells, width)
        layers = ["/".join(rows[n : n + height]) for n in range(0, len(rows), height)]
        notes = []  # For whatever the cells alone would not tell a reader.
        if self.player == "O" and self._mine.bit_count() == self._theirs.bit_count():
            notes.append("O to move")
        if self.k != min(self.shape):
            notes.append(f"k={self.k}")
        if 1 in self.shape:
            notes.append("shape=" + "x".join(map(str, self.shape)))
        return "//".join(layers) + (f" ({', '.join(notes)})" if notes else "")
