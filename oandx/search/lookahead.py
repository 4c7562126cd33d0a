"""Negamax with a depth limit, and a heuristic to guess at what lies beyond it."""

from math import inf

from oandx.position import Heuristic, Position


def lookahead(position: Position, depth: int, heuristic: Heuristic) -> float:
    """The value for the player to move, seen `depth` moves ahead."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    if depth <= 0:
        return heuristic(position)
    best = -inf
    for move in position.moves():
        after = position.play(move)
        value = -lookahead(after, depth - 1, heuristic)
        if value > best:
            best = value
    return best
