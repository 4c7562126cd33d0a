"""Noughts and crosses. A 3D board is drawn as its layers, and as a cube beside them."""

from oandx.course.drawing.boards.cube import cube_scene
from oandx.course.drawing.boards.grid import mark_shape, ruled
from oandx.course.drawing.scene import (
    HIGHLIGHT,
    INK,
    MUTED,
    Circle,
    Placed,
    Rect,
    Scene,
    Text,
    line,
)
from oandx.games.noughts import OandX


def scene(board: OandX, compact: bool, bottom: str | None) -> Scene:
    picture = ruled(board.shape, compact or board.shape[0] > 3)
    rows, columns = (1, *board.shape)[-2:]
    side = picture.targets["0"][2]
    centres = [(x + side / 2, y + side / 2) for x, y, _, _ in picture.targets.values()]
    for cell, (mark, (x, y)) in enumerate(zip(board.cells, centres, strict=True)):
        if cell == board.last_move:
            box = (x - side / 2 + 2.5, y - side / 2 + 2.5, side - 5, side - 5)
            picture.add(Rect(*box, 4, fill=HIGHLIGHT, stroke=MUTED))
        if mark == ".":
            picture.add(Text(x, y, str(cell), 0.32 * side, MUTED, minor=True))
        else:
            picture.add(mark_shape(mark, x, y, side))
    spots = [centres[cell] for cell in board.winning_line]
    if len({cell // (rows * columns) for cell in board.winning_line}) > 1:
        # A stroke through the layers would cross out other cells on its way.
        picture.add(*(Circle(x, y, 0.47 * side, stroke=INK, width=4) for x, y in spots))
    elif spots:
        picture.add(line(*spots, stroke=INK, width=side / 12))
    if len(picture.targets) > rows * columns and not compact:
        cube = cube_scene(board.cells, board.shape, board.winning_line, board.last_move)
        scale = min(1.1, max(picture.height, 230) / cube.height)
        top = max(0, picture.height - scale * cube.height) / 2
        picture.add(Placed(cube, picture.width + 14, top, scale))
        left = picture.width + 14
        for name, run in cube.echoes.items():
            picture.echoes[name] = tuple(
                (left + scale * x, top + scale * y) for x, y in run
            )
        picture.width += 14 + scale * cube.width
        picture.height = max(picture.height, scale * cube.height)
    return picture
