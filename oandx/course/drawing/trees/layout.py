"""Room for every part of every node, so that no label can cover another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from oandx.course.drawing.scene import BLUE, INK, RED, Point, Scene, text_width
from oandx.course.drawing.timed_scene import NEVER
from oandx.course.drawing.trees import parts
from oandx.course.drawing.trees.nodes import DrawnNode
from oandx.course.drawing.trees.parts import Row
from oandx.course.drawing.trees.x_positions import tidy

Shown = Mapping[DrawnNode, Sequence[DrawnNode]]  # The children that are drawn.
MARGIN = 8
BETWEEN_COUSINS = 6
LONGEST_ROW = 1100  # Of a textbook tree's leaves. More than that take two rows.


def _labels(
    node: DrawnNode, beside: bool, room: float, hidden: int, folds_at: int
) -> Iterator[tuple[Scene, int, int, int]]:
    """What is written by the node: each block of words, its steps, and its secret.

    From the step `folds_at`, it says that so many nodes are `hidden` below.
    """
    folds_at = max(node.appears, folds_at) if hidden else NEVER
    changes = {node.appears, node.left, node.faulted, folds_at, NEVER, *node.working}
    value = parts.value_rows(tuple(node.labels), node.guess, beside, room)
    told: parts.Rows = ()
    asked: parts.Rows = ()
    secret = 0
    for start, end in pairwise(sorted(step for step in changes if step <= NEVER)):
        notes: tuple[str, ...] = (f"{hidden:,}\xa0below",) if start >= folds_at else ()
        if start >= node.left:
            secret, told, notes = node.left + 1, value, node.notes + notes
            asked = (Row("?", parts.value_size(beside), INK, True),) if value else ()
        elif start in node.working:
            lines = node.working[start].splitlines()
            secret, told = start, tuple(Row(text, 16, BLUE, True) for text in lines)
        rest = parts.note_rows(notes)
        if start >= node.faulted:
            rest += parts.note_rows((node.fault,), RED, True)
        yield parts.words_block(told + rest, not beside), start, end, secret
        if secret:
            yield parts.words_block(asked + rest, not beside), start, end, -secret


class NodeParts:
    """A node's pictures and their corners, measured from the middle of its top."""

    def __init__(
        self, node: DrawnNode, beside: bool, hidden: int = 0, folds_at: int = 0
    ) -> None:
        self.beside = beside = not node.leaf if node.symbolic else beside
        self.body = body = parts.body(node)
        self.move, self.arrival = parts.move_tag(node), parts.arrival_tag(node)
        self.labels, *elsewhere = (
            list(_labels(each, beside, body.width + 28, hidden, folds_at))
            for each in (node, *node.alike)
        )
        blocks = [label[0] for labels in (self.labels, *elsewhere) for label in labels]
        width = max((block.width for block in blocks), default=0)
        self._label_height = max((block.height for block in blocks), default=0)

        arrivals = [self.arrival, *map(parts.arrival_tag, node.alike)]
        arrival = max(arrivals, key=lambda tag: tag.width)
        top = -(self.move.height + 4) if self.move.height else 0
        self.move_corner = -self.move.width / 2, top
        if beside and self.move.width and not node.symbolic:
            self.arrival_corner = self.move.width / 2 + 1, top
        else:
            top -= arrival.height + 3 if arrival.height else 0
            self.arrival_corner = -arrival.width / 2, top

        half = max(body.width, self.move.width, 0 if beside else width) / 2
        left = max(half, -self.arrival_corner[0])
        right = max(half, self.arrival_corner[0] + arrival.width)
        if beside:
            right = max(right, body.width / 2 + 5 + width if width else 0)
            self.bottom = max(body.height, self._label_height)
        else:
            self.bottom = body.height + (4 + self._label_height if width else 0)
        self.top, self.reach = top, (left + 2.5, right + 2.5)
        self.drop = 0.0  # How far it hangs below the rest of its level.

    def label_corner(self, block: Scene) -> Point:
        if self.beside:
            return self.body.width / 2 + 5, (self.bottom - block.height) / 2
        return -block.width / 2, self.body.height + 4


@dataclass
class TreeLayout:
    """Where the middle of each node's top goes."""

    width: float
    height: float
    levels: list[list[DrawnNode]]
    parts: dict[DrawnNode, NodeParts]
    places: dict[DrawnNode, Point] = field(default_factory=dict)
    # The line from each node's parent.
    edges: dict[DrawnNode, tuple[Point, ...]] = field(default_factory=dict)


def hidden_below(node: DrawnNode, shown: Shown) -> int:
    return node.below - sum(1 + child.below for child in shown.get(node, ()))


def _levels(root: DrawnNode, shown: Shown) -> list[list[DrawnNode]]:
    levels = [[root]]
    while below := [child for node in levels[-1] for child in shown.get(node, ())]:
        levels.append(below)
    return levels


def side_by_side(
    root: DrawnNode, shown: Shown, beside: bool, least_width: float = 0
) -> TreeLayout:
    """Every node that is shown has a place of its own."""
    levels = _levels(root, shown)
    sizes = {
        node: NodeParts(node, beside, hidden_below(node, shown))
        for level in levels
        for node in level
    }
    room = {node: size.reach for node, size in sizes.items()}
    last = levels[-1]
    half = max(max(room[node]) for node in last)
    if root.symbolic and sum(sum(room[node]) for node in last) > LONGEST_ROW:
        # Every second leaf hangs lower, on a line that passes between its neighbours.
        room |= dict.fromkeys(last, (half / 2 + 1.5, half / 2 + 1.5))
        drop = max(sizes[node].bottom - sizes[node].top for node in last) + 6
        for node in last[1::2]:
            sizes[node].drop = drop
    across = tidy(root, lambda n: shown.get(n, ()), room.__getitem__, BETWEEN_COUSINS)
    overhang = max(sizes[node].reach[0] - x for node, x in across.items())
    across = {node: x + overhang for node, x in across.items()}
    headings = [parts.heading(level) for level in levels]
    return _stacked(levels, sizes, across, headings, least_width)


def family_by_family(
    nodes: Sequence[DrawnNode], beside: bool, per_row: int
) -> TreeLayout:
    """Each family has its whole level to itself, so many children at a time.

    It is for a picture that shows one family on each level, with the others folded.
    """
    root = nodes[0]
    sizes = {n: NodeParts(n, beside, n.below, n.left + 1) for n in nodes}
    before, after = map(max, zip(*(s.reach for s in sizes.values()), strict=True))
    families = [[root], *(node.children for node in nodes if node.children)]
    widest = max(map(len, families))
    across = {}
    for family in families:
        spare = max(0, min(per_row, widest) - len(family)) / 2
        for n, node in enumerate(family):
            across[node] = (spare + n % per_row) * (before + after) + before
    levels = _levels(root, {node: node.children for node in nodes})
    # Under a heading, there is a row for how many children came "earlier".
    earlier = text_width("00 earlier", parts.SMALL_SIZE) if widest > per_row else 0
    room = max(earlier, *(parts.heading(family).width for family in families))
    return _stacked(levels, sizes, across, [Scene(room, 51)] * len(levels), 0)


def _stacked(
    levels: list[list[DrawnNode]],
    sizes: dict[DrawnNode, NodeParts],
    across: dict[DrawnNode, float],
    headings: list[Scene],
    least_width: float,
) -> TreeLayout:
    """Put the levels one under another, to the right of their headings."""
    span = max(x + sizes[node].reach[1] for node, x in across.items())
    stretch = min(1.5, max(1, least_width / span))
    left = 2 * MARGIN + max(heading.width for heading in headings)
    layout = TreeLayout(left + span * stretch + MARGIN, MARGIN, levels, sizes)
    # Wide trees need room for slanting edges.
    fan = min(44, (20 if levels[0][0].symbolic else 8) + span * stretch / 50)
    for level, heading in zip(levels, headings, strict=True):
        fork = layout.height
        top = fork + fan if level[0].parent else fork
        y = round(top - min(sizes[node].top for node in level))
        bottoms = (sizes[node].drop + sizes[node].bottom for node in level)
        layout.height = y + max(heading.height, *bottoms)
        for node in level:
            x = round(left + across[node] * stretch)
            layout.places[node] = x, y + sizes[node].drop
            if node.parent:
                from_x, from_y = layout.places[node.parent]
                foot = from_x, from_y + sizes[node.parent].body.height
                points = foot, (from_x, fork), (x, top), layout.places[node]
                layout.edges[node] = tuple(dict.fromkeys(points))
    layout.height += MARGIN
    return layout
