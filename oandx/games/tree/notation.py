"""Trees as text."""

import json
from typing import Any

from oandx.games.tree.node import Node


def read_tree(
    text: Any, *, player: str | None, branching: int | None
) -> tuple[Node, str]:
    """The root and the player who moves there."""

    def build(item: Any) -> Node:
        if isinstance(item, list):
            return Node(tuple(map(build, item)))
        return Node(value=item)

    root = build(json.loads(text.removeprefix("min")))
    return root, player or ("min" if text.startswith("min") else "max")


def write_tree(root: Node, player: str) -> str:
    """One line that `read_tree` reads back."""

    def write(node: Node) -> str:
        if not node.children:
            return str(node.value)
        return "[" + ", ".join(map(write, node.children)) + "]"

    return ("min " if player == "min" else "") + write(root)
