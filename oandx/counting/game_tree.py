"""The game tree as a networkx graph."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from oandx.counting.probes import rough_sizes, size_advice
from oandx.position import Heuristic, Position, TooBig, require_count
from oandx.support.game_info import GameInfo, checked_guess, move_key
from oandx.support.progress_bar import progress

Path = tuple[Hashable, ...]


def game_tree(
    position: Position,
    depth: int | None = None,
    *,
    heuristic: Heuristic | None = None,
    limit: int = 100_000,
) -> "nx.DiGraph[Path]":
    """Every way that the game can go on, for `depth` moves or to the end.

    A node is the tuple of moves that leads to it from the root, `()`. It has a
    `position`, its `player`, and a `value` for that player: None where that depends on
    something beyond `depth`, unless a `heuristic` scores those positions, and then
    `guess` is true. An edge has its `move`, and its `probability` if dice decide.
    A tree of more than `limit` nodes is refused.
    """
    rules = GameInfo(position)
    rules.require_pure_play()
    require_count("limit", limit, 1)
    if depth is not None:
        require_count("depth", depth)

    def refusal() -> TooBig:
        advice = size_advice(position, depth, limit)
        return TooBig(f"This tree has more than the limit of {limit:,} nodes. {advice}")

    # The estimate is rough, so only a tree far past the limit is refused unbuilt.
    if sum(rough_sizes(position, depth)) > 4 * limit:
        raise refusal()

    tree: nx.DiGraph[Path] = nx.DiGraph()
    tree.add_node((), position=position, player=rules.mover(position))
    paths: list[Path] = [()]
    with progress("Growing the tree", None, "nodes") as bar:
        for path in paths:
            bar.update()
            here = tree.nodes[path]["position"]
            chances = rules.chances(here)
            for move in rules.branches(here) if len(path) != depth else ():
                if len(paths) == limit:
                    raise refusal()
                paths.append(child := (*path, move_key(move)))
                after = here.play(move)
                player = rules.mover(after, len(child))
                tree.add_node(child, position=after, player=player)
                tree.add_edge(path, child, move=move)
                if chances:
                    tree.edges[path, child]["probability"] = chances[move]

    for path in reversed(paths):
        node = tree.nodes[path]
        if tree[path]:
            node["value"] = _passed_up(tree, path)
            node["guess"] = any(tree.nodes[child]["guess"] for child in tree[path])
        else:
            unknown = rules.is_unknown(node["position"])
            node["value"] = None if unknown else node["position"].outcome()
            node["guess"] = bool(heuristic and rules.moves(node["position"]))
            if heuristic and node["guess"]:
                node["value"] = checked_guess(heuristic, node["position"])
    return tree


def _passed_up(tree: "nx.DiGraph[Path]", path: Path) -> Any:
    """The best of the children's values, or their average where dice decide."""
    values = []
    for child, edge in tree[path].items():
        value = tree.nodes[child]["value"]
        if value is None:
            return None
        if tree.nodes[child]["player"] != tree.nodes[path]["player"]:
            value = -value
        values.append(value * edge.get("probability", 1))
    return sum(values) if "probability" in edge else max(values)
