"""Boards as text."""

from collections.abc import Sequence
from typing import Any

from oandx.games.noughts.grid import Grid, grid_of


def read_board(
    text: Any, *, player: str | None, k: int | None, shape: Sequence[int] | None
) -> tuple[Grid, Sequence[str], str]:
    """The grid, the mark in each cell, and the player to move."""
    layers = [layer.split("/") for layer in text.split("//")]
    found = (len(layers), len(layers[0]), len(layers[0][0]))
    cells = text.replace("/", "")
    player = player or ("O" if cells.count("X") > cells.count("O") else "X")
    return grid_of(shape or (found if len(layers) > 1 else found[1:]), k), cells, player


def write_board(grid: Grid, cells: Sequence[str], player: str) -> str:
    """One line that `read_board` reads back."""
    height, width = grid.shape[-2:]
    rows = ["".join(cells[n : n + width]) for n in range(0, grid.size, width)]
    return "//".join(
        "/".join(rows[n : n + height]) for n in range(0, len(rows), height)
    )
