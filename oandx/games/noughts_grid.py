"""The shape of a board: its cells, its lines and its symmetries."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import prod

from oandx.games.bits import bits
from oandx.position import PositionError

LONGEST_SIDE = 20
MOST_CELLS = 1000


class Grid:
    """All that boards of one shape share. Get one from `grid_of`.

    `full`, `line_bits` and `lines_through` hold sets of cells as numbers: see bits.py.
    """

    def __init__(self, shape: tuple[int, ...], k: int) -> None:
        self.shape = shape
        self.k = k
        self.points = list(product(*map(range, shape)))
        self.cell_at = {point: cell for cell, point in enumerate(self.points)}
        self.size = len(self.points)
        self.full = bits(range(self.size))
        self.lines = tuple(sorted(set(self._find_lines())))
        self.line_bits = [bits(line) for line in self.lines]
        self.lines_through: list[list[int]] = [[] for _ in self.points]
        for line, mask in zip(self.lines, self.line_bits, strict=True):
            for cell in line:
                self.lines_through[cell].append(mask)
        self.busiest_first = sorted(
            range(self.size), key=lambda cell: -len(self.lines_through[cell])
        )
        self.empty_cells = lru_cache(maxsize=4096)(self._empty_cells)

    def __reduce__(self) -> tuple[object, ...]:
        # Copies and pickles of a board must share the one grid of their shape.
        return grid_of, (self.shape, self.k)

    def _empty_cells(self, taken: int) -> tuple[int, ...]:
        return tuple([cell for cell in range(self.size) if not taken >> cell & 1])

    def urgent_cell(self, mine: int, theirs: int) -> int | None:
        """A cell that completes a line: mine if possible, or else theirs."""
        block, nearly = None, self.k - 1
        for line in self.line_bits:
            if not line & theirs and (line & mine).bit_count() == nearly:
                return (line & ~mine).bit_length() - 1
            if not line & mine and (line & theirs).bit_count() == nearly:
                block = (line & ~theirs).bit_length() - 1
        return block

    def _find_lines(self) -> Iterator[tuple[int, ...]]:
        """Walk k cells from every point, in every direction that stays on the board."""
        directions = [d for d in product((-1, 0, 1), repeat=len(self.shape)) if any(d)]
        for start, direction in product(self.points, directions):
            walk = [
                tuple(s + n * d for s, d in zip(start, direction, strict=True))
                for n in range(self.k)
            ]
            if walk[-1] in self.cell_at:
                yield tuple(sorted(self.cell_at[point] for point in walk))

    @cached_property
    def symmetries(self) -> list[tuple[int, ...]]:
        """Each rotation and reflection, as the cell to which it sends every cell."""
        axes = range(len(self.shape))
        found = set()
        for order in permutations(axes):
            if tuple(self.shape[axis] for axis in order) != self.shape:
                continue
            for flips in product((False, True), repeat=len(axes)):
                images = (
                    tuple(
                        self.shape[axis] - 1 - point[axis] if flip else point[axis]
                        for axis, flip in zip(order, flips, strict=True)
                    )
                    for point in self.points
                )
                found.add(tuple(self.cell_at[image] for image in images))
        return sorted(found)


_GRIDS: dict[tuple[tuple[int, ...], int], Grid] = {}


def grid_of(shape: object, k: object = None) -> Grid:
    """The grid of this shape, with k in a row to win."""
    if not (
        isinstance(shape, tuple | list)
        and len(shape) in (2, 3)
        and all(type(side) is int and side >= 1 for side in shape)
    ):
        raise PositionError(
            "The shape must be (rows, columns) or (layers, rows, columns), in whole "
            f"numbers from 1 up, such as (3, 3) or (4, 4, 4), not {shape!r}."
        )
    if max(shape) > LONGEST_SIDE or prod(shape) > MOST_CELLS:
        raise PositionError(
            f"That board is too big: the limits are {LONGEST_SIDE} cells along a side "
            f"and {MOST_CELLS:,} cells in all."
        )
    if k is None:
        k = min(shape)
    if type(k) is not int or not 1 <= k <= max(shape):
        raise PositionError(
            f"k, the number in a row that wins, must be a whole number from 1 to "
            f"{max(shape)} on this board, not {k!r}."
        )
    key = (tuple(shape), k)
    if key not in _GRIDS:
        _GRIDS[key] = Grid(*key)
    return _GRIDS[key]
