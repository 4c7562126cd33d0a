"""Each game's picture, described once for stills, the stepper and play alike.

A game's module here has `scene(position, compact, bottom)`, and may have
`clicks(move)`: the targets to click, in order, to make that move.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

from oandx.course.drawing.boards.grid import grid_scene
from oandx.course.drawing.boards.own_svg import own_scene
from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scene import (
    GREEN,
    Lines,
    Placed,
    Rect,
    Scene,
    Text,
    text_width,
)
from oandx.course.words import describe, shorten, status
from oandx.position import Move, is_position
from oandx.support.game_info import GameInfo, look_of


def _artist(position: Any) -> ModuleType:
    """Found by name, so that drawing one game does not load all the others."""
    return import_module(f"{__name__}.{look_of(position) or 'text_card'}")


def is_number_tree(position: Any) -> bool:
    return look_of(position) == "number_tree"


def board_scene(
    position: Any,
    *,
    compact: bool = False,
    marks: Iterable[object] = (),
    bottom: str | None = None,
) -> Scene:
    """The board alone. `compact` asks for one that can be shrunk; `marks` are cells to
    ring; `bottom` is the player to put nearest, where a board has sides.
    """
    scene: Scene = _artist(position).scene(position, compact, bottom)
    if is_position(position):
        rules = GameInfo(position)
        if not rules.look and (grid := rules.grid(position)):
            scene = grid_scene(*grid, compact)
        if svg := rules.own_picture(position):
            scene = own_scene(svg, scene)
    for mark in marks:
        if str(mark) not in scene.targets:
            raise ValueError(f"This board has no cell {mark!r} to mark.")
        x, y, w, h = scene.targets[str(mark)]
        scene.add(Rect(x + 2, y + 2, w - 4, h - 4, 5, stroke=GREEN, width=3.5))
        if echo := scene.echoes.get(str(mark)):
            scene.add(Lines((echo,), stroke=GREEN, width=3))
    return scene


def compact_board(position: Any) -> Scene:
    """A board for a tree. Equal positions of our own games share theirs."""
    ours = look_of(position) and not hasattr(position, "_repr_svg_")
    if ours and isinstance(position, Hashable):
        return _shared_board(position, getattr(position, "last_move", None))
    return board_scene(position, compact=True)


@lru_cache(maxsize=2048, typed=True)
def _shared_board(position: Any, last_move: Move) -> Scene:
    scene: Scene = _artist(position).scene(position, True, None)
    return scene


def clicks(position: Any, move: Move) -> list[str]:
    """What to click to make the move. What is not on the board becomes a button."""
    artist = _artist(position)
    return artist.clicks(move) if hasattr(artist, "clicks") else [str(move)]


def _size(position: Any) -> str:
    """The rules of any but the usual noughts and crosses, which text can hide."""
    if look_of(position) != "noughts" or (position.shape, position.k) == ((3, 3), 3):
        return ""
    return f"{'x'.join(map(str, position.shape))} board, {position.k} in a row"


def captioned(position: Any, *captions: str, marks: Iterable[object] = ()) -> Scene:
    """The position's board above its captions, the first of them in bold."""
    board = board_scene(position, marks=marks)
    rows = [row for row in (*captions, _size(position)) if row]
    width = max([board.width, *(text_width(row, 14, True) for row in rows)]) + 20
    scene = Scene(width, board.height + 20 + 20 * len(rows))
    scene.add(Placed(board, (width - board.width) / 2, 10))
    for n, row in enumerate(rows):
        scene.add(Text(width / 2, board.height + 26 + 20 * n, row, bold=n == 0))
    return scene


def alt_text(position: Any) -> str:
    words = f"{type(position).__name__} “{shorten(describe(position), 300)}”"
    return ". ".join(filter(None, [words, _size(position), status(position)])) + "."


def draw_position(position: Any) -> Picture:
    if is_number_tree(position):  # Its levels say whose turn it is.
        return Picture(board_scene(position), alt_text(position), detailed=True)
    return Picture(captioned(position, status(position)), alt_text(position))
