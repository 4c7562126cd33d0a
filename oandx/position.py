"""What every game has in common, and the errors that a game can raise.

A game needs the three methods of `Position`, and need inherit from nothing. The rest
is optional:

    player        who moves here, under any two names. With it, a player may move twice
                  running; without it, turns alternate. `outcome()` is for this player
    chances()     {move: probability} where dice decide, and otherwise None
    _repr_svg_()  the game's own picture. Or give `cells` and `shape`, for a grid
    ending()      why the game is over, in a few words

and the methods in games/shortcuts.py, which make searches faster or stronger.
"""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from numbers import Real
from typing import Any, Protocol, Self

Move = Any  # Each game chooses its own kind.


class Position(Protocol):
    """One moment in a game for two players. Any class with these methods is one."""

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
