"""What our games share: when two positions are equal, who has won, what a move is."""

from collections.abc import Hashable
from contextlib import suppress
from operator import index
from typing import Any, SupportsIndex

from oandx.games.shortcuts import Game
from oandx.position import GameOver, IllegalMove, other

_ONE_RULE = (
    "winner() follows from outcome(), so write outcome() alone, and do not call "
    "winner() in it. super().outcome() gives the result under the ordinary rules."
)


class BuiltInGame(Game):
    """Positions are equal if they have the same `_identity()` under the same rules."""

    __slots__ = ()

    def _identity(self) -> Hashable:
        raise NotImplementedError("Give all that the rest of the game depends on.")

    def __str__(self) -> str:
        raise NotImplementedError("Give one line of text that `parse` reads back.")

    def __eq__(self, position: object) -> bool:
        return (
            isinstance(position, BuiltInGame)
            and self._rules is position._rules
            and self._identity() == position._identity()
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f'{self._rules.__name__}.parse("{self}")'


class BoardGame(BuiltInGame):
    """A game that ends in a win or a draw."""

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if (
            cls.winner is not BoardGame.winner
            and cls.outcome is not cls._ordinary.outcome
        ):
            raise TypeError(f"{cls.__name__} has its own winner(). {_ONE_RULE}")

    @property
    def player(self) -> str:
        raise NotImplementedError

    def outcome(self) -> float | None:
        raise NotImplementedError

    def winner(self) -> str | None:
        """The player who has won, or "draw", or None while the game goes on."""
        try:
            outcome = self.outcome()
        except RecursionError:
            if self._rules is self._ordinary:
                raise
            raise RecursionError(_ONE_RULE) from None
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
