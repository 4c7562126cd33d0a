"""One node of a textbook tree."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

# Searching, comparing and copying all recurse, and Python allows about 1,000 calls.
MOST_LEVELS = 50
MOST_NODES = 20_000


class TreeNode(NamedTuple):
    """A leaf has no children. Its value is for max, or None if it is written "?"."""

    children: tuple["TreeNode", ...] = ()
    value: float | None = None
    name: str | None = None
    # At a chance node: the probability of each child, and who moves there.
    chances: tuple[tuple[Fraction, str], ...] = ()


def levels_of(root: TreeNode) -> Iterator[list[TreeNode]]:
    """The root, then its children, then theirs."""
    level = [root]
    while level:
        yield level
        level = [child for node in level for child in node.children]


def group(nodes: Sequence[TreeNode], branching: int) -> TreeNode:
    """The root of the tree that has these leaves, and so many branches at each node."""
    while len(nodes) > 1:
        starts = range(0, len(nodes), branching)
        nodes = [TreeNode(tuple(nodes[start : start + branching])) for start in starts]
    return nodes[0]
