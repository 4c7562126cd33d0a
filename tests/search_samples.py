"""Games and positions on which to try the searches."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf
from random import Random

from hypothesis import strategies as st

from oandx import OandX, Tree
from oandx.games.tree_node import TreeNode


class Nim:
    """Take one to three stones; whoever takes the last wins. Hashed by identity."""

    def __init__(self, stones):
        self.stones = stones

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, move):
        return type(self)(self.stones - move)

    def outcome(self):
        return None if self.stones else -1


@dataclass(frozen=True)
class FrozenNim(Nim):
    stones: int


@dataclass
class UnhashableNim(Nim):
    stones: int


class ListMoveNim(Nim):
    """Its moves are lists, and come from a generator."""

    def moves(self):
        return ([take] for take in super().moves())

    def play(self, move):
        return super().play(move[0])


NIMS = [Nim, FrozenNim, UnhashableNim, ListMoveNim]


class Stuck(Nim):
    def outcome(self):
        return None


class Endless(FrozenNim):
    def play(self, move):
        return self


class Misere(OandX):
    """Three in a row loses, so the shortcuts that it inherits are wrong."""

    def outcome(self):
        outcome = super().outcome()
        return outcome and -outcome


_leaves = st.integers(-3, 3) | st.floats(allow_nan=False) | st.sampled_from([inf, -inf])
_nodes = st.recursive(
    _leaves.map(lambda value: TreeNode(value=value)),
    lambda nodes: st.lists(nodes, min_size=1, max_size=4).map(tuple).map(TreeNode),
    max_leaves=30,
)
trees = st.builds(
    Tree,
    st.lists(_nodes, min_size=1, max_size=3).map(tuple).map(TreeNode),
    st.sampled_from(["max", "min"]),
)


def reachable(start):
    """Every position that can follow, in a fixed order."""
    found, queue = {start}, [start]
    for position in queue:
        for after in map(position.play, position.moves()):
            if after not in found:
                found.add(after)
                queue.append(after)
    return queue


def endgames(start, plies, count):
    """Unfinished positions after that many random moves, avoiding early endings."""
    rng = Random(plies)
    while count:
        position = start
        for _ in range(plies):
            afters = map(position.play, position.moves())
            going = [after for after in afters if after.outcome() is None]
            if not going:
                break
            position = rng.choice(going)
        else:
            count -= 1
            yield position


@lru_cache(maxsize=None, typed=True)
def timed_value(position):
    """By brute force: 100 less the moves to a win, the negative for a loss, or 0."""
    if position.outcome() is not None:
        return 100 * position.outcome()
    best = max(-timed_value(position.play(move)) for move in position.moves())
    return best - sign(best)


def sign(number):
    return (number > 0) - (number < 0)
