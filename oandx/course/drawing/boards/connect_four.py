"""Connect Four, with the same marks as noughts and crosses."""

from typing import Any

from oandx.course.drawing.boards.grid import mark_shape
from oandx.course.drawing.scene import (
    HIGHLIGHT,
    INK,
    MUTED,
    PAPER,
    Circle,
    Rect,
    Scene,
    Text,
    line,
)

SIDE = 44


def scene(board: Any, compact: bool, bottom: str | None) -> Scene:
    picture = Scene(7 * SIDE + 8, 6 * SIDE + 28)
    picture.add(Rect(1, 1, 7 * SIDE + 6, 6 * SIDE + 6, 8, fill="#d5dfee", stroke=MUTED))
    cells = board.cells
    centres = [(4 + (n % 7 + 0.5) * SIDE, 4 + (n // 7 + 0.5) * SIDE) for n in range(42)]
    last = None
    if board.last_move is not None:
        last = next(n for n in range(board.last_move - 1, 42, 7) if cells[n] != ".")
    for cell, (x, y) in enumerate(centres):
        fill, stroke = (HIGHLIGHT, INK) if cell == last else (PAPER, "none")
        picture.add(Circle(x, y, 0.44 * SIDE, fill=fill, stroke=stroke, width=1.5))
        if cells[cell] != ".":
            picture.add(mark_shape(cells[cell], x, y, 0.9 * SIDE))
    for column in range(1, 8):
        x = 4 + (column - 1) * SIDE
        picture.add(
            Text(x + SIDE / 2, 6 * SIDE + 19, str(column), 14, MUTED, minor=True)
        )
        picture.targets[str(column)] = (x, 4, SIDE, 6 * SIDE)
    if won := board.winning_line:
        picture.add(line(*(centres[cell] for cell in won), stroke=INK, width=4))
    return picture
