"""Rows and columns of cells, in one layer or several side by side."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from oandx.course.drawing.scene import (
    BLUE,
    FAINT,
    MUTED,
    ORANGE,
    PAPER,
    Circle,
    Lines,
    Rect,
    Scene,
    Shape,
    Text,
    text_width,
)
from oandx.course.words import shorten


@lru_cache(maxsize=2048)
def mark_shape(mark: str, x: float, y: float, side: float) -> Shape:
    """An X or an O, centred on (x, y) in a cell of this side."""
    if mark == "O":
        return Circle(x, y, 0.27 * side, stroke=ORANGE, width=side / 9)
    r = 0.24 * side
    strokes = (((x - r, y - r), (x + r, y + r)), ((x - r, y + r), (x + r, y - r)))
    return Lines(strokes, stroke=BLUE, width=side / 9)


def ruled(shape: Sequence[int], compact: bool) -> Scene:
    """An empty grid, whose targets are its cells in reading order."""
    grid = _ruled(tuple(shape), compact)
    return Scene(grid.width, grid.height, list(grid.shapes), dict(grid.targets))


@lru_cache(maxsize=64)
def _ruled(shape: tuple[int, ...], compact: bool) -> Scene:
    layers, rows, columns = (1, 1, *shape)[-3:]
    side = 50 if layers == 1 and max(rows, columns) <= 5 else 40
    across = min(layers, max(1, 24 // columns))
    if compact and layers > 2:
        across = ceil(layers**0.5)
    gap, title = (0, 0) if layers == 1 else (16, 20)
    w, h = columns * side, rows * side
    down = ceil(layers / across)
    picture = Scene(across * (w + gap) - gap + 4, down * (h + title) + 4)
    for layer in range(layers):
        left = 2 + layer % across * (w + gap)
        top = 2 + title + layer // across * (h + title)
        picture.add(Rect(left, top, w, h, 4, fill=PAPER, stroke=MUTED, width=2))
        xs = [left + side * n for n in range(columns)]
        ys = [top + side * n for n in range(rows)]
        rules = [((x, top), (x, top + h)) for x in xs[1:]]
        rules += [((left, y), (left + w, y)) for y in ys[1:]]
        if rules:
            picture.add(Lines(tuple(rules), stroke=FAINT, width=2))
        if layers > 1:
            name = f"layer {layer}"
            picture.add(Text(left + w / 2, top - 10, name, 13, MUTED, minor=True))
        for y in ys:
            for x in xs:
                picture.targets[str(len(picture.targets))] = (x, y, side, side)
    return picture


def cell_text(cell: object) -> str:
    """What someone's own cell holds: nothing, if it is empty."""
    text = "" if cell is None else shorten(str(cell).strip(), 8)
    return "" if text == "." else text


def grid_scene(cells: Sequence[object], shape: Sequence[int], compact: bool) -> Scene:
    """Someone's own cells. Its targets are named apart from moves, which may differ."""
    picture = ruled(shape, compact)
    for cell, (left, top, side, _) in zip(cells, picture.targets.values(), strict=True):
        text = cell_text(cell)
        x, y = left + side / 2, top + side / 2
        if text in ("X", "O"):
            picture.add(mark_shape(text, x, y, side))
        elif text:
            size = min(0.56 * side, (side - 6) / text_width(text, 1))
            picture.add(Text(x, y, text, size, bold=True))
    picture.targets = {f"cell {n}": box for n, box in picture.targets.items()}
    return picture
