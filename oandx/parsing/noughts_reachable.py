"""Could a game have reached this board, and whose turn would it be?"""

from collections.abc import Sequence

from oandx.games.bits import holding
from oandx.games.noughts_grid import Grid
from oandx.position import PositionError, other


def usual_player(cells: Sequence[str]) -> str:
    """Whoever has fewer marks, or X if they have as many."""
    return "O" if cells.count("X") > cells.count("O") else "X"


def player_to_move(grid: Grid, cells: Sequence[str], stated: str | None) -> str:
    """Whose turn it is. Either player may have begun."""
    xs, os = cells.count("X"), cells.count("O")
    counts = f"X has {xs} and O has {os}"
    player = usual_player(cells)
    if abs(xs - os) > 1:
        raise PositionError(
            f"{other(player)} has too many marks: {counts}. The players take turns, "
            "so neither can be more than one ahead."
        )
    if stated not in (None, player) and xs != os:
        raise PositionError(
            f"It cannot be {stated}'s turn: {counts}, so {stated} has just moved."
        )
    player = stated or player
    waiting = other(player)

    own_lines, last_lines = (_lines_of(mark, grid, cells) for mark in (player, waiting))
    if own_lines and last_lines:
        raise PositionError(
            f"Both players have a line of {grid.k}, but the game ends at the first."
        )
    if own_lines and xs == os:
        raise PositionError(
            f"{player} has a line, so {player} moved last, yet with equal counts "
            + (
                "X is taken to be next"
                if stated is None
                else f"you gave {player} the turn"
            )
            + f". Either play went on after the win, or {waiting} began: if so, say "
            f'that {waiting} is to move, with player="{waiting}".'
        )
    if own_lines:
        raise PositionError(
            f"Play went on after a win: {player} has a line, but {counts}, "
            f"so {waiting} moved after it."
        )
    shared = grid.full
    for line in last_lines:
        shared &= line
    if not shared:
        raise PositionError(
            f"{waiting} has lines that no single last move could have made, "
            "so play went on after a win."
        )
    return player


def _lines_of(mark: str, grid: Grid, cells: Sequence[str]) -> list[int]:
    marked = holding(mark, cells)
    return [line for line in grid.line_bits if marked & line == line]
