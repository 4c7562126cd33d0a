"""Boards as text: "XO./X../...", or "XO./.../... (O to move, k=2)"."""

import re
from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from oandx.games.bits import holding
from oandx.games.noughts_grid import MOST_CELLS, Grid, grid_of
from oandx.games.shortcuts import Game
from oandx.parsing.cell_marks import (
    ALIKE,
    BLANKS,
    EXAMPLE,
    is_cell,
    read_marks,
    read_stated,
)
from oandx.parsing.drawn_grids import Nested, Shape, read_drawing, without_boxes
from oandx.parsing.foreign_boards import Marks, read_held
from oandx.parsing.nested_lists import Item, from_python, read_brackets
from oandx.parsing.pasted_text import normalise, plain, quoted, take_setting
from oandx.position import PositionError, other

_PHRASES = {
    "player": [
        r"([XO0])(?: is)? (?:to (?:move|play|go)|(?:moves |plays )?next)",
        r"([XO0])'?s (?:turn|move|go)",
        r"""(?:player|turn|next|to move|to play) ?[:=] ?["']?([XO0])\b["']?""",
    ],
    "k": [r"k ?= ?(\d{1,4})", r"(\d{1,2}) in a row"],
    "shape": [
        r"shape ?= ?(\d{1,4}(?:x\d{1,4}){1,2})",
        r"shape ?= ?[(\[](\d{1,4}(?:, ?\d{1,4}){1,2})[)\]]",
    ],
}
_SETTINGS = {
    name: [rf"[,;]? ?(?<![\w./|-]){each}(?:[:,;]|\.(?!\S))?" for each in phrases]
    for name, phrases in _PHRASES.items()
}


class TypedBoard(NamedTuple):
    """A board as it is written. What goes without saying is None."""

    cells: Sequence[str]
    shape: tuple[int, ...]
    player: str | None
    k: int | None


def parse_noughts(
    text: object,
    player: str | None,
    k: int | None,
    shape: Sequence[int] | None,
    marks: Marks | None,
) -> tuple[Grid, Sequence[str], str]:
    """The grid, cells and player to move of a board that a game could reach."""
    stated = None if shape is None else grid_of(shape, k).shape
    board = read_board(text, player, k, stated, marks)
    grid = grid_of(board.shape, board.k)
    return grid, board.cells, _player_to_move(grid, board.cells, board.player)


def read_board(
    text: object, player: str | None, k: int | None, shape: Shape, marks: Marks | None
) -> TypedBoard:
    """Read the text, which must agree with the other arguments where they are given."""
    if player is not None:
        if not isinstance(player, str) or player.upper() not in ("X", "O"):
            raise PositionError(f'player must be "X" or "O", not {quoted(player)}.')
        player = player.upper()
    pasted = text
    if isinstance(text, str | Game):
        text = whole = plain(str(text)).translate(ALIKE)
        if len(text) > 100 * MOST_CELLS:  # Refuse it before any work.
            raise PositionError(
                f"That is too long for a board of {MOST_CELLS:,} cells."
            )
        text, player = take_setting("player", _SETTINGS["player"], text, player, _mark)
        text, k = take_setting("k", _SETTINGS["k"], text, k, int)
        text, shape = take_setting("shape", _SETTINGS["shape"], text, shape, _numbers)
        text = text if text == whole else re.sub(r" ?\(\.? ?\)", "", text)
        nested = _read_text(normalise(text, EXAMPLE, may_be_blank=True), shape)
    else:
        held = read_held(text, marks) if marks or isinstance(text, Mapping) else None
        # A larger object may say more than its cells do, such as whose turn it is.
        if held and held.form.layout.field is None:
            flat = isinstance(held.form.layout.keys[0], int)
            typed = (len(held.cells),) if flat else held.shape
            return TypedBoard(held.cells, _choose_shape(typed, shape), player, k)
        nested = _read_list(from_python(text), shape)
    typed, words = _flatten(nested)
    cells = read_marks(words) if marks is None else read_stated(words, marks)
    found = _choose_shape(typed, shape)
    if shape is None and isinstance(pasted, str):
        _check_edges(pasted, words, found)
    return TypedBoard(cells, found, player, k)


def _mark(letter: str) -> str:
    return letter.upper().replace("0", "O")


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


def _read_text(text: str, shape: Shape) -> Nested:
    text = without_boxes(text, shape)
    if not re.search(r"""[\[\](){}"']""", text):
        return read_drawing(text, shape)
    top = read_brackets(text)
    return _read_list(top.items[0] if len(top.items) == 1 else top, shape)


def _read_list(item: Item, shape: Shape) -> Nested:
    """Lists of cells, or of strings that each hold a row or a layer."""
    if item.name is not None or any(inner.name is not None for inner in item.items):
        raise PositionError(
            f"A board has no names or keys. Give a list of rows, or text: {EXAMPLE}."
        )
    if not item.bracket:
        if not item.in_quotes:
            raise PositionError(f"{quoted(item.word)} is not a board. Try {EXAMPLE}.")
        return read_drawing(item.word.translate(ALIKE), shape)
    if item.items and all(inner.bracket for inner in item.items):
        return [_read_list(inner, shape and shape[-2:]) for inner in item.items]
    if any(inner.bracket for inner in item.items):
        raise PositionError(
            "A list holds both cells and lists. Is a bracket misplaced?"
        )

    words = [inner.word.translate(ALIKE) for inner in item.items]
    # " X " is a padded cell, but "X  " is a row.
    cells = [is_cell(word) and word == word.strip().center(len(word)) for word in words]
    if all(cells):
        # Beside "X" in quotes, the number 0 is no look-alike for the letter O.
        strings = any(inner.in_quotes for inner in item.items)
        return [
            "" if strings and word == "0" and not inner.in_quotes else word.strip()
            for word, inner in zip(words, item.items, strict=True)
        ]
    if 2 * sum(len(word) <= 1 for word in words) >= len(words):
        read_marks(words)  # names the word that is not a mark
    if any("/" in word or "\n" in word.strip() for word in words):
        return [read_drawing(word, shape and shape[-2:]) for word in words]
    return read_drawing("/".join(words), shape)


def _flatten(nested: Nested) -> tuple[tuple[int, ...], list[str]]:
    """The shape of lists within lists, and their cells in reading order."""
    sides: list[int] = []
    level: Nested = [nested]
    while level and any(isinstance(part, list) for part in level):
        if not all(isinstance(part, list) for part in level):
            raise PositionError(
                "The rows are not all nested alike. Is a bracket missing?"
            )
        lengths = [len(part) for part in level]
        usual = max(dict.fromkeys(lengths), key=lengths.count)
        inner = [each for part in level for each in part]
        for number, length in enumerate(lengths):
            if length != usual:
                raise _uneven(number, length, usual, sides, inner)
        sides.append(usual)
        level = inner
    if not level:
        raise PositionError(f"The board is empty. A board looks like {EXAMPLE}.")
    return tuple(sides), [str(cell) for cell in level]


def _uneven(
    number: int, length: int, usual: int, sides: list[int], inner: Nested
) -> PositionError:
    if isinstance(inner[0], list):
        return PositionError(
            f"Layer {number + 1} has {length} row{'s' * (length != 1)}, but another "
            f"has {usual}. A blank line or // starts a new layer."
        )
    layer, row = divmod(number, sides[-1])
    where = f"Row {row + 1}" + (
        f" of layer {layer + 1}" if prod(sides[:-1]) > 1 else ""
    )
    return PositionError(
        f"{where} is too {'short' if length < usual else 'long'}: it has {length} "
        f"cell{'s' * (length != 1)}, but another row has {usual}. "
        "Write a dot for each empty cell."
    )


def _choose_shape(typed: tuple[int, ...], stated: Shape) -> tuple[int, ...]:
    size = prod(typed)
    sides = tuple(side for side in typed if side > 1)
    if stated is not None:
        # Some of the breaks between rows or layers may be left out, but not moved.
        if size != prod(stated) or not _breaks(typed) <= _breaks(stated):
            found = _sides(sides) if len(sides) > 1 else f"{size} cells"
            raise PositionError(
                f"The shape is {_sides(stated)}, but the board has {found}."
            )
        return stated
    if len(sides) > 3:
        raise PositionError(f"A board has two or three dimensions, not {len(sides)}.")
    if len(sides) > 1:
        return sides
    fits = [(n,) * d for d in (2, 3) for n in range(3, 21) if n**d == size]
    if len(fits) == 1:
        return fits[0]
    problem = "could be " + " or ".join(map(_sides, fits)) if fits else "is not square"
    raise PositionError(
        f"A board of {size} cell{'s' * (size != 1)} {problem}. Put / between rows and "
        f"a dot in each empty cell, as in {EXAMPLE}, or give the shape, as in "
        f"shape={fits[-1] if fits else (1, size)}."
    )


def _check_edges(text: str, words: list[str], shape: tuple[int, ...]) -> None:
    """A board of an unusual shape may be a usual one with an edge lost, or gained."""
    height, width = shape[-2:]
    if set(shape) == {width} and width > 2:
        return
    signs = {word.strip() for word in words if word.strip() in {"", *BLANKS}}
    lines = [line.strip() for line in plain(text).strip().split("\n")]
    # Copying drops blanks from the edges, unless bars or brackets hold them in.
    unseen = "" in signs or len(lines) > 1 and not signs and height * width < 9
    if width == height + 1 and all(re.match(r"[-*•] ", line) for line in lines):
        doubt = f"Is each {lines[0][0]!r} on the left a bullet, or an empty cell?"
    elif len(shape) == 3 and shape[0] != height and not re.search(r"//|\[", text):
        doubt = f"Are these {shape[0]} boards, or the layers of one?"
    elif unseen and not re.search(r"[|\[]", text):
        doubt = "Is an empty row missing, or an empty column?"
    elif height == width + 1 and words[:width] == [*filter(str.isdigit, words)]:
        doubt = "Are the numbers at the top a heading?"
    elif len(signs) > 1:
        doubt = f"Are {' and '.join(map(repr, sorted(signs)))} all empty cells?"
    else:
        return
    raise PositionError(
        f"This would be a board of {_sides(shape)}. {doubt} Write a dot for each empty "
        f"cell and nothing else, or give the shape, as in shape={shape}."
    )


def _breaks(shape: tuple[int, ...]) -> set[int]:
    """The numbers of cells after which a row, a layer or the board ends."""
    return {prod(shape[n:]) for n in range(len(shape) + 1)}


def _sides(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape))


def _player_to_move(grid: Grid, cells: Sequence[str], stated: str | None) -> str:
    """Whose turn it is. Either player may have begun."""
    xs, os = cells.count("X"), cells.count("O")
    counts = f"X has {xs} and O has {os}"
    player = "O" if xs > os else "X"
    if abs(xs - os) > 1:
        raise PositionError(
            f"{other(player)} has too many marks: {counts}. The players take turns, "
            "so neither can be more than one ahead."
        )
    if stated not in (None, player) and xs != os:
        raise PositionError(
            f"It cannot be {stated}'s turn: {counts}, so {stated} has just moved."
        )
    player = stated or player
    waiting = other(player)

    own_lines, last_lines = (_lines_of(mark, grid, cells) for mark in (player, waiting))
    if own_lines and last_lines:
        raise PositionError(
            f"Both players have a line of {grid.k}, but the game ends at the first."
        )
    if own_lines and xs == os:
        raise PositionError(
            f"{player} has a line, so {player} moved last, yet with equal counts "
            + (
                "X is taken to be next"
                if stated is None
                else f"you gave {player} the turn"
            )
            + f". Either play went on after the win, or {waiting} began: if so, say "
            f'that {waiting} is to move, with player="{waiting}".'
        )
    if own_lines:
        raise PositionError(
            f"Play went on after a win: {player} has a line, but {counts}, "
            f"so {waiting} moved after it."
        )
    shared = grid.full
    for line in last_lines:
        shared &= line
    if not shared:
        raise PositionError(
            f"{waiting} has lines that no single last move could have made, "
            "so play went on after a win."
        )
    return player


def _lines_of(mark: str, grid: Grid, cells: Sequence[str]) -> list[int]:
    marked = holding(mark, cells)
    return [line for line in grid.line_bits if marked & line == line]
