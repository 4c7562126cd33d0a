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

_EDGE = chess.BB_FILE_A | chess.BB_FILE_H | chess.BB_BACKRANKS
_MIDDLE = sum(chess.BB_FILES[2:6]) & sum(BB_RANKS[2:6])
_WINGS = sum(chess.BB_FILES[:3]) | sum(chess.BB_FILES[6:])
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


def lead(board: Board) -> int:
    """How far ahead the player to move is, in hundredths of a pawn."""
    officers = board.occupied ^ board.pawns ^ board.kings
    ending = officers.bit_count() + 2 * board.queens.bit_count() <= 6
    return _strength(board, board.turn, ending) - _strength(
        board, not board.turn, ending
    )


def _strength(board: Board, colour: Color, ending: bool) -> int:
    """Material, with a little extra for pieces on good squares."""
    own, ranks = board.occupied_co[colour], _RANKS[colour]
    pawns, knights, bishops = (
        own & board.pawns,
        own & board.knights,
        own & board.bishops,
    )
    rooks, king, minors = own & board.rooks, own & board.kings, knights | bishops
    score = (
        100 * pawns.bit_count()
        + 310 * knights.bit_count()
        + 325 * bishops.bit_count()
        + 500 * rooks.bit_count()
        + 920 * (own & board.queens).bit_count()
        + 15 * (minors & _MIDDLE).bit_count()
        - 15 * (minors & _EDGE).bit_count()
        + 15 * (rooks & ranks[6]).bit_count()
        + 20 * (pawns & chess.BB_CENTER).bit_count()
        + 25 * (pawns & ranks[5]).bit_count()
        + 70 * (pawns & ranks[6]).bit_count()
    )
    if not ending:
        # The king hides in a corner behind its pawns until the board has emptied.
        shelter = pawns & chess.BB_KING_ATTACKS[chess.msb(king)]
        return score + 30 * bool(king & ranks[0] & _WINGS) + 6 * shelter.bit_count()
    return (
        score
        + 10 * (pawns & ~ranks[1] & ~ranks[2]).bit_count()
        + 15 * (pawns & (ranks[4] | ranks[5] | ranks[6])).bit_count()
        + 15 * bool(king & _MIDDLE)
        - 20 * bool(king & _EDGE)
        - 15 * bool(king & chess.BB_CORNERS)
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
