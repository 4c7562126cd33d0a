"""What our games share: when two positions are equal, who has won, what a move is."""

from collections.abc import Hashable
from contextlib import suppress
from inspect import currentframe
from operator import index
from traceback import walk_stack
from typing import ClassVar, SupportsIndex, cast

from oandx.position import RULE_METHODS, Game, GameOver, IllegalMove, other
from oandx.support.object_state import passes_through


class BuiltInGame(Game):
    """Positions are equal if they have the same `_identity()` under the same rules."""

    __slots__ = ()
    _ordinary: ClassVar[type]  # The game as we wrote it, such as OandX.
    _rules: ClassVar[type]  # The same, or a subclass that changes a rule.

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if not hasattr(cls, "_ordinary") and hasattr(cls, "play"):
            cls._ordinary = cls._rules = cls
        elif hasattr(cls, "_ordinary") and "_rules" not in vars(cls):
            changed = any(
                name in vars(kind) and not passes_through(vars(kind)[name])
                for kind in cls.__mro__[: cls.__mro__.index(cls._ordinary)]
                for name in (*RULE_METHODS, "player", "winner", "chances")
            )
            cls._rules = cls if changed else cls._ordinary

    def _identity(self) -> Hashable:
        raise NotImplementedError

    def __eq__(self, position: object) -> bool:
        return (
            isinstance(position, BuiltInGame)
            and self._rules is position._rules
            and self._identity() == position._identity()
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f'{self._ordinary.__name__}.parse("{self}")'


class BoardGame(BuiltInGame):
    """A game that ends in a win or a draw."""

    __slots__ = ()

    @property
    def player(self) -> str:
        raise NotImplementedError

    def outcome(self) -> float | None:
        raise NotImplementedError

    def winner(self) -> str | None:
        """The player who has won, or "draw", or None while the game goes on."""
        rules: type[BoardGame] = type(self)
        # A subclass may build its own winner() or outcome() on the ordinary winner.
        if self._rules is not self._ordinary and (
            rules.winner is not BoardGame.winner or _is_running(rules.outcome)
        ):
            rules = cast(type[BoardGame], self._ordinary)
        outcome = rules.outcome(self)
        if not outcome:
            return None if outcome is None else "draw"
        return self.player if outcome > 0 else other(self.player)

    def top_value(self) -> float:
        """Nothing is better than a win."""
        return 1

    def _game_over(self, reason: str | None = None) -> GameOver:
        winner = self.winner()
        result = "it is a draw" if winner == "draw" else f"{winner} has won"
        return GameOver(f"The game is over ({reason or result}), so no one can move.")


def _is_running(function: object) -> bool:
    code = getattr(function, "__code__", None)
    return any(frame.f_code is code for frame, _ in walk_stack(currentframe()))


def whole_number(value: object, allowed: range) -> int | None:
    """The value as a plain `int`, were it NumPy's, if it is one of those allowed."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        with suppress(TypeError):  # An array has the method, but may be no one number.
            return index(value) if index(value) in allowed else None
    return None


def numbered_move(move: object, allowed: range, noun: str) -> int:
    """The number of the cell, column or branch, or else `IllegalMove`."""
    if (number := whole_number(move, allowed)) is None:
        raise IllegalMove(
            f"There is no {noun} {move!r}. "
            f"A move is a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return number
