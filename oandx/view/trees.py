"""Still drawings of trees: boards as nodes, or triangles for a textbook tree."""

from dataclasses import dataclass, field
from typing import Any

from oandx.view.boards import board_scene
from oandx.view.layout import tidy
from oandx.view.scene import (
    FAINT,
    GREEN,
    HIGHLIGHT,
    INK,
    MUTED,
    PAPER,
    WHITE,
    Lines,
    Placed,
    Point,
    Rect,
    Scene,
    Text,
    line,
    text_width,
)
from oandx.view.words import number, shorten

WIDEST = 1150  # Any wider, and a notebook would shrink the boards past reading.
MOST_LEVELS = 10
ROW = 17


@dataclass(eq=False)
class Twig:
    """A node as it is to be drawn."""

    position: Any
    player: str
    move: str = ""
    labels: list[str] = field(default_factory=list)
    children: list["Twig"] = field(default_factory=list)
    best: bool = False  # Is the move that leads here on the best line?
    unseen: bool = False  # Did the search pass it by?
    current: bool = False
    weight: float = 1  # How thick the edge that leads here is.

    def descendants(self) -> int:
        return sum(1 + child.descendants() for child in self.children)


def is_number_tree(position: Any) -> bool:
    return hasattr(position, "leaf") and hasattr(position, "name")


def _fold(root: Twig, columns: int) -> dict[Twig, list[Twig]]:
    """The children to show: whole levels while they fit, then along the best line."""
    shown: dict[Twig, list[Twig]] = {}

    def unfold(twigs: list[Twig]) -> bool:
        if sum(len(twig.children) for twig in twigs) > columns:
            return False
        trial = shown | {twig: twig.children for twig in twigs}
        if max(tidy(root, lambda twig: trial.get(twig, [])).values()) > columns - 1:
            return False
        shown.update(trial)
        return True

    level, whole = [root], True
    for _ in range(MOST_LEVELS - 1):
        if not (whole := whole and unfold(level)):
            level = [t for t in level if t.best or t is root][:1]
            if not unfold(level):
                break
        level = [child for twig in level for child in twig.children]
    if root not in shown:
        chosen = sorted(root.children, key=lambda t: (not t.best, -t.weight))[:columns]
        shown[root] = [twig for twig in root.children if twig in chosen]
    return shown


def _symbol(twig: Twig) -> Scene:
    """A leaf's box, or a triangle that points up for max and down for min."""
    ink = MUTED if twig.unseen else INK
    fill = WHITE if twig.unseen else HIGHLIGHT if twig.current else PAPER
    tree = twig.position
    if tree.leaf is not None:
        text = number(tree.leaf, signed=False)
        width = max(32, text_width(text, 17) + 8)
        box = Rect(
            0, 2, width, 32, 4, fill=fill, stroke=ink, width=1.5, dashed=twig.unseen
        )
        return Scene(
            width, 36, [box, Text(width / 2, 18, text, 17, ink, bold=not twig.unseen)]
        )
    tip, base = (0, 35) if twig.player == "max" else (36, 1)
    corners = ((20, tip), (40, base), (0, base), (20, tip))
    shape = Lines((corners,), fill=fill, stroke=ink, width=1.5, dashed=twig.unseen)
    return Scene(40, 36, [shape])


def thumbnail(position: Any, side: float = 0) -> Scene:
    """A small board. Boards with more on them are given more room."""
    board = board_scene(position, compact=True).without_labels()
    longest = max(board.width, board.height)
    if not board.targets:
        side = min(0.75 * longest, 130)
    scale = (side or (66 if longest < 170 else 90 if longest < 260 else 132)) / longest
    return Scene(
        board.width * scale, board.height * scale, [Placed(board, 0, 0, scale)]
    )


def _node(twig: Twig) -> Scene:
    if is_number_tree(twig.position):
        return _symbol(twig)
    scene = thumbnail(twig.position)
    if twig.current:
        ring = Rect(-3, -3, scene.width + 6, scene.height + 6, 5, stroke=INK, width=3)
        scene.add(ring)
    return scene


def _add_tag(scene: Scene, at: Point, text: str, ink: str, bold: bool = False) -> None:
    width = text_width(text, 13)
    scene.add(
        Rect(at[0] - width / 2 - 2, at[1] - 8, width + 4, 16, 4, fill=WHITE),
        Text(*at, text, 13, ink, bold=bold),
    )


def _add_edge(scene: Scene, start: Point, end: Point, child: Twig) -> None:
    ink = GREEN if child.best else FAINT if child.unseen else MUTED
    width = max(4 if child.best else 1.2, child.weight)
    scene.add(line(start, end, stroke=ink, width=width, dashed=child.unseen))


def tree_scene(root: Twig, *, view: str = "", thick: str = "is best play") -> Scene:
    """Draw the tree, folding what will not fit. `view` says whose the values are."""
    numbers = is_number_tree(root.position)
    sample = [root, *root.children]
    slot = max(_node(twig).width for twig in sample[:20]) + (0 if numbers else 12)
    margin = 100 if numbers else 14 + text_width(f"{root.player} to move", 13) + 12
    shown = _fold(root, 34 if numbers else max(2, int((WIDEST - margin) // slot)))
    columns = tidy(root, lambda twig: shown.get(twig, []))

    levels = [[root]]
    while below := [child for twig in levels[-1] for child in shown.get(twig, [])]:
        levels.append(below)
    nodes = {twig: _node(twig) for twig in columns}
    captions = {twig: list(twig.labels) for twig in columns}
    folded = False
    for twig, caption in captions.items():
        if numbers and twig.position.name:
            caption.insert(0, shorten(twig.position.name, 12))
        if hidden := [c for c in twig.children if c not in shown.get(twig, [])]:
            folded = True
            caption.append(f"{sum(1 + c.descendants() for c in hidden):,} below")
    for twig in columns:
        texts = [*captions[twig], twig.move]
        slot = max(slot, nodes[twig].width + 6, *(text_width(t, 13) for t in texts))
    span = max(columns.values()) + 1
    slot = max(slot, min(1.5 * slot, (860 - margin) / span))

    scene = Scene(margin + span * slot + 10, 0)
    tops: dict[Twig, Point] = {}
    feet: dict[Twig, Point] = {}
    y = 12.0
    for level in levels:
        height = max(nodes[twig].height for twig in level)
        for twig in level:
            x = margin + (columns[twig] + 0.5) * slot
            tops[twig] = x, y
            feet[twig] = x, y + nodes[twig].height + ROW * len(captions[twig]) + 3
        heading = [f"{level[0].player} to move"]
        if numbers and not any(twig.children for twig in level):
            heading = ["leaves,", "for max"]
        for n, text in enumerate(heading):
            middle = y + height / 2 + 15 * (n - (len(heading) - 1) / 2)
            scene.add(Text(10, middle, text, 13, MUTED, "start"))
        bottom = max(feet[twig][1] for twig in level)
        y = bottom + (30 if numbers else 34) + min(30, 2.5 * span)
    scene.height = bottom + 8

    for parent, children in shown.items():
        for child in children:
            _add_edge(scene, feet[parent], tops[child], child)
    for twig, node in nodes.items():
        x, top = tops[twig]
        scene.add(Placed(node, x - node.width / 2, top))
        if twig.move:
            _add_tag(scene, (x, top - 11), twig.move, INK)
        for n, text in enumerate(captions[twig]):
            at = x, top + node.height + ROW * n + 11
            _add_tag(scene, at, text, INK, bold=text in twig.labels)

    notes = [view] if view else []
    if any(twig.best for twig in columns):
        notes.append(f"The thick line {thick}.")
    if any(twig.unseen for twig in columns):
        notes.append("Dashed branches are never looked at.")
    if folded:
        notes.append(
            "“Below” counts the nodes folded away. Start further down to see them."
        )
    for note in notes:
        scene.add(Text(10, scene.height + 6, note, 13, MUTED, "start"))
        scene.height += 18
        scene.width = max(scene.width, 0.9 * text_width(note, 13) + 20)
    scene.height += 4
    return scene
