"""Count the move sequences of a given length, exactly."""

from collections.abc import Iterator
from numbers import Real

from oandx.counting.probes import DEEPEST_LEVEL, rough_sizes, size_advice
from oandx.position import Position, TooBig, require_count
from oandx.support.game_info import GameInfo, ListMoves
from oandx.support.progress_bar import progress

# A subtree of about this many nodes is counted between updates of the progress bar.
_QUICK = 20_000


def perft(position: Position, depth: int, *, limit: float = 10_000_000) -> int:
    """The number of move sequences of exactly this length.

    It refuses at once if the tree looks like having more than `limit` nodes.
    """
    rules = GameInfo(position)
    rules.require_pure_play()
    require_count("depth", depth)
    if isinstance(limit, bool) or not isinstance(limit, Real) or not limit >= 1:
        raise ValueError(f"limit must be a number, 1 or more, not {limit!r}.")
    if depth == 0:
        return 1
    sizes = rough_sizes(position, depth)
    if sum(sizes) > limit:
        advice = size_advice(position, depth, limit)
        raise TooBig(f"{advice} Use estimate to go deeper, or give a larger limit.")
    if depth > DEEPEST_LEVEL and len(sizes) > DEEPEST_LEVEL:
        raise TooBig(f"perft can count to a depth of at most {DEEPEST_LEVEL}.")
    # The bar counts the subtrees on the first level where they are small.
    level = next(n for n, size in enumerate(sizes) if sum(sizes[n:]) <= _QUICK * size)
    level, moves = min(level, depth - 1), rules.branches
    if not level:
        return _count(position, depth, moves)
    total = 0
    with progress("Counting", _count(position, level, moves), "branches") as bar:
        for subtree in _positions(position, level, moves):
            total += _count(subtree, depth - level, moves)
            bar.update()
    return total


def _count(position: Position, depth: int, moves: ListMoves) -> int:
    if depth == 1:
        return len(list(moves(position)))  # the last moves need not be played
    total = 0
    for move in moves(position):
        total += _count(position.play(move), depth - 1, moves)
    return total


def _positions(position: Position, depth: int, moves: ListMoves) -> Iterator[Position]:
    if not depth:
        yield position
    for move in moves(position) if depth else ():
        yield from _positions(position.play(move), depth - 1, moves)
