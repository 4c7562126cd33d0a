"""The few moves that a search follows past its depth: sound captures, and checks."""

from operator import itemgetter

import chess
from chess import BB_SQUARES, Bitboard, Board, Move, Square

from oandx.games.chess import Chess
from oandx.games.chess_bits import beside, diagonal, squares, straight
from oandx.games.chess_heuristics import VALUE

_WORTH = [0, *VALUE.values()]  # By the library's number for a kind of piece.


def good_captures(position: Chess) -> tuple[Move, ...]:
    """The captures and new queens that lose nothing, the biggest prize first."""
    board = position._board
    own, theirs = board.occupied_co[board.turn], board.occupied_co[not board.turn]
    pawns = own & board.pawns
    crowning = pawns & chess.BB_RANKS[6 if board.turn else 1]
    taking = pawns & beside(theirs >> 8 if board.turn else theirs << 8) & ~crowning
    ranked = []
    for start in squares(taking) + squares(own ^ pawns):
        if ends := board.attacks_mask(start) & theirs:
            stake = _WORTH[board.piece_type_at(start) or 0]
            for end in squares(ends):
                prize = _WORTH[board.piece_type_at(end) or 0]
                fair = prize >= stake or prize >= _loss(board, start, end, stake)
                if fair and _is_legal(board, start, end):
                    ranked.append((10 * prize - stake, Move(start, end)))
    if crowning:
        for move in board.generate_legal_moves(crowning):
            if move.promotion == chess.QUEEN:
                prize = 8 + _WORTH[board.piece_type_at(move.to_square) or 0]
                ranked.append((10 * prize, move))
    if board.ep_square:
        ranked += [(9, move) for move in board.generate_legal_ep()]
    ranked.sort(key=itemgetter(0), reverse=True)
    return position._offer([move for _, move in ranked])


def checks(position: Chess) -> tuple[Move, ...]:
    """The moves that take nothing and attack the king with the piece moved."""
    board = position._board
    own, occupied = board.occupied_co[board.turn], board.occupied
    king = (board.kings & ~own).bit_length() - 1
    slant, level = diagonal(king, occupied), straight(king, occupied)
    found = []
    for pieces, posts in (
        (board.queens, slant | level),
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.rooks, level),
        (board.bishops, slant),
    ):
        for start in squares(own & pieces):
            for end in squares(board.attacks_mask(start) & posts & ~occupied):
                if _is_legal(board, start, end):
                    found.append(Move(start, end))
    posts = chess.BB_PAWN_ATTACKS[not board.turn][king] & ~occupied
    posts &= ~chess.BB_BACKRANKS
    behind = posts >> 8 | posts >> 16 if board.turn else posts << 8 | posts << 16
    if pawns := own & board.pawns & behind:
        quiet = board.generate_legal_moves(pawns, posts)
        found += (move for move in quiet if not board.is_en_passant(move))
    return position._offer(found)


def skip_turn(position: Chess) -> Chess | None:
    """The position if the player could pass. None in check, or with only pawns, where
    having to move can be what loses."""
    board = position._board.copy(stack=False)
    officers = board.occupied_co[board.turn] & ~board.pawns & ~board.kings
    if not officers or position.in_check:
        return None
    board.turn, board.ep_square = not board.turn, None
    return position._without_history(board)


def _is_legal(board: Board, start: Square, end: Square) -> bool:
    """Is the mover's king safe after this ordinary move?"""
    king = (board.kings & board.occupied_co[board.turn]).bit_length() - 1
    occupied = board.occupied ^ BB_SQUARES[start] | BB_SQUARES[end]
    threats = board.attackers_mask(
        not board.turn, end if start == king else king, occupied
    )
    return not threats & ~BB_SQUARES[end]


def _loss(board: Board, start: Square, end: Square, stake: int) -> int:
    """What the opponent nets by taking back, if both sides use cheap pieces first."""
    occupied, side = board.occupied ^ BB_SQUARES[start], not board.turn
    prizes = []
    while takers := board.attackers_mask(side, end, occupied) & occupied:
        prizes.append(stake)
        stake, taker = _cheapest(board, takers)
        occupied ^= taker
        side = not side
    net = 0
    for prize in reversed(prizes):
        net = prize - net if prize > net else 0  # No one has to take back.
    return net


def _cheapest(board: Board, pieces: Bitboard) -> tuple[int, Bitboard]:
    """The value of the least of these pieces, and where it is."""
    for worth, kind in (
        (1, board.pawns),
        (3, board.knights | board.bishops),
        (5, board.rooks),
        (9, board.queens),
    ):
        if found := pieces & kind:
            return worth, found & -found
    return 100, pieces  # The king
