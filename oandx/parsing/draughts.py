"""Draughts as text, in Portable Draughts Notation (PDN): a FEN, or a whole game.

"W:WK2,25:B14-16" has white to move, a white king on 2 and man on 25, and black men
on 14 to 16. The draw rules need two more things: ":H3" counts the moves since a
capture or a man's move, and " after 6-2" lists the kings' steps that led here.
"""

import re
from typing import TypeVar

from oandx.games.draughts import Draughts
from oandx.games.draughts_moves import BIT, CROWNING_ROW, Placement, set_of, squares_in
from oandx.parsing.draughts_moves import read_path
from oandx.parsing.game_records import read_record
from oandx.parsing.pasted_text import normalise, quoted
from oandx.position import IllegalMove, PositionError, other

D = TypeVar("D", bound=Draughts)

START = "B:W21-32:B1-12"
_COLOURS = {"B": "black", "W": "white"}
_MOVE = r"(?![012]-[012]\b)\d{1,2}(?:\ ?[-xX:]\ ?\d{1,2})++\*?(?![\w.])"
_RECORD = re.compile(r"""\s*+(?:\[\s*+\w++\s*+"|[{%]|\d++ ?[-.x])""")


def parse_draughts(game: type[D], text: object) -> D:
    """The position in a FEN, or at the end of a whole game."""
    text = normalise(text, START)
    if not _RECORD.match(text):  # It would begin with a tag, a comment or a move.
        return _parse_fen(game, text)
    tags, later, _ = read_record(text, _MOVE, "1. 11-15 23-19")
    if tags.get("gametype", "21").partition(",")[0].strip() != "21":
        raise PositionError(
            f"The GameType {quoted(tags['gametype'])} is another kind of draughts. "
            "English draughts is 21."
        )
    position = _parse_fen(game, tags.get("fen", START))
    for count, move in enumerate(later):
        try:
            position = position.play(move)
        except IllegalMove as error:
            raise PositionError(
                f"Move {count // 2 + 1}, {move}, cannot be played. {error}"
            ) from None
    return position


def _parse_fen(game: type[D], text: str) -> D:
    """Take back the steps that led here, and play them again to give the history."""
    placement, quiet, recent = _read_fen(text)
    if len(recent) > quiet:
        raise PositionError(
            f'{len(recent)} moves are listed with "after", but the count of '
            f'quiet moves, written ":H{quiet}", is less than that.'
        )
    for step in reversed(recent):
        placement = _take_back(placement, step)
    position = game._without_history(placement, quiet - len(recent))
    for step in recent:
        try:
            position = position.play(step)
        except IllegalMove as error:
            raise PositionError(f"{step} cannot have been played. {error}") from None
    if len(position._steps) != len(recent):
        raise PositionError('Only steps can be listed with "after", not captures.')
    return position


def _read_fen(text: str) -> tuple[Placement, int, list[str]]:
    """The pieces, the count of quiet moves, and the steps listed with "after"."""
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
    if stray := re.search(r"\d[ ;]++(K? ?\d[^ ,:]*)", fen):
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
    placement = _place(dict(listed), _COLOURS[turn])
    return placement, int(parts.get("H", 0)), steps.rstrip(".").split()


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


def _place(pieces: dict[int, str], player: str) -> Placement:
    """The pieces as sets of squares, if they could stand like this."""
    kings = set_of(square for square in pieces if pieces[square].isupper())
    sides = {}
    for colour in ("black", "white"):
        side = set_of(at for at in pieces if pieces[at].lower() == colour[0])
        if side.bit_count() > 12:
            raise PositionError(
                f"There are {side.bit_count()} {colour} pieces, but a side has 12."
            )
        for square in squares_in(side & CROWNING_ROW[colour] & ~kings):
            raise PositionError(
                f"A {colour} man on square {square} would have been crowned. "
                f"Write K{square} for a king."
            )
        sides[colour] = side
    if not sides[other(player)]:
        raise PositionError(
            f"There are no {other(player)} pieces, so {other(player)} cannot have "
            "made the last move."
        )
    return Placement(sides[player], sides[other(player)], kings, player)


def _take_back(placement: Placement, step: str) -> Placement:
    """The placement before a king made this step."""
    mine, theirs, kings, player = placement
    try:
        start, *_, end = read_path(step)
    except IllegalMove as error:
        raise PositionError(str(error)) from None
    if not BIT[end] & theirs & kings or BIT[start] & (mine | theirs):
        raise PositionError(
            f'The moves listed with "after" must be the steps of kings that led to '
            f"this position, and {step} is not."
        )
    moved = BIT[start] | BIT[end]
    return Placement(theirs ^ moved, mine, kings ^ moved, other(player))
