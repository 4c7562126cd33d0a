"""Which nodes to show of a tree that is too big for its picture."""

from collections.abc import Sequence
from functools import cache

from oandx.course.drawing.trees.layout import BETWEEN_COUSINS, NodeParts, Shown
from oandx.course.drawing.trees.nodes import DrawnNode
from oandx.course.drawing.trees.x_positions import Extent, tidy

MOST_LEVELS = 10
_NARROWEST_NODE = 30
_HEADINGS = 70  # Their width.


def folded(nodes: Sequence[DrawnNode], width: float) -> Shown:
    """The children to show: whole levels while they fit, then the lines that matter."""
    root, most = nodes[0], int(width / _NARROWEST_NODE)
    shown: dict[DrawnNode, Sequence[DrawnNode]] = {}

    @cache
    def room(node: DrawnNode, whole: bool) -> Extent:
        return NodeParts(node, False, 0 if whole else node.below).reach

    def unfold(families: Shown) -> bool:
        """Show these children too, if they fit."""
        if max(map(len, families.values()), default=0) > most:
            return False
        trial = {**shown, **families}

        def reach(node: DrawnNode) -> Extent:
            return room(node, len(trial.get(node, ())) == len(node.children))

        across = tidy(root, lambda node: trial.get(node, ()), reach, BETWEEN_COUSINS)
        if max(x + reach(node)[1] for node, x in across.items()) > width - _HEADINGS:
            return False
        shown.update(families)
        return True

    levels = [[root]]
    while len(levels) < MOST_LEVELS:
        below = [child for node in levels[-1] for child in node.children]
        if not 0 < len(below) <= most:
            break
        levels.append(below)
    # Deepest first, since a level of folded nodes can be wider than what it hides.
    for depth in range(len(levels) - 1, 0, -1):
        if unfold({node: node.children for level in levels[:depth] for node in level}):
            break
    if root not in shown:
        ranked = sorted(
            root.children, key=lambda n: (not n.main_line, -n.edge.get("width", 1))
        )
        for n in range(min(len(ranked), most), 0, -1):
            shown[root] = [node for node in root.children if node in ranked[:n]]
            if unfold({}):
                break

    kept = [node for node in nodes[1:] if node.fault or node.facts.get("keep")][:3]
    for end in [*kept, *[node for node in nodes if node.main_line][-1:]]:
        path = [end]
        while path[0].parent:
            path.insert(0, path[0].parent)
        for node, child in zip(path[: MOST_LEVELS - 1], path[1:], strict=False):
            known = shown.get(node, ())
            if child in known or unfold({node: node.children}):
                continue
            some = {node: [c for c in node.children if c is child or c in known]}
            if end in kept[:1]:
                shown.update(some)
            elif not unfold(some):
                break
    return shown
