"""A game in progress between a person and the machine, apart from how it is shown."""

from collections.abc import Hashable
from itertools import groupby
from random import Random
from typing import NamedTuple

from oandx.engine.opponents import LEVELS, machine_move, machine_values
from oandx.position import IllegalMove, Move, Player, Position, PositionError
from oandx.support.game_info import GameInfo
from oandx.support.object_state import frozen

BOTH = "both"


class Turn(NamedTuple):
    """One move: who made it (None for chance), its name, and where it led."""

    mover: str | None
    name: str
    after: Position


class GameSession:
    """The moves so far, who plays which side, and the machine's replies."""

    def __init__(
        self, start: Position, opponent: Player | None, side: object, level: str
    ) -> None:
        self.rules = rules = GameInfo(start)
        if opponent is not None and not callable(opponent):
            raise TypeError(
                "The opponent must be a function from a position to a move, not "
                f"{opponent!r}. Give its name, with no brackets after it."
            )
        if level not in LEVELS:
            raise ValueError(f"level must be one of {list(LEVELS)}, not {level!r}.")
        rules.require_pure_play()
        # An opponent may say that it `plays` only one side.
        taken = rules.player_called(getattr(opponent, "plays", None))
        self.sides = [name for name in (*rules.players, BOTH) if name != taken]
        self.side = self.sides[0]
        if side is not None:
            self.side = rules.player_called(side) or str(side).lower()
        if self.side not in self.sides:
            raise ValueError(f"side must be one of {self.sides}, not {side!r}.")
        self.opponent = opponent
        self.level = level
        self.turns: list[Turn] = []
        self.games = 0  # It seeds the dice, so that each new game has its own.

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.rules.root

    @property
    def mover(self) -> str:
        return self.rules.mover(self.position, len(self.turns))

    @property
    def is_over(self) -> bool:
        return self.position.outcome() is not None

    @property
    def is_waiting(self) -> bool:
        """Is it for the machine or the dice to go on?"""
        if self.is_over:
            return False
        return bool(self.rules.chances(self.position)) or not self._is_yours(self.mover)

    def _is_yours(self, mover: str | None) -> bool:
        return mover is not None and self.side in (BOTH, mover)

    def make(self, move: Move) -> None:
        """Play a legal move."""
        position = self.position
        mover = None if self.rules.chances(position) else self.mover
        name = self.rules.move_name(position, move)
        after = frozen(position).play(move)
        players = {*self.rules.players, self.rules.mover(after)}
        if len(players) > 2:
            raise PositionError(f"A game has two players, not {sorted(players)}.")
        self.turns.append(Turn(mover, name, after))

    def reply(self) -> None:
        """Roll the dice once, or have the machine make one move."""
        position = frozen(self.position)
        if self.rules.chances(position):
            # Undoing a move and making it again brings the same roll.
            dice = Random(f"game {self.games}, move {len(self.turns)}")
            self.make(self.rules.random_move(position, dice))
        elif self.opponent is None:
            self.make(machine_move(position, self.level))
        else:
            answer = self.opponent(position)
            try:
                move = self.rules.legal(self.position, answer)
            except IllegalMove as error:
                raise IllegalMove(f"The opponent gave no legal move. {error}") from None
            self.make(move)

    @property
    def can_undo(self) -> bool:
        return any(self._is_yours(turn.mover) for turn in self.turns)

    def undo(self) -> None:
        """Take back your last move, and all that followed it."""
        yours = [n for n, turn in enumerate(self.turns) if self._is_yours(turn.mover)]
        if yours:
            del self.turns[yours[-1] :]

    def restart(self) -> None:
        self.games += 1
        self.turns.clear()

    def values(self) -> dict[Hashable, tuple[float, bool]]:
        """For each move's key, its value for the mover and whether that is exact."""
        return machine_values(self.position)

    def news(self, since: int) -> str:
        """What the machine and the dice have done, after this many moves."""
        sentences = []
        for mover, turns in groupby(self.turns[since:], lambda turn: turn.mover):
            names = ", then ".join(turn.name for turn in turns)
            if mover is None:
                sentences.append(f"Chance gave {names}.")
            else:
                remark = getattr(self.opponent, "remark", "")
                sentences.append(f"The machine played {names}. {remark}".strip())
        return " ".join(sentences)
