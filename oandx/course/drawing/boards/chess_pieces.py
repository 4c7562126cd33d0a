"""Chess pieces as outlines, so that they need no font."""

from functools import cache

from oandx.course.drawing.scene import INK, WHITE, Circle, Lines, Point, Scene

UNITS = 100

# Each outline runs down the right-hand side, as distance from the middle and depth.
_BASE = "26,77 30,80 30,89"
_HALVES = {
    "p": "6,38 14,42 14,47 7,49 9,62 17,73 24,77 26,82 26,89",
    "r": f"6,14 6,23 13,23 13,14 24,14 24,31 16,38 17,67 24,73 {_BASE}",
    "b": f"0,16 9,25 16,36 18,46 15,55 10,60 17,63 17,67 10,69 14,75 {_BASE}",
    "q": f"0,16 8,48 19,21 20,51 36,29 27,62 22,69 {_BASE}",
    "k": "3,6 3,13 10,13 10,19 3,19 3,27 8,31 9,38 17,33 26,33 33,38 35,46 32,55 "
    f"23,67 {_BASE}",
}
_KNIGHT = (
    "-22,89 -22,80 -17,76 -15,67 -7,58 -1,50 -2,44 -9,50 -17,53 -22,60 -28,60 -34,55 "
    "-34,49 -25,34 -20,24 -14,20 -15,9 -6,17 0,9 3,18 14,22 23,32 28,47 29,76 32,80 "
    "32,89"
)
_BALLS = {
    "p": [(0, 29, 12)],
    "b": [(0, 13, 5)],
    "q": [(0, 14, 5), (19, 19, 5), (-19, 19, 5), (36, 27, 5), (-36, 27, 5)],
}
_DETAILS = {
    "r": ["-15,36 15,36", "-16,68 16,68"],
    "b": ["0,34 0,50", "-7,42 7,42"],
    "q": ["-21,67 21,67"],
    "k": ["-21,67 21,67", "-8,39 0,58 8,39"],
    "n": ["-16,32 -13,30"],
}


def _points(text: str, side: int = 1) -> tuple[Point, ...]:
    pairs = (pair.split(",") for pair in text.split())
    return tuple((UNITS / 2 + side * int(x), int(y)) for x, y in pairs)


@cache
def piece(letter: str) -> Scene:
    """The piece that FEN writes with this letter: a capital for White."""
    kind = letter.lower()
    fill, detail = (WHITE, INK) if letter.isupper() else (INK, WHITE)
    if half := _HALVES.get(kind):
        outline = _points(half) + _points(half, -1)[::-1]
    else:
        outline = _points(_KNIGHT)
    scene = Scene(UNITS, UNITS)
    scene.add(Lines(((*outline, outline[0]),), fill=fill, stroke=INK, width=3.5))
    for x, y, radius in _BALLS.get(kind, []):
        scene.add(Circle(UNITS / 2 + x, y, radius, fill=fill, stroke=INK, width=3.5))
    if kind in _DETAILS:
        strokes = tuple(map(_points, _DETAILS[kind]))
        scene.add(Lines(strokes, stroke=detail, width=3.5))
    return scene
