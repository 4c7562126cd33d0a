"""Pictures shown one at a time: a game replayed, or a question and its answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from oandx.course.drawing.draw import draw, one_each
from oandx.course.drawing.picture import FilePath, Picture, checked_path
from oandx.course.drawing.scripted_html import Packer, live_html, save_page
from oandx.course.drawing.trees.stills import TreePicture, steadied
from oandx.course.matches.results import GameRecord, Results
from oandx.course.words import capital, count
from oandx.position import TooBig, is_position
from oandx.support.game_info import GameInfo
from oandx.support.object_state import frozen, state_of

MOST_PAGES = 1500
MOST_STEADIED = 40
TALLEST = 620
_FILES = "screen.js", "frame.js", "flipbook.js", "frame.css", "flipbook.css"


class Flipbook:
    """Pages that turn in the browser. Until it is run, it shows its first page.

    `chapters` names the pages that a menu leads to.
    """

    def __init__(
        self,
        pages: list[Any],
        captions: Sequence[str],
        chapters: Mapping[int, str] | None = None,
        notice: str = "",
    ) -> None:
        self._pages = pages
        self._captions = one_each("captions", captions, len(pages))
        self._chapters = chapters or {}
        self._notice = notice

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
            "chapters": list(self._chapters.items()),
            "notice": self._notice,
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


def _commentary(game: GameRecord) -> Iterator[str]:
    """A sentence for each position of the game, which says who plays which side."""
    rules = GameInfo(game.positions[0])
    first, second = game.players
    side = rules.mover(rules.root)
    other_side = rules.opponent(side) or "the other side"
    sentence = f"{first} plays as {side}, and {second} plays as {other_side}."
    for ply, (before, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        yield sentence
        name, mover = rules.move_name(before, move), rules.mover(before, ply)
        player = f"{first if mover == side else second} ({mover})"
        if rules.chances(before):
            sentence = f"Chance gives {name}."
        elif ply < game.opening:
            sentence = f"The opening is random: {player} is given {name}."
        else:
            sentence = f"{player} plays {name}."
    yield f"{sentence} Result: {game.result} ({game.forfeit or game.ending})."


def _replay(games: Sequence[GameRecord], captions: Sequence[str] | None) -> Flipbook:
    """One game after another, for as many as there is room."""
    pages: list[Any] = []
    sentences: list[str] = []
    chapters, notice = {}, ""
    for n, game in enumerate(games):
        if pages and len(pages) + len(game.positions) > MOST_PAGES:
            notice = (
                f"There is room for the first {n} of these {len(games):,} games. "
                f"To see the next ones, replay games[{n}:]."
            )
            break
        chapters[len(pages)] = f"{n}. {' v '.join(game.players)}: {game.result}"
        pages += _drawn(game.positions)
        sentences += _commentary(game)
    return Flipbook(pages, captions or sentences, chapters, notice)


def flipbook(
    pages: Iterable[Any] | Results | GameRecord,
    *,
    captions: Sequence[str] | None = None,
) -> Flipbook:
    """Show positions, trees or pictures one at a time, or replay a match's games."""
    if isinstance(pages, GameRecord):
        pages = [pages]
    pages = list(pages.games if isinstance(pages, Results) else pages)
    if pages and all(isinstance(page, GameRecord) for page in pages):
        return _replay(pages, captions)
    drawn = _drawn(pages)
    if captions is None:
        captions = ["Press Next to continue.", *map(_what_happened, pages, pages[1:])]
    return Flipbook(drawn, captions)


def _drawn(pages: Sequence[Any]) -> list[Any]:
    """Each page as a picture or table. Trees of one shape get one layout."""
    if not pages:
        raise ValueError("There is nothing to show: the list is empty.")
    if len(pages) > MOST_PAGES:
        raise TooBig(
            f"That is {len(pages):,} pages, and a flipbook holds {MOST_PAGES:,}."
        )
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
    return drawn
