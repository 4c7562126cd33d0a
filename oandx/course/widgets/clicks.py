"""What to click for each move, and the rule that forbids any other click."""

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING, cast

from oandx.course.drawing.boards import clicks
from oandx.course.drawing.boards.grid import cell_text
from oandx.course.words import shorten
from oandx.position import IllegalMove, Move, Position, other
from oandx.support.game_info import GameInfo, move_key
from oandx.support.object_state import frozen

if TYPE_CHECKING:
    from oandx import Chess, Draughts


def clicks_for(
    rules: GameInfo, position: Position, moves: list[Move]
) -> dict[Hashable, list[str]]:
    """The targets to click, by each move's key. A move left out needs a button."""
    if rules.look:
        return {move_key(move): clicks(position, move) for move in moves}
    # In someone's own grid, a move belongs to a cell if it alone fills just that one.
    empty = _empty_cells(rules, position)
    filled = {
        move_key(move): list(empty - _empty_cells(rules, frozen(position).play(move)))
        for move in moves
    }
    uses = Counter(cell for cells in filled.values() for cell in cells)
    return {
        key: cells
        for key, cells in filled.items()
        if len(cells) == 1 and uses[cells[0]] == 1
    }


def _empty_cells(rules: GameInfo, position: Position) -> set[str]:
    cells, _ = rules.grid(position) or ([], ())
    return {f"cell {n}" for n, cell in enumerate(cells) if not cell_text(cell)}


def clicked_move(rules: GameInfo, position: Position, cells: list[str]) -> Move:
    """The move meant by clicks on these cells, or else `IllegalMove`."""
    if not cells and rules.look == "draughts":
        raise IllegalMove("Draughts uses only the dark squares. Click on one of those.")
    if not cells or not rules.look:
        names = [rules.move_name(position, move) for move in rules.moves(position)]
        listed = shorten(", ".join(names), 60)
        raise IllegalMove(f"That click is not a move. The moves are {listed}.")
    # One square alone is no move: the player wants to know why none starts there.
    if len(cells) == 1 and rules.look == "chess":
        from oandx.parsing.chess_moves import why_piece_stays

        raise IllegalMove(why_piece_stays(cast("Chess", position).fen(), cells[0]))
    if len(cells) == 1 and rules.look == "draughts":
        board = cast("Draughts", position)
        raise IllegalMove(_why_draughts_piece_stays(board, int(cells[0])))
    return rules.typed(position, "-".join(cells))


def _why_draughts_piece_stays(position: "Draughts", square: int) -> str:
    piece, player = position.pieces.get(square), position.player
    starts = sorted({move.path[0] for move in position.moves()})
    if piece is None:
        reason = f"There is no piece on {square}."
    elif piece.lower() != player[0]:
        reason = f"The piece on {square} is {other(player)}, and so is not yours."
    elif position.captures():
        reason = f"You must capture, and the piece on {square} cannot."
    else:
        reason = f"The piece on {square} is blocked."
    return f"{reason} You can move from {', '.join(map(str, starts))}."
