"""A 3D board in perspective: its layers one above another, and any winning line."""

from collections.abc import Sequence
from itertools import product

from oandx.course.drawing.boards.grid import mark_shape
from oandx.course.drawing.scene import (
    FAINT,
    HIGHLIGHT,
    INK,
    MUTED,
    PAPER,
    Lines,
    Point,
    Scene,
    Text,
    line,
)

ACROSS, BACK, SLANT = 50, 20, 24  # How far one cell moves a point in the picture.
MARGIN = 22


def cube_scene(
    cells: Sequence[str], shape: Sequence[int], won: Sequence[int], last: int | None
) -> Scene:
    """Layer 0 is on top, and each layer's first row is at the back."""
    layers, rows, columns = shape
    drop = rows * BACK + 10

    def seen(layer: float, row: float, column: float) -> Point:
        # One division for both, so that a line through the cube is drawn straight.
        depth = rows - row
        distance = 1 + 0.1 * depth / rows
        x = (column - columns / 2) * ACROSS + depth * SLANT
        y = (layer - (layers - 1) / 2) * drop - depth * BACK
        return x / distance, y / distance

    corners = [(0, 0), (0, columns), (rows, columns), (rows, 0)]
    xs, ys = zip(*(seen(n, *c) for n in (0, layers - 1) for c in corners), strict=True)

    def at(layer: float, row: float, column: float) -> Point:
        x, y = seen(layer, row, column)
        return x - min(xs) + MARGIN, y - min(ys) + 8

    def outline(layer: int, points: list[tuple[int, int]]) -> tuple[tuple[Point, ...]]:
        return (tuple(at(layer, *point) for point in [*points, points[0]]),)

    def post(corner: tuple[int, int]) -> Lines:
        return line(at(0, *corner), at(layers - 1, *corner), stroke=MUTED, width=1.5)

    scene = Scene(max(xs) - min(xs) + MARGIN + 4, max(ys) - min(ys) + 16)
    scene.add(post(corners[0]), post(corners[1]))
    for n in range(layers):
        rules = [(at(n, r, 0), at(n, r, columns)) for r in range(rows)]
        rules += [(at(n, 0, c), at(n, rows, c)) for c in range(columns)]
        x, y = at(n, rows, 0)
        scene.add(
            Lines(outline(n, corners), fill=PAPER),
            Lines(tuple(rules), stroke=FAINT),
            Lines(outline(n, corners), stroke=MUTED, width=1.5),
            Text(x - 12, y - 4, str(n), 13, MUTED, minor=True),
        )
    places = list(product(range(layers), range(rows), range(columns)))
    for cell, (n, r, c) in enumerate(places):
        square = outline(n, [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)])
        scene.echoes[str(cell)] = square[0]
        if cell in won or (cell == last and not won):
            scene.add(Lines(square, fill=HIGHLIGHT, stroke=MUTED))
    scene.add(post(corners[2]), post(corners[3]))
    centres = [at(n, r + 0.5, c + 0.5) for n, r, c in places]
    if won:
        scene.add(line(*(centres[cell] for cell in won), stroke=INK, width=3.5))
    for mark, centre in zip(cells, centres, strict=True):
        if mark != ".":
            scene.add(mark_shape(mark, *centre, 27))
    return scene
