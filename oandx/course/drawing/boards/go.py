"""Go, with the usual letters and numbers along the edges."""

from collections.abc import Sequence
from typing import Any

from oandx.course.drawing.scene import (
    INK,
    MUTED,
    WHITE,
    Circle,
    Lines,
    Rect,
    Scene,
    Text,
    text_width,
)
from oandx.course.words import count, number
from oandx.games.go_points import LETTERS

MARGIN = 20


def scene(position: Any, compact: bool, bottom: str | None) -> Scene:
    size = position.size
    side = 44 if size <= 7 else 36 if size <= 9 else 26
    whole = size * side
    picture = Scene(MARGIN + whole + 1, whole + MARGIN)
    picture.add(Rect(MARGIN, 1, whole, whole, 4, fill="#e8c98d", stroke=MUTED))
    xs = [MARGIN + (n + 0.5) * side for n in range(size)]
    ys = [1 + (n + 0.5) * side for n in range(size)]
    rules = [((x, ys[0]), (x, ys[-1])) for x in xs]
    rules += [((xs[0], y), (xs[-1], y)) for y in ys]
    picture.add(Lines(tuple(rules), stroke=INK))
    for n in range(size):
        picture.add(
            Text(9, ys[n], str(size - n), 13, MUTED, minor=True),
            Text(xs[n], whole + 12, LETTERS[n], 13, MUTED, minor=True),
        )
    for point, stone in enumerate(position.cells):
        x, y = xs[point % size], ys[point // size]
        picture.targets[str(point)] = (x - side / 2, y - side / 2, side, side)
        if stone != ".":
            fill, ink = (INK, WHITE) if stone == "b" else (WHITE, INK)
            picture.add(Circle(x, y, 0.46 * side, fill=fill, stroke=INK))
            if point == position.last_move:
                picture.add(Circle(x, y, 0.2 * side, stroke=ink, width=2))
    if position.outcome() is not None:
        _add_score(picture, position, compact)
    return picture


def territory(cells: Sequence[str], size: int) -> dict[int, str]:
    """The empty points from which only one colour can be reached, and that colour."""
    reach = [{stone} - {"."} for stone in cells]
    waiting = [point for point, stone in enumerate(cells) if stone != "."]
    for point in waiting:
        row, column = divmod(point, size)
        for r, c in (
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        ):
            near = r * size + c
            empty = 0 <= r < size and 0 <= c < size and cells[near] == "."
            if empty and reach[point] - reach[near]:
                reach[near] |= reach[point]
                waiting.append(near)
    return {n: min(c) for n, c in enumerate(reach) if cells[n] == "." and len(c) == 1}


def _add_score(picture: Scene, position: Any, compact: bool) -> None:
    cells = position.cells
    owners = territory(cells, position.size)
    for point, owner in owners.items():
        x, y, side, _ = picture.targets[str(point)]
        box = (x + 0.32 * side, y + 0.32 * side, 0.36 * side, 0.36 * side)
        picture.add(Rect(*box, fill=INK if owner == "b" else WHITE, stroke=INK))
    if compact:
        return
    for name, points in zip(("Black", "White"), position.score(), strict=True):
        stone = name[0].lower()
        owned = [*owners.values()].count(stone)
        row = f"{name}: {count(cells.count(stone), 'stone')} + {owned} territory"
        if stone == "w" and (komi := position.komi):
            row += f" {'+' if komi > 0 else '−'} {abs(komi):g} komi"
        row += f" = {number(points, signed=False)}"
        picture.add(Text(2, picture.height + 10, row, 13, anchor="start"))
        picture.height += 19
        picture.width = max(picture.width, text_width(row, 13) + 4)
