"""Tables of results."""

from collections.abc import Iterable, Sequence
from typing import Any

from oandx.course.drawing.words import amount, is_number
from oandx.course.tables import Table


def table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    """A table. Long numbers get commas, and huge ones are written as powers of ten."""
    rows = [list(row) for row in rows]
    for n, row in enumerate(rows, 1):
        if len(row) != len(headings):
            raise ValueError(
                f"Row {n} has {len(row)} entries, but there are "
                f"{len(headings)} headings."
            )
    numeric = [any(is_number(row[n]) for row in rows) for n in range(len(headings))]
    cells = [
        [amount(cell) if is_number(cell) else str(cell) for cell in row] for row in rows
    ]
    return Table([list(map(str, headings)), *cells], numeric)
