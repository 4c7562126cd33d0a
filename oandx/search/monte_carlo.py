"""Monte Carlo tree search (UCT): judge moves by random games, and look hardest at
the moves that do well.
"""

from math import log, sqrt
from random import Random
from typing import Any

from oandx.position import Move


def playout(position: Any, rng: Random) -> float:
    """The result of one random game, for the player to move."""
    sign = 1
    while position.outcome() is None:
        if hasattr(position, "playout_move"):
            move = position.playout_move(rng)
        else:
            move = rng.choice(position.moves())
        position = position.play(move)
        sign = -sign
    outcome: float = position.outcome()
    return sign * outcome


class Node:
    """A position, and the results of the rollouts that have passed through it."""

    def __init__(self, position: Any) -> None:
        self.position = position
        self.visits = 0
        self.total: float = 0  # For the player to move in this position.
        self.children: dict[Move, Node] = {}
        self.untried = list(position.moves())


def ucb1(parent: Node, child: Node, exploration: float = 1.4) -> float:
    """The child's average for the parent's player, plus a bonus if little tried."""
    average = -child.total / child.visits
    return average + exploration * sqrt(log(parent.visits) / child.visits)


def select(node: Node) -> Node:
    """The child with the highest UCB1 score."""
    return max(node.children.values(), key=lambda child: ucb1(node, child))


def expand(node: Node, rng: Random) -> Node:
    """Add a child for one of the moves not yet tried."""
    move = node.untried.pop(rng.randrange(len(node.untried)))
    node.children[move] = Node(node.position.play(move))
    return node.children[move]


def record(node: Node, result: float) -> float:
    """Count a rollout, whose result is for the player to move at this node."""
    node.visits += 1
    node.total += result
    return result


def grow(node: Node, rng: Random) -> float:
    """Go down the tree, add a node, do a rollout, and pass its result back up."""
    if node.untried:
        child = expand(node, rng)
        result = -record(child, playout(child.position, rng))
    elif node.children:
        result = -grow(select(node), rng)
    else:
        result = node.position.outcome()
    return record(node, result)


def most_visited(node: Node) -> Move:
    """The move with the most rollouts. The better total settles a tie."""
    children = node.children
    return max(
        children, key=lambda move: (children[move].visits, -children[move].total)
    )
