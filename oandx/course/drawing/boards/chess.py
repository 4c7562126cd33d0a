"""Chess, with White at the bottom unless it is turned."""

from typing import Any

from oandx.course.drawing.boards.chequered import SIDE, arrow, chequered, square_box
from oandx.course.drawing.boards.chess_pieces import UNITS, piece
from oandx.course.drawing.scene import MUTED, Placed, Scene, Text

FILES = "abcdefgh"
MARGIN = 16
_PROMOTIONS = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}


def scene(position: Any, compact: bool, bottom: str | None) -> Scene:
    boxes = {
        f"{file}{8 - row}": square_box(row, column, MARGIN, bottom == "black")
        for row in range(8)
        for column, file in enumerate(FILES)
    }
    last = (
        [boxes[s] for s in clicks(position.last_move)[:2]] if position.last_move else []
    )
    picture = chequered(MARGIN, MARGIN + 2, last)
    picture.targets = dict(sorted(boxes.items(), key=lambda item: item[1][1::-1]))
    for rank, file in enumerate(FILES, 1):
        x, y, _, _ = boxes[f"{file}{rank}"]
        picture.add(
            Text(6, y + SIDE / 2, str(rank), 13, MUTED, minor=True),
            Text(x + SIDE / 2, 8 * SIDE + 11, file, 13, MUTED, minor=True),
        )
    for square, letter in sorted(position.pieces.items()):
        x, y, _, _ = picture.targets[square]
        picture.add(Placed(piece(letter), x, y, SIDE / UNITS))
    picture.add(*arrow(last if compact else []))
    return picture


def clicks(move: Any) -> list[str]:
    uci = str(move)
    return [uci[:2], uci[2:4], *(_PROMOTIONS[letter] for letter in uci[4:])]
