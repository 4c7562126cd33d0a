"""The board that draughts and chess share."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from oandx.course.drawing.scene import BLUE, INK, MUTED, Box, Lines, Rect, Scene, line

SIDE = 42


def square_box(row: int, column: int, left: float, turned: bool) -> Box:
    if turned:
        row, column = 7 - row, 7 - column
    return left + column * SIDE, 1 + row * SIDE, SIDE, SIDE


def chequered(left: float, bottom: float, lit: Sequence[Box]) -> Scene:
    """An empty board with margins for labels, and the last move's squares lit."""
    picture = Scene(left + 8 * SIDE + 1, 1 + 8 * SIDE + bottom)
    picture.add(Rect(left, 1, 8 * SIDE, 8 * SIDE, fill="#f6eddc"))
    for row in range(8):
        for column in range(1 - row % 2, 8, 2):
            picture.add(Rect(*square_box(row, column, left, False), fill="#c9ab80"))
    picture.add(Rect(left, 1, 8 * SIDE, 8 * SIDE, stroke=MUTED, width=1.5))
    for x, y, w, h in lit:
        picture.add(Rect(x + 1, y + 1, w - 2, h - 2, fill="#f7d560", stroke=INK))
    return picture


def arrow(squares: Sequence[Box]) -> list[Lines]:
    """A move's path, bold enough for a thumbnail. It stops short of the piece."""
    path = [(x + SIDE / 2, y + SIDE / 2) for x, y, _, _ in squares]
    for before, end in list(pairwise(path))[-1:]:
        dx, dy = ((a - b) / dist(before, end) for a, b in zip(before, end, strict=True))
        tip, neck = ((end[0] + n * dx, end[1] + n * dy) for n in (13, 35))
        left, right = ((neck[0] + n * dy, neck[1] - n * dx) for n in (14, -14))
        return [
            line(*path[:-1], neck, stroke=BLUE, width=9),
            Lines(((tip, left, right, tip),), fill=BLUE),
        ]
    return []
