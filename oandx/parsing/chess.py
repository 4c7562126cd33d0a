"""Chess as text: Forsyth-Edwards Notation (FEN), a line of EPD, or a game in PGN.

FEN does not say which positions have come up before, and the repetition rule needs
that. So " after g1f3 g8f6" may follow it: the latest moves, back to the last one
that cannot be undone.
"""

import re
from typing import TypeVar
from urllib.parse import unquote

import chess

from oandx.games.chess import Chess
from oandx.games.chess_bits import board_after
from oandx.parsing.chess_moves import find_move
from oandx.parsing.game_records import TAG, read_record
from oandx.parsing.pasted_text import normalise, quoted
from oandx.position import IllegalMove, PositionError

C = TypeVar("C", bound=Chess)

_MOVE = (
    r"(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNqrbn])?|O-O(?:-O)?|0-0(?:-0)?)"
    r"(?![\w=-])"
)
_RECORD = re.compile(rf"{TAG}|[{{%]|(?:[0-9]+[. ]+)?{_MOVE}(?!/)")
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
_STANDARD = ("standard", "chess", "normal", "from position")
_PLACEMENT = r"(?:[pnbrqkPNBRQK1-8]{1,8}/){7}"
_PLACEMENT_IN_A_LINK = re.compile(rf"[/=]({_PLACEMENT}[^?&#]*)")
_IMPOSSIBLE = {
    chess.STATUS_TOO_MANY_KINGS: "A side has more than one king.",
    chess.STATUS_PAWNS_ON_BACKRANK: "A pawn cannot stand on the first or last rank.",
    chess.STATUS_TOO_MUCH_MATERIAL: "A side has more pieces than its eight pawns "
    "and their promotions could give it.",
    chess.STATUS_OPPOSITE_CHECK: "The player who has just moved is in check. "
    "Is it the other player's turn?",
    chess.STATUS_INVALID_CASTLING_RIGHTS: "The castling rights name a king or rook "
    'that is not on its starting square. Write "-" for no castling.',
    chess.STATUS_INVALID_EP_SQUARE: "The en passant square is not one that a pawn "
    'has just passed over. Write "-" for none.',
    chess.STATUS_IMPOSSIBLE_CHECK: "No move could have given this check.",
}


def parse_chess(game: type[C], given: object) -> C:
    """The position in a FEN, or at the end of a whole game."""
    board, recent, later = _read(given)
    typed = board.epd()
    for move in reversed(recent):
        _take_back(board, move)
    _check_possible(board)
    position = _replay(game._without_history(board), recent)
    if position._board.epd() != typed or len(position._recent) != len(recent):
        raise PositionError('The moves listed with "after" do not lead here.')
    return _replay(position, later)


def _replay(position: C, moves: list[str]) -> C:
    for move in moves:
        board = position._board
        try:
            if position._draw_by_rule():  # People may play on, and claim no draw.
                board = board_after(board, find_move(move, board))
                position = position._without_history(board)
            else:
                position = position.play(move)
        except IllegalMove as error:
            number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
            raise PositionError(
                f"Move {number} {quoted(move)} cannot be played. {error}"
            ) from None
    return position


def _read(given: object) -> tuple[chess.Board, list[str], list[str]]:
    """The board, the moves that led to it, and any moves to be played on from it."""
    if isinstance(given, chess.Board):
        return _read_library_board(given)
    text = normalise(given, chess.STARTING_FEN)
    if _RECORD.match(record := text.translate(_FIGURINES).strip()):
        return _read_game(record)  # It begins with a tag, a comment or a move.
    line = " ".join(text.split())
    if re.match(r"https?://|(www\.)?(lichess\.org|chess\.com)/", line):
        line = _from_link(line)
    # Chess engines are told "position fen ... moves ..." or "position startpos".
    line = re.sub(r"^(position )?startpos\b", chess.STARTING_FEN, line)
    line = re.sub(" ?/ ?", "/", line.removeprefix("position fen ")).rstrip(". ,")
    words = line.split()
    later = _cut_from("moves", words)
    earlier = _cut_from("after", words)
    return _read_board(words or [line]), earlier, later


def _read_game(text: str) -> tuple[chess.Board, list[str], list[str]]:
    tags, moves, numbers = read_record(text, _MOVE, "1. e4 e5 2. Nf3")
    if tags.get("variant", "chess").lower() not in _STANDARD:
        raise PositionError(f"This game is {quoted(tags['variant'])}, not plain chess.")
    fen = tags.get("fen", chess.STARTING_FEN)
    board = _read_board(fen.split() or [fen])
    for number, played in numbers:  # One out of step means that moves are missing.
        turns, is_black = divmod(board.ply() + played, 2)
        if int(number.rstrip(". ")) != turns + 1 or "." in number and not is_black:
            due = f"{turns + 1}{'...' if is_black else '.'}"
            raise PositionError(
                f'The move numbered {quoted(number)} comes where "{due}" is due. '
                "Is a move missing, or the FEN of the start?"
            )
    return board, [], moves


def _read_library_board(board: chess.Board) -> tuple[chess.Board, list[str], list[str]]:
    if board.chess960 or board.uci_variant != "chess":
        raise PositionError("This board is for a variant, not for plain chess.")
    replay = board.root()
    for move in board.move_stack:
        if not replay.is_legal(move):
            break
        replay.push(move)
    # A board that was changed by hand is not where its moves lead.
    history = board.move_stack if replay.fen() == board.fen() else []
    start = board.root() if history else board
    return _read_board(start.fen().split()), [], [move.uci() for move in history]


def _from_link(link: str) -> str:
    found = _PLACEMENT_IN_A_LINK.search(unquote(link))
    if not found:
        raise PositionError("That link holds no position. Copy the FEN instead.")
    if re.search(
        r"(?i)[?&](moves?|movelist|pgn)=|[?&#]\S* ", link.replace(found[1], "")
    ):
        raise PositionError("That holds more than a position. Copy the FEN instead.")
    return re.sub("[_+]", " ", found[1])


def _cut_from(keyword: str, words: list[str]) -> list[str]:
    """Remove the keyword and the words after it, and give back those words."""
    if keyword not in words or ";" in "".join(words):
        return []
    at = words.index(keyword)
    rest = words[at + 1 :]
    del words[at:]
    return rest


def _read_board(words: list[str]) -> chess.Board:
    placement, *fields = words
    _check_ranks(placement)
    if not fields or fields[0].lower() not in ("w", "b"):
        found = f", not {quoted(fields[0])}" if fields else ""
        raise PositionError(
            f"After the pieces, write w or b for whose turn it is{found}."
        )
    castling = fields[1] if len(fields) > 1 else _missing_castling(placement)
    if not re.fullmatch(r"-|(?:([KQkq])(?!.*\1))+", castling):
        raise PositionError(
            f'The castling rights must be some of KQkq, or "-", not {quoted(castling)}.'
        )
    passed, semicolon, note = (fields[2] if len(fields) > 2 else "-").partition(";")
    passed = passed.lower()
    if not re.fullmatch("-|[a-h][36]", passed):
        raise PositionError(
            'The en passant square must be on rank 3 or 6, or "-" for none, '
            f"not {quoted(passed)}."
        )
    castling = "".join(right for right in "KQkq-" if right in castling)
    counters = _read_counters(" ".join([semicolon + note, *fields[3:]]).strip())
    board = chess.Board(
        f"{placement} {fields[0].lower()} {castling} {passed} {counters}"
    )
    _check_possible(board)
    return board


def _check_ranks(placement: str) -> None:
    if ":" in placement:
        raise PositionError(
            "This is not chess FEN, which has no colons. Is it draughts?"
        )
    ranks = placement.split("/")
    if len(ranks) == 1:
        raise PositionError(
            f"{quoted(placement)} is not the start of a FEN, which lists the ranks "
            f'with "/" between them, as in "{chess.STARTING_FEN}".'
        )
    if len(ranks) != 8:
        raise PositionError(
            f"A chess board has 8 ranks, but this has {len(ranks)} ranks."
        )
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        if stray := re.search("[^pnbrqkPNBRQK1-8]", rank):
            raise PositionError(
                f"Rank {number} holds {quoted(stray[0])}. Use KQRBNP for white, kqrbnp "
                "for black, and 1 to 8 for a run of empty squares."
            )
        width = sum(int(item) if item.isdigit() else 1 for item in rank)
        if width != 8:
            raise PositionError(
                f"Rank {number}, {quoted(rank)}, has {width} squares, not 8."
            )
        if re.search("[1-8]{2}", rank):
            raise PositionError(f"Rank {number}, {rank!r}, has two digits in a row.")


def _missing_castling(placement: str) -> str:
    """Castling rights may be left out only where there could not be any."""
    if chess.Board(f"{placement} w KQkq").clean_castling_rights():
        raise PositionError(
            'After the turn, say who may still castle: some of KQkq, or "-" for no one.'
        )
    return "-"


def _read_counters(text: str) -> str:
    """The two move counters. Test suites put notes, such as "bm Qg6;", there."""
    notes = re.sub(r"^[0-9]{1,6}( [0-9]{1,6})?(?![^ ;]) ?", "", text)
    numbers = map(int, text.removesuffix(notes).split())
    typed = dict(zip(("hmvc", "fmvn"), numbers, strict=False))
    noted = _epd_counters(notes) if notes else {}
    if noted is None or typed | noted != noted | typed:
        raise PositionError(
            f'A FEN ends with two whole numbers, such as "0 1", not {quoted(text)}.'
        )
    return "{hmvc} {fmvn}".format_map({"hmvc": 0, "fmvn": 1} | typed | noted)


def _epd_counters(notes: str) -> dict[str, int] | None:
    """Any move counters among notes such as "bm Qg6; hmvc 3;". None if not notes."""
    if re.search(_PLACEMENT, notes) or notes.count('"') % 2:
        return None
    bare = re.sub(r'"[^"]*"', '""', notes)
    if not re.match(r"[a-zA-Z][^;]*;|;|(?:bm|am|id|c[0-9]|hmvc|fmvn) ", bare):
        return None
    each = [note.strip() for note in bare.split(";")]
    # These would lead to some other position, so they cannot be passed over.
    moves = rf'(?:moves|after)\b|(?:[0-9]+[. ]+)?{_MOVE}(?! ")'
    if any(re.match(moves, note) for note in each):
        return None
    counters = [note for note in each if note.startswith(("hmvc", "fmvn"))]
    if not all(re.fullmatch("(hmvc|fmvn) [0-9]{1,6}", note) for note in counters):
        return None
    return {note[:4]: int(note[4:]) for note in counters}


def _check_possible(board: chess.Board) -> None:
    """Say why no game could reach this board, if the library can see a reason."""
    for colour in chess.COLORS:
        if not board.pieces_mask(chess.KING, colour):
            raise PositionError(f"{chess.COLOR_NAMES[colour].title()} has no king.")
    status = board.status()
    for flaw, reason in _IMPOSSIBLE.items():
        if status & flaw:
            raise PositionError(reason)


def _take_back(board: chess.Board, move: str) -> None:
    """Undo a move that took nothing and moved no pawn."""
    if re.fullmatch("([a-h][1-8]){2}", move) and board.halfmove_clock:
        start, end = chess.parse_square(move[:2]), chess.parse_square(move[2:])
        if board.color_at(end) == (not board.turn) and not board.piece_at(start):
            board.set_piece_at(start, board.remove_piece_at(end))
            board.turn = not board.turn
            board.halfmove_clock -= 1
            board.fullmove_number -= board.turn == chess.BLACK
            return
    raise PositionError(
        'The moves listed with "after" must be the quiet moves that led to this '
        f"position, and {quoted(move)} is not."
    )
