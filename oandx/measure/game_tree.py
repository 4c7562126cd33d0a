"""The game tree as a networkx graph."""

from typing import Any

import networkx as nx

from oandx.measure.estimate import rough_level_sizes, size_advice
from oandx.position import Heuristic, Position, TooBig, require_count, require_position
from oandx.progress import progress


def game_tree(
    position: Position,
    depth: int | None = None,
    *,
    heuristic: Heuristic | None = None,
    limit: int = 100_000,
) -> "nx.DiGraph[tuple[Any, ...]]":
    """Every way that the game can go on, for `depth` moves or to the end.

    A node is the tuple of moves that leads to it from the root, `()`. It has a
    `position`, and a `value` for the player to move there: None where that depends on
    something beyond `depth`, unless a `heuristic` scores those positions. An edge has
    its `move`. A tree of more than `limit` nodes is refused.
    """
    require_position(position)
    require_count("limit", limit, 1)
    if depth is not None:
        require_count("depth", depth)

    def refusal() -> TooBig:
        advice = size_advice(position, depth, limit)
        return TooBig(f"This tree has more than the limit of {limit:,} nodes. {advice}")

    # The estimate is rough, so only a tree far past the limit is refused unbuilt.
    if sum(rough_level_sizes(position, depth)) > 4 * limit:
        raise refusal()

    tree: nx.DiGraph[tuple[Any, ...]] = nx.DiGraph()
    tree.add_node((), position=position)
    paths: list[tuple[Any, ...]] = [()]
    with progress("Growing the tree", None, "nodes") as bar:
        for path in paths:
            bar.update()
            here = tree.nodes[path]["position"]
            for move in here.moves() if len(path) != depth else ():
                if len(paths) == limit:
                    raise refusal()
                paths.append((*path, move))
                tree.add_node(paths[-1], position=here.play(move))
                tree.add_edge(path, paths[-1], move=move)

    for path in reversed(paths):
        node = tree.nodes[path]
        below = [tree.nodes[child]["value"] for child in tree[path]]
        if below:
            node["value"] = None if None in below else -min(below)
        else:
            node["value"] = node["position"].outcome()
            if node["value"] is None and heuristic:
                node["value"] = heuristic(node["position"])
    return tree
