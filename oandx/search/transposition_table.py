"""Memory: many orders of moves reach one position, so search it only once.

Alpha-beta learns less than negamax does. An answer at or above beta says only "at
least this", and one at or below alpha "at most this". So its table keeps two numbers
for a position, the lowest and the highest that the value can be.
"""

from collections.abc import Hashable
from math import inf

from oandx.position import Guided, Position

Bounds = dict[Hashable, tuple[float, float]]


def table_negamax(position: Position, table: dict[Position, float]) -> float:
    """Negamax that writes each value in the table, and looks there first."""
    if position in table:
        return table[position]
    best = position.outcome()
    if best is None:
        best = -inf
        for move in position.moves():
            after = position.play(move)
            value = -table_negamax(after, table)
            if value > best:
                best = value
    table[position] = best
    return best


def table_alphabeta(
    position: Guided, table: Bounds, alpha: float = -inf, beta: float = inf
) -> float:
    """Alpha-beta that remembers how low and how high each value can be."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    low, high = table.get(position, (-inf, inf))
    if low == high or low >= beta:
        return low
    if high <= alpha:
        return high
    best = -inf
    for move in position.ordered_moves():
        after = position.play(move)
        value = -table_alphabeta(after, table, -beta, -max(alpha, best))
        if value > best:
            best = value
        if best >= beta:
            break
    if best > alpha:
        low = best
    if best < beta:
        high = best
    table[position] = (low, high)
    return best


def symmetric_alphabeta(
    position: Guided, table: Bounds, alpha: float = -inf, beta: float = inf
) -> float:
    """The same, with one entry for all the rotations and reflections of a board."""
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    key = position.canonical()
    low, high = table.get(key, (-inf, inf))
    if low == high or low >= beta:
        return low
    if high <= alpha:
        return high
    best = -inf
    for move in position.ordered_moves():
        after = position.play(move)
        value = -symmetric_alphabeta(after, table, -beta, -max(alpha, best))
        if value > best:
            best = value
        if best >= beta:
            break
    if best > alpha:
        low = best
    if best < beta:
        high = best
    table[key] = (low, high)
    return best
