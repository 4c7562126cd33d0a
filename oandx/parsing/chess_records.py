"""Chess games in Portable Game Notation (PGN), and the notes on an EPD line.

The library's readers pass over whatever they do not understand, so that "nf3" would
move a pawn. They are given only text of which every part has been recognised.
"""

import re
from io import StringIO

import chess
import chess.pgn

from oandx.parsing.text import quoted
from oandx.position import PositionError

_MOVE = (
    r"(?:[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNqrbn])?|O-O(?:-O)?|0-0(?:-0)?)"
    r"(?![\w=-])"
)
_TAG = r'\[\s*(?P<name>\w+)\s+"(?P<value>(?:[^\n"]|"(?!\s*\]))*+)"\s*\]'
_PART = re.compile(
    rf"""(?P<tag>{_TAG})
    |(?P<remark>\{{[^}}]*\}}|;.*|^%.*|\$\d+|e\.p\.|\.+|\s+
        |\+/?-|-/?\+|[!?+\#,=±∓∞])
    |(?P<result>(?:1-0|0-1|1/2-1/2|\*)(?![\w/-]))
    |(?P<move>{_MOVE})
    |(?P<number>[0-9]{{1,6}})(?:\ ?(?P<dots>\.\ ?\.\ ?\.)|(?=[.\s]))
    |(?P<bracket>[()])
    |(?P<stray>\S+)""",
    re.VERBOSE | re.MULTILINE,
)
_START = re.compile(rf"{_TAG}|[{{%]|(?:[0-9]+[. ]+)?{_MOVE}(?!/)")
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
_STANDARD = ("standard", "chess", "normal", "from position")
PLACEMENT = r"(?:[pnbrqkPNBRQK1-8]{1,8}/){7}"


def is_pgn(text: str) -> bool:
    """Does it begin with a tag, a comment or a move?"""
    return bool(_START.match(text.translate(_FIGURINES).strip()))


def split_pgn(text: str) -> tuple[str, list[re.Match[str]]]:
    """The FEN from which the game starts, and its moves, numbers and brackets."""
    tags: dict[str, str] = {}
    parts: list[re.Match[str]] = []
    ended = False
    for part in _PART.finditer(text.translate(_FIGURINES)):
        if part["stray"]:
            raise PositionError(
                f"{quoted(part[0])} is not a move. Write moves as in "
                '"1. e4 e5 2. Nf3", with any comment between { and }.'
            )
        if part["remark"]:
            continue
        if ended or part["tag"] and (parts or part["name"].lower() in tags):
            raise PositionError(
                f"{quoted(part[0])} comes after the end of the game. "
                "Give one game at a time."
            )
        if part["tag"]:
            tags[part["name"].lower()] = part["value"]
        elif not (ended := bool(part["result"])):
            parts.append(part)
    if tags.get("variant", "chess").lower() not in _STANDARD:
        raise PositionError(f"This game is {quoted(tags['variant'])}, not plain chess.")
    if "fen" not in tags and tags.get("setup") == "1":
        raise PositionError("The SetUp tag promises a FEN tag, but there is none.")
    if not ("fen" in tags or ended or any(part["move"] for part in parts)):
        raise PositionError("This PGN has no moves and no FEN tag.")
    return tags.get("fen", chess.STARTING_FEN), parts


def main_line(start: chess.Board, parts: list[re.Match[str]]) -> list[str]:
    """The moves that were played, without the variations."""
    _check_numbering(start.ply(), parts)
    moves = " ".join(part[0] for part in parts if not part["number"])
    record = StringIO(f'[FEN "{start.fen()}"]\n\n{moves}')
    return chess.pgn.read_game(record, Visitor=_MainLine) or []


class _MainLine(chess.pgn.BaseVisitor[list[str]]):
    """It keeps the moves as they were written."""

    def __init__(self) -> None:
        self.moves: list[str] = []

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def begin_parse_san(self, board: chess.Board, san: str) -> None:
        self.moves.append(san)

    def handle_error(self, error: Exception) -> None:
        """Playing the moves will find it again, and say which rule it breaks."""

    def result(self) -> list[str]:
        return self.moves


def _check_numbering(first_ply: int, parts: list[re.Match[str]]) -> None:
    """A number out of step means that moves are missing."""
    ply, depth = first_ply, 0
    for part in parts:
        if part["bracket"]:
            depth += 1 if part[0] == "(" else -1
            if depth < 0 or ply == first_ply:
                raise PositionError(f'A "{part[0]}" is out of place among the moves.')
        elif part["move"]:
            ply += not depth
        elif not depth and (
            int(part["number"]) != ply // 2 + 1 or part["dots"] and ply % 2 == 0
        ):
            due = f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
            raise PositionError(
                f'The move numbered {quoted(part[0])} comes where "{due}" is due. '
                "Is a move missing, or the FEN of the start?"
            )
    if depth:
        raise PositionError('A variation begins with "(" and is never closed.')


def epd_counters(notes: str) -> dict[str, int] | None:
    """Any move counters among notes such as "bm Qg6; hmvc 3;". None if not notes."""
    if re.search(PLACEMENT, notes) or notes.count('"') % 2:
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
    read = chess.Board().set_epd(f"{chess.Board().epd()} {'; '.join(counters)}")
    return {name: value for name, value in read.items() if isinstance(value, int)}
