"""The move that was clicked, or the rule that forbids it."""

from typing import TYPE_CHECKING, cast

from oandx.position import IllegalMove, Move, Position, other
from oandx.support.game_info import GameInfo

if TYPE_CHECKING:
    from oandx import Chess, Draughts


def clicked_move(rules: GameInfo, position: Position, cells: list[str]) -> Move:
    """The move meant by clicks on these cells, or else `IllegalMove`."""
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
