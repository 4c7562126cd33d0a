"""The rules of Connect Four, and what a search can use to play it well.

A set of cells is one whole number, with a bit for each cell: see bits.py. Each column
takes seven bits, from the bottom up. The seventh is always clear, so that no line can
run on into the next column.

    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42

Shifting by 1 moves a whole set up a row, by 7 along a row, and by 6 or 8 diagonally.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import product
from typing import Self

from oandx.games.base import BoardGame, numbered_move
from oandx.games.bits import rows_of
from oandx.position import IllegalMove

ROWS = 6
COLUMNS = (1, 2, 3, 4, 5, 6, 7)
CENTRE_FIRST = (4, 3, 5, 2, 6, 1, 7)

COLUMN_BITS = {column: 0b111111 << 7 * (column - 1) for column in COLUMNS}
FULL = sum(COLUMN_BITS.values())
BOTTOM_ROW = FULL & ~(FULL << 1)
ODD_ROWS = BOTTOM_ROW * 0b010101  # The first, third and fifth from the bottom.

# The bit for each cell in reading order, top row first.
CELL_BITS = [1 << 7 * across + 5 - down for down in range(ROWS) for across in range(7)]

LINES = tuple(
    tuple(7 * (row + n * down) + column + n * across for n in range(4))
    for row, column in product(range(ROWS), range(7))
    for down, across in ((0, 1), (1, -1), (1, 0), (1, 1))
    if row + 3 * down < ROWS and 0 <= column + 3 * across < 7
)

# How many lines pass through the cell that each bit stands for.
LINES_THROUGH = {
    bit: sum(cell in line for line in LINES) for cell, bit in enumerate(CELL_BITS)
}

_UNKNOWN = 0  # A grid does not say in what order its discs were dropped.


class ConnectFour(BoardGame):
    """A Connect Four board. X moves first, and a move is a column from 1 to 7."""

    # "My" means the player to move. A threat is an empty cell that would complete a
    # line of four.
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
        from oandx.parsing.connect_four import parse_connect_four

        return parse_connect_four(cls(), text, marks)

    def _forget_the_order(self) -> Self:
        self._played = (_UNKNOWN,) * len(self._played)
        return self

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
        marks = "OX" if len(self._played) % 2 else "XO"
        return _discs(self._mine, self._taken, marks)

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

    def _most_moves_left(self) -> int:
        return 42 - len(self._played)

    # Tables compare boards so often that these are written out, for speed.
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
            return "/".join(rows_of(self.cells, 7))
        return "".join(map(str, self._played))


@lru_cache(maxsize=2048)  # So that `board.cells[n]` is cheap inside a loop.
def _discs(mine: int, taken: int, marks: str) -> tuple[str, ...]:
    return tuple(
        marks[0] if bit & mine else marks[1] if bit & taken else "."
        for bit in CELL_BITS
    )


def fourth_cells(discs: int) -> int:
    """The cells, empty or not, that would make four in a row with these discs."""
    found = discs << 1 & discs << 2 & discs << 3  # On top of three.
    for step in (6, 7, 8):
        behind, ahead = discs << step, discs >> step
        two_behind, two_ahead = behind & behind << step, ahead & ahead >> step
        found |= two_behind & (ahead | two_behind << step)
        found |= two_ahead & (behind | two_ahead >> step)
    return found & FULL


def started_lines(discs: int, against: int) -> int:
    """How many level or diagonal lines hold two or more `discs`, and no `against`."""
    free, count = FULL ^ against, 0
    for step in (6, 7, 8):
        pairs = free & free >> step
        either, both = discs | discs >> step, discs & discs >> step
        started = either & either >> 2 * step | both | both >> 2 * step
        count += (pairs & pairs >> 2 * step & started).bit_count()
    return count


def mirrored(cells: int) -> int:
    """The same cells, seen from the other side of the board."""
    return (
        (cells & 0x7F) << 42
        | (cells & 0x7F << 7) << 28
        | (cells & 0x7F << 14) << 14
        | cells & 0x7F << 21
        | cells >> 14 & 0x7F << 14
        | cells >> 28 & 0x7F << 7
        | cells >> 42
    )
