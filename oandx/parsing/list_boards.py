"""The board that the lessons build: a list of rows of strings, top row first."""

from collections.abc import Sequence
from typing import Any

from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX


def is_list_board(thing: Any) -> bool:
    return (
        isinstance(thing, list | tuple)
        and len(thing) > 0
        and all(isinstance(row, list | tuple) and row for row in thing)
        and all(isinstance(cell, str) for row in thing for cell in row)
    )


def from_lists(rows: Sequence[Sequence[str]]) -> OandX | ConnectFour:
    """Six rows of seven are Connect Four, and any others are noughts and crosses."""
    game = ConnectFour if list(map(len, rows)) == [7] * 6 else OandX
    return game.parse([list(row) for row in rows])
