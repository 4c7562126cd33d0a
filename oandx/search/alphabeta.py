"""Alpha-beta: negamax that skips the moves which cannot change the answer."""

from math import inf

from oandx.position import Position


def alphabeta(position: Position, alpha: float = -inf, beta: float = inf) -> float:
    """The value for the player to move, if inside the window."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    best = -inf
    for move in position.moves():
        after = position.play(move)
        value = -alphabeta(after, -beta, -alpha)
        if value > best:
            best = value
        if best > alpha:
            alpha = best
        if alpha >= beta:
            break
    return best
