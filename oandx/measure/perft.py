"""Count the move sequences of a given length, exactly."""

from numbers import Real
from typing import Any

from oandx.measure.estimate import DEEPEST_LEVEL, rough_level_sizes, size_advice
from oandx.position import Position, TooBig, require_count, require_position
from oandx.progress import progress

# A subtree of about this many nodes is counted between updates of the progress bar.
_QUICK = 20_000


def perft(position: Position, depth: int, *, limit: float = 10_000_000) -> int:
    """The number of move sequences of exactly this length.

    It refuses at once if the tree looks like having more than `limit` nodes.
    """
    require_position(position)
    require_count("depth", depth)
    if isinstance(limit, bool) or not isinstance(limit, Real) or not limit >= 1:
        raise ValueError(f"limit must be a number, 1 or more, not {limit!r}.")
    if depth == 0:
        return 1
    sizes = rough_level_sizes(position, depth)
    if sum(sizes) > limit:
        advice = size_advice(position, depth, limit)
        raise TooBig(f"{advice} Use estimate to go deeper, or give a larger limit.")
    if depth > DEEPEST_LEVEL and len(sizes) > DEEPEST_LEVEL:
        raise TooBig(f"perft can count to a depth of at most {DEEPEST_LEVEL}.")
    if sum(sizes) <= _QUICK:
        return _count(position, depth)
    # The bar counts the subtrees on the first level where they are small.
    level = next(n for n, size in enumerate(sizes) if sum(sizes[n:]) <= _QUICK * size)
    level = min(level, depth - 1)
    subtrees = _count(position, level) if level else 1
    with progress("Counting", subtrees, "branches") as bar:
        return _count_with_bar(position, depth, level, bar)


def _count(position: Position, depth: int) -> int:
    if depth == 1:
        return len(list(position.moves()))  # the last moves need not be played
    total = 0
    for move in position.moves():
        total += _count(position.play(move), depth - 1)
    return total


def _count_with_bar(position: Position, depth: int, level: int, bar: Any) -> int:
    total = 0
    if level == 0:
        total = _count(position, depth)
        bar.update()
        return total
    for move in position.moves():
        total += _count_with_bar(position.play(move), depth - 1, level - 1, bar)
    return total
