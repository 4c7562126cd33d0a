"""What every game has in common, and the errors that a game can raise.

A game needs the three methods of `Position`, and need inherit from nothing. The rest
is optional:

    player        who moves here, under any two names. With it, a player may move twice
                  running; without it, turns alternate. `outcome()` is for this player
    chances()     {move: probability} where dice decide, and otherwise None
    _repr_svg_()  the game's own picture. Or give `cells` and `shape`, for a grid
    ending()      why the game is over, in a few words

and the methods of `Game`, which make searches faster or stronger.
"""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

Move = Any  # Each game chooses its own kind.


class Position(Protocol):
    """One moment in a game for two players."""

    def moves(self) -> Sequence[Move]:
        """The legal moves, in a fixed order; none once the game is over."""

    def play(self, move: Move) -> Self:
        """The position after the move. This position does not change."""

    def outcome(self) -> float | None:
        """None while the game goes on, else its value for the player to move."""


RULE_METHODS = ("moves", "play", "outcome")

Heuristic = Callable[[Any], float]
Player = Callable[[Any], Move]


class Guided(Position, Protocol):
    """A position with the shortcuts that the later lessons' searches use."""

    def heuristic(self) -> float: ...
    def ordered_moves(self) -> Sequence[Move]: ...
    def canonical(self) -> Hashable: ...
    def __hash__(self) -> int: ...


class Named(Position, Protocol):
    """A position that names its players and its winner."""

    @property
    def player(self) -> str: ...
    def winner(self) -> str | None: ...


class IllegalMove(ValueError):
    """The rules do not allow this move."""


class GameOver(IllegalMove):
    """A move was asked for, or played, after the end of the game."""


class PositionError(ValueError):
    """What was typed does not describe a position that the game can reach."""


class TooBig(ValueError):
    """The work asked for is past a limit. The message says what would fit."""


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


def is_position(thing: object) -> bool:
    """Has it the three methods? A class has them too, but is a game, not a position."""
    has_rules = all(callable(getattr(thing, name, None)) for name in RULE_METHODS)
    return has_rules and not isinstance(thing, type)


def require_position(position: object) -> None:
    """Say what is wrong if this is not something that a search can work on."""
    if isinstance(position, type):
        name = position.__name__
        raise TypeError(
            f"{name} is a game, not a position. Try {name}(), with any "
            "arguments it needs."
        )
    if isinstance(position, str | list):
        raise TypeError(
            f"This is a {type(position).__name__}, not a position. "
            "Make a position of it first, with OandX.parse(...) or Tree.parse(...)."
        )
    for method in RULE_METHODS:
        if not callable(getattr(position, method, None)):
            raise TypeError(
                f"A position needs the methods moves, play and outcome, "
                f"but {type(position).__name__} has no method called {method}."
            )


def require_count(name: str, value: Any, least: int = 0) -> None:
    """Say what is wrong if an argument is not a whole number, `least` or more."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise ValueError(
            f"{name} must be a whole number, {least} or more, not {value!r}."
        )


def require_seconds(seconds: object) -> None:
    """Say what is wrong if this is not a length of time."""
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not (is_number and 0 < seconds < inf):  # type: ignore[operator]
        raise ValueError(
            f"seconds must be a number above 0, such as 0.5, not {seconds!r}."
        )


_PAIRS = [("X", "O"), ("black", "white"), ("max", "min")]
_OPPONENT = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def other(player: str) -> str:
    """The opponent: "O" for "X", "white" for "black", "min" for "max", and back."""
    try:
        return _OPPONENT[player]
    except (KeyError, TypeError):
        if player == "draw":
            raise ValueError('"draw" is not a player, so it has no other.') from None
        names = ", ".join(f'"{name}"' for pair in _PAIRS for name in pair)
        raise ValueError(f"{player!r} is not a player. Use one of {names}.") from None
