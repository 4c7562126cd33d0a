"""A graph, painted as timed scenes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import Any

from oandx.course.drawing.scene import (
    BLUE,
    FAINT,
    GREEN,
    MUTED,
    RED,
    Circle,
    Point,
    Scene,
    Text,
    text_width,
)
from oandx.course.drawing.timed_scene import (
    ALWAYS,
    CURRENT,
    EDGE,
    FAULT,
    LIT_EDGE,
    NEVER,
    NODE,
    WORDS,
    Span,
    Sprite,
    TimedScene,
)
from oandx.course.drawing.trees import parts
from oandx.course.drawing.trees.folding import folded
from oandx.course.drawing.trees.layout import (
    MARGIN,
    Shown,
    TreeLayout,
    family_by_family,
    side_by_side,
)
from oandx.course.drawing.trees.nodes import DrawnNode, ValueView, is_a_run, read_tree
from oandx.course.drawing.trees.x_positions import tidy

WIDEST = 1250  # Any wider, and a notebook would shrink the boards past reading.
MOST_IN_AN_EXAM = 64  # A textbook tree of so many nodes is never folded.
WIDEST_BESIDE = 960  # Up to here, values go beside the boards, which is less tall.


class TreePainter:
    """Paints one graph, whose attributes this package's docstring lists."""

    def __init__(self, graph: Any, view: ValueView = "given") -> None:
        self.nodes = read_tree(graph, view)
        self.root = self.nodes[0]
        self._view = view
        self.is_exam_tree = self.root.symbolic and len(self.nodes) <= MOST_IN_AN_EXAM

    def still(self, *, fold: bool = True) -> Scene:
        """The tree at its end with a legend, folded if it is wider than a page."""
        shown = folded(self.nodes, WIDEST) if fold and not self.is_exam_tree else None
        layout = self._layouts(shown, 700)[0]
        scene = self._whole(layout, ALWAYS).at(NEVER - 1)
        scene.height = layout.height
        return with_legend(scene, self.legend(list(layout.places)))

    def whole(self, least_width: float) -> Iterator[TimedScene]:
        """Every node, in each way that it can be arranged, the better way first."""
        return (self._whole(way, ALWAYS) for way in self._layouts(None, least_width))

    def overview(self, width: float, span: Span) -> TimedScene:
        """The tree folded to a width."""
        layout = side_by_side(self.root, folded(self.nodes, width), False)
        return self._whole(layout, span)

    def following(self, beside: bool, width: float, span: Span) -> TimedScene:
        """Only the calls in progress and their children, in rows of about a width."""
        root = self.root
        slot = parts.body(root).width + (58 if root.symbolic else 30)
        per_row = max(3, int(width / slot))
        layout = family_by_family(self.nodes, beside, per_row)
        scene = _blank(layout, span)
        self._add_row(scene, layout, [root], [span])
        for parent in self.nodes:
            for n, (row, spans) in enumerate(_rows_in_turn(parent, per_row, span[1])):
                self._add_row(scene, layout, row, spans, n * per_row)
        return scene

    def dots(self) -> TimedScene:
        """The shape of a tree that is too big to label."""
        across = tidy(self.root, lambda node: node.children)
        depth = {self.root: 0}
        for node in self.nodes:
            depth |= dict.fromkeys(node.children, depth[node] + 1)
        wide, deep = max(across.values()) + 0.5, max(1, *depth.values())
        at = {
            node: (round(10 + 700 * x / wide), round(12 + 456 * depth[node] / deep))
            for node, x in across.items()
        }
        scene = TimedScene(720, 480, 360, parts.value_size(True))
        dot = Scene(0, 0, [Circle(0, 0, 6, fill=BLUE)])
        for node, (x, y) in at.items():
            if node.parent and node.entered != NEVER:
                above = at[node.parent]
                line = parts.edge(_bends([above, (x, y)]), MUTED, 0.7, False)
                scene.sprites += [(EDGE, line, *above, node.entered, NEVER, 0)]
            scene.sprites += [(CURRENT, dot, x, y, *span, 0) for span in node.current]
        return scene

    def legend(
        self, shown: Sequence[DrawnNode], step: int = NEVER - 1, *, folds: bool = False
    ) -> str:
        """A sentence for each convention that these nodes have used by that step."""
        valued = [node for node in shown if node.labels and node.left <= step]
        chosen = [n for n in shown if n.best and n.parent and n.parent.left <= step]
        root, owners = self.root, {node.whose for node in shown if node.labels} - {""}
        for_mover = owners and (self._view == "mover" or len(owners) > 1)
        whose = "the player to move there" if for_mover else "".join(owners)
        thick = "is best according to the guesses" if root.guess else "is optimal play"
        if is_a_run(root):
            thick = "shows where the answer came from"
        says_whose = root.symbolic and valued and owners and self._view != "winner"
        dice = root.symbolic and any(node.chance for node in shown)
        needed = {
            f"The number by a node is its value for {whose}.": says_whose,
            f"The thick line {thick}.": chosen,
            "↑\xa0shows a value on its way up, negated.": any(
                n.arrives for n in valued
            ),
            "≈\xa0marks a guess.": any(node.guess for node in valued),
            "Under a circle, chance picks a branch with the probability shown.": dice,
            "A circle’s value is for whoever moves next.": dice and for_mover,
            "Dashed branches are never looked at.": any(
                node.passed_over <= step for node in shown
            ),
            "“Below” counts nodes not shown.": folds or len(shown) < len(self.nodes),
        }
        return " ".join(sentence for sentence, used in needed.items() if used)

    @property
    def ways(self) -> list[bool]:
        """Whether values go beside the nodes. A textbook tree has only one way."""
        return [False] if self.root.symbolic else [True, False]

    def _layouts(self, shown: Shown | None, least_width: float) -> list[TreeLayout]:
        if shown is None:
            shown = {node: node.children for node in self.nodes}
        found = [side_by_side(self.root, shown, way, least_width) for way in self.ways]
        return found[::-1] if found[0].width > WIDEST_BESIDE else found

    def _whole(self, layout: TreeLayout, span: Span) -> TimedScene:
        scene = _blank(layout, span)
        for level in layout.levels:
            self._add_row(scene, layout, level, [span])
        return scene

    def _add_row(
        self,
        scene: TimedScene,
        layout: TreeLayout,
        row: Sequence[DrawnNode],
        spans: Sequence[Span],
        earlier: int = 0,
    ) -> None:
        """Paint some nodes of one level and their heading, for only these steps."""
        words = parts.heading(row, f"{earlier} earlier" if earlier else "")
        spare = max(0, layout.parts[row[0]].body.height - words.height)
        y, appears = layout.places[row[0]][1] + spare / 2, min(n.appears for n in row)
        found: list[Sprite] = [(WORDS, words, MARGIN, y, appears, NEVER, 0)]
        for node in row:
            found += self._edge(node, layout.edges[node]) if node.parent else ()
            found += _node(node, layout)
        for first, last in spans:
            for layer, picture, x, y, start, end, secret in found:
                start = start if start > first else first
                end = end if end < last else last
                if start < end and picture.shapes:
                    scene.sprites.append((layer, picture, x, y, start, end, secret))

    def _edge(self, node: DrawnNode, points: Sequence[Point]) -> Iterator[Sprite]:
        """The line to the node: plain or dashed, then lit, and then perhaps best."""
        assert node.parent
        (x, y), bends = points[0], _bends(points)
        least = node.edge.get("width", 1)

        def line(ink: str, width: float) -> Scene:
            return parts.edge(bends, ink, max(width, least), ink == FAINT)

        yield EDGE, line(MUTED, 1.2), x, y, node.appears, node.passed_over, 0
        if node.passed_over != NEVER:
            yield EDGE, line(FAINT, 1.2), x, y, node.passed_over, NEVER, 0
        done = max(node.left, node.current[-1][1] if node.current else 0)
        yield LIT_EDGE, line(BLUE, 3), x, y, node.entered, done, 0
        chosen, end = node.parent.left, self.root.left
        if node.best and not (node.main_line and chosen == end):
            yield LIT_EDGE, line(GREEN, 2.5), x, y, chosen, NEVER, chosen + 1
        if node.main_line:
            yield LIT_EDGE, line(GREEN, 4.5), x, y, end, NEVER, end + 1


def _node(node: DrawnNode, layout: TreeLayout) -> Iterator[Sprite]:
    """The node itself, and the words around it."""
    (x, y), own = layout.places[node], layout.parts[node]
    body, left = own.body, x - own.body.width / 2
    yield NODE, body, left, y, node.appears, node.passed_over, 0
    if node.symbolic:
        yield NODE, parts.symbol(node, unseen=True), left, y, node.passed_over, NEVER, 0
        current = parts.symbol(node, current=True)
    else:
        current = parts.ring(body.width, body.height, BLUE)
    for start, end in node.current:
        yield CURRENT, current, left, y, start, end, 0
    if node.fault:
        ring = parts.ring(body.width, body.height, RED)
        yield FAULT, ring, left, y, node.faulted, NEVER, 0
    dx, dy = own.move_corner
    yield WORDS, own.move, x + dx, y + dy, node.appears, NEVER, 0
    dx, dy = own.arrival_corner
    yield WORDS, own.arrival, x + dx, y + dy, node.left, NEVER, node.left + 1
    for block, start, end, secret in own.labels:
        dx, dy = own.label_corner(block)
        yield WORDS, block, x + dx, y + dy, start, end, secret


def _bends(points: Sequence[Point]) -> tuple[Point, ...]:
    """Measured from its own start, an edge is often the same picture as another."""
    (x, y), *rest = points
    return tuple([(a - x, b - y) for a, b in rest])


def _blank(layout: TreeLayout, span: Span) -> TimedScene:
    root = layout.levels[0][0]
    size = parts.value_size(layout.parts[root].beside)
    return TimedScene(layout.width, layout.height, layout.places[root][0], size, span)


def _rows_in_turn(
    parent: DrawnNode, per_row: int, until: int
) -> Iterator[tuple[list[DrawnNode], list[Span]]]:
    """The children a row at a time, each row with the steps at which it is shown."""
    family, left = parent.children, parent.left
    rows = [family[n : n + per_row] for n in range(0, len(family), per_row)]
    turns = [min(left, *(node.entered for node in row)) for row in rows[1:]]
    # When a call returns, the child that gave its value matters most.
    final = max(family[::-1], key=lambda n: (n.best, n.entered != NEVER), default=None)
    for row, (start, end) in zip(
        rows, pairwise([parent.entered, *turns, left]), strict=False
    ):
        spans = [(start, end)]
        if final in row:
            spans = [(start, left + 1)] if end == left else [*spans, (left, left + 1)]
        yield row, [(a, min(b, until)) for a, b in spans if a < min(b, until)]


def with_legend(scene: Scene, legend: str) -> Scene:
    """The scene, with the legend added under it."""
    for row in wrap(legend, max(50, int(scene.width / 7.6))):
        scene.add(Text(8, scene.height + 8, row, 13, MUTED, "start"))
        scene.height += 19
        scene.width = max(scene.width, text_width(row, 13) + 16)
    return scene
