"""Find the move that someone wrote, or say which rule it breaks."""

import re

import chess

from oandx.parsing.pasted_text import plain, quoted
from oandx.position import IllegalMove

_SQUARE_TO_SQUARE = re.compile(r"([a-h][1-8])[- x]?([a-h][1-8])=?([nbrq]?)[+#]?")
_CASTLING = {"O-O": "g", "O-O-O": "c"}


def find_move(move: object, board: chess.Board) -> chess.Move:
    """The legal move meant by a move, or by text such as "g1f3" or "Nf3"."""
    text = plain(str(move)).strip().rstrip("!?")
    castling = text.upper().replace("0", "O").rstrip("+#")
    if castling in _CASTLING:
        rank = "1" if board.turn == chess.WHITE else "8"
        meant = chess.Move.from_uci(f"e{rank}{_CASTLING[castling]}{rank}")
        if meant not in board.generate_castling_moves():
            raise IllegalMove(_why_not_castle(meant, board))
        return meant
    # In mixed case, as in "B2c3", the capital letter is a bishop and not a file.
    found = _SQUARE_TO_SQUARE.fullmatch(text.lower() if text.isupper() else text)
    if not found:
        return _find_named_move(text, move, board)
    start, end = chess.parse_square(found[1]), chess.parse_square(found[2])
    promotion = chess.PIECE_SYMBOLS.index(found[3]) if found[3] else None
    meant = chess.Move(start, end, promotion)
    if meant not in board.generate_legal_moves():
        raise IllegalMove(_broken_rule(meant, board))
    return meant


def _find_named_move(text: str, typed: object, board: chess.Board) -> chess.Move:
    """Read standard algebraic notation, which names the piece and where it goes."""
    found = chess.SAN_REGEX.match(text)
    if not found:
        raise IllegalMove(
            f'{quoted(typed)} is not a chess move. Write two squares, as in "g1f3", '
            'or the piece in capitals and its new square, as in "Nf3".'
        )
    try:
        return board.parse_san(text)
    except chess.AmbiguousMoveError:
        raise IllegalMove(
            f"More than one piece can play {text}. "
            'Give the square that it starts from too, as in "g1f3".'
        ) from None
    except ValueError:
        pass
    letter, file, rank, end, promotion = found.groups()
    kind = chess.PIECE_SYMBOLS.index((letter or "p").lower())
    crowned = chess.PIECE_SYMBOLS.index(promotion[-1].lower()) if promotion else None
    file = file or (None if letter else end[0])
    for move in board.generate_pseudo_legal_moves(board.pieces_mask(kind, board.turn)):
        start = chess.square_name(move.from_square)
        fits = file in (None, start[0]) and rank in (None, start[1])
        if fits and chess.square_name(move.to_square) == end:
            meant = chess.Move(move.from_square, move.to_square, crowned)
            raise IllegalMove(_broken_rule(meant, board))
    colour = chess.COLOR_NAMES[board.turn]
    raise IllegalMove(f"No {colour} {chess.piece_name(kind)} can play {text}.")


def _broken_rule(move: chess.Move, board: chess.Board) -> str:
    start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
    player = chess.COLOR_NAMES[board.turn]
    piece = board.piece_at(move.from_square)
    if piece is None:
        return f"There is no piece on {start}."
    name = chess.piece_name(piece.piece_type)
    if piece.color != board.turn:
        colour = chess.COLOR_NAMES[piece.color]
        return f"The {name} on {start} is {colour}, but {player} is to move."
    if name == "king" and start + end in ("e1g1", "e1c1", "e8g8", "e8c8"):
        return _why_not_castle(move, board)
    if board.color_at(move.to_square) == board.turn:
        return f"There is already a {player} piece on {end}."

    ends = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    possible = list(board.generate_pseudo_legal_moves(*ends))
    if not possible:
        return f"The {name} cannot go from {start} to {end}. {_HOW_IT_MOVES[name]}"
    if board.is_into_check(possible[0]):
        if board.is_check():
            return f"The {player} king is in check, and that move does not save it."
        return f"That move would put the {player} king in check."
    if possible[0].promotion:
        return (
            "A pawn that reaches the last rank must become a queen, rook, bishop or "
            f'knight. Add q, r, b or n, as in "{start}{end}q".'
        )
    return "Only a pawn that reaches the last rank can be promoted."


_HOW_IT_MOVES = {
    "pawn": "A pawn goes forwards to an empty square (or two, on its first move), "
    "and goes diagonally only to capture.",
    "knight": "A knight goes two squares one way and one square sideways.",
    "bishop": "A bishop goes along a diagonal, and cannot jump.",
    "rook": "A rook goes along a rank or a file, and cannot jump.",
    "queen": "A queen goes along a rank, a file or a diagonal, and cannot jump.",
    "king": "A king goes one square in any direction.",
}


def _why_not_castle(move: chess.Move, board: chess.Board) -> str:
    king = move.from_square
    rook = king + 3 if move.to_square > king else king - 4
    if not board.castling_rights & board.occupied_co[board.turn] & 1 << rook:
        return "Castling needs a king and a rook that have never moved."
    if chess.between(king, rook) & board.occupied:
        return "Castling needs the squares between the king and the rook to be empty."
    return "A king cannot castle out of check, through check or into check."


def why_piece_stays(fen: str, name: str) -> str:
    """Why no move starts from this square."""
    board, square = chess.Board(fen), chess.parse_square(name)
    if (piece := board.piece_at(square)) is None:
        return f"There is no piece on {name}. Choose one of yours first."
    subject = f"The {chess.piece_name(piece.piece_type)} on {name}"
    if piece.color != board.turn:
        colour = chess.COLOR_NAMES[piece.color]
        return f"{subject} is {colour}, and so is not yours to move."
    if not any(board.generate_pseudo_legal_moves(chess.BB_SQUARES[square])):
        return f"{subject} is blocked."
    if piece.piece_type == chess.KING:
        return f"{subject} would be in check on every square that it can reach."
    if board.is_check():
        return f"Your king is in check. {subject} cannot save it."
    return f"{subject} is pinned: moving it would put your king in check."
