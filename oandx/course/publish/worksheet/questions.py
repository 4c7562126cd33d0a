"""A worksheet's questions, with answers worked out by the real searches."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from oandx.counting.game_tree import game_tree
from oandx.course.drawing.boards import captioned
from oandx.course.drawing.scene import Placed, Scene
from oandx.course.drawing.trees.painter import TreePainter
from oandx.course.stepper.graph import graph_of
from oandx.course.stepper.watch import story_of
from oandx.course.words import describe, status
from oandx.engine.minmax_defaults import alphabeta_minmax
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Position, TooBig, is_position, require_count
from oandx.search.string_outcomes import evaluate
from oandx.support.game_info import GameInfo

MOST_QUESTIONS = 30
MOST_NODES = 45
BLANK = "_____"
CONVENTIONS = (
    "Both players play optimally. Cells count from 0 in reading order. "
    "The value of a board is for the player to move: +1 for a win, 0 for a draw, "
    "−1 for a loss. In a number tree every value is for max, who moves at ▲ and "
    "takes the largest; min moves at ▼ and takes the smallest. Alpha-beta tries "
    "branches from left to right, starts with α = −∞ and β = ∞, "
    "and cuts off when α ≥ β."
)
_RESULTS = ("X", "O", "draw")
_EMPTY_CELLS = [4, 5, 5, 6]
# Depth, branching and leaves pruned, whatever the seed. Smaller trees than those for
# pruning have only two or three sets of leaves that could be the answer.
_PLAIN_SHAPES = [(3, 2, 2), (2, 3, 2), (2, 4, 5)]
_PRUNING_SHAPES = [(4, 2, 5), (2, 4, 4)]

OwnBoards = int | Sequence[Position | str]
OwnTrees = int | Sequence[Tree | str]


class Gap(NamedTuple):
    """What a quiz asks in place of writing on the picture."""

    label: str
    answer: float | dict[str, bool]  # a number, or whether each choice is right
    several: bool = False


class SheetQuestion(NamedTuple):
    prompt: str
    picture: Scene
    answer: Scene
    alt: str
    gaps: list[Gap]


class Sheet(NamedTuple):
    """One variant."""

    title: str
    key_title: str
    questions: list[SheetQuestion]

    def key(self) -> "Sheet":
        answered = [each._replace(picture=each.answer) for each in self.questions]
        return self._replace(title=self.key_title, questions=answered)


def set_questions(
    seed: int,
    boards: OwnBoards,
    board_trees: OwnBoards,
    trees: OwnTrees,
    pruning: OwnTrees,
) -> Iterator[SheetQuestion]:
    rng = Random(seed)
    shown = _own("boards", boards, OandX, _boards(rng, _EMPTY_CELLS))
    for first in range(0, len(shown), 4):
        yield _who_wins(shown[first : first + 4])
    for board in _own("board_trees", board_trees, OandX, _boards(rng, [3])):
        prompt = "By each board, write its value for the player to move."
        yield _fill_in(f"{prompt} Start from the bottom.", board)
    for tree in _own("trees", trees, Tree, _trees(rng, _PLAIN_SHAPES)):
        prompt = "Write the value of each node, and mark the line of optimal play."
        if GameInfo(tree).may_have_chance:
            prompt = "Write each node’s value. At a circle, average by probability."
        yield _fill_in(prompt, tree)
    yield from map(
        _pruning, _own("pruning", pruning, Tree, _trees(rng, _PRUNING_SHAPES))
    )


def _own(name: str, given: Any, game: Any, random: Iterator[Any]) -> list[Any]:
    """The lecturer's own positions, or so many random ones."""
    if isinstance(given, str) or is_position(given):
        given = [given]
    is_list = isinstance(given, Sequence)
    require_count(name, how_many := len(given) if is_list else given)
    if how_many > MOST_QUESTIONS:
        raise TooBig(f"{name} can be at most {MOST_QUESTIONS}, not {how_many:,}.")
    if is_list:
        return [each if is_position(each) else game.parse(each) for each in given]
    return list(islice(random, given))


def _boards(rng: Random, sizes: list[int]) -> Iterator[OandX]:
    """Boards with no win in one move. Each result is as likely as the others."""
    used = set()
    for empty in cycle(sizes):
        result, board = rng.choice(_RESULTS), OandX()
        while board in used or not _suits(board, empty, result):
            board = OandX()
            while len(board.moves()) > empty:
                board = board.play(rng.choice(board.moves()))
        used.add(board)
        yield board


def _suits(board: OandX, empty: int, result: str) -> bool:
    after = [board.play(move) for move in board.moves()]
    if len(after) != empty or any(child.winner() for child in after):
        return False
    return evaluate(board) == result


def _trees(rng: Random, shapes: list[tuple[int, int, int]]) -> Iterator[Tree]:
    for depth, branching, pruned in cycle(shapes):
        seed = rng.randrange(10**9)
        yield Tree.random(depth=depth, branching=branching, seed=seed, pruned=pruned)


def _who_wins(boards: list[Any]) -> SheetQuestion:
    blank, answer = (Scene(180 * len(boards), 215) for _ in range(2))
    gaps = []
    for n, board in enumerate(boards):
        if not isinstance(board, OandX) or board.shape != (3, 3):
            raise ValueError(f"boards must be 3x3 noughts and crosses, not {board!r}.")
        result = evaluate(board)
        for scene, written in ((blank, BLANK * 2), (answer, result)):
            card = captioned(board, status(board), f"Result: {written}")
            scene.add(Placed(card, 180 * n, 0))
        choices = {each: each == result for each in _RESULTS}
        gaps.append(Gap(f"Who wins board {n + 1}, counting from the left?", choices))
    alt = "; ".join(f"{board}, {status(board)}" for board in boards)
    prompt = "Who wins each board: X, O, or is it a draw?"
    return SheetQuestion(prompt, blank, answer, f"Boards: {alt}", gaps)


def _fill_in(prompt: str, position: Position) -> SheetQuestion:
    try:
        tree = game_tree(position, limit=MOST_NODES)
    except TooBig:
        limit = f"A tree on a worksheet can have at most {MOST_NODES} nodes"
        raise TooBig(f"{limit}. That of {describe(position)} has more.") from None
    numbers = isinstance(position, Tree)
    answer = TreePainter(tree, "max" if numbers else "mover").still(fold=False)
    asked: dict[str, Any] = {"the root": ()}
    for n, child in enumerate(tree[()], 1):
        if tree[child] or not numbers:
            asked[f"the root’s child {n}, counting from the left"] = child
    gaps = []
    for words, node in asked.items():
        value, player = tree.nodes[node]["value"], tree.nodes[node]["player"]
        if value is not None:
            whose = "max" if numbers else player
            for_them = value if whose == player else -value
            gaps.append(Gap(f"What is the value for {whose} of {words}?", for_them))
    for node, facts in tree.nodes.items():
        if tree[node] or not numbers:
            facts["label"] = BLANK
    blank = TreePainter(tree, None).still(fold=False)
    return SheetQuestion(
        prompt, blank, answer, f"The tree of {describe(position)}", gaps
    )


def _pruning(tree: Tree) -> SheetQuestion:
    prompt = (
        "Run alpha-beta. Cross out every leaf that it never looks at, and give the "
        "root’s value."
    )
    if not isinstance(tree, Tree):
        raise ValueError(f"pruning must be number trees, not {tree!r}.")
    question = _fill_in(prompt, tree)
    story = story_of(alphabeta_minmax, [tree])
    if story.notice:
        raise ValueError(f"Alpha-beta cannot search {tree}. {story.notice}")
    leaves = [node for node in story.root.walk() if node.leaf]
    skipped = {f"leaf {n}: {x.leaf}": not x.visited for n, x in enumerate(leaves, 1)}
    gaps = [
        Gap("What is the value for max of the root?", story.root.value or 0),
        Gap(
            "Which leaves, counting from the left, does alpha-beta never look at?",
            skipped | {"none of them": not any(skipped.values())},
            several=True,
        ),
    ]
    answer = TreePainter(graph_of(story)).still(fold=False)
    return question._replace(answer=answer, gaps=gaps)
