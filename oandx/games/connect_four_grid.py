"""The Connect Four board as bits.

A set of cells is one whole number. Each column takes seven bits, from the bottom up.
The seventh is always clear, so that no line can run on into the next column.

    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42

Shifting by 1 moves a whole set up a row, by 7 along a row, and by 6 or 8 diagonally.
"""

from itertools import product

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
