"""Pictures shown one at a time: a game replayed, or a question and its answer."""

from collections.abc import Iterable, Sequence
from typing import Any

from oandx.course.drawing.draw import draw, one_each
from oandx.course.drawing.picture import FilePath, Picture, checked_path
from oandx.course.drawing.scripted_html import Packer, live_html, save_page
from oandx.course.drawing.trees.stills import TreePicture, steadied
from oandx.course.words import capital, count
from oandx.position import TooBig, is_position
from oandx.support.game_info import GameInfo
from oandx.support.object_state import frozen, state_of

MOST_PAGES = 1500
MOST_STEADIED = 40
TALLEST = 620
_FILES = "screen.js", "frame.js", "flipbook.js", "frame.css", "flipbook.css"


class Flipbook:
    """Pages that turn in the browser. Until it is run, it shows its first page."""

    def __init__(self, pages: list[Any], captions: Sequence[str]) -> None:
        self._pages = pages
        self._captions = captions

    def _repr_html_(self) -> str:
        packer = Packer()
        pages: list[dict[str, Any]] = []
        heights = [0.0]
        for page, caption in zip(self._pages, self._captions, strict=True):
            pages.append({"caption": str(caption)})
            if isinstance(page, Picture):
                pages[-1] |= {
                    "picture": packer.picture(page._scene),
                    "alt": page.alt,
                    "least": page._least_width,
                }
                heights.append(page._scene.height)
            else:
                pages[-1]["html"] = page._repr_html_()
                heights.append(420)
        data = {
            "title": count(len(pages), "picture"),
            "pages": pages,
            "height": round(min(max(heights), TALLEST)),
        }
        return live_html(self._pages[0]._repr_html_(), data | packer.data(), _FILES)

    def save(self, path: FilePath) -> None:
        """Write it as one HTML page that needs no kernel or network."""
        title = self._captions[0] or "Flipbook"
        save_page(checked_path(path, (".html",)), title, self._repr_html_())

    def __repr__(self) -> str:
        return f"<Flipbook of {count(len(self._pages), 'page')}>"


def _what_happened(before: Any, after: Any) -> str:
    if not (is_position(before) and is_position(after)):
        return ""
    rules = GameInfo(before)
    moves = rules.moves(before)
    if rules.look:
        moves = [move for move in moves if move == getattr(after, "last_move", None)]
        moves = [move for move in moves if before.play(move) == after]
    else:  # Its positions may have no ==, or hold arrays.
        state = state_of(after, private=False)
        reached = (state_of(frozen(before).play(m), private=False) for m in moves)
        moves = [m for m, seen in zip(moves, reached, strict=True) if seen == state]
    if len(moves) != 1:
        return ""
    name = rules.move_name(before, moves[0])
    if rules.chances(before):
        return f"Chance gives {name}."
    mover = capital(rules.mover(before)) if rules.names_players else "The next player"
    return f"{mover} plays {name}."


def flipbook(
    pages: Iterable[Any], *, captions: Sequence[str] | None = None
) -> Flipbook:
    """Show positions, trees or pictures one at a time. A game from a match replays."""
    pages = list(getattr(pages, "positions", pages))
    if not pages:
        raise ValueError("There is nothing to show: the list is empty.")
    if len(pages) > MOST_PAGES:
        raise TooBig(
            f"That is {len(pages):,} pages, and a flipbook holds {MOST_PAGES:,}."
        )
    if captions is None:
        captions = ["Press Next to go on.", *map(_what_happened, pages, pages[1:])]
    drawn: list[Any] = [
        page if hasattr(page, "_repr_html_") and not is_position(page) else draw(page)
        for page in pages
    ]
    shapes: dict[tuple[int, ...], list[int]] = {}
    for n, page in enumerate(drawn):
        if isinstance(page, TreePicture):
            shapes.setdefault(page._shape, []).append(n)
    for same in shapes.values():
        if 1 < len(same) <= MOST_STEADIED:
            for n, page in zip(same, steadied([drawn[n] for n in same]), strict=True):
                drawn[n] = page
    return Flipbook(drawn, one_each("captions", captions, len(pages)))
