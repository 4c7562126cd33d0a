"""Our best guess at who is ahead in chess, in hundredths of a pawn.

Pawns and kings are scored twice, for the middle game and for the ending, and the two
scores are blended by how many pieces are left.
"""

from functools import lru_cache

import chess
from chess import BB_FILES, BB_KING_ATTACKS, BB_SQUARES, Bitboard, Board, Color, Square

from oandx.games.chess_bits import beside, diagonal, squares, straight

FULL_BOARD = 24  # A knight or bishop counts 1, a rook 2 and a queen 4.
TO_MOVE = 12

# From 0 in a corner to 6 in the middle.
_CENTRAL = [min(s % 8, 7 - s % 8) + min(s // 8, 7 - s // 8) for s in chess.SQUARES]
_AROUND = [BB_KING_ATTACKS[square] | BB_SQUARES[square] for square in chess.SQUARES]
_HOME = (chess.BB_RANK_8, chess.BB_RANK_1)
_SEVENTH = (chess.BB_RANK_2, chess.BB_RANK_7)
_KING_BY_FILE = (20, 35, 15, -15, -5, -10, 35, 22)
_PASSED_BY_RANK = (0, 5, 10, 22, 45, 85, 140)


def lead(board: Board) -> int:
    """How far ahead the player to move is."""
    minors = board.knights | board.bishops
    left = minors.bit_count() + 2 * board.rooks.bit_count()
    left = min(left + 4 * board.queens.bit_count(), FULL_BOARD)
    ahead = _strength(board, board.turn, left) - _strength(board, not board.turn, left)
    if left <= 8:
        leader = board.occupied_co[board.turn == (ahead > 0)]
        if abs(ahead) > 400:  # To give mate, the king has to help.
            apart = chess.square_manhattan_distance(*squares(board.kings))
            ahead += (14 - apart) * (6 if ahead > 0 else -6)
        elif not leader & board.pawns:  # One piece more is seldom enough.
            ahead = int(ahead / 4)
    return ahead + TO_MOVE


def _strength(board: Board, colour: Color, left: int) -> int:
    """One side's material, its pieces' freedom, and their threat to the king."""
    own, occupied, pawns = board.occupied_co[colour], board.occupied, board.pawns
    their_king = (board.kings & ~own).bit_length() - 1
    middle, ending, guarded = _pawns_and_king(
        pawns & own, pawns & ~own, board.kings & own, their_king, colour
    )
    safe, near_king = ~(own & pawns | guarded), _AROUND[their_king]
    score = danger = 0
    for square in squares(own & board.knights):
        reach = chess.BB_KNIGHT_ATTACKS[square]
        score += 275 + 7 * _CENTRAL[square] + 4 * (reach & safe).bit_count()
        if reach & near_king:
            danger += 3
    for square in (bishops := squares(own & board.bishops)):
        reach = diagonal(square, occupied)
        score += 295 + 2 * _CENTRAL[square] + 4 * (reach & safe).bit_count()
        if reach & near_king:
            danger += 2
    for square in squares(own & board.rooks):
        reach = straight(square, occupied)
        score += 490 + 3 * (reach & safe).bit_count()
        if not (in_the_way := BB_FILES[square % 8] & pawns) & own:
            score += 10 if in_the_way else 22
        if reach & near_king:
            danger += 3
    for square in (queens := squares(own & board.queens)):
        reach = diagonal(square, occupied) | straight(square, occupied)
        score += 960 + (reach & safe).bit_count()
        if reach & near_king:
            danger += 3 + (reach & near_king).bit_count()
    score += (
        35 * (len(bishops) > 1)
        + 15 * (own & board.rooks & _SEVENTH[colour]).bit_count()
        - 12 * (own & (board.knights | board.bishops) & _HOME[colour]).bit_count()
        - 25 * (own & guarded & ~pawns).bit_count()
    )
    if queens:
        score += min(danger * danger * 3 // 2, 350)
    return score + (middle * left + ending * (FULL_BOARD - left)) // FULL_BOARD


@lru_cache(maxsize=8192)
def _pawns_and_king(
    own: Bitboard, theirs: Bitboard, kings: Bitboard, their_king: Square, colour: Color
) -> tuple[int, int, Bitboard]:
    """The middle game's score, the ending's, and the squares that their pawns guard."""
    guarded = beside(theirs << 8 if colour == chess.BLACK else theirs >> 8)
    king = chess.msb(kings)
    if colour == chess.BLACK:  # Turn the board over, so that our pawns go up it.
        own, theirs = chess.flip_vertical(own), chess.flip_vertical(theirs)
        king, their_king = chess.square_mirror(king), chess.square_mirror(their_king)
    middle, ending, passed = _pawns(own, theirs)
    for square in passed:
        theirs_away = chess.square_distance(their_king, square + 8)
        ours_away = chess.square_distance(king, square + 8)
        ending += max(0, square // 8 - 2) * (7 * theirs_away - 4 * ours_away)
    close = _AROUND[king] & own
    further = _AROUND[king] << 8 & own & ~close
    shelter = 14 * min(close.bit_count(), 3) + 7 * further.bit_count()
    shelter -= 20 * (not own & BB_FILES[king % 8])
    middle += _KING_BY_FILE[king % 8] - 22 * min(king // 8, 4) + shelter
    return middle, ending + 10 * _CENTRAL[king], guarded


@lru_cache(maxsize=4096)
def _pawns(own: Bitboard, theirs: Bitboard) -> tuple[int, int, tuple[Square, ...]]:
    """The two scores for pawns that go up the board, and those that none can stop."""
    middle = ending = 0
    passed = []
    for square in squares(own):
        rank, file = square // 8, BB_FILES[square % 8]
        ahead = chess.BB_FILE_A << square + 8 & chess.BB_ALL
        shape = (
            6 * bool(BB_SQUARES[square] & beside(own | own << 8))
            - 12 * (not own & beside(file))
            - 14 * bool(own & ahead)
        )
        middle += 82 + shape + (0, 0, 3, 10, 10, 2, 0, 0)[square % 8] * min(rank - 1, 3)
        ending += 105 + shape + 3 * (rank - 1)
        if not (theirs & beside(ahead) or (own | theirs) & ahead):
            passed.append(square)
            middle += _PASSED_BY_RANK[rank] // 2
            ending += _PASSED_BY_RANK[rank]
    return middle, ending, tuple(passed)
