"""The machine that `play_against` provides."""

from random import Random

from oandx.engine.best_move import MoveValues, best_move, move_values
from oandx.engine.monte_carlo import grow_tree
from oandx.position import Move, Position
from oandx.search.monte_carlo import most_visited
from oandx.support.game_info import GameInfo, move_key

# The most positions, or playouts, that each level may use.
LEVELS = {"easy": 12, "medium": 400, "hard": 10**9}
SECONDS = 0.7


def _needs_playouts(rules: GameInfo) -> bool:
    """A game that supplies its own playouts has no heuristic worth searching with."""
    return rules.has_playouts and not rules.may_have_chance


def machine_move(position: Position, level: str) -> Move:
    """The built-in opponent's move."""
    rules = GameInfo(position)
    if not _needs_playouts(rules):
        return best_move(position, seconds=SECONDS, nodes=LEVELS[level])
    rules.require_pure_play()
    # When the opponent has passed and passing wins, playing on would only annoy.
    for move in rules.moves(position):
        after = position.play(move)
        if (after.outcome() or 0) * (
            1 if rules.keeps_turn(position, after) else -1
        ) > 0:
            return move
    root, moves = grow_tree(rules, LEVELS[level], Random(), SECONDS)
    return moves[most_visited(root)]


def machine_values(position: Position) -> MoveValues:
    """Each move's value for the player who makes it, and whether that is exact."""
    rules = GameInfo(position)
    if not _needs_playouts(rules):
        return move_values(position, seconds=SECONDS)
    root, moves = grow_tree(rules, LEVELS["hard"], Random(), SECONDS)
    return {
        move_key(moves[branch]): (-node.total / node.visits, False)
        for branch, node in root.children.items()
    }
