"""The points of a Go board, and which of them touch.

A set of points is one whole number: see bits.py. Shifting it by 1 moves every
point sideways at once, and shifting it by `size` moves them a row.
"""

from functools import cache
from reprlib import repr as brief

from oandx.games.base import whole_number
from oandx.games.bits import bits
from oandx.position import PositionError

LARGEST_SIZE = 19

Move = int | str
PASS = "pass"
LETTERS = "ABCDEFGHJKLMNOPQRST"  # I is left out, since it looks like 1


class Points:
    """All that boards of one size share. Get one from `points_of`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.count = size * size
        self.all = bits(range(self.count))
        self._not_left = bits(p for p in range(self.count) if p % size)
        self._not_right = self._not_left >> 1
        self.next_to = [self.beside(1 << point) for point in range(self.count)]
        self.names = [
            f"{LETTERS[p % size]}{size - p // size}" for p in range(self.count)
        ]
        self.corners_of = [
            bits(
                row * size + column
                for row in (point // size - 1, point // size + 1)
                for column in (point % size - 1, point % size + 1)
                if 0 <= row < size and 0 <= column < size
            )
            for point in range(self.count)
        ]

    def beside(self, points: int) -> int:
        """Every point that is next to one of these."""
        sideways = (points & self._not_left) >> 1 | (points & self._not_right) << 1
        return sideways | points >> self.size | points << self.size & self.all

    def reached(self, start: int, through: int) -> int:
        """The points of `through` that are joined to `start` by a path within it."""
        found = 0
        while (more := self.beside(start | found) & through) != found:
            found = more
        return found

    def smothered(self, group: int, stones: int, empty: int) -> int:
        """The whole group of these stones if it touches no empty point, or else 0."""
        while True:
            around = self.beside(group)
            if around & empty:
                return 0
            if not around & stones & ~group:
                return group
            group |= around & stones

    def all_breathe(self, black: int, white: int) -> bool:
        """Whether every group of stones touches an empty point."""
        empty = self.all ^ black ^ white
        return all(self.reached(empty, stones) == stones for stones in (black, white))

    def place(self, point: int, mine: int, theirs: int) -> tuple[int, int]:
        """Add my stone, remove their smothered groups, and then remove mine."""
        stone = 1 << point
        mine |= stone
        empty = self.all ^ mine ^ theirs
        touching = self.next_to[point] & theirs
        while touching:
            neighbour = touching & -touching  # the lowest bit
            taken = self.smothered(neighbour, theirs, empty)
            theirs ^= taken
            empty |= taken
            touching &= ~(neighbour | taken)
        if not self.next_to[point] & empty:
            mine ^= self.smothered(stone, mine, empty)
        return mine, theirs

    def is_eye(self, point: int, mine: int, theirs: int) -> bool:
        """Whether my stones surround this point, and the opponent cannot cut them.

        Enemy stones on two of its corners could, or on one at the edge of the board.
        """
        if self.next_to[point] & ~mine:
            return False
        corners = self.corners_of[point]
        return (corners & theirs).bit_count() < (2 if corners.bit_count() == 4 else 1)


_points_of = cache(Points)


def points_of(size: object) -> Points:
    """The points of a board of this size."""
    if (side := whole_number(size, range(1, LARGEST_SIZE + 1))) is None:
        raise PositionError(
            f"The size must be a whole number from 1 to {LARGEST_SIZE}, "
            f"not {brief(size)}."
        )
    return _points_of(side)
