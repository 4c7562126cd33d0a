"""Room for every part of every node, so that no label can cover another.

Stills, the stepper and practice all draw into these boxes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from oandx.course.drawing.layout import Reach, tidy
from oandx.course.drawing.scene import MUTED, Box, Point, Scene, Text, text_width
from oandx.course.drawing.tree_parts import (
    SMALL_SIZE,
    Twig,
    arrival_tag,
    fault_rows,
    move_tag,
    small_rows,
    value_rows,
    words_block,
)
from oandx.course.words import shorten

Shown = Mapping[Twig, Sequence[Twig]]  # The children that are drawn.
MARGIN = 8
RESERVED_SIZE = 16
_PLAIN = ("to move", "decides", "for max")


@dataclass
class Spot:
    """Where one node's parts go."""

    body: Scene
    beside: bool  # Is the label beside the node, or under it?
    node: Box
    label: Box
    move: Box
    arrival: Box
    edge: tuple[Point, ...] = ()  # From the parent.

    def corner_for(self, block: Scene) -> Point:
        """Where to put a block of words, which may be smaller than the label's box."""
        x, y, w, h = self.label
        if self.beside:
            return x, y + (h - block.height) / 2
        return x + (w - block.width) / 2, y

    def moved(self, dx: float, dy: float) -> "Spot":
        boxes = (self.node, self.label, self.move, self.arrival)
        node, label, move, arrival = ((x + dx, y + dy, w, h) for x, y, w, h in boxes)
        return Spot(self.body, self.beside, node, label, move, arrival)

    @property
    def reach(self) -> Reach:
        boxes = (self.node, self.label, self.move, self.arrival)
        return 2.5 - min(b[0] for b in boxes), 2.5 + max(b[0] + b[2] for b in boxes)


@dataclass
class Plan:
    width: float
    height: float
    levels: list[list[Twig]]
    spots: dict[Twig, Spot] = field(default_factory=dict)


def folded_note(twig: Twig, shown: Sequence[Twig]) -> list[str]:
    hidden = [child for child in twig.children if child not in shown]
    below = sum(1 + len(child.descendants()) for child in hidden)
    return [f"{below:,}\xa0below"] if below else []


def label_block(twig: Twig, beside: bool, more_notes: Sequence[str] = ()) -> Scene:
    rows = value_rows(twig, twig.labels, beside) + small_rows(
        [*twig.notes, *more_notes]
    )
    return words_block(rows + fault_rows(twig), not beside)


def measure(twig: Twig, beside: bool, more_notes: Sequence[str] = ()) -> Spot:
    """The node's boxes, measured from the middle of its top."""
    beside = not twig.leaf if twig.symbolic else beside
    body, move = twig.body, move_tag(twig)
    arrival = max(map(arrival_tag, (twig, *twig.alike)), key=lambda tag: tag.width)
    reserved = [Text(0, 0, row, RESERVED_SIZE, bold=True) for row in twig.reserve]
    reserved += fault_rows(twig)
    blocks = [label_block(t, beside, more_notes) for t in (twig, *twig.alike)]
    blocks.append(words_block(reserved, True))
    w, h = max(b.width for b in blocks), max(b.height for b in blocks)
    if beside:
        label = (body.width / 2 + 5 * bool(w), max(0, body.height - h) / 2, w, h)
    else:
        label = (-w / 2, body.height + 4 * bool(h), w, h)
    top = -(move.height + 4) * bool(move.height)
    if beside and move.width and not twig.symbolic:
        corner = move.width / 2 + 1, top
    else:
        corner = -arrival.width / 2, top - (arrival.height + 3) * bool(arrival.height)
    return Spot(
        body,
        beside,
        (-body.width / 2, 0, body.width, body.height),
        label,
        (-move.width / 2, top, move.width, move.height),
        (*corner, arrival.width, arrival.height),
    )


def heading(level: Sequence[Twig]) -> list[str]:
    """Who moves at these nodes."""
    if all(twig.leaf for twig in level):
        return ["leaves,", "for max"]
    inner = [twig for twig in level if not twig.leaf]
    names = sorted({shorten(t.player, 12) for t in inner if not t.chance} - {""})
    if any(twig.chance for twig in inner):
        names.append("chance")
    if len(names) > 1:
        return [
            f"{names[0]} or",
            *(["chance"] if names[-1] == "chance" else [names[1], "to move"]),
        ]
    return [*names, "decides" if inner[0].chance else "to move"] if names else []


def heading_scene(rows: Sequence[str]) -> Scene:
    texts = [
        Text(0, 0, r, SMALL_SIZE, MUTED, bold=r not in _PLAIN and not r[0].isdigit())
        for r in rows
    ]
    return words_block(texts, False)


def heading_corner(spot: Spot, words: Scene) -> Point:
    return MARGIN, spot.node[1] + max(0, spot.node[3] - words.height) / 2


def plan(
    root: Twig,
    shown: Shown,
    beside: bool,
    *,
    per_row: int = 0,
    least_width: float = 0,
) -> Plan:
    """Place the nodes that are shown.

    With `per_row`, each family gets its whole level to itself, that many at a time, for
    a picture that shows one family on each level and the others folded.
    """
    levels = [[root]]
    while below := [child for twig in levels[-1] for child in shown.get(twig, [])]:
        levels.append(below)
    sizes = {
        twig: measure(
            twig, beside, folded_note(twig, [] if per_row else shown.get(twig, []))
        )
        for level in levels
        for twig in level
    }
    if per_row:
        before, after = map(max, zip(*(s.reach for s in sizes.values()), strict=True))
        slot = before + after
        columns = min(per_row, max(map(len, shown.values()), default=1)) or 1
        across = {root: (columns - 1) * slot / 2 + before}
        for family in shown.values():
            for n, twig in enumerate(family):
                spare = max(0, columns - len(family)) / 2
                across[twig] = (spare + n % per_row) * slot + before
    else:
        across = tidy(root, lambda t: shown.get(t, []), lambda t: sizes[t].reach, 6)
    span = max(x + sizes[twig].reach[1] for twig, x in across.items())
    stretch = min(1.5, max(1, least_width / span))
    families = [[root], *shown.values()] if per_row else levels
    rows = [row for twigs in families if twigs for row in heading(twigs)]
    rows += ["00 earlier"] * any(len(twigs) > per_row > 0 for twigs in families)
    left = MARGIN + max((text_width(r, SMALL_SIZE, True) + 6 for r in rows), default=0)

    made = Plan(left + span * stretch + MARGIN, MARGIN, levels)
    fan = min(
        44, (20 if root.symbolic else 8) + span * stretch / 50
    )  # Wide trees need room for slanting edges.
    feet: dict[Twig, tuple[Point, Point]] = {}
    for level in levels:
        top = made.height + fan * (level[0] is not root)
        y = top - min(min(sizes[t].move[1], sizes[t].arrival[1]) for t in level)
        for twig in level:
            made.spots[twig] = sizes[twig].moved(left + across[twig] * stretch, y)
        boxes = [
            box for t in level for box in (made.spots[t].node, made.spots[t].label)
        ]
        made.height = max(
            y + 17 * (3 if per_row else len(heading(level))),
            *(b[1] + b[3] for b in boxes),
        )
        for twig in level:
            spot, x = made.spots[twig], left + across[twig] * stretch
            if twig in feet:
                spot.edge = tuple(dict.fromkeys([*feet[twig], (x, top), (x, y)]))
            stem = (x, y + spot.node[3]), (x, made.height)
            feet |= dict.fromkeys(shown.get(twig, []), stem)
    made.height += MARGIN
    return made
