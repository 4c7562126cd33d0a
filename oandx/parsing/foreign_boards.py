"""A board held as a Python value, read as plain data and written back the same way.

>>> held = read_held([["x", "_", "_"], ["_", "o", "_"], ["_", "_", "_"]])
>>> held.cells, held.shape
('X...O....', (3, 3))
>>> held.form.write("XO......X")
[['x', 'o', '_'], ['_', '_', '_'], ['_', '_', 'x']]

Nothing here judges whether a game could reach the board.
"""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from math import prod
from reprlib import repr as brief
from typing import Any

from oandx.parsing.foreign_layouts import Layout, as_one, layouts_of
from oandx.position import PositionError

EMPTY = "."
_BLANK_SIGNS = " ._-*#?~+·•□⬜"

Marks = Mapping[str, Hashable]
_Pairs = tuple[tuple[str, Hashable], ...]


class Unclear(PositionError):
    """The value is laid out as a board, but could mean several. The message asks."""


@dataclass(frozen=True)
class Form:
    """One person's way of holding a board."""

    layout: Layout
    stated: _Pairs  # The `marks` that were given.
    marks: Marks  # How "X" and "O" are written; empty if the example gives no clue.
    blanks: Sequence[Hashable]  # What each cell holds when it is empty.

    def read(self, value: object) -> str | None:
        """The cells of another board in this form, or None if it is not one."""
        try:
            values = tuple(self.layout.values(value))
            if len(values) == len(self.blanks):
                return cells_of(values, self.stated)
        except (TypeError, LookupError, AttributeError):
            pass
        return None

    def write(self, cells: Sequence[str]) -> Any:
        """A new value in this form, from "X", "O" and "." in reading order."""
        if not self.marks and set(cells) != {EMPTY}:
            raise Unclear(_ask_for_marks([]))
        pairs = zip(cells, self.blanks, strict=True)
        return self.layout.build([self.marks.get(c, blank) for c, blank in pairs])


@dataclass(frozen=True)
class Held:
    cells: str  # "X", "O" and ".", in reading order.
    shape: tuple[int, ...]
    form: Form


def read_held(value: object, marks: Marks | None = None) -> Held | None:
    """The board in a value, or None if it is no board. `Unclear` asks what is meant."""
    stated = checked_marks(marks)
    found, doubts = [], []
    for layout in layouts_of(value):
        values = tuple(layout.values(value))
        if (cells := cells_of(values, stated)) is not None:
            found.append(
                Held(cells, layout.shape, _form(layout, values, cells, stated))
            )
        elif len(odd := _without_numbering(values)) <= 3:
            doubts.append(odd)
    # Beside a board, a run of numbers is more likely the list of free cells.
    if len(found) + len(doubts) > 1:
        found = [
            held
            for held in found
            if set(held.cells) != {EMPTY} or len(set(held.form.blanks)) == 1
        ]
    if len(found) > 1:
        layouts = [held.form.layout for held in found]
        if not (both := as_one(value, layouts)):
            fields = " and ".join(repr(layout.field) for layout in layouts)
            raise Unclear(
                f"{fields} each hold a board. Which is meant? Give that alone."
            )
        return replace(found[0], form=replace(found[0].form, layout=both))
    if doubts and not found:
        raise Unclear(_ask_for_marks(doubts[0], stated))
    return found[0] if found else None


def recognise(value: object, marks: Marks | None = None) -> Held | None:
    """`read_held` for a caller that cannot ask: None wherever there is a doubt."""
    with suppress(Unclear, TypeError):  # A cell may only seem to be hashable.
        return read_held(value, marks)
    return None


def checked_marks(marks: Marks | None) -> _Pairs:
    """The `marks` argument as (player, value) pairs, or an error that shows its use."""
    if marks is None:
        return ()
    if isinstance(marks, Mapping) and len(marks) == 2:
        named = {str(player).upper(): mark for player, mark in marks.items()}
        usable = set(named) == {"X", "O"} and all(
            isinstance(mark, Hashable) for mark in named.values()
        )
        if usable and named["X"] != named["O"]:
            return ("X", named["X"]), ("O", named["O"])
    raise ValueError(
        'marks says what stands for each player, as in marks={"X": 1, "O": -1}. '
        f"It cannot be {brief(marks)}."
    )


@lru_cache(maxsize=8192)
def cells_of(values: tuple[Hashable, ...], stated: _Pairs) -> str | None:
    """Each value as "X", "O" or ".", given `checked_marks`; None if in any doubt."""
    cells = "".join(_owner(value, stated) for value in values)
    rest = {n: value for n, value in enumerate(values) if cells[n] == EMPTY}
    kinds = set(rest.values())
    if all(isinstance(kind, str) and not kind.strip(_BLANK_SIGNS) for kind in kinds):
        return cells
    if kinds in ({None}, {0}) or _first_number(rest) is not None:
        return cells
    if stated and kinds == {"0"}:
        return cells
    # With both players accounted for, the one thing left over is the empty cell.
    return cells if len(kinds) == 1 and "X" in cells and "O" in cells else None


def _owner(value: Hashable, stated: _Pairs) -> str:
    for player, mark in stated:
        if value == mark or isinstance(value, str) and value == str(mark):
            return player
    letter = value.strip().upper() if isinstance(value, str) and not stated else None
    return letter if letter in ("X", "O") else EMPTY


def _first_number(cells: Mapping[int, Hashable]) -> int | None:
    """0 or 1, if each of these cells shows its own number, counted from there."""
    for first in (0, 1):
        if all(value in (n + first, str(n + first)) for n, value in cells.items()):
            return first
    return None


def _without_numbering(values: Sequence[Hashable]) -> list[Hashable]:
    kinds = list(dict.fromkeys(values))
    if len(kinds) <= 3:
        return kinds
    for first in (0, 1):
        rest = [v for n, v in enumerate(values, first) if v not in (n, str(n))]
        if len(set(rest)) <= 2:
            return list(dict.fromkeys(rest))
    return kinds


def _form(layout: Layout, values: Sequence[Any], cells: str, stated: _Pairs) -> Form:
    size = prod(layout.shape)
    rest = {n: value for n, value in enumerate(values) if cells[n] == EMPTY}
    marks = dict(stated) | dict(zip(cells, values, strict=True))
    marks.pop(EMPTY, None)
    if len(marks) == 1:
        (seen,) = map(str, marks.values())
        twin = seen.translate(str.maketrans("XOxo", "OXox"))
        marks = {"X": twin, "O": twin} | marks
    blank = next(iter(rest.values()), 0 if stated else " ")
    if not marks and (blank is None or isinstance(blank, str)):
        marks = {"X": "X", "O": "O"}
    first = _first_number(rest)
    if rest and first is not None and list(rest.values()) != [0]:
        numbered = [type(blank)(n + first) for n in range(size)]
        return Form(layout, stated, marks or {"X": "X", "O": "O"}, numbered)
    return Form(layout, stated, marks, [blank] * size)


def _ask_for_marks(kinds: Sequence[Any], stated: _Pairs = ()) -> str:
    shown = ", ".join(map(brief, kinds))
    if stated:
        given = " and ".join(f"{player} is {brief(mark)}" for player, mark in stated)
        return (
            f"The board holds {shown}, but marks says that {given}. Is that right? If "
            "so, give a board with an X, an O and an empty cell on it."
        )
    likely = [kind for kind in kinds if kind and str(kind).strip(_BLANK_SIGNS)]
    likely.sort(key=lambda kind: (kind not in (1, "1", "X", "x"), str(kind)))
    x, o = map(brief, likely) if len(likely) == 2 else (1, -1)
    return (
        (f"The board holds {shown}. " if kinds else "")
        + "Which value is X's, and which is O's? Say so with marks, as in "
        + f'marks={{"X": {x}, "O": {o}}}.'
    )
