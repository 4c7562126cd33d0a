"""The small pictures that a tree is made of.

A big tree has the same few again and again, so those that are cached are shared, and
must not be changed.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import Any, NamedTuple

from oandx.course.drawing.scene import (
    BLUE,
    HIGHLIGHT,
    INK,
    MUTED,
    PAPER,
    PURPLE,
    WHITE,
    Circle,
    Image,
    Lines,
    Placed,
    Point,
    Rect,
    Scene,
    Text,
    line,
    text_width,
)
from oandx.course.drawing.trees.nodes import DrawnNode
from oandx.course.words import likelihood, shorten

SMALL_SIZE = 15
NOTHING = Scene(0, 0)
shared = lru_cache(maxsize=2048)


class Row(NamedTuple):
    """A row of words."""

    text: str
    size: float = SMALL_SIZE
    ink: str = MUTED
    bold: bool = False


Rows = tuple[Row, ...]


def _inner_name(node: DrawnNode) -> str:
    """A textbook node's name, if it fits inside the node."""
    fits = node.symbolic and not node.leaf and text_width(node.move, 1) < 0.8
    return node.move if fits else ""


def body(node: DrawnNode) -> Scene:
    return symbol(node) if node.symbolic else _thumbnail(node.picture)


def symbol(node: DrawnNode, *, unseen: bool = False, current: bool = False) -> Scene:
    """A leaf's box; a triangle, up for max and down for min; or a circle for chance."""
    ink = MUTED if unseen else INK
    paint: dict[str, Any] = {"stroke": ink, "width": 1.5, "dashed": unseen}
    paint["fill"] = WHITE if unseen else PAPER
    if current:
        paint |= {"fill": HIGHLIGHT, "stroke": BLUE, "width": 3.5}
    if node.leaf:
        width = max(28, text_width(node.leaf, 18, True) + 4)
        figure = Text(width / 2, 16, node.leaf, 18, ink, bold=not unseen)
        return Scene(width, 32, [Rect(0, 0, width, 32, 4, **paint), figure])
    tip, base, middle = (0, 32, 22) if node.player == "max" else (32, 0, 10)
    if node.chance:
        scene, middle = Scene(32, 32, [Circle(16, 16, 16, **paint)]), 16
    else:
        corners = (18, tip), (36, base), (0, base), (18, tip)
        scene = Scene(36, 32, [Lines((corners,), **paint)])
    if name := _inner_name(node):
        scene.add(Text(scene.width / 2, middle, name, 14, ink))
    return scene


@shared
def _thumbnail(board: Scene) -> Scene:
    """The board made small. Boards with more on them are given more room."""
    longest, plain = max(board.width, board.height), board.without_labels()
    side: float = 58 if longest < 170 else 88 if longest < 260 else 124
    if sizes := [shape.size for shape in plain.shapes if isinstance(shape, Text)]:
        side = min(15 / max(sizes) * longest, 130)  # Its words must stay legible.
    if plain.shapes and isinstance(plain.shapes[0], Image):
        side = min(longest, 130)
    scale = side / longest
    small = Placed(plain, 0, 0, scale)
    return Scene(board.width * scale, board.height * scale, [small])


@shared
def ring(width: float, height: float, ink: str) -> Scene:
    """A frame round a node of this size, to be put at the same corner."""
    frame = Rect(-2, -2, width + 4, height + 4, 5, stroke=ink, width=4)
    return Scene(width, height, [frame])


@shared
def edge(bends: tuple[Point, ...], ink: str, width: float, dashed: bool) -> Scene:
    """A line from the corner where it is put."""
    return Scene(0, 0, [line((0, 0), *bends, stroke=ink, width=width, dashed=dashed)])


@shared
def words_block(rows: Rows, centred: bool) -> Scene:
    """Rows of words, one above another."""
    if not rows:
        return NOTHING
    width = max(text_width(row.text, row.size, row.bold) for row in rows) + 2
    block, y = Scene(width, sum(row.size + 2 for row in rows)), 1.0
    if centred:  # On the node's edges, which must not cross the words out.
        block.add(Rect(0, 0, width, block.height, fill=WHITE))
    x, anchor = (width / 2, "middle") if centred else (1, "start")
    for text, size, ink, bold in rows:
        block.add(Text(x, y + size / 2, text, size, ink, anchor, bold))
        y += size + 2
    return block


@shared
def note_rows(notes: tuple[str, ...], ink: str = MUTED, bold: bool = False) -> Rows:
    """Notes, broken between words into narrow rows."""
    rows = (row for note in notes for row in wrap(note, 10, break_long_words=False))
    return tuple(Row(row.replace("\xa0", " "), SMALL_SIZE, ink, bold) for row in rows)


def value_size(beside: bool) -> int:
    return 19 if beside else 17


@shared
def value_rows(labels: tuple[str, ...], guess: bool, beside: bool, room: float) -> Rows:
    """The value in bold, or in purple for a guess, and then the other labels."""
    if not labels:
        return ()
    value, *rest = (shorten(label, 28) for label in labels)
    size, ink = value_size(beside), PURPLE if guess else INK
    if beside or text_width(value, size, True) > room:
        value, *rest[:0] = re.split(" (?=for )", value, maxsplit=1)
    return Row(value, size, ink, not guess), *(Row(r, ink=ink) for r in rest)


def move_tag(node: DrawnNode) -> Scene:
    """The move on a grey tag, as no value is, with its probability if dice chose it."""
    name = "" if _inner_name(node) else shorten(node.move, 14)
    probability = node.edge.get("probability")
    if probability is not None:
        odds = "p = " * (not node.symbolic) + likelihood(probability)
        return _tag(f"{name}, {odds}" if name else odds)
    is_bare_number = not node.symbolic and name.lstrip("-").isdecimal()
    return _tag(f"move {name}" if is_bare_number else name) if name else NOTHING


@shared
def _tag(text: str) -> Scene:
    width = text_width(text, SMALL_SIZE) + 6
    tag = Rect(0, 0, width, 18, 9, fill="#e6eaf0")
    return Scene(width, 18, [tag, Text(width / 2, 9, text, SMALL_SIZE)])


def arrival_tag(node: DrawnNode) -> Scene:
    row = Row(f"↑{node.arrives}", SMALL_SIZE, BLUE, not node.guess)
    return words_block((row,), True) if node.arrives else NOTHING


def heading(level: Sequence[DrawnNode], *more: str) -> Scene:
    """Who moves at these nodes."""
    inner = [node for node in level if not node.leaf]
    names = sorted({node.player for node in inner if not node.chance} - {""})
    names = [shorten(name, 12) for name in names]
    dice = any(node.chance for node in inner)
    if not inner:
        names, doing = ["leaves,"], "for max"
    elif dice:
        names, doing = [*names[:1], "chance"], "" if names else "decides"
    else:
        names, doing = names[:2], "to move" if names else ""
    if len(names) > 1:
        names[0] += " or"
    rows = [Row(name, bold=True) for name in names]
    return words_block((*rows, *map(Row, filter(None, [doing, *more]))), False)
