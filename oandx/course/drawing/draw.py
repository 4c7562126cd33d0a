"""One function that draws a position, a row of positions or a game tree."""

from collections.abc import Iterable, Sequence
from typing import Any

from oandx.course.drawing.boards import alt_text, captioned
from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scene import Placed, Scene
from oandx.course.drawing.trees.stills import draw_graph
from oandx.course.words import status
from oandx.parsing.list_boards import from_lists, is_list_board
from oandx.position import TooBig, is_position, require_position
from oandx.support.game_info import GameInfo

MOST_BOARDS = 120
PAGE_WIDTH = 900


def as_position(thing: Any) -> Any:
    if is_list_board(thing):
        return from_lists(thing)
    require_position(thing)
    return thing


def one_each(name: str, given: Sequence[Any] | None, how_many: int) -> Sequence[Any]:
    """The list of captions or marks, which must have one entry for each picture."""
    if given is None:
        return [""] * how_many
    if isinstance(given, str) or len(given) != how_many:
        raise ValueError(f"{name} must be a list of {how_many}, one for each picture.")
    return given


def _in_rows(scenes: list[Scene]) -> Scene:
    page = Scene(0, 0)
    x = top = 0.0
    for scene in scenes:
        if x and x + scene.width > PAGE_WIDTH:
            x, top = 0, page.height
        page.add(Placed(scene, x, top))
        x += scene.width
        page.width = max(page.width, x)
        page.height = max(page.height, top + scene.height)
    return page


def draw(
    thing: Any,
    *,
    values: str | None = "auto",
    captions: Sequence[str] | None = None,
    marks: Sequence[Any] | None = None,
) -> Picture:
    """A picture of a position, a list of positions, or a graph from `game_tree`.

    For a tree, `values` says how to label the nodes: "mover" (for the player to move),
    "max" (for max, or whoever moves at the root), "winner", or None for no labels.
    For a list, `captions` has a caption for each position. `marks` lists cells to
    ring: for a list of positions, one such list for each.
    """
    if not is_position(thing) and hasattr(thing, "nodes") and hasattr(thing, "adj"):
        return draw_graph(thing, values)
    single = is_list_board(thing) or isinstance(thing, str) or hasattr(thing, "moves")
    if single or not isinstance(thing, Iterable):
        thing, marks = [thing], [marks or ()]
    things = list(thing)
    if not things:
        raise ValueError("There is nothing to draw: the list is empty.")
    if len(things) > MOST_BOARDS:
        raise TooBig(
            f"That is {len(things):,} boards, and a picture holds {MOST_BOARDS}. "
            f"Draw a slice of the list, such as boards[:{MOST_BOARDS}]."
        )
    positions = list(map(as_position, things))
    rules = GameInfo(positions[0])
    scenes, alts = [], []
    for position, caption, ringed in zip(
        positions,
        map(str, one_each("captions", captions, len(things))),
        one_each("marks", marks, len(things)),
        strict=True,
    ):
        # The last position of a game cannot name the winner, but the first one can.
        same = type(position) is type(rules.root) and position.outcome()
        known = same and rules.mover(position) in rules.players
        standing = status(position, rules if known else None)
        scenes.append(
            captioned(position, *caption.splitlines(), standing, marks=ringed)
        )
        alts.append(
            f"{caption}: {alt_text(position)}" if caption else alt_text(position)
        )
    return Picture(
        _in_rows(scenes),
        " ".join(alts),
        detailed=len(things) > 1 or rules.look == "number_tree",
    )
