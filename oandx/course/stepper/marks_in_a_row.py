"""The games that a learner's own grid can be judged as: marks in a row."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from oandx.games.bits import holding
from oandx.games.noughts_grid import grid_of
from oandx.position import other


def changes(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[int]:
    """The cells in which two boards differ."""
    pairs = enumerate(zip(before, after, strict=False))
    return [cell for cell, (old, new) in pairs if old != new]


@lru_cache(maxsize=4096)
def _line_owners(cells: str, shape: tuple[int, ...], k: int) -> set[str]:
    lines, held = grid_of(shape, k).line_bits, {m: holding(m, cells) for m in "XO"}
    return {m for m in held if any(held[m] & line == line for line in lines)}


@dataclass(frozen=True)
class GridGame:
    """A position, whether or not a game could reach it.

    A move is a cell from 0 or, where discs fall, a column from 1.
    """

    cells: str  # "X", "O" and ".", in reading order.
    shape: tuple[int, ...]
    k: int
    falls: bool = False
    player: str = "X"
    misere: bool = False  # Does a line lose?

    @property
    def line_owners(self) -> set[str]:
        return _line_owners(self.cells, self.shape, self.k)

    @cached_property
    def free(self) -> dict[int, int]:
        """The cell that each move would mark. A disc takes the lowest."""
        empty = (cell for cell, mark in enumerate(self.cells) if mark == ".")
        return dict(sorted({self.move_to(cell): cell for cell in empty}.items()))

    def move_to(self, cell: int) -> int:
        return cell % self.shape[-1] + 1 if self.falls else cell

    def moves(self) -> list[int]:
        return [] if self.line_owners else list(self.free)

    def play(self, move: int) -> Self:
        cell = self.free[move]
        cells = self.cells[:cell] + self.player + self.cells[cell + 1 :]
        return replace(self, cells=cells, player=other(self.player))

    def outcome(self) -> int | None:
        if self.line_owners:
            return 1 if (self.player in self.line_owners) != self.misere else -1
        return None if "." in self.cells else 0
