"""A node of a tree, and the small pictures that go with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import wrap
from typing import Any

from oandx.course.drawing.boards import board_scene, is_number_tree
from oandx.course.drawing.scene import (
    BLUE,
    FAINT,
    GREEN,
    HIGHLIGHT,
    INK,
    MUTED,
    PAPER,
    PURPLE,
    RED,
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
from oandx.course.words import likelihood, number, shorten
from oandx.support.game_info import GameInfo

VALUE_SIZE, SMALL_SIZE = 19, 15
NOTHING = Scene(0, 0)


@dataclass(eq=False)
class Twig:
    """A node as it is to be drawn."""

    position: Any  # Or text, or a scene.
    player: str
    move: str = ""
    labels: list[str] = field(default_factory=list)  # The value comes first.
    children: list["Twig"] = field(default_factory=list, repr=False)
    best: bool = False  # Is the move that leads here on the best line?
    unseen: bool = False  # Did the search pass it by?
    weight: float = 1  # How thick the edge that leads here is.
    guess: bool = False  # Does the value rest on a heuristic?
    arrives: str = ""  # The value as the parent sees it, if its sign changes.
    chance: bool = False
    probability: float | None = None  # Of the move that leads here.
    notes: list[str] = field(default_factory=list)
    reserve: list[str] = field(default_factory=list)  # Other text to leave room for.
    alike: list["Twig"] = field(default_factory=list, repr=False)  # On other pages.
    fault: str = ""
    keep: bool = False  # Should it be in sight, even where the tree is folded?

    @cached_property
    def symbolic(self) -> bool:
        """Is it a node of a textbook tree, which has no board?"""
        return is_number_tree(self.position)

    @cached_property
    def board(self) -> Scene | None:
        """Its board at full size, if it has one."""
        if isinstance(self.position, Scene):
            return self.position
        if self.symbolic or isinstance(self.position, str):
            return None
        return board_scene(self.position, compact=True)

    @cached_property
    def body(self) -> Scene:
        return symbol(self) if self.symbolic else thumbnail(self.board or self.position)

    @cached_property
    def leaf(self) -> str:
        """What is written on a textbook tree's leaf."""
        if not self.symbolic:
            return ""
        if GameInfo(self.position).is_unknown(self.position):
            return "?"
        leaf = self.position.leaf
        if leaf is None:
            return ""
        exact = abs(leaf) < 1e15 and leaf % 1  # As it was typed, and not rounded.
        return (
            f"{float(leaf):.8g}".replace("-", "−")
            if exact
            else number(leaf, signed=False)
        )

    def descendants(self) -> list["Twig"]:
        """Level by level."""
        found = list(self.children)
        for twig in found:
            found.extend(twig.children)
        return found


def _name_fits_inside(twig: Twig) -> bool:
    return not twig.leaf and text_width(twig.position.name or "", 1) < 0.8


def symbol(twig: Twig, unseen: bool | None = None, current: bool = False) -> Scene:
    """A leaf's box; a triangle, up for max and down for min; or a circle for chance."""
    unseen = twig.unseen if unseen is None else unseen
    ink = MUTED if unseen else INK
    paint: dict[str, Any] = {"stroke": ink, "width": 1.5, "dashed": unseen}
    paint["fill"] = WHITE if unseen else PAPER
    if current:
        paint |= {"fill": HIGHLIGHT, "stroke": BLUE, "width": 3.5}
    if twig.leaf:
        width = max(28, text_width(twig.leaf, 18, True) + 4)
        figure = Text(width / 2, 16, twig.leaf, 18, ink, bold=not unseen)
        return Scene(width, 32, [Rect(0, 0, width, 32, 4, **paint), figure])
    tip, base, middle = (0, 32, 22) if twig.player == "max" else (32, 0, 10)
    if twig.chance:
        scene, middle = Scene(32, 32, [Circle(16, 16, 16, **paint)]), 16
    else:
        scene = Scene(
            36, 32, [Lines((((18, tip), (36, base), (0, base), (18, tip)),), **paint)]
        )
    if twig.position.name and _name_fits_inside(twig):
        scene.add(Text(scene.width / 2, middle, twig.position.name, 14, ink))
    return scene


def _card(text: str) -> Scene:
    text = text.replace("(", "(\n", 1) if len(text) > 14 else text
    rows = [r for row in text.splitlines() for r in wrap(row, 16)] or [""]
    rows = rows if len(rows) <= 6 else [*rows[:5], "…"]
    width = max(24, *(text_width(row, 16) for row in rows)) + 12
    card = Scene(width, 19 * len(rows) + 11)
    card.add(Rect(0, 0, width, card.height, 6, fill=PAPER, stroke=MUTED, width=1.5))
    card.add(*(Text(width / 2, 15 + 19 * n, r, 16) for n, r in enumerate(rows)))
    return card


def thumbnail(position: Any) -> Scene:
    """A small board. Boards with more on them are given more room."""
    if isinstance(position, str):
        return _card(position)
    board = (
        position if isinstance(position, Scene) else board_scene(position, compact=True)
    )
    longest = max(board.width, board.height)
    side: float = 58 if longest < 170 else 88 if longest < 260 else 124
    if sizes := [s.size for s in board.shapes if isinstance(s, Text) and not s.minor]:
        side = min(15 / max(sizes) * longest, 130)  # Its words must stay legible.
    if any(isinstance(shape, Image) for shape in board.shapes):
        side = min(longest, 130)
    scale = side / longest
    small = Placed(board.without_labels(), 0, 0, scale)
    return Scene(board.width * scale, board.height * scale, [small])


def words_block(rows: Sequence[Text], centred: bool) -> Scene:
    """Rows of text, one above another."""
    if not rows:
        return NOTHING
    width = max(text_width(row.text, row.size, row.bold) for row in rows) + 2
    height = sum(row.size + 2 for row in rows)
    block, y = Scene(width, height), 1.0
    if centred:  # On the node's edges, which must not cross the words out.
        block.add(Rect(0, 0, width, height, fill=WHITE))
    for row in rows:
        x, anchor = (width / 2, "middle") if centred else (1, "start")
        block.add(
            Text(x, y + row.size / 2, row.text, row.size, row.fill, anchor, row.bold)
        )
        y += row.size + 2
    return block


def small_rows(
    notes: Sequence[str], ink: str = MUTED, bold: bool = False
) -> list[Text]:
    """Notes, broken between words into narrow rows."""
    rows = (row for note in notes for row in wrap(note, 10, break_long_words=False))
    return [
        Text(0, 0, row.replace("\xa0", " "), SMALL_SIZE, ink, bold=bold) for row in rows
    ]


def value_size(beside: bool) -> int:
    return VALUE_SIZE if beside else 17


def value_rows(twig: Twig, labels: Sequence[str], beside: bool) -> list[Text]:
    """The value in bold, or in purple for a guess, and then the other labels."""
    rows = [shorten(label, 28) for label in labels]
    size = value_size(beside)
    if rows and (beside or text_width(rows[0], size, True) > twig.body.width + 28):
        rows[:1] = re.split(" (?=for )", rows[0], maxsplit=1)
    ink = PURPLE if twig.guess else INK
    return [
        Text(
            0,
            0,
            row,
            SMALL_SIZE if n else size,
            ink,
            bold=not n and not twig.guess,
        )
        for n, row in enumerate(rows)
    ]


def fault_rows(twig: Twig) -> list[Text]:
    return small_rows([twig.fault], RED, bold=True)


def ring(twig: Twig, ink: str) -> Scene:
    """A frame round the node, to be put at the same corner."""
    w, h = twig.body.width, twig.body.height
    return Scene(w, h, [Rect(-2, -2, w + 4, h + 4, 5, stroke=ink, width=4)])


def move_tag(twig: Twig) -> Scene:
    """The move on a grey tag, as no value is, with its probability if dice chose it."""
    name = shorten(twig.move, 14)
    if twig.symbolic:
        name = "" if _name_fits_inside(twig) else shorten(twig.position.name or "", 14)
    elif name.lstrip("-").isdecimal() and twig.probability is None:
        name = f"move {name}"
    odds = "" if twig.probability is None else likelihood(twig.probability)
    if odds and not twig.symbolic:
        odds = f"p = {odds}"
    text = ", ".join(filter(None, [name, odds]))
    if not text:
        return NOTHING
    width = text_width(text, SMALL_SIZE) + 6
    tag = Rect(0, 0, width, 18, 9, fill="#e6eaf0")
    return Scene(width, 18, [tag, Text(width / 2, 9, text, SMALL_SIZE)])


def arrival_tag(twig: Twig) -> Scene:
    rows = [Text(0, 0, f"↑{twig.arrives}", SMALL_SIZE, BLUE, bold=not twig.guess)]
    return words_block(rows if twig.arrives else [], True)


def edge_shape(
    points: Sequence[Point],
    *,
    best: bool = False,
    unseen: bool = False,
    weight: float = 1,
) -> Lines:
    ink = GREEN if best else FAINT if unseen else MUTED
    return line(
        *points, stroke=ink, width=max(4 if best else 1.2, weight), dashed=unseen
    )
