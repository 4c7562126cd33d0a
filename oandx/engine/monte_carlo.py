"""The taught Monte Carlo search, made safe for any game."""

from math import inf
from numbers import Integral
from random import Random
from time import perf_counter

from oandx.engine.monte_carlo_adapter import MctsAdapter
from oandx.position import Move, Position, require_count
from oandx.search.monte_carlo import Node, grow, most_visited
from oandx.support.game_info import GameInfo
from oandx.support.progress_bar import progress


def monte_carlo(position: Position, playouts: int, *, seed: int | None = None) -> Move:
    """The move that UCT prefers after this many playouts. A seed makes it repeat."""
    rng = Random(int(seed) if isinstance(seed, Integral) else seed)
    root, moves = grow_tree(GameInfo(position), playouts, rng)
    return moves[most_visited(root)]


def grow_tree(
    rules: GameInfo, playouts: int, rng: Random, seconds: float = inf
) -> tuple[Node, dict[Move, Move]]:
    """The root of the tree, and the game's own move for each of its branches."""
    deadline = perf_counter() + seconds
    rules.require_unfinished()
    rules.require_pure_play()
    require_count("playouts", playouts, 1)
    is_a_board = rules.look and rules.alternates and rules.top_value == 1
    root = Node(rules.root if is_a_board else MctsAdapter(rules, rules.root))
    moves = dict(zip(root.untried, rules.moves(rules.root), strict=True))
    with progress("Playing out", playouts, "playouts", delay=3) as bar:
        for _ in range(playouts):
            bar.update()
            grow(root, rng)
            if perf_counter() > deadline:
                break
    return root, moves
