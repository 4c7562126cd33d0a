"""The positions on which answers are tried, simplest first."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from math import perm
from random import Random
from typing import Any, TypeGuard

from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.parsing.list_boards import from_lists
from oandx.position import Move
from oandx.support.object_state import frozen

# The arguments of one call. The first is the position, where there is one.
Case = tuple[Any, ...]

# Steps allowed for any call, and for each position that a full search could meet.
STEPS, _STEPS_A_POSITION = 1_000_000, 500
_FEW_MOVES = 4


def as_cases(given: Iterable[Any]) -> list[Case]:
    """Each is one argument, or a tuple of several."""
    return [each if type(each) is tuple else (each,) for each in given]


def copy_of(case: Case) -> Case:
    """Arguments that a function may change, without harm to the case."""
    return tuple(map(_copy, case))


def _copy(argument: Any) -> Any:
    if isinstance(argument, Random):
        return copy(argument)  # A deep copy takes fifty times as long.
    return argument if callable(argument) else frozen(argument)


def _empty_cells(argument: object) -> int:
    """The moves left on a 3x3 board, which may be searched to the end. Otherwise 0."""
    if isinstance(argument, OandX) and argument.shape == (3, 3):
        return len(argument.moves())
    if _is_rows(argument, 3):
        return sum(row.count(".") for row in argument)
    return 0


def _is_rows(argument: Any, width: int) -> TypeGuard[list[list[str]]]:
    rows = argument if type(argument) is list else ()
    return bool(rows) and all(type(row) is list and len(row) == width for row in rows)


def steps_for(argument: object) -> int:
    """The steps that a call may take: enough for a plain search of a 3x3 board."""
    empty = _empty_cells(argument)
    return STEPS + _STEPS_A_POSITION * sum(perm(empty, n) for n in range(empty + 1))


def is_quick(case: Case) -> bool:
    """Is a search of it so short that it costs little to make again?"""
    return _empty_cells(case[0]) <= _FEW_MOVES and not _is_rows(case[0], 7)


@cache
def _every_board() -> list[OandX]:
    boards, level = set(), {OandX()}
    while level:
        boards |= level
        level = {board.play(move) for board in level for move in board.moves()}
    for board in boards:
        board._last = None  # Which of its routes came first is no matter for a picture.
    return sorted(boards, key=_complexity)


def _complexity(board: OandX) -> tuple[object, ...]:
    cells = board.cells
    won = sum(cells[a] == cells[b] == cells[c] != "." for a, b, c in board.lines)
    return len(board.moves()), cells.count("."), won > 1, cells


def all_boards() -> list[OandX]:
    """All the 3x3 boards that a game can reach."""
    return list(_every_board())


def unfinished_boards() -> list[OandX]:
    return [board for board in _every_board() if board.outcome() is None]


def as_lists(board: OandX | ConnectFour) -> list[list[str]]:
    """A flat board as a student's own program holds it: a list of rows, top first."""
    cells, width = board.cells, board.shape[-1]
    return [list(cells[start : start + width]) for start in range(0, len(cells), width)]


def on_lists(function: Callable[[Any], Any]) -> Callable[..., Any]:
    """A function of a position, made to take a board of lists and whatever follows."""
    return lambda rows, *_: function(from_lists(rows))


def after_moves(position: Any, moves: Iterable[Move]) -> Any:
    for move in moves:
        position = position.play(move)
    return position


def random_positions(start: Any, games: int, *, seed: int = 0) -> list[Any]:
    """The positions of some random games, earliest first, finished ones included."""
    random = Random(seed)
    found = []
    for _ in range(games):
        position, played = start, 0
        while position.outcome() is None:
            position = position.play(random.choice(position.moves()))
            played += 1
            found.append((played, position))
    found.sort(key=lambda pair: pair[0])
    return list(dict.fromkeys([start] + [position for _, position in found]))


def random_leaves(random: Random, branching: int, depth: int) -> Any:
    """A tree of nested lists with every leaf at the same depth."""
    if depth == 0:
        return random.randint(-9, 9)
    return [random_leaves(random, branching, depth - 1) for _ in range(branching)]


def tree_of(leaves: Any, player: str = "max") -> Tree:
    return Tree.parse(str(leaves), player=player)


@cache
def small_trees() -> tuple[Tree, ...]:
    """Textbook trees, ragged and even, with each player at the root."""
    random = Random(1)
    shapes = [(2, 2), (3, 2), (2, 3), (3, 3), (2, 4), (3, 4)]
    nested = [[3, 5], [-5, -3], [[3], [3, 1]], [4, [7, [2, 6]]], [-5000, -3000]]
    nested += [random_leaves(random, *shape) for shape in shapes for _ in range(5)]
    return tuple(tree_of(each, side) for each in nested for side in ("max", "min"))
