"""The 32 dark squares, and how the pieces move on them: steps, and chains of jumps.

Black starts at the top, on 1 to 12, and its men move down the board:

     .  1  .  2  .  3  .  4
     5  .  6  .  7  .  8  .
     .  9  . 10  . 11  . 12
    13  . 14  . 15  . 16  .
     . 17  . 18  . 19  . 20
    21  . 22  . 23  . 24  .
     . 25  . 26  . 27  . 28
    29  . 30  . 31  . 32  .

A set of squares is kept as one whole number: see bits.py. One bit is
left unused after every eight. Then every diagonal step is 4 or 5 bits, and a step off
the side lands on an unused bit. So `pieces << 4` moves a whole set down and to the
left at once, and `pieces << 5` moves it down and to the right.
"""

from collections.abc import Iterable, Iterator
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


class Move(NamedTuple):
    """The squares that a piece visits, and the squares of the pieces that it takes."""

    path: tuple[int, ...]
    captured: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ("x" if self.captured else "-").join(map(str, self.path))

    def __repr__(self) -> str:
        return f"<move {self}>"


# A man is named by its colour. It moves one way along the rows, and a king both ways.
_WAYS = {"black": [1], "white": [-1], "king": [-1, 1]}
_SQUARE_AT = {(ROW[square], COLUMN[square]): square for square in SQUARES}


def _diagonals(kind: str, square: int, length: int) -> Iterator[list[int]]:
    """Each run of `length` squares that lies ahead of this kind of piece."""
    for down in _WAYS[kind]:
        for right in (-1, 1):
            run = [
                (ROW[square] + n * down, COLUMN[square] + n * right)
                for n in range(1, length + 1)
            ]
            if run[-1] in _SQUARE_AT:
                yield [_SQUARE_AT[place] for place in run]


STEPS = {
    kind: {
        square: [(BIT[to], Move((square, to))) for (to,) in _diagonals(kind, square, 1)]
        for square in SQUARES
    }
    for kind in _WAYS
}
JUMPS = {
    kind: {square: list(_diagonals(kind, square, 2)) for square in SQUARES}
    for kind in _WAYS
}


def free_pieces(mine: int, theirs: int, kings: int, player: str) -> tuple[int, int]:
    """The player's pieces that could step, and those that could jump."""
    empty = BOARD ^ mine ^ theirs
    down, up = (mine, mine & kings) if player == "black" else (mine & kings, mine)
    # Work back from the empty squares, to find who has a gap in each direction.
    down_left, down_right = empty >> 4, empty >> 5
    up_right, up_left = empty << 4, empty << 5
    steppers = down & (down_left | down_right) | up & (up_right | up_left)
    # A jump goes over an enemy piece that has such a gap beyond it.
    jump_down = (down_left & theirs) >> 4 | (down_right & theirs) >> 5
    jump_up = (up_right & theirs) << 4 | (up_left & theirs) << 5
    return steppers, down & jump_down | up & jump_up


def steps(steppers: int, empty: int, kings: int, player: str) -> tuple[Move, ...]:
    """Every step that these pieces can make."""
    # Only the squares nearby matter, and a search meets the same ones many times.
    nearby = steppers << 4 | steppers << 5 | steppers >> 4 | steppers >> 5
    return _steps(steppers, empty & nearby, kings & steppers, player)


@lru_cache(maxsize=16384)
def _steps(steppers: int, empty: int, kings: int, player: str) -> tuple[Move, ...]:
    found = [
        move
        for square in squares_in(steppers)
        for to, move in STEPS["king" if BIT[square] & kings else player][square]
        if to & empty
    ]
    return tuple(found)


def jumps(jumpers: int, theirs: int, empty: int, kings: int, player: str) -> list[Move]:
    """Every chain of jumps that these pieces can make."""
    found = []
    for square in squares_in(jumpers):
        kind = "king" if BIT[square] & kings else player
        # The piece has left its square, so a king may go round and land there again.
        found += _chains(Move((square,)), kind, theirs, empty | BIT[square])
    return found


def _chains(so_far: Move, kind: str, targets: int, empty: int) -> list[Move]:
    """Every way to finish a chain. A man has no jump from the far row, so it stops."""
    found = []
    for over, to in JUMPS[kind][so_far.path[-1]]:
        if BIT[over] & targets and BIT[to] & empty:
            longer = Move((*so_far.path, to), (*so_far.captured, over))
            found += _chains(longer, kind, targets ^ BIT[over], empty)
    return found or [so_far]
