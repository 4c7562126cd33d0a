"""Find the move that someone wrote, or say which rule it breaks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from oandx.games.draughts_moves import (
    BIT,
    COLUMN,
    CROWNING_ROW,
    JUMPS,
    ROW,
    Move,
    Placement,
)
from oandx.parsing.pasted_text import plain, quoted
from oandx.position import IllegalMove, other

_WRITTEN = re.compile(r"[0-9]{1,3}(?:(?: ?[-x:,] ?| | to )[0-9]{1,3}){1,20}")


def find_move(move: object, legal: Sequence[Move], placement: Placement) -> Move:
    """The legal move meant. A capture may be given by its two ends alone."""
    path = read_path(str(move) if isinstance(move, Move) else move)
    meant = [found for found in legal if found.path == path] or [
        found for found in legal if (found.path[0], found.path[-1]) == path
    ]
    if len(meant) > 1:
        raise IllegalMove(
            f"More than one capture goes from {path[0]} to {path[-1]}. "
            f"Say which: {_either(meant)}."
        )
    if not meant:
        raise IllegalMove(_broken_rule(path, legal, placement))
    return meant[0]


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


def _either(moves: Sequence[Move]) -> str:
    return " or ".join(map(str, moves))


def _broken_rule(path: tuple[int, ...], legal: Sequence[Move], at: Placement) -> str:
    start = path[0]
    if BIT[start] & at.theirs:
        return (
            f"The piece on {start} is {other(at.player)}, but {at.player} is to move."
        )
    if not BIT[start] & at.mine:
        return f"There is no piece on square {start}."
    if longer := [move for move in legal if move.path[: len(path)] == path]:
        return f"A chain of jumps must be played to its end: {_either(longer)}."

    is_king = bool(BIT[start] & at.kings)
    forwards = 1 if at.player == "black" else -1
    jumped = set()
    for here, there in pairwise(path):
        down, across = ROW[there] - ROW[here], COLUMN[there] - COLUMN[here]
        if not is_king and BIT[here] & CROWNING_ROW[at.player]:
            return f"The man is crowned on square {here}, and that ends the move."
        if abs(down) != abs(across) or abs(down) not in (1, 2):
            return (
                f"A piece cannot go from {here} to {there}. It steps one square "
                "diagonally, or jumps diagonally over one piece."
            )
        if not is_king and down * forwards < 0:
            return "A man moves and captures forwards only. Only a king may go back."
        if there != start and BIT[there] & (at.mine | at.theirs):
            return f"Square {there} is not empty."
        if abs(down) == 1:
            if len(path) > 2:
                return "A move is one step or a chain of jumps, and never a mixture."
            continue
        over = next(over for over, to in JUMPS["king"][here] if to == there)
        if not BIT[over] & at.theirs:
            return f"There is no {other(at.player)} piece on {over} to jump over."
        if over in jumped:
            return f"The piece on {over} cannot be jumped twice."
        jumped.add(over)
    return f"Capturing is compulsory, so {at.player} must play {_either(legal)}."
