"""The 192 ways to move the cells about so that every line is still a line."""

from functools import cache
from itertools import permutations
from struct import Struct

from oandx.games.bits import bits
from oandx.games.noughts import OandX
from oandx.qubic.cube import EVERY_CELL, GRID, cells_in, marks_of


@cache
def symmetries() -> tuple[tuple[int, ...], ...]:
    """Each symmetry, as the cell to which it sends every cell. The first moves none.

    Along a line, each coordinate stays fixed, counts up or counts down. So we may
    relabel 0, 1, 2 and 3 in all three coordinates at once, provided that labels which
    were mirror images (n and 3 - n) still are. Then we may turn or reflect the cube.
    """
    found = set()
    for label in permutations(range(4)):
        if all(label[3 - n] == 3 - label[n] for n in range(4)):
            moved = [GRID.cell_at[tuple(label[n] for n in at)] for at in GRID.points]
            found |= {tuple(turn[cell] for cell in moved) for turn in GRID.symmetries}
    return tuple(sorted(found))


# A position fits in 128 bits, with X's cells above O's. For each of those bits, this
# table holds its 192 images side by side in one long number, so that one addition
# places a mark in every image at once.
_IMAGES = [
    bits(128 * n + shift + image[cell] for n, image in enumerate(symmetries()[::-1]))
    for shift in (0, 64)
    for cell in range(64)
]
_SIDE_BY_SIDE = Struct("16s" * len(symmetries()))


def standard_form(x: int, o: int) -> tuple[tuple[int, int], tuple[int, ...]]:
    """The one image that stands for all 192, and a symmetry that leads to it."""
    together = sum(_IMAGES[bit] for bit in cells_in(x << 64 | o))
    images = _SIDE_BY_SIDE.unpack(together.to_bytes(_SIDE_BY_SIDE.size))
    least = min(images)
    both = int.from_bytes(least)
    return (both >> 64, both & EVERY_CELL), symmetries()[images.index(least)]


def equivalent(board: OandX, another: OandX) -> bool:
    """Does some symmetry turn one board into the other?"""
    first, second = (standard_form(*marks_of(b))[0] for b in (board, another))
    return first == second and board.player == another.player
