"""The optional methods that make a search faster or stronger, in their plainest form.

A game overrides those that it can do better. You can skip this file at a first reading.
"""

from collections.abc import Hashable, Sequence
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from oandx.position import RULE_METHODS, Move

# Each shortcut in `Game`, and the rules that it takes for granted.
SHORTCUTS = {
    "ordered_moves": ("moves",),
    "captures": ("moves",),
    "playout_move": ("moves",),
    "candidate_moves": RULE_METHODS,
    "is_forced": RULE_METHODS,
    "top_value": RULE_METHODS,
    "canonical": RULE_METHODS,
    "_most_moves_left": RULE_METHODS,
}


def false_shortcuts(game: type) -> list[str]:
    """The shortcuts that a class inherits from one with other rules.

    If three in a row loses, "complete a line when you can" is bad advice.
    """
    false = []
    for name, rules in SHORTCUTS.items():
        author = next((kind for kind in game.__mro__ if name in vars(kind)), game)
        heirs = [kind for kind in game.__mro__[1:] if author in kind.__mro__]
        if any(
            getattr(heir, rule) is not getattr(game, rule)
            for heir in heirs
            for rule in rules
            if hasattr(heir, rule)
        ):
            false.append(name)
    return false


class Game:
    """The base of our positions: they draw themselves, and have these shortcuts.

    A subclass that overrides a rule is a new game, and is given the plain shortcuts
    below. One that only counts or prints can say `class Mine(OandX, same_rules=True)`.
    """

    __slots__ = ()
    _look: str | None = None  # The name of its module in course/drawing/boards.
    _ordinary: ClassVar[Any]  # The game as we wrote it, such as OandX.
    _rules: ClassVar[type]  # The same, or the last subclass that changed a rule.

    def __init_subclass__(cls, *, same_rules: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "_look" in vars(cls):
            cls._ordinary = cls._rules = cls
        elif cls._look:
            for name in false_shortcuts(cls):
                setattr(cls, name, getattr(cls if same_rules else Game, name))
            if not same_rules and any(
                getattr(cls, rule, None) is not getattr(parent, rule, None)
                for parent in cls.__bases__
                if issubclass(parent, Game)
                for rule in (*RULE_METHODS, "player", "winner", "chances")
            ):
                cls._rules = cls

    if TYPE_CHECKING:

        def moves(self) -> Sequence[Move]: ...

    def heuristic(self) -> float:
        """A guess at the value for the player to move, strictly between -1 and 1."""
        return 0

    def ordered_moves(self) -> Sequence[Move]:
        """All the legal moves, the most promising first."""
        return self.moves()

    def candidate_moves(self) -> Sequence[Move]:
        """`ordered_moves`, less any that are sure to be no better than one kept."""
        return self.ordered_moves()

    def is_forced(self) -> bool:
        """Must the player deal with something at once, such as a check?"""
        return False

    def top_value(self) -> float:
        """The most that any ending of this game is worth to either player."""
        return inf

    def captures(self) -> Sequence[Move]:
        """The legal moves that take something."""
        return ()

    def canonical(self) -> Hashable:
        """A key that this position shares with its mirror images and rotations."""
        return self

    def playout_move(self, rng: Random) -> Move:
        """A random move, for Monte Carlo."""
        return rng.choice(self.moves())

    def _most_moves_left(self) -> float:
        """A number of moves within which the game is sure to end."""
        return inf

    def move_name(self, move: Move) -> str:
        """The move as a player would write it."""
        return str(move)

    def _repr_html_(self) -> str:
        from oandx.course.drawing.boards import draw_position

        return draw_position(self)._repr_html_()
