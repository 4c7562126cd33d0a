"""A game tree with its values filled in from the leaves up, for a flipbook."""

from typing import Any

from oandx.course.drawing.draw import draw
from oandx.course.drawing.picture import Picture


def level_by_level(tree: Any, values: str) -> list[Picture]:
    """A picture for each level of a `game_tree`. The first has only the leaves'."""
    pages = []
    for level in reversed(range(max(map(len, tree)) + 1)):
        partly = tree.copy()
        for node in partly:
            if len(node) < level and partly.out_degree(node):
                partly.nodes[node].update(value=None, guess=False)
        pages.append(draw(partly, values=values))
    return pages
