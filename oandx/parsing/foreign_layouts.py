"""Where a Python value keeps the cells of a grid, whatever those cells hold."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import product
from math import isqrt, prod
from typing import Any

from oandx.support.object_state import fields_of, frozen

MOST_CELLS = 19 * 19
_SEPARATORS = "\n/|,"
KEYPAD = [7, 8, 9, 4, 5, 6, 1, 2, 3]


@dataclass(frozen=True)
class Layout:
    """How to get the cells out of one kind of value, and how to make another."""

    kind: str  # In words: "a list of rows".
    shape: tuple[int, ...]
    keys: Sequence[Hashable]  # What the value calls each cell, in reading order.
    values: Callable[[Any], Sequence[Any]]
    build: Callable[[Sequence[Any]], Any]
    field: Hashable = None  # Which part of a larger object holds the cells.


def layouts_of(value: object) -> list[Layout]:
    """The value's own layout as a grid, or else those of its parts."""
    if own := _grid(value):
        return [own]
    parts = _parts(value)
    return [
        _within(value, name, inner)
        for name, part in parts.items()
        if (inner := _grid(part))
    ] or list(_sparse(value, parts))


def as_one(whole: object, layouts: Sequence[Layout]) -> Layout | None:
    """One layout that writes them all, if these parts are copies of the same board."""
    first = layouts[0]
    parts = [_part(whole, layout.field) for layout in layouts]
    cells = first.values(whole)
    if (
        len({layout.field for layout in layouts}) < len(layouts)
        or any(list(layout.values(whole)) != list(cells) for layout in layouts)
        # Two empty grids may be alike only because the game has not begun.
        or len(set(cells)) == 1
        and any(part is not parts[0] for part in parts)
    ):
        return None

    def build(cells: Sequence[Any]) -> Any:
        board = first.build(cells)
        made = {id(parts[0]): _part(board, first.field)}  # What was shared, stays so.
        for layout, part in zip(layouts, parts, strict=True):
            made.setdefault(id(part), _part(layout.build(cells), layout.field))
            board = _with_part(board, layout.field, made[id(part)])
        return board

    return replace(first, build=build)


def _grid(value: Any) -> Layout | None:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, list | tuple):
        return _sequence(value)
    if isinstance(value, Mapping):
        return _dictionary(value)
    if hasattr(type(value), "flat") and hasattr(type(value), "tolist"):
        return _array(value)
    return None


def _flat_shape(size: int) -> tuple[int, ...] | None:
    side = isqrt(size)
    if size == 42:
        return 6, 7
    return (side, side) if side * side == size and 9 <= size <= MOST_CELLS else None


def _is_cell(value: object) -> bool:
    return isinstance(value, Hashable) and not isinstance(value, tuple | frozenset)


def _like(example: Any) -> Callable[[Sequence[Any]], Any]:
    """What makes a string, tuple or list, as the example is."""
    if isinstance(example, str):
        return lambda items: "".join(map(str, items))
    return getattr(example, "_make", type(example))


def _sequence(value: Sequence[Any]) -> Layout | None:
    if not 3 <= len(value) <= MOST_CELLS:
        return None
    noun = {str: "string", tuple: "tuple"}.get(type(value), "list")
    make, size = _like(value), len(value)
    shape = _nested_shape(value) or ()
    if shape:
        return Layout(
            f"a {noun} of rows",
            shape,
            list(product(*map(range, shape))),
            lambda board: _flatten(board, len(shape)),
            lambda cells: _nest(value, cells),
        )
    if not all(map(_is_cell, value)):
        return None
    if size == 10 and (spare := value[0]) not in ("X", "O", "x", "o"):
        return Layout(
            f"a {noun} of ten, whose first place is not used",
            (3, 3),
            range(1, 10),
            lambda board: board[1:],
            lambda cells: make([spare, *cells]),
        )
    if flat := _flat_shape(size):
        kind = "a string" if isinstance(value, str) else f"a flat {noun}"
        return Layout(kind, flat, range(size), list, make)
    return None


def _nested_shape(rows: Sequence[Any]) -> tuple[int, ...] | None:
    if not all(isinstance(row, list | tuple | str) for row in rows):
        return None
    width = len(rows[0])
    if not 3 <= width <= MOST_CELLS // len(rows) or {*map(len, rows)} != {width}:
        return None
    if isinstance(rows[0], str) and len(rows) == 9 and width == 3:
        return None  # Nine padded cells, such as " X ".
    if all(_is_cell(cell) for row in rows for cell in row):
        return len(rows), width
    layer = (width, width)
    if len(rows) == width and all(_nested_shape(row) == layer for row in rows):
        return width, *layer
    return None


def _flatten(board: Any, depth: int) -> list[Any]:
    for _ in range(depth - 1):
        board = [cell for row in board for cell in row]
    return list(board)


def _nest(example: Any, cells: Sequence[Any]) -> Any:
    if len(cells) == len(example):
        return _like(example)(cells)
    size = len(cells) // len(example)
    parts = [
        _nest(row, cells[n * size : (n + 1) * size]) for n, row in enumerate(example)
    ]
    return _like(example)(parts)


def _text(value: str) -> Layout | None:
    separator = next((each for each in _SEPARATORS if each in value), None)
    if separator is None:
        return _sequence(value)
    if len(value) > 2 * MOST_CELLS or not (inner := _sequence(value.split(separator))):
        return None
    return replace(
        inner,
        kind="a string",
        values=lambda board: inner.values(board.split(separator)),
        build=lambda cells: separator.join(map(str, inner.build(cells))),
    )


def _array(value: Any) -> Layout | None:
    if not value.ndim or value.size > MOST_CELLS:
        return None
    if not (inner := _sequence(value.tolist())):
        return None
    example = value.copy()

    def build(cells: Sequence[Any]) -> Any:
        board = example.copy()
        board[...] = inner.build(cells)
        return board

    return replace(
        inner,
        kind="a NumPy array",
        values=lambda board: inner.values(board.tolist()),
        build=build,
    )


def _dictionary(value: Mapping[Any, Any]) -> Layout | None:
    if not 9 <= len(value) <= MOST_CELLS or not all(map(_is_cell, value.values())):
        return None
    if not (found := _reading_order(list(value))):
        return None
    (keys, shape), example = found, dict(value)
    return Layout(
        "a dictionary",
        shape,
        keys,
        lambda board: [board[key] for key in keys],
        lambda cells: example | dict(zip(keys, cells, strict=True)),
    )


def _reading_order(keys: list[Any]) -> tuple[list[Any], tuple[int, ...]] | None:
    if all(isinstance(key, tuple) and len(key) == 2 for key in keys):
        rows, columns = (len({key[axis] for key in keys}) for axis in (0, 1))
        whole = min(rows, columns) >= 3 and rows * columns == len(keys)
        alike = len({tuple(map(type, key)) for key in keys}) == 1
        return (sorted(keys), (rows, columns)) if whole and alike else None
    if not (shape := _flat_shape(len(keys))):
        return None
    if all(re.fullmatch("[0-9]{1,3}", str(key)) for key in keys):
        numbers = list(map(int, keys))
        if numbers == KEYPAD:
            return keys, shape
        run = [[*range(first, first + len(keys))] for first in (0, 1)]
        if sorted(numbers) in run:
            return sorted(keys, key=int), shape
    if not all(isinstance(key, str) for key in keys):
        return None
    if all(re.fullmatch(r"\w\W?\d", key) for key in keys):  # "a1", "0,2"
        pairs = _reading_order([(key[0], key[-1]) for key in keys])
        return pairs and (sorted(keys), pairs[1])
    return keys, shape  # Names such as "top-L", in the order in which they are written.


def _parts(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, str | int | float | type | None) or callable(value):
        return {}
    if isinstance(value, Mapping):
        return value if len(value) < 9 else {}
    if isinstance(value, list | tuple):
        if hasattr(value, "_asdict"):
            return dict(value._asdict())
        return dict(enumerate(value)) if len(value) == 2 else {}  # (board, player)
    return fields_of(value)


def _part(value: Any, name: Any) -> Any:
    if isinstance(value, Mapping) or isinstance(name, int):
        return value[name]
    return getattr(value, name)


def _with_part(value: Any, name: Any, part: object) -> Any:
    if isinstance(value, list | tuple):
        return _like(value)(list({**_parts(value), name: part}.values()))
    changed = copy(value)
    if isinstance(changed, dict):
        changed[name] = part
    else:
        object.__setattr__(changed, name, part)
    return changed


def _within(whole: object, name: Hashable, inner: Layout) -> Layout:
    indexed = isinstance(whole, Mapping) or isinstance(name, int)
    return replace(
        inner,
        kind=f"{inner.kind}, kept in " + (f"[{name!r}]" if indexed else f".{name}"),
        field=name,
        values=lambda board: inner.values(_part(board, name)),
        build=lambda cells: _with_part(frozen(whole), name, inner.build(cells)),
    )


def _sparse(whole: object, parts: Mapping[Any, Any]) -> Iterator[Layout]:
    """A dictionary of the cells taken, beside a collection of those still free."""
    for name, taken in parts.items():
        if not isinstance(taken, dict) or len(taken) > MOST_CELLS:
            continue
        for other, free in parts.items():
            if isinstance(free, list | set) and len(free) <= MOST_CELLS:
                keys = [*taken, *free]
                pairs = all(isinstance(key, tuple) for key in keys)
                if pairs and all(_is_cell(each) for key in keys for each in key):
                    found = _reading_order(keys)
                    if found and len(set(keys)) == prod(found[1]):
                        yield _taken_and_free(whole, name, other, *found)


def _taken_and_free(
    whole: object, taken: str, free: str, keys: list[Any], shape: tuple[int, ...]
) -> Layout:
    def build(cells: Sequence[Any]) -> Any:
        marked = {k: c for k, c in zip(keys, cells, strict=True) if c is not None}
        left = type(_part(whole, free))(key for key in keys if key not in marked)
        return _with_part(_with_part(frozen(whole), taken, marked), free, left)

    def values(board: Any) -> list[Any]:
        return list(map(_part(board, taken).get, keys))

    kind = f"a dictionary of the cells taken, kept in .{taken}"
    return Layout(kind, shape, keys, values, build, taken)
