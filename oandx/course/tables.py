"""A table of text, which shows itself in a notebook and prints in a terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from oandx.course.words import amount, is_number


@dataclass(frozen=True, repr=False)
class Table:
    """The first row is the headings. Columns of numbers are set to the right."""

    _rows: Sequence[Sequence[str]]
    _numeric: Sequence[bool]
    _caption: str = ""
    _notes: Sequence[str] = ()

    def _repr_html_(self) -> str:
        sides = ["right" if numeric else "left" for numeric in self._numeric]

        def cell(text: str, column: int, scope: str) -> str:
            tag, role = ("th", f' scope="{scope}"') if scope else ("td", "")
            style = f"text-align:{sides[column]}" + ";font-weight:400" * (
                scope == "row"
            )
            return f'<{tag}{role} style="{style}">{escape(text)}</{tag}>'

        def row_html(row: Sequence[str], first: str, rest: str) -> str:
            cells = (cell(text, n, rest if n else first) for n, text in enumerate(row))
            return f"<tr>{''.join(cells)}</tr>"

        caption = self._caption and f"<caption>{escape(self._caption)}</caption>"
        head = row_html(self._rows[0], "col", "col")
        body = "".join(row_html(row, "row", "") for row in self._rows[1:])
        return (
            '<table class="tex2jax_ignore mathjax_ignore" '
            f'style="font-size:1em;table-layout:auto">{caption}'
            f"<thead>{head}</thead><tbody>{body}</tbody></table>"
        ) + "".join(f"<p>{escape(note)}</p>" for note in self._notes)

    def __repr__(self) -> str:
        return "\n".join([*(" | ".join(row) for row in self._rows), *self._notes])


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
