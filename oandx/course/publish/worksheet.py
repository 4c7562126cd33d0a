"""Printable worksheets, with a key worked out by the real searches."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from random import Random
from textwrap import wrap
from typing import NamedTuple

from oandx.counting.game_tree import game_tree
from oandx.course.drawing.boards import captioned
from oandx.course.drawing.picture import FilePath, checked_path
from oandx.course.drawing.scene import Placed, Scene, Text
from oandx.course.drawing.trees.painter import TreePainter
from oandx.course.stepper.graph import graph_of
from oandx.course.stepper.watch import story_of
from oandx.course.words import status
from oandx.engine.minmax_defaults import alphabeta_minmax
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Position, TooBig, require_count
from oandx.search.string_outcomes import evaluate
from oandx.support.files import write_files
from oandx.support.game_info import GameInfo

A4 = (595.28, 841.89)
MARGIN = 48
MOST_QUESTIONS = 30
MOST_NODES = 45
BLANK = "_____"
CONVENTIONS = (
    "Both players play as well as they can. Cells count from 0 in reading order. "
    "The value of a board is for the player to move: +1 for a win, 0 for a draw, "
    "−1 for a loss. In a number tree every value is for max, who moves at ▲ and "
    "takes the largest; min moves at ▼ and takes the smallest. Alpha-beta tries "
    "branches from left to right, starts with α = −∞ and β = ∞, "
    "and cuts off when α ≥ β."
)


# The depth, branching and leaves pruned of each question's tree, whatever the seed.
_SHAPES = [(3, 2, 2), (2, 3, 2), (2, 4, 5)]
_EMPTY_CELLS = [4, 5, 5, 6]

Trees = int | Sequence[Tree | str]


class _SheetQuestion(NamedTuple):
    prompt: str
    blank: Scene
    answer: Scene


def _random_board(rng: Random, empty: int) -> OandX:
    """An unfinished board on which the choice of move matters, or that is lost."""
    while True:
        board = OandX()
        while len(board.moves()) > empty:
            board = board.play(rng.choice(board.moves()))
        after = [board.play(move) for move in board.moves()]
        if after and not any(child.winner() for child in after):
            return board


def _trees(name: str, given: Trees, rng: Random) -> list[Tree]:
    """The lecturer's own trees, or so many random ones."""
    if isinstance(given, Tree | str):
        given = [given]
    if isinstance(given, Sequence):
        _require_few(name, len(given))
        return [Tree.parse(each) if isinstance(each, str) else each for each in given]
    _require_few(name, given)
    return [
        Tree.random(depth=depth, branching=wide, seed=rng.randrange(10**9), pruned=cut)
        for depth, wide, cut in islice(cycle(_SHAPES), given)
    ]


def _require_few(name: str, count: int) -> None:
    require_count(name, count)
    if count > MOST_QUESTIONS:
        raise TooBig(f"{name} can be at most {MOST_QUESTIONS}, not {count:,}.")


def _who_wins(rng: Random, how_many: int) -> _SheetQuestion:
    blank, answer = Scene(720, 215), Scene(720, 215)
    for n in range(how_many):
        board = _random_board(rng, _EMPTY_CELLS[n])
        for scene, result in ((blank, "__________"), (answer, evaluate(board))):
            card = captioned(board, status(board), f"Result: {result}")
            scene.add(Placed(card, 180 * n, 0))
    return _SheetQuestion("Who wins each board: X, O, or is it a draw?", blank, answer)


def _fill_in(prompt: str, position: Position) -> _SheetQuestion:
    tree = game_tree(position)
    if len(tree) > MOST_NODES:
        raise TooBig(f"A tree on a worksheet can have at most {MOST_NODES} nodes.")
    numbers = isinstance(position, Tree)
    answer = TreePainter(tree, "max" if numbers else "mover").still(fold=False)
    for node, facts in tree.nodes.items():
        if tree[node] or not numbers:
            facts["label"] = BLANK
    return _SheetQuestion(prompt, TreePainter(tree, None).still(fold=False), answer)


def _pruning(tree: Tree) -> _SheetQuestion:
    prompt = (
        "Run alpha-beta. Cross out every leaf that it never looks at, and give the "
        "root’s value."
    )
    story = story_of(alphabeta_minmax, [tree])
    if story.notice:
        raise ValueError(f"Alpha-beta cannot search {tree}. {story.notice}")
    answer = TreePainter(graph_of(story)).still(fold=False)
    return _fill_in(prompt, tree)._replace(answer=answer)


def _questions(
    seed: int, boards: int, board_trees: int, trees: Trees, pruning: Trees
) -> Iterator[_SheetQuestion]:
    rng = Random(int(seed))
    _require_few("boards", boards)
    _require_few("board_trees", board_trees)
    plain, pruned = _trees("trees", trees, rng), _trees("pruning", pruning, rng)
    for first in range(0, boards, 4):
        yield _who_wins(rng, min(4, boards - first))
    for _ in range(board_trees):
        prompt = (
            "By each board, write its value for the player to move. Start "
            "from the bottom."
        )
        yield _fill_in(prompt, _random_board(rng, 3))
    for tree in plain:
        prompt = "Write the value of each node, and mark the line of best play."
        if GameInfo(tree).may_have_chance:
            prompt = "Write each node’s value. At a circle, average by probability."
        yield _fill_in(prompt, tree)
    yield from map(_pruning, pruned)


def _pages(title: str, items: list[tuple[str, Scene]]) -> list[Scene]:
    pages = [Scene(*A4, [Text(MARGIN, MARGIN, title, 18, anchor="start", bold=True)])]
    y = MARGIN + 28.0
    for row in wrap(CONVENTIONS, 104):
        pages[0].add(Text(MARGIN, y, row, 9.5, anchor="start"))
        y += 13
    for number, (prompt, scene) in enumerate(items, 1):
        scale = min(0.75, (A4[0] - 2 * MARGIN) / scene.width)
        if y + 40 + scene.height * scale > A4[1] - MARGIN:
            pages.append(Scene(*A4))
            y = MARGIN - 16
        pages[-1].add(
            Text(MARGIN, y + 16, f"{number}. {prompt}", 10.5, anchor="start"),
            Placed(scene, MARGIN, y + 30, scale),
        )
        y += 36 + scene.height * scale
    for number, page in enumerate(pages, 1):
        page.add(
            Text(A4[0] / 2, A4[1] - 28, f"{title}, page {number} of {len(pages)}", 8)
        )
    return pages


def _pdf(title: str, items: list[tuple[str, Scene]]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    from oandx.course.drawing.png_and_pdf import figure_of

    file = BytesIO()
    with PdfPages(file, metadata={"Title": title, "CreationDate": None}) as pdf:
        for page in _pages(title, items):
            pdf.savefig(figure_of(page, black_and_white=True))
    return file.getvalue()


def worksheet(
    path: FilePath,
    *,
    seed: int = 0,
    boards: int = 4,
    board_trees: int = 1,
    trees: Trees = 2,
    pruning: Trees = 0,
    show_seed: bool = True,
) -> tuple[Path, Path]:
    """Write an A4 worksheet as a PDF, and its key beside it. Gives the two paths.

    The numbers say how many questions of each kind to set; `trees` and `pruning` may
    instead list your own trees. Each seed gives a sheet of the same difficulty. With
    `show_seed=False` only the key names it, so that no student can print the key.
    """
    sheet = checked_path(path, (".pdf",))
    require_count("seed", seed)
    questions = list(_questions(seed, boards, board_trees, trees, pruning))
    if not questions:
        raise ValueError("A worksheet needs at least one question.")
    key = sheet.with_stem(sheet.stem + "-key")
    title = f"Min-max worksheet {seed}" if show_seed else "Min-max worksheet"
    answers = [(each.prompt, each.answer) for each in questions]
    write_files(
        {
            sheet: _pdf(title, [(each.prompt, each.blank) for each in questions]),
            key: _pdf(f"Key to min-max worksheet {seed}", answers),
        }
    )
    return sheet, key
