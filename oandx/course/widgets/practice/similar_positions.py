"""More positions like a given one, so that practice need not repeat itself."""

from collections.abc import Iterator
from random import Random

from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.support.game_info import GameInfo


def boards_like(board: OandX, rng: Random) -> Iterator[OandX]:
    """Unfinished boards of the same shape, with as many empty cells."""
    while True:
        fresh = type(board)(board.shape, board.k)
        while len(fresh.moves()) > len(board.moves()):
            fresh = fresh.play(rng.choice(fresh.moves()))
        if fresh.moves():
            yield type(board).parse(str(fresh))  # with no last move marked


def trees_like(tree: Tree, rng: Random) -> Iterator[Tree]:
    """Trees with the same branches and chances, and other leaves, all different."""
    rules = GameInfo(tree)

    def outline(node: Tree) -> str:
        chances = rules.chances(node)
        below = [outline(node.play(move)) for move in rules.branches(node)]
        if chances:
            pairs = zip(chances.values(), below, strict=True)
            return f"chance[{', '.join(f'{p}: {child}' for p, child in pairs)}]"
        return f"{node.player}[{', '.join(below)}]" if below else "{}"

    text = outline(tree)
    leaves = text.count("{}")
    while True:
        numbers = rng.sample(range(-9, max(16, 2 * leaves - 9)), leaves)
        yield Tree.parse(text.format(*numbers), player=tree.player)


def starters(rng: Random) -> tuple[Tree, OandX, OandX]:
    """Where nothing is given: a number tree, and boards with three and four moves."""
    tree = Tree.random(depth=3, branching=2, seed=rng.randrange(10**6), pruned=2)
    three, four = map(OandX.parse, ["XOX/OX./O..", "XOX/O../X.."])
    return tree, next(boards_like(three, rng)), next(boards_like(four, rng))
