"""The ways in which programs write a move on a grid.

>>> [(each.cell(7), each.meaning) for each in numberings((3, 3))[:2]]
[(7, 'a cell from 0 to 8'), (6, 'a cell from 1 to 9')]
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from oandx.parsing.foreign_layouts import KEYPAD


@dataclass(frozen=True)
class Numbering:
    meaning: str  # In words, to follow "It returns".
    names: tuple[Hashable, ...]  # Of each cell, in reading order.

    def cell(self, name: object) -> int | None:
        """The first cell with this name, if there is one. True is not the number 1."""
        known = not isinstance(name, bool) and name in self.names
        return self.names.index(name) if known else None


def numberings(shape: Sequence[int], keys: Sequence[Hashable] = ()) -> list[Numbering]:
    """Every way to name the cells, the plainest first. `keys` are a board's own."""
    size = prod(shape)
    found: dict[str, Sequence[Hashable]] = {
        f"a cell from 0 to {size - 1}": range(size),
        f"a cell from 1 to {size}": range(1, size + 1),
    }
    if tuple(shape) == (3, 3):
        found["a cell numbered as on a keypad, with 7 at the top left"] = KEYPAD
    if len(shape) == 2:
        points = list(product(*map(range, shape)))
        found |= {
            "a row and a column, counted from 0": points,
            "a row and a column, counted from 1": [(r + 1, c + 1) for r, c in points],
            "a column and then a row, counted from 0": [(c, r) for r, c in points],
            "a column and then a row, counted from 1": [
                (c + 1, r + 1) for r, c in points
            ],
            "a row's letter and a column's number": [_square(r, c) for r, c in points],
            "a column's letter and a row's number": [_square(c, r) for r, c in points],
        }
    if keys and all(list(keys) != list(names) for names in found.values()):
        found["a key of the dictionary"] = keys
    return [Numbering(meaning, tuple(names)) for meaning, names in found.items()]


def _square(lettered: int, numbered: int) -> str:
    return f"{chr(ord('a') + lettered)}{numbered + 1}"
