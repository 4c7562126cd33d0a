"""The size of a game tree, estimated without walking all of it.

A probe plays random moves from the root, and multiplies together the numbers of
moves that it had to choose from. On average, that product is exactly the number of
move sequences of that length (Knuth, 1975).
"""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from random import Random
from sys import float_info

from oandx.position import Position, TooBig, require_count
from oandx.support.game_info import GameInfo
from oandx.support.progress_bar import progress

DEEPEST_PROBE = 10_000
MOST_PROBE_MOVES = 100_000_000

# Bounds on the work of `rough_level_sizes`.
DEEPEST_LEVEL = 400
_WIDEST_LEVEL = 1e100
_SAMPLE = 32


@dataclass(frozen=True)
class Estimate:
    """An estimate of the number of move sequences of one length.

    `low` to `high` is a 95% interval: 1.96 standard errors either side of `value`. It
    is too narrow where rare probes carry much of the total, as in deep draughts.
    A number too big for a float is given as an int.
    """

    depth: int
    value: float
    low: float
    high: float
    probes: int
    _shallower: "list[Estimate]" = field(default_factory=list, compare=False)

    @property
    def by_depth(self) -> "tuple[Estimate, ...]":
        """The estimate at each depth from 0 to this one, all from the same probes."""
        return tuple(self._shallower[: self.depth + 1])

    def __repr__(self) -> str:
        return (
            f"about {_rounded(self.value, 3)} at depth {self.depth} (95% interval "
            f"{_rounded(self.low, 3)} to {_rounded(self.high, 3)}, "
            f"from {self.probes:,} probes)"
        )


def estimate(
    position: Position, depth: int, *, probes: int = 1000, seed: int = 0
) -> Estimate:
    """Estimate `perft(position, depth)` from random probes."""
    rules = GameInfo(position)
    rules.require_pure_play()
    require_count("depth", depth)
    require_count("probes", probes, least=2)
    require_count("seed", seed)
    depth, probes = int(depth), int(probes)
    if depth > DEEPEST_PROBE:
        raise TooBig(f"A probe can go at most {DEEPEST_PROBE:,} moves deep.")
    if probes * max(depth, 1) > MOST_PROBE_MOVES:
        raise TooBig(
            f"That would play over {MOST_PROBE_MOVES:,} moves. At depth {depth}, "
            f"ask for at most {MOST_PROBE_MOVES // max(depth, 1):,} probes."
        )

    rng = Random(int(seed))
    # Whole numbers, because these soon outgrow a float.
    totals, squares = [0] * (depth + 1), [0] * (depth + 1)
    with progress("Probing", probes, "probes") as bar:
        for _ in range(probes):
            for level, product in enumerate(_probe(rules, depth, rng)):
                totals[level] += product
                squares[level] += product * product
            bar.update()

    levels: list[Estimate] = []
    for level, (total, square) in enumerate(zip(totals, squares, strict=True)):
        mean = Fraction(total, probes)
        spread = isqrt(10**12 * (probes * square - total * total) // (probes - 1))
        margin = Fraction("1.96") * Fraction(spread, 10**6 * probes)
        value, low, high = map(_number, (mean, mean - margin, mean + margin))
        levels.append(Estimate(level, value, low, high, probes, levels))
    return levels[-1]


def _probe(rules: GameInfo, depth: int, rng: Random) -> list[int]:
    """The product of the choices so far at each level, until the game ends."""
    position, products = rules.root, [1]
    while len(products) <= depth and (moves := list(rules.branches(position))):
        products.append(products[-1] * len(moves))
        if len(products) <= depth:
            position = position.play(rng.choice(moves))
    return products


def _number(count: Fraction) -> float:
    if count < 0:
        return 0.0
    return float(count) if count < float_info.max else round(count)


def _rounded(number: float, figures: int) -> str:
    """A count to a few significant figures: "8,900" or "2.02 x 10^21"."""
    scientific = f"{Decimal(number):.{figures - 1}e}"
    if number < 10**9:
        return f"{float(scientific):,.10g}"
    return scientific.replace("e+", " x 10^")


def rough_level_sizes(position: Position, depth: int | None = None) -> list[float]:
    """Quickly, roughly, and the same every time: how many nodes are on each level?

    The list starts with 1, for the root. It stops at `depth`, or sooner where every
    probe has ended, at level 400, or at the first level of over 10^100 nodes.
    """
    rng, branches = Random(0), GameInfo(position).branches
    deepest = DEEPEST_LEVEL if depth is None else min(depth, DEEPEST_LEVEL)
    sizes, sample = [1.0], [position]
    # The probes go down side by side and share out the moves, so that none is wasted
    # on a game that has ended, and narrow levels are counted exactly.
    while len(sizes) <= deepest and sizes[-1] <= _WIDEST_LEVEL:
        moves = [list(branches(node)) for node in sample]
        counts = [len(own) for own in moves]
        total = sum(counts)
        if not total:
            break
        sizes.append(sizes[-1] * total / len(sample))
        if len(sizes) <= deepest:
            parents = rng.sample(range(len(sample)), min(_SAMPLE, total), counts=counts)
            sample = [
                sample[parent].play(move)
                for parent, share in Counter(parents).items()
                for move in rng.sample(moves[parent], share)
            ]
    return sizes


def size_advice(position: Position, depth: int | None, limit: float) -> str:
    """Say roughly how big the tree is to this depth, and what depth fits the limit."""
    sizes = rough_level_sizes(position, depth)
    tree = "The whole tree" if depth is None else f"To depth {depth}, the tree"
    stopped_early = depth is None or len(sizes) <= depth
    if stopped_early and sizes[-1] > _WIDEST_LEVEL:
        size = "has more than 10^100 nodes"
    elif stopped_early and len(sizes) > DEEPEST_LEVEL:
        size = f"is over {DEEPEST_LEVEL} moves deep, and the game may never end"
    else:
        size = f"has roughly {_rounded(sum(sizes), 2)} nodes"
    fits = max(
        (n for n in range(len(sizes)) if sum(sizes[: n + 1]) <= limit), default=0
    )
    return (
        f"{tree} {size}. The greatest depth that should fit in the limit of "
        f"{limit:,.0f} nodes is {fits}."
    )
