"""The prover's heuristics. A bad guess costs time, but cannot make a proof wrong.

The weights come from the prover's own searches: most from a fit to the number of O's
replies that no run of threats could beat, and the rest by trial.
"""

from collections import Counter
from math import exp

from oandx.qubic.cube import EVERY_CELL, GRID, cells_in
from oandx.qubic.threats import THROUGH, open_lines


def _lines_at_each_cell(lines: int) -> list[int]:
    return [(lines & through).bit_count() for through in THROUGH]


def moves_for_x(x: int, o: int) -> list[int]:
    """The empty cells, the most promising first."""
    lines = open_lines(x, o)
    empty, x1, x2, o1, o2 = map(_lines_at_each_cell, lines)
    score = {
        n: 3 * empty[n] + 9 * x1[n] + 15 * x2[n] + 2 * o1[n] + 18 * o2[n]
        for n in cells_in(EVERY_CELL & ~(x | o))
    }
    # A line is worth more if X's other lines cross it, since runs turn at crossings.
    for kind, crossing in (
        (lines[0], [6 * twos for twos in x2]),
        (lines[1], [5 * (ones - 1 + twos) for ones, twos in zip(x1, x2, strict=True)]),
    ):
        for line in cells_in(kind):
            cells = [cell for cell in GRID.lines[line] if cell in score]
            total = sum(crossing[cell] for cell in cells)
            for cell in cells:
                score[cell] += total - crossing[cell]
    return sorted(score, key=lambda cell: -score[cell])


def replies_for_o(x: int, o: int, cells: int, stubborn: Counter[int]) -> list[int]:
    """These cells, the best defence first. `stubborn` counts those that held before."""
    empty, x1, x2, o1, _ = open_lines(x, o)

    def strength(cell: int) -> int:
        lines = THROUGH[cell]
        return (
            3 * stubborn[cell]
            + 4 * (x2 & lines).bit_count()
            + 2 * ((x1 | o1) & lines).bit_count()
            + (empty & lines).bit_count()
        )

    return sorted(cells_in(cells), key=strength, reverse=True)


def proof_size(x: int, o: int) -> int:
    """How much work a position with X to move, and no run, will take: 150 or more.

    It is a whole number so that every computer makes the same choices.
    """
    _, x1, x2, _, o2 = (lines.bit_count() for lines in open_lines(x, o))
    marks = x.bit_count()
    # An early position has a whole tree below it; a late one with no run may be drawn.
    stage = 0.8 if marks == 2 else 0.2 * max(0, marks - 3)
    return round(150 * (1 + exp(2.3 - 0.1 * x1 - 0.6 * x2 + 0.42 * o2 + stage)))
