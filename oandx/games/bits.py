"""A set of cells kept as one whole number, which is much faster than a list.

Bit n stands for cell n, so the cells 0, 1 and 2 are 0b111. For sets `a` and `b`:

    1 << n        the set of cell n alone
    a | b         the cells in either set
    a & b         the cells in both, so `(a & b) == b` if `a` has all of `b`
    a >> n & 1    1 if cell n is in `a`, and otherwise 0
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache


def bits(cells: Iterable[int]) -> int:
    """The set of cells as one number."""
    return sum(1 << cell for cell in cells)


def holding(mark: str, cells: Iterable[str]) -> int:
    """The set of the cells that hold this mark."""
    return bits(cell for cell, found in enumerate(cells) if found == mark)


@lru_cache(maxsize=2048)  # So that `board.cells[n]` is cheap inside a loop.
def marked_cells(first: int, second: int, marks: str, size: int) -> tuple[str, ...]:
    """For each cell, one of the two marks if it is in that set, or else a dot."""
    return tuple(
        marks[0] if first >> cell & 1 else marks[1] if second >> cell & 1 else "."
        for cell in range(size)
    )


def rows_of(cells: Sequence[str], width: int) -> list[str]:
    """The cells as a line of text for each row."""
    return ["".join(cells[n : n + width]) for n in range(0, len(cells), width)]
