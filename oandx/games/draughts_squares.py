"""The 32 dark squares, and sets of them.

Black starts at the top, on 1 to 12, and its men move down the board:

     .  1  .  2  .  3  .  4
     5  .  6  .  7  .  8  .
     .  9  . 10  . 11  . 12
    13  . 14  . 15  . 16  .
     . 17  . 18  . 19  . 20
    21  . 22  . 23  . 24  .
     . 25  . 26  . 27  . 28
    29  . 30  . 31  . 32  .

A set of squares is kept as one whole number: see games/bits.py. One bit is
left unused after every eight. Then every diagonal step is 4 or 5 bits, and a step off
the side lands on an unused bit. So `pieces << 4` moves a whole set down and to the
left at once, and `pieces << 5` moves it down and to the right.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

SQUARES = range(1, 33)
BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in SQUARES}
ROW = {square: (square - 1) // 4 for square in SQUARES}
COLUMN = {square: 2 * ((square - 1) % 4) + 1 - ROW[square] % 2 for square in SQUARES}


def set_of(squares: Iterable[int]) -> int:
    """The set of squares as one number."""
    return sum(BIT[square] for square in squares)


@lru_cache(maxsize=16384)
def squares_in(pieces: int) -> tuple[int, ...]:
    """The squares in the set, in order."""
    return tuple([square for square, bit in BIT.items() if pieces & bit])


BOARD = set_of(SQUARES)
ROWS = [set_of(square for square in SQUARES if ROW[square] == row) for row in range(8)]
CROWNING_ROW = {"black": ROWS[7], "white": ROWS[0]}


class Placement(NamedTuple):
    """Where the pieces stand, and whose turn it is."""

    mine: int  # the pieces of the player to move
    theirs: int
    kings: int  # of both players
    player: str
