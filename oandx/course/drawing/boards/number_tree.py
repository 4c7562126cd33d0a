"""A textbook tree, whose picture is the tree itself."""

from oandx.course.drawing.scene import Scene
from oandx.course.drawing.trees import Twig, tree_scene
from oandx.position import Position
from oandx.support.game_info import GameInfo


def scene(tree: Position, compact: bool, bottom: str | None) -> Scene:
    """The whole tree, with no values but those written on its leaves."""
    rules = GameInfo(tree)

    def grow(node: Position, probability: float | None) -> Twig:
        chances = rules.chances(node) or {}
        twig = Twig(
            node, rules.mover(node), chance=bool(chances), probability=probability
        )
        twig.children = [grow(node.play(m), chances.get(m)) for m in rules.moves(node)]
        return twig

    return tree_scene(grow(tree, None))
