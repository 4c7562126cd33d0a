"""Positions as text, in the FEN of Portable Draughts Notation.

"W:WK2,25:B14-16" has white to move, a white king on 2 and man on 25, and black men
on 14 to 16. The draw rules need two more things: ":H3" counts the moves since a
capture or a man's move, and " after 6-2" lists the kings' steps that led here.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from oandx.parsing.pdn import is_record, read_record
from oandx.parsing.text import normalise, plain, quoted
from oandx.position import IllegalMove, PositionError

START = "B:W21-32:B1-12"
_COLOURS = {"B": "black", "W": "white"}
_WRITTEN = re.compile(r"[0-9]{1,3}(?:(?: ?[-x:,] ?| | to )[0-9]{1,3}){1,20}")


class Fen(NamedTuple):
    """What the text of a position says."""

    player: str
    pieces: dict[int, str]  # "b" or "w" on each square, or "B" or "W" for a king
    quiet: int
    steps: Sequence[str]  # those that led here


def read_game(text: object) -> tuple[Fen, list[str]]:
    """A position, and the moves to be played from it, if the text is a whole record."""
    text = normalise(text, START)
    fen, moves = read_record(text) if is_record(text) else (text, [])
    return read_fen(START if fen is None else fen), moves


def read_fen(text: str) -> Fen:
    """Read a position. Whether a game could reach it is left open."""
    fen, _, steps = " ".join(normalise(text, START).upper().split()).partition(
        " AFTER "
    )
    turn, *fields = (field.strip() for field in fen.rstrip(". :;").split(":"))
    if "/" in turn and not fields:
        raise PositionError(
            f'This looks like another game. A draughts position looks like "{START}".'
        )
    if turn not in _COLOURS:
        raise PositionError(
            "A draughts position starts with B or W, for whose turn it is, then a "
            f'colon, as in "{START}". This starts with {quoted(turn)}.'
        )
    parts: dict[str, str] = {}
    for field in fields:
        if not re.fullmatch(r"[BW].*|[HF] ?[0-9]{1,6}", field):
            raise PositionError(
                f"{quoted(field)} is not a list of pieces. Each list starts with W or "
                f'B, as in "{START}".'
            )
        if field[0] in parts:
            raise PositionError(f"There are two parts that start with {field[0]}.")
        parts[field[0]] = field[1:]
    if "," in fen and (stray := re.search(r"\d (K? ?\d[^ ,:]*)", fen)):
        raise PositionError(
            f"There is no comma before {quoted(stray[1])}. Add one if that is a piece, "
            "and otherwise leave it out."
        )
    listed = []
    for letter, colour in _COLOURS.items():
        if letter not in parts:
            raise PositionError(
                f'The list of {colour} pieces is missing. Write ":{letter}" and then '
                "their squares, if there are any."
            )
        listed += _read_pieces(parts[letter], letter)
    _check_squares([square for square, _ in listed])
    quiet = int(parts.get("H", 0))
    return Fen(_COLOURS[turn], dict(listed), quiet, steps.rstrip(".").split())


def _read_pieces(text: str, king: str) -> list[tuple[int, str]]:
    """Each square in a list such as "K2, 14-16", with its piece."""
    pieces = []
    closed_up = re.sub(" ?- ?", "-", text).replace("K ", "K")
    for item in re.findall("[^ ,;]+", closed_up):
        found = re.fullmatch("(K?)([0-9]{1,2})(?:-([0-9]{1,2}))?", item)
        if not found:
            raise PositionError(
                f"{quoted(item)} is not a square. Write a number from 1 to 32, with K "
                "before it for a king, or a range such as 1-12."
            )
        first, last = int(found[2]), int(found[3] or found[2])
        if last < first:
            raise PositionError(f"The range {item} runs backwards.")
        piece = king if found[1] else king.lower()
        pieces += [(square, piece) for square in range(first, last + 1)]
    return pieces


def _check_squares(squares: list[int]) -> None:
    if squares and 32 < max(squares) <= 50:
        raise PositionError(
            f"There is no square {max(squares)}. This looks like 10x10 international "
            "draughts, but English draughts is 8x8, with squares 1 to 32."
        )
    seen = set()
    for square in squares:
        if not 1 <= square <= 32:
            raise PositionError(f"There is no square {square}: they run from 1 to 32.")
        if square in seen:
            raise PositionError(f"Square {square} is used twice.")
        seen.add(square)


def read_path(move: object) -> tuple[int, ...]:
    """The squares named by a move, by text such as "11-15", or by a list of numbers."""
    text = str(move)
    if isinstance(move, tuple | list):
        text = "-".join(map(str, move))
    text = " ".join(plain(text).lower().split()).rstrip("!? ")
    if not _WRITTEN.fullmatch(text):
        raise IllegalMove(
            f'{quoted(move)} is not a draughts move. Write a step as "11-15", '
            'in quotes, and a capture as "15x22" or "26x17x10".'
        )
    path = tuple(map(int, re.findall("[0-9]+", text)))
    for square in path:
        if not 1 <= square <= 32:
            raise IllegalMove(f"There is no square {square}: they run from 1 to 32.")
    return path


def write_fen(fen: Fen) -> str:
    """One line that `read_fen` reads back."""
    white, black = (_listed(fen.pieces, king) for king in "WB")
    text = f"{fen.player[0].upper()}:W{white}:B{black}"
    if fen.quiet:
        text += f":H{fen.quiet}"
    return " ".join([text, "after", *fen.steps]) if fen.steps else text


def _listed(pieces: dict[int, str], king: str) -> str:
    """One side's men, with long runs as ranges, and then its kings."""
    items = []
    men = enumerate(square for square in pieces if pieces[square] == king.lower())
    for _, neighbours in groupby(men, key=lambda man: man[1] - man[0]):
        run = [str(square) for _, square in neighbours]
        items += [f"{run[0]}-{run[-1]}"] if len(run) > 3 else run
    return ",".join(items + [f"K{at}" for at in pieces if pieces[at] == king])
