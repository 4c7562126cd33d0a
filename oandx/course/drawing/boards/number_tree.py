"""A textbook tree, whose picture is the tree itself."""

import sys

from oandx.counting.game_tree import game_tree
from oandx.course.drawing.scene import Scene
from oandx.course.drawing.trees.painter import TreePainter
from oandx.position import Position


def scene(tree: Position, compact: bool, bottom: str | None) -> Scene:
    """The whole tree, with no values but those written on its leaves."""
    graph = game_tree(tree, limit=sys.maxsize)  # It exists, so it is not too big.
    return TreePainter(graph, None).still()
