"""The right values, moves and lines of play.

The values here come from a search of their own, which shares no code with the
searches that the course teaches.
"""

from functools import cache
from typing import Any

from oandx.position import Move, other


@cache
def _standing(position: Any) -> tuple[float, int]:
    """The value, and the moves left if the winner hurries and the loser holds out."""
    if position.outcome() is not None:
        return position.outcome(), 0
    value, haste = max(_merit(position.play(move)) for move in position.moves())
    return value, abs(haste) + 1


def _merit(after: Any) -> tuple[float, int]:
    """How good a move is for its maker, given the position that it leads to."""
    value, moves_left = _standing(after)
    return -value, -moves_left if value < 0 else moves_left


def exact_value(position: Any) -> float:
    """The value for the player to move."""
    return _standing(position)[0]


def best_line(position: Any) -> tuple[Move, ...]:
    """The moves of a game in which both sides play their best."""

    def appeal(move: Move) -> tuple[tuple[float, int], int]:
        # A lost player still blocks a threat, or the line would convince no one.
        after = position.play(move)
        endings = [after.play(reply).outcome() for reply in after.moves()]
        return _merit(after), -endings.count(-1)

    if position.outcome() is not None:
        return ()
    move = max(position.moves(), key=appeal)
    return (move, *best_line(position.play(move)))


def best_moves(position: Any) -> list[Move]:
    """Every move that keeps the value of the position."""
    value = exact_value(position)
    return [m for m in position.moves() if -exact_value(position.play(m)) == value]


def exact_result(board: Any) -> str:
    """Who wins with best play: "X", "O" or "draw"."""
    return result_of(board, exact_value(board))


def result_of(board: Any, value: float) -> str:
    """Turn a value for the player to move into "X", "O" or "draw"."""
    results: list[str] = [other(board.player), "draw", board.player]
    return results[int(value) + 1]


def for_first_player(position: Any, value: float) -> float:
    """Turn a value for the player to move into one for X or max, or back."""
    return value if position.player in ("X", "max") else -value


def value_for_first_player(position: Any) -> float:
    """The value for X or max, whoever is to move."""
    return for_first_player(position, exact_value(position))
