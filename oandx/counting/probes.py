"""The size of each level of a game tree, from a team of random probes.

One probe plays random moves, and multiplies together the numbers of moves that it had
to choose from. On average, that product is exactly the size of the level (Knuth, 1975).
But most lone probes end early, or miss the wide parts where nearly all the nodes are.
So a team goes down side by side, and at each level shares out all the moves that its
members have found. The average is still exactly right, and varies far less.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from random import Random

from oandx.position import Position
from oandx.support.game_info import GameInfo

# Bounds on the work of `rough_sizes`.
DEEPEST_LEVEL = 400
_WIDEST_LEVEL = 1e100


def level_sizes(rules: GameInfo, probes: int, rng: Random) -> Iterator[Decimal]:
    """1 for the root, and then the size of each level, until every probe has ended.

    They are exact until a level has more than `probes` nodes, and can outgrow a float.
    """
    size, team = Decimal(1), [rules.root]
    yield size
    while True:
        moves = [list(rules.branches(position)) for position in team]
        # Number all the moves in one list, and note where each member's moves start.
        *starts, total = accumulate(map(len, moves), initial=0)
        if not total:
            return
        size = size * total / len(team)
        yield size
        parents, team = team, []
        for number in _spread_out(probes, total, rng):
            member = bisect(starts, number) - 1
            team.append(parents[member].play(moves[member][number - starts[member]]))


def _spread_out(count: int, total: int, rng: Random) -> Sequence[int]:
    """One random number from each of `count` equal parts of `range(total)`."""
    if total <= count:
        return range(total)
    return [(part * total + rng.randrange(total)) // count for part in range(count)]


def rough_sizes(position: Position, depth: int | None, probes: int = 32) -> list[float]:
    """The levels to `depth`: quickly, roughly, and the same every time.

    It stops sooner at level 400, or at the first level of over 10^100 nodes.
    """
    deepest = DEEPEST_LEVEL if depth is None else min(depth, DEEPEST_LEVEL)
    sizes: list[float] = []
    for size in level_sizes(GameInfo(position), probes, Random(0)):
        sizes.append(float(size))
        if len(sizes) > deepest or sizes[-1] > _WIDEST_LEVEL:
            break
    return sizes


def size_advice(position: Position, depth: int | None, limit: float) -> str:
    """Say roughly how big the tree is to this depth, and what depth fits the limit."""
    sizes = rough_sizes(position, depth, probes=100)
    tree = "The whole tree" if depth is None else f"To depth {depth}, the tree"
    stopped_early = depth is None or len(sizes) <= depth
    if stopped_early and sizes[-1] > _WIDEST_LEVEL:
        size = "has more than 10^100 nodes"
    elif stopped_early and len(sizes) > DEEPEST_LEVEL:
        size = f"is over {DEEPEST_LEVEL} moves deep, and the game may never end"
    else:
        size = f"has roughly {rounded(sum(sizes), 2)} nodes"
    fits = max(
        (n for n in range(len(sizes)) if sum(sizes[: n + 1]) <= limit), default=0
    )
    return (
        f"{tree} {size}. The greatest depth that should fit in the limit of "
        f"{limit:,.0f} nodes is {fits}."
    )


def rounded(number: float, figures: int) -> str:
    """A count to a few significant figures: "8,900" or "2.02 x 10^21"."""
    scientific = f"{Decimal(number):.{figures - 1}e}"
    if number < 10**9:
        return f"{float(scientific):,.10g}"
    return scientific.replace("e+", " x 10^")
