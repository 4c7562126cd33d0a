"""Alpha-beta as exams ask it: max and min levels, with every value for max."""

from math import inf

from oandx.position import Position


def alphabeta_minmax(
    position: Position, maximising: bool, alpha: float = -inf, beta: float = inf
) -> float:
    """The value for max, if inside the window."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome if maximising else -outcome
    best = -inf if maximising else inf
    for move in position.moves():
        after = position.play(move)
        value = alphabeta_minmax(after, not maximising, alpha, beta)
        if maximising:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best
