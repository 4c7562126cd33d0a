"""Move order: alpha-beta skips the most when it tries the best move first."""

from math import inf
from typing import Any


def ordered_alphabeta(position: Any, alpha: float = -inf, beta: float = inf) -> float:
    """Alpha-beta that tries the most promising moves first."""
    outcome: float | None = position.outcome()
    if outcome is not None:
        return outcome
    best = -inf
    for move in position.ordered_moves():
        after = position.play(move)
        value = -ordered_alphabeta(after, -beta, -alpha)
        if value > best:
            best = value
        if best > alpha:
            alpha = best
        if alpha >= beta:
            break
    return best
