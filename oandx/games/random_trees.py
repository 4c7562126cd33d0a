"""Random trees, and trees in which alpha-beta skips a given number of leaves.

Shuffling would almost never give the rarer numbers. So we count what each part of a
tree could have read, share the total out among the parts, and choose values to suit.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import index
from random import Random
from typing import Literal, NamedTuple

from oandx.games.tree_node import MOST_LEVELS, MOST_NODES, TreeNode, group
from oandx.position import TooBig, require_count

MOST_BRANCHES = 100

# Where a node's value, for the player to move there, lies against alpha and beta.
Place = Literal["below", "between", "above"]


class Stage(NamedTuple):
    """Alpha-beta at one node, with `left` of its children still to search."""

    branching: int
    depth: int
    place: Place
    has_alpha: bool  # Without a bound, no value can lie beyond it.
    has_beta: bool
    left: int
    improved: bool = False

    def ways_on(self) -> Iterator[tuple["Stage", "Stage | None"]]:
        """Each thing that the next child may do, and what is then left of this node."""
        child = Stage(
            self.branching,
            self.depth - 1,
            "above",
            self.has_beta,
            self.has_alpha,
            self.branching,
        )
        rest = self._replace(left=self.left - 1)
        yield child, rest  # The child is no improvement.
        if self.place != "below":  # It raises alpha.
            raised = rest._replace(has_alpha=True, improved=True)
            yield child._replace(place="between"), raised
        if self.place == "above":  # It causes a cut-off.
            yield child._replace(place="below"), None


def random_tree(depth: int, branching: int, seed: int, pruned: int | None) -> TreeNode:
    """The root of a tree for `Tree.random`."""
    require_count("depth", depth, least=1)
    require_count("branching", branching, least=2)
    depth, branching = index(depth), index(branching)
    too_big = depth > MOST_LEVELS or branching > MOST_BRANCHES
    if too_big or sum(branching**level for level in range(depth + 1)) > MOST_NODES:
        raise TooBig(
            f"That tree is too big: the limits are {MOST_NODES:,} nodes, and "
            f"{MOST_BRANCHES} branches at each. Use a smaller depth or branching."
        )
    rng = Random(index(seed) if hasattr(seed, "__index__") else seed)
    size = branching**depth
    largest = max(20, min(2 * size, 99), size)
    values = rng.sample(range(1, largest + 1), size)
    if pruned is not None:
        require_count("pruned", pruned)
        root = Stage(branching, depth, "between", False, False, branching)
        read = size - index(pruned)
        if read < 0 or not _counts(root) >> read & 1:
            raise ValueError(
                f"With depth={depth} and branching={branching}, alpha-beta can skip at "
                f"most {size - min(_members(_counts(root)))} of the {size} leaves, "
                f"so pruned cannot be {pruned}."
            )
        leaves = _leaves(root, read, -1, 1, rng.uniform(-1, 1), rng)
        in_order = sorted(range(size), key=lambda n: leaves[n] * (-1) ** depth)
        for leaf, value in zip(in_order, sorted(values), strict=True):
            values[leaf] = value
    return group([TreeNode(value=value) for value in values], branching)


@lru_cache(maxsize=8192)
def _counts(stage: Stage | None) -> int:
    """How many leaves the rest of this stage could read, as a set of bits."""
    if stage is None:
        return 1 << 0
    if not stage.depth:
        bounded = {"below": stage.has_alpha, "above": stage.has_beta, "between": True}
        return bounded[stage.place] << 1
    if not stage.left:
        return int(stage.place == ("between" if stage.improved else "below"))
    found = 0
    for child, rest in stage.ways_on():
        later = _counts(rest)
        for count in _members(_counts(child)):
            found |= later << count
    return found


def _members(counts: int) -> list[int]:
    return [n for n, digit in enumerate(reversed(f"{counts:b}")) if digit == "1"]


def _leaves(
    stage: Stage, read: int, alpha: float, beta: float, value: float, rng: Random
) -> list[float]:
    """Leaves from -1 to 1, each for the player to move there, of which `read` are
    read. A node whose place is between alpha and beta comes out worth `value`.
    """
    if not stage.depth:
        beyond = (-1, alpha) if stage.place == "below" else (beta, 1)
        return [value if stage.place == "between" else rng.uniform(*beyond)]
    plan = []
    rest: Stage | None = stage
    while rest and rest.left:
        child, count, rest = rng.choice(
            [
                (child, count, after)
                for child, after in rest.ways_on()
                for count in _members(_counts(child))
                if count <= read and _counts(after) >> read - count & 1
            ]
        )
        plan.append((child, count))
        read -= count

    best = value if stage.place == "between" else rng.uniform(alpha, beta)
    rises = sum(child.place == "between" for child, _ in plan)
    alphas = iter([*sorted(rng.uniform(alpha, best) for _ in range(rises - 1)), best])
    leaves = []
    for child, count in plan:
        raised = next(alphas) if child.place == "between" else alpha
        leaves += _leaves(child, count, -beta, -alpha, -raised, rng)
        alpha = raised
    skipped = stage.branching**stage.depth - len(leaves)
    return leaves + [rng.uniform(-1, 1) for _ in range(skipped)]
