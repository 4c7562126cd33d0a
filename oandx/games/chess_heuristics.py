"""The measurements behind the chess heuristics.

The library keeps a set of squares as one whole number, with a bit for each square,
so `(a & b).bit_count()` is the number of squares that are in both sets.
"""

import chess
from chess import BB_RANKS, Board, Color

# Shannon's values, in pawns. A king is never taken, so it needs none.
VALUE = {
    chess.PAWN: 1,
    chess.KNIGHT: 3,
    chess.BISHOP: 3,
    chess.ROOK: 5,
    chess.QUEEN: 9,
    chess.KING: 0,
}

_MIDDLE = sum(chess.BB_FILES[2:6]) & sum(BB_RANKS[2:6])
# Each side's ranks, counted from its own end of the board.
_RANKS = {chess.WHITE: BB_RANKS, chess.BLACK: BB_RANKS[::-1]}


def material(board: Board, colour: Color) -> int:
    """The value of a side's pieces, in pawns."""
    return sum(
        value * board.pieces_mask(kind, colour).bit_count()
        for kind, value in VALUE.items()
    )


def freedom(board: Board, colour: Color) -> int:
    """How many moves the side would have on its turn, if checks did not matter."""
    trial = board.copy(stack=False)
    if colour != board.turn:
        trial.push(chess.Move.null())
    return trial.pseudo_legal_moves.count()


def hold_on_centre(board: Board, colour: Color) -> int:
    """How many times the side occupies or attacks one of the four middle squares."""
    attacks = sum(
        board.attackers_mask(colour, square).bit_count()
        for square in (chess.D4, chess.E4, chess.D5, chess.E5)
    )
    return attacks + (board.occupied_co[colour] & chess.BB_CENTER).bit_count()


def ranks_advanced(board: Board, colour: Color) -> int:
    """How many ranks the side's pawns have moved, all told."""
    pawns = board.pieces_mask(chess.PAWN, colour)
    return sum(
        moved * (pawns & rank).bit_count()
        for moved, rank in enumerate(_RANKS[colour][1:7])
    )


def promise(board: Board, move: chess.Move) -> float:
    """A rough rank for a move: take the most with the least, or head for the middle."""
    mover = board.piece_type_at(move.from_square) or chess.PAWN
    gain = VALUE[move.promotion] - 1 if move.promotion else 0
    if taken := board.piece_type_at(move.to_square):
        gain += VALUE[taken]
    elif move.to_square == board.ep_square and mover == chess.PAWN:
        gain += 1
    if gain:
        return 10 * gain - VALUE[mover] + 1
    return (_MIDDLE >> move.to_square & 1) - (_MIDDLE >> move.from_square & 1)
