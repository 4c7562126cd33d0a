"""Could a game have led to this grid of discs, and by which moves?"""

from collections.abc import Sequence
from functools import cache

from oandx.games.connect_four_grid import CELL_BITS, COLUMN_BITS, fourth_cells
from oandx.position import PositionError


def moves_to(cells: Sequence[str], stated: str | None) -> list[int]:
    """The columns of one game that ends with these cells, top row first."""
    for cell, (disc, below) in enumerate(zip(cells, cells[7:], strict=False)):
        if disc != "." and below == ".":
            raise PositionError(
                f"A disc in column {cell % 7 + 1} has an empty cell below it. Rows go "
                "from the top down: is the grid upside down?"
            )
    xs, os = cells.count("X"), cells.count("O")
    if xs - os not in (0, 1):
        raise PositionError(
            f"X has {xs} discs and O has {os}, but X moves first and they take turns. "
            'If O began, exchange them with marks, as in marks={"X": "O", "O": "X"}.'
        )
    if stated not in (None, "XO"[xs - os]):
        raise PositionError(f"It cannot be {stated}'s turn: X has {xs} and O has {os}.")

    @cache
    def before(last: int, waiting: int) -> list[int] | None:
        """Take back each disc that could have been the last, and so on to the first."""
        if not last:
            return []
        for column, column_bits in COLUMN_BITS.items():
            top = 1 << ((last | waiting) & column_bits).bit_length() >> 1
            if top & last and not (_has_line(last ^ top) or _has_line(waiting)):
                earlier = before(waiting, last ^ top)
                if earlier is not None:
                    return [*earlier, column]
        return None

    x, o = (
        sum(bit for bit, disc in zip(CELL_BITS, cells, strict=True) if disc == mark)
        for mark in "XO"
    )
    moves = before(x, o) if xs > os else before(o, x)
    if moves is None:
        raise PositionError(
            "No game leads to this grid: "
            + (
                "play went on after a line of four."
                if _has_line(x) or _has_line(o)
                else "X and O cannot have dropped these discs in turn, X first."
            )
        )
    return moves


def _has_line(discs: int) -> bool:
    return bool(fourth_cells(discs) & discs)
