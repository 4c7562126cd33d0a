"""Exact values, of games that are small enough to search whole."""

from collections.abc import Hashable
from dataclasses import replace

from oandx.course.stepper.grid_game import GridGame
from oandx.course.stepper.search_tree import attempt
from oandx.course.stepper.snapshots import key_of
from oandx.position import Move, Position, TooBig
from oandx.support.game_info import GameInfo, move_key
from oandx.support.object_state import frozen

_MOST_POSITIONS = 6000


class Solver:
    """Its answers are for the player to move, and None if the game is too big."""

    def __init__(self, misere: bool) -> None:
        self._misere, self._room = misere, _MOST_POSITIONS
        self._table: dict[Hashable, float] = {}

    def value(self, position: Position | None) -> float | None:
        return attempt(lambda: self._value(*self._start(position)))

    def move_values(self, position: Position | None) -> dict[Move, float] | None:
        return attempt(lambda: self._move_values(*self._start(position)))

    def _start(self, position: Position | None) -> tuple[GameInfo, Position]:
        if position is None:
            raise ValueError("The rules are not known.")
        if isinstance(position, GridGame):
            position = replace(position, misere=self._misere)
        return GameInfo(position), position

    def _move_values(self, game: GameInfo, position: Position) -> dict[Move, float]:
        values = {}
        for move in game.moves(position):
            # A student's `play` may change the position that it is called on.
            own = position if isinstance(position, GridGame) else frozen(position)
            value = self._value(game, after := own.play(move))
            values[move_key(move)] = (
                value if game.keeps_turn(position, after) else -value
            )
        return values

    def _value(self, game: GameInfo, position: Position) -> float:
        if (outcome := position.outcome()) is not None:
            return outcome
        if (key := key_of(position)) not in self._table:
            self._room -= 1
            if self._room < 0:
                raise TooBig
            values = self._move_values(game, position)
            chances = (game.chances(position) or {}).items()
            average = sum(chance * values[move_key(move)] for move, chance in chances)
            self._table[key] = average if chances else max(values.values())
        return self._table[key]
