"""Draughts, with Black at the top unless it is turned, and its squares numbered."""

from typing import Any

from oandx.course.drawing.boards.chequered import SIDE, arrow, chequered, square_box
from oandx.course.drawing.scene import INK, WHITE, Circle, Lines, Scene, Text
from oandx.games.draughts_moves import COLUMN, ROW, SQUARES

_CROWN = ((-9, 6), (-10, -5), (-4.5, 0), (0, -8), (4.5, 0), (10, -5), (9, 6), (-9, 6))


def scene(position: Any, compact: bool, bottom: str | None) -> Scene:
    boxes = {n: square_box(ROW[n], COLUMN[n], 1, bottom == "black") for n in SQUARES}
    last = [boxes[n] for n in position.last_move.path] if position.last_move else []
    picture = chequered(1, 1, last)
    pieces = position.pieces
    for square, box in sorted(boxes.items(), reverse=bottom == "black"):
        picture.targets[str(square)] = box
        x, y = box[0] + SIDE / 2, box[1] + SIDE / 2
        piece = pieces.get(square, "")
        fill, ink = (INK, WHITE) if piece.lower() == "b" else (WHITE, INK)
        if piece:
            picture.add(Circle(x, y, 17, fill=fill, stroke=INK, width=1.5))
        if piece.isupper():
            crown = tuple((x + dx, y + dy - 4) for dx, dy in _CROWN)
            picture.add(Lines((crown,), fill=ink))
            picture.add(Text(x, y + 9, str(square), 10, ink, minor=True))
        else:
            picture.add(Text(x, y, str(square), 13, ink, minor=True))
    picture.add(*arrow(last if compact else []))
    return picture


def clicks(move: Any) -> list[str]:
    return [str(square) for square in move.path]
