"""A textbook tree as a game: max and min take turns to choose a branch."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Self

from oandx.games.base import BuiltInGame, numbered_move
from oandx.games.random_trees import random_tree
from oandx.games.tree_node import TreeNode, levels_of
from oandx.position import GameOver, PositionError, other


class Tree(BuiltInGame):
    """A tree whose leaves are values for max. Make one with `Tree.parse`.

    A move is the number of a branch, from 0 on the left. A chance node uses no turn:
    its `player` is whoever moves next.
    """

    __slots__ = ("_last", "_node", "_player")
    _look = "number_tree"

    def __init__(self, _node: TreeNode, _player: str, _last: int | None = None) -> None:
        self._node = _node
        self._player = _player
        self._last = _last

    def moves(self) -> tuple[int, ...]:
        """The branches from left to right; none at a leaf."""
        if self._node.chances:
            raise PositionError(
                "This is a chance node, where no player chooses, so it has no moves(). "
                "Use expectiminimax, or a search of your own that asks for chances()."
            )
        return tuple(range(len(self._node.children)))

    def play(self, move: int) -> Self:
        """The tree at the end of that branch, with the other player to move."""
        children = self._node.children
        if not children:
            raise GameOver("This is a leaf, so the game is over and no one can move.")
        if type(move) is not int or not 0 <= move < len(children):
            move = numbered_move(move, range(len(children)), "branch")
        chances = self._node.chances
        player = chances[move][1] if chances else other(self._player)
        return type(self)(children[move], player, move)

    def outcome(self) -> float | None:
        """None above the leaves. At a leaf, its value for the player to move."""
        if self._node.children:
            return None
        value = self.leaf
        if value is None or self._player == "max":
            return value
        return -value

    def chances(self) -> dict[int, float] | None:
        """{branch: probability} at a chance node, and None at any other."""
        chances = self._node.chances
        return {n: float(p) for n, (p, _) in enumerate(chances)} if chances else None

    @classmethod
    def parse(
        cls, text: object, *, player: str | None = None, branching: int | None = None
    ) -> Self:
        """Read a tree such as "[[3, 12, 8], [2, 4, 6]]", or a flat list of leaves
        with its `branching`. Max moves first unless the text or `player` says "min".
        """
        from oandx.parsing.tree import parse_tree

        return cls(*parse_tree(text, player, branching))

    @classmethod
    def random(
        cls,
        *,
        depth: int = 3,
        branching: int = 2,
        seed: int = 0,
        pruned: int | None = None,
    ) -> Self:
        """A tree whose leaves are different whole numbers. Give `pruned` for one in
        which alpha-beta skips exactly that many of them.
        """
        return cls(random_tree(depth, branching, seed, pruned), "max")

    @property
    def player(self) -> str:
        """Whose turn it is: "max" or "min"."""
        return self._player

    @property
    def leaf(self) -> float | None:
        """The number written on this leaf, a value for max; None above the leaves."""
        if self._is_unknown:
            raise PositionError(
                f"{f'The leaf {self.name}' if self.name else 'This leaf'} is written "
                '"?", so it has no value to read. Either the search should have '
                "skipped it, or the tree needs a number there."
            )
        return self._node.value

    @property
    def _is_unknown(self) -> bool:
        """Is this a leaf written "?", which a search is not meant to read?"""
        return self._node.value is None and not self._node.children

    @property
    def _has_chance(self) -> bool:
        """Is this a chance node, or is there one below it?"""
        return any(node.chances for level in levels_of(self._node) for node in level)

    @property
    def name(self) -> str | None:
        """The name that was typed for this node, if any."""
        return self._node.name

    @property
    def last_move(self) -> int | None:
        """The branch that led here."""
        return self._last

    def move_name(self, move: int) -> str:
        """The name of the node that the branch leads to, or else its number."""
        return self._node.children[move].name or str(move)

    def _identity(self) -> Hashable:
        return self._node, self._player

    def __str__(self) -> str:
        turn = "min " if self._player == "min" else ""
        return turn + _write(self._node, self._player)

    def __repr__(self) -> str:
        return f"{self._rules.__name__}.parse({str(self)!r})"


def _write(node: TreeNode, mover: str, *, say_who: bool = False) -> str:
    kind = "chance" if node.chances else mover if say_who else ""
    name = f"{node.name} ({kind})" if node.name and kind else node.name or kind
    if name and (not name.isidentifier() or name in ("branching", "player")):
        name = f'"{name}"'
    if not node.children:
        value = "?" if node.value is None else str(node.value)
        return f"{name}={value}" if name else value
    if not node.chances:
        return f"{name}[{', '.join(_write(c, other(mover)) for c in node.children)}]"
    equal = all(chance * len(node.chances) == 1 for chance, _ in node.chances)
    parts = [
        ("" if equal else f"{_shortest(chance)}: ")
        + _write(child, who, say_who=who != mover)
        for child, (chance, who) in zip(node.children, node.chances, strict=True)
    ]
    return f"{name}[{', '.join(parts)}]"


def _shortest(chance: Fraction) -> str:
    """As a decimal where that is exact, and otherwise as a fraction."""
    decimal = str(float(chance))
    return decimal if Fraction(decimal) == chance else str(chance)
