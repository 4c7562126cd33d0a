"""Move order: alpha-beta skips the most when it tries the best move first."""

from math import inf

from oandx.position import Position


def ordered_alphabeta(
    position: Position, alpha: float = -inf, beta: float = inf
) -> float:
    """Alpha-beta that tries the most promising moves first."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    best = -inf
    best_first = getattr(position, "ordered_moves", position.moves)
    for move in best_first():
        after = position.play(move)
        value = -ordered_alphabeta(after, -beta, -alpha)
        if value > best:
            best = value
        if best > alpha:
            alpha = best
        if alpha >= beta:
            break
    return best
