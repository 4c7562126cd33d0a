"""A CSV file that a spreadsheet reads as it was meant."""

import csv
import io
from collections.abc import Iterable


def spreadsheet(rows: Iterable[Iterable[str | float]]) -> str:
    """Text never becomes a formula. Excel needs the byte order mark for accents."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_inert, row) for row in rows)
    return "\N{BYTE ORDER MARK}" + file.getvalue()


def _inert(cell: str | float) -> str | float:
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell
