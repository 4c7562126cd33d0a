"""Where the nodes of a tree go, from left to right."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
Extent = tuple[float, float]  # How far a node reaches to its left and to its right.


def tidy(
    root: T,
    children: Callable[[T], Sequence[T]],
    reach: Callable[[T], Extent] = lambda _: (0.5, 0.5),
    between_cousins: float = 0.2,
) -> dict[T, float]:
    """Each node's distance from the left: subtrees close, parents centred above."""
    order = [root]
    for node in order:
        order.extend(children(node))
    shifts: dict[T, float] = {}
    # For each subtree, its left and right edge on each level, measured from its root.
    outlines: dict[T, list[tuple[float, float]]] = {}
    for node in reversed(order):
        levels: list[tuple[float, float]] = []
        below = children(node)
        for child in below:
            own = outlines.pop(child)
            facing = enumerate(zip(levels, own, strict=False))
            needs = (a[1] - b[0] + between_cousins * bool(n) for n, (a, b) in facing)
            shift = shifts[child] = max(needs, default=0)
            for level, (left, right) in enumerate(own):
                if level < len(levels):
                    levels[level] = (levels[level][0], right + shift)
                else:
                    levels.append((left + shift, right + shift))
        middle = shifts[below[-1]] / 2 if below else 0
        for child in below:
            shifts[child] -= middle
        left, right = reach(node)
        outlines[node] = [
            (-left, right),
            *((a - middle, b - middle) for a, b in levels),
        ]

    across = {root: -min(left for left, _ in outlines[root])}
    for node in order:
        for child in children(node):
            across[child] = across[node] + shifts[child]
    return across
