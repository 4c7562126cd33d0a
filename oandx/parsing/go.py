"""Positions and moves as text.

".b./.w./... white komi=0.5" gives the rows from the top, whose turn it is (black,
unless it says) and the komi. The ko rule needs every earlier board, so "after=B3,B2"
lists the moves that led here: from an empty board, or from the one in "from=...".
"""

import re
from collections.abc import Sequence
from math import isqrt
from typing import TypeVar

from oandx.games.base import whole_number
from oandx.games.bits import rows_of
from oandx.games.go import Go
from oandx.games.go_points import LARGEST_SIZE, PASS, Move, Points
from oandx.parsing.pasted_text import normalise, plain, quoted
from oandx.position import IllegalMove, PositionError

G = TypeVar("G", bound=Go)

_EXAMPLE = ".b./.w./..."
_STONES = (
    dict.fromkeys("bBxX●", "b")
    | dict.fromkeys("wWoO○", "w")
    | dict.fromkeys(".+_·-", ".")
)
_SETTING = re.compile(
    r"\b(?:(black|white)\b(?: to (?:move|play))?|(komi|after|from) ?[=: ] ?(\S+))",
    re.IGNORECASE,
)


def parse_go(game: type[G], text: object, player: str | None, komi: float | None) -> G:
    """Read the text, which must agree with `player` and `komi` where they are given."""
    if isinstance(text, list | tuple):
        text = _list_as_text(text)
    line = normalise(text, _EXAMPLE)
    said: dict[str, str] = {}
    for colour, name, value in _SETTING.findall(line):
        name = name.lower() or "player"
        if name in said:
            raise PositionError(f"The text gives {name!r} twice.")
        said[name] = colour.lower() or value
    said_komi = _read_komi(said["komi"]) if "komi" in said else komi
    turn = said.get("player", "black" if player is None else player)
    for name, given, stated in (("player", player, turn), ("komi", komi, said_komi)):
        if given is not None and name in said and given != stated:
            raise PositionError(f"The text says {stated}, but {name}={given!r}.")
    if turn not in ("black", "white"):
        raise PositionError(
            f'The player must be "black" or "white", not {quoted(player)}.'
        )

    cells = _read_cells(_SETTING.sub("", line))
    moves = said["after"].split(",") if "after" in said else []
    first = "." * len(cells) if moves else cells  # The board on which the moves began.
    if "from" in said:
        first = _read_cells(said["from"])
    if not Go.is_legal(first):
        raise PositionError(
            "A group on this board touches no empty point, so it would have been "
            "removed."
        )
    black_first = (turn == "black") == (len(moves) % 2 == 0)
    position = game._holding(first, black_first, 0 if said_komi is None else said_komi)
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMove as error:
        raise PositionError(f"A listed move cannot be played. {error}") from None
    if position.cells != tuple(cells):
        raise PositionError(
            'The moves listed with "after" do not lead to this board with '
            f"{turn} to move."
        )
    return position


def find_move(move: object, points: Points) -> Move:
    """A point's number or "pass", given either of those or a name such as "C3"."""
    name = plain(move).strip().upper() if isinstance(move, str) else ""
    if name == "PASS":
        return PASS
    if name in points.names:
        return points.names.index(name)
    if (point := whole_number(move, range(points.count))) is None:
        raise IllegalMove(
            f"There is no point {quoted(move)}. A move is a number from 0 to "
            f'{points.count - 1}, a name from "A1" to '
            f'"{points.names[points.size - 1]}" (with no column I), or "pass".'
        )
    return point


def _list_as_text(items: Sequence[object]) -> str:
    """A list of rows, or one list of all the points, like `cells`."""
    rows = [_row_as_text(item) for item in items[: LARGEST_SIZE**2 + 1]]
    size = isqrt(len(rows))
    if rows and size * size == len(rows) and all(len(row) == 1 for row in rows):
        rows = rows_of(rows, size)
    return "/".join(rows)


def _row_as_text(row: object) -> str:
    items = row if isinstance(row, list | tuple) else [row]
    if not all(isinstance(item, str) for item in items):
        raise PositionError('Each row must be text, or a list of "b", "w" and ".".')
    return "".join(str(item).strip() or "." for item in items)


def _read_komi(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise PositionError(
            f"The komi must be a number, such as 6.5, not {quoted(text)}."
        ) from None


def _read_cells(text: str) -> str:
    """The points of rows parted by "/", line ends or brackets, or else by spaces."""
    pieces = re.split(r"[/\n\]]", text.strip())
    if len(pieces) == 1 or text.count("]") == 1:
        pieces = re.split(r"[\s,;]", text)
    rows = [row for piece in pieces if (row := re.sub(r"""[\s,;|\[\]"']""", "", piece))]
    for mark in "".join(rows):
        if mark not in _STONES:
            raise PositionError(
                f'{quoted(mark)} is not a point of a Go board. Use "b" for black, "w" '
                f'for white and "." for empty, as in "{_EXAMPLE}".'
            )
    if not 1 <= len(rows) <= LARGEST_SIZE:
        raise PositionError(
            f"A Go board has from 1 to {LARGEST_SIZE} rows, but this has "
            + ("more." if rows else "none.")
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise PositionError(
                f"A Go board is square. This has {len(rows)} rows, but row {number} "
                f"from the top has {len(row)} points."
            )
    return "".join(_STONES[mark] for row in rows for mark in row)
