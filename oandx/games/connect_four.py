"""The rules of Connect Four, and what a search can use to play it well."""

from collections.abc import Hashable, Mapping
from typing import Self

from oandx.games.base import BoardGame, numbered_move
from oandx.games.connect_four_grid import (
    BOTTOM_ROW,
    CELL_BITS,
    CENTRE_FIRST,
    COLUMN_BITS,
    COLUMNS,
    FULL,
    LINES,
    LINES_THROUGH,
    ODD_ROWS,
    fourth_cells,
    mirrored,
    started_lines,
)
from oandx.parsing.connect_four import is_grid, read_columns, read_grid
from oandx.parsing.connect_four_reachable import moves_to
from oandx.position import IllegalMove, PositionError, other

_UNKNOWN = 0  # A grid does not say in what order its discs were dropped.


class ConnectFour(BoardGame):
    """A Connect Four board. X moves first, and a move is a column from 1 to 7."""

    # Sets of cells are numbers (see grid.py), and "my" means the player to move.
    # A threat is an empty cell that would complete a line of four.
    __slots__ = (
        "_lead",
        "_mine",
        "_my_threats",
        "_outcome",
        "_played",
        "_taken",
        "_their_threats",
    )
    _look = "connect_four"

    def __init__(self) -> None:
        self._mine = self._taken = self._my_threats = self._their_threats = 0
        self._lead = 0  # Lines through my discs, less lines through theirs.
        self._played: tuple[int, ...] = ()
        self._outcome: int | None = None

    def moves(self) -> list[int]:
        """The columns with room, from left to right; none once the game is over."""
        empty = FULL ^ self._taken if self._outcome is None else 0
        return [column for column in COLUMNS if empty & COLUMN_BITS[column]]

    def play(self, move: int) -> Self:
        """The board after the player to move has dropped a disc into that column."""
        if type(move) is not int or not 1 <= move <= 7:
            move = numbered_move(move, range(1, 8), "column")
        if self._outcome is not None:
            raise self._game_over()
        # Adding 1 to a column of discs carries up to its lowest empty cell.
        disc = (self._taken + BOTTOM_ROW) & COLUMN_BITS[move]
        if not disc:
            raise IllegalMove(f"There is no room: column {move} is full.")

        after = object.__new__(type(self))
        after._mine = self._mine ^ self._taken
        after._taken = taken = self._taken | disc
        after._my_threats = self._their_threats & ~disc
        after._their_threats = fourth_cells(self._mine | disc) & ~taken
        after._lead = -self._lead - LINES_THROUGH[disc]
        after._played = (*self._played, move)
        after._outcome = -1 if disc & self._my_threats else 0 if taken == FULL else None
        return after

    def outcome(self) -> int | None:
        """None while the game goes on, else its value for the player to move."""
        return self._outcome

    @classmethod
    def parse(
        cls, text: object, *, marks: Mapping[str, Hashable] | None = None
    ) -> Self:
        """Read the columns played, such as "4455", where column 1 is on the left.

        Or read a grid, top row first. If it holds numbers or colours, say which are
        whose, as in `marks={"X": 1, "O": 2}`.
        """
        board = cls()
        if marks is not None or is_grid(text):
            for column in moves_to(*read_grid(text, marks)):
                board = board.play(column)
            board._played = (_UNKNOWN,) * len(board._played)
            return board
        for number, column in enumerate(read_columns(text), start=1):
            try:
                board = board.play(column)
            except IllegalMove as error:
                raise PositionError(f"Move {number} is impossible. {error}") from None
        return board

    @property
    def player(self) -> str:
        """Whose turn it is: "X" or "O"."""
        return "O" if len(self._played) % 2 else "X"

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return 6, 7

    @property
    def cells(self) -> tuple[str, ...]:
        """The disc in each cell, "X", "O" or ".", in reading order, top row first."""
        mover, opponent = self.player, other(self.player)
        return tuple(
            mover if bit & self._mine else opponent if bit & self._taken else "."
            for bit in CELL_BITS
        )

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """Every line of four, as cell numbers."""
        return LINES

    @property
    def last_move(self) -> int | None:
        """The column that was played last, if that is known."""
        return self._played[-1] or None if self._played else None

    @property
    def winning_line(self) -> tuple[int, ...]:
        """The cells of a completed line; empty if there is none."""
        theirs = self._mine ^ self._taken
        for line in LINES:
            if all(CELL_BITS[cell] & theirs for cell in line):
                return line
        return ()

    def heuristic(self) -> float:
        """A guess for the player to move, from central discs, open lines and threats.

        As the board fills up, X tends to get the odd rows and O the even ones, so a
        threat counts for more in its owner's rows. One that lies just above a threat
        of the opponent's is unlikely to be reached.
        """
        my_rows = ~ODD_ROWS if len(self._played) % 2 else ODD_ROWS
        mine = self._my_threats & ~(self._their_threats << 1)
        theirs = self._their_threats & ~(self._my_threats << 1)
        threats = mine.bit_count() - theirs.bit_count()
        well_placed = (mine & my_rows).bit_count() - (theirs & ~my_rows).bit_count()
        me, them = self._mine, self._mine ^ self._taken
        lines = started_lines(me, them) - started_lines(them, me)
        score = self._lead + 5 * lines + 4 * threats + 12 * well_placed
        return score / (abs(score) + 50)

    def ordered_moves(self) -> list[int]:
        """The columns with room, from the centre outwards."""
        empty = FULL ^ self._taken if self._outcome is None else 0
        return [column for column in CENTRE_FIRST if empty & COLUMN_BITS[column]]

    def candidate_moves(self) -> list[int]:
        """A win, else a block, else the columns that do not open a win above."""
        if self._outcome is not None:
            return []
        playable = (self._taken + BOTTOM_ROW) & FULL
        urgent = playable & self._my_threats or playable & self._their_threats
        cells = urgent or playable & ~(self._their_threats >> 1) or playable
        columns = [column for column in CENTRE_FIRST if cells & COLUMN_BITS[column]]
        if urgent or len(columns) == 1:
            return columns[:1]

        def promise(column: int) -> int:
            disc = cells & COLUMN_BITS[column]
            threats = fourth_cells(self._mine | disc) & ~self._taken
            return 16 * threats.bit_count() + LINES_THROUGH[disc]

        return sorted(columns, key=promise, reverse=True)

    def is_forced(self) -> bool:
        """Is there a line that the player to move must complete or block now?"""
        threats = self._my_threats | self._their_threats
        return (self._taken + BOTTOM_ROW) & threats != 0

    def canonical(self) -> Hashable:
        """A key that this board shares with its mirror image."""
        key = self._mine + self._taken  # No two boards have the same sum.
        return min(key, mirrored(key))

    def __eq__(self, board: object) -> bool:
        return (
            isinstance(board, ConnectFour)
            and self._mine == board._mine
            and self._taken == board._taken
            and self._rules is board._rules
        )

    def __hash__(self) -> int:
        return hash((self._mine, self._taken))

    def __str__(self) -> str:
        if _UNKNOWN in self._played:
            return "/".join("".join(self.cells[n : n + 7]) for n in range(0, 42, 7))
        return "".join(map(str, self._played))
