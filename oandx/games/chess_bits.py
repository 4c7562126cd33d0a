"""Short cuts for speed. The library keeps a set of squares as the bits of a number."""

from functools import cache, lru_cache

import chess
from chess import BB_SQUARES, Bitboard, Board, Square


@lru_cache(maxsize=8192)
def squares(bits: Bitboard) -> tuple[Square, ...]:
    """The squares in the set."""
    return tuple(chess.scan_forward(bits))


def diagonal(square: Square, occupied: Bitboard) -> Bitboard:
    """What a bishop there would attack."""
    return chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]


def straight(square: Square, occupied: Bitboard) -> Bitboard:
    """What a rook there would attack."""
    return (
        chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        | chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    )


@cache
def lines_through(square: Square) -> Bitboard:
    """What a queen there would attack on an empty board."""
    return diagonal(square, 0) | straight(square, 0)


def beside(bits: Bitboard) -> Bitboard:
    """The squares one file to the left or right of these."""
    return (bits & ~chess.BB_FILE_A) >> 1 | (bits & ~chess.BB_FILE_H) << 1


def has_a_free_pawn(board: Board) -> bool:
    """A quick sign that it is not stalemate: a pawn, not pinned, with room ahead."""
    own = board.occupied_co[board.turn]
    pawns = own & board.pawns & ~lines_through((own & board.kings).bit_length() - 1)
    return bool((pawns << 8 if board.turn else pawns >> 8) & ~board.occupied)


def board_after(before: Board, move: chess.Move) -> Board:
    """A new board, after a legal move. This is much quicker than `copy` and `push`."""
    start, end = BB_SQUARES[move.from_square], BB_SQUARES[move.to_square]
    both, turn, rights = start | end, before.turn, before.castling_rights
    own, theirs = before.occupied_co[turn], before.occupied_co[not turn]
    if (
        start & before.kings
        and rights & chess.BB_RANKS[0 if turn else 7]
        or (
            start & before.pawns
            and (move.promotion or move.to_square == before.ep_square)
        )
    ):
        board = before.copy(stack=False)  # It may be a move with a rule of its own.
        board.push(move)
        return board

    board = object.__new__(Board)
    board.__dict__ = vars(before).copy()
    board.halfmove_clock += 1
    board.ep_square = None
    if end & theirs:
        board.halfmove_clock = 0
        _toggle(board, end, end)
    _toggle(board, start, both)
    if start & before.pawns:
        board.halfmove_clock = 0
        if abs(move.to_square - move.from_square) == 16:
            board.ep_square = (move.to_square + move.from_square) // 2
    own, theirs = own ^ both, theirs & ~end
    board.occupied_co = [theirs, own] if turn else [own, theirs]
    board.occupied = own | theirs
    board.castling_rights = rights & ~both
    board.fullmove_number += not turn
    board.turn = not turn
    return board


def _toggle(board: Board, piece: Bitboard, where: Bitboard) -> None:
    """Add or remove these squares in the set for that piece's kind."""
    if piece & board.pawns:
        board.pawns ^= where
    elif piece & board.knights:
        board.knights ^= where
    elif piece & board.bishops:
        board.bishops ^= where
    elif piece & board.rooks:
        board.rooks ^= where
    elif piece & board.queens:
        board.queens ^= where
    else:
        board.kings ^= where
